"""Taking a change back, from the rows that its journal entry kept."""

from bot.engine import records, secrets
from bot.engine.changes import CHANGES
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import STORY, Story
from bot.features import telling
from bot.features.fights import turns
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import names
from rules.core.model import Character
from rules.sheets import syntax

_LONGEST_TITLE = 300


async def undo(context: Context, which: str | None) -> Reply:
    context.require_gm("undo")
    entry = await _choose(context, which)
    table, changes = context.table, CHANGES.read(entry.before or "")
    if not all(change.stands(key, table.rows.get(key)) for key, change in changes.items()):
        raise Refusal(f"What entry #{entry.number} touched has changed since. Undo the later entries first.")

    was_up = _up(context)
    for key, change in changes.items():
        table.put_row(key, change.before)
    table.check()
    context.undoable = False
    context.writes.append((Write.MARK_UNDONE, (table.id, entry.number)))

    lines = (Line(f"Entry #{entry.number}", f"by {entry.actor_name}. The log keeps both it and this."),)
    if entry.private and entry.channel != context.caller.channel:
        story = Story("Taken back: something done in a private thread", lines)
    else:
        taken = secrets.show(STORY.read(entry.story), secrets.ONLOOKER)
        restored = [seat for seat in table.seats.values() if f"character:{seat.id}" in changes]
        story = Story(
            f"Taken back: {taken.headline}"[:_LONGEST_TITLE],
            lines,
            states=tuple(telling.state(table.game, seat.character) for seat in restored),
            about=taken.about + (taken.then.about if taken.then else ()),
        )
    if context.fight and _up(context) != was_up:
        return turns.announce(table, context.fight, story)
    return Reply(story)


def _up(context: Context) -> list[int]:
    return [seat.id for seat in context.table.to_act(context.fight)] if context.fight else []


async def deleted_by_caller(context: Context) -> dict[str, Character]:
    """The characters that the caller has deleted, as they last were, by folded name."""
    found = {}
    for entry in await context.journal.removing_characters(context.caller.user):
        for key, change in CHANGES.read(entry.before or "").items():
            seat = records.read_row(key, change.before)
            if change.removed and isinstance(seat, records.Seat) and seat.system == context.game.key:
                found[names.fold(seat.character.name)] = seat.character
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
