"""A call is recorded before anyone has rolled. This puts each answer in its place."""

from dataclasses import replace
from functools import partial

from bot.engine import knowledge
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.story import STORY, Passage, Story
from bot.storage.journal import Entry, Relation
from rules import Line
from rules.core.steps import Mark

_MOST_ANSWERS = 200

Roller = int | str  # A character's number, or their name where an old entry doesn't show who they were.


class CallResults:
    """It is shown entries from the newest to the oldest, so that it knows a call's answers on reaching it."""

    def __init__(self, context: Context) -> None:
        self._table = context.table
        self._revealed: set[int] = set()
        self._results: dict[int, dict[Roller, str]] = {}  # By call.

    def note(self, entry: Entry, whole: Story, shown: Story) -> None:
        if entry.undone:
            return
        self._revealed.update(shown.reveals)
        answers = whole.answers if entry.number in self._revealed else shown.answers
        for answer in answers:
            self._results.setdefault(answer.call, {})[_roller(entry, answer.by)] = answer.result

    def filled_in(self, entry: Entry, story: Story) -> Story:
        if story.call is None:
            return story
        results = self._results.pop(story.call, {})
        call = self._table.calls.get(story.call)
        awaited = {seat.id for seat in self._table.to_answer(call)} if call else set()
        lines: list[Passage] = []
        for part in story.lines:
            if isinstance(part, Line) and part.mark is Mark.PENDING:
                roller = _roller(entry, part.label)
                otherwise = "has yet to roll" if roller in awaited else "made no roll"
                lines.append(replace(part, text=results.get(roller, otherwise)))
            else:
                lines.append(part)
        return replace(story, lines=tuple(lines))


def _roller(entry: Entry, name: str) -> Roller:
    return CONCERNS.read(entry.concerns).number_of(name) or name


async def with_results(context: Context, entry: Entry, story: Story) -> Story:
    """One entry's story, with the answers that the caller may know if it is a call."""
    if story.call is None:
        return story
    results = CallResults(context)
    for answer in await context.journal.related(
        Relation.ANSWERS, story.call, _MOST_ANSWERS, after=entry.number
    ):
        reveals = await context.journal.related(Relation.REVEALS, answer.number, 1)
        for later in filter(partial(knowledge.may_read, context), [*reveals, answer]):
            results.note(later, STORY.read(later.story), knowledge.story_of(context, later))
    return results.filled_in(entry, story)
