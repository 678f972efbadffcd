"""A call is recorded before anyone has rolled. This puts each answer in its place."""

from dataclasses import replace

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
        """Keep an entry's answers to calls: those that the reader is shown, or all once it is revealed."""
        if entry.undone:
            return
        self._revealed.update(shown.reveals)
        answers = whole.answers if entry.number in self._revealed else shown.answers
        for answer in answers:
            results = self._results.setdefault(answer.call, {})
            results[_roller(entry, answer.by)] = answer.result

    def filled_in(self, entry: Entry, story: Story) -> Story:
        """Give a call's story with each roller's result in it. Any other story comes back as it is."""
        if story.call is None:
            return story
        results = self._results.pop(story.call, {})
        awaited = self._awaited(story.call)
        lines: list[Passage] = []
        for passage in story.lines:
            if isinstance(passage, Line) and passage.mark is Mark.PENDING:
                roller = _roller(entry, passage.label)
                otherwise = "has yet to roll" if roller in awaited else "made no roll"
                lines.append(replace(passage, text=results.get(roller, otherwise)))
            else:
                lines.append(passage)
        return replace(story, lines=tuple(lines))

    def _awaited(self, call_id: int) -> set[int]:
        """Give the numbers of the characters whom a call still waits for."""
        call = self._table.calls.get(call_id)
        if call is None:
            return set()
        return {seat.id for seat in self._table.to_answer(call)}


def _roller(entry: Entry, name: str) -> Roller:
    return CONCERNS.read(entry.concerns).number_of(name) or name


async def with_results(context: Context, entry: Entry, story: Story) -> Story:
    """Give one entry's story, with the answers that the caller may know if it is a call."""
    if story.call is None:
        return story
    results = CallResults(context)
    answers = await context.journal.related(Relation.ANSWERS, story.call, _MOST_ANSWERS, after=entry.number)
    for answer in answers:
        reveals = await context.journal.related(Relation.REVEALS, answer.number, count=1)
        for later in [*reveals, answer]:
            if knowledge.may_read(context, later):
                results.note(later, whole=STORY.read(later.story), shown=knowledge.story_of(context, later))
    return results.filled_in(entry, story)
