"""What a command has to tell, as data. All text here is plain: markup is added when it is drawn."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import ConfigDict, Discriminator, FailFast, Field, Tag, with_config

from bot.engine import prose
from bot.engine.formats import Format
from rules.basics.audience import Audience
from rules.core.steps import Line, Mark, Pool, Roll, Size, Someone, Tone

BEFORE_A_COMMENT = " · "  # In a line of dice.
GONE = "[deleted]"  # In place of the name of someone who has deleted their data, or of their character.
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


def _kind_of(passage: object) -> str:
    """Tell a stored passage by a field that only its kind has. Trying each kind takes three times as long."""
    if not isinstance(passage, dict):
        return type(passage).__name__
    if "dice" in passage:
        return "Roll"
    if "says" in passage:
        return "Pointer"
    return "Pool" if "left" in passage else "Line"


StoredPassage = Annotated[
    Annotated[Roll, Tag("Roll")]
    | Annotated[Line, Tag("Line")]
    | Annotated[Pointer, Tag("Pointer")]
    | Annotated[Pool, Tag("Pool")],
    Discriminator(_kind_of),
]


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
        """What a line calls the entry that goes or comes back."""
        return f"Entry #{self.of}" if self.of else "An earlier entry"


@dataclass(frozen=True, slots=True)
class InReplyTo:
    """The message that a post answers."""

    link: tuple[Id, Id, Id] | None  # Server, channel and message. An imported post has none.
    entry: Id = 0  # Its number, if it is a post too.


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Story:
    """One embed's worth, and what the journal keeps of a command."""

    title: str
    lines: Annotated[tuple[StoredPassage, ...], FailFast()] = ()
    tone: Tone = Tone.PLAIN
    states: Annotated[tuple[Line, ...], FailFast()] = ()  # How those whom it changed are now.
    note: str = ""
    portrait: str = ""
    speech: bool = False  # It is a post: its first line is the writer's Markdown, and the rest are its rolls.
    speaker: str = ""  # The name that a post goes under.
    is_narration: bool = False
    files: Annotated[tuple[str, ...], Field(max_length=10)] = ()  # The names of those that a post came with.
    in_reply_to: InReplyTo | None = None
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
    follows: Id = 0  # The entry with the Blunder that this comes of.
    reversal: Reversal | None = None
    given_in: Id = 0  # The place of its command, if that reached from there into a private thread.
    ending: str = ""  # The end of its title, where its first lines say that better.
    date: str = ""  # In the game, if it has moved the calendar.
    brings_history: bool = False  # It is an import of a campaign, whose entries no undo takes out.
    of_absence: bool = False  # Leaving or returning, which doesn't show that someone has caught up.

    def named(self) -> list[Someone]:
        """List everyone whom it names, once each."""
        found = list(self.about)
        for fact in self.facts():
            found += fact.about
        if self.then:
            found += self.then.about
        return list(dict.fromkeys(found))

    def facts(self) -> Iterator[Roll | Line]:
        """Go through its rolls and lines, with those of its states, its appendix and its second embed."""
        for part in (*self.lines, *self.states, *self.appendix):
            if isinstance(part, Roll | Line):
                yield part
        if self.then:
            yield from self.then.facts()

    @property
    def is_blind(self) -> bool:
        """Whether only the GMs may read it, and not even the one who rolled."""
        return self.audience is Audience.GMS

    def _lines_of_both_embeds(self) -> tuple[Passage, ...]:
        if self.then:
            return self.lines + self.then.lines
        return self.lines

    def happenings(self) -> list[Line]:
        """List what befell characters unasked, as its reply told it."""
        parts = self._lines_of_both_embeds()
        return [part for part in parts if isinstance(part, Line) and part.mark is Mark.HAPPENING]

    def news_for_all(self) -> list[Line]:
        """List what it says that every player needs to know, such as new names."""
        return [part for part in self.lines if isinstance(part, Line) and part.mark is Mark.FOR_ALL]

    def what_befell(self, names: Container[Someone]) -> list[Line]:
        """List what it says of these characters apart from its title."""
        told = []
        for part in self._lines_of_both_embeds():
            if not isinstance(part, Line) or part.mark not in {Mark.HAPPENING, Mark.OUTCOME}:
                continue
            if part.about and part.about[0] in names and part.size is not Size.SPOILER:
                told.append(part)
        return told

    @property
    def words(self) -> str:
        """A post's text. A deleted one has none."""
        if not (self.speech and self.lines):
            return ""
        first = self.lines[0]
        if isinstance(first, Line) and not first.label:
            return first.text
        return ""

    @property
    def files_unnamed(self) -> str:
        """The names of a post's files, unless its text gives them already, as it does if it has no words."""
        listed = ", ".join(self.files)
        return "" if self.words.endswith(listed) else listed

    @property
    def rolls(self) -> tuple[Passage, ...]:
        """The lines that follow a post's text, which tell of its rolls."""
        return self.lines[1:]

    @property
    def results(self) -> str:
        """What a post's rolls came to, in one line."""
        if not self.rolls:
            return ""
        told = []
        for part in self.rolls:
            if not (isinstance(part, Line) and part.mark is Mark.DICE):
                continue
            if part.size is Size.SPOILER:
                told.append("(spoiler)")
            else:
                told.append(f"rolled {part.label}" if part.text else part.label)
        return "; ".join(told) or "a roll that isn't shown"

    def with_words(self, words: str) -> "Story":
        """Give a post with other words. With none, its dice lose their comments, which are the writer's too."""
        if words:
            return replace(self, lines=(Line("", words), *self.rolls), unsent="")
        rolls = tuple(_without_comment(part) for part in self.rolls)
        return replace(self, lines=(Line("", ""), *rolls), unsent="", files=())

    def as_a_spoiler(self) -> "Story":
        """Give the story with all its rolls and lines behind bars."""
        lines = [
            replace(part, size=Size.SPOILER) if isinstance(part, Roll | Line) else part for part in self.lines
        ]
        states = [replace(line, size=Size.SPOILER) for line in self.states if line.size is not Size.NONE]
        return replace(self, lines=tuple(lines), states=tuple(states))

    def with_rolls_taken_back(self) -> "Story":
        """Give a post as it is shown once a GM has undone its rolls."""
        lines = [Line("", self.words)]
        if self.rolls:
            lines.append(Line("Taken back", "by a GM"))
        return replace(self, lines=tuple(lines), states=())

    @property
    def headline(self) -> str:
        """The story in one line."""
        if self.speech and self.words:
            return f"{self.title} “{prose.excerpt(self.words, _LONGEST_QUOTE)}”"
        if self.then and not self.speech:
            return f"{self.title} · {self.then.title}"
        return self.title


def _without_comment(part: Passage) -> Passage:
    if isinstance(part, Line) and part.mark is Mark.DICE:
        dice, _, _ = part.text.partition(BEFORE_A_COMMENT)
        return replace(part, text=dice)
    return part


STORY = Format(Story, oldest=3)


def with_reversal(story: Story, reversal: Reversal) -> Story:
    """Give an undo's story with another reversal, and with its first line calling the entry as that does."""
    lines = story.lines
    if lines and isinstance(lines[0], Line):
        lines = (replace(lines[0], label=reversal.label), *lines[1:])
    return replace(story, reversal=reversal, lines=lines)
