"""The exact distribution of a dice expression, as integer weights."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import add

from rules.basics.errors import Refusal
from rules.dice.tree import LONGEST_CHAIN, OPERATORS, Node, Number, Operation, Throw, Wrapped

Weights = dict[int, int]

# Odds have to come at once, so an expression gets this many multiplications and distinct totals.
_MOST_WORK = 40_000
_MOST_TOTALS = 500
_BITS_IN_A_MULTIPLICATION = 5000  # Longer weights are charged as several.


@lru_cache(maxsize=16)
def distribution(node: Node) -> Weights:
    """Give the weight of each total that an expression can have. One that is too much work is refused."""
    return _Weigher(node).of(node)


class _Weigher:
    """It works out the weights of an expression's parts, and keeps count of the work that takes."""

    def __init__(self, whole: Node) -> None:
        self._whole = whole
        self._work = 0

    def _charge(self, work: int, totals: int = 0) -> None:
        """Count some more work, and refuse if it or the number of totals is now too great."""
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
        """Give the weights of an operation on two independent values."""
        size = 1 + max(left.values()).bit_length() // _BITS_IN_A_MULTIPLICATION
        self._charge(len(left) * len(right) * size)
        combined: Weights = defaultdict(int)
        for a, a_weight in left.items():
            for b, b_weight in right.items():
                combined[operation(a, b)] += a_weight * b_weight
        self._charge(work=0, totals=len(combined))
        return combined

    def _first_face(self, throw: Throw) -> Weights:
        """Give the weights of how a die lies once any rerolls are over."""
        self._charge(throw.sides * LONGEST_CHAIN, totals=throw.sides)
        faces = range(1, throw.sides + 1)
        weights = dict.fromkeys(faces, 1)
        if throw.reroll:
            again = throw.reroll.faces(throw.sides)
            for _ in range(throw.most_rerolls):
                whole = sum(weights.values())
                weights = {face: len(again) * weight for face, weight in weights.items()}
                for face in faces:
                    if face not in again:
                        weights[face] += whole
        return weights

    def _chain(self, throw: Throw, worth: Callable[[int], int]) -> Weights:
        """Give the weights of the summed worth of one die and all that it explodes into."""
        first = self._first_face(throw)
        if throw.explode is None:
            return _mapped(first, worth)
        exploding = throw.explode.faces(throw.sides)
        fair = dict.fromkeys(first, 1)
        chain = _mapped(fair, worth)
        # The chain is built from its last die back to its first, which alone can be rerolled.
        earlier_dice = [fair] * (throw.most_explosions - 1) + [first]
        for die in earlier_dice:
            self._charge(len(chain) * (len(exploding) - 1))
            chain = _continued(die, exploding, chain, worth)
        return chain

    def _values(self, throw: Throw) -> Weights:
        """Give the weights of the value of a die that stays one die, even if it explodes."""
        faces = self._chain(throw, lambda face: face)
        return _mapped(faces, throw.value)

    def _summed(self, throw: Throw) -> Weights:
        """Give the weights of a throw that keeps all its dice."""
        if throw.compound:
            die = _mapped(self._values(throw), throw.score)
        else:
            die = self._chain(throw, lambda face: throw.score(throw.value(face)))
        weights = {0: 1}
        for _ in range(throw.count):
            weights = self._combine(weights, die, add)
        return weights

    def _selected(self, throw: Throw) -> Weights:
        """Give the weights of a throw that drops dice, by going through every sorted set of values."""
        if throw.explode and not throw.compound:
            raise Refusal(f"{throw} both explodes and drops dice, so it has no exact odds. It can be rolled.")
        die = self._values(throw)
        sorted_sets = comb(len(die) + throw.count - 1, throw.count)
        self._charge(sorted_sets * throw.count * 4)
        kept = throw.kept(throw.count)
        weights: Weights = defaultdict(int)
        for values in combinations_with_replacement(sorted(die), throw.count):
            repeats = Counter(values).values()
            orders = factorial(throw.count) // prod(map(factorial, repeats))
            total = sum(map(throw.score, values[kept.start : kept.stop]))
            weights[total] += orders * prod(die[value] for value in values)
        return weights


def _mapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    mapped: Weights = defaultdict(int)
    for value, weight in weights.items():
        mapped[change(value)] += weight
    return mapped


def _continued(first: Weights, exploding: range, then: Weights, worth: Callable[[int], int]) -> Weights:
    """Give the weights of a die that, on its exploding faces, is followed by the throw `then`."""
    whole = sum(then.values())
    weights: Weights = defaultdict(int)
    for face, weight in first.items():
        own = worth(face)
        if face in exploding:
            for value, later in then.items():
                weights[own + value] += weight * later
        else:
            weights[own] += weight * whole
    return weights
