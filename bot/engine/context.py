"""What one command has in hand: its caller, its table, its dice, and what is to be committed.

Questions about them are functions in `lookup`, `which_fight`, `permissions` and `knowledge`, and change
nothing. The functions in `involve` say whom and where the command is about, which decides who may hear of it.
"""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from bot.engine import errands, questions
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, Concerns
from bot.engine.errands import Errand, Notice, Original
from bot.engine.gate import Gate
from bot.engine.pace import Pace, paced
from bot.engine.records import OFFSTAGE, AnySeat
from bot.engine.reply import Reply
from bot.engine.secrets import Viewer
from bot.engine.table import Table
from bot.storage.database import Database
from bot.storage.journal import Entry, Journal
from bot.storage.spool import Spool
from bot.storage.writes import Statement
from rules import Dice
from rules.basics.choices import Choice
from rules.game.game import Game

T = TypeVar("T")


class Context:
    """Every feature's function is given one. Only the runner commits what is done to it."""

    def __init__(self, caller: Caller, table: Table, dice: Dice, database: Database, gate: Gate) -> None:
        self.caller = caller
        self.table = table
        table.look_from(caller.channel, is_private=caller.in_private_thread)
        self.dice = dice
        self.database = database
        self.gate = gate
        self.journal = Journal(database, table.id, table.stored.last_entry, backstage=self.is_gm)

        # What the command is to commit
        self.writes: list[Statement] = []  # These go along with the table's changed rows.
        self.last_entry = table.last_entry  # The number of the journal's latest entry.
        self.undo = Undo.IF_CHANGED
        self.original: Original | None = None  # The message that its post takes the place of.
        self.quoted = Concerns()  # Those of any earlier entries whose stories this command retells.

        # Who may hear of it
        self.announced: set[int] = set()  # The turns that this command has told a fight about.
        self.stays_backstage = False  # Players mustn't learn even that this command was given.
        self.involved: dict[int, int] = {}  # The scene of each character whom it involves and who isn't here.
        self.entered: int | None = None  # A private thread whose fight or record it has reached into.
        self.invited: list[int] = []  # Whom its reply is to ping into this private thread.
        self.retold_in: int | None = None  # Another place that is to hear its story.

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.table.gms

    @property
    def viewer(self) -> Viewer:
        """The caller, as a reader of their own command's story."""
        return Viewer(self.is_gm, is_actor=True)

    @property
    def is_at_the_table(self) -> bool:
        """Whether this is the table's channel or one linked to it, and no thread with a scene of its own."""
        return self.caller.parent is None or self.caller.channel == self.table.home

    @property
    def is_backstage(self) -> bool:
        """Whether only the GMs may know that this command was given."""
        return self.stays_backstage or OFFSTAGE in self.involved.values()

    @property
    def private_thread(self) -> int | None:
        """The private thread that the command has reached into from outside, if any.

        Such a command is answered in private, and recorded there.
        """
        if self.entered:
            return self.entered
        for scene in self.involved.values():
            if scene != OFFSTAGE:
                return self.table.scenes.now_at(scene)
        return None

    @cached_property
    def private_places(self) -> set[int]:
        """The places whose private entries the caller may read here."""
        return self.table.scenes.readable(self.caller.channel, self.caller.user, is_gm=self.is_gm)

    def ask(self, question: str, choices: Sequence[Choice], most: int = 1) -> tuple[str, ...]:
        """Give what the caller chooses from a private menu. Until they have, it raises a `Question`."""
        return questions.ask(self.caller, question, choices, most)

    def ask_by_buttons(self, question: str, choices: Sequence[Choice]) -> str:
        """Do as `ask` does, with a button for each of a few choices. Their values have to be short."""
        return questions.ask(self.caller, question, choices, as_buttons=True)[0]

    # Long work

    def paced(self, doing: str, items: Sequence[T]) -> AsyncIterator[T]:
        """Go through the items, giving way to other tables now and then. `doing` shows as its progress."""
        return paced(self.pace(doing, len(items)), items)

    def pace(self, doing: str, total: int) -> Pace:
        """Give the same pauses for a loop that isn't over a list."""
        return Pace(self.gate, self.caller.waiting, doing, total)

    def spool(self) -> Spool:
        """Open a temporary file, which is closed once the caller has been answered."""
        # It goes beside the database, since the system's temporary folder may be in memory.
        spool = Spool(self.database.path.parent)
        self.caller.waiting.afterwards.callback(spool.close_soon)
        return spool

    # Adding to the commit

    def owe(self, errand: Errand) -> None:
        """Commit an errand with this command's changes."""
        self.writes.append(errands.owing(errand, self.table.id, self.caller.interaction))
        self.caller.waiting.has_errands = True

    def notify(self, notices: Iterable[tuple[int, Reply]]) -> None:
        """Send each message to its channel after the commit, unless that place is gone."""
        for channel, reply in notices:
            scenes = self.table.scenes
            if scenes.is_gone(channel):
                continue
            place = scenes.now_at(channel)
            ping = self.table.scenes.safe_to_ping(place, reply.ping)
            self.owe(Notice.of(place, replace(reply, ping=ping), self.caller.now))

    def invite(self, people: Iterable[int]) -> None:
        """Ping any of these who are new to it into the private thread where the command is given.

        It is only for those whom the command names to take part. No other ping lets anyone in.
        """
        here = self.caller.channel
        scene = self.table.scenes.by_channel.get(here)
        if scene is None:
            return
        newcomers = [person for person in people if not scene.has_let_in(person)]
        if newcomers:
            self.table.put_scene(here, scene.with_invited(newcomers))
            self.invited += newcomers

    def invite_players_of(self, seats: list[AnySeat]) -> None:
        """Do as `invite` does for the players of characters whom the command names, unless they are away."""
        owned = [seat for seat in seats if seat.owner]
        self.invite(self.table.players_at(self.caller.channel).to_ping(owned))

    def quote(self, entry: Entry) -> None:
        """Say that this command's story retells an entry's, so that its names mean what they did there."""
        self.quoted = self.quoted.joined(CONCERNS.read(entry.concerns))
        self.quoted = self.quoted.joined(Concerns(people={entry.actor: entry.actor_name}))
