"""What a GM does to characters: damage, healing and conditions."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine import involve, permissions
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import MOST_EFFECTS, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups, telling
from rules import Condition, Damage, Healing, Line, Result
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Mark, Step, worst
from rules.sheets import effect_text, syntax

_MOST_TOLD_IN_FULL = 3


async def damage(context: Context, target: str, request: Damage) -> Reply:
    permissions.require_gm(context, "deal damage")
    living = involve.several(context, target, lambda seat: not seat.character.state.dead, "dead")
    reply = await _to_each(
        context, living, "are hit", lambda character: context.game.damage(character, request, context.dice)
    )
    return telling.with_figures_of(living, reply)


async def heal(context: Context, target: str, request: Healing) -> Reply:
    permissions.require_gm(context, "heal")
    seats = involve.several(context, target)
    reply = await _to_each(
        context, seats, "are healed", lambda character: context.game.heal(character, request, context.dice)
    )
    return reply if request == Healing() else telling.with_figures_of(seats, reply)


async def condition(context: Context, target: str, request: Condition) -> Reply:
    permissions.require_gm(context, "set conditions")
    seats = involve.several(
        context, target, lambda seat: _bears(context, seat, request), f"free of {request.condition[:60]}"
    )
    request = _with_meaning(context, request)
    reply = await _to_each(
        context, seats, "change", lambda c: context.game.set_condition(c, request, context.dice)
    )
    has_figures = request.effect is not None or bool(request.value)
    return telling.with_figures_of(seats, reply) if has_figures else reply


def _with_meaning(context: Context, request: Condition) -> Condition:
    """The table remembers what a condition does, so that its name is enough next time."""
    table = context.table
    known = table.props.effects
    name = names.exact(request.condition, known) or names.tidy(request.condition)
    if request.effect is None:
        return (
            replace(request, condition=name, effect=known[name])
            if name in known and request.value != 0
            else request
        )
    meanings = syntax.without(known, name)
    if names.fold(request.effect) == "none":
        effect = None
    else:
        effect = meanings[name] = effect_text.write(
            effect_text.read(request.effect, context.game.sheets.vocabulary)
        )
    if not context.involved:  # Players can see the names of the table's conditions.
        table.props = table.props.but(effects=dict(list(meanings.items())[-MOST_EFFECTS:]))
    return replace(request, condition=name, effect=effect)


def _bears(context: Context, seat: AnySeat, request: Condition) -> bool:
    """Clearing a reminder from a group passes over those who haven't got it."""
    game = context.game
    if request.value != 0 or names.exact(
        request.condition, game.harm.conditions, game.rules.aliases_of(game.harm.conditions)
    ):
        return True
    return bool(names.match(request.condition, seat.character.state.reminders))


async def _to_each(
    context: Context, seats: list[AnySeat], verb: str, rule: Callable[[Character], Result[Character]]
) -> Reply:
    context.undo = Undo.ALWAYS
    results, stories = [], []
    async for seat in context.paced("Going through them", seats):
        results.append(rule(seat.character))
        stories.append(telling.apply(context, results[-1], seat))
    if len(stories) == 1:
        return Reply(stories[0])
    steps: list[Step] = []
    for result, seat in zip(results, seats, strict=True):
        steps += [telling.outcome(result, seat), *result.steps]
    concerned = telling.names_of(seats)
    story = Story(
        f"{groups.listing(seats)} {verb}",
        tuple(steps),
        worst(result.tone for result in results),
        tuple(state for story in stories for state in story.states),
        about=concerned,
    )
    if len(results) <= _MOST_TOLD_IN_FULL:
        return Reply(story)
    headlines = tuple(Line("", story.title, about=story.about, mark=Mark.OUTCOME) for story in stories)
    return Reply(replace(story, lines=headlines, appendix=tuple(steps)))
