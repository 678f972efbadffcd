"""Editing a whole sheet in a form, which may stay open while someone else changes it."""

from zlib import crc32

from bot.engine import involve, jobs, knowledge, permissions, records
from bot.engine.changes import CHANGES
from bot.engine.components import Form, TextBox
from bot.engine.context import Context
from bot.engine.handlers import handles, reopens
from bot.engine.records import AnySeat, Seat
from bot.engine.reply import Reply
from bot.features.characters.buttons import OpenEditor, Rewrite
from bot.features.characters.editing import editable, notes_on, revise
from rules import Refusal
from rules.core.model import Character
from rules.game.game import Game
from rules.play import merging
from rules.sheets.syntax import LONGEST_SHEET

_CHANGES_SEARCHED = 200


def open_form(context: Context, character: str | None) -> Form:
    """Give a form that holds the whole sheet as text, or refuse a sheet that is too long for one."""
    return _open(context, involve.own(context, character))


@handles(OpenEditor, jobs.look)
def _open_by_button(context: Context, press: OpenEditor) -> Form:
    return _open(context, involve.numbered(context, press.who))


def _open(context: Context, seat: AnySeat) -> Form:
    character = knowledge.known(context, editable(context, seat), in_private=True)
    text = context.game.text(character)
    if len(text) > LONGEST_SHEET:
        raise Refusal(
            f"This sheet is over the {LONGEST_SHEET:,} characters that a form holds. Use /character set."
        )
    return _form(context, Rewrite(seat.id, _checksum(context.game, character), text))


@reopens(Rewrite)
def _form(context: Context, form: Rewrite) -> Form:
    seat = permissions.require_ownership(context, involve.numbered(context, form.who))
    return Form(seat.character.name, form, {"text": TextBox("Sheet, an entry to a line", form.text)})


def _checksum(game: Game, character: Character) -> int:
    return crc32(game.text(character).encode())


@handles(Rewrite, jobs.play)
async def _submit(context: Context, form: Rewrite) -> Reply:
    game = context.game
    seat = editable(context, involve.numbered(context, form.who))
    shown = knowledge.known(context, seat, in_private=True)
    has_changed_since = form.shown is not None and form.shown != _checksum(game, shown)
    if has_changed_since:
        shown = await _as_shown(context, form)
    reading = game.sheets.read(shown, form.text, whole=True)
    after = merging.merged(game, shown, reading.character, seat.character)
    return revise(context, seat, after, notes_on(reading))


async def _as_shown(context: Context, form: Rewrite) -> Character:
    """Find the character as they were when the form was opened, among the copies that undo keeps."""
    key = involve.numbered(context, form.who).key
    for entry in await context.journal.changing([key], _CHANGES_SEARCHED, standing=False):
        change = CHANGES.read(entry.before or "").get(key)
        if change is None:
            continue
        for text in (change.before, change.after):
            seat = records.read_row(key, text)
            if not isinstance(seat, Seat):
                continue
            character = knowledge.known(context, seat, in_private=True)
            if _checksum(context.game, character) == form.shown:
                return character
    raise Refusal(
        "The sheet has changed too much since this form was opened. Open it afresh with /character edit."
    )
