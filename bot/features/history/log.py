"""The campaign's record, as much of it as the caller may read, and how everyone's dice have fallen."""

from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from statistics import NormalDist

from pydantic_core import from_json

from bot.engine import knowledge, permissions
from bot.engine.context import Context
from bot.engine.rereading import StoryReader
from bot.engine.table import Table
from bot.features.history import kinds
from bot.features.history.call_results import CallResults
from bot.features.history.kinds import Told
from bot.storage import queries
from bot.storage.journal import Entry
from rules import Refusal
from rules.core.steps import Size

_LARGEST_DIE_TALLIED = 20


@dataclass(frozen=True)
class DiceTally:
    """A tally counts how often each face of one size of die came up in one person's commands."""

    person: str
    counts: tuple[int, ...]

    @property
    def expected(self) -> float:
        """Give how often each face would have come up if all had come up equally."""
        return sum(self.counts) / len(self.counts)

    @property
    def average(self) -> float:
        """Give the mean of the faces that came up."""
        total = sum(face * count for face, count in enumerate(self.counts, 1))
        return total / sum(self.counts)

    @property
    def chance(self) -> float | None:
        """Give how often fair dice are at least this uneven, or None if there are too few to say.

        This is Pearson's chi-squared test, with the Wilson–Hilferty approximation of its distribution.
        """
        if self.expected < 5:
            return None
        freedom = len(self.counts) - 1
        statistic = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        variance = 2 / (9 * freedom)
        cube_root = (statistic / freedom) ** (1 / 3)
        with_fair_dice = NormalDist(mu=1 - variance, sigma=variance**0.5)
        return 1 - with_fair_dice.cdf(cube_root)


class Log:
    """A log reads as much of the record as the caller may, a piece at a time, and tallies its dice."""

    def __init__(self, context: Context) -> None:
        permissions.require_table(context)
        self.title = f"A campaign of {context.game.title}"
        self._context = context
        self.has_imports = False  # Among the entries that have been read.
        self._calls = CallResults(context)
        self._faces: dict[tuple[int, int], dict[int, int]] = defaultdict(
            lambda: defaultdict(int)
        )  # By person and size of die.
        self._people: dict[int, str] = {}

    async def newest_first(self) -> AsyncIterator[Told]:
        """Give each entry that the caller may read, with its story. Refuse if the table is deleted meanwhile.

        In this order, a call's answers are known by the time that it is reached.
        """
        context, scenes = self._context, self._context.table.scenes
        pace = context.pace("Reading the record", context.last_entry)
        stories = StoryReader()
        async for entry in context.journal.newest_first():
            await pace.reach(context.last_entry - entry.number)
            if not knowledge.may_read(context, entry):
                continue
            whole = stories.read(entry.story)
            story = knowledge.shown(context, entry, whole)
            if kinds.is_deleted(story):
                continue
            # Counting dice that the reader may not see would give them away, one log after another.
            may_have_a_spoiler = Size.SPOILER in entry.story  # That is quick to rule out.
            has_a_spoiler = may_have_a_spoiler and any(fact.size is Size.SPOILER for fact in story.facts())
            if story.lines == whole.lines and story.appendix == whole.appendix and not has_a_spoiler:
                self._count_dice(entry)
            self.has_imports |= entry.imported
            self._calls.note(entry, whole, story)
            channel = scenes.now_at(entry.channel)
            placed = entry if channel == entry.channel else entry._replace(channel=channel)
            yield placed, self._calls.filled_in(entry, story)
        # Play goes on while a log is made, so that nobody can stall a table by asking for one.
        stored_now = await queries.load(context.database, context.table.id)
        if Table(stored_now).last_entry < context.last_entry:
            raise Refusal("The table was deleted while it was being read, so the log would have gaps.")

    def _count_dice(self, entry: Entry) -> None:
        self._people.setdefault(entry.actor, entry.actor_name)
        for sides, face in from_json(entry.thrown):
            if 2 <= sides <= _LARGEST_DIE_TALLIED and face <= sides:
                self._faces[entry.actor, sides][face] += 1

    @property
    def tallies(self) -> list[DiceTally]:
        """Give a tally for each person and size of die, from the entries that have been read so far."""
        tallies = []
        for (person, sides), faces in sorted(self._faces.items()):
            counts = tuple(faces[face] for face in range(1, sides + 1))
            tallies.append(DiceTally(self._people[person], counts))
        return tallies
