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
from rules.core import packs
from rules.core.model import DEAD, Character
from rules.core.steps import BAR, Mark, Pool, Size, Someone, Tone, about, happening, worst
from rules.facts.details import Fact, ItemUsedUp, Suffering
from rules.facts.events import ConditionSet
from rules.facts.outcomes import Became, Outcome
from rules.facts.ranked import Loaded
from rules.facts.signs import Figure, Flag, Sign
from rules.game import dropping, effects, reminders
from rules.game.game import Game
from rules.game.outcomes import MISS
from rules.sheets.ability_text import Ability
from rules.wording import hits, phrases

LONGEST_NOTE = 300


def state(game: Game, character: Character) -> Line:
    """Tell how a character is, in one line. Of a hidden NPC, players read only how they look."""
    figures = " · ".join(phrases.signs(all_signs(game, character)))
    cover = looks(game, character) if character.hidden else ""
    return about(character, character.name, figures, cover)


def looks(game: Game, character: Character) -> str:
    """Tell how a character is, as far as anyone can see."""
    return " · ".join(phrases.signs(_visible_signs(game, character)))


def all_signs(game: Game, character: Character) -> list[Sign]:
    """List all that can be said of how a character is."""
    return [*game.harm.signs(character), *reminders.signs(game, character), *dropping.signs(character)]


def public_signs(game: Game, character: Character) -> list[Sign]:
    """List as much of that as a player may know."""
    return _visible_signs(game, character) if character.hidden else all_signs(game, character)


def _visible_signs(game: Game, character: Character) -> list[Sign]:
    return [*game.harm.appearance(character), *reminders.signs(game, character), *dropping.signs(character)]


def public_state(game: Game, character: Character) -> str:
    """Give the text of a character's state as a player would read it."""
    line = state(game, character)
    return line.cover or line.text


def effect_lines(table: Table, character: Character, *, traits: bool = True) -> list[Line]:
    """Show what each effect on a character does, but for any whose meaning is a private thread's secret."""
    secret: set[str] = set()
    for own in table.props_by_scene.values():
        secret |= own.effects.keys() - table.props.effects.keys()
    return [line for line in effects.lines(character, traits=traits) if line.label not in secret]


def choice(game: Game, character: Character) -> Choice:
    """Offer a character in a menu. Even a GM gets only the public state, since all can see what is chosen."""
    return explained(character.name, public_state(game, character))


def ability_choice(user: Character, ability: Ability) -> Choice:
    """Offer a power or item in a menu, with what it does and, for an item, how many are left."""
    details = []
    if ability.kind == "item":
        items = user.sheet.items
        name = names.exact(ability.name, items) or ""
        if count := items.get(name):
            details.append(f"{count} left")
    details.append(str(ability))
    return explained(ability.name, *details)


def price_in_words(price: Mapping[str, int]) -> str:
    """Write a price, such as “2 Wyrd, 1 Elixir”. It is empty if nothing is spent."""
    return ", ".join(f"{amount} {what}" for what, amount in price.items() if amount > 0)


def priced(label: str, price: Mapping[str, int]) -> str:
    """Give a button's label, with what pressing it spends."""
    words = price_in_words(price)
    if not words:
        return label
    return explained(label, words).label


def counters(table: Table) -> list[Pool | Line]:
    """Show the table's own counters. One with a maximum is a clock, and has a bar."""
    shown: list[Pool | Line] = []
    for name, counter in table.props.counters.items():
        if counter.most:
            shown.append(Pool(name, counter.value, counter.most, is_a_clock=True))
        else:
            shown.append(Line(name, str(counter)))
    return shown


def names_of(seats: list[AnySeat]) -> tuple[str, ...]:
    """Give the characters' names, as an `about` takes them."""
    return tuple(seat.character.name for seat in seats)


def names_in(result: Result[Character]) -> tuple[str, ...]:
    """Give the names of a result's characters, as an `about` takes them."""
    return tuple(character.name for character in result.characters)


def any_hidden(seats: list[AnySeat]) -> bool:
    """Say whether any of them is an NPC whose figures only the GMs know."""
    return any(seat.character.hidden for seat in seats)


def worst_tone(results: list[Result[Character]]) -> Tone:
    """Give the tone for one story of all these results."""
    return worst(result.tone for result in results)


