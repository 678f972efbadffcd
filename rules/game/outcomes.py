"""Building the result of a test, a hit, first aid or healing, the same way in every game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic

from rules.core.game_file import R
from rules.core.model import C
from rules.core.steps import Tone, tone_of
from rules.facts.details import Detail, Fact
from rules.facts.events import Blow, Checked, FullyHealed, Missed, Struck, Treated, WasHit
from rules.facts.outcomes import Became, Outcome, PointsLost, Suffered
from rules.facts.rolls import Rolled
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game

MISS = "Miss"
WORKS = "Works"  # The ending of a power or a manoeuvre that does no damage.


@dataclass(frozen=True, slots=True)
class Landing(Generic[C]):
    """What a hit did when it landed, whoever dealt it."""

    target: C  # As they are afterwards.
    outcome: tuple[Outcome, ...]  # This is for the headline, which everyone reads.
    ending: str  # One of the game's `endings`.
    tone: Tone
    facts: tuple[Fact, ...] = ()
    suffered: tuple[Suffered, ...] = ()


def fall(game: Game[C, R], before: C, after: C) -> str | None:
    """Say how harm has put a character out, if that is news."""
    disabled = game.harm.disabled(after)
    if disabled and disabled != game.harm.disabled(before):
        return disabled
    return None


def tone_of_hit(game: Game[C, R], target: C, *, is_harmed: bool) -> Tone:
    """Give the tone for a hit that has left its target so."""
    if target.state.dead:
        return Tone.DEAD
    if game.harm.disabled(target):
        return Tone.GRAVE
    return Tone.HURT if is_harmed else Tone.PLAIN


def ending_of_points(game: Game[C, R], after: C, amount: int) -> str:
    """Give the ending of a hit that took so many points from a meter."""
    if disabled := game.harm.disabled(after):
        return disabled.capitalize()
    return "Hurt" if amount else "No damage"


def points_lost(
    game: Game[C, R], before: C, after: C, amount: int, kind: str, facts: Sequence[Fact] = ()
) -> Landing[C]:
    """Describe a hit that took points from a meter, and did nothing else."""
    outcome: list[Outcome] = [PointsLost(amount, kind, is_secret=before.hidden)]
    if fallen := fall(game, before, after):
        outcome.append(Became(fallen.capitalize()))
    tone = tone_of_hit(game, after, is_harmed=amount > 0)
    return Landing(after, tuple(outcome), ending_of_points(game, after, amount), tone, tuple(facts))


def checked(character: C, subject: str, roll: Rolled, earlier: Sequence[Fact] = ()) -> Result[C]:
    """Build the result of a test. In an opposed one, the wider margin stands higher."""
    success = bool(roll.success)
    event = Checked(subject, roll)
    return Result(
        characters=(character,),
        events=(event,),
        facts=(*earlier, roll),
        tone=tone_of(success),
        success=success,
        standing=(roll.margin,),
        rolled=roll,
    )


def missed(attacker: C, target: C, roll: Rolled, facts: Sequence[Fact]) -> Result[C]:
    """Build the result of an attack that missed. `facts` has the roll in its place among them."""
    event = Missed(attacker.who, target.who, roll.special)
    return Result((attacker, target), (event,), tuple(facts), Tone.FAILURE, ending=MISS, rolled=roll)


def struck(
    attacker: C, roll: Rolled, facts: Sequence[Fact], landing: Landing[C], blow: Blow = Blow.HIT
) -> Result[C]:
    """Build the result of an attack from its own facts, the roll among them, and what the hit did."""
    besides = tuple(effect for effect in landing.suffered if Became(effect.name) not in landing.outcome)
    event = Struck(attacker.who, landing.target.who, landing.outcome, blow, suffered=besides)
    return Result(
        characters=(attacker, landing.target),
        events=(event,),
        facts=(*facts, *landing.facts),
        tone=landing.tone,
        success=bool(roll.success),
        ending=landing.ending,
        rolled=roll,
    )


def touched(attacker: C, target: C, roll: Rolled, facts: Sequence[Fact]) -> Result[C]:
    """Build the result of a manoeuvre's roll, before anything comes of it."""
    if not roll.success:
        return missed(attacker, target, roll, facts)
    return struck(attacker, roll, facts, Landing(target, (), WORKS, Tone.SUCCESS), Blow.HARMLESS)


def dealt(facts: Sequence[Fact], landing: Landing[C]) -> Result[C]:
    """Build the result of a hit that no attacker rolled for."""
    return Result(
        characters=(landing.target,),
        events=(WasHit(landing.target.who, landing.outcome),),
        facts=(*facts, *landing.facts),
        tone=landing.tone,
        success=True,
        ending=landing.ending,
    )


def of_hit(result: Result[C]) -> tuple[Outcome, ...]:
    """Give what the hit in a result came to. It is empty if there was none."""
    for event in result.events:
        if isinstance(event, WasHit):
            return event.outcome
    return ()


def treated(healer: C, patient: C, test: Result[C], relief: Detail) -> Result[C]:
    """Build the result of first aid from its test. The `relief` is told only if that succeeded."""
    characters = (patient,) if healer.name == patient.name else (healer, patient)
    facts = (*test.facts, relief) if test.success else test.facts
    event = Treated(healer.who, patient.who, test.success)
    return replace(test, characters=characters, events=(event,), facts=facts)


def fully_healed(character: C, outlasting: Iterable[str]) -> Result[C]:
    """Heal everything but the `outlasting` fields of their state. What is no harm always stays."""
    state = character.state
    kept = {field: getattr(state, field) for field in (*outlasting, "reminders", "effects", "dropped")}
    fresh = type(state)().but(**kept)
    return Result((character.but(state=fresh),), (FullyHealed(character.who, was_dead=state.dead),))
