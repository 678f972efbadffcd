"""What a game with tables of wounds supplies, so that a GM can change them by command."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from rules.core.game_file import R
from rules.core.model import C
from rules.core.requests import Damage
from rules.game.parts.part import Part

Changes = dict[str, Any]  # All of the table's changes to the game's file.


@dataclass(frozen=True)
class OtherReading:
    """It is another way to read a row that the source leaves in doubt."""

    kind: str
    level: str
    automatic: str
    shock: str


class WoundTables(Part[C, R]):
    """A kind is a type of damage. Each method that gives changes may give some that can't be played."""

    @abstractmethod
    def kinds(self) -> list[str]:
        """List the types of damage."""

    @abstractmethod
    def rows(self, kind: str) -> dict[str, tuple[str, str]]:
        """Give a type's automatic effects and those of its Shock Test, by level."""

    @abstractmethod
    def is_own(self, kind: str, level: str) -> bool:
        """Say whether a row is the table's own."""

    @abstractmethod
    def other_readings(self) -> list[OtherReading]:
        """List the other reading of each row that is in doubt, but for those that the table has taken."""

    @abstractmethod
    def with_row(self, kind: str, level: str, automatic: str | None, shock: str | None) -> Changes:
        """Give the changes with a row's cells replaced. One that is None stays as it is."""

    @abstractmethod
    def with_likeness(self, kind: str, like: str) -> Changes:
        """Give the changes with a type, new or not, that has another's table but for its own rows."""

    @abstractmethod
    def without(self, kind: str, level: str | None) -> Changes:
        """Give the changes without the table's own row, or with no level without all its own of that type."""

    @abstractmethod
    def typical_hit(self, kind: str, level: str) -> Damage:
        """Give a hit that leaves an ordinary, unarmoured character a wound of this level."""
