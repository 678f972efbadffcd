"""Who plays whom at a table."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from bot.engine.records import Absence, AnySeat


@dataclass(slots=True)
class Players:
    seats: Mapping[int, AnySeat]
    absences: Mapping[int, Absence]
    gms: tuple[int, ...]

    def with_loans_only_to(self, people: Container[int | None], or_made_in: int) -> "Players":
        absences = dict(self.absences)
        for person, absence in absences.items():
            if absence.borrower not in people and absence.channel != or_made_in:
                absences[person] = absence.but(borrower=None)
        return Players(self.seats, absences, self.gms)

    def owned_by(self, person: int) -> list[AnySeat]:
        return [seat for seat in self.seats.values() if seat.owner == person]

    def player_of(self, seat: AnySeat) -> int | None:
        """Their owner, unless they are on loan."""
        absence = self.absences.get(seat.owner) if seat.owner else None
        return absence.borrower if absence and absence.borrower else seat.owner

    def played_by(self, person: int) -> list[AnySeat]:
        """Those lent to a person, and then their own."""
        lenders = {owner for owner, absence in self.absences.items() if absence.borrower == person} - {person}
        lent = [seat for seat in self.seats.values() if seat.owner in lenders] if lenders else []
        return lent + self.owned_by(person)

    def people(self, seats: list[AnySeat]) -> tuple[int, ...]:
        """The players of these characters, with the GMs for any NPC."""
        people: list[int] = []
        for seat in seats:
            player = self.player_of(seat)
            people += self.gms if player is None else [player]
        return tuple(dict.fromkeys(people))

    def present(self, people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(person for person in people if person not in self.absences)

    def to_ping(self, seats: list[AnySeat]) -> tuple[int, ...]:
        return self.present(self.people(seats))

    def is_unattended(self, seat: AnySeat) -> bool:
        """Whether all who could play them are away."""
        people = self.people([seat]) if self.absences else ()
        return bool(people) and not self.present(people)
