"""Who plays whom at a table, and its fights and calls."""

from collections.abc import Mapping

from bot.engine import records
from bot.engine.players import Players
from bot.engine.records import (
    Absence,
    AnySeat,
    Call,
    Fight,
    Player,
)
from bot.engine.table.cast import TableCast


class Table(TableCast):
    # Who plays whom

    @property
    def players(self) -> Players:
        return Players(self.seats, self.absences, self.gms)

    def players_at(self, channel: int) -> Players:
        """A ping would bring a borrower into a private thread, so a loan holds only where they play."""
        if not (self.absences and self.scenes.is_private(channel)):
            return self.players
        there = {seat.owner for seat in self.seats.values() if self.place_of(seat) == channel}
        return self.players.with_loans_only_to(there | {*self.gms}, or_made_in=channel)

    def active(self, person: int) -> AnySeat | None:
        """The character that a person chose, if it is still theirs to play, or else their newest."""
        choice = self._rows.get(f"player:{person}", records.PLAYER)
        seat = self.seats.get(choice.active) if choice else None
        if seat and (person in self.gms or person in {seat.owner, self.players.player_of(seat)}):
            return seat
        return next(reversed(self.players.played_by(person)), None)

    def choose(self, person: int, seat: AnySeat | None) -> None:
        self._put(f"player:{person}", records.PLAYER, Player(active=seat.id) if seat else None)

    @property
    def absences(self) -> Mapping[int, Absence]:
        return self._rows.of_kind("away", records.ABSENCE)

    def put_absence(self, person: int, absence: Absence | None) -> None:
        self._put(f"away:{person}", records.ABSENCE, absence)

    def standing(self, numbers: tuple[int, ...] | list[int]) -> list[AnySeat]:
        """Those of these characters who are still at the table and can act."""
        return [seat for seat in map(self.seat, numbers) if seat and not self.game.down(seat.character)]

    # Fights

    @property
    def has_anyone_in_two_fights(self) -> bool:
        members = [who for fight in self.fights for who in fight.order.combatants]
        return len(set(members)) < len(members)

    def fight_of(self, seat: AnySeat) -> Fight | None:
        """The fight whose rounds a character lives by, as one of its members or as a bystander."""
        if joined := self.fight_joined_by(seat):
            return joined
        channel = self.place_of(seat)
        return next((fight for fight in self.fights if fight.channel == channel), None)

    def living_by(self, fight: Fight) -> list[AnySeat]:
        """A fight's members, and the bystanders in its place."""
        there = self.seen_from(fight.channel).seats.values()
        return [seat for seat in there if (its := self.fight_of(seat)) and its.id == fight.id]

    def withdraw(self, seat: AnySeat) -> None:
        if fight := self.fight_joined_by(seat):
            self.put_fight(fight.but(order=fight.order.leave(seat.id)))

    def put_fight(self, fight: Fight) -> Fight:
        old = self._rows.get(fight.key, records.FIGHT)
        self._put(fight.key, records.FIGHT, fight)
        if old is None or old.order.slots != fight.order.slots:
            self._marked_for = set()
        return fight

    def drop_fight(self, fight: Fight) -> None:
        self.put_row(fight.key, None)

    def fighters(self, fight: Fight) -> list[AnySeat]:
        """Everyone in a fight, standing or not, in its order."""
        return list(filter(None, map(self.seat, fight.order.combatants)))

    def to_act(self, fight: Fight) -> list[AnySeat]:
        """Who holds the turn and can use it."""
        passed_over = self.passed_over(fight)
        return [seat for seat in self.standing(fight.order.holding) if seat.id not in passed_over]

    def passed_over(self, fight: Fight) -> set[int]:
        """The characters whose players are away. If all of them are, none is: the fight waits."""
        if not self.absences:
            return set()
        players = [seat for seat in self.standing(fight.order.combatants) if seat.owner is not None]
        there = self.players_at(fight.channel)
        absent = {seat.id for seat in players if there.is_unattended(seat)}
        return absent if len(absent) < len(players) else set()

    # Calls

    @property
    def calls(self) -> Mapping[int, Call]:
        return self._rows.of_kind("call", records.CALL)

    def put_call(self, call: Call) -> None:
        self._put(call.key, records.CALL, call)

    def drop_call(self, call: Call) -> None:
        self._put(call.key, records.CALL, None)

    def to_answer(self, call: Call) -> list[AnySeat]:
        if call.closed:
            return []
        return self.standing([who for who in call.who if who not in call.answers])
