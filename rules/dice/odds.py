"""Exact chances, found by running the rules themselves down every way the dice can fall."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import product
from math import comb
from typing import Any, TypeVar

from rules.basics.errors import Refusal
from rules.dice.distributions import distribution
from rules.dice.roller import Dice, Faces
from rules.dice.tree import Node

T = TypeVar("T")
_Path = tuple[list[Any], Fraction]


def chances(
    play: Callable[[Dice], T], *, throws: int | None = None, most: int | None = None
) -> dict[T, Fraction]:
    """The chance of each value that `play` can return. `throws` saves work if only the first few decide it.

    It refuses to follow more than `most` ways for the dice to fall.
    """
    found: dict[T, Fraction] = defaultdict(Fraction)
    unexplored: list[_Path] = [([], Fraction(1))]
    followed = 0
    while unexplored:
        followed += 1
        if most and followed > most:
            raise Refusal("The dice can fall in too many ways for exact odds of that.")
        dice = _Explorer(unexplored.pop(), unexplored, throws)
        value = play(dice)
        found[value] += dice.chance
    return dict(found)


def percent(chance: Fraction) -> str:
    """To one decimal, without passing off a remote chance as none or as a certainty."""
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1:
        return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
    return shown


def _no_die(sides: int) -> int:
    raise NotImplementedError(f"A rule threw a d{sides} without saying what it can come to.")


class _Explorer(Dice):
    """Replays a path of throws. Past its end, takes one branch of each throw and queues the others."""

    def __init__(self, path: _Path, unexplored: list[_Path], deciding: int | None) -> None:
        super().__init__(_no_die)
        self._throws, self.chance = path
        self._unexplored = unexplored
        self._deciding = deciding
        self._depth = 0

    def _branch(self, throws: Callable[[], Iterable[tuple[T, int]]], comes_to: Callable[[T], Hashable]) -> T:
        if self._depth == self._deciding:
            return next(iter(throws()))[0]
        if self._depth == len(self._throws):
            examples: dict[Hashable, T] = {}
            weights: dict[Hashable, int] = defaultdict(int)
            for throw, weight in throws():
                kind = comes_to(throw)
                examples.setdefault(kind, throw)
                weights[kind] += weight
            whole = sum(weights.values())
            self._unexplored += [
                ([*self._throws, throw], self.chance * Fraction(weights[kind], whole))
                for kind, throw in examples.items()
            ]
            self._throws, self.chance = self._unexplored.pop()
        self._depth += 1
        chosen: T = self._throws[self._depth - 1]
        return chosen

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        return self._branch(lambda: ((f, 1) for f in product(range(1, sides + 1), repeat=count)), comes_to)

    def count_ones(self, count: int, sides: int) -> Faces:
        def throws() -> Iterable[tuple[Faces, int]]:
            for ones in range(count + 1):
                others = count - ones
                yield (1,) * ones + (sides,) * others, comb(count, ones) * (sides - 1) ** others

        return self._branch(throws, lambda faces: faces)

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        def runs() -> Iterable[tuple[int, int]]:
            weights = distribution(node)
            totals = sorted(weights)
            while totals:
                kind = comes_to(totals[0])
                end = bisect(totals, False, key=lambda total: comes_to(total) != kind)
                yield totals[0], sum(weights[total] for total in totals[:end])
                totals = totals[end:]

        return self._branch(runs, comes_to), ""
