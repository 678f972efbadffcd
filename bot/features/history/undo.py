"""Taking a change back, from the rows that its journal entry kept."""

from hashlib import blake2s

from bot.engine.context import Context
from bot.engine.records import Seat, dump, holding, parse, written_for
from bot.engine.reply import Reply, Story
from bot.engine.table import Table
from bot.features.fights import turns
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import names
from rules.core.model import Character
from rules.sheets import syntax

# For each row: its text before the command, and a digest of its text after.
Before = dict[str, tuple[str | None, str]]


def _digest(text: str | None) -> str:
    return blake2s((text or "").encode(), digest_size=8).hexdigest()


def remember(table: Table, changes: dict[str, str | None]) -> str | None:
    """What undo will need, unless nothing changed or the GMs did."""
    if "staff" in changes:
        return None
    before = {
        key: (table.stored.records.get(key), _digest(text)) for key, text in changes.items() if key != "serial"
    }
    return dump(Before, before) if before else None


async def undo(context: Context, which: str | None) -> Reply:
    context.require_gm("undo")
    entry = await _choose(context, which)
    table, before = context.table, parse(Before, entry.before or "")
    if any(_digest(table.rows.get(key)) != after for key, (_, after) in before.items()):
        raise Refusal(f"What entry #{entry.number} touched has changed since. Undo the later entries first.")

    was_up = table.to_act()
    for key, (text, _) in before.items():
        table.put_row(key, text)
    table.check()
    context.undoable = False
    context.writes.append((Write.MARK_UNDONE, (table.id, entry.number)))

    restored = [seat.character for seat in table.seats.values() if f"character:{seat.id}" in before]
    elsewhere = entry.private and entry.channel != context.caller.channel
    what = "something done in a private thread" if elsewhere else parse(Story, entry.story).public().headline
    story = Story(
        f"Taken back: {what}"[:300],
        (Line(f"Entry #{entry.number}", f"by {entry.actor_name}. The log keeps both it and this."),),
        states=() if elsewhere else tuple(map(context.state, restored)),
    )
    moved = [seat.id for seat in was_up] != [seat.id for seat in table.to_act()]
    return turns.announce(context, story) if moved and table.combat else Reply(story)


async def deleted_by_caller(context: Context) -> dict[str, Character]:
    """The characters that the caller has deleted, as they last were, by folded name."""
    found = {}
    for entry in await context.journal.holding(context.caller.user, _digest(None)):
        for key, (text, after) in parse(Before, entry.before or "").items():
            if (
                text
                and key.startswith("character:")
                and after == _digest(None)
                and written_for(text) == context.game.key
            ):
                character = parse(holding(Seat, context.game.character_type), text).character
                found[names.fold(character.name)] = character
    return found


async def _choose(context: Context, which: str | None) -> Entry:
    if which is None:
        if latest := await context.journal.undoable(1):
            return latest[0]
        raise Refusal("There is nothing to take back.")
    entry = await numbered(context, which)
    if entry.undone:
        raise Refusal(f"Entry #{entry.number} has been taken back already.")
    if entry.before is None:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. It changed nothing, or it is a change of GM, an undo, "
            "imported history, or tied to data that someone has deleted."
        )
    return entry


async def numbered(context: Context, text: str) -> Entry:
    number = syntax.integer(text.strip().removeprefix("#").partition(" ")[0])
    entry = None if number is None else await context.journal.numbered(number)
    if entry is None:
        raise Refusal(f"There is no entry “{text[:20]}”. An entry's number is at the foot of its message.")
    return entry