def told(result: Result[Character], note: str = "", states: tuple[Line, ...] = ()) -> Story:
    """Make a story of a result, without changing the table."""
    return Story(result.headline, result.steps, result.tone, states, note, about=names_in(result))


def keep_and_tell(
    context: Context, result: Result[Character], subject: AnySeat, actor: AnySeat | None = None, note: str = ""
) -> Story:
    """Keep what the rules did to the subject, and to the actor if that is someone else, and tell it."""
    game = context.game
    states = []
    for after in result.characters:
        if actor and after.name != subject.character.name:
            seat = actor
            # Spent shots and actions don't call for a line of their own.
            changed = has_news(game, actor.character, after)
        else:
            seat = subject
            changed = vars(after.state) != vars(subject.character.state)
        kept = context.table.put(seat, after)
        if kept.secrets:
            result = _with_stores_as_known(result, context.table.known(kept))
        if changed:
            states.append(new_state(game, seat.character, after))
    if hits.is_one(result.events):
        return _of_a_hit(game, result, subject.character, note, states)
    if _only_sets_a_condition(game, subject.character, result):
        states = [replace(line, size=Size.NONE) for line in states]
        result = replace(result, facts=tuple(fact for fact in result.facts if not isinstance(fact, Suffering)))
    return told(result, note, tuple(states))


def _only_sets_a_condition(game: Game, before: Character, result: Result[Character]) -> bool:
    """Say whether a result has no news but the condition that its headline names."""
    for event in result.events:
        if isinstance(event, ConditionSet) and (event.name == DEAD or not before.hidden):
            new_signs = set(all_signs(game, result.character)) - set(all_signs(game, before))
            return new_signs == {Flag(event.name)}
    return False


def _with_stores_as_known(result: Result[Character], known: Character) -> Result[Character]:
    """Leave any secret part of a store out of what a result says is left of it."""
    facts: list[Fact] = []
    for fact in result.facts:
        if isinstance(fact, ItemUsedUp | Loaded) and fact.who.name == known.name:
            facts.append(replace(fact, left=packs.count_of(known, fact.item)))
        else:
            facts.append(fact)
    return replace(result, facts=tuple(facts))


def _of_a_hit(game: Game, result: Result[Character], before: Character, note: str, states: list[Line]) -> Story:
    """Tell a hit with its wound or its meters first. A line of state that only repeats those takes no room."""
    after = next(character for character in result.characters if character.name == before.name)
    outcome = hits.outcome_of(result.events)
    lines = hits.steps(result.facts, outcome)
    ending = ""
    if hits.wound_in(result.facts):
        ending = phrases.outcome(outcome)
        was_hurt = game.harm.severity(before) or all_signs(game, before) != [Flag("Unhurt")]
        is_their_first = not (was_hurt or after.state.spent)
        is_all_said = is_their_first or after.state.dead
    else:
        meters = [] if after.hidden else _meters_hit(game, before, after, outcome)
        lines = (*meters, *lines)
        is_all_said = bool(meters) or (after.state.dead and Became(DEAD) in outcome)

    for place, line in enumerate(states):
        if line.about != (after.name,):
            continue
        if (
            after.hidden and not ending and outcome and not after.state.dead
        ):  # “Some damage” doesn't say how things stand.
            states[place] = state(game, after)
        elif is_all_said and (after.state.dead or not after.hidden):
            states[place] = replace(line, size=Size.NONE)
    return Story(
        result.headline, lines, result.tone, tuple(states), note, about=names_in(result), ending=ending
    )


def _meters_hit(game: Game, before: Character, after: Character, outcome: tuple[Outcome, ...]) -> list[Line]:
    """Draw each meter that a hit has drained, and then say whatever else is so of its target."""
    was, now = all_signs(game, before), all_signs(game, after)
    drained = [sign for sign in now if isinstance(sign, Pool) and sign not in was]
    lines = [Line(str(pool), about=(after.name,), scale=(pool.filled(BAR), BAR)) for pool in drained]
    told = [*drained, *(Flag(each.name) for each in outcome if isinstance(each, Became))]
    told += [sign for sign in now if isinstance(sign, Pool) and sign.left == sign.most]
    rest = [sign for sign in now if sign not in told]
    if drained and rest:
        text = " · ".join(phrases.signs(rest))
        lines.append(Line("", f"Still {text}" if set(rest) <= set(was) else text, about=(after.name,)))
    return lines


