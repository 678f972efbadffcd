"""Who plays whom at a table, and its fights and calls."""

from collections.abc import Mapping

from bot.engine import records
from bot.engine.call_records import Call
from bot.engine.fight_records import Fight
from bot.engine.players import Players
from bot.engine.records import Absence, AnySeat, Player
from bot.engine.table.cast import TableCast
from rules.core.ground import Spot
from rules.core.model import Character


class Table(TableCast):
    """A whole table. This last layer adds its players, fights and calls."""

    # Who plays whom

    @property
    def players(self) -> Players:
        return Players(self.seats, self.absences, self.gms)

    def players_at(self, channel: int) -> Players:
        """Give who plays whom in one place.

        A ping would bring a borrower into a private thread, so there a loan holds only if they are in it.
        """
        if not self.absences or not self.scenes.is_private(channel):
            return self.players
        borrowers = [absence.borrower for absence in self.absences.values() if absence.borrower]
        there = {*self.scenes.safe_to_ping(channel, borrowers), *self.gms}
        return self.players.with_loans_only_to(there, or_made_in=channel)

    def active(self, person: int) -> AnySeat | None:
        """Give the character that a person chose, if still theirs to play, or else their newest, if any."""
        choice = self._rows.get(f"player:{person}", records.PLAYER)
        seat = self.seats.get(choice.active) if choice else None
        if seat and self._may_play(person, seat):
            return seat
        played = self.players.played_by(person)
        return played[-1] if played else None

    def _may_play(self, person: int, seat: AnySeat) -> bool:
        return person in self.gms or person in {seat.owner, self.players.player_of(seat)}

    def choose(self, person: int, seat: AnySeat | None) -> None:
        """Make a character the one whom a person usually acts as. With None, forget their choice."""
        self._put(f"player:{person}", records.PLAYER, Player(active=seat.id) if seat else None)

    @property
    def absences(self) -> Mapping[int, Absence]:
        """The absence of each person who is away, by their id."""
        return self._rows.of_kind("away", records.ABSENCE)

    def put_absence(self, person: int, absence: Absence | None) -> None:
        """Store that a person is away, or with None that they are back."""
        self._put(f"away:{person}", records.ABSENCE, absence)

    def standing(self, numbers: tuple[int, ...] | list[int]) -> list[AnySeat]:
        """List those of these characters who are still at the table and can act."""
        found = []
        for who in numbers:
            seat = self.seat(who)
            if seat and not self.game.down(seat.character):
                found.append(seat)
        return found

    # Fights

    @property
    def has_anyone_in_two_fights(self) -> bool:
        members: list[int] = []
        for fight in self.fights:
            members += fight.order.combatants
        return len(set(members)) < len(members)

    def fight_of(self, seat: AnySeat) -> Fight | None:
        """Give the fight whose rounds a character lives by, as a member or as a bystander, if there is one."""
        if joined := self.fight_joined_by(seat):
            return joined
        there = self.fights_at(self.place_of(seat))
        return there[0] if there else None

    def fights_at(self, channel: int) -> list[Fight]:
        """List a place's fights, with its own first. Only an import or an unlinking leaves it several."""
        there = [fight for fight in self.fights if fight.channel == channel]
        if len(there) > 1:
            there.sort(key=lambda fight: self.scenes.lodging_from(fight.key) is not None)
        return there

    def living_by(self, fight: Fight) -> list[AnySeat]:
        """List a fight's members, and the bystanders in its place."""
        found = []
        for seat in self.seen_from(fight.channel).seats.values():
            theirs = self.fight_of(seat)
            if theirs and theirs.id == fight.id:
                found.append(seat)
        return found

    def withdraw(self, seat: AnySeat) -> None:
        """Take a character out of the fight that they have joined, if any."""
        if fight := self.fight_joined_by(seat):
            self.put_fight(fight.but(order=fight.order.leave(seat.id)))

    def put_fight(self, fight: Fight) -> Fight:
        """Store a fight, and give it back."""
        old = self._rows.get(fight.key, records.FIGHT)
        self._put(fight.key, records.FIGHT, fight)
        has_the_same_members = old is not None and old.order.slots == fight.order.slots
        is_in_the_same_place = old is not None and (old.channel, old.ground) == (fight.channel, fight.ground)
        if not (has_the_same_members and is_in_the_same_place):
            self._filled_in_for = set()  # Who is in a fight may have changed, where they stand, or who knows.
        return fight

    def stand(self, seat: AnySeat, spot: Spot) -> None:
        """Keep that a fighter has come to a spot on their fight's ground."""
        fight = self.fight_joined_by(seat)
        if fight and fight.ground and fight.ground.spots.get(seat.id) != spot:
            self.put_fight(fight.but(ground=fight.ground.with_spot(seat.id, spot)))

    def put_moved(self, seat: AnySeat, character: Character) -> None:
        """Keep a character, and also where the rules have left them standing."""
        if character.position:
            self.stand(seat, character.position.spot)
        self.put(seat, character)

    def drop_fight(self, fight: Fight) -> None:
        """Delete a fight's record, which frees its members."""
        self.put_row(fight.key, None)

    def fighters(self, fight: Fight) -> list[AnySeat]:
        """List everyone in a fight, standing or not, in its order."""
        found = []
        for who in fight.order.combatants:
            if seat := self.seat(who):
                found.append(seat)
        return found

    def to_act(self, fight: Fight) -> list[AnySeat]:
        """List the holders who can use their turn."""
        passed_over = self.passed_over(fight)
        return [seat for seat in self.standing(fight.order.holding) if seat.id not in passed_over]

    def passed_over(self, fight: Fight) -> set[int]:
        """Give the characters whose players are away. If all of them are, it gives none: the fight waits."""
        if not self.absences:
            return set()
        owned = [seat for seat in self.standing(fight.order.combatants) if seat.owner is not None]
        players = self.players_at(fight.channel)
        unattended = {seat.id for seat in owned if players.is_unattended(seat)}
        if len(unattended) < len(owned):
            return unattended
        return set()

    # Calls

    @property
    def calls(self) -> Mapping[int, Call]:
        """Every call that is kept, open or closed, by its id."""
        return self._rows.of_kind("call", records.CALL)

    def put_call(self, call: Call) -> None:
        """Store a call, in place of any with the same id."""
        self._put(call.key, records.CALL, call)

    def drop_call(self, call: Call) -> None:
        """Delete a call's record, with its answers."""
        self._put(call.key, records.CALL, None)

    def to_answer(self, call: Call) -> list[AnySeat]:
        """List those whom a call still waits for, and who can act. A closed one waits for nobody."""
        if call.closed or (call.contest and self.seat(call.contest.who) is None):
            return []
        if call.challenge:
            players = self.players_at(call.channel)
            able = [
                seat for seat in self.standing(call.who) if not (seat.owner and players.is_unattended(seat))
            ]
            # Once everyone has had a go, everyone can go again.
            return [seat for seat in able if seat.id not in call.challenge.gone] or able
        return self.standing([who for who in call.who if who not in call.answers])
