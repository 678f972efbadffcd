"""Conditions that the rules don't know, which are only shown and counted down."""

from collections.abc import Container
from dataclasses import replace

from rules.core import names
from rules.core.errors import Refusal
from rules.core.model import MOST_REMINDERS, Character
from rules.core.requests import Condition
from rules.core.results import C, Line, Result
from rules.sheets import syntax


def set_or_clear(character: C, condition: Condition) -> Result[C]:
    reminders = character.state.reminders
    if condition.location is not None:
        raise Refusal("A reminder has no location. Leave that option out.")
    if condition.value == 0:
        name = names.find(condition.condition, reminders, f"condition or reminder on {character.name}")
        after = character.with_state(reminders=syntax.without(reminders, name))
        return Result((after,), f"{character.name}: {name} cleared")

    name = names.exact(condition.condition, reminders) or names.tidy(condition.condition)
    if name not in reminders and len(reminders) >= MOST_REMINDERS:
        raise Refusal(f"A character can have at most {MOST_REMINDERS} reminders. Clear one with value:0.")
    lasting = f"for {_duration(character, condition.value)}" if condition.value else "until a GM clears it"
    after = character.with_state(reminders=reminders | {name: condition.value})
    return Result((after,), f"{character.name}: {name}", (Line("Reminder", f"{lasting}. It changes no roll."),))


def count_down(result: Result[C], *, all_of_it: bool = False, only: Container[str] | None = None) -> Result[C]:
    """Take a round off each reminder, or off `only` these, or all of its rounds when hours pass."""
    character = result.character
    if not character.state.reminders:
        return result
    left: dict[str, int | None] = {}
    news = [result.headline]
    for name, rounds in character.state.reminders.items():
        if rounds is None or (only is not None and name not in only):
            left[name] = rounds
        elif rounds > 1 and not all_of_it:
            left[name] = rounds - 1
        else:
            news.append(f"{name} ends")
    return replace(result, characters=(character.with_state(reminders=left),), headline=names.joined(*news))


def timed(character: Character) -> tuple[str, ...]:
    return tuple(name for name, rounds in character.state.reminders.items() if rounds is not None)


def summary(character: Character) -> list[str]:
    return [
        name if rounds is None else f"{name} ({_duration(character, rounds)})"
        for name, rounds in character.state.reminders.items()
    ]


def _duration(character: Character, count: int) -> str:
    return names.counted(count, "turn" if character.in_fight else "round")
