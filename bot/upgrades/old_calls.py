"""Finding the call that an old roll answered, where that wasn't recorded."""

from collections import deque
from dataclasses import dataclass, replace

from bot.engine.story import CallAnswer, Story
from bot.upgrades.old_stories import ANSWER_LABEL, OldEntry
from rules import Line
from rules.core.steps import Mark

CALL_PREFIX = "The GM calls for "
_MOST_REMEMBERED = 50


@dataclass
class _Call:
    id: int
    subject: str
    awaited: set[str]


class OldCalls:
    """This follows the calls of a journal that it is shown from the oldest entry to the newest."""

    def __init__(self) -> None:
        self._calls: deque[_Call] = deque(maxlen=_MOST_REMEMBERED)

    def linked(self, entry: OldEntry, story: Story, id_if_a_call: int) -> Story:
        """Give the story with the id of the call that it makes, or with its answers.

        Entries come in order, and each call is remembered until it is answered or closed.
        """
        if awaited := _awaited_in(story):
            call_id = story.call or id_if_a_call
            story = replace(story, call=call_id)
            if not entry.undone:
                subject = story.title.removeprefix(CALL_PREFIX)
                self._calls.append(_Call(call_id, subject, awaited))
        for earlier in self._calls:
            if story.title == f"The call for {earlier.subject} is closed" and not entry.undone:
                earlier.awaited.clear()
        call_answered = entry.leftovers.answers
        if call_answered is None:
            return story
        return replace(story, answers=self._take_answers(entry, story, call_answered))

    def _take_answers(self, entry: OldEntry, story: Story, recorded: int) -> tuple[CallAnswer, ...]:
        """Give a story's answers, and stop waiting for them. `recorded` is the call of the first, or 0."""
        answers = []
        for headline in _answering_headlines(story):
            name = self._roller_in(headline)
            call = self._call_answered(headline, name, recorded)
            if name is None:
                name = _first_name_in(story)
            call_id = call.id if call else recorded
            answers.append(CallAnswer(call_id, by=name, result=headline.removeprefix(f"{name} ")))
            if call and not entry.undone:
                call.awaited.discard(name)
            recorded = 0  # Of a post's answers, only the first was recorded.
        return tuple(answers)

    def _roller_in(self, headline: str) -> str | None:
        """Give the awaited name that starts a headline, if any. The longest tells Guard 2 from Guard."""
        fitting = []
        for call in self._calls:
            for name in call.awaited:
                if headline.startswith(f"{name} "):
                    fitting.append(name)
        return max(fitting, key=len, default=None)

    def _call_answered(self, headline: str, name: str | None, recorded: int) -> _Call | None:
        """A roll answered the oldest call for its skill. Failing that, take the newest that awaited it."""
        newest = None
        for call in self._calls:
            if name in call.awaited and recorded in {0, call.id}:
                if call.subject in headline:
                    return call
                newest = call
        return newest


def _awaited_in(story: Story) -> set[str]:
    """Give the names of those whom a story calls on to roll."""
    awaited = set()
    for line in story.lines:
        if isinstance(line, Line) and line.mark is Mark.PENDING:
            awaited.add(line.label)
    return awaited


def _first_name_in(story: Story) -> str:
    for someone in story.about:
        if isinstance(someone, str):
            return someone
    return ""


def _answering_headlines(story: Story) -> list[str]:
    """List the headlines of the tests that answer a call. In a post, each test has a heading of its own."""
    if not story.speech:
        return [story.title]
    found = []
    heading = ""
    for line in story.rolls:
        if not isinstance(line, Line):
            continue
        if line.mark is Mark.DICE and not line.text:
            heading = line.label
        elif line.label == ANSWER_LABEL:
            found.append(heading)
    return found
