"""What a command has to tell, as data. All text here is plain: markup is added when it is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ConfigDict, with_config

from bot.engine.formats import Format, Json
from rules.core.audience import Audience
from rules.core.results import Line, Pool, Roll, Tone

_LONGEST_QUOTE = 80


@dataclass(frozen=True, slots=True)
class Row:
    """A line that points somewhere: at people, channels, a message or a command."""

    says: str
    label: str = ""
    people: tuple[int, ...] = ()
    channels: tuple[int, ...] = ()
    link: tuple[int, int, int] | None = None  # Server, channel and message.
    command: str = ""


Part = Roll | Line | Row | Pool


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Story:
    """One embed's worth, and what the journal keeps of a command."""

    title: str
    lines: tuple[Part, ...] = ()
    tone: Tone = Tone.PLAIN
    states: tuple[Line, ...] = ()  # How those whom it changed are now.
    note: str = ""
    portrait: str = ""
    speech: bool = False  # The lines are a character's own words.
    appendix: tuple[Roll | Line, ...] = ()  # Rolls too many for the reply, kept for the log.
    then: "Story | None" = None  # A second embed, such as whose turn it is.
    about: tuple[str, ...] = ()  # The names in its title.
    audience: Audience = Audience.EVERYONE  # For the whole of it. Its facts may have smaller ones.
    cover: str | None = None  # All that those outside its audience are told.

    def facts(self) -> Iterator[Roll | Line]:
        for part in (*self.lines, *self.states, *self.appendix):
            if isinstance(part, Roll | Line):
                yield part
        if self.then:
            yield from self.then.facts()

    @property
    def headline(self) -> str:
        """The story in one line."""
        if self.speech:
            words = " ".join(
                word for line in self.lines if isinstance(line, Line) for word in line.text.split()
            )
            if len(words) > _LONGEST_QUOTE:
                words = f"{words[:_LONGEST_QUOTE]}…"
            return f"{self.title} “{words}”"
        return f"{self.title} · {self.then.title}" if self.then else self.title


def _name_the_audiences(story: Json) -> Json:
    """Version 1 marked a secret by giving it a cover, or a roll by two flags."""
    if story.get("cover") is not None:
        story["audience"] = Audience.ACTOR
    for part in (*story.get("lines", ()), *story.get("states", ()), *story.get("appendix", ())):
        if part.pop("secret", False) or part.get("cover") is not None:
            part["audience"] = Audience.GMS
        if part.pop("secret_goal", False):
            part["goal_audience"] = Audience.GMS
    if story.get("then"):
        _name_the_audiences(story["then"])
    return story


STORY = Format(Story, _name_the_audiences)
