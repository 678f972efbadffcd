"""Book-keeping that is the same in every game: pools, reminders, and who goes when."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.core import names
from rules.core.errors import Refusal, within
from rules.core.model import MOST_REMINDERS, Character, State
from rules.core.requests import Attack, Check, Condition
from rules.core.results import C, Line, Pool, Result, Roll, Step, about
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.sheets import syntax

LARGEST_AMOUNT = 1_000_000

R = TypeVar("R", Check, Attack)


@dataclass(frozen=True)
class Initiative:
    turns: tuple[int, ...]
    ties: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


def pool(character: Character, name: str) -> Pool:
    return Pool(name, character.left(name), character.maximums[name])


def pay(character: C, name: str, amount: int) -> C:
    """Spend from a pool, which nobody can overdraw."""
    if amount and amount > character.left(name):
        raise Refusal(f"That takes {amount} {name}, and {character.name} has {max(0, character.left(name))}.")
    return character.lose(name, amount)


def spend(character: C, name: str, amount: int) -> Result[C]:
    after = pay(character, name, amount)
    headline = f"{character.name} spends {name if character.hidden else f'{amount} {name}'}"
    return Result((after,), headline, (_change(character, after, name),))


def restore(character: C, name: str, amount: str | None, dice: Dice) -> Result[C]:
    """Refill a pool by an amount, or to its maximum."""
    points, steps = (
        rolled_amount(amount, dice, character) if amount else (character.state.spent.get(name, 0), ())
    )
    after = character.lose(name, -points)
    return Result(
        (after,),
        f"{character.name} {'recovers' if character.hidden else f'regains {name}'}",
        (*steps, _change(character, after, name)),
    )


def _change(before: Character, after: Character, name: str) -> Line:
    return about(after, name, f"{before.left(name)} → {after.left(name)} of {after.maximums[name]}")


def rolled_amount(text: str, dice: Dice, target: Character) -> tuple[int, tuple[Step, ...]]:
    """A GM's figure, which may be dice."""
    node = parse_amount(text)
    amount, working = dice.expression(node, lambda total: total)
    if syntax.integer(text) is not None:
        return within("The amount", amount, 0, LARGEST_AMOUNT), ()
    return min(max(0, amount), LARGEST_AMOUNT), (Roll("Amount", working, amount, secret=target.hidden),)


def boosts(request: R, affordable: int, label: str) -> list[tuple[str, R]]:
    """The stakes of a system where points buy a bonus: none, the first few, and the one asked for."""
    points = sorted({*range(min(max(0, affordable), 5) + 1), request.boost or 0})
    return [(f"+{n} · {label}" if n else f"+0 · no {label}", replace(request, boost=n)) for n in points]


def hurt_level(character: Character, pools: Iterable[str]) -> str:
    """How a character who has pools in place of wounds looks to others."""
    if any(character.left(name) * 2 <= character.maximums[name] for name in pools):
        return "Badly hurt"
    return "Hurt" if any(name in character.state.spent for name in pools) else "Unhurt"


def remind(character: C, condition: Condition) -> Result[C]:
    reminders = character.state.reminders
    if condition.location is not None:
        raise Refusal("A reminder has no location. Leave that option out.")
    if condition.value == 0:
        name = names.find(condition.condition, reminders, f"condition or reminder on {character.name}")
        return Result(
            (character.with_state(reminders=syntax.without(reminders, name)),),
            f"{character.name}: {name} cleared",
        )
    name = names.exact(condition.condition, reminders) or names.tidy(condition.condition)
    if name not in reminders and len(reminders) >= MOST_REMINDERS:
        raise Refusal(f"A character can have at most {MOST_REMINDERS} reminders. Clear one with value:0.")
    lasting = f"for {names.counted(condition.value, 'round')}" if condition.value else "until a GM clears it"
    return Result(
        (character.with_state(reminders=reminders | {name: condition.value}),),
        f"{character.name}: {name}",
        (Line("Reminder", f"{lasting}. It changes no roll."),),
    )


def count_down(result: Result[C], *, all_of_it: bool = False) -> Result[C]:
    """Take a round off each reminder, or all of its rounds when hours pass."""
    (character,) = result.characters
    if not character.state.reminders:
        return result
    left = {
        name: None if rounds is None else rounds - 1
        for name, rounds in character.state.reminders.items()
        if rounds is None or (rounds > 1 and not all_of_it)
    }
    ended = [f"{name} ends" for name in character.state.reminders if name not in left]
    headline = ", ".join(filter(None, [result.headline, *ended]))
    return replace(result, characters=(character.with_state(reminders=left),), headline=headline)


def reminders(character: Character) -> list[str]:
    return [
        name if rounds is None else f"{name} ({names.counted(rounds, 'round')})"
        for name, rounds in character.state.reminders.items()
    ]


def healed(character: C, state: State) -> Result[C]:
    return Result(
        (character.but(state=state),), f"{character.name} is {'alive and ' * character.state.dead}fully healed"
    )
