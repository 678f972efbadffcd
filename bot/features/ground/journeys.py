"""Telling of several moves in few lines."""

from collections import defaultdict

from bot.engine.records import AnySeat
from bot.features.common import groups, telling
from rules import Line
from rules.facts.events import Moved
from rules.wording import phrases


class Journeys:
    """It gathers moves. Those who go as far towards the same thing share a line."""

    def __init__(self) -> None:
        self._alike: dict[object, list[tuple[AnySeat, Moved]]] = defaultdict(list)
        self._named: dict[object, tuple[str, ...]] = {}

    def add(self, mover: AnySeat, event: Moved, towards: AnySeat | None) -> None:
        """Note a move, and whom it is towards if that is anyone."""
        journey = event.gait, event.metres, event.to, event.left
        self._alike[journey].append((mover, event))
        self._named[journey] = (towards.character.name,) if towards else ()

    @property
    def have_all_arrived(self) -> bool:
        return not any(event.left for moves in self._alike.values() for _, event in moves)

    def lines(self) -> list[Line]:
        """Give a line for each different journey."""
        found = []
        for journey, moves in self._alike.items():
            seats = [seat for seat, _ in moves]
            text = phrases.journey(moves[0][1], of_several=len(seats) > 1)
            found.append(
                Line(groups.listing(seats), text, about=telling.names_of(seats) + self._named[journey])
            )
        return found
