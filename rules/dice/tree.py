"""A dice expression as data. Printing a node shows how it was read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.core.errors import Refusal

# Keeps every roll short, and the odds of exploding dice finite.
LONGEST_CHAIN = 20


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That divides by zero.")
    return left // right


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": _divide,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Throw:
    count: int
    sides: int
    fudge: bool = False
    reroll: int | None = None
    reroll_again: bool = False
    explode: int | None = None
    selections: tuple[tuple[str, int], ...] = ()  # Each "kh", "kl", "dh" or "dl", and how many dice.

    def value(self, face: int) -> int:
        return face - 2 if self.fudge else face

    def kept(self, count: int) -> range:
        """The places that count among so many dice, sorted from the lowest."""
        places = range(count)
        for how, number in self.selections:
            rest = max(0, len(places) - number)
            start, stop = {"kh": (rest, None), "kl": (0, number), "dh": (0, rest), "dl": (number, None)}[how]
            places = places[start:stop]
        return places

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll is not None:
            text += f"{'rr' if self.reroll_again else 'r'}{self.reroll}"
        if self.explode is not None:
            text += "!" if self.explode == self.sides else f"e{self.explode}"
        return text + "".join(f"{how}{number}" for how, number in self.selections)


@dataclass(frozen=True)
class Operation:
    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


@dataclass(frozen=True)
class Wrapped:
    """Brackets, a label or a minus sign round an expression."""

    inner: "Node"
    before: str = ""
    after: str = ""

    @property
    def factor(self) -> int:
        return -1 if self.before == "−" else 1

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"


Node = Number | Throw | Operation | Wrapped


@dataclass(frozen=True)
class Expression:
    """One of the separate rolls in a line of dice."""

    node: Node
    comparison: tuple[str, Node] | None = None
    comment: str = ""


def throws(node: Node) -> Iterator[Throw]:
    waiting = [node]
    while waiting:
        match waiting.pop():
            case Throw() as throw:
                yield throw
            case Operation() as operation:
                waiting += (operation.right, operation.left)
            case Wrapped() as wrapped:
                waiting.append(wrapped.inner)
