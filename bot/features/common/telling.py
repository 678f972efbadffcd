"""Keeping what the rules did, and telling it as a story."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from rules import Line, Refusal, Result
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import Choice, explained
from rules.core.model import Character
from rules.core.steps import Mark, Pool, about, happening
from rules.facts.signs import Sign
from rules.game import reminders
from rules.game.game import Game
from rules.sheets.ability_text import Ability
from rules.wording import phrases

LONGEST_NOTE = 300


def state(game: Game, character: Character) -> Line:
    """How a character is, in one line."""
    figures = " · ".join(phrases.signs([*game.harm.signs(character), *reminders.signs(character)]))
    return about(character, character.name, figures, looks(game, character) if character.hidden else "")


def looks(game: Game, character: Character) -> str:
    """How a character is, as far as anyone can see."""
    return " · ".join(phrases.signs(_visible_signs(game, character)))


def _visible_signs(game: Game, character: Character) -> list[Sign]:
    return [*game.harm.appearance(character), *reminders.signs(character)]


def public_state(game: Game, character: Character) -> str:
    line = state(game, character)
    return line.cover or line.text


def choice(game: Game, character: Character) -> Choice:
    """Even a GM gets only the public state, since what is chosen can be seen by all."""
    return explained(character.name, public_state(game, character))


def ability_choice(user: Character, ability: Ability) -> Choice:
    items = user.sheet.items
    count = items.get(names.exact(ability.name, items) or "") if ability.kind == "item" else None
    return explained(ability.name, *([f"{count} left"] if count else []), str(ability))


def price_in_words(price: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {what}" for what, amount in price.items() if amount > 0)


def priced(label: str, price: Mapping[str, int]) -> str:
    """A button's label, with what pressing it spends."""
    words = price_in_words(price)
    return explained(label, words).label if words else label


def counters(table: Table) -> list[Pool | Line]:
    """The table's own. One with a maximum is a clock, and has a bar."""
    return [
        Pool(name, counter.value, counter.most) if counter.most else Line(name, str(counter))
        for name, counter in table.props.counters.items()
    ]


def names_of(seats: list[AnySeat]) -> tuple[str, ...]:
    return tuple(seat.character.name for seat in seats)


def told(result: Result[Character], note: str = "", states: tuple[Line, ...] = ()) -> Story:
    concerned = tuple(character.name for character in result.characters)
    return Story(result.headline, result.steps, result.tone, states, note, about=concerned)


def apply(
    context: Context, result: Result[Character], subject: AnySeat, actor: AnySeat | None = None, note: str = ""
) -> Story:
    """Keep what the rules did to the subject, and to the actor if that is someone else."""
    game = context.game
    states = []
    for after in result.characters:
        if actor and after.name != subject.character.name:
            seat = actor
            # Spent shots and actions don't call for a line of their own.
            changed = game.harm.signs(after) != game.harm.signs(actor.character)
        else:
            seat = subject
            changed = vars(after.state) != vars(subject.character.state)
        context.table.put(seat, after)
        if changed:
            states.append(new_state(game, seat.character, after))
    return told(result, note, tuple(states))


def new_state(game: Game, before: Character, after: Character) -> Line:
    """Where nothing shows, even the line would tell players that some hidden figure had changed."""
    line = state(game, after)
    if after.hidden and before.hidden and _visible_signs(game, before) == _visible_signs(game, after):
        return replace(line, cover="")
    return line


def crediting(context: Context, seat: AnySeat, story: Story) -> Story:
    """Say so if someone acted for another player's character."""
    if seat.owner in {None, context.caller.user}:
        return story
    return replace(story, lines=(*story.lines, by_the_caller(context, seat, "is played")))


def by_the_caller(context: Context, seat: AnySeat, deed: str) -> Line:
    """Such as “Lys is skipped by Ann”."""
    line = happening(seat.character, f"{deed} by {context.caller.name}")
    return replace(line, about=(seat.character.name, context.caller.user))


def hidden_roll(context: Context, story: Story, roller: AnySeat | None) -> Story:
    return covered(context, story, roller, Audience.ACTOR, "makes a hidden roll")


def covered(context: Context, story: Story, roller: AnySeat | None, audience: Audience, deed: str) -> Story:
    """A story of which those outside its audience learn only the deed, and who did it. None is the caller."""
    name = roller.character.name if roller else context.caller.name
    who = name if roller else context.caller.user
    about = tuple(dict.fromkeys([who, *story.about]))
    return replace(story, audience=audience, cover=f"{name} {deed}", about=about)


def outcome(result: Result[Character], subject: AnySeat) -> Line:
    """A heading for what a deed with several targets did to one of them."""
    concerned = (subject.character.name, *(character.name for character in result.characters))
    return Line(result.headline, about=tuple(dict.fromkeys(concerned)), mark=Mark.OUTCOME)


def with_figures_of(seats: list[AnySeat], reply: Reply) -> Reply:
    """For a command whose options held these characters' figures. Discord shows options with a first reply."""
    return (
        replace(reply, options_audience=Audience.GMS) if any(seat.character.hidden for seat in seats) else reply
    )


def checked_note(note: str | None) -> str:
    if note and len(note) > LONGEST_NOTE:
        raise Refusal(f"A note can have at most {LONGEST_NOTE} characters; that one has {len(note)}.")
    return " ".join((note or "").split())
