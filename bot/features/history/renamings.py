"""What changes of rules have renamed, and keeping an undo from bringing back a name that is gone."""

from collections.abc import Collection, Mapping

from bot.engine import records
from bot.engine.changes import CHANGES
from bot.engine.context import Context
from bot.engine.downtime_records import Shop
from bot.engine.records import Counters, Props, Seat, Setup
from bot.engine.table import Table
from bot.storage.journal import Entry
from rules.play.new_names import NewNames

_MOST_RENAMINGS = 20

Renamings = Mapping[Entry, NewNames]  # By the entry that made each, the oldest first.


async def since(context: Context, after: int) -> Renamings:
    """Give what each change of rules since an entry has renamed, unless it has been undone."""
    found = {}
    for entry in reversed(await context.journal.changing(["setup"], _MOST_RENAMINGS, after, standing=True)):
        change = CHANGES.read(entry.before or "")["setup"]
        if new_names := _between(_setup(change.before), _setup(change.after)):
            found[entry] = new_names
    return found


def _setup(row: str | None) -> Setup:
    record = records.read_row("setup", row)
    return record if isinstance(record, Setup) else Setup()


def _between(old: Setup, new: Setup) -> NewNames | None:
    if (old.former_names, old.former_currencies) == (new.former_names, new.former_currencies):
        return None
    return NewNames.between(old.game(), new.game(), new.former_names)


def _would_change(new_names: NewNames, table: Table, key: str) -> bool:
    """Say whether a record has anything under a name that these renames replace."""
    record = table.record(key)
    if isinstance(record, Seat):
        return bool(new_names.in_character(record.character) != record.character)
    if isinstance(record, Shop):
        return any(new_names.of_thing(name) != name for name in (*record.wares, record.currency or ""))
    if isinstance(record, Counters):
        return any(new_names.of_money(name) != name for name in record.by_name)
    if isinstance(record, Props):
        return any(new_names.of_money(name) != name for name in record.counters)
    return False


async def in_the_way(context: Context, entry: Entry, was: Table, changed: Collection[str]) -> list[Entry]:
    """List the later entries that would be left at odds over a name, now that an entry's rows are rewound.

    Either they renamed what it brings back, or it is a renaming and they brought in what it named.
    """
    table = context.table
    found = []
    for other, new_names in (await since(context, entry.number)).items():
        if any(_would_change(new_names, table, key) for key in changed):
            found.append(other)
    if "setup" not in changed:
        return found
    forward, back = _between(was.setup, table.setup), _between(table.setup, was.setup)
    for rewound in (forward, back and back.reversed()):
        if rewound:
            at_odds = [key for key in table.rows if key not in changed and _would_change(rewound, table, key)]
            found += await context.journal.changing(at_odds, _MOST_RENAMINGS, entry.number, standing=True)
    return found
