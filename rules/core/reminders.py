"""Conditions that the rules don't know by name. They are shown and counted down, and may have an effect."""

from collections.abc import Container
from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import effects
from rules.core.model import MOST_REMINDERS, C, Character, Effect
from rules.core.requests import Condition
from rules.core.steps import Line, Result, about
from rules.sheets import effect_text


def set_or_clear(character: C, condition: Condition, effect: Effect | None) -> Result[C]:
    if condition.location is not None:
        raise Refusal("A reminder has no location. Leave that option out.")
    if condition.value == 0:
        name = names.find(
            condition.condition, character.state.reminders, f"condition or reminder on {character.name}"
        )
        return Result((effects.without(character, {name}),), f"{character.name}: {name} cleared")
    name = names.exact(condition.condition, character.state.reminders) or names.tidy(condition.condition)
    after, line = put(character, name, effect, condition.value)
    return Result((after,), f"{character.name}: {name}", (line,))


def put(character: C, name: str, effect: Effect | None, rounds: int | None = None) -> tuple[C, Line]:
    """It takes the place of any of that name. Gives a line that says what it does, and for how long."""
    after = effects.without(character, {names.exact(name, character.state.reminders) or name})
    state = after.state
    if len(state.reminders) >= MOST_REMINDERS:
        raise Refusal(f"A character can have at most {MOST_REMINDERS} reminders. Clear one with value:0.")
    after = after.with_state(reminders=state.reminders | {name: rounds})
    if effect:
        after = after.with_state(effects=state.effects | {name: effect})
    lasting = f"for {_duration(after, name)}" if rounds else "until a GM clears it"
    if effect is None:
        return after, Line("Reminder", f"{lasting}. It changes no roll.")
    lasting = effects.ending(after, name) or lasting
    return after, about(character, name, names.joined(effect_text.write(effect.changes), lasting), lasting)


def longer(character: Character, name: str, rounds: int | None) -> int | None:
    """These rounds, or what is left of their reminder of that name if that is more. None has no end."""
    held = names.exact(name, character.state.reminders)
    if held is None:
        return rounds
    left = character.state.reminders[held]
    return None if left is None or rounds is None else max(left, rounds)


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
    after = effects.without(character, character.state.reminders.keys() - left.keys()).with_state(
        reminders=left
    )
    return replace(result, characters=(after,), headline=names.joined(*news))


def by_the_round(character: Character) -> set[str]:
    """Those that harm or heal each round. They last that many rounds' ends, even in a fight."""
    return {name for name, _ in effects.each_round(character)}


def timed(character: Character) -> tuple[str, ...]:
    """Those that are counted in their bearer's turns."""
    lasting = {name for name, rounds in character.state.reminders.items() if rounds is not None}
    return tuple(name for name in character.state.reminders if name in lasting - by_the_round(character))


def summary(character: Character) -> list[str]:
    return [
        name if rounds is None else f"{name} ({_duration(character, name)})"
        for name, rounds in character.state.reminders.items()
    ]


def _duration(character: Character, name: str) -> str:
    in_turns = character.in_fight and name not in by_the_round(character)
    return names.counted(character.state.reminders[name] or 0, "turn" if in_turns else "round")
