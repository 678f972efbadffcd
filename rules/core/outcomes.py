"""Putting into words what a test, a hit, first aid or healing came to, the same way in every game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rules.basics import names
from rules.core.model import C, Character
from rules.core.steps import Line, Result, Roll, Step, Suffered, Tone, about, tone_of


@dataclass(frozen=True, slots=True)
class Harm(Generic[C]):
    """What a hit did, whoever dealt it."""

    target: C  # As they are afterwards.
    outcome: tuple[str, ...]  # For the headline, which everyone reads: "Mauled", "Unconscious".
    ending: str  # One of the system's `endings`.
    harmed: bool
    steps: tuple[Step, ...] = ()
    suffered: tuple[Suffered, ...] = ()

    @property
    def tone(self) -> Tone:
        if self.target.state.dead:
            return Tone.DEAD
        if self.target.disabled:
            return Tone.GRAVE
        return Tone.HURT if self.harmed else Tone.PLAIN


def newly_down(before: Character, after: Character) -> tuple[str, ...]:
    """The word for why they are down, if that is news."""
    if after.disabled and after.disabled != before.disabled:
        return (after.disabled.capitalize(),)
    return ()


def ending_of_points(after: Character, amount: int) -> str:
    if after.disabled:
        return after.disabled.capitalize()
    return "Hurt" if amount else "No damage"


def points_lost(before: C, after: C, amount: int, kind: str, steps: Sequence[Step] = ()) -> Harm[C]:
    if not amount:
        loss = "No damage"
    elif before.hidden:
        loss = "Hurt"
    else:
        loss = f"{amount} {kind}"
    return Harm(
        after, (loss, *newly_down(before, after)), ending_of_points(after, amount), amount > 0, tuple(steps)
    )


def suffering(target: Character, suffered: Sequence[Suffered]) -> Line:
    in_full = ", ".join(effect.words(figures=True) for effect in suffered)
    to_onlookers = ", ".join(effect.words(figures=False) for effect in suffered)
    return about(target, "Suffers", in_full, to_onlookers)


def tested(character: C, subject: str, roll: Roll, earlier: Sequence[Step] = ()) -> Result[C]:
    success = bool(roll.success)
    headline = f"{character.name} {'succeeds' if success else 'fails'}"
    if subject:
        headline += f" at {subject}"
    return Result((character,), headline, (*earlier, roll), tone_of(success), success, "", (roll.margin,), roll)


def missed(attacker: C, target: C, roll: Roll, steps: Sequence[Step], how: str = "") -> Result[C]:
    """`steps` has the roll in its place among them."""
    headline = f"{attacker.name} misses {target.name}"
    if how:
        headline += f": {how}"
    return Result((attacker, target), headline, tuple(steps), Tone.FAILURE, ending="Miss", roll=roll)


def struck(attacker: C, roll: Roll, steps: Sequence[Step], harm: Harm[C], verb: str = "hits") -> Result[C]:
    """An attack, from its own steps, the roll among them, and what the hit did to the target."""
    return Result(
        (attacker, harm.target),
        f"{attacker.name} {verb} {harm.target.name}: {names.joined(*harm.outcome)}",
        (*steps, *harm.steps),
        harm.tone,
        success=bool(roll.success),
        ending=harm.ending,
        roll=roll,
        suffered=tuple(effect for effect in harm.suffered if effect.name not in harm.outcome),
    )


def dealt(steps: Sequence[Step], harm: Harm[C]) -> Result[C]:
    """A hit that no attacker rolled for."""
    headline = f"{harm.target.name} is hit: {names.joined(*harm.outcome)}"
    return Result(
        (harm.target,),
        headline,
        (*steps, *harm.steps),
        harm.tone,
        success=True,
        ending=harm.ending,
        outcome=harm.outcome,
    )


def treated(healer: C, patient: C, test: Result[C], effect: Line) -> Result[C]:
    verb = "treats" if test.success else "fails to treat"
    steps = (*test.steps, effect) if test.success else test.steps
    if healer.name == patient.name:
        return replace(test, characters=(patient,), headline=f"{healer.name} {verb} themselves", steps=steps)
    return replace(
        test, characters=(healer, patient), headline=f"{healer.name} {verb} {patient.name}", steps=steps
    )


def fully_healed(character: C, outlasting: Iterable[str]) -> Result[C]:
    """`outlasting` names the fields of their state that stay as they are. Reminders and effects always do."""
    state, outlasting = character.state, (*outlasting, "reminders", "effects")
    fresh = type(state)().but(**{field: getattr(state, field) for field in outlasting})
    headline = (
        f"{character.name} is alive and fully healed" if state.dead else f"{character.name} is fully healed"
    )
    return Result((character.but(state=fresh),), headline)
