"""Pools of points: spending, refilling and showing them."""

from collections.abc import Iterable

from rules.basics import parsing
from rules.basics.errors import Refusal, within
from rules.core.model import C, Character
from rules.core.steps import Line, Pool, Result, Roll, Step, about
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice

LARGEST_AMOUNT = 1_000_000
_MOST_BOOST_OFFERED = 5


def pool(character: Character, name: str) -> Pool:
    return Pool(name, character.left(name), character.maximums[name])


def pay(character: C, name: str, amount: int) -> C:
    """Spend from a pool, which nobody can overdraw."""
    if amount and amount > character.left(name):
        raise Refusal(f"That takes {amount} {name}, and {character.name} has {max(0, character.left(name))}.")
    return character.lose(name, amount)


def spend(character: C, name: str, amount: int) -> Result[C]:
    after = pay(character, name, amount)
    what = name if character.hidden else f"{amount} {name}"
    return Result((after,), f"{character.name} spends {what}", (_change(character, after, name),))


def restore(character: C, name: str, amount: str | None, dice: Dice) -> Result[C]:
    """Refill a pool by an amount, or to its maximum."""
    if amount:
        points, steps = rolled_amount(amount, dice, character)
    else:
        points, steps = character.state.spent.get(name, 0), ()
    after = character.lose(name, -points)
    headline = f"{character.name} recovers" if character.hidden else f"{character.name} regains {name}"
    return Result((after,), headline, (*steps, _change(character, after, name)))


def _change(before: Character, after: Character, name: str) -> Line:
    return about(after, name, f"{before.left(name)} → {after.left(name)} of {after.maximums[name]}")


def rolled_amount(text: str, dice: Dice, target: Character) -> tuple[int, tuple[Step, ...]]:
    """A GM's figure, which may be dice."""
    node = parse_amount(text)
    amount, working = dice.expression(node, lambda total: total)
    if parsing.integer(text) is not None:
        return within("The amount", amount, 0, LARGEST_AMOUNT), ()
    return min(max(0, amount), LARGEST_AMOUNT), (Roll("Amount", working, amount).by(target),)


def boosts(affordable: int, asked: int | None, pool: str, price: int) -> dict[int, str]:
    """The bets of a game where points buy a bonus: none, the first few, and the one asked for."""
    offered = range(1, min(affordable, _MOST_BOOST_OFFERED) + 1)
    bets = {0: "+0 · free"}
    for points in sorted({*offered, asked or 0} - {0}):
        bets[points] = f"+{points} · {points * price} {pool}"
    return bets


def hurt_level(character: Character, pools: Iterable[str]) -> str:
    """How a character who has pools in place of wounds looks to others."""
    if any(character.left(name) * 2 <= character.maximums[name] for name in pools):
        return "Badly hurt"
    return "Hurt" if any(name in character.state.spent for name in pools) else "Unhurt"
