"""The exact distribution of a dice expression, as integer weights."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import add

from rules.core.errors import Refusal
from rules.dice.tree import LONGEST_CHAIN, OPERATORS, Node, Number, Operation, Throw, Wrapped

Weights = dict[int, int]

# Odds have to come at once, so an expression gets this many multiplications and distinct totals.
_MOST_WORK = 40_000
_MOST_TOTALS = 500


@lru_cache(maxsize=16)
def distribution(node: Node) -> Weights:
    return _Counter(node).of(node)


class _Counter:
    def __init__(self, whole: Node) -> None:
        self._whole = whole
        self._work = 0

    def _charge(self, work: int, totals: int = 0) -> None:
        self._work += work
        if self._work > _MOST_WORK or totals > _MOST_TOTALS:
            raise Refusal(f"{self._whole} can fall too many ways for exact odds. It can still be rolled.")

    def of(self, node: Node) -> Weights:
        match node:
            case Number():
                return {node.value: 1}
            case Throw():
                return self._selected(node) if node.selections else self._summed(node)
            case Operation():
                return self._combine(self.of(node.left), self.of(node.right), OPERATORS[node.sign])
            case Wrapped():
                return {node.factor * value: weight for value, weight in self.of(node.inner).items()}

    def _combine(self, left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
        self._charge(len(left) * len(right))
        combined: Weights = defaultdict(int)
        for a, a_weight in left.items():
            for b, b_weight in right.items():
                combined[operation(a, b)] += a_weight * b_weight
        self._charge(0, len(combined))
        return combined

    def _one_die(self, throw: Throw) -> Weights:
        self._charge(throw.sides * LONGEST_CHAIN, throw.sides)
        fair = dict.fromkeys(range(1, throw.sides + 1), 1)
        weights = fair
        if throw.reroll is not None:
            for _ in range(LONGEST_CHAIN if throw.reroll_again else 1):
                weights = _continued(fair, throw.reroll, weights, keeping=0)
        if throw.explode is not None:
            chain = fair
            for _ in range(LONGEST_CHAIN - 1):
                chain = _continued(fair, throw.explode, chain, keeping=throw.explode)
            weights = _continued(weights, throw.explode, chain, keeping=throw.explode)
        return {throw.value(face): weight for face, weight in weights.items()}

    def _summed(self, throw: Throw) -> Weights:
        die, weights = self._one_die(throw), {0: 1}
        for _ in range(throw.count):
            weights = self._combine(weights, die, add)
        return weights

    def _selected(self, throw: Throw) -> Weights:
        if throw.explode is not None:
            raise Refusal(f"{throw} both explodes and drops dice, so it has no exact odds. It can be rolled.")
        die = self._one_die(throw)
        self._charge(comb(len(die) + throw.count - 1, throw.count) * throw.count * 4)
        kept = throw.kept(throw.count)
        weights: Weights = defaultdict(int)
        for values in combinations_with_replacement(sorted(die), throw.count):
            orders = factorial(throw.count) // prod(map(factorial, Counter(values).values()))
            weights[sum(values[kept.start : kept.stop])] += orders * prod(die[value] for value in values)
        return weights


def _continued(first: Weights, face: int, then: Weights, keeping: int) -> Weights:
    """A die that, on one face, is followed by another throw."""
    whole = sum(then.values())
    weights = defaultdict(int, {value: weight * whole for value, weight in first.items() if value != face})
    for value, weight in then.items():
        weights[keeping + value] += first[face] * weight
    return weights