def besides_pools(game: Game, character: Character) -> str:
    """Tell how a character is, to go above the bars of their pools."""
    signs: list[Sign] = [sign for sign in all_signs(game, character) if not isinstance(sign, Pool)]
    if not any(isinstance(sign, Figure) and not sign.is_a_bonus for sign in signs):
        signs = list(dict.fromkeys([*game.harm.appearance(character)[:1], *signs]))
    return " · ".join(phrases.signs(signs))


def has_news(game: Game, before: Character, after: Character) -> bool:
    """Say whether their line of state has changed, other than by a condition's ending."""
    has_a_new_condition = not before.state.reminders.keys() >= after.state.reminders.keys()
    has_dropped_one = before.state.dropped != after.state.dropped
    return has_a_new_condition or has_dropped_one or game.harm.signs(before) != game.harm.signs(after)


def new_state(game: Game, before: Character, after: Character) -> Line:
    """Tell how a character is after a change.

    Where nothing shows, players get no line, since even that would tell them that a hidden figure had changed.
    """
    line = state(game, after)
    stays_hidden = before.hidden and after.hidden
    if stays_hidden and _visible_signs(game, before) == _visible_signs(game, after):
        return replace(line, cover="")
    return line


def falls(game: Game, fallen: list[Character]) -> str:
    """Say how the first few of these characters are down, for a title, such as “Lys is dead”."""
    of_each = [f"{character.name} is {game.down(character)}" for character in fallen]
    return names.listing(of_each, most=2)


def crediting(context: Context, seat: AnySeat, story: Story) -> Story:
    """Say so if someone acted for another player's character."""
    if seat.owner in {None, context.caller.user}:
        return story
    return replace(story, lines=(*story.lines, by_the_caller(context, seat, "was played")))


def by_the_caller(context: Context, seat: AnySeat, deed: str) -> Line:
    """Tell what the caller did to a character, such as “Lys is skipped by Ann”."""
    line = happening(seat.character, f"{deed} by {context.caller.name}")
    return replace(line, about=(seat.character.name, context.caller.user))


def hidden_roll(context: Context, story: Story, roller: AnySeat | None) -> Story:
    """Keep a story to its actor's audience. Others learn only that a hidden roll was made."""
    return covered(context, story, roller, Audience.ACTOR, "makes a hidden roll")


def covered(context: Context, story: Story, roller: AnySeat | None, audience: Audience, deed: str) -> Story:
    """Keep a story to an audience. Others learn only the deed, and who did it: the roller, or the caller."""
    who: Someone
    if roller:
        name = who = roller.character.name
    else:
        name, who = context.caller.name, context.caller.user
    concerned = tuple(dict.fromkeys([who, *story.about]))
    return replace(story, audience=audience, cover=f"{name} {deed}", about=concerned)


def outcome(result: Result[Character], subject: AnySeat) -> Line:
    """Make a heading for what a deed with several targets did to one of them."""
    concerned = (subject.character.name, *names_in(result))
    return Line(result.headline, about=tuple(dict.fromkeys(concerned)), mark=Mark.OUTCOME)


def in_brief(result: Result[Character], mark: Mark = Mark.HAPPENING) -> Line:
    """Tell one of several hits or misses in a line, without its dice."""
    concerned = names_in(result)[::-1]
    if result.ending == MISS:
        return Line("", result.headline, about=concerned)
    line = replace(hits.in_brief(result.headline, result.events, result.facts), about=concerned, mark=mark)
    is_drawn_as_a_heading = mark is Mark.OUTCOME and not line.text
    return replace(line, label="", text=line.label) if is_drawn_as_a_heading else line


def states_among_several(story: Story) -> tuple[Line, ...]:
    """Give a story's lines of state for a reply about several, which draws nobody's meters."""
    if story.ending:  # The line of the wound says the same.
        return story.states
    return tuple(replace(line, size=Size.USUAL) for line in story.states)


def with_figures_of(seats: list[AnySeat], reply: Reply) -> Reply:
    """Keep a command's options to the GMs if any of these characters, whose figures they held, is hidden.

    Discord shows options with a first reply.
    """
    if any_hidden(seats):
        return replace(reply, options_audience=Audience.GMS)
    return reply


def checked_note(note: str | None) -> str:
    """Give a note on one line, or an empty one for None. Refuse one that is too long."""
    if not note:
        return ""
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"A note can have at most {LONGEST_NOTE} characters; that one has {len(note)}.")
    return " ".join(note.split())
