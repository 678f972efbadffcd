"""A table's rows at one moment."""

from collections.abc import Mapping
from typing import Any

from bot.engine.formats import Format
from bot.engine.records import M, kind_of, read_row
from rules.basics.models import Model


class Rows:
    """Rows never change, so each is read at most once, and commands can share what was read."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts
        self._records: dict[str, Any] = {}
        self.kinds: dict[str, dict[int, Any]] = {}  # Those that `of_kind` has read so far.

    def get(self, key: str, stored_as: Format[M]) -> M | None:
        """Give the record under a key, read in this format, or None if there is none."""
        if key not in self._records and key in self.texts:
            self._records[key] = stored_as.read(self.texts[key])
        return self._records.get(key)

    def record(self, key: str) -> Model | None:
        """Give the record under a key, in the format that the key calls for, or None if there is none."""
        if key not in self._records and key in self.texts:
            self._records[key] = read_row(key, self.texts[key])
        return self._records.get(key)

    def of_kind(self, kind: str, stored_as: Format[M]) -> Mapping[int, M]:
        """Give all the records of one kind by the numbers in their keys, the lowest first."""
        if kind not in self.kinds:
            keys = sorted((_number(key), key) for key in self.texts if kind_of(key) == kind)
            self.kinds[kind] = {number: self.get(key, stored_as) for number, key in keys}
        return self.kinds[kind]

    def but(self, key: str, text: str | None, record: Model | None = None) -> "Rows":
        """Give these rows with one changed, or with None gone. `record` is what its text reads as, if known."""
        rows = Rows(self.texts.copy())
        rows._records = self._records.copy()
        rows.kinds = self.kinds.copy()
        rows._records.pop(key, None)
        of_its_kind = rows.kinds.pop(kind_of(key), None)
        if text is None:
            rows.texts.pop(key, None)
            return rows
        rows.texts[key] = text
        if record is not None:
            rows._records[key] = record
            # A new key may belong anywhere in the order, so then its kind is listed afresh.
            if of_its_kind and key in self.texts:
                rows.kinds[kind_of(key)] = of_its_kind | {_number(key): record}
        return rows


def _number(key: str) -> int:
    return int(key.partition(":")[2] or 0)
