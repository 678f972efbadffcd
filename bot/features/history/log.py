"""The campaign's record, as much of it as the caller may read, and how everyone's dice have fallen."""

import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TypeGuard

from bot.engine.context import Context
from bot.engine.story import STORY, Part, Story
from bot.features.history import kinds
from bot.features.history.kinds import Told
from bot.storage import queries
from bot.storage.journal import Entry
from rules import Line, Refusal
from rules.core.results import Mark

_LARGEST_DIE_TALLIED = 20


@dataclass(frozen=True)
class Tally:
    """How often each face of one size of die came up in one person's commands."""

    person: str
    counts: tuple[int, ...]

    @property
    def expected(self) -> float:
        return sum(self.counts) / len(self.counts)

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / sum(self.counts)

    @property
    def chance(self) -> float | None:
        """How often fair dice are at least this uneven, or None if there are too few to say.

        This is Pearson's chi-squared test, with the Wilson–Hilferty approximation of its distribution.
        """
        if self.expected < 5:
            return None
        freedom = len(self.counts) - 1
        statistic = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        variance = 2 / (9 * freedom)
        return 1 - NormalDist(1 - variance, variance**0.5).cdf((statistic / freedom) ** (1 / 3))


class Log:
    """The record as the caller may read it, a piece at a time."""

    def __init__(self, context: Context) -> None:
        context.require_table()
        self.title = f"A campaign of {context.game.title}"
        self._context = context
        self._answers: list[Story] = []  # Those that are still to find their call, the earliest first.
        self._faces: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)  # By person and size of die.
        self._people: dict[int, str] = {}

    async def newest_first(self) -> AsyncIterator[Told]:
        """In this order, a call's answers are known by the time that it is reached."""
        context = self._context
        pace = context.pace("Reading the record", context.entries)
        async for entry in context.journal.newest_first():
            await pace.reach(context.entries - entry.number)
            if not context.may_read(entry):
                continue
            whole = STORY.read(entry.story)
            story = context.shown(entry, whole)
            if kinds.is_deleted(story):
                continue
            # Counting dice that the reader may not see would give them away, one log after another.
            if (story.lines, story.appendix) == (whole.lines, whole.appendix):
                self._count_dice(entry)
            if story.answers is not None and not entry.undone:
                self._answers.insert(0, story)
            yield entry, self._with_answers(story)
        # Play goes on while a log is made, so that nobody can stall a table by asking for one.
        if (await queries.load(context.database, context.table.id)).entries < context.table.stored.entries:
            raise Refusal("Some of the record was deleted while it was being read, so the log would have gaps.")

    def _count_dice(self, entry: Entry) -> None:
        self._people.setdefault(entry.actor, entry.actor_name)
        for sides, face in json.loads(entry.thrown):
            if 2 <= sides <= _LARGEST_DIE_TALLIED and face <= sides:
                self._faces[entry.actor, sides][face] += 1

    def _with_answers(self, story: Story) -> Story:
        """A call was recorded before anyone had rolled. Each answer is put in its place."""
        if not any(map(_is_pending, story.lines)):
            return story
        lines = tuple(
            replace(part, text=_answer(story, part.label, self._answers)) if _is_pending(part) else part
            for part in story.lines
        )
        return replace(story, lines=lines)

    @property
    def tallies(self) -> list[Tally]:
        """Of the entries that have been read."""
        return [
            Tally(self._people[person], tuple(counts[face] for face in range(1, sides + 1)))
            for (person, sides), counts in sorted(self._faces.items())
        ]


def _is_pending(part: Part) -> TypeGuard[Line]:
    return isinstance(part, Line) and part.mark is Mark.PENDING


def _answer(call: Story, name: str, answers: list[Story]) -> str:
    for answer in answers:
        # Version 1 didn't record which call was answered, or by whom.
        if (answer.answers == 0 or call.call in {None, answer.answers}) and _roller(call, answer) == name:
            answers.remove(answer)
            return "rolls in a post" if answer.speech else answer.title.removeprefix(f"{name} ")
    return "made no roll"


def _roller(call: Story, answer: Story) -> str | None:
    """Who made the roll. If it doesn't say, the longest name that fits, so Guard isn't taken for Guard 2."""
    if answer.about:
        return answer.about[0]
    called = [part.label for part in call.lines if _is_pending(part)]
    return max((name for name in called if answer.title.startswith(f"{name} ")), key=len, default=None)
