"""The small phrases that headlines, lines and a character's status share."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.basics import names, spans
from rules.core.ground import in_metres
from rules.core.model import Until
from rules.core.steps import Pool
from rules.facts.events import Moved
from rules.facts.outcomes import Became, Fizzled, Outcome, PointsLost, Shielded, Suffered
from rules.facts.ranked import Rating, WeaponCondition
from rules.facts.signs import Figure, Flag, LimbLost, Lying, Reminder, Sign

_HAD = ("Permanent ", "Soak ")  # The flags that are no states.
_PLAIN_WORDS = {"Unhurt", "Hurt", "Badly hurt", "Dead"}
UNTIL_FREE = "until they escape, or their holder falls or lets go"
UNTIL_RELEASED = "until a GM clears it, hours pass or a fight that they are in ends"

_UNTIL: dict[Until | None, str] = {
    "roll": "for their next roll",
    "attack": "until they have attacked",
    "turn": "until their next turn",
    "fight": "until the fight ends",
}


def outcome(parts: Iterable[Outcome]) -> str:
    """Say what a hit came to, as in “Mauled, Unconscious”."""
    return names.joined(*map(_outcome, parts))


def _outcome(part: Outcome) -> str:
    match part:
        case Became():
            return part.name
        case PointsLost(amount=0):
            return "No damage"
        case PointsLost(is_secret=True):
            return "Some damage"
        case PointsLost(is_a_meter=True):
            return f"{part.amount} {part.kind} lost"
        case PointsLost():
            return f"{part.amount} {part.kind}"
        case Shielded():
            return "stopped by the shield"
        case Fizzled():
            return "resisted" if part.was_resisted else "it fails"


def suffered(effects: Iterable[Suffered], *, figures: bool) -> str:
    """List what a hit did, as in “Bleed +2, Stunned”. Onlookers of a hidden NPC get it without figures."""
    parts = []
    for effect in effects:
        text = effect.name
        if effect.location:
            text += f": {effect.location}"
        if figures and effect.amount:
            text += f" +{effect.amount}"
        if figures and effect.brings:
            text += f" ({effect.brings})"
        parts.append(text)
    return ", ".join(parts)


def signs(found: Iterable[Sign]) -> list[str]:
    """Word each thing that can be said of a character, as in “Pain 2”."""
    return [_sign(sign) for sign in found]


def _sign(sign: Sign) -> str:
    match sign:
        case Flag() if sign.location:
            return f"{sign.name} ({sign.location})"
        case Flag():
            return names.times(sign.name, sign.count)
        case Figure() if sign.is_a_bonus:
            return f"{sign.name} +{sign.value}"
        case Figure():
            return f"{sign.name} {sign.value}"
        case LimbLost():
            return f"{sign.limb} lost"
        case Lying():
            return f"{names.times(sign.name, sign.count)} on the ground"
        case Reminder(rounds=None, hours=None):
            return sign.name
        case Reminder():
            return f"{sign.name} ({duration(sign)})"
    return str(sign)


class Said(NamedTuple):
    """It holds what can be said of someone after “is”, and after “has”."""

    states: tuple[str, ...] = ()
    holdings: tuple[str, ...] = ()

    def clause(self, *, of_several: bool) -> str:
        """Write it to follow a name, as in “is Stunned and has Pain 1”."""
        parts = []
        if self.states:
            parts.append(f"{'are' if of_several else 'is'} {names.listing(self.states)}")
        if self.holdings:
            parts.append(f"{'have' if of_several else 'has'} {names.listing(self.holdings)}")
        return (", and " if len(self.states) > 1 else " and ").join(parts)


def said(found: Iterable[Sign]) -> Said:
    """Sort signs into those that someone is, and those that they have."""
    states, holdings = [], []
    for sign in found:
        words = _sign(sign)
        if isinstance(sign, Flag) and not (sign.location or sign.name.startswith(_HAD)):
            times = {1: "", 2: " twice"}.get(sign.count, f" {sign.count} times")
            states.append((sign.name.lower() if sign.name in _PLAIN_WORDS else sign.name) + times)
        elif isinstance(sign, LimbLost):
            holdings.append(f"no {sign.limb}")
        elif isinstance(sign, Pool):
            holdings.append(f"{sign.left} of {sign.most} {sign.name}".replace("-", "−", sign.left < 0))
        else:
            holdings.append(words)
    return Said(tuple(states), tuple(holdings))


def duration(reminder: Reminder) -> str:
    """Say how long a timed reminder has left, as in “2 turns”."""
    if reminder.hours:
        return spans.roughly(reminder.hours)
    return names.counted(reminder.rounds or 0, "turn" if reminder.is_in_turns else "round")


def until(event: Until | None) -> str:
    """Say what ends an effect, besides its rounds. It is empty if nothing does."""
    return _UNTIL.get(event, "")


def rating(figures: Rating) -> str:
    """Write a Damage Rank and an Impact as the rulebook does: (5) 12."""
    return f"({figures.rank}) {figures.impact}"


def weapon_condition(condition: WeaponCondition) -> str:
    """Say what state a weapon is in, as in “4/6 shots, jammed”. It is empty for one that keeps none."""
    parts = []
    if condition.shots:
        parts.append(f"{condition.shots_left}/{condition.shots} shots")
    if condition.is_jammed:
        parts.append("jammed")
    if condition.is_burnt_out:
        parts.append("burnt out")
    elif condition.burn_out:
        parts.append(f"Burn Out {condition.burn_out}")
    return ", ".join(parts)


def journey(event: Moved, *, of_several: bool = False) -> str:
    """Say how far someone goes and where, such as “runs 12 m towards Yard, with 8 m to go”."""
    verb = event.gait.name.lower() + ("" if of_several else "s")
    if not event.left:
        return f"{verb} {in_metres(event.metres)} to {event.to}"
    return f"{verb} {in_metres(event.metres)} towards {event.to}, with {in_metres(event.left)} to go"
