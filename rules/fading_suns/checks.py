"""Skill tests and Shock Tests."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.core import effects, outcomes
from rules.core.requests import Check
from rules.core.steps import Modifier, Result, Roll, nonzero, total
from rules.dice.roller import Dice, Faces, spelled
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, Game, House
from rules.fading_suns.tables import (
    ANTES,
    ARMS,
    GOALS,
    LEGS,
    LIMBS,
    NATURAL_SKILLS,
    STAT_ALIASES,
    STATS,
    USUAL_SKILLS,
    Limb,
    Stat,
)
from rules.sheets import syntax

DEFAULT_GOAL = 12
BROKEN_LIMB_PAIN = 3
LIMB_CHOICES: dict[str, tuple[Limb, ...]] = {limb: (limb,) for limb in LIMBS} | {
    "both arms": ARMS,
    "both legs": LEGS,
}

_RESULT = (6, 6)
_DOUBLES: dict[Faces, str] = {(1, 1): "Blunder", _RESULT: "Result!"}


def roll(game: Game, character: Character, check: Check, dice: Dice, reaction: bool) -> Result[Character]:
    subject, rank, base = _subject(character, check)
    goal = nonzero(read_goal(check.goal, DEFAULT_GOAL), ante_goal(rank, check.ante or 0))
    limbs = LIMB_CHOICES[names.find(check.limb, LIMB_CHOICES, "limb")] if check.limb else ()
    extras = [*limb_pain(character, limbs), Modifier("Modifier", check.modifier or 0, typed=True)]
    if not reaction:
        character, penalty = take_action(game, character)
        if character.state.stunned:
            return lose_action(character)
        extras.append(penalty)

    thrown = skill_test(character, "Test", (*base, *nonzero(*extras)), goal, dice)
    ante = rank + (check.ante or 0)
    quality = ANTES[ante] if thrown.success else ""
    if character.hidden:  # The quality gives away the Rank, so it goes among the figures.
        verdict = thrown.outcome
        thrown = replace(
            thrown, outcome=verdict or ("success" if thrown.success else "failure"), remark=quality
        )
    else:
        verdict = names.joined(quality, thrown.outcome)
        thrown = replace(thrown, outcome=verdict or "failure")
    result = outcomes.tested(character, subject, thrown)
    headline = f"{result.headline}: {verdict}" if verdict else result.headline
    return replace(result, headline=headline, standing=(ante, thrown.margin))


def skill_name(character: Character, text: str) -> str:
    return names.exact(text, (), STAT_ALIASES) or syntax.pick_skill(text, (*USUAL_SKILLS, *STATS), character)


def starting_ante(character: Character, check: Check) -> int:
    return _subject(character, check)[1]


def _subject(character: Character, check: Check) -> tuple[str, int, tuple[Modifier, ...]]:
    """What is being tested, the Rank behind it, and what the character brings to the roll."""
    if check.skill is None and check.stat is None:
        raise Refusal(
            "Say what to test: a skill (skill:Observe), a statistic (stat:Will) or a number (skill:5)."
        )
    sheet = character.sheet
    stat, rank = _read_stat(character, check.stat)
    if check.skill is None:
        if stat is None:
            return "", rank, hindrances(character)
        return stat, rank, (Modifier(stat, sheet.ability(stat)), *hindrances(character, stat))
    if (level := parsing.integer(check.skill)) is not None:
        return "", rank, (Modifier("Skill", within("A skill", level, 0, 10)), *hindrances(character, stat))

    skill = skill_name(character, check.skill)
    if skill in STATS:
        if check.stat is not None:
            raise Refusal(f"{skill} is a statistic, not a skill. To test it alone, give only stat:{skill}.")
        return _subject(character, Check(stat=skill))
    if check.stat is None:
        stat = NATURAL_SKILLS.get(skill, "Wits")
        rank = sheet.rank(stat)
    return skill, rank, (Modifier(skill, sheet.skill(skill)), *hindrances(character, stat, skill))


def _read_stat(character: Character, text: str | None) -> tuple[Stat | None, int]:
    if text is None:
        return None, 3
    if (rank := parsing.integer(text)) is not None:
        return None, within("A statistic's Rank", rank, 1, 6)
    stat = names.find(text, STATS, "statistic", STAT_ALIASES)
    return stat, character.sheet.rank(stat)


def hindrances(character: Character, stat: Stat | None = None, skill: str = "") -> tuple[Modifier, ...]:
    """All that goes on a test but for its skill."""
    return (*burdens(character, stat, skill), *effects.on_test(character, stat, skill))


def burdens(character: Character, stat: Stat | None, skill: str = "") -> tuple[Modifier, ...]:
    """Pain, and the penalties of armour."""
    armour = []
    for piece in character.sheet.worn:
        penalty = piece.dex if stat == "Dexterity" else 0
        if skill == "Vigor":
            penalty += piece.vigor
        armour.append(Modifier(character.name_for(piece.name), penalty))
    return nonzero(*armour, Modifier("Pain", -character.state.pain))


def limb_pain(character: Character, limbs: Sequence[Limb]) -> list[Modifier]:
    for limb in limbs:
        if limb in character.state.lost:
            raise Refusal(f"{character.name} has lost the {limb}, and that needs it.")
    return [Modifier(f"Broken {limb}", -BROKEN_LIMB_PAIN) for limb in limbs if limb in character.state.broken]


def read_goal(text: str | None, default: int) -> Modifier:
    if text is None:
        return Modifier("Goal", default)
    if (value := parsing.integer(text)) is not None:
        return Modifier("Goal", within("The Goal", value, 1, 100), typed=True)
    name = names.find(text, GOALS, "Goal")
    return Modifier(name, GOALS[name], typed=True)


def antes(rank: int) -> range:
    """The steps by which an Ante that starts at this Rank can move."""
    return range(1 - rank, 7 - rank)


def ante_goal(rank: int, steps: int) -> Modifier:
    if steps not in antes(rank):
        low, high = names.signed(antes(rank)[0]), names.signed(antes(rank)[-1])
        raise Refusal(
            f"The Ante has to stay between 1 (Poor) and 6 (Virtuoso). Here that allows {low} to {high}."
        )
    return Modifier("Raised Ante" if steps > 0 else "Lowered Ante", 2 * steps)


def _meets(faces: Faces, needed: int, *, doubles: bool = True) -> bool:
    if doubles and faces in _DOUBLES:
        return faces == _RESULT
    return sum(faces) >= needed


def skill_test(
    character: Character,
    name: str,
    modifiers: tuple[Modifier, ...],
    goal: tuple[Modifier, ...],
    dice: Dice,
    also: Callable[[int], Hashable] = lambda natural: None,
) -> Roll:
    """2d6 against a Goal. `also` is whatever else the natural total decides, such as a jam."""
    needed = total(goal) - total(modifiers)
    faces = dice.roll(2, 6, lambda faces: (_meets(faces, needed), also(sum(faces))))
    outcome = _DOUBLES.get(faces, "")
    return _roll(character, name, faces, modifiers, goal, _meets(faces, needed), outcome)


def _roll(
    character: Character,
    name: str,
    faces: Faces,
    modifiers: tuple[Modifier, ...],
    goal: tuple[Modifier, ...],
    success: bool,
    outcome: str,
) -> Roll:
    audience, about = character.audience, (character.name,)
    return Roll(
        name, spelled(faces), sum(faces), modifiers, goal, success, outcome, audience=audience, about=about
    )


def shock_test(
    house: House,
    character: Character,
    name: str,
    goal: tuple[Modifier, ...],
    dice: Dice,
    offsets: Sequence[int] = (0,),
) -> tuple[Roll, list[bool]]:
    """One roll, and whether it meets the Goal as moved by each offset. The Roll shows the Goal unmoved."""
    modifiers = (
        Modifier("Vitality", character.vitality_ability),
        *effects.on_forced_test(character, "Vitality"),
    )
    needed = total(goal) - total(modifiers)

    def met(faces: Faces) -> tuple[bool, ...]:
        return tuple(_meets(faces, needed + offset, doubles=house.shock_doubles) for offset in offsets)

    faces = dice.roll(2, 6, met)
    each_met = list(met(faces))
    passed = all(each_met)
    outcome = "passed" if passed else "failed"
    if house.shock_doubles and faces in _DOUBLES:
        outcome += f" on double {faces[0]}"
    return _roll(character, name, faces, modifiers, goal, passed, outcome), each_met
