"""The exact distribution of a dice expression, as integer weights."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import lru_cache
from itertools import product
from math import comb, prod
from operator import add

from rules.basics.errors import TooManyWays
from rules.dice.tree import EXTREMES, LONGEST_CHAIN, OPERATORS, Extreme, Node, Number, Operation, Throw, Wrapped

Weights = dict[int, int]
Marked = dict[tuple[int, int], int]  # Each total comes with a mark, and the marks of dice add up.

# Odds have to come at once, so an expression gets this many multiplications and distinct totals.
_MOST_WORK = 40_000
_MOST_TOTALS = 500
_BITS_IN_A_MULTIPLICATION = 5000  # Longer weights are charged as several.


def distribution(node: Node) -> Weights:
    """Give the weight of each total that an expression can have. One that is too much work is refused."""
    weights, _ = weighed(node)
    return weights


@lru_cache(maxsize=64)
def weighed(node: Node) -> tuple[Weights, int]:
    """Give an expression's distribution, and how much work that takes."""
    weigher = Weigher(node)
    return weigher.of(node), weigher.work


class Weigher:
    """It works out the weights of an expression's parts, and keeps count of the work that takes."""

    def __init__(self, whole: Node) -> None:
        self._whole = whole
        self.work = 0

    def charge(self, work: int, totals: int = 0) -> None:
        """Count some more work, and refuse if it or the number of totals is now too great."""
        self.work += work
        if self.work > _MOST_WORK or totals > _MOST_TOTALS:
            raise TooManyWays(f"{self._whole} can fall too many ways for exact odds. It can still be rolled.")

    def of(self, node: Node) -> Weights:
        match node:
            case Number():
                return {node.value: 1}
            case Throw():
                return self._throw(node)
            case Operation():
                return self._combine(self.of(node.left), self.of(node.right), OPERATORS[node.sign])
            case Extreme() if node.keeps > 1:
                return self._several_kept(node)
            case Extreme():
                weights = self.of(node.among[0])
                for other in node.among[1:]:
                    weights = self._combine(weights, self.of(other), EXTREMES[node.function])
                return weights
            case Wrapped():
                return {node.factor * value: weight for value, weight in self.of(node.inner).items()}

    def _combine(self, left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
        """Give the weights of an operation on two independent values."""
        size = 1 + max(left.values()).bit_length() // _BITS_IN_A_MULTIPLICATION
        self.charge(len(left) * len(right) * size)
        combined: Weights = defaultdict(int)
        for a, a_weight in left.items():
            for b, b_weight in right.items():
                combined[operation(a, b)] += a_weight * b_weight
        self.charge(work=0, totals=len(combined))
        return combined

    def _several_kept(self, node: Extreme) -> Weights:
        """Give the weights of a set that keeps several parts, by trying every way that they can fall."""
        parts = [self.of(part) for part in node.among]
        self.charge(prod(map(len, parts)) * len(parts))
        weights: Weights = defaultdict(int)
        for fall in product(*(part.items() for part in parts)):
            values, shares = zip(*fall, strict=True)
            weights[node.total(values)] += prod(shares)
        self.charge(work=0, totals=len(weights))
        return weights

    def _first_face(self, throw: Throw) -> Weights:
        """Give the weights of how a die lies once any rerolls are over."""
        self.charge(throw.sides * LONGEST_CHAIN, totals=throw.sides)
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

    def _chain(self, throw: Throw, first: Weights, worth: Callable[[int], int]) -> Weights:
        """Give the weights of the summed worth of one die and all that it explodes into."""
        if throw.explode is None:
            return _mapped(first, worth)
        exploding = throw.explode.faces(throw.sides)
        fair = dict.fromkeys(range(1, throw.sides + 1), 1)
        chain = _mapped(fair, worth)
        # The chain is built from its last die back to its first, which alone can be rerolled.
        earlier_dice = [fair] * (throw.most_explosions - 1) + [first]
        for die in earlier_dice:
            self.charge(len(chain) * (len(exploding) - 1))
            chain = _continued(die, exploding, chain, worth)
        return chain

    def one_die(self, throw: Throw, faces: Container[int]) -> Weights:
        """Give the weights of one die, as far as it first shows one of these faces.

        They are of its value if the throw drops dice, and otherwise of what it adds to the total.
        """
        first = {face: weight for face, weight in self._first_face(throw).items() if face in faces}
        if throw.explode and not throw.compound:
            if throw.selections:
                raise TooManyWays(
                    f"{throw} both explodes and drops dice, so it has no exact odds. It can be rolled."
                )
            return self._chain(throw, first, lambda face: throw.score(throw.value(face)))
        values = _mapped(self._chain(throw, first, lambda face: face), throw.value)
        return values if throw.selections else _mapped(values, throw.score)

    def _throw(self, throw: Throw) -> Weights:
        die = self.one_die(throw, range(1, throw.sides + 1))
        if throw.selections:
            unmarked = {(value, 0): weight for value, weight in die.items()}
            return {total: weight for (total, _), weight in self.selected(throw, unmarked).items()}
        weights = {0: 1}
        for _ in range(throw.count):
            weights = self._combine(weights, die, add)
        return weights

    def selected(self, throw: Throw, die: Marked) -> Marked:
        """Give the weights of a throw that drops dice. Its dice are laid out in order, a value at a time."""
        kept = throw.kept(throw.count)
        by_number_laid: dict[int, Marked] = {0: {(0, 0): 1}}
        for (value, mark), weight in sorted(die.items()):
            further: dict[int, Marked] = defaultdict(lambda: defaultdict(int))
            for laid, so_far in by_number_laid.items():
                left = throw.count - laid
                self.charge(3 * (len(so_far) + 2) * (left + 1))
                for more in range(left + 1):
                    number_kept = len(range(max(laid, kept.start), min(laid + more, kept.stop)))
                    added = number_kept * throw.score(value)
                    ways = comb(left, more) * weight**more
                    for (total, marks), earlier in so_far.items():
                        further[laid + more][total + added, marks + more * mark] += earlier * ways
            by_number_laid = further
        return by_number_laid[throw.count]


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
