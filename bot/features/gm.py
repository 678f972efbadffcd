"""What a GM does to characters: damage, healing and conditions."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features import telling
from rules import Condition, Damage, Healing, Line, Result
from rules.core import names
from rules.core.model import Character
from rules.core.results import Mark, Step, Tone

_MOST_TOLD_IN_FULL = 3


def damage(context: Context, target: str, request: Damage) -> Reply:
    context.require_gm("deal damage")
    return _to_each(
        context, target, "are hit", lambda character: context.game.damage(character, request, context.dice)
    )


def heal(context: Context, target: str, request: Healing) -> Reply:
    context.require_gm("heal")
    return _to_each(
        context, target, "are healed", lambda character: context.game.heal(character, request, context.dice)
    )


def condition(context: Context, target: str, request: Condition) -> Reply:
    context.require_gm("set conditions")
    return _to_each(context, target, "change", lambda c: context.game.set_condition(c, request, context.dice))


def _to_each(
    context: Context, targets: str, verb: str, rule: Callable[[Character], Result[Character]]
) -> Reply:
    seats = context.table.find_all(targets)
    context.undo = Undo.ALWAYS
    results = [rule(seat.character) for seat in seats]
    stories = [telling.apply(context, result, seat) for seat, result in zip(seats, results, strict=True)]
    if len(stories) == 1:
        return Reply(stories[0])
    steps: list[Step] = []
    for result in results:
        steps += [Line(result.headline, about=(result.character.name,)), *result.steps]
    concerned = telling.names_of(seats)
    story = Story(
        f"{names.listing(concerned, most=3)} {verb}",
        tuple(steps),
        max((result.tone for result in results), key=list(Tone).index),
        tuple(state for story in stories for state in story.states),
        about=concerned,
    )
    if len(results) <= _MOST_TOLD_IN_FULL:
        return Reply(story)
    headlines = tuple(Line("", story.title, about=story.about, mark=Mark.HAPPENING) for story in stories)
    return Reply(replace(story, lines=headlines, appendix=tuple(steps)))
