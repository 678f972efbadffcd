"""What a GM does to characters: damage, healing and conditions."""

from collections.abc import Callable
from typing import Any

from bot.play.scene import Scene
from bot.play.story import Part, Reply, Story
from rules import Condition, Damage, Healing, Line, Result
from rules.core import names
from rules.core.results import Tone

_MOST_TOLD_IN_FULL = 3


def damage(scene: Scene, target: str, request: Damage) -> Reply:
    scene.require_gm("deal damage")
    return _to_each(
        scene, target, "are hit", lambda character: scene.game.damage(character, request, scene.dice)
    )


def heal(scene: Scene, target: str, request: Healing) -> Reply:
    scene.require_gm("heal")
    return _to_each(
        scene, target, "are healed", lambda character: scene.game.heal(character, request, scene.dice)
    )


def condition(scene: Scene, target: str, request: Condition) -> Reply:
    scene.require_gm("set conditions")
    return _to_each(scene, target, "change", lambda c: scene.game.set_condition(c, request, scene.dice))


def _to_each(scene: Scene, targets: str, verb: str, rule: Callable[[Any], Result[Any]]) -> Reply:
    seats = scene.table.find_all(targets)
    results = [rule(seat.character) for seat in seats]
    stories = [scene.apply(result, [seat]) for seat, result in zip(seats, results, strict=True)]
    if len(stories) == 1:
        return Reply(stories[0])
    steps = tuple(step for result in results for step in (Line(result.headline), *result.steps))
    brief = len(results) > _MOST_TOLD_IN_FULL
    lines: tuple[Part, ...] = tuple(Line("", result.headline) for result in results) if brief else steps
    return Reply(
        Story(
            f"{names.listing((seat.character.name for seat in seats), most=3)} {verb}",
            lines,
            max((result.tone for result in results), key=list(Tone).index),
            tuple(state for story in stories for state in story.states),
            appendix=steps if brief else (),
        )
    )
