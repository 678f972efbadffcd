"""The rules' only source of chance."""

from collections.abc import Callable, Hashable

from rules.dice.evaluate import Die, evaluate
from rules.dice.tree import Node

Faces = tuple[int, ...]


class Dice:
    """It throws dice with `die(sides)`, and remembers them in `thrown` as (sides, face).

    With each throw, a rule says what the throw can come to. Play has no use for that, but the odds
    follow one throw of each kind rather than every face.
    """

    def __init__(self, die: Die) -> None:
        self._die = die
        self.thrown: list[tuple[int, int]] = []

    def die(self, sides: int) -> int:
        """Throw one die. The odds can't follow this, since it doesn't say what it can come to."""
        face = self._die(sides)
        self.thrown.append((sides, face))
        return face

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        """Throw several dice. `comes_to` gives equal values for faces that the rule treats alike."""
        return tuple(self.die(sides) for _ in range(count))

    def count_ones(self, count: int, sides: int) -> Faces:
        """Throw several dice, for a rule to which only the number of ones matters."""
        return tuple(self.die(sides) for _ in range(count))

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        """Roll an expression, and give its total and its working.

        Totals for which `comes_to` gives the same must be adjacent.
        """
        return evaluate(node, self.die)


def trial_dice() -> Dice:
    """Give dice that always show 1 and aren't the table's, for trying whether a rule is refused."""
    return Dice(lambda sides: 1)


class SharedRoll:
    """It gives each of several the dice that the first of them rolled, or only the first `most` of those."""

    def __init__(self, dice: Dice, most: int | None = None) -> None:
        self._dice = dice
        self._most = most
        self._faces: list[int] = []

    def for_next(self) -> Dice:
        """Give the dice for the next of them, which repeat the shared faces and then roll anew."""
        shared = self._faces[: self._most]

        def die(sides: int) -> int:
            if shared:
                return shared.pop(0)
            return self._roll(sides)

        return Dice(die)

    def _roll(self, sides: int) -> int:
        face = self._dice.die(sides)
        self._faces.append(face)
        return face


class ByTotal(Dice):
    """It makes the odds tell every total apart, for rolls whose margins are compared."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice.die)
        self._dice = dice

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        return self._dice.roll(count, sides, lambda faces: (sum(faces), comes_to(faces)))

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        return self._dice.expression(node, lambda total: total)
