"""Surgery and care, which shorten healing at a risk, and the remedies that end a condition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.basics import names, spans
from rules.basics.errors import Refusal, Remedy
from rules.core.game_file import R, Rulings
from rules.core.model import C, Change
from rules.core.requests import Check, Condition, FirstAid
from rules.core.steps import Modifier, nonzero, worst
from rules.dice.odds import MOST_BRANCHES, chances
from rules.dice.roller import Dice, trial_dice
from rules.facts.details import Cured, Fact, HealingTime
from rules.facts.events import Tended
from rules.game import deeds, effects, outcomes, refereeing, stances
from rules.game.parts.harm import Ailment
from rules.game.results import Result
from rules.sheets.ability_text import POISON

if TYPE_CHECKING:
    from rules.game.game import Game

FIRST_AID = "first aid"
KINDS = (FIRST_AID, "surgery", "care")

# For each list that `open_treatments` can give.
_REMEDIES: dict[tuple[str, ...], Remedy] = {
    (FIRST_AID,): Remedy.FIRST_AID,
    ("care", "surgery"): Remedy.CARE_OR_SURGERY,
    ("care",): Remedy.CARE,
    ("surgery",): Remedy.SURGERY,
    (): Remedy.HEAL_OR_WAIT,
}


class _Terms(NamedTuple):
    kind: Literal["surgery", "care"]
    penalty: int
    saves: int
    harm: int
    days: int


def _terms(rulings: Rulings, kind: str | None) -> _Terms:
    if kind == "surgery":
        return _Terms(
            "surgery",
            rulings.surgery_penalty,
            rulings.surgery_saves,
            rulings.surgery_harm,
            rulings.surgery_days,
        )
    return _Terms("care", 0, rulings.care_saves, rulings.care_harm, rulings.care_days)


def spelt(aid: FirstAid) -> FirstAid:
    """Give the request with its kind as “surgery” or “care”, or as None for first aid."""
    kind = names.find(aid.kind or FIRST_AID, KINDS, "kind of treatment")
    return replace(aid, kind=None if kind == FIRST_AID else kind)


def treat(game: Game[C, R], healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
    """Give whichever kind of treatment is asked for."""
    aid = spelt(aid)
    if aid.kind is None:
        with _pointing_to_what_is_open(game, patient):
            return deeds.treat(game, healer, patient, aid, dice)
    terms = _terms(game.rules.rulings, aid.kind)
    ailment = _ailment(game, healer, patient, aid)
    test = _test(game, healer, aid, nonzero(Modifier("Surgery", -terms.penalty), *ailment.hindrances), dice)
    healer = test.character
    is_self = healer.name == patient.name
    before = healer if is_self else patient

    if test.success:
        done = ailment.hastened(before, terms.saves)
    else:
        done = stances.ended_by_falls(game, ailment.set_back(before, terms.harm, dice))
    after = done.character
    if terms.days:
        after = after.with_state(waits=after.state.waits | {terms.kind: terms.days * spans.DAY})

    facts = [*test.facts, *done.facts]
    was, now = ailment.hours_left(before), ailment.hours_left(after)
    if was is not None and now is not None and not after.state.dead:
        facts.append(HealingTime(after.who, was, now))
    event = Tended(healer.who, after.who, terms.kind, test.success, outcomes.fall(game, before, after))
    tone = worst([test.tone, outcomes.tone_of_hit(game, after, is_harmed=False)]) if event.fall else test.tone
    characters = (after,) if is_self else (healer, after)
    return replace(test, characters=characters, events=(event,), facts=tuple(facts), tone=tone)


def _ailment(game: Game[C, R], healer: C, patient: C, aid: FirstAid) -> Ailment[C]:
    """Give what the treatment is for, or refuse it with what it lacks."""
    terms = _terms(game.rules.rulings, aid.kind)
    deeds.begin(game, healer, aid, takes_action=False)
    deeds.require_alive(patient)
    if game.harm.healers_skill is None:
        raise Refusal(f"{game.title} has no first aid, and so no {terms.kind}.", Remedy.DESCRIBE_IT)
    if game.fighting(healer) or game.fighting(patient):
        raise Refusal(f"{terms.kind.capitalize()} has to wait until the fight is over.")
    if terms.kind == "surgery" and healer.name == patient.name:
        raise Refusal(f"{healer.name} can't operate on themselves. Someone else has to.")
    if game.harm.rounds_of_danger(patient):
        raise Refusal(f"{patient.name} is still bleeding or burning, and needs first aid before {terms.kind}.")
    with _pointing_to_what_is_open(game, patient):
        ailment = game.harm.ailment(patient, aid)
        if wait := patient.state.waits.get(terms.kind):
            why = f"{patient.name} has had {terms.kind} lately, and can have more in {spans.exactly(wait)}."
            raise Refusal(why, Remedy.CARE_OR_SURGERY)
    return ailment


def open_treatments(game: Game[C, R], patient: C, healer: C | None = None) -> list[str]:
    """List the kinds of treatment to offer them, the mildest first. Care and surgery wait for a fight's end.

    While first aid would help it is the only one, since it risks nothing and the others may use it up.
    A healer who has just failed at it is offered the others.
    """
    has_failed = healer is not None and healer.name in game.harm.failed_healers(patient)
    if game.harm.is_helped_by_first_aid(patient) and not has_failed:
        return [FIRST_AID]
    return further_treatments(game, patient)


def further_treatments(game: Game[C, R], patient: C) -> list[str]:
    """List whichever of care and surgery they can have, whether or not first aid would help."""
    if patient.state.dead or game.harm.healers_skill is None or game.harm.rounds_of_danger(patient):
        return []
    kinds = []
    for kind in ("care", "surgery"):
        if patient.state.waits.get(kind):
            continue
        with suppress(Refusal):  # They have nothing that it helps.
            game.harm.ailment(patient, FirstAid(kind=kind))
            kinds.append(kind)
    return kinds


@contextmanager
def _pointing_to_what_is_open(game: Game[C, R], patient: C) -> Iterator[None]:
    """Have a refusal that suggests another treatment name only those that the patient can still have."""
    try:
        yield
    except Refusal as refusal:
        if refusal.remedy is Remedy.CARE_OR_SURGERY:
            refusal.remedy = _REMEDIES[tuple(open_treatments(game, patient))]
        elif refusal.remedy is Remedy.PASS_A_ROUND and not game.fighting(patient):
            kinds = further_treatments(game, patient)
            if "care" in kinds:
                refusal.remedy = Remedy.PASS_A_ROUND_OR_CARE
            elif kinds:
                refusal.remedy = Remedy.PASS_A_ROUND_OR_SURGERY
        raise


def _test(game: Game[C, R], healer: C, aid: FirstAid, hindrances: Sequence[Modifier], dice: Dice) -> Result[C]:
    """Roll the healer's skill. It takes no action, since nobody is counting them."""
    passing: dict[str, tuple[Change, ...]] = {}
    for hindrance in hindrances:
        name = f"Patient's {hindrance.name}" if hindrance.name in healer.state.reminders else hindrance.name
        passing[name] = (Change(kind="tests", amount=hindrance.value),)
    check = Check(skill=f"skill {game.harm.healers_skill}", modifier=aid.modifier, boost=aid.boost)
    test = game.roll(effects.with_passing(healer, passing), check, dice, reaction=True)
    return replace(test, characters=(effects.without(test.character, set(passing)),))


