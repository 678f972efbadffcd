"""Speaking as a character, a walk-on or the narrator."""

from dataclasses import dataclass, replace

from bot.engine import involve, jobs, lookup, permissions, which_fight
from bot.engine.components import Button, ComponentAction, Form, TextBox, entered
from bot.engine.context import Context
from bot.engine.handlers import handles, reopens
from bot.engine.records import AnySeat
from bot.engine.reply import Reply, TooSoon, Unsent
from bot.features.fights.buttons import EndTurn
from bot.features.posts import inline_rolls
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within

LONGEST_POST = 4000  # What a form's box holds.
NARRATOR = "Narrator"
_NO_SHEET = 0


@dataclass(frozen=True)
class Speak(ComponentAction):
    name = "say"
    who: int  # A character's number. With none, it is the walk-on or else the narrator.
    walk_on: str | None = None
    text: str = entered("")


def _speaker(context: Context, character: str | None, walk_on: str | None) -> Speak:
    if walk_on is not None:
        if character is not None:
            raise Refusal("Give a character or a walk-on, but not both.")
        permissions.require_gm(context, "speak as a walk-on")
        seat = context.table.named(walk_on)
        return Speak(seat.id) if seat else Speak(_NO_SHEET, context.game.sheets.blank(walk_on).name)
    if character is not None and context.is_gm and _is_like_nobody(context, character):
        return _speaker(context, None, character)
    try:
        here = context.table.named(character) if character else None
        seat = involve.doer(context, lookup.full_name(context, here) if here else character)
    except Refusal as refusal:
        if context.is_gm:
            raise Refusal(f"{refusal} For someone with no sheet, use “walk_on”, or /narrate.") from None
        raise
    if character is None and seat.owner not in {None, context.caller.user}:
        seat = involve.own(
            context, None
        )  # A borrowed character isn't given their words just for holding the turn.
    if seat.id not in context.table.seats:
        name, where = seat.character.name, lookup.whereabouts(context, seat)
        raise Refusal(f"{name} is {where}. Use /npc reveal first, or “walk_on” for a voice alone.")
    return Speak(seat.id)


def _is_like_nobody(context: Context, name: str) -> bool:
    known = [seat.character.name for seat in lookup.cast(context)]
    return not (names.containing(name, known) or names.near_miss(name, known))


def open_form(context: Context, character: str | None, walk_on: str | None = None) -> Form:
    return _form(context, _speaker(context, character, walk_on))


def open_narrators_form(context: Context) -> Form:
    return _form(context, Speak(_NO_SHEET))


def _seat(context: Context, form: Speak) -> AnySeat | None:
    if form.who == _NO_SHEET:
        permissions.require_gm(context, "speak as a walk-on" if form.walk_on else "narrate")
        return None
    seat = permissions.require_control(context, involve.numbered(context, form.who))
    if seat.id not in context.table.seats:
        raise Refusal(f"{seat.character.name} is {lookup.whereabouts(context, seat)} now.")
    return seat


@reopens(Speak)
def _form(context: Context, form: Speak) -> Form:
    seat = _seat(context, form)
    title = seat.character.name if seat else form.walk_on or NARRATOR
    return Form(title, form, {"text": box(form.text)})


def box(text: str) -> TextBox:
    return TextBox("Your post", text, longest=LONGEST_POST)


async def say(context: Context, text: str, character: str | None, walk_on: str | None = None) -> Reply:
    try:
        form = _speaker(context, character, walk_on)
    except Refusal as refusal:
        raise Unsent(refusal, None, {"text": text}) from None
    return await _by_command(context, replace(form, text=text))


async def narrate(context: Context, text: str) -> Reply:
    return await _by_command(context, Speak(_NO_SHEET, text=text))


async def _by_command(context: Context, form: Speak) -> Reply:
    try:
        return await _post(context, form)
    except Refusal as refusal:
        raise Unsent(refusal, form, {"text": form.text}) from None


@handles(Speak, jobs.play)
async def _speak(context: Context, form: Speak) -> Reply:
    return await _post(context, form)


def checked(text: str) -> str:
    within("The number of characters in a post", len(text.strip()), 1, LONGEST_POST)
    return text.strip()


def require_a_voice(context: Context) -> None:
    """The bot is no way round a moderator's decision."""
    if not context.caller.may_speak:
        raise Refusal("You can't send messages here, so the bot can't post for you either. Ask a moderator.")


async def _require_slowmode_to_be_over(context: Context) -> None:
    caller = context.caller
    last = await context.journal.last_post(caller.user, caller.channel) if caller.slowmode else None
    if last and last.at + caller.slowmode > caller.now:
        raise TooSoon("Slowmode is on here, and posts keep to it.", last.at + caller.slowmode)


async def _post(context: Context, form: Speak) -> Reply:
    require_a_voice(context)
    await _require_slowmode_to_be_over(context)
    seat, words = _seat(context, form), checked(form.text)
    if seat:
        seat = context.table.note_place(seat, context.caller.channel)
    rolled = await inline_rolls.roll(context, words, seat)
    name = seat.character.name if seat else form.walk_on
    story = replace(
        rolled,
        title=f"{name} says" if name else "The GM narrates",
        lines=(Line("", words), *rolled.lines),
        portrait=seat.character.portrait if seat else "",
        speech=True,
        is_narration=not name,
        speaker=name or NARRATOR,
        about=(seat.character.name,) if seat else (),
    )
    fight = which_fight.here(context)
    if fight and seat and seat.id in fight.order.holding:
        return Reply(story, buttons=(Button("End turn", EndTurn(fight.turn, seat.id)),), is_posted=True)
    return Reply(story, is_posted=True)
