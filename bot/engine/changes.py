"""The rows that a command changed, as its journal entry keeps them for undo."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine import records
from bot.engine.formats import Format
from bot.engine.table import Table


class Undo(Enum):
    """Whether a command can be taken back."""

    IF_CHANGED = auto()
    ALWAYS = auto()  # It might have changed something, so it is what a GM means by the last thing done.
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class RowChange:
    """A row's text before and after. None is no row."""

    before: str | None = None
    after: str | None = None

    @property
    def reversed(self) -> "RowChange":
        """The change that takes this one back."""
        return RowChange(self.after, self.before)


CHANGES = Format(dict[str, RowChange], oldest=2)


def remember(table: Table, undo: Undo) -> str | None:
    """Give what undo will need, as it is stored, or None if this command isn't to be undoable."""
    changed = table.changes()
    if undo is Undo.NEVER or "staff" in changed:
        return None
    changes = {}
    for key, text in changed.items():
        if records.kind_of(key) not in records.NEVER_TAKEN_BACK:
            changes[key] = RowChange(before=table.stored.records.get(key), after=text)
    if changes or undo is Undo.ALWAYS:
        return CHANGES.dump(changes)
    return None