@dataclass(frozen=True)
class Prospect:
    """It is what surgery or care may come to. Its hours are None where time doesn't heal."""

    ailment: str
    of_success: Fraction
    of_death: Fraction
    harm: int
    hours_now: int | None
    hours_if_it_works: int | None
    points_back: int  # It is 0 unless the ailment is a meter.
    hours_if_it_fails: frozenset[int]  # Each that the dice may leave to a patient who lives.


def prospect(game: Game[C, R], healer: C, patient: C, aid: FirstAid) -> Prospect:
    """Work out the odds of surgery or care, and the time that it would save."""
    aid = spelt(aid)
    terms = _terms(game.rules.rulings, aid.kind)
    ailment = _ailment(game, healer, patient, aid)

    def play(dice: Dice) -> tuple[bool, bool, int | None]:
        result = treat(game, healer, patient, aid, dice)
        after = result.characters[-1]
        return result.success, after.state.dead, ailment.hours_left(after)

    of_success = of_death = Fraction()
    if_it_fails: frozenset[int] = frozenset()
    for (success, is_dead, hours), chance in chances(play, most=MOST_BRANCHES).items():
        if success:
            of_success += chance
        if is_dead:
            of_death += chance
        elif not success and hours is not None:
            if_it_fails |= {hours}
    better = ailment.hastened(patient, terms.saves).character
    hours_now, hours_then = ailment.hours_left(patient), ailment.hours_left(better)
    points_back = patient.state.spent.get(ailment.name, 0) - better.state.spent.get(ailment.name, 0)
    return Prospect(
        ailment.name, of_success, of_death, terms.harm, hours_now, hours_then, points_back, if_it_fails
    )


def cure(game: Game[C, R], character: C, cures: Sequence[str], *, wakes: bool) -> Result[C]:
    """End those of the named conditions that they have, and wake them if only a blow keeps them under."""
    facts: list[Fact] = []
    for name in _to_cure(game, character, [*cures, "Unconscious"] if wakes else cures):
        after = character
        with suppress(Refusal):  # Nobody wakes while a meter is empty.
            after = game.set_condition(character, Condition(condition=name, value=0), trial_dice()).character
        if after != character:
            facts.append(Cured(character.who, name))
        character = after
    return Result((character,), facts=tuple(facts))


def _to_cure(game: Game[C, R], character: C, cures: Sequence[str]) -> list[str]:
    found = []
    for text in cures:
        if name := refereeing.condition_named(game, text) or names.exact(text, character.state.reminders):
            found.append(name)
        if names.fold(text) == POISON:
            for name, effect in character.state.effects.items():
                if any(change.kind == "harm" for change in effect.changes):
                    found.append(name)
    return list(dict.fromkeys(found))
