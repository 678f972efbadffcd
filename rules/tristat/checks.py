"""Checks, with the Energy and Fate that can be spent on them."""

from dataclasses import dataclass, replace

from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import Refusal, within
from rules.core import effects, outcomes, pools
from rules.core.requests import Bettable, Check, FirstAid
from rules.core.steps import Line, Modifier, Result, Roll, Step, about, nonzero, total
from rules.dice.roller import Dice, spelled
from rules.sheets import syntax
from rules.tristat.character import STATS, USUAL_SKILLS, Character, Game


def throw(
    character: Character,
    name: str,
    modifiers: tuple[Modifier, ...],
    goal: tuple[Modifier, ...],
    dice: Dice,
    near: int = 0,
) -> Roll:
    """2d6 against a Difficulty. `near` is how far short a failure can fall and still be a lesser one."""
    needed = total(goal) - total(modifiers)
    faces = dice.roll(2, 6, lambda faces: (sum(faces) >= needed, sum(faces) >= needed - near))
    success = sum(faces) >= needed
    outcome = "success" if success else "failure"
    return Roll(name, spelled(faces), sum(faces), modifiers, goal, success, outcome).by(character)


@dataclass(frozen=True)
class Attempt:
    """A roll that is about to be made."""

    name: str
    modifiers: tuple[Modifier, ...]
    goal: tuple[Modifier, ...]
    goal_audience: Audience = Audience.EVERYONE
    near: int = 0  # As in `throw`.


def effort(
    game: Game, character: Character, request: Bettable, attempt: Attempt, dice: Dice
) -> tuple[Character, list[Step], Roll]:
    """Make the attempt with the request's modifier, boost and Fate. Gives the earlier steps too."""
    if request.fate and character.left("Fate") < 1:
        raise Refusal(f"{character.name} has no Fate left. Roll without it.")
    cost = (request.boost or 0) * game.house.boost_cost
    character = pools.pay(character, "Energy", cost)
    modifiers = attempt.modifiers + nonzero(
        Modifier("Boost", request.boost or 0), Modifier("Modifier", request.modifier or 0, typed=True)
    )

    def try_once() -> Roll:
        thrown = throw(character, attempt.name, modifiers, attempt.goal, dice, attempt.near)
        return replace(thrown, goal_audience=attempt.goal_audience)

    steps: list[Step] = [about(character, "Boost", f"costs {cost} Energy")] if cost else []
    roll = try_once()
    if request.fate and not roll.success:
        character = character.lose("Fate", 1)
        steps += [roll, about(character, "Fate", "is spent to roll again")]
        roll = try_once()
    return character, steps, roll


def skill_name(character: Character, text: str) -> str:
    return syntax.pick_skill(text, (*USUAL_SKILLS, *STATS), character)


def _subject(character: Character, check: Check) -> tuple[str, tuple[Modifier, ...]]:
    """What is being checked, and the statistic and skill that go into it."""
    subject, stat, skills = "", check.stat, []
    if (level := parsing.integer(check.skill)) is not None:
        skills = [Modifier("Skill", within("A skill", level, 0, 6))]
    elif check.skill:
        subject = skill_name(character, check.skill)
        if subject in STATS and stat is None:
            stat = subject
        else:
            skills = [Modifier(subject, character.sheet.skill(subject))]
            stat = stat or character.sheet.stat_for(subject)
    if stat is None and subject:
        raise Refusal(
            f"{character.name}'s {subject} needs a statistic. Add stat:Body, stat:Mind or stat:Soul, or for "
            f"one who resists write “{subject} with Mind”. The entry “{subject} uses Mind” keeps it on a sheet."
        )
    if stat is None:
        raise Refusal("A check needs a statistic. Add stat:Body, stat:Mind or stat:Soul, or a number.")
    if (value := parsing.integer(stat)) is not None:
        return subject, (
            Modifier("Statistic", within("A statistic", value, 1, 12)),
            *skills,
            *effects.on_test(character, subject),
        )
    name = names.find(stat, STATS, "statistic")
    return subject or name, (
        Modifier(name, character.sheet.stat(name)),
        *skills,
        *effects.on_test(character, name, subject),
    )


def roll(game: Game, character: Character, check: Check, dice: Dice, reaction: bool) -> Result[Character]:
    subject, modifiers = _subject(character, check)
    goal = syntax.goal("Difficulty", check.goal, game.house.difficulty)
    character, steps, last = effort(game, character, check, Attempt("Check", modifiers, (goal,)), dice)
    return outcomes.tested(character, subject, last, steps)


def treat(game: Game, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
    if not (patient.state.bleeding or patient.state.knocked_out):
        raise Refusal(f"{patient.name} is neither Bleeding nor knocked out, which is all that first aid helps.")
    result = roll(
        game, healer, Check(skill="Medical", modifier=aid.modifier, boost=aid.boost), dice, reaction=False
    )
    healer = result.character
    patient = healer if healer.name == patient.name else patient
    after = patient.with_state(bleeding=False, knocked_out=False) if result.success else patient
    ended = names.those_true({"Bleeding": patient.state.bleeding, "the knockout": patient.state.knocked_out})
    return outcomes.treated(healer, after, result, Line("First aid", f"ends {names.listing(ended)}"))
