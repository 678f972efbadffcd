"""How a character is, as data that a picture can be drawn from."""

from typing import NamedTuple

from rules.basics import names


class Site(NamedTuple):
    """It is one wound, in a game that keeps them apart."""

    name: str
    location: str
    step: int  # Its level's place on the scale, from 1. What has no level has 0.
    bleeds: bool = False
    burns: bool = False
    is_broken: bool = False
    is_treated: bool = False
    number: int = 0  # As a status lists it. An onlooker, who gets no such list, has 0.

    @property
    def remarks(self) -> list[str]:
        """The words for whichever of those hold."""
        flags = {
            "bleeding": self.bleeds,
            "burning": self.burns,
            "broken": self.is_broken,
            "treated": self.is_treated,
        }
        return names.those_true(flags)


class Threshold(NamedTuple):
    """It is a figure on a gauge at which something happens."""

    at: int
    name: str
    kills: bool = False


class Gauge(NamedTuple):
    """It is what is left of a meter, or else a figure that counts up against a limit."""

    name: str
    value: int
    most: int
    thresholds: tuple[Threshold, ...] = ()
    limit: str = ""  # What `most` is called, if the figure counts up against it.
    is_vital: bool = True  # Emptying it puts them out.


class Vitals(NamedTuple):
    gauges: tuple[Gauge, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()  # Others, each with its name.
    wounds: tuple[Site, ...] = ()
    lost: tuple[str, ...] = ()  # Limbs.

    @property
    def gravest(self) -> Gauge | None:
        """The vital gauge that has the least left of itself."""
        vital = [gauge for gauge in self.gauges if gauge.is_vital and gauge.most]
        return min(
            vital, key=lambda gauge: gauge.value / gauge.most, default=self.gauges[0] if self.gauges else None
        )
