"""One command's view of the world: who is asking, at which table, and what they may do."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from bot.engine.records import parse
from bot.engine.reply import Story
from bot.engine.table import AnySeat, Table
from bot.storage.database import Database
from bot.storage.journal import Entry, Journal
from bot.storage.writes import Statement
from rules import Check, Dice, Line, Refusal, Result
from rules.core import pools
from rules.core.model import Character
from rules.core.results import about
from rules.core.system import Game
from rules.sheets import syntax

LONGEST_NOTE = 300


@dataclass(frozen=True, slots=True)
class Caller:
    user: int
    name: str
    interaction: int
    now: int  # Unix time.
    channel: int
    guild: int | None = None
    parent: int | None = None  # Set in a thread or forum post.
    in_forum: bool = False
    in_private_thread: bool = False
    manages_server: bool = False
    upload_limit: int = 10 * 2**20


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Context:
    def __init__(self, caller: Caller, table: Table, dice: Dice, database: Database) -> None:
        self.caller = caller
        self.table = table
        self.dice = dice
        self.database = database
        self.journal = Journal(database, table.id)
        self.writes: list[Statement] = []  # To commit along with the table's changed rows.
        self.entries = table.stored.entries
        self.undoable = True

    @property
    def game(self) -> Game:
        return self.table.game

    # Who may

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.table.gms

    def require_table(self) -> None:
        if not self.table.stored.exists:
            raise Refusal("This channel has no table yet. Start one with /table setup or /character create.")

    def require_gm(self, deed: str = "do that") -> None:
        if not self.is_gm:
            way = (
                "Ask one: /table show lists them."
                if self.table.gms
                else "There is none yet: /table setup makes you one."
            )
            raise Refusal(f"Only a GM can {deed}. {way}")

    def controls(self, seat: AnySeat) -> bool:
        return seat.owner == self.caller.user or self.is_gm

    def require_control(self, seat: AnySeat) -> AnySeat:
        if not self.controls(seat):
            raise Refusal(f"{seat.character.name} isn't yours. Only their player or a GM can do that.")
        return seat

    def require_unlocked(self, deed: str) -> None:
        if not self.is_gm and (self.table.combat or self.game.house.lock_sheets):
            when = "during a fight" if self.table.combat else "while the house rule lock_sheets is on"
            raise Refusal(f"Only a GM can {deed} {when}.")

    def veiled(self, character: Character) -> bool:
        return character.hidden and not self.is_gm

    # Who is meant

    def default_actor(self) -> AnySeat | None:
        if self.is_gm and (npc := next((seat for seat in self.table.to_act() if seat.owner is None), None)):
            return npc
        return self.table.active(self.caller.user)

    def actor(self, name: str | None) -> AnySeat:
        """The character that the caller acts as."""
        if name is not None:
            return self.require_control(self.table.find(name))
        if seat := self.default_actor():
            return seat
        if self.is_gm and self.table.seats:
            raise Refusal("Say who with the “character” option, or pick someone with /character use.")
        raise Refusal("You have no character here yet. Make one with /character create.")

    def roller(self, name: str | None, check: Check) -> AnySeat | None:
        """Like `actor`, but a test with plain numbers needs nobody."""
        if name is None and self.default_actor() is None:
            given = [text for text in (check.skill, check.stat) if text is not None]
            if all(syntax.integer(text) is not None for text in given):
                return None
        return self.actor(name)

    def subject(self, name: str | None) -> AnySeat:
        """The character that the caller is looking at, who need not be theirs."""
        return self.actor(None) if name is None else self.table.find(name)

    def seat(self, number: int) -> AnySeat:
        if number not in self.table.seats:
            raise Refusal("That character is no longer at this table.")
        return self.table.seats[number]

    # Telling

    def state(self, character: Character) -> Line:
        reminders = pools.reminders(character)
        cover = " · ".join(self.game.appearance(character) + reminders) if character.hidden else ""
        return about(character, character.name, " · ".join(self.game.summary(character) + reminders), cover)

    def label(self, character: Character) -> str:
        """For a list of choices. Even a GM gets the public state, since a choice can be seen by all."""
        state = self.state(character)
        return f"{character.name} · {state.cover or state.text}"

    def apply(self, result: Result[Character], seats: Sequence[AnySeat], note: str = "") -> Story:
        """Keep what the rules did to these characters, and tell it."""
        states = []
        for seat, after in zip(seats, result.characters, strict=False):
            self.table.put(seat, after)
            if seat is seats[-1]:
                told = after.state != seat.character.state
            else:  # Spent shots and actions don't call for a line of their own.
                told = self.game.summary(after) != self.game.summary(seat.character)
            if told:
                states.append(self.state(after))
        return Story(result.headline, result.steps, result.tone, tuple(states), note)

    def may_read(self, entry: Entry) -> bool:
        """What happens in a private thread is read only there, or by whoever did it."""
        return not entry.private or self.caller.channel == entry.channel or self.caller.user == entry.actor

    def read(self, entry: Entry) -> Story:
        """An entry's story, as much of it as the caller may know."""
        story = parse(Story, entry.story)
        if self.is_gm:
            return story
        if story.cover is not None and entry.actor == self.caller.user:
            return replace(story, cover=None).public()
        return story.public()


def checked_note(note: str | None) -> str:
    if note and len(note) > LONGEST_NOTE:
        raise Refusal(f"A note can have at most {LONGEST_NOTE} characters; that one has {len(note)}.")
    return " ".join((note or "").split())
