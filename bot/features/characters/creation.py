"""Bringing a player's character to the table."""

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.characters.buttons import OpenBuilder, OpenEditor, ShowSheet
from bot.features.characters.editing import notes_on, require_same_xp, sheet_lines
from rules.core.steps import Tone


def new_table_notice(context: Context) -> list[Passage]:
    if context.table.stored.exists:
        return []
    return [
        Pointer(
            f"This channel now plays {context.game.title}. To be its GM, use",
            "New table",
            command="/table setup",
        )
    ]


def create(context: Context, name: str, sheet: str | None) -> Reply:
    reading = context.game.sheets.read(context.game.sheets.blank(name), sheet or "")
    character = reading.character
    require_same_xp(context, None, character)
    seat = context.table.add(character, context.caller.user)
    character = seat.character
    context.table.choose(context.caller.user, seat)
    shown = sheet_lines(context.game, character) if sheet else []
    lines = [*shown, *notes_on(reading), *new_table_notice(context)]
    if not sheet:
        lines.append(
            Pointer(
                "Press Build to fill in the sheet, or type it:",
                command=f"/character set sheet:{context.game.rules.example}",
            )
        )
    title = f"{character.name} joins the table"
    story = Story(title, tuple(lines), Tone.SUCCESS, portrait=character.portrait, about=(character.name,))
    return Reply(
        story,
        buttons=(
            Button("Build", OpenBuilder(seat.id), primary=not sheet),
            Button("Sheet", ShowSheet(seat.id)),
            Button("Edit", OpenEditor(seat.id)),
        ),
    )
