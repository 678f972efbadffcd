"""Who plays whom at a table."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from bot.engine.records import Absence, AnySeat


@dataclass(slots=True)
class Players:
    """Says who plays each character, given who is away and to whom they have lent theirs."""

    seats: Mapping[int, AnySeat]
    absences: Mapping[int, Absence]
    gms: tuple[int, ...]

    def with_loans_only_to(self, people: Container[int | None], or_made_in: int) -> "Players":
        """Give the same players with no loans but those to these people, and those made in this channel."""
        absences = {}
        for person, absence in self.absences.items():
            loan_holds = absence.borrower in people or absence.channel == or_made_in
            absences[person] = absence if loan_holds else absence.but(borrower=None)
        return Players(self.seats, absences, self.gms)

    def owned_by(self, person: int) -> list[AnySeat]:
        """List a person's own characters, even those who are on loan."""
        return [seat for seat in self.seats.values() if seat.owner == person]

    def player_of(self, seat: AnySeat) -> int | None:
        """Give a character's borrower if they are on loan, or else their owner. An NPC has neither."""
        absence = self.absences.get(seat.owner) if seat.owner else None
        if absence and absence.borrower:
            return absence.borrower
        return seat.owner

    def played_by(self, person: int) -> list[AnySeat]:
        """List the characters who are lent to a person, and then their own."""
        lenders = {owner for owner, absence in self.absences.items() if absence.borrower == person}
        lenders.discard(person)
        if not lenders:
            return self.owned_by(person)
        lent = [seat for seat in self.seats.values() if seat.owner in lenders]
        return lent + self.owned_by(person)

    def people(self, seats: list[AnySeat]) -> tuple[int, ...]:
        """Give the players of these characters, once each, with the GMs for any NPC."""
        people: list[int] = []
        for seat in seats:
            player = self.player_of(seat)
            people += self.gms if player is None else [player]
        return tuple(dict.fromkeys(people))

    def present(self, people: tuple[int, ...]) -> tuple[int, ...]:
        """Give those of these people who aren't away."""
        return tuple(person for person in people if person not in self.absences)

    def to_ping(self, seats: list[AnySeat]) -> tuple[int, ...]:
        """Give the players of these characters, but for any who are away."""
        return self.present(self.people(seats))

    def is_unattended(self, seat: AnySeat) -> bool:
        """Say whether all who could play a character are away."""
        if not self.absences:
            return False
        people = self.people([seat])
        return bool(people) and not self.present(people)
