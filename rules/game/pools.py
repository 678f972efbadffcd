"""Pools of points: spending, refilling and showing them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.basics import parsing
from rules.basics.errors import Refusal, within
from rules.core.game_file import R
from rules.core.model import C, Character
from rules.core.steps import Pool
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.facts.details import Fact, PoolChanged
from rules.facts.events import Regained, Spent
from rules.facts.rolls import Rolled, RollKind
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game

LARGEST_AMOUNT = 1_000_000
_MOST_BOOST_OFFERED = 5


def pool(game: Game[C, R], character: C, name: str) -> Pool:
    """Give one of their pools as it is shown."""
    return Pool(name, game.harm.left(character, name), game.harm.maximum(character, name))


def all_of(game: Game[C, R], character: C) -> list[Pool]:
    """Give each of their pools that has any size."""
    return [pool(game, character, name) for name in game.harm.pools if game.harm.maximum(character, name)]


def pay(game: Game[C, R], character: C, name: str, amount: int) -> C:
    """Take points from a pool, which nobody can overdraw."""
    if amount:
        left = max(0, game.harm.left(character, name))
        if amount > left:
            raise Refusal(f"That takes {amount} {name}, and {character.name} has {left}.")
    return character.lose(name, amount)


def spend(game: Game[C, R], character: C, name: str, amount: int) -> Result[C]:
    """Pay, and tell of it."""
    after = pay(game, character, name, amount)
    return Result((after,), (Spent(character.who, name, amount),), (change(game, character, after, name),))


def restore(game: Game[C, R], character: C, name: str, amount: str | None, dice: Dice) -> Result[C]:
    """Refill a pool by an amount, or with none to its maximum."""
    if amount:
        points, facts = rolled_amount(amount, dice, character)
    else:
        points, facts = character.state.spent.get(name, 0), ()
    after = character.lose(name, -points)
    return Result((after,), (Regained(character.who, name),), (*facts, change(game, character, after, name)))


def change(game: Game[C, R], before: C, after: C, name: str) -> PoolChanged:
    """Give the fact that a pool has changed."""
    was = game.harm.left(before, name)
    now = game.harm.left(after, name)
    return PoolChanged(after.who, name, was, now, game.harm.maximum(after, name))


def rolled_amount(text: str, dice: Dice, target: Character) -> tuple[int, tuple[Fact, ...]]:
    """Give the amount that a GM's figure comes to, and its roll if it was dice."""
    amount, working = dice.expression(parse_amount(text), lambda total: total)
    if parsing.integer(text) is not None:
        return within("The amount", amount, 0, LARGEST_AMOUNT), ()
    roll = Rolled(target.who, RollKind.FIGURE, "Amount", working, amount)
    return min(max(0, amount), LARGEST_AMOUNT), (roll,)


def boosts(affordable: int, asked: int | None, pool: str, price: int) -> dict[int, str]:
    """List the bets of a game where points buy a bonus: none, the first few, and the one asked for."""
    offered = set(range(1, min(affordable, _MOST_BOOST_OFFERED) + 1))
    if asked:
        offered.add(asked)
    bets = {0: "+0 · free"}
    for points in sorted(offered):
        bets[points] = f"+{points} · {points * price} {pool}"
    return bets
