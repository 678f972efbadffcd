"""A game file's formula, as a tree. With a character's figures it comes to a number, or to dice to roll."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.basics.errors import Refusal
from rules.dice import named, tree, tweaks
from rules.dice.tree import OPERATORS, Node, Span, Throw

LARGEST_FIGURE = 10**9  # Formulas that multiply each other would otherwise grow without bound.
MOST_IN_A_THROW = 100

Figures = Mapping[str, int]
NamedDice = Mapping[str, Node]  # What each name that stands for dice is this time.

_NO_DICE = tree.Number(0)


@dataclass(frozen=True)
class Formula:
    """Each kind of formula says what it is made of, and what it comes to."""

    @property
    def parts(self) -> tuple["Formula", ...]:
        return ()

    def walk(self) -> Iterator["Formula"]:
        """Give itself, and every formula inside it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each figure that it needs, once."""
        return tuple(dict.fromkeys(part.name for part in self.walk() if isinstance(part, Figure)))

    @cached_property
    def has_dice(self) -> bool:
        return any(isinstance(part, Dice | DiceName) for part in self.walk())

    def work_out(self, figures: Figures) -> int:
        """Give the number that it comes to. It must have no dice."""
        raise NotImplementedError

    def deciding(self, figures: Figures) -> "Formula":
        """Give the part that says what it comes to, such as the answer that an `if` chooses."""
        return self

    def as_dice(self, figures: Figures, dice: NamedDice) -> Node:
        """Give it as an expression to roll, in which all that has no dice is worked out already."""
        if self.has_dice:
            return self._with_dice(figures, dice)
        return named.figure(self.work_out(figures))

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        raise NotImplementedError


@dataclass(frozen=True)
class Constant(Formula):
    value: int

    def work_out(self, figures: Figures) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Figure(Formula):
    name: str

    def work_out(self, figures: Figures) -> int:
        return figures[self.name]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Count(Figure):
    """It is the number of dice that show one of some faces."""

    faces: Span


@dataclass(frozen=True)
class DiceName(Formula):
    """It is a name that stands for dice, as a weapon's does."""

    name: str

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        node = dice[self.name]
        if isinstance(node, tree.Operation):
            return tree.Wrapped(node, before="(", after=")")
        return node

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Brackets(Formula):
    inner: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.inner,)

    def work_out(self, figures: Figures) -> int:
        return self.inner.work_out(figures)

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        return tree.Wrapped(self.inner.as_dice(figures, dice), before="(", after=")")

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Negated(Formula):
    inner: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.inner,)

    def work_out(self, figures: Figures) -> int:
        return -self.inner.work_out(figures)

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        return tree.Wrapped(self.inner.as_dice(figures, dice), before="−")

    def __str__(self) -> str:
        return f"−{self.inner}"


@dataclass(frozen=True)
class Operation(Formula):
    """It joins two formulas with one of the `OPERATORS`. What is true comes to 1, and what is false to 0."""

    left: Formula
    sign: str
    right: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.left, self.right

    def work_out(self, figures: Figures) -> int:
        left, right = self.left.work_out(figures), self.right.work_out(figures)
        if self.sign == "÷" and right == 0:
            return 0  # A refusal would leave a sheet that nobody could show or mend.
        value = int(OPERATORS[self.sign](left, right))
        return max(-LARGEST_FIGURE, min(value, LARGEST_FIGURE))

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        left, right = self.left.as_dice(figures, dice), self.right.as_dice(figures, dice)
        if self.sign == "÷" and right == _NO_DICE:
            return _NO_DICE
        if self.sign in {"+", "−"} and right == _NO_DICE:
            return left
        if self.sign == "+" and isinstance(right, tree.Wrapped) and right.factor < 0:
            return tree.Operation(left, "−", right.inner)
        return tree.Operation(left, self.sign, right)

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


@dataclass(frozen=True)
class Extreme(Formula):
    """It is the `max` or the `min` of some formulas."""

    function: str
    among: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.among

    def work_out(self, figures: Figures) -> int:
        return tree.EXTREMES[self.function](part.work_out(figures) for part in self.among)

    def deciding(self, figures: Figures) -> Formula:
        if self.has_dice:
            return self
        value = self.work_out(figures)
        return next(part for part in self.among if part.work_out(figures) == value).deciding(figures)

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        return tree.Extreme(self.function, tuple(part.as_dice(figures, dice) for part in self.among))

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.among))})"


