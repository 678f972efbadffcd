"""What a command has to tell, as data. All text here is plain: markup is added when it is drawn."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import ConfigDict, FailFast, Field, with_config

from bot.engine import prose
from bot.engine.formats import Format
from rules.basics.audience import Audience
from rules.core.steps import Line, Mark, Pool, Roll, Someone, Tone

BEFORE_A_COMMENT = " · "  # In a line of dice.
_LONGEST_QUOTE = 80

Id = Annotated[int, Field(ge=0, lt=2**63)]


@dataclass(frozen=True, slots=True)
class Pointer:
    """A line that points somewhere: at people, channels, a message, a time or a command."""

    says: str
    label: str = ""
    people: tuple[Id, ...] = ()
    channels: tuple[int, ...] = ()
    link: tuple[int, int, int] | None = None  # Server, channel and message.
    command: str = ""
    names: tuple[str, ...] = ()  # What the people were called, to be written in place of mentions.
    quote: str = ""  # To go under it.
    code: str = ""  # A block to go under it, for copying.
    when: Annotated[int, Field(ge=0, le=2**35)] = 0  # A Unix time, to end its sentence.


Passage = Roll | Line | Pointer | Pool


@dataclass(frozen=True, slots=True)
class CallAnswer:
    """A roll that answered a call."""

    call: Id
    by: str  # The character's name.
    result: str  # Such as “succeeds at Observe”.


@dataclass(frozen=True, slots=True)
class Reversal:
    """What an undo took back, or a redo put back."""

    entry: Id  # What it reverses, which for a redo is the undo. It is 0 where an old entry doesn't say.
    of: Id = 0  # The entry that goes or comes back.
    changes: bool = False  # Its changes and its rolls.
    words: bool = False  # The words of its post.
    is_a_redo: bool = False

    @property
    def label(self) -> str:
        return f"Entry #{self.of}"


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Story:
    """One embed's worth, and what the journal keeps of a command."""

    title: str
    lines: Annotated[tuple[Passage, ...], FailFast()] = ()
    tone: Tone = Tone.PLAIN
    states: Annotated[tuple[Line, ...], FailFast()] = ()  # How those whom it changed are now.
    note: str = ""
    portrait: str = ""
    speech: bool = False  # It is a post: its first line is the writer's Markdown, and the rest are its rolls.
    speaker: str = ""  # The name that a post goes under.
    is_narration: bool = False
    edited: bool = False
    retracted: bool = False  # A GM has taken the post's words back.
    unsent: str = ""  # The words of a post that Discord refused. Only its writer gets them, to mend them.
    author: Id = 0  # For an ordinary message that was added to the record: whose it was,
    sent_at: Annotated[int, Field(ge=0, le=2**35)] = 0  # and when they sent it.
    appendix: Annotated[tuple[Roll | Line, ...], FailFast()] = ()  # Rolls too many for the reply.
    then: "Story | None" = None  # A second embed, such as whose turn it is.
    about: tuple[Someone, ...] = ()  # Whom its title names.
    audience: Audience = Audience.EVERYONE  # For the whole of it. Its facts may have smaller ones.
    cover: str | None = None  # All that those outside its audience are told.
    answers: tuple[CallAnswer, ...] = ()
    call: Id | None = None  # The call that it makes.
    reveals: tuple[Id, ...] = ()  # The entries of the blind rolls that it shows.
    reversal: Reversal | None = None
    given_in: Id = 0  # The place of its command, if that reached from there into a private thread.
    of_absence: bool = False  # Leaving or returning, which doesn't show that someone has caught up.

    def named(self) -> list[Someone]:
        """Everyone whom it names, once each."""
        found = list(self.about)
        for fact in self.facts():
            found += fact.about
        if self.then:
            found += self.then.about
        return list(dict.fromkeys(found))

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

    def what_befell(self, names: Container[Someone]) -> list[Line]:
        """What it says of these characters apart from its title."""
        told = []
        for part in self.lines + (self.then.lines if self.then else ()):
            if not isinstance(part, Line) or part.mark not in {Mark.HAPPENING, Mark.OUTCOME}:
                continue
            if part.about and part.about[0] in names:
                told.append(part)
        return told

    @property
    def words(self) -> str:
        """A post's text. A deleted one has none."""
        first = self.lines[0] if self.speech and self.lines else None
        return first.text if isinstance(first, Line) and not first.label else ""

    @property
    def rolls(self) -> tuple[Passage, ...]:
        """A post's."""
        return self.lines[1:]

    @property
    def results(self) -> str:
        """What a post's rolls came to, in one line."""
        lines = [part for part in self.rolls if isinstance(part, Line) and part.mark is Mark.DICE]
        told = "; ".join(f"rolled {line.label}" if line.text else line.label for line in lines)
        return told or ("a hidden roll" if self.rolls else "")

    def with_words(self, words: str) -> "Story":
        """With no words, its dice lose their comments too, since those are the writer's as well."""
        rolls = self.rolls if words else tuple(map(_without_comment, self.rolls))
        return replace(self, lines=(Line("", words), *rolls), unsent="")

    def with_rolls_taken_back(self) -> "Story":
        """A post as it is shown once a GM has undone its rolls."""
        notice = (Line("Taken back", "by a GM"),) if self.rolls else ()
        return replace(self, lines=(Line("", self.words), *notice), states=())

    @property
    def headline(self) -> str:
        """The story in one line."""
        if self.speech:
            return f"{self.title} “{prose.excerpt(self.words, _LONGEST_QUOTE)}”" if self.words else self.title
        return f"{self.title} · {self.then.title}" if self.then else self.title


def _without_comment(part: Passage) -> Passage:
    if isinstance(part, Line) and part.mark is Mark.DICE:
        return replace(part, text=part.text.partition(BEFORE_A_COMMENT)[0])
    return part


STORY = Format(Story, oldest=3)
