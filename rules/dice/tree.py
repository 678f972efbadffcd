"""A dice expression as data. Printing a node shows how it was read."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from rules.basics.errors import Refusal

# Keeps every roll short, and the odds of exploding dice finite.
LONGEST_CHAIN = 20
MOST_DICE = 1000
LARGEST_NUMBER = 1_000_000


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That divides by zero.")
    return left // right


def _as_a_number(question: Callable[[int, int], object]) -> Callable[[int, int], int]:
    return lambda left, right: 1 if question(left, right) else 0


COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "≠": operator.ne,
}
# A typed roll has only the first four. The others are for a game's formulas.
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": _divide,
    "and": _as_a_number(lambda left, right: left and right),
    "or": _as_a_number(lambda left, right: left or right),
    **{sign: _as_a_number(comparison) for sign, comparison in COMPARISONS.items()},
}
EXTREMES: dict[str, Callable[..., int]] = {"max": max, "min": min}


@dataclass(frozen=True)
class Number:
    """It is a plain number, which is never negative."""

    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Span:
    """It holds the numbers from `low` to `high`. An end that is None is open."""

    low: int | None
    high: int | None

    def __contains__(self, number: int) -> bool:
        if self.low is not None and number < self.low:
            return False
        return self.high is None or number <= self.high

    def faces(self, sides: int) -> range:
        """Give those of its numbers that a die with so many sides can show."""
        low = 1 if self.low is None else max(1, self.low)
        high = sides if self.high is None else min(sides, self.high)
        return range(low, high + 1)

    def __str__(self) -> str:
        if self.low is None:
            return f"≤{self.high}"
        if self.high is None:
            return f"≥{self.low}"
        return f"={self.low}"


@dataclass(frozen=True)
class Throw:
    """It stands for dice of one kind. What is done to them happens in the order of these fields."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Span | None = None
    reroll_again: bool = False
    explode: Span | None = None
    explode_once: bool = False
    compound: bool = False  # A die and those that it explodes into count as one die.
    floor: int | None = None
    ceiling: int | None = None
    selections: tuple[tuple[str, int], ...] = ()  # Each "kh", "kl", "dh" or "dl", and how many dice.
    success: Span | None = None
    failure: Span | None = None

    @property
    def most_rerolls(self) -> int:
        return LONGEST_CHAIN if self.reroll_again else 1

    @property
    def most_explosions(self) -> int:
        return 1 if self.explode_once else LONGEST_CHAIN

    def value(self, face: int) -> int:
        """Give what a face counts as: −1 to 1 on a Fudge die, or else itself within any floor and ceiling."""
        if self.fudge:
            return face - 2
        if self.floor is not None:
            face = max(face, self.floor)
        if self.ceiling is not None:
            face = min(face, self.ceiling)
        return face

    def score(self, value: int) -> int:
        """Give what a die that is kept adds to the total: its value, or 1, 0 or −1 if successes count."""
        if self.success is None:
            return value
        if self.failure and value in self.failure:
            return -1
        return int(value in self.success)

    def kept(self, count: int) -> range:
        """Give the places that are kept among so many dice, once those are sorted from the lowest."""
        places = range(count)
        for how, number in self.selections:
            rest = max(0, len(places) - number)
            match how:
                case "kh":
                    places = places[rest:]
                case "kl":
                    places = places[:number]
                case "dh":
                    places = places[:rest]
                case "dl":
                    places = places[number:]
        return places

    def __str__(self) -> str:
        sides = "F" if self.fudge else self.sides
        text = f"{self.count}d{sides}"
        if self.reroll:
            text += "rr" if self.reroll_again else "r"
            text += str(self.reroll).removeprefix("=")
        text += self._explosion()
        if self.floor is not None:
            text += f"mi{self.floor}"
        if self.ceiling is not None:
            text += f"ma{self.ceiling}"
        for how, number in self.selections:
            text += f"{how}{number}"
        if self.success:
            text += f"t{self.success}"
        if self.failure:
            text += f"f{self.failure}"
        return text

    def _explosion(self) -> str:
        """Write how it explodes in short notation. It is empty if it doesn't."""
        if self.explode is None:
            return ""
        faces = str(self.explode).removeprefix("=")
        on_the_highest = faces == str(self.sides)
        if self.explode_once:
            return f"xo{faces}"
        if self.compound:
            return "!!" if on_the_highest else f"!!{faces}"
        if on_the_highest:
            return "!"
        # After an e, a sign would compare the total.
        return f"e{faces}" if faces.isdigit() else f"x{faces}"


@dataclass(frozen=True)
class Operation:
    """It joins two expressions with one of the `OPERATORS`."""

    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


@dataclass(frozen=True)
class Wrapped:
    """It puts brackets, a label or a minus sign round an expression."""

    inner: "Node"
    before: str = ""
    after: str = ""

    @property
    def factor(self) -> int:
        """It is −1 if this is a minus sign, and otherwise 1."""
        return -1 if self.before == "−" else 1

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"


@dataclass(frozen=True)
class Extreme:
    """It is the highest or the lowest of two expressions or more, or the sum of several such."""

    function: str  # One of the `EXTREMES`.
    among: tuple["Node", ...]
    keeps: int = 1

    def total(self, values: Iterable[int]) -> int:
        """Add up the values that are kept, given one for each part."""
        best_first = sorted(values, reverse=self.function == "max")
        return sum(best_first[: self.keeps])

    def written(self, parts: Iterable[str]) -> str:
        """Write it out, given a text for each part."""
        listed = ", ".join(parts)
        if self.keeps == 1:
            return f"{self.function}({listed})"
        how = "kh" if self.function == "max" else "kl"
        return "{" + listed + "}" + f"{how}{self.keeps}"

    def __str__(self) -> str:
        return self.written(map(str, self.among))


Node = Number | Throw | Operation | Wrapped | Extreme


@dataclass(frozen=True)
class Expression:
    """It is one of the separate rolls in a line of dice."""

    node: Node
    comparison: tuple[str, Node] | None = None
    comment: str = ""
    hint: str = field(default="", compare=False)  # How to write what may have been meant instead.


def throws(node: Node) -> Iterator[Throw]:
    """Give each throw in an expression, from left to right."""
    waiting = [node]
    while waiting:
        match waiting.pop():
            case Throw() as throw:
                yield throw
            case Operation() as operation:
                waiting += (operation.right, operation.left)
            case Wrapped() as wrapped:
                waiting.append(wrapped.inner)
            case Extreme() as extreme:
                waiting += reversed(extreme.among)
