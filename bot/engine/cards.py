"""How characters are, as data for a picture. All of its text can be drawn, and its viewer may know it all."""

from dataclasses import dataclass

from bot.engine.maps import Hurt
from rules.core.steps import Pool
from rules.core.vitals import Vitals

MOST_WITH_FIGURES = 8  # In a larger company, each has only a name and a bar.


@dataclass(frozen=True)
class Card:
    """It shows one character."""

    name: str
    vitals: Vitals
    words: tuple[str, ...]  # Their conditions, and whatever else the vitals don't show.
    hurt: Hurt


@dataclass(frozen=True)
class Company:
    """It shows everyone, and the table's clocks."""

    cards: tuple[Card, ...]
    clocks: tuple[Pool, ...]
