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
    """It is shown a journal from the oldest entry to the newest."""

    def __init__(self) -> None:
        self._calls: deque[_Call] = deque(maxlen=_MOST_REMEMBERED)

    def linked(self, entry: OldEntry, story: Story, id_if_a_call: int) -> Story:
        """The story with the id of the call that it makes, or with its answers."""
        pending = {part.label for part in story.lines if isinstance(part, Line) and part.mark is Mark.PENDING}
        if pending:
            story = replace(story, call=story.call or id_if_a_call)
            if not entry.undone:
                self._calls.append(_Call(story.call or 0, story.title.removeprefix(CALL_PREFIX), pending))
        for earlier in self._calls:
            if story.title == f"The call for {earlier.subject} is closed" and not entry.undone:
                earlier.awaited.clear()
        if entry.leftovers.answers is None:
            return story

        answers = []
        recorded = entry.leftovers.answers  # Of a post's answers, only the first was.
        for headline in _answering_headlines(story):
            call, name = self._answered(headline, recorded)
            if name is None:
                name = next((name for name in story.about if isinstance(name, str)), "")
            answers.append(CallAnswer(call.id if call else recorded, name, headline.removeprefix(f"{name} ")))
            if call and not entry.undone:
                call.awaited.discard(name)
            recorded = 0
        return replace(story, answers=tuple(answers))

    def _answered(self, headline: str, recorded: int) -> tuple[_Call | None, str | None]:
        """A roll answered the oldest call for its skill. The longest name tells Guard 2 from Guard."""
        everyone = {name for call in self._calls for name in call.awaited}
        name = max((name for name in everyone if headline.startswith(f"{name} ")), key=len, default=None)
        waiting = [call for call in self._calls if name in call.awaited and recorded in {0, call.id}]
        for call in waiting:
            if call.subject in headline:
                return call, name
        return (waiting[-1] if waiting else None), name


def _answering_headlines(story: Story) -> list[str]:
    """In a post, each test has a heading of its own."""
    if not story.speech:
        return [story.title]
    found, heading = [], ""
    for part in story.rolls:
        if isinstance(part, Line) and part.mark is Mark.DICE and not part.text:
            heading = part.label
        elif isinstance(part, Line) and part.label == ANSWER_LABEL:
            found.append(heading)
    return found
