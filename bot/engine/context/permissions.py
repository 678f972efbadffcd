"""What the caller may do."""

from bot.engine.context.work import Work
from bot.engine.records import AnySeat
from rules import Refusal


class Permissions(Work):
    def require_table(self) -> None:
        if not self.table.stored.exists:
            raise Refusal("This channel has no table yet. Start one with /table setup or /character create.")

    def require_gm(self, deed: str) -> None:
        if self.is_gm:
            return
        if self.table.gms:
            raise Refusal(f"Only a GM can {deed}. Ask one: /table show lists them.")
        raise Refusal(f"Only a GM can {deed}. {self.how_to_get_a_gm}")

    @property
    def how_to_get_a_gm(self) -> str:
        if not self.table.has_had_a_gm:
            return "There is none yet: /table setup makes you one."
        return (
            "This table has lost its GM. Someone with Manage Server can name the next with /table gm. "
            "If it holds no secrets, /table setup makes you one."
        )

    def plays(self, seat: AnySeat) -> bool:
        """Whether it is the caller's own character, or lent to them."""
        table = self.table
        fight = table.fight_joined_by(seat) if table.absences else None
        is_there = fight and fight.channel in {self.caller.channel, self.entered}
        players = table.players_at(fight.channel) if fight and is_there else table.players
        return self.caller.user in {seat.owner, players.player_of(seat)}

    def controls(self, seat: AnySeat) -> bool:
        return self.plays(seat) or self.is_gm

    def require_ownership(self, seat: AnySeat) -> AnySeat:
        """For what would outlast a loan."""
        if self.require_control(seat).owner != self.caller.user and not self.is_gm:
            raise Refusal(f"{seat.character.name} is only lent to you. Their own player or a GM can do that.")
        return seat

    def require_control(self, seat: AnySeat) -> AnySeat:
        if not self.controls(seat):
            raise Refusal(f"{seat.character.name} isn't yours. Only their player or a GM can do that.")
        return seat

    def require_unlocked(self, seat: AnySeat, deed: str) -> None:
        if self.is_gm:
            return
        if self.table.fight_joined_by(seat):
            raise Refusal(f"Only a GM can {deed} during a fight.")
        if self.game.house.lock_sheets:
            raise Refusal(
                f"Only a GM can {deed} while the house rule lock_sheets is on. "
                "With /character build, you can put changes to a sheet to them."
            )
