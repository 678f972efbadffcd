"""The rules' only source of chance."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rules.dice.evaluate import Die, evaluate
from rules.dice.tallies import Tally, tally
from rules.dice.tree import Node, Span

Faces = tuple[int, ...]


class Fall(NamedTuple):
    """It says how some expressions that were rolled together have fallen."""

    totals: tuple[int, ...]
    tally: Tally  # Of the first one's dice.
    workings: tuple[str, ...]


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
        return tuple([self.die(sides) for _ in range(count)])

    def count_ones(self, count: int, sides: int) -> Faces:
        """Throw several dice, for a rule to which only the number of ones matters."""
        return tuple(self.die(sides) for _ in range(count))

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        """Roll an expression, and give its total and its working.

        Totals for which `comes_to` gives the same must be adjacent.
        """
        return evaluate(node, self.die)

    def together(
        self, nodes: tuple[Node, ...], watched: tuple[Span, ...], comes_to: Callable[[Fall], Hashable]
    ) -> Fall:
        """Roll some expressions as one throw, and count the first one's dice that show the watched faces."""
        shown: list[int] = []
        rolled = [evaluate(nodes[0], self.die, shown)]
        rolled += [evaluate(node, self.die) for node in nodes[1:]]
        totals, workings = zip(*rolled, strict=True)
        return Fall(totals, tally(shown, watched), workings)


def trial_dice() -> Dice:
    """Give dice that always show 1 and aren't the table's, for trying whether a rule is refused."""
    return Dice(lambda sides: 1)


class SharedRoll:
    """It gives each of several the dice that the first of them rolled, or only the first `most` of those."""

    def __init__(self, dice: Dice, most: int | None = None) -> None:
        self._dice = dice
        self._most = most
        self._thrown: list[tuple[int, int]] = []  # Each die's sides and face.

    def for_next(self) -> Dice:
        """Give the dice for the next of them, which repeat the shared faces and then roll anew."""
        shared = self._thrown[: self._most]

        def die(sides: int) -> int:
            if shared:
                its_sides, face = shared.pop(0)
                # A sheet may give one of them a die of another size.
                return face if its_sides == sides else self._dice.die(sides)
            return self._roll(sides)

        return Dice(die)

    def _roll(self, sides: int) -> int:
        face = self._dice.die(sides)
        self._thrown.append((sides, face))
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

    def together(
        self, nodes: tuple[Node, ...], watched: tuple[Span, ...], comes_to: Callable[[Fall], Hashable]
    ) -> Fall:
        return self._dice.together(nodes, watched, lambda fall: (fall.totals, comes_to(fall)))
