"""Changing a sheet, and telling what changed."""

from bot.engine.components import Form, TextBox
from bot.engine.context import Context
from bot.engine.handlers import looks, plays
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features import telling
from bot.features.characters.buttons import OpenEditor, Rewrite
from rules import Line, Refusal
from rules.core.model import Character
from rules.core.results import about
from rules.core.system import Game
from rules.sheets.syntax import LONGEST_SHEET


def sheet_lines(game: Game, character: Character) -> list[Line]:
    return [about(character, line.label, line.text, mark=line.mark) for line in game.sheet(character)]


def editable(context: Context, seat: AnySeat) -> AnySeat:
    context.require_control(seat)
    context.require_unlocked(seat, "change a sheet")
    return seat


def changes(game: Game, before: Character, after: Character) -> list[Line]:
    """Each entry that differs, as before and after."""
    old, new = game.fields(before), game.fields(after)
    whose = before if before.hidden else after  # Hidden at either end keeps it secret.
    return [
        about(whose, name, _change(old.get(name), new.get(name)))
        for name in old | new
        if old.get(name) != new.get(name)
    ]


def _change(old: str | None, new: str | None) -> str:
    """None is no such entry, and an entry such as a weapon has an empty value."""
    if new is None:
        return f"{old} → removed" if old else "removed"
    if not new:
        return "added"
    return f"{old or 'none'} → {new}"


def _revise(context: Context, seat: AnySeat, after: Character) -> Reply:
    game, before = context.game, seat.character
    after = context.table.put(seat, after).character
    lines = changes(game, before, after)
    if not lines:
        story = Story(
            f"{after.name}'s sheet is unchanged", (Line("", "It said all that already."),), about=(after.name,)
        )
        return Reply(story, options_audience=after.audience)
    # What follows from the change, such as points spent and derived values.
    old = sheet_lines(game, before)
    if derived := [line for line in sheet_lines(game, after) if line not in old]:
        lines += [about(after, "On the sheet now", ""), *derived]
    states = (telling.state(game, after),)
    story = Story(f"{after.name}'s sheet changes", tuple(lines), states=states, about=(after.name,))
    return Reply(story, options_audience=after.audience)


def set_entries(context: Context, sheet: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.edit(seat.character, sheet))


def equip(context: Context, item: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.equip(seat.character, item))


def unequip(context: Context, item: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.unequip(seat.character, item))


def open_editor(context: Context, character: str | None) -> Form:
    return _editor(context, context.actor(character))


@looks(OpenEditor)
def _open_editor(context: Context, press: OpenEditor) -> Form:
    return _editor(context, context.seat(press.who))


def _editor(context: Context, seat: AnySeat) -> Form:
    text = context.game.text(editable(context, seat).character)
    if len(text) > LONGEST_SHEET:
        raise Refusal(
            f"This sheet is over the {LONGEST_SHEET:,} characters that a form holds. Use /character set."
        )
    return Form(seat.character.name, Rewrite(seat.id), {"text": TextBox("Sheet, an entry to a line", text)})


@plays(Rewrite)
def _rewrite(context: Context, form: Rewrite) -> Reply:
    seat = editable(context, context.seat(form.who))
    return _revise(context, seat, context.game.rewrite(seat.character, form.text))
