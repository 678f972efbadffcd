"""Conditions that the rules don't know by name. They are shown and counted down, and may have an effect."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.spans import DAY, Span
from rules.core.game_file import R
from rules.core.model import MOST_HOURS, MOST_REMINDERS, SURRENDERED, C, Change, Character, Effect
from rules.core.requests import Condition
from rules.facts.details import ReminderPut
from rules.facts.events import ConditionCleared, ReminderEnded, ReminderSet
from rules.facts.signs import Reminder
from rules.game import effects
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game


def set_or_clear(game: Game[C, R], character: C, condition: Condition, effect: Effect | None) -> Result[C]:
    """Give a character a reminder for as many rounds as its value, or clear it with a value of 0."""
    if condition.location is not None:
        raise Refusal("A reminder has no location. Leave that option out.")
    held = character.state.reminders
    if condition.value == 0:
        name = names.find(condition.condition, held, f"condition or reminder on {character.name}")
        return Result((effects.without(character, {name}),), (ConditionCleared(character.who, name),))
    name = names.exact(condition.condition, held) or names.tidy(condition.condition)
    if effect and name in character.state.effects:
        effect = _in_step_with(character.state.effects[name], effect)
    after, detail = put(game, character, name, effect, condition.value)
    return Result((after,), (ReminderSet(character.who, name),), (detail,))


def put(
    game: Game[C, R], character: C, name: str, effect: Effect | None, rounds: int | None = None
) -> tuple[C, ReminderPut]:
    """Give a character a reminder, in place of any of that name. The fact that tells of it comes too."""
    replaced = names.exact(name, character.state.reminders) or name
    after = effects.without(character, {replaced})
    if len(after.state.reminders) >= MOST_REMINDERS:
        raise Refusal(f"A character can have at most {MOST_REMINDERS} reminders. Clear one with value:0.")
    after = after.with_state(reminders=after.state.reminders | {name: rounds})
    if effect is None:
        return after, ReminderPut(character.who, _sign(game, after, name), changes=None)

    after = after.with_state(effects=after.state.effects | {name: effect})
    is_a_surrender = name == SURRENDERED
    # Only a GM frees a captive NPC, and a surrender for so many rounds ends with those.
    until = None if is_a_surrender and (character.npc or rounds) else effect.until
    bond = effect.bond.kind if effect.bond else None
    only_counts_hours = effect.hours and not (effect.changes or is_a_surrender)
    changes = None if only_counts_hours else effect.changes
    awaits_release = is_a_surrender and until == "fight"
    sign = _sign(game, after, name)
    return after, ReminderPut(character.who, sign, changes, until, bond=bond, awaits_release=awaits_release)


def longer(character: Character, name: str, rounds: int | None) -> int | None:
    """Give these rounds, or what is left of their reminder of that name if that is more. None has no end."""
    held = names.exact(name, character.state.reminders)
    if held is None:
        return rounds
    left = character.state.reminders[held]
    if left is None or rounds is None:
        return None
    return max(left, rounds)


def renewed(
    character: Character, name: str, changes: tuple[Change, ...], span: Span
) -> tuple[Effect, int | None]:
    """Give an effect and its rounds. If they have one of that name already, the longer time stays."""
    if span.hours is None:
        return Effect(changes=changes), longer(character, name, span.rounds)
    held = character.state.effects.get(names.exact(name, character.state.effects) or "")
    if held is None or character.state.reminders.get(name):
        return Effect(changes=changes, hours=span.hours), None
    if held.hours_left is None or held.hours_left >= span.hours:
        return held.but(changes=changes), None
    return _in_step_with(held, Effect(changes=changes, hours=span.hours)), None


def _in_step_with(held: Effect, new: Effect) -> Effect:
    """A second dose doesn't put off what the first would do that day."""
    into_the_day = held.hours_passed % DAY
    hours = min(new.hours + into_the_day, MOST_HOURS) if new.hours else None
    return new.but(hours=hours, hours_passed=into_the_day)


def count_down(result: Result[C], *, all_of_it: bool = False, only: Container[str] | None = None) -> Result[C]:
    """Take a round off each reminder, or off `only` these, or all of its rounds when hours pass."""
    character = result.character
    if character.state.dead or not character.state.reminders:
        return result
    left: dict[str, int | None] = {}
    ended = []
    for name, rounds in character.state.reminders.items():
        if rounds is None or (only is not None and name not in only):
            left[name] = rounds
        elif rounds > 1 and not all_of_it:
            left[name] = rounds - 1
        else:
            ended.append(name)
    after = effects.without(character, set(ended)).with_state(reminders=left)
    return replace(result, characters=(after,), events=(*result.events, *map(ReminderEnded, ended)))


def by_the_round(game: Game[C, R], character: C) -> set[str]:
    """Name their reminders that count rounds' ends even in a fight. Those that harm or heal always do."""
    if not game.turns.counts_own_turns:
        return set(character.state.reminders)
    return {name for name, _ in effects.recurring(character, "round")}


def timed(game: Game[C, R], character: C) -> tuple[str, ...]:
    """Name their reminders that are counted in their own turns."""
    found = []
    for name, rounds in character.state.reminders.items():
        if rounds is not None and name not in by_the_round(game, character):
            found.append(name)
    return tuple(found)


def stopping(game: Game[C, R], character: C) -> list[str]:
    """Name those of their `timed` reminders that keep them from acting."""
    causes = [SURRENDERED]
    if not game.turns.most_actions(character):
        causes += [change.name for change in effects.on("actions", character) if change.value < 0]
    return [name for name in timed(game, character) if name in causes]


def signs(game: Game[C, R], character: C) -> list[Reminder]:
    """List their reminders, each with how long it has left. The dead show none that is counted down."""
    found = []
    for name in character.state.reminders:
        if not _is_a_lost_grip(game, character, name):
            found.append(_sign(game, character, name))
    if character.state.dead:
        return [sign for sign in found if not (sign.rounds or sign.hours)]
    return found


def _is_a_lost_grip(game: Game[C, R], character: C, name: str) -> bool:
    """The hit that fells a holder is told before their hold is ended."""
    effect = character.state.effects.get(name)
    return bool(effect and effect.bond and effect.bond.kind == "holds" and game.down(character))


def _sign(game: Game[C, R], character: C, name: str) -> Reminder:
    is_in_turns = character.in_fight and name not in by_the_round(game, character)
    effect = character.state.effects.get(name)
    hours = effect.hours_left if effect and not effect.until else None
    return Reminder(name, character.state.reminders[name], is_in_turns, hours)
