"""What a command has in hand: its table, its dice, and what is to be committed."""

from collections.abc import AsyncIterator, Iterable, Sequence
from typing import TypeVar

from bot.engine import errands, questions
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, Concerns
from bot.engine.errands import Errand, Notice
from bot.engine.gate import Gate
from bot.engine.pace import Pace, paced
from bot.engine.reply import Reply
from bot.engine.table import Table
from bot.storage.database import Database
from bot.storage.journal import Entry, Journal
from bot.storage.spool import Spool
from bot.storage.writes import Statement
from rules import Dice
from rules.basics.choices import Choice
from rules.game.game import Game

T = TypeVar("T")


class Work:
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
        # The scene of each character whom it has named and who isn't known here, by number.
        self.met: dict[int, int] = {}
        self.entered: int | None = None  # A private thread whose fight or record it has reached into.
        self.retold_in: int | None = None  # Another place that is to hear its story.

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.table.gms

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
