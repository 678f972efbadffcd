"""Exact chances, found by running the rules themselves down every way the dice can fall."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Any, TypeVar

from rules.basics.errors import TooManyWays
from rules.dice.distributions import distribution, weighed
from rules.dice.roller import Dice, Faces, Fall, trial_dice
from rules.dice.tallies import with_tallies
from rules.dice.tree import Node, Span

T = TypeVar("T")
MOST_BRANCHES = 600  # What a command follows, so that a game's own dice can hold nobody up.
_MOST_WORK = 120_000  # Of all the expressions that those branches weigh.
_MOST_FALLS = 5000  # Of dice that are thrown together, since a rule is asked about each.

_Path = tuple[list[Any], Fraction]


def chances(
    play: Callable[[Dice], T], *, throws: int | None = None, most: int | None = None
) -> dict[T, Fraction]:
    """Give the chance of each value that `play` can return.

    `throws` saves work if only the first few decide it.
    It refuses to follow more than `most` ways for the dice to fall.
    """
    found: dict[T, Fraction] = defaultdict(Fraction)
    unexplored: list[_Path] = [([], Fraction(1))]
    followed = 0
    work: dict[Node, int] = {}
    while unexplored:
        followed += 1
        if most and (followed > most or sum(work.values()) > _MOST_WORK):
            raise TooManyWays("The dice can fall in too many ways for exact odds of that.")
        dice = _Explorer(unexplored.pop(), unexplored, throws, work)
        value = play(dice)
        found[value] += dice.chance
    return dict(found)


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal, without passing off a remote one as none or as a certainty."""
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1:
        return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
    return shown


def _no_die(sides: int) -> int:
    raise NotImplementedError(f"A rule threw a d{sides} without saying what it can come to.")


class _Explorer(Dice):
    """It replays a path of throws. Past its end, it takes one branch of each throw and queues the others."""

    def __init__(
        self, path: _Path, unexplored: list[_Path], deciding: int | None, work: dict[Node, int]
    ) -> None:
        super().__init__(_no_die)
        self._throws, self.chance = path
        self._unexplored = unexplored
        self._deciding = deciding
        self._depth = 0
        self._work = work  # What each expression that any path has met took to weigh.

    def _branch(self, throws: Callable[[], Iterable[tuple[T, int]]], comes_to: Callable[[T], Hashable]) -> T:
        """Give this path's next throw. `throws` lists each way that it can fall, with its weight."""
        if self._depth == self._deciding:  # Nothing more is decided, so any throw will do.
            throw, _ = next(iter(throws()))
            return throw
        if self._depth == len(self._throws):
            self._queue_branches(throws(), comes_to)
            self._throws, self.chance = self._unexplored.pop()
        chosen: T = self._throws[self._depth]
        self._depth += 1
        return chosen

    def _queue_branches(self, throws: Iterable[tuple[T, int]], comes_to: Callable[[T], Hashable]) -> None:
        """Queue a longer path for each thing that the throw can come to, with one throw as its example."""
        examples: dict[Hashable, T] = {}
        weights: dict[Hashable, int] = defaultdict(int)
        for throw, weight in throws:
            kind = comes_to(throw)
            examples.setdefault(kind, throw)
            weights[kind] += weight
        whole = sum(weights.values())
        for kind, throw in examples.items():
            chance = self.chance * Fraction(weights[kind], whole)
            self._unexplored.append(([*self._throws, throw], chance))

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        def throws() -> Iterable[tuple[Faces, int]]:
            for faces in product(range(1, sides + 1), repeat=count):
                yield faces, 1

        return self._branch(throws, comes_to)

    def count_ones(self, count: int, sides: int) -> Faces:
        def throws() -> Iterable[tuple[Faces, int]]:
            for ones in range(count + 1):
                others = count - ones
                faces = (1,) * ones + (sides,) * others
                weight = comb(count, ones) * (sides - 1) ** others
                yield faces, weight

        return self._branch(throws, lambda faces: faces)

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        if self._depth == self._deciding:
            return trial_dice().expression(node, comes_to)

        def runs() -> Iterable[tuple[int, int]]:
            """Give the first total of each run of totals that come to the same, with the run's weight."""
            weights, self._work[node] = weighed(node)
            totals = sorted(weights)
            while totals:
                kind = comes_to(totals[0])
                end = bisect(totals, False, key=lambda total: comes_to(total) != kind)
                yield totals[0], sum(weights[total] for total in totals[:end])
                totals = totals[end:]

        return self._branch(runs, comes_to), ""

    def together(
        self, nodes: tuple[Node, ...], watched: tuple[Span, ...], comes_to: Callable[[Fall], Hashable]
    ) -> Fall:
        if self._depth == self._deciding:
            return trial_dice().together(nodes, watched, comes_to)

        def falls() -> Iterable[tuple[Fall, int]]:
            first = with_tallies(nodes[0], watched)
            if not watched:
                _, self._work[nodes[0]] = weighed(nodes[0])
            others = [distribution(node).items() for node in nodes[1:]]
            if len(first) * prod(map(len, others)) > _MOST_FALLS:
                raise TooManyWays("Those dice can fall too many ways for exact odds. They can still be rolled.")
            no_workings = ("",) * len(nodes)
            for (total, tally), weight in first.items():
                for beside in product(*others):
                    totals = (total, *(other for other, _ in beside))
                    yield Fall(totals, tally, no_workings), weight * prod(share for _, share in beside)

        return self._branch(falls, comes_to)
