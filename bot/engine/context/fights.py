"""Which fight a command means."""

from bot.engine.context.knowledge import Knowledge
from bot.engine.records import AnySeat, Fight
from rules import Refusal
from rules.basics import names


class FightFinder(Knowledge):
    @property
    def fights(self) -> list[Fight]:
        """Those that the caller may know of."""
        return [fight for fight in self.table.fights if self._may_know_of(fight)]

    @property
    def fight(self) -> Fight | None:
        return self.fight_for(None)

    @property
    def fight_here(self) -> Fight | None:
        fight = self.fight
        return fight if fight and fight.channel == self.caller.channel else None

    def fight_for(self, seat: AnySeat | None) -> Fight | None:
        """The fight in this place. The table's channel also reaches one elsewhere, if it is plain which."""
        known = self.fights
        here = [fight for fight in known if fight.channel == self.caller.channel]
        if here:  # An import or an unlinking can leave a place with several.
            return self._own_among(here, seat) or here[0]
        if not self.is_at_the_table:
            return None
        # A secret fight mustn't change what a command does with a public one.
        reachable = [fight for fight in known if self.can_see(fight.channel)] or known
        return reachable[0] if len(reachable) == 1 else self._own_among(reachable, seat)

    def _own_among(self, fights: list[Fight], seat: AnySeat | None) -> Fight | None:
        """The one that this character is in, or else one of the caller's."""
        if len(fights) < 2:
            return None
        table, user = self.table, self.caller.user
        own = [seat] if seat else filter(None, [table.active(user), *table.players.played_by(user)])
        return next((fight for fight in map(table.fight_joined_by, own) if fight in fights), None)

    def _may_know_of(self, fight: Fight) -> bool:
        """Outside its private thread, a fight is known only to the GMs and to those who are in it."""
        if self.is_gm or self.can_see(fight.channel):
            return True
        played = self.table.players_at(fight.channel).played_by(self.caller.user)
        return any(seat.id in fight.order.combatants for seat in played)

    def enter(self, fight: Fight) -> Fight:
        """Begin a command on a fight, which may be in another place only if this is the table's channel."""
        if fight.channel != self.caller.channel and not self.is_at_the_table:
            raise self._played_elsewhere([fight])
        if not self.can_see(fight.channel):
            self.reach_into(fight.channel)
        return fight

    def reach_into(self, private_thread: int) -> None:
        self.entered = private_thread
        self.table.look_from(private_thread, is_private=True)

    def require_fight(self, seat: AnySeat | None = None) -> Fight:
        if fight := self.fight_for(seat):
            return self.enter(fight)
        if self.fights:
            raise self._played_elsewhere(self.fights)
        raise Refusal("There is no fight going on. A GM starts one with /fight start.")

    def fight_to_look_at(self) -> Fight:
        """Looking changes nothing, so any place can look at the caller's own fight, or at the only one."""
        known = self.fights
        fight = self.fight or self._own_among(known, None) or (known[0] if len(known) == 1 else None)
        if fight is None:
            return self.require_fight()
        if not self.can_see(fight.channel):
            self.reach_into(fight.channel)
        return fight

    def _played_elsewhere(self, fights: list[Fight]) -> Refusal:
        places = names.listing(dict.fromkeys(self.place_name(fight.channel) for fight in fights), "or", most=5)
        return Refusal(f"There is no fight here. Use that command where the fight is played, in {places}.")
