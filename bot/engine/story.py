"""What a command has to tell, as data. All text here is plain: markup is added when it is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import ConfigDict, FailFast, Field, with_config

from bot.engine import prose
from bot.engine.formats import Format, Json
from rules.core.audience import Audience
from rules.core.results import Line, Mark, Pool, Roll, Tone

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
    names: tuple[str, ...] = ()  # What the people were called, to be written in place of mentions.
    quote: str = ""  # To go under it.


Part = Roll | Line | Row | Pool


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Story:
    """One embed's worth, and what the journal keeps of a command."""

    title: str
    lines: Annotated[tuple[Part, ...], FailFast()] = ()
    tone: Tone = Tone.PLAIN
    states: Annotated[tuple[Line, ...], FailFast()] = ()  # How those whom it changed are now.
    note: str = ""
    portrait: str = ""
    speech: bool = False  # It is a post: its first line is the writer's Markdown, and the rest are its rolls.
    speaker: str = ""  # The name that a post goes under.
    is_narration: bool = False
    edited: bool = False
    author: int = 0  # For an ordinary message that was added to the record: whose it was,
    sent_at: Annotated[int, Field(ge=0, le=2**35)] = 0  # and when they sent it.
    appendix: Annotated[tuple[Roll | Line, ...], FailFast()] = ()  # Rolls too many for the reply.
    then: "Story | None" = None  # A second embed, such as whose turn it is.
    about: tuple[str, ...] = ()  # The names in its title.
    audience: Audience = Audience.EVERYONE  # For the whole of it. Its facts may have smaller ones.
    cover: str | None = None  # All that those outside its audience are told.
    answers: int | None = None  # The call that it is an answer to; 0 if that isn't known.
    call: int | None = None  # The call that it makes.
    reveals: tuple[int, ...] = ()  # The interactions of the blind rolls that it shows.
    is_an_undo: bool = False
    of_absence: bool = False  # Leaving or returning, which doesn't show that someone has caught up.
    names_unmarked: bool = False  # It is from version 1, which didn't say whom anything concerned.

    def facts(self) -> Iterator[Roll | Line]:
        for part in (*self.lines, *self.states, *self.appendix):
            if isinstance(part, Roll | Line):
                yield part
        if self.then:
            yield from self.then.facts()

    @property
    def is_blind(self) -> bool:
        return self.audience is Audience.GMS

    def happenings(self) -> list[Line]:
        """What befell characters unasked, as its reply told it."""
        parts = self.lines + (self.then.lines if self.then else ())
        return [part for part in parts if isinstance(part, Line) and part.mark is Mark.HAPPENING]

    def what_befell(self, names: tuple[str, ...]) -> list[str]:
        """The happenings of these characters."""
        theirs = [line for line in self.happenings() if line.about and line.about[0] in names]
        return [f"{line.label} {line.text}".strip() for line in theirs]

    @property
    def words(self) -> str:
        """A post's text. A deleted one has none."""
        first = self.lines[0] if self.speech and self.lines else None
        return first.text if isinstance(first, Line) and not first.label else ""

    @property
    def rolls(self) -> tuple[Part, ...]:
        """A post's."""
        return self.lines[1:]

    @property
    def results(self) -> str:
        """What a post's rolls came to, in one line."""
        lines = [part for part in self.rolls if isinstance(part, Line) and part.mark is Mark.DICE]
        told = "; ".join(f"rolled {line.label}" if line.text else line.label for line in lines)
        return told or ("a hidden roll" if self.rolls else "")

    def with_words(self, words: str) -> "Story":
        return replace(self, lines=(Line("", words), *self.rolls))

    @property
    def headline(self) -> str:
        """The story in one line."""
        if self.speech:
            return f"{self.title} “{prose.excerpt(self.words, _LONGEST_QUOTE)}”" if self.words else self.title
        return f"{self.title} · {self.then.title}" if self.then else self.title


def _from_version_1(story: Json) -> Json:
    """It marked a secret by giving it a cover, or a roll by two flags. The rest shows only in its wording."""
    story["names_unmarked"] = True
    if story.get("speech"):
        story["speaker"] = str(story.get("title", "")).removesuffix(" says")
    elif str(story.get("title")).startswith("Taken back: "):
        story["is_an_undo"] = True
    if story.get("cover") is not None:
        story["audience"] = Audience.ACTOR
    for part in (*story.get("lines", ()), *story.get("states", ()), *story.get("appendix", ())):
        if part.pop("secret", False) or part.get("cover") is not None:
            part["audience"] = Audience.GMS
        if part.pop("secret_goal", False):
            part["goal_audience"] = Audience.GMS
        if part.get("text") == "⏳ to roll":
            part["mark"] = Mark.PENDING
        if part.get("label") == "Answers the call":
            story["answers"] = 0
    if story.get("then"):
        _from_version_1(story["then"])
    return story


STORY = Format(Story, _from_version_1)
