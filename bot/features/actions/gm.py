"""What a GM does to characters: damage, healing and conditions."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine import involve, permissions
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import MOST_EFFECTS, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups, taken_names, telling
from rules import Condition, Damage, Healing, Line, Result
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.core.model import Character
from rules.core.steps import Mark, Size, Step
from rules.play import clashes
from rules.sheets import effect_text, syntax
from rules.wording import hits

_MOST_TOLD_IN_FULL = 3


async def damage(context: Context, target: str, request: Damage) -> Reply:
    """Deal damage to each target. A group gives those of it who are alive. Only a GM may."""
    permissions.require_gm(context, "deal damage")
    seats = involve.several(context, target, fits=lambda seat: not seat.character.state.dead, unfit="dead")

    def rule(character: Character) -> Result[Character]:
        return context.game.damage(character, request, context.dice)

    reply = await _to_each(context, seats, "are hit", rule)
    return telling.with_figures_of(seats, reply)


async def heal(context: Context, target: str, request: Healing) -> Reply:
    """Heal each target, the dead too. Only a GM may."""
    permissions.require_gm(context, "heal")
    seats = involve.several(context, target)

    def rule(character: Character) -> Result[Character]:
        return context.game.heal(character, request, context.dice)

    reply = await _to_each(context, seats, "are healed", rule)
    # Details would otherwise be offered only for a hidden NPC who had lost something.
    told = {line.about for line in reply.story.states}
    unchanged = [
        seat.character for seat in seats if seat.character.hidden and (seat.character.name,) not in told
    ]
    states = (*reply.story.states, *(telling.new_state(context.game, each, each) for each in unchanged))
    reply = replace(reply, story=replace(reply.story, states=states))
    has_figures = request != Healing()
    return telling.with_figures_of(seats, reply) if has_figures else reply


async def condition(context: Context, target: str, request: Condition) -> Reply:
    """Set or clear a condition on each target, and keep any effect that it is given. Only a GM may."""
    permissions.require_gm(context, "set conditions")
    unfit = f"free of {request.condition[:60]}"
    seats = involve.several(context, target, fits=lambda seat: _applies_to(context, seat, request), unfit=unfit)
    _warn_if_its_name_gets_out(context, seats, request)
    request = _with_meaning(context, request)

    def rule(character: Character) -> Result[Character]:
        return context.game.set_condition(character, request, context.dice)

    reply = await _to_each(context, seats, "change", rule)
    has_figures = request.effect is not None or bool(request.value or request.lasts)
    return telling.with_figures_of(seats, reply) if has_figures else reply


def _warn_if_its_name_gets_out(context: Context, seats: list[AnySeat], request: Condition) -> None:
    """Ask before words from a private thread go on a character whom everyone can look at."""
    table = context.table
    if table.viewpoint is None or request.value == 0:
        return
    known_to_all = [*context.game.harm.conditions, *table.seen_from(table.home).props.effects]
    if names.match(request.condition, known_to_all):
        return
    name = request.condition.removeprefix("reminder ")[:60]
    in_the_open = [seat for seat in seats if seat.scene is None]
    gaining = [seat for seat in in_the_open if not names.exact(name, seat.character.state.reminders)]
    if gaining:  # The question names them, so that its answer can't apply to anyone else.
        question = f"A condition is no secret: the whole table will see “{name}” on {groups.listing(gaining)}."
        context.ask_by_buttons(question, [Choice("yes", "Set it all the same")])


def _with_meaning(context: Context, request: Condition) -> Condition:
    """Give the request with the effect that the table has for its condition, or keep the one that it brings.

    The table remembers what a condition does, so that its name is enough next time.
    """
    table = context.table
    known = table.props.effects
    name = names.exact(request.condition, known) or names.tidy(request.condition)
    if request.effect is None:
        is_clearing = request.value == 0
        if name in known and not is_clearing:
            return replace(request, condition=name, effect=known[name])
        return request

    meanings = syntax.without(known, name)
    if names.fold(request.effect) == "none":
        effect = None
    else:
        if name not in known:
            taken_names.require_free_for(context, clashes.Taken(name, clashes.CONDITION))
        as_read = effect_text.read(request.effect, context.game.sheets.vocabulary)
        effect = effect_text.write(as_read)
        meanings[name] = effect
    if not context.involved:  # Players can see the names of the table's conditions.
        latest = list(meanings.items())[-MOST_EFFECTS:]
        table.props = table.props.but(effects=dict(latest))
    return replace(request, condition=name, effect=effect)


def _applies_to(context: Context, seat: AnySeat, request: Condition) -> bool:
    """Say whether a group's member is meant. Clearing a reminder passes over those who haven't got it."""
    is_clearing = request.value == 0
    if not is_clearing:
        return True
    conditions = context.game.harm.conditions
    aliases = context.game.rules.aliases_of(conditions)
    if names.exact(request.condition, conditions, aliases):  # The game knows it, so it is no reminder.
        return True
    return bool(names.match(request.condition, seat.character.state.reminders))


async def _to_each(
    context: Context, seats: list[AnySeat], verb: str, rule: Callable[[Character], Result[Character]]
) -> Reply:
    """Run a rule on each character, keep what it did, and tell it. `verb` ends a title about several."""
    context.undo = Undo.ALWAYS
    results, stories = [], []
    async for seat in context.paced("Going through them", seats):
        result = rule(seat.character)
        results.append(result)
        stories.append(telling.keep_and_tell(context, result, seat))
    if len(stories) == 1:
        return Reply(stories[0])

    steps: list[Step] = []
    states: list[Line] = []
    for seat, result, story in zip(seats, results, stories, strict=True):
        steps += [telling.outcome(result, seat), *result.steps]
        states += telling.states_among_several(story)
    in_full = Story(
        title=f"{groups.listing(seats)} {verb}",
        lines=tuple(steps),
        tone=telling.worst_tone(results),
        states=tuple(states),
        about=telling.names_of(seats),
    )
    are_hits = all(hits.is_one(result.events) for result in results)
    if len(results) <= _MOST_TOLD_IN_FULL:
        return Reply(replace(in_full, lines=_with_sums_last(results)) if are_hits else in_full)
    if are_hits:
        headlines = tuple(telling.in_brief(result, Mark.OUTCOME) for result in results)
    else:
        headlines = tuple(Line("", story.title, about=story.about, mark=Mark.OUTCOME) for story in stories)
    return Reply(replace(in_full, lines=headlines, appendix=tuple(steps)))


def _with_sums_last(results: list[Result[Character]]) -> tuple[Step, ...]:
    """Tell what each hit did, and then the sums of each under its victim's name."""
    news: list[Step] = []
    sums: list[Step] = []
    for result in results:
        name = result.character.name
        news.append(telling.in_brief(result, Mark.OUTCOME))
        news += hits.other_news(result.facts, hits.outcome_of(result.events))
        theirs = hits.sums(result.facts)
        audience = Audience.EVERYONE if any(step.public() for step in theirs) else Audience.GMS
        if theirs:
            sums += [Line("On", name, audience=audience, about=(name,), size=Size.SMALL), *theirs]
    return (*news, *sums)
