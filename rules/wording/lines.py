"""Putting a result's rolls and details into words."""

from collections.abc import Iterable
from dataclasses import replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.core.model import DEAD
from rules.core.steps import Line, Modifier, Roll, Size, Step, about, named
from rules.facts import details
from rules.facts.details import Fact
from rules.facts.rolls import SHOCK_TEST, LesserGoal, Rolled, RollKind
from rules.wording import detail_lines, metered_lines, ranked_lines  # noqa: F401 (two only register lines)

_ESCAPES = {DEAD: "stay alive", "Unconscious": "stay conscious", "Knocked Down": "stay standing"}


def steps(facts: Iterable[Fact]) -> tuple[Step, ...]:
    """Put a result's rolls and details into words, in their order."""
    found: list[Step] = []
    for fact in facts:
        if isinstance(fact, Rolled):
            found.append(roll(fact))
        elif isinstance(fact, details.Side):
            found += _side(fact)
        else:
            found.append(detail_lines.line(fact))
    return tuple(found)


def roll(rolled: Rolled, size: Size = Size.USUAL) -> Roll:
    """Put one roll into words. In small print, a headline has said already whether an attack hit."""
    is_told_already = size is Size.SMALL and rolled.kind is RollKind.ATTACK
    return Roll(
        name=rolled.name,
        dice=_dice(rolled),
        natural=rolled.natural,
        modifiers=rolled.modifiers,
        goal=_goal(rolled),
        success=rolled.success,
        outcome=_anything_special(rolled) if is_told_already else _verdict(rolled),
        remark=_remark(rolled),
        aside=f"Ante from {rolled.ante_from}" if rolled.ante_from else "",
        under=rolled.under,
        audience=Audience.GMS if rolled.is_secret else rolled.by.audience,
        goal_audience=rolled.goal_audience,
        about=(rolled.by.name,),
        shaping=rolled.shaping,
        is_a_blunder=rolled.is_a_blunder,
        size=size,
        sentence=_sentence_of_shock(rolled) if rolled.kind is RollKind.SHOCK else "",
    )


def _goal(rolled: Rolled) -> tuple[Modifier, ...]:
    """A Shock Test's Goal is moved by the worst that it guards against, which needs saying."""
    if rolled.kind is not RollKind.SHOCK or rolled.name != SHOCK_TEST:
        return rolled.goal
    base, *moves = rolled.goal
    return base, *[Modifier(f"to {_escape(move.name)}", move.value) for move in moves]


def _escape(effect: str) -> str:
    return _ESCAPES.get(effect, f"avoid {effect}")


def _dice(rolled: Rolled) -> str:
    if isinstance(rolled.dice, str):
        return rolled.dice
    faces = " + ".join(map(str, rolled.dice))
    return f"d10: {faces}" if rolled.kind is RollKind.LOCATION else faces


def _verdict(rolled: Rolled) -> str:
    """Say how a roll went, in words that anyone may read."""
    if rolled.kind is RollKind.CHECK:
        return _verdict_of_check(rolled)
    if rolled.kind is RollKind.ATTACK:
        return _verdict_of_attack(rolled)
    if rolled.kind is RollKind.SHOCK:
        return "passed" if rolled.success else "failed"
    return rolled.special


def _anything_special(rolled: Rolled) -> str:
    return names.joined("graze", rolled.special) if rolled.is_a_graze else rolled.special


def _verdict_of_check(rolled: Rolled) -> str:
    quality = "" if rolled.by.hidden else rolled.quality  # It would give a hidden NPC's Rank away.
    if words := names.joined(quality, rolled.special):
        return words
    return "success" if rolled.success else "failure"


def _verdict_of_attack(rolled: Rolled) -> str:
    if not rolled.success:
        verdict = "miss"
    elif rolled.is_a_graze:
        verdict = "graze"
    else:
        verdict = "hit"
    return names.joined(verdict, rolled.special)


def _sentence_of_shock(rolled: Rolled) -> str:
    sentence = f"{'Passes' if rolled.success else 'Fails'} the {rolled.name}"
    return f"{sentence} on a double {rolled.double}" if rolled.double else sentence


def _remark(rolled: Rolled) -> str:
    """Say what only the roll's audience may read: a hidden NPC's quality, and any lesser goals."""
    parts = [rolled.quality] if rolled.by.hidden else []
    if not (rolled.success or rolled.double):  # A double decides every goal at once.
        parts += map(_of_a_lesser_goal, rolled.lesser_goals)
    return names.joined(*parts)


def _of_a_lesser_goal(lesser: LesserGoal) -> str:
    escape = _escape(lesser.effect)
    if lesser.is_met:
        return f"but it is enough to {escape}, which took {lesser.goal}"
    return f"and it is short of the {lesser.goal} that it took to {escape}"


def _side(side: details.Side) -> list[Step]:
    """Word one side of an opposed test. Of a hidden NPC's side, players learn only who won."""
    if not side.who.hidden:
        return [named(side.who), *steps(side.facts)]
    own = steps(side.facts)
    is_any_public = any(isinstance(step, Line) and step.public() for step in own)
    found: list[Step] = [named(side.who) if is_any_public else about(side.who, side.who.name, "")]
    for step in own:
        if isinstance(step, Roll):  # Not even its verdict shows, so that goes among the figures.
            found.append(replace(step, outcome="", remark=names.joined(step.outcome, step.remark)))
        else:
            found.append(step)
    return found
