"""What a command has to say, as data. All text here is plain: markup is added when it is drawn."""

from dataclasses import dataclass, replace
from fractions import Fraction

from pydantic import ConfigDict, with_config

from rules.core.results import Line, Pool, Roll, Tone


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
    cover: str | None = None  # Set for a hidden roll: all that the channel is told.
    then: "Story | None" = None  # A second embed, such as whose turn it is.

    def public(self) -> "Story":
        """The story without its secrets."""
        if self.cover is not None:
            return Story(self.cover)
        if not self.secret:
            return self
        return replace(
            self,
            lines=tuple(filter(None, (p.public() if isinstance(p, Roll | Line) else p for p in self.lines))),
            states=tuple(filter(None, (line.public() for line in self.states))),
            appendix=tuple(filter(None, (step.public() for step in self.appendix))),
            then=self.then and self.then.public(),
        )

    @property
    def secret(self) -> bool:
        parts = (*self.lines, *self.states, *self.appendix)
        return (
            self.cover is not None
            or any(part.public() is not part for part in parts if isinstance(part, Roll | Line))
            or bool(self.then and self.then.secret)
        )

    @property
    def headline(self) -> str:
        """The story in one line."""
        if self.speech and self.lines and isinstance(words := self.lines[0], Line):
            text = " ".join(words.text.split())
            return f"{self.title} “{text[:80]}{'…' * (len(text) > 80)}”"
        return f"{self.title} · {self.then.title}" if self.then else self.title


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str  # A name in bot.play.presses, and then ids, joined by colons.
    primary: bool = False
    danger: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    action: str
    title: str
    label: str
    text: str = ""
    longest: int = 4000


@dataclass(frozen=True, slots=True)
class Reply:
    story: Story
    private: bool = False  # A private reply is shown whole. A public one has its secrets taken out.
    buttons: tuple[Button, ...] = ()
    ping: tuple[int, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    chart: tuple[tuple[str, Fraction], ...] = ()
    # Discord shows a command's options to everyone who can see its first reply. If they are secret, the
    # caller gets the whole story in private first, as the aside, and the public reply follows.
    discreet: bool = False
    aside: Story | None = None
    source: str = ""  # The action that makes this reply again, for turning its pages.
    page: int = 1
    entry: int | None = None  # Its number in the journal.
    saved: bool = False  # It tells of something that has just been committed.
    edits: tuple[tuple[int, int, "Reply"], ...] = ()  # Earlier messages to redraw: channel, message, content.
