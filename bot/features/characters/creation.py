"""Bringing a player's character to the table."""

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.characters.buttons import OpenBuilder, OpenEditor, ShowSheet
from bot.features.characters.editing import notes_on, require_same_xp, sheet_lines
from bot.features.common import prefix_warnings, taken_names
from rules.core.steps import Tone


def new_table_notice(context: Context) -> list[Passage]:
    """Give a line on how to become the GM if this command starts the table, and otherwise none."""
    if context.table.stored.exists:
        return []
    text = f"This channel now plays {context.game.title}. To be its GM, use"
    return [Pointer(text, label="New table", command="/table setup")]


def create(context: Context, name: str, sheet: str | None) -> Reply:
    """Seat a new character, blank unless a sheet is typed, as the one whom the caller now plays."""
    game = context.game
    reading = game.sheets.read(game.sheets.blank(name), sheet or "")
    require_same_xp(context, None, reading.character)
    taken_names.require_free_on_sheet(context, reading.character)
    seat = context.table.add(reading.character, context.caller.user)
    context.table.choose(context.caller.user, seat)

    character = seat.character
    lines: list[Passage] = []
    if sheet:
        lines += sheet_lines(context.game, character)
    lines += notes_on(reading)
    lines += prefix_warnings.about(context, [seat])
    lines += new_table_notice(context)
    if not sheet:
        command = f"/character set sheet:{game.rules.example}"
        lines.append(Pointer("Press Build to fill in the sheet, or type it:", command=command))
    title = f"{character.name} joins the table"
    story = Story(title, tuple(lines), Tone.SUCCESS, portrait=character.portrait, about=(character.name,))
    buttons = (
        Button("Build", OpenBuilder(seat.id), primary=not sheet),
        Button("Sheet", ShowSheet(seat.id)),
        Button("Edit", OpenEditor(seat.id)),
    )
    return Reply(story, buttons=buttons)
