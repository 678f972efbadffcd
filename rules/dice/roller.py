"""The rules' only source of chance."""

from collections.abc import Callable, Hashable

from rules.dice.evaluate import Die, evaluate
from rules.dice.tree import Node

Faces = tuple[int, ...]


class Dice:
    """Throws dice with `die(sides)`, and remembers them in `thrown` as (sides, face).

    With each throw, a rule says what the throw can come to. Play has no use for that, but the odds
    follow one throw of each kind rather than every face.
    """

    def __init__(self, die: Die) -> None:
        self._die = die
        self.thrown: list[tuple[int, int]] = []

    def die(self, sides: int) -> int:
        face = self._die(sides)
        self.thrown.append((sides, face))
        return face

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        return tuple(self.die(sides) for _ in range(count))

    def count_ones(self, count: int, sides: int) -> Faces:
        """A throw in which only the number of ones matters."""
        return tuple(self.die(sides) for _ in range(count))

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        """The total of a dice expression, and its working. Totals that come to the same must be adjacent."""
        return evaluate(node, self.die)


def trial_dice() -> Dice:
    """For trying a rule out, to see whether it is refused. They aren't the table's, and always show 1."""
    return Dice(lambda sides: 1)


class SharedRoll:
    """Gives each of several the dice that the first of them rolled, or only the first `most` of those."""

    def __init__(self, dice: Dice, most: int | None = None) -> None:
        self._dice = dice
        self._most = most
        self._faces: list[int] = []

    def for_next(self) -> Dice:
        rolled = iter(self._faces[: self._most])
        return Dice(lambda sides: next(rolled, None) or self._roll(sides))

    def _roll(self, sides: int) -> int:
        self._faces.append(self._dice.die(sides))
        return self._faces[-1]


class ByTotal(Dice):
    """For rolls whose margins are compared, so that the odds have to tell every total apart."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice.die)
        self._dice = dice

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        return self._dice.roll(count, sides, lambda faces: (sum(faces), comes_to(faces)))

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        return self._dice.expression(node, lambda total: total)
