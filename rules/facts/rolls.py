"""A roll that a rule has made."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.basics.audience import Audience
from rules.core.model import Who
from rules.core.steps import Modifier, total
from rules.dice.roller import Faces

SHOCK_TEST = "Shock Test"  # The one that a wound's row calls for. Bleed and Death tests are rolled alike.


class RollKind(Enum):
    """What a roll decides."""

    FIGURE = auto()  # An amount, or a place in the order of turns.
    CHECK = auto()
    ATTACK = auto()
    SHOCK = auto()
    LOCATION = auto()


class LesserGoal(NamedTuple):
    """One of the further goals that a single Shock Test is held against."""

    effect: str
    goal: int
    is_met: bool


@dataclass(frozen=True, slots=True)
class Rolled:
    by: Who
    kind: RollKind
    name: str  # As the rulebook has it, such as “Shock Test”.
    dice: Faces | str  # The faces, or the working of a dice expression.
    natural: int
    modifiers: tuple[Modifier, ...] = ()
    goal: tuple[Modifier, ...] = ()  # The parts that add up to it.
    success: bool | None = None
    under: bool = False  # The dice had to stay at or under the goal.
    goal_audience: Audience = Audience.EVERYONE
    special: str = ""  # The rulebook's name for what came up: a Blunder, a Jam or a hit location.
    quality: str = ""  # Its name for how good a success is.
    ante_from: str = ""  # The statistic at whose Rank its Ante started.
    is_a_blunder: bool = False
    is_a_graze: bool = False
    double: int = 0  # The face of a double that decided a Shock Test.
    lesser_goals: tuple[LesserGoal, ...] = ()
    shaping: tuple[Modifier, ...] = ()  # Figures that aren't added, such as those that make a pool of dice.
    is_secret: bool = False  # Its dice would give away the figures of a hidden NPC who didn't roll it.

    @property
    def total(self) -> int:
        return self.natural + total(self.modifiers)

    @property
    def margin(self) -> int:
        """By how much it succeeded. It is negative for a roll that fell short."""
        over = self.total - total(self.goal)
        return -over if self.under else over
