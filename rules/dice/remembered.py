"""What a rule has come to before, so that throwing its dice is enough to know what it comes to again.

It rests on what the odds rest on: a rule does the same for all falls of a throw that come to the same.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from rules.dice.roller import Dice, Faces, Fall
from rules.dice.tree import Node, Span

T = TypeVar("T")


class Throw(NamedTuple):
    """It is one throw that a rule has made."""

    again: Callable[[Dice], Hashable]  # It makes the same throw anew, and gives what that comes to.
    came_to: Hashable


@dataclass(slots=True)
class _Step(Generic[T]):
    """It is a point in a rule, which either throws next or has its outcome. One not yet met has neither."""

    throw: Callable[[Dice], Hashable] | None = None
    after: dict[Hashable, "_Step[T]"] = field(default_factory=dict)
    outcome: T | None = None


class Remembered(Generic[T]):
    """It holds the outcomes of one rule. A case is all that the rule depends on, but for its dice."""

    def __init__(self) -> None:
        self._cases: dict[Hashable, _Step[T]] = {}

    def __len__(self) -> int:
        return len(self._cases)

    def recall(self, case: Hashable, dice: Dice) -> T | None:
        """Throw as the rule would, and give the outcome. It stops, with None, at a fall that is new."""
        step = self._cases.get(case)
        while step and step.throw:
            step = step.after.get(step.throw(dice))
        return step.outcome if step else None

    def learn(self, case: Hashable, throws: Sequence[Throw], outcome: T) -> None:
        """Keep what these throws led to."""
        step = self._cases.setdefault(case, _Step())
        for throw in throws:
            step.throw = throw.again
            step = step.after.setdefault(throw.came_to, _Step())
        step.outcome = outcome


class Noting(Dice):
    """It shows first the faces that a recall has thrown already, and notes each throw for `learn`."""

    def __init__(self, dice: Dice, thrown_already: Sequence[tuple[int, int]]) -> None:
        faces = [face for _, face in thrown_already]
        super().__init__(lambda sides: faces.pop(0) if faces else dice.die(sides))
        self.throws: list[Throw] = []

    def roll(self, count: int, sides: int, comes_to: Callable[[Faces], Hashable]) -> Faces:
        known: dict[Faces, Hashable] = {}

        def again(dice: Dice) -> Hashable:
            faces = dice.roll(count, sides, comes_to)
            if faces not in known:
                known[faces] = comes_to(faces)
            return known[faces]

        faces = super().roll(count, sides, comes_to)
        self.throws.append(Throw(again, comes_to(faces)))
        return faces

    def count_ones(self, count: int, sides: int) -> Faces:
        faces = super().count_ones(count, sides)
        self.throws.append(Throw(lambda dice: dice.count_ones(count, sides).count(1), faces.count(1)))
        return faces

    def expression(self, node: Node, comes_to: Callable[[int], Hashable]) -> tuple[int, str]:
        total, working = super().expression(node, comes_to)
        self.throws.append(Throw(lambda dice: comes_to(dice.expression(node, comes_to)[0]), comes_to(total)))
        return total, working

    def together(
        self, nodes: tuple[Node, ...], watched: tuple[Span, ...], comes_to: Callable[[Fall], Hashable]
    ) -> Fall:
        fall = super().together(nodes, watched, comes_to)
        self.throws.append(
            Throw(lambda dice: comes_to(dice.together(nodes, watched, comes_to)), comes_to(fall))
        )
        return fall
