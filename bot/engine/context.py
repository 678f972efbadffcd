"""One command's view of the world: at which table it runs, whom it means, and what the caller may do."""

from collections.abc import AsyncIterator, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from bot.engine import errands, secrets
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, Concerns
from bot.engine.errands import Errand, Notice
from bot.engine.gate import Gate
from bot.engine.pace import Pace, paced
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.secrets import Viewer
from bot.engine.story import STORY, Story
from bot.engine.table import Table, bearer
from bot.storage.database import Database
from bot.storage.journal import Entry, Journal
from bot.storage.spool import Spool
from bot.storage.writes import Statement
from rules import Check, Dice, Refusal
from rules.core import names
from rules.core.audience import Audience
from rules.core.model import Character
from rules.core.system import Game
from rules.sheets import syntax

T = TypeVar("T")


class Context:
    def __init__(self, caller: Caller, table: Table, dice: Dice, database: Database, gate: Gate) -> None:
        self.caller = caller
        self.table = table
        self.dice = dice
        self.database = database
        self.gate = gate
        self.journal = Journal(database, table.id, table.stored.entries, backstage=self.is_gm)
        self.writes: list[Statement] = []  # To commit along with the table's changed rows.
        self.entries = table.last_entry
        self.undo = Undo.IF_CHANGED
        self.quoted = Concerns()  # Those of any earlier entries whose stories this command retells.
        self.announced: set[int] = set()  # The turns that this command has told a fight about.
        self.private_thread: int | None = None  # One whose fight the command has reached into.
        self.backstage = False  # Players mustn't learn even that this command was given.
        self.met_offstage: set[int] = set()  # Meeting anyone there, who stays there, has the same effect.

    @property
    def game(self) -> Game:
        return self.table.game

    # Long work

    def paced(self, doing: str, items: Sequence[T]) -> AsyncIterator[T]:
        return paced(self.pace(doing, len(items)), items)

    def pace(self, doing: str, total: int) -> Pace:
        return Pace(self.gate, self.caller.waiting, doing, total)

    def spool(self) -> Spool:
        # Beside the database, since the system's temporary folder may be in memory.
        spool = Spool(self.database.path.parent)
        self.caller.waiting.afterwards.callback(spool.close_soon)
        return spool

    # Work that follows the commit

    def owe(self, errand: Errand) -> None:
        """Commit an errand with this command's changes."""
        self.writes.append(errands.owing(errand, self.table.id, self.caller.interaction))
        self.caller.waiting.has_errands = True

    def notify(self, notices: Iterable[tuple[int, Reply]]) -> None:
        """Send each message to its channel after the commit, unless that place is gone."""
        for channel, reply in notices:
            scenes = self.table.scenes
            if not scenes.is_gone(channel):
                self.owe(Notice.of(scenes.now_at(channel), reply, self.caller.now))

    def quote(self, entry: Entry) -> None:
        """Say that this command's story retells an entry's, so that its names mean what they did there."""
        self.quoted = self.quoted.joined(CONCERNS.read(entry.concerns))
        self.quoted = self.quoted.joined(Concerns(people={entry.actor: entry.actor_name}))

    # Who may

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.table.gms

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
        players = table.players_at(fight.channel) if fight else table.players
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
        if seat.character.in_fight:
            raise Refusal(f"Only a GM can {deed} during a fight.")
        if self.game.house.lock_sheets:
            raise Refusal(f"Only a GM can {deed} while the house rule lock_sheets is on.")

    # What the caller may know

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.is_gm, is_actor=True)

    @property
    def is_backstage(self) -> bool:
        return self.backstage or bool(self.met_offstage)

    def may_know(self, character: Character) -> bool:
        return self.viewer.is_in(character.audience)

    def can_see(self, channel: int) -> bool:
        """Whether what goes on in a channel may be spoken of where the caller is."""
        if channel == self.caller.channel:
            return True
        scenes = self.table.scenes
        return scenes.now_at(channel) == self.caller.channel or not scenes.is_private(channel)

    def shares_readers_with(self, channel: int) -> bool:
        """Whether that holds the other way round too."""
        return channel == self.caller.channel or (self.can_see(channel) and not self.caller.in_private_thread)

    @cached_property
    def private_places(self) -> set[int]:
        """The places whose private entries the caller may read here."""
        return self.table.scenes.readable(self.caller.channel, self.caller.user, is_gm=self.is_gm)

    def may_read(self, entry: Entry) -> bool:
        """What happens in a private thread is read only there, or by whoever did it."""
        return not entry.private or entry.is_by(self.caller.user) or entry.channel in self.private_places

    async def latest_entries(self, count: int) -> list[Entry]:
        """Of those that the caller may read, the oldest first."""
        return await self.journal.latest(count, self.caller.user, self.private_places)

    def viewer_of(self, entry: Entry) -> Viewer:
        return Viewer(self.is_gm, is_actor=entry.actor == self.caller.user)

    def read(self, entry: Entry) -> Story:
        return self.shown(entry, STORY.read(entry.story))

    def shown(self, entry: Entry, story: Story) -> Story:
        """As much of an entry's story as the caller may know."""
        viewer = self.viewer_of(entry)
        if story.retracted and not viewer.is_in(Audience.ACTOR):
            story = story.with_words("")  # It may have been taken back for what it gave away.
        return secrets.show(story, viewer)

    # Which fight is meant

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
        """The fight in this place, or else this character's or the caller's own, or else the only one."""
        if not self.table.fights:
            return None
        table, user, known = self.table, self.caller.user, self.fights
        # An import or an unlinking can leave a place with several.
        likely = [fight for fight in known if fight.channel == self.caller.channel] or known
        if len(likely) > 1:
            own = [seat] if seat else filter(None, [table.active(user), *table.players.played_by(user)])
            for fight in map(table.fight_joined_by, own):
                if fight in likely:
                    return fight
        if len(likely) == 1 or (likely and likely[0].channel == self.caller.channel):
            return likely[0]
        return None

    def _may_know_of(self, fight: Fight) -> bool:
        """Outside its private thread, a fight is known only to the GMs and to those who are in it."""
        if self.is_gm or self.can_see(fight.channel):
            return True
        played = self.table.players_at(fight.channel).played_by(self.caller.user)
        return any(seat.id in fight.order.combatants for seat in played)

    def enter(self, fight: Fight) -> Fight:
        """From outside a private thread, a command on its fight is answered in private and recorded there."""
        if not self.can_see(fight.channel):
            self.private_thread = fight.channel
        return fight

    def require_fight(self, seat: AnySeat | None = None) -> Fight:
        if fight := self.fight_for(seat):
            return self.enter(fight)
        if self.fights:
            raise Refusal(
                "This table has several fights. Use that command where the one that you mean is played."
            )
        raise Refusal("There is no fight going on. A GM starts one with /fight start.")

    # Who is meant

    @property
    def cast(self) -> list[AnySeat]:
        """Everyone whom the caller knows of, those on stage first."""
        return [*self.table.seats.values(), *(self.table.offstage.values() if self.is_gm else ())]

    def meet(self, seat: AnySeat) -> AnySeat:
        if seat.offstage:
            self.met_offstage.add(seat.id)
        return seat

    def named(self, name: str) -> AnySeat | None:
        return bearer(name, self.cast)

    def find(self, text: str, among: list[AnySeat] | None = None, kind: str = "character") -> AnySeat:
        seats = self.cast if among is None else among
        if among is None and not seats:
            raise Refusal("Nobody is at this table yet. Start with /character create.")
        by_name: dict[str, AnySeat] = {}
        for seat in seats:
            by_name.setdefault(seat.character.name, seat)
        return self.meet(by_name[names.find(text, by_name, kind)])

    def default_actor(self) -> AnySeat | None:
        if self.is_gm and (fight := self.fight):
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
        raise Refusal("You have no character here yet. Make one with /character create.")

    def acting(self, name: str | None) -> AnySeat:
        """Like `actor`, for a deed in the game: it is done here, and by whoever of theirs holds the turn."""
        seat = self.actor(name)
        if name is None and (fight := self.fight):
            holders = self.table.to_act(fight)
            own = [holder for holder in holders if self.plays(holder)]
            if own and seat not in holders:
                seat = own[0]
        return self.table.note_place(seat, self.caller.channel)

    def roller(self, name: str | None, check: Check) -> AnySeat | None:
        """Like `acting`, but a test with plain numbers needs nobody."""
        if name is None and self.default_actor() is None:
            given = [text for text in (check.skill, check.stat) if text is not None]
            if all(syntax.integer(text) is not None for text in given):
                return None
        return self.acting(name)

    def subject(self, name: str | None) -> AnySeat:
        """The character that the caller is looking at, who need not be theirs."""
        return self.actor(None) if name is None else self.find(name)

    def seat(self, number: int) -> AnySeat:
        if number in self.table.seats:
            return self.table.seats[number]
        if self.is_gm and (seat := self.table.offstage.get(number)):
            return self.meet(seat)
        raise Refusal("That character is no longer at this table.")
