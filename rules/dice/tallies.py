"""The exact distribution of a dice expression, together with how many of its dice show certain faces."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from operator import add

from rules.basics.errors import TooManyWays
from rules.dice.distributions import Marked, Weigher, distribution
from rules.dice.tree import (
    EXTREMES,
    MOST_DICE,
    OPERATORS,
    Extreme,
    Node,
    Number,
    Operation,
    Span,
    Throw,
    Wrapped,
)

Tally = tuple[int, ...]  # For each span of faces that is watched, how many dice show one.

# A tally is kept as one number, with a digit in this base for each span. Adding those adds the tallies.
_BASE = 10 * MOST_DICE


def tally(shown: list[int], watched: tuple[Span, ...]) -> Tally:
    """Count the dice that show each span of faces."""
    return tuple(sum(value in span for value in shown) for span in watched)


@lru_cache(maxsize=64)
def with_tallies(node: Node, watched: tuple[Span, ...]) -> dict[tuple[int, Tally], int]:
    """Give the weight of each total with each tally. An expression that is too much work is refused."""
    if not watched:
        return {(total, ()): weight for total, weight in distribution(node).items()}
    found = {}
    for (total, mark), weight in _Tallier(node, watched).of(node).items():
        counts = tuple(mark // _BASE**place % _BASE for place in range(len(watched)))
        found[total, counts] = weight
    return found


class _Tallier:
    def __init__(self, whole: Node, watched: tuple[Span, ...]) -> None:
        self._weigher = Weigher(whole)
        self._watched = watched

    def of(self, node: Node) -> Marked:
        match node:
            case Number():
                return {(node.value, 0): 1}
            case Throw():
                return self._throw(node)
            case Operation():
                return self._combine(self.of(node.left), self.of(node.right), OPERATORS[node.sign])
            case Extreme() if node.keeps > 1:
                raise TooManyWays(f"{node} keeps several rolls, so its faces have no exact odds.")
            case Extreme():
                weights = self.of(node.among[0])
                for other in node.among[1:]:
                    weights = self._combine(weights, self.of(other), EXTREMES[node.function])
                return weights
            case Wrapped():
                inner = self.of(node.inner)
                return {(node.factor * total, mark): weight for (total, mark), weight in inner.items()}

    def _throw(self, throw: Throw) -> Marked:
        die: Marked = {}
        for mark, faces in self._faces_by_mark(throw).items():
            for value, weight in self._weigher.one_die(throw, faces).items():
                die[value, mark] = weight
        if throw.selections:
            return self._weigher.selected(throw, die)
        weights = {(0, 0): 1}
        for _ in range(throw.count):
            weights = self._combine(weights, die, add)
        return weights

    def _faces_by_mark(self, throw: Throw) -> dict[int, set[int]]:
        self._weigher.charge(throw.sides * len(self._watched), totals=throw.sides)
        found = defaultdict(set)
        for face in range(1, throw.sides + 1):
            counts = tally([throw.value(face)], self._watched)
            mark = sum(count * _BASE**place for place, count in enumerate(counts))
            found[mark].add(face)
        return found

    def _combine(self, left: Marked, right: Marked, operation: Callable[[int, int], int]) -> Marked:
        self._weigher.charge(len(left) * len(right))
        combined: Marked = defaultdict(int)
        for (a, a_mark), a_weight in left.items():
            for (b, b_mark), b_weight in right.items():
                combined[operation(a, b), a_mark + b_mark] += a_weight * b_weight
        return combined
