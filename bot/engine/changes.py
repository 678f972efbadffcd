"""The rows that a command changed, as its journal entry keeps them for undo."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine import records
from bot.engine.call_records import Call
from bot.engine.fight_records import Fight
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


def made(table: Table) -> dict[str, RowChange]:
    """Give what a command has itself changed, by each row's key.

    After an import, any command in a scene's old thread brings its fight and calls back. That doesn't count.
    """
    found = {}
    for key, after in table.changes().items():
        before = table.stored.records.get(key)
        was = table.before.record(key)
        if isinstance(was, Fight | Call) and (own := table.before.scenes.lodging_from(key)):
            has_come_home = table.scenes.now_at(own) == own and not table.scenes.is_gone(own)
            has_ended = table.record(key) is None  # An undo has to find its scene, wherever that is by then.
            if has_come_home or has_ended:
                before = records.dump_row(key, was.but(channel=own, parent=table.scenes.parent_of(own)))
        if before != after:
            found[key] = RowChange(before, after)
    return found


def remember(table: Table, undo: Undo) -> str | None:
    """Give what undo will need, as it is stored, or None if this command isn't to be undoable."""
    if undo is Undo.NEVER or "staff" in table.changes():
        return None
    changes = {}
    for key, change in made(table).items():
        if records.kind_of(key) not in records.NEVER_TAKEN_BACK:
            changes[key] = change
    if changes or undo is Undo.ALWAYS:
        return CHANGES.dump(changes)
    return None
