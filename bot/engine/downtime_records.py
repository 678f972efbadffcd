"""What a table stores of the time between fights: its calendar, its shops and its GMs' notes."""

from collections.abc import Collection, Mapping
from typing import Self

from pydantic import Field

from rules.basics.models import Count, Label, Model, Name
from rules.core.model import MOST_COUNTED
from rules.play.trade import MOST_WARES, Ware

LONGEST_GM_NOTE = 1000
_FIRST_HOUR = 8  # A campaign begins in the morning.


class Calendar(Model):
    """The table's time, stored under "calendar". It is that of the hindmost player's character."""

    hour: int = Field(_FIRST_HOUR, ge=0, le=MOST_COUNTED)  # Counted from the start of the first day.
    ahead: dict[Count, Count] = Field(default_factory=dict)  # The further hours that some have lived.
    date: Name | None = None  # What a GM has called one day,
    named_on: int = Field(0, ge=-MOST_COUNTED, le=MOST_COUNTED)  # and which day that was, counted from 0.

    def hour_of(self, who: int) -> int:
        """Give the hour that a character has reached."""
        return self.hour + self.ahead.get(who, 0)

    def hour_of_the_last(self, party: Collection[int]) -> int:
        """Give the hour of whichever of these is furthest behind. With nobody, it is the table's."""
        return min(map(self.hour_of, party), default=self.hour)

    def with_hours(self, reached: Mapping[int, int]) -> Self:
        """Give the calendar once the players' characters, who are all here, have reached these hours."""
        hour = min(reached.values(), default=self.hour)
        return self.but(hour=hour, ahead={who: own - hour for who, own in reached.items() if own > hour})

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Give the calendar with each character under their new number, and without those who have none."""
        return self.but(ahead={numbers[who]: hours for who, hours in self.ahead.items() if who in numbers})


class Shop(Model):
    """What can be bought, stored under "shop:" and 0, or the id of the private thread that has it."""

    wares: dict[Label, Ware] = Field(default_factory=dict, max_length=MOST_WARES)
    currency: Label | None = None  # If it isn't the game's usual one.
    is_open: bool = True


class GmNote(Model):
    """What the GMs have noted of a character, stored under "gmnote:" and that character's id."""

    text: str = Field(min_length=1, max_length=LONGEST_GM_NOTE)
