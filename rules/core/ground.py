"""The ground of a fight: its named places, and where each fighter stands. Every figure is in metres."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import dist
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.models import Count, Label, Model

MOST_LANDMARKS = 20
FURTHEST = 100_000
COVER_NAMES = ("", "cover", "heavy cover")  # By a landmark's `cover`.

_Coordinate = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]


def in_metres(length: float) -> str:
    """Write a length, such as “2.5 m” or “1,600 m”."""
    return f"{length:,.1f}".removesuffix(".0") + " m"


class Spot(NamedTuple):
    """It is a point on the ground, to a tenth of a metre. On a line, `y` is 0."""

    x: _Coordinate
    y: _Coordinate = 0

    def metres_to(self, other: "Spot") -> float:
        """Give the distance in a straight line."""
        return round(dist(self, other), 1)

    def towards(self, other: "Spot", metres: float) -> "Spot":
        """Give the spot that is so far along the way to another, which mustn't be this one."""
        share = metres / dist(self, other)
        return self.moved_by((other.x - self.x) * share, (other.y - self.y) * share)

    def moved_by(self, along_x: float, along_y: float) -> "Spot":
        """Give the spot that is so far from this one."""
        return Spot(round(self.x + along_x, 1), round(self.y + along_y, 1))

    def __str__(self) -> str:
        if not self.y:
            return in_metres(self.x)
        return f"{in_metres(self.x).removesuffix(' m')}/{in_metres(self.y)}"


class Landmark(Model):
    """A landmark is what players know as a place: a spot with a name, and perhaps cover."""

    name: Label
    spot: Spot
    cover: int = Field(0, ge=0, lt=len(COVER_NAMES))


def nearest(landmarks: tuple[Landmark, ...], spot: Spot) -> Landmark:
    """Give the landmark that is nearest to a spot."""
    return min(landmarks, key=lambda landmark: spot.metres_to(landmark.spot))


def require_distinct(landmarks: tuple[Landmark, ...]) -> None:
    """Refuse too many landmarks, or two that share a name or a spot."""
    if len(landmarks) > MOST_LANDMARKS:
        raise Refusal(f"A fight can have at most {MOST_LANDMARKS} places, and that would be {len(landmarks)}.")
    for number, landmark in enumerate(landmarks):
        for earlier in landmarks[:number]:
            if names.fold(earlier.name) == names.fold(landmark.name):
                raise Refusal(f"There are two places called {earlier.name}. Give each its own name.")
            if earlier.spot == landmark.spot:
                raise Refusal(f"{earlier.name} and {landmark.name} are both at {landmark.spot}. Move one.")


@dataclass(frozen=True, slots=True)
class Position:
    """It is where a character stands, with as much of their fight's ground as the rules need."""

    spot: Spot
    landmarks: tuple[Landmark, ...]
    fight: int = 0  # Only those of one fight have a distance between them.
    has_left: bool = False  # They have left the fight from here, and are still as far from its members.

    @property
    def landmark(self) -> Landmark | None:
        """The landmark that they are at, if they aren't in the open between."""
        for landmark in self.landmarks:
            if landmark.spot == self.spot:
                return landmark
        return None

    def __str__(self) -> str:
        """Say where it is, such as “Yard” or “5 m from Yard”."""
        landmark = nearest(self.landmarks, self.spot)
        if landmark.spot == self.spot:
            return landmark.name
        return f"{in_metres(self.spot.metres_to(landmark.spot))} from {landmark.name}"

    def at(self, spot: Spot) -> "Position":
        """Give another position on the same ground."""
        return replace(self, spot=spot)


class Ground(Model):
    """It holds a fight's landmarks, and the spot of each fighter by their number.

    Someone who leaves the fight keeps their spot, so that leaving is no way to travel or to reach further.
    """

    landmarks: tuple[Landmark, ...] = Field(min_length=1, max_length=MOST_LANDMARKS)
    spots: dict[Count, Spot] = Field(default_factory=dict)
    # A menu carries the count of moves, so that it can tell who has moved since it was drawn.
    moves: Count = 0
    last_moves: dict[Count, Count] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_distinct_landmarks(self) -> Self:
        require_distinct(self.landmarks)
        return self

    def start_of(self, *, is_of_the_party: bool) -> Spot:
        """Give where a side starts: the party at the first landmark, and anyone else at the last."""
        return self.landmarks[0 if is_of_the_party else -1].spot

    def with_spot(self, who: int, spot: Spot) -> Self:
        """Give the ground once a fighter has come to a spot."""
        moves = self.moves + 1
        return self.but(spots=self.spots | {who: spot}, moves=moves, last_moves=self.last_moves | {who: moves})

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Give the ground with each fighter under their new number, and without those who have none."""
        spots = {numbers[who]: spot for who, spot in self.spots.items() if who in numbers}
        last_moves = {numbers[who]: move for who, move in self.last_moves.items() if who in numbers}
        return self.but(spots=spots, last_moves=last_moves)
