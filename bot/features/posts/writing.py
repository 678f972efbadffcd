"""Speaking as a character, a walk-on or the narrator."""

from dataclasses import dataclass, replace

from bot.engine import involve, jobs, lookup, permissions, which_fight
from bot.engine.components import Button, ComponentAction, Form, TextBox, entered
from bot.engine.context import Context
from bot.engine.handlers import handles, reopens
from bot.engine.records import AnySeat
from bot.engine.reply import Reply, TooSoon, Unsent
from bot.engine.story import Story
from bot.features.fights.buttons import EndTurn
from bot.features.posts import inline_rolls
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within

LONGEST_POST = 4000  # What a form's box holds.
NARRATOR = "Narrator"
NO_SHEET = 0


@dataclass(frozen=True)
class Speak(ComponentAction):
    name = "say"
    who: int  # A character's number. With none, it is the walk-on or else the narrator.
    walk_on: str | None = None
    text: str = entered("")


def _speaker(context: Context, character: str | None, walk_on: str | None) -> Speak:
    """Work out who is to speak. From a GM, a character's name that is like nobody's means a walk-on."""
    if walk_on is not None:
        if character is not None:
            raise Refusal("Give a character or a walk-on, but not both.")
        return _walk_on(context, walk_on)
    if character is not None and context.is_gm and _is_like_nobody(context, character):
        return _walk_on(context, character)
    seat = _character_meant(context, character)
    if seat.id not in context.table.seats:
        name, where = seat.character.name, lookup.whereabouts(context, seat)
        raise Refusal(f"{name} is {where}. Use /npc reveal first, or “walk_on” for a voice alone.")
    return Speak(seat.id)


def _walk_on(context: Context, name: str) -> Speak:
    """Let a GM speak under any name. If a character here has it, that character speaks."""
    permissions.require_gm(context, "speak as a walk-on")
    if seat := context.table.named(name):
        return Speak(seat.id)
    checked_name = context.game.sheets.blank(name).name
    return Speak(NO_SHEET, walk_on=checked_name)


def _character_meant(context: Context, name: str | None) -> AnySeat:
    """Give the named character, preferring one who is here, or with no name the caller's usual one."""
    try:
        here = context.table.named(name) if name else None
        full_name = lookup.full_name(context, here) if here else name
        seat = involve.doer(context, full_name)
    except Refusal as refusal:
        if context.is_gm:
            raise Refusal(f"{refusal} For someone with no sheet, use “walk_on”, or /narrate.") from None
        raise
    is_someone_elses = seat.owner not in {None, context.caller.user}
    if name is None and is_someone_elses:
        # A borrowed character isn't given their words just for holding the turn.
        return involve.own(context, None)
    return seat


def _is_like_nobody(context: Context, name: str) -> bool:
    known = [seat.character.name for seat in lookup.cast(context)]
    return not (names.containing(name, known) or names.near_miss(name, known))


def open_form(context: Context, character: str | None, walk_on: str | None = None) -> Form:
    """Give an empty form for a character's or a walk-on's post. Refuse one whom the caller can't speak as."""
    return _form(context, _speaker(context, character, walk_on))


def open_narrators_form(context: Context) -> Form:
    """Give an empty form for narration. Refuse anyone but a GM."""
    return _form(context, Speak(NO_SHEET))


def seat_of(context: Context, form: Speak) -> AnySeat | None:
    """Give the form's character, or None for a walk-on or the narrator. Refuse if the caller can't be them."""
    if form.who == NO_SHEET:
        deed = "speak as a walk-on" if form.walk_on else "narrate"
        permissions.require_gm(context, deed)
        return None
    seat = permissions.require_control(context, involve.numbered(context, form.who))
    if seat.id not in context.table.seats:
        raise Refusal(f"{seat.character.name} is {lookup.whereabouts(context, seat)} now.")
    return seat


@reopens(Speak)
def _form(context: Context, form: Speak) -> Form:
    seat = seat_of(context, form)
    name = seat.character.name if seat else form.walk_on
    return Form(name or NARRATOR, form, {"text": box(form.text)})


def box(text: str) -> TextBox:
    """Give the box in which a post is typed, with this text in it."""
    return TextBox("Your post", text, longest=LONGEST_POST)


async def say(context: Context, text: str, character: str | None, walk_on: str | None = None) -> Reply:
    """Post as a character or a walk-on. A refusal gives the text back."""
    try:
        form = _speaker(context, character, walk_on)
    except Refusal as refusal:
        raise Unsent(refusal, form=None, typed={"text": text}) from None
    return await _by_command(context, replace(form, text=text))


async def narrate(context: Context, text: str) -> Reply:
    """Post as the narrator, which only a GM may. A refusal gives the text back."""
    return await _by_command(context, Speak(NO_SHEET, text=text))


async def _by_command(context: Context, form: Speak) -> Reply:
    """Post what was typed in a command. A refusal gives it back, with a button to open it in a form."""
    try:
        return await post(context, form)
    except Refusal as refusal:
        raise Unsent(refusal, form, {"text": form.text}) from None


@handles(Speak, jobs.play)
async def _speak(context: Context, form: Speak) -> Reply:
    return await post(context, form)


def checked(text: str) -> str:
    """Give a post's words without the space around them. Refuse if there are none, or too many."""
    words = text.strip()
    within("The number of characters in a post", len(words), 1, LONGEST_POST)
    return words


def require_a_voice(context: Context) -> None:
    """Refuse someone who can't send messages here. The bot is no way round a moderator's decision."""
    if not context.caller.may_speak:
        raise Refusal("You can't send messages here, so the bot can't post for you either. Ask a moderator.")


async def _require_slowmode_to_be_over(context: Context) -> None:
    caller = context.caller
    if not caller.slowmode:
        return
    last = await context.journal.last_post(caller.user, caller.channel)
    if last is None:
        return
    over_at = last.at + caller.slowmode
    if over_at > caller.now:
        raise TooSoon("Slowmode is on here, and posts keep to it.", over_at)


async def post(context: Context, form: Speak) -> Reply:
    """Make a post, with its rolls. Refuse one that the caller may not make here and now."""
    require_a_voice(context)
    await _require_slowmode_to_be_over(context)
    seat = seat_of(context, form)
    words = checked(form.text)
    if seat:
        seat = context.table.note_place(seat, context.caller.channel)
    rolled = await inline_rolls.roll(context, words, seat)
    story = replace(rolled.story, lines=(Line("", words), *rolled.story.lines), speech=True)
    reply = replace(rolled, story=spoken_by(story, seat, form.walk_on), is_posted=True)

    fight = which_fight.here(context)
    if fight and seat and seat.id in fight.order.holding and not reply.buttons:
        return replace(reply, buttons=(Button("End turn", EndTurn(fight.turn, seat.id)),))
    return reply


def spoken_by(story: Story, seat: AnySeat | None, walk_on: str | None) -> Story:
    """Put a post under the name of its character, or else its walk-on, or else the narrator."""
    if seat:
        name, portrait = seat.character.name, seat.character.portrait
        return replace(story, title=f"{name} says", speaker=name, portrait=portrait, about=(name,))
    if walk_on:
        return replace(story, title=f"{walk_on} says", speaker=walk_on)
    return replace(story, title="The GM narrates", speaker=NARRATOR, is_narration=True)
