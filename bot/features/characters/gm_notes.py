"""What the GMs keep on a character for their own eyes."""

from bot.engine import involve, permissions
from bot.engine.context import Context
from bot.engine.downtime_records import LONGEST_GM_NOTE
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from rules import Line
from rules.basics import names, parsing
from rules.basics.errors import within
from rules.core.steps import Mark

_LABEL = "For the GMs"


def keep(context: Context, text: str, character: str | None) -> Reply:
    """Replace the note on a character, or with “none” drop it. Players don't learn that this was done."""
    permissions.require_gm(context, "keep a note that only GMs see")
    seat = involve.own(context, character)
    context.stays_backstage = True
    name, old = seat.character.name, context.table.gm_note_on(seat)
    text = parsing.one_line(text)
    if text.startswith("+") and not text[1:2].isdigit():
        text = " · ".join(filter(None, [old, text[1:].strip()]))
    elif names.fold(text) == "none":
        text = ""
    within("The number of characters in a note", len(text), 0, LONGEST_GM_NOTE)
    context.table.put_gm_note(seat, text)

    lines: list[Line | Pointer] = []
    if text:
        lines.append(Line(_LABEL, text, about=(name,), mark=Mark.QUOTED))
    if old and not text.startswith(old):
        lines.append(Line("In place of", old, about=(name,), mark=Mark.QUOTED))
    if text:
        lines.append(Pointer("It shows to a GM in", command="/status private:True"))
    title = f"The GMs' note on {name} is {'kept' if text else 'gone'}"
    return Reply(Story(title, tuple(lines), about=(name,)), private=True)


def shown(context: Context, seat: AnySeat) -> tuple[Line, ...]:
    """Give the note on a character, if there is one and the reply about them is for a GM alone."""
    is_private = context.caller.wants_privacy or seat.character.hidden or seat.id in context.involved
    note = context.table.gm_note_on(seat)
    if not (note and context.is_gm and is_private):
        return ()
    return (Line(_LABEL, note, mark=Mark.QUOTED),)


def of_the_party(context: Context, seats: list[AnySeat]) -> list[Line]:
    """Give the note on each of these, if a GM has asked for the list in private."""
    if not (context.is_gm and context.caller.wants_privacy):
        return []
    notes = {seat.character.name: context.table.gm_note_on(seat) for seat in seats}
    return [Line(f"{_LABEL}, on {name}", note, mark=Mark.QUOTED) for name, note in notes.items() if note]
