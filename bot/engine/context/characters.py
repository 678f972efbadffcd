"""Which character a command means."""

from collections import defaultdict
from collections.abc import Sequence

from bot.engine.context.fights import FightFinder
from bot.engine.records import AnySeat
from bot.engine.table import bearer
from rules import Check, Refusal
from rules.basics import names, parsing
from rules.basics.choices import Choice

_NO_TABLES = (
    "There are characters only in a server that has added the bot. Here, give numbers, as in skill:5 goal:12."
)


class Context(FightFinder):
    @property
    def cast(self) -> list[AnySeat]:
        """Everyone whom the caller can name: those known here, and then for a GM those in other scenes."""
        seats = self.table.seats
        if not self.is_gm:
            return list(seats.values())
        others = [seat for seat in self.table.apart.values() if seat.id not in seats]
        return [*seats.values(), *(seat for seat in others if seat.offstage or self.is_at_the_table)]

    def meet(self, seat: AnySeat) -> AnySeat:
        if seat.scene and not self.table.is_in_view(seat.scene):
            self.met[seat.id] = seat.scene
        return seat

    def whereabouts(self, seat: AnySeat) -> str:
        if seat.scene is None:
            return "on stage"
        return "offstage" if seat.offstage else f"in {self.place_name(seat.scene)}"

    def full_name(self, seat: AnySeat) -> str:
        """Their name, with their scene if someone in another scene has it too."""
        name = seat.character.name
        if not self.table.apart or len(self.bearers(name, self.cast)) < 2:
            return name
        return f"{name} ({self.whereabouts(seat)})"

    def bearers(self, name: str, among: list[AnySeat]) -> list[AnySeat]:
        """Whoever has this name in each scene, or the one whom it gives with their scene."""
        by_scene: dict[int | None, list[AnySeat]] = defaultdict(list)
        for seat in among:
            by_scene[seat.scene].append(seat)
        if found := list(filter(None, (bearer(name, seats) for seats in by_scene.values()))):
            return found
        if not name.endswith(")"):
            return []
        return [
            s for s in among if names.fold(f"{s.character.name} ({self.whereabouts(s)})") == names.fold(name)
        ]

    def ask_who(self, question: str, seats: Sequence[AnySeat], most: int = 1) -> list[AnySeat]:
        choices = [Choice(str(seat.id), self.full_name(seat)) for seat in seats]
        chosen = self.ask(question, choices, most)
        return [self.meet(seat) for seat in seats if str(seat.id) in chosen]

    def named(self, name: str) -> AnySeat | None:
        """Whether anyone has this very name. It asks nothing, so `find` is for saying who is meant."""
        return next(iter(self.bearers(name, self.cast)), None)

    def find(self, text: str, among: list[AnySeat] | None = None, kind: str = "character") -> AnySeat:
        seats = self.cast if among is None else among
        if among is None and self.caller.guild is None:
            raise Refusal(_NO_TABLES)
        if among is None and not seats:
            raise Refusal("Nobody is at this table yet. Start with /character create.")
        bearers = self.bearers(text, seats)
        if not bearers:
            bearers = self.bearers(
                names.find(text, dict.fromkeys(s.character.name for s in seats), kind), seats
            )
        # A command keeps to its own scene if it can.
        bearers = [seat for seat in bearers if seat.offstage or seat.id in self.table.seats] or bearers
        if len(bearers) == 1:
            return self.meet(bearers[0])
        return self.ask_who(f"Which {bearers[0].character.name} do you mean?", bearers)[0]

    def default_actor(self) -> AnySeat | None:
        fight = self.fight if self.is_gm else None
        if fight and self.can_see(fight.channel):
            for seat in self.table.to_act(fight):
                if seat.owner is None:
                    return seat
        return self.table.active(self.caller.user)

    def actor(self, name: str | None) -> AnySeat:
        """The character that the caller acts as."""
        if name is not None:
            return self.require_control(self.find(name))
        if seat := self.default_actor():
            return seat
        if self.is_gm and self.table.seats:
            raise Refusal("Say who with the “character” option, or pick someone with /character use.")
        if self.caller.guild is None:
            raise Refusal(_NO_TABLES)
        raise Refusal("You have no character here yet. Make one with /character create.")

    def acting(self, name: str | None) -> AnySeat:
        """Like `actor`, for a deed in the game: it is done here, and by whoever of theirs holds the turn."""
        fight = self.fight
        fighters = self.table.fighters(fight) if fight and fight.channel == self.caller.channel else []
        # In a fight, a fighter's name means them, whoever else has it offstage.
        in_the_fight = self.bearers(name, fighters) if name else []
        seat = self.require_control(in_the_fight[0]) if len(in_the_fight) == 1 else self.actor(name)
        if name is None and fight:
            holders = self.table.to_act(fight)
            own = [holder for holder in holders if self.plays(holder)]
            if own and seat not in holders:
                seat = own[0]
        return self.table.note_place(seat, self.caller.channel)

    def roller(self, name: str | None, check: Check) -> AnySeat | None:
        """Like `acting`, but a test with plain numbers needs nobody."""
        if name is None and self.default_actor() is None:
            given = [text for text in (check.skill, check.stat) if text is not None]
            if all(parsing.integer(text) is not None for text in given):
                return None
        return self.acting(name)

    def subject(self, name: str | None) -> AnySeat:
        """The character that the caller is looking at, who need not be theirs."""
        return self.actor(None) if name is None else self.find(name)

    def seat(self, number: int) -> AnySeat:
        if number in self.table.seats:
            return self.table.seats[number]
        if self.is_gm and number in self.table.apart:
            return self.meet(self.table.apart[number])
        raise Refusal("That character is no longer at this table.")
