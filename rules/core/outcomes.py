"""The parts of a test, an attack or first aid that read the same in every system."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.core import names, pools
from rules.core.errors import Refusal
from rules.core.model import Character
from rules.core.requests import Attack, Damage
from rules.core.results import C, Line, Modifier, Result, Roll, Step, Tone, tone_of
from rules.dice.roller import Dice
from rules.sheets import syntax


def numeric_goal(name: str, text: str | None, default: int) -> Modifier:
    if text is None:
        return Modifier(name, default)
    return Modifier("Goal", syntax.number("The goal", text, -1000, 1000), typed=True)


def pick_attack(attacker: Character, request: Attack, listed: Iterable[str], last: str | None) -> str:
    """The attack named, or else the last one used, or else the first on the sheet."""
    listed = list(listed)
    if not listed:
        raise Refusal(
            f"{attacker.name} has no attacks. Add one to the sheet with /character set; /help shows how."
        )
    if request.weapon:
        return names.find(request.weapon, listed, f"attack on {attacker.name}'s sheet")
    return last if last is not None and last in listed else listed[0]


def damage_amount(request: Damage, dice: Dice, target: Character) -> tuple[int, tuple[Step, ...]]:
    if request.amount is None:
        raise Refusal("Give an amount of damage: a number, or dice such as 2d6+1.")
    return pools.rolled_amount(request.amount, dice, target)


def tested(character: C, subject: str, steps: Sequence[Step], roll: Roll) -> Result[C]:
    success = bool(roll.success)
    headline = f"{character.name} {'succeeds' if success else 'fails'}{f' at {subject}' if subject else ''}"
    return Result((character,), headline, tuple(steps), tone_of(success), success, standing=(roll.margin,))


def missed(attacker: C, target: C, steps: Sequence[Step], how: str = "") -> Result[C]:
    headline = f"{attacker.name} misses {target.name}{f': {how}' if how else ''}"
    return Result((attacker, target), headline, tuple(steps), Tone.FAILURE, ending="Miss")


def struck(attacker: C, steps: Sequence[Step], harm: Result[C], verb: str = "hits") -> Result[C]:
    """An attack, from its own steps and what the hit did to the target."""
    (target,) = harm.characters
    headline = f"{attacker.name} {verb} {target.name}: {harm.headline}"
    return replace(harm, characters=(attacker, target), headline=headline, steps=(*steps, *harm.steps))


def dealt(steps: Sequence[Step], harm: Result[C]) -> Result[C]:
    """A hit that no attacker rolled for."""
    return replace(
        harm, headline=f"{harm.characters[0].name} is hit: {harm.headline}", steps=(*steps, *harm.steps)
    )


def treated(healer: C, patient: C, test: Result[C], effect: Line) -> Result[C]:
    alone = healer.name == patient.name
    verb = "treats" if test.success else "fails to treat"
    return replace(
        test,
        characters=(patient,) if alone else (healer, patient),
        headline=f"{healer.name} {verb} {'themselves' if alone else patient.name}",
        steps=(*test.steps, effect) if test.success else test.steps,
    )
