"""A map of a fight, as data. All of its text can be drawn, and anyone may know all that it shows."""

from dataclasses import dataclass
from enum import IntEnum

from rules.core.ground import Spot


class Hurt(IntEnum):
    """How a fighter looks."""

    NOT = 0
    SOME = 1
    BADLY = 2
    DOWN = 3
    DEAD = 4


@dataclass(frozen=True)
class Token:
    """A token is one fighter."""

    tag: str  # A letter or two, and any number.
    name: str  # It is empty if it can't be drawn.
    side: int  # Its place in the map's `sides`.
    hurt: Hurt
    has_the_turn: bool


@dataclass(frozen=True)
class Station:
    """A station is a spot with whoever stands there. One in the open has no name."""

    spot: Spot
    name: str
    cover: int
    tokens: tuple[Token, ...]


@dataclass(frozen=True)
class Map:
    """Two that are equal are drawn alike."""

    stations: tuple[Station, ...]
    sides: tuple[str, ...]  # The party, the foes, and any others.

    @property
    def tokens(self) -> list[Token]:
        """Every fighter on it."""
        return [token for station in self.stations for token in station.tokens]
