"""The rows that a command changed, as its journal entry keeps them for undo."""

from dataclasses import dataclass
from enum import Enum, auto
from hashlib import blake2s

from bot.engine import records
from bot.engine.formats import Format, Json
from bot.engine.table import Table


class Undo(Enum):
    """Whether a command can be taken back."""

    IF_CHANGED = auto()
    ALWAYS = auto()  # It might have changed something, so it is what a GM means by the last thing done.
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class Change:
    """A row's text before and after. None is no row."""

    before: str | None = None
    after: str | None = None
    digest: str = ""  # Version 1 kept only this of the text after.

    @property
    def removed(self) -> bool:
        return self.digest == digest_of(None) if self.digest else self.after is None

    def stands(self, key: str, now: str | None) -> bool:
        """Whether the row still means what the change left it meaning, however it has been written since."""
        if self.digest:
            return self.digest == digest_of(now)
        return self.after == now or records.read_row(key, self.after) == records.read_row(key, now)


def digest_of(text: str | None) -> str:
    return blake2s((text or "").encode(), digest_size=8).hexdigest()


def _name_the_parts(changes: Json) -> Json:
    return {key: {"before": before, "digest": digest} for key, (before, digest) in changes.items()}


CHANGES = Format(dict[str, Change], _name_the_parts)


def remember(table: Table, undo: Undo) -> str | None:
    """What undo will need, if this command is to be undoable."""
    changed = table.changes()
    if undo is Undo.NEVER or "staff" in changed:
        return None
    changes = {
        key: Change(table.stored.records.get(key), text)
        for key, text in changed.items()
        if records.kind_of(key) not in records.NEVER_TAKEN_BACK
    }
    return CHANGES.dump(changes) if changes or undo is Undo.ALWAYS else None
