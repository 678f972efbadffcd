"""One command's view of the world: at which table it runs, whom it means, and what the caller may do."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from bot.engine import errands, questions, secrets, sheet_secrets
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, Concerns
from bot.engine.errands import Errand, Notice
from bot.engine.gate import Gate
from bot.engine.pace import Pace, paced
from bot.engine.records import OFFSTAGE, AnySeat, Fight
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
from rules.core.choices import Choice
from rules.core.model import Character
from rules.core.system import Game
from rules.sheets import syntax

T = TypeVar("T")


class Context:
    def __init__(self, caller: Caller, table: Table, dice: Dice, database: Database, gate: Gate) -> None:
        self.caller = caller
        self.table = table
        table.look_from(caller.channel, is_private=caller.in_private_thread)
        self.dice = dice
        self.database = database
        self.gate = gate
        self.journal = Journal(database, table.id, table.stored.entries, backstage=self.is_gm)
        self.writes: list[Statement] = []  # To commit along with the table's changed rows.
        self.entries = table.last_entry
        self.undo = Undo.IF_CHANGED
        self.quoted = Concerns()  # Those of any earlier entries whose stories this command retells.
        self.announced: set[int] = set()  # The turns that this command has told a fight about.
        self.backstage = False  # Players mustn't learn even that this command was given.
        self.met: dict[
            int, int
        ] = {}  # The scene of each whom it has named and who isn't known here, by number.
        self.entered: int | None = None  # A private thread whose fight or record it has reached into.
        self.retold_in: int | None = None  # Another place that is to hear its story.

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

    # Asking

    def ask(self, question: str, choices: Sequence[Choice], most: int = 1) -> tuple[str, ...]:
        """What the caller chooses from a private menu. Until they have, the command changes nothing."""
        return questions.ask(self.caller, question, choices, most)

    def ask_who(self, question: str, seats: Sequence[AnySeat], most: int = 1) -> list[AnySeat]:
        choices = [Choice(str(seat.id), self.full_name(seat)) for seat in seats]
        chosen = self.ask(question, choices, most)
        return [self.meet(seat) for seat in seats if str(seat.id) in chosen]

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
        if seat.character.in_fight:
            raise Refusal(f"Only a GM can {deed} during a fight.")
        if self.game.house.lock_sheets:
            raise Refusal(
                f"Only a GM can {deed} while the house rule lock_sheets is on. "
                "With /character build, you can put changes to a sheet to them."
            )

    # What the caller may know

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.is_gm, is_actor=True)

    @property
    def is_backstage(self) -> bool:
        return self.backstage or OFFSTAGE in self.met.values()

    @property
    def private_thread(self) -> int | None:
        """One that the command has reached into from outside. It is answered in private, and recorded there."""
        scenes = [self.table.scenes.now_at(scene) for scene in self.met.values() if scene != OFFSTAGE]
        return self.entered or next(iter(scenes), None)

    @property
    def is_at_the_table(self) -> bool:
        """Whether this is the table's channel or one linked to it, and no thread with a scene of its own."""
        return self.caller.parent is None or self.caller.channel == self.table.home

    def place_name(self, channel: int) -> str:
        scene = self.table.scenes.by_channel.get(self.table.scenes.now_at(channel))
        return f"#{scene.name}" if scene and scene.name else "another place"

    def known(self, seat: AnySeat, *, in_private: bool = False) -> Character:
        """A character as a reply may show them. In private, that is with the secrets of the caller's scenes."""
        if not (in_private and seat.secrets):
            return self.table.known(seat)
        return sheet_secrets.without(seat, self.has_been_in)

    def has_been_in(self, scene: int) -> bool:
        """Whether the caller is of a private scene's audience."""
        there = self.table.scenes.by_channel.get(self.table.scenes.now_at(scene))
        is_admitted = there is not None and there.admits(self.caller.user, is_gm=self.is_gm)
        return is_admitted or self.table.is_in_view(scene)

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

    # Who is meant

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

    def named(self, name: str) -> AnySeat | None:
        """Whether anyone has this very name. It asks nothing, so `find` is for saying who is meant."""
        return next(iter(self.bearers(name, self.cast)), None)

    def find(self, text: str, among: list[AnySeat] | None = None, kind: str = "character") -> AnySeat:
        seats = self.cast if among is None else among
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
            if all(syntax.integer(text) is not None for text in given):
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
