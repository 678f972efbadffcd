"""Taking an export's entries out of its file, which may be gzipped, one at a time."""

import asyncio
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import from_json, to_json

from bot.engine.rereading import StoryReader
from bot.features.campaigns.table_file import JOURNAL_OPENS, MOST_MIB_UNPACKED, SCENE, TABLE, PastEntry
from bot.features.uploads import bounded_json, uploads
from bot.features.uploads.bounded_json import Fragment
from rules import Refusal

_OUR_OPENINGS = tuple(f'{{"format":"{kind}","version":{uploads.VERSION},'.encode() for kind in (TABLE, SCENE))
_LONGEST_LINE = bounded_json.MOST_MIB_IN_A_PART * 2**20


class ExportFile:
    """It is read twice over: first the entries that are as the bot wrote them, and then whatever is left."""

    def __init__(self, name: str, data: bytes, *, is_packed: bool) -> None:
        self.size = len(data)
        self.is_ours = is_packed or uploads.OUR_MARK.encode() in data
        self._name = name
        self._uploaded = io.BytesIO(data)
        self._file = gzip.GzipFile(fileobj=self._uploaded) if is_packed else self._uploaded
        self._unpacked = 0
        self._put_back = io.BytesIO()

    @classmethod
    async def of(cls, name: str, data: bytes) -> "ExportFile":
        """Open an upload. Only the bot packs one, and it writes UTF-8."""
        is_packed = name.lower().endswith(".gz") and bool(data)
        if not is_packed:
            data = await asyncio.to_thread(lambda: uploads.decoded(data).encode())
        return cls(name, data, is_packed=is_packed)

    @property
    def done(self) -> int:
        """How much of its size has been read."""
        return self._uploaded.tell()

    def entries_as_written(self) -> Iterator[tuple[PastEntry, str] | None]:
        """Give each entry, with its story's JSON, for as long as they are sound and have a line each.

        None is a chance to pause.
        """
        stories = StoryReader()
        head = self._unpack(self._file.readline, max(map(len, _OUR_OPENINGS)))
        if head.startswith(_OUR_OPENINGS):
            head += self._unpack(self._file.readline, _LONGEST_LINE)
        line = b""
        if head.startswith(_OUR_OPENINGS) and head.rstrip().endswith(JOURNAL_OPENS):
            while True:
                line = self._unpack(self._file.readline, _LONGEST_LINE)
                text = line.rstrip().removesuffix(b",")
                try:
                    yield from _within_limits(text)
                    entry = _as_written(text, stories)
                except ValueError:  # It may be the file's end. If not, `the_rest` says why.
                    break
                yield entry
        self._put_back = io.BytesIO(head + line)

    def the_rest(self) -> Iterator[tuple[Fragment, Any]]:
        """Give the pieces of the file without those entries, however it is laid out."""
        return bounded_json.pieces(self, streamed="journal")

    def read(self, size: int) -> bytes:
        """Give the next bytes of the rest."""
        return self._put_back.read(size) or self._unpack(self._file.read, size)

    def _unpack(self, read: Callable[[int], bytes], size: int) -> bytes:
        """Read from the file, and refuse it if it is damaged or unpacks to too much."""
        try:
            data = read(size)
        except EOFError:
            raise Refusal(f"{self._name} is cut short.") from None
        except (gzip.BadGzipFile, zlib.error):
            raise Refusal(f"{self._name} is damaged, and can't be unpacked.") from None
        self._unpacked += len(data)
        if self._unpacked > MOST_MIB_UNPACKED * 2**20:
            raise Refusal(f"{self._name} is too large: the limit is {MOST_MIB_UNPACKED} MiB unpacked.")
        return data


def _as_written(text: bytes, stories: StoryReader) -> tuple[PastEntry, str]:
    """Read an entry, or raise a `ValueError` unless it is sound and spelt as the bot would spell it."""
    data = from_json(text, allow_inf_nan=False)
    if to_json(data) != text or not isinstance(data, dict) or not isinstance(data.get("story"), dict):
        raise ValueError("It isn't an entry as the bot writes one.")
    past = PastEntry.model_validate(data | {"story": stories.validated(data["story"])})
    return past, to_json(data["story"]).decode()


def _within_limits(entry: bytes) -> Iterator[None]:
    """Refuse an entry that is over a limit, pausing meanwhile. A short one with no depth can hardly be."""
    if len(entry) > bounded_json.LONGEST_TEXT or entry.count(b'"then"') > 1:
        for _ in bounded_json.pieces(io.BytesIO(b'{"journal":[%s]}' % entry), streamed="journal"):
            yield None
