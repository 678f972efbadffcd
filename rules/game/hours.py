"""What hours and days do to a character in every game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rules.basics.errors import Refusal, Remedy
from rules.basics.spans import DAY
from rules.core.game_file import R
from rules.core.model import C, Change, Character, Effect
from rules.core.requests import Downtime, Healing
from rules.dice.roller import Dice, trial_dice
from rules.facts.details import Fact
from rules.facts.events import Affected, Event, PointsReturned, ReminderEnded, WoundsHealed
from rules.game import effects, reminders, stances, timekeeping
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game

MOST_STRETCHES = 1000  # Time goes in stretches, each up to the next thing that an effect does.
_MOST_FORESEEN = 200


def pass_time(game: Game[C, R], character: C, downtime: Downtime, dice: Dice | None = None) -> Result[C]:
    """Let hours pass for one character, which ends every reminder that is counted in rounds.

    The dice are for effects that harm or heal by the hour or the day.
    """
    game.accept(downtime)
    if character.state.dead:
        return Result((character,))
    had = character.state.reminders
    character = timekeeping.after_fight(game, character)
    events: list[Event] = [ReminderEnded(name) for name in had if name not in character.state.reminders]
    left = downtime.duration
    facts: list[Fact] = []
    for _ in range(MOST_STRETCHES):
        coming = _coming(game, character)
        if coming and dice is None:
            raise Refusal(f"{character.name} has an effect that harms or heals over time, so that needs dice.")
        hours = min([left, *coming.values(), *hours_left(character)])
        result = _stretch(game, character, replace(downtime, duration=hours), dice or trial_dice())
        character = result.character
        events += result.events
        facts += result.facts
        left -= hours
        if not left or character.state.dead:
            return Result((character,), together(events), tuple(facts))
    days = (downtime.duration - left) // DAY
    raise Refusal(
        f"{character.name} has an effect that goes on working, so let at most {days} days pass at once."
    )


def _coming(game: Game[C, R], character: C) -> dict[str, int]:
    """Give the hours until each effect next harms them, or heals something that they have lost."""
    found = {}
    for name, change in game.harm.recurring(character, "day"):
        if _would_tell(game, character, change):
            found[name] = DAY - _hours_into_day(character, name)
    for name, change in game.harm.recurring(character, "hour"):
        if _would_tell(game, character, change):
            found[name] = 1
    return found


def _would_tell(game: Game[C, R], character: C, change: Change) -> bool:
    if change.kind == "harm":
        return True
    trial = game.harm.mend(character, Healing(pool=change.subject, amount="1"), trial_dice())
    return trial.character != character


def _hours_into_day(character: Character, name: str) -> int:
    """An effect counts its days from when it began. Traits and wounds share one count."""
    if effect := character.state.effects.get(name):
        return effect.hours_passed % DAY
    return character.state.hours_into_day


def hours_left(character: Character) -> list[int]:
    """Give the hours until each of their conditions that is counted so will end."""
    return [effect.hours_left for effect in character.state.effects.values() if effect.hours_left]


def _stretch(game: Game[C, R], character: C, downtime: Downtime, dice: Dice) -> Result[C]:
    """Let hours pass in which no effect does anything until the last."""
    result = reminders.count_down(game.harm.pass_time(character, downtime), all_of_it=True)
    if not downtime.duration:
        return result
    ended = []
    for name, effect in result.character.state.effects.items():
        if effect.hours_left and effect.hours_left <= downtime.duration:
            ended.append(name)
    older = _older(game, result.character, downtime.duration)
    due = game.harm.recurring(older, "hour")
    for name, change in game.harm.recurring(older, "day"):
        if _hours_into_day(older, name) == 0:
            due.append((name, change))

    result = replace(result, characters=(older,))
    for name, change in due:
        result = timekeeping.harm_or_heal(game, result, name, change, dice)
    result = stances.ended_by_falls(game, result)
    if result.character.state.dead:
        return result
    after = effects.without(result.character, set(ended))
    return replace(result, characters=(after,), events=(*result.events, *map(ReminderEnded, ended)))


def _older(game: Game[C, R], character: C, hours: int) -> C:
    """Give the character with these hours on every count that they keep."""
    state = character.state
    daily = {name for name, _ in game.harm.recurring(character, "day")}
    aged: dict[str, Effect] = {}
    for name, effect in state.effects.items():
        if effect.hours:
            aged[name] = effect.but(hours_passed=min(effect.hours, effect.hours_passed + hours))
        elif name in daily:
            aged[name] = effect.but(hours_passed=(effect.hours_passed + hours) % DAY)
    counts_days = daily - state.effects.keys()
    into_day = (state.hours_into_day + hours) % DAY if counts_days else 0

    waits = {}
    if game.harm.severity(character):  # A new wound needn't wait for the treatment of one that has healed.
        waits = {kind: wait - hours for kind, wait in state.waits.items() if wait > hours}
    return character.with_state(effects=state.effects | aged, hours_into_day=into_day, waits=waits)


def together(events: Iterable[Event]) -> tuple[Event, ...]:
    """Give each thing that has happened once, with the sum of its figures."""
    found: dict[object, Event] = {}
    for event in events:
        if isinstance(event, Affected):
            key: object = replace(event, times=0)
        elif isinstance(event, PointsReturned):
            key = replace(event, amount=0)
        elif isinstance(event, WoundsHealed):
            key = WoundsHealed
        else:
            key = event
        found[key] = _sum(found[key], event) if key in found else event
    return tuple(found.values())


def _sum(first: Event, second: Event) -> Event:
    match first, second:
        case Affected(), Affected():
            return replace(first, times=first.times + second.times)
        case PointsReturned(), PointsReturned():
            return replace(first, amount=first.amount + second.amount)
        case WoundsHealed(), WoundsHealed():
            return WoundsHealed(first.count + second.count)
    return first


def until_next_mending(game: Game[C, R], character: C) -> int | None:
    """Give the hours until anything next befalls them, or None if they are as well as time will make them."""
    if character.state.dead:
        return None
    harming = _harming(game, character)
    for name in harming:
        effect = character.state.effects.get(name)
        if effect is None or effect.hours is None:
            cause = name if effect else "a trait or a wound"
            why = f"{character.name} won't get well while {cause} harms them, and it has no end."
            raise Refusal(why, Remedy.WAIT_FOR_OTHERS)
    mendings = [mending.hours for mending in game.harm.mending(character)]
    if not (mendings or harming):
        return None
    return min([*mendings, *_coming(game, character).values(), *hours_left(character)])


class Outlook(NamedTuple):
    """It says how a rest would go for someone, with their effects counted."""

    hours: int | None  # Until they are well, with every die at its middle. None if they die first.
    may_kill: bool  # It would with the highest dice, or with the lowest.


def outlook(game: Game[C, R], character: C) -> Outlook:
    """Foresee a rest. Refuse if an effect has no end, or goes on for too long to follow."""
    middling, lowest, highest = Dice(lambda sides: sides // 2 + 1), trial_dice(), Dice(lambda sides: sides)
    extremes = [_until_well(game, character, dice) for dice in (lowest, highest)]
    return Outlook(_until_well(game, character, middling), may_kill=None in extremes)


def _until_well(game: Game[C, R], character: C, dice: Dice) -> int | None:
    character = timekeeping.run_its_course(game, character, dice).character
    passed = 0
    for _ in range(_MOST_FORESEEN):
        wait = until_next_mending(game, character)
        if wait is None:
            return None if character.state.dead else passed
        character = pass_time(game, character, Downtime(duration=wait, rest=True), dice).character
        passed += wait
    raise Refusal("That is too far off to work out.")


def at_work(game: Game[C, R], character: C) -> list[str]:
    """Name all that would harm or heal them as time passes."""
    recurring = game.harm.recurring(character, "hour") + game.harm.recurring(character, "day")
    for name, change in game.harm.recurring(character, "round"):
        if change.kind == "heal" or character.state.reminders.get(name):  # Endless harm is left to the GM.
            recurring.append((name, change))
    return list(dict.fromkeys(name for name, _ in recurring))


def _harming(game: Game[C, R], character: C) -> list[str]:
    """Name all that harms them by the hour or the day."""
    recurring = game.harm.recurring(character, "hour") + game.harm.recurring(character, "day")
    return [name for name, change in recurring if change.kind == "harm"]