@dataclass(frozen=True)
class If(Formula):
    condition: Formula
    then: Formula
    otherwise: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.condition, self.then, self.otherwise

    def deciding(self, figures: Figures) -> Formula:
        chosen = self.then if self.condition.work_out(figures) else self.otherwise
        return chosen.deciding(figures)

    def work_out(self, figures: Figures) -> int:
        return self.deciding(figures).work_out(figures)

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        node = self.deciding(figures).as_dice(figures, dice)
        if isinstance(node, tree.Operation):
            return tree.Wrapped(node, before="(", after=")")
        return node

    def __str__(self) -> str:
        return f"if({self.condition}, {self.then}, {self.otherwise})"


@dataclass(frozen=True)
class Tweak:
    """It is something done to dice, such as kh3. Its number may come from the sheet."""

    how: str
    number: Formula | None = None

    def __str__(self) -> str:
        return f"{self.how}{self.number or ''}"


@dataclass(frozen=True)
class Dice(Formula):
    """It is one throw. Too few dice or sides come to 0, since a sheet's figures may give any number."""

    count: Formula
    sides: Formula | None  # None for Fudge dice.
    tweaks: tuple[Tweak, ...] = ()

    @property
    def parts(self) -> tuple[Formula, ...]:
        numbers = [self.count, self.sides, *(tweak.number for tweak in self.tweaks)]
        return tuple(number for number in numbers if number)

    def _with_dice(self, figures: Figures, dice: NamedDice) -> Node:
        count = self.count.work_out(figures)
        sides = self.sides.work_out(figures) if self.sides else 3
        if count < 1 or sides < 1:
            return _NO_DICE
        if count > MOST_IN_A_THROW:
            raise Refusal(f"{self} comes to {count:,} dice, and a formula can throw {MOST_IN_A_THROW} at once.")
        throw = Throw(count, min(sides, tree.LARGEST_NUMBER), fudge=self.sides is None)
        for tweak in self.tweaks:
            throw = _tweaked(throw, tweak, figures)
        if not throw.kept(throw.count):
            return _NO_DICE
        return throw

    def __str__(self) -> str:
        return f"{self.count}d{self.sides or 'F'}{''.join(map(str, self.tweaks))}"


def _tweaked(throw: Throw, tweak: Tweak, figures: Figures) -> Throw:
    if tweak.number is None:
        return tweaks.tweaked(throw, tweak.how)
    number = min(tweak.number.work_out(figures), tree.LARGEST_NUMBER)
    if tweak.how in tweaks.SELECTIONS:
        # A pool may be too small for what it drops. A typed roll is refused then, but this comes to 0.
        selection = (tweaks.SELECTIONS[tweak.how], max(0, number))
        return replace(throw, selections=(*throw.selections, selection))
    return tweaks.tweaked(throw, f"{tweak.how}{max(1, number)}")


@dataclass(frozen=True)
class Term:
    """It is one of the things that a formula adds up or takes away."""

    formula: Formula
    sign: int = 1


def terms(formula: Formula, sign: int = 1) -> list[Term]:
    """Split a formula at its pluses and minuses, so that each part can be shown by name."""
    if isinstance(formula, Brackets):
        return terms(formula.inner, sign)
    if isinstance(formula, Negated):
        return terms(formula.inner, -sign)
    if isinstance(formula, Operation) and formula.sign in {"+", "−"}:
        sign_of_right = sign if formula.sign == "+" else -sign
        return terms(formula.left, sign) + terms(formula.right, sign_of_right)
    return [Term(formula, sign)]


def summed_dice(added: list[Term], figures: Figures, dice: NamedDice) -> Node:
    """Give some terms as one expression to roll. With no terms it is 0."""
    whole: Node | None = None
    for term in added:
        node = term.formula.as_dice(figures, dice)
        is_a_comparison = isinstance(node, tree.Operation) and node.sign not in {"×", "÷"}
        if is_a_comparison and (len(added) > 1 or term.sign < 0):
            node = tree.Wrapped(node, before="(", after=")")
        if whole is None:
            whole = node if term.sign > 0 else tree.Wrapped(node, before="−")
        elif node != _NO_DICE:
            whole = tree.Operation(whole, "+" if term.sign > 0 else "−", node)
    return whole or _NO_DICE
