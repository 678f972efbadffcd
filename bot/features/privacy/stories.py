"""Taking a person and their characters out of a story, and leaving what happened to everyone else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.engine.story import Part, Row, Story
from rules import Line, Roll

GONE = "[deleted]"


@dataclass(frozen=True)
class Leaver:
    person: int
    names: frozenset[str]  # Every name that they and their characters have had, but those that others bear now.
    others: frozenset[str]  # The names of everyone else's characters.

    def owns_all(self, about: tuple[str, ...]) -> bool:
        return bool(about) and self.names.issuperset(about)

    def blanked(self, about: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(GONE if name in self.names else name for name in about)

    def without_names(self, text: str, about: Iterable[str]) -> str:
        """A name goes only from a text about its bearer, and once, so “Will fails at Will” keeps its skill."""
        left = set(about)
        if not left & self.names:
            return text

        def blank(found: re.Match[str]) -> str:
            first_time = found[0] in left
            left.discard(found[0])
            return GONE if first_time and found[0] in self.names else found[0]

        return _any_of(left).sub(blank, text)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """The longest first, so that Guard isn't found inside Guard Captain."""
    ordered = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, ordered))})(?!\w)")


def concerns_others(story: Story, leaver: Leaver) -> bool:
    named = {*story.about, *(name for fact in story.facts() for name in fact.about)}
    if story.then:
        named |= set(story.then.about)
    return bool(named - leaver.names - {GONE})


def without(story: Story, leaver: Leaver) -> Story:
    only_theirs = leaver.owns_all(story.about)
    # A line that names nobody is about whoever the story is about.
    lines = [part for part in story.lines if not only_theirs or (isinstance(part, Line | Roll) and part.about)]
    # Someone else wrote it for their character, and the words are the writer's.
    if only_theirs and story.speech:
        lines.insert(0, Line("", story.words))
    return replace(
        story,
        title=leaver.without_names(story.title, story.about),
        cover=story.cover and leaver.without_names(story.cover, story.about),
        about=leaver.blanked(story.about),
        speaker=leaver.without_names(story.speaker, story.about),
        portrait="" if only_theirs else story.portrait,
        lines=tuple(filter(None, (_part(part, leaver) for part in lines))),
        states=tuple(filter(None, (_line(line, leaver) for line in story.states))),
        appendix=tuple(filter(None, (_step(step, leaver) for step in story.appendix))),
        then=story.then and without(story.then, leaver),
    )


def _part(part: Part, leaver: Leaver) -> Part | None:
    if isinstance(part, Line | Roll):
        return _step(part, leaver)
    if isinstance(part, Row) and leaver.person in part.people:
        people = tuple(0 if person == leaver.person else person for person in part.people)
        names = tuple(name if person else GONE for person, name in zip(people, part.names, strict=False))
        return replace(part, people=tuple(filter(None, people)), names=names)
    return part


def _step(step: Line | Roll, leaver: Leaver) -> Line | Roll | None:
    if isinstance(step, Line):
        return _line(step, leaver)
    return None if leaver.owns_all(step.about) else step


def _line(line: Line, leaver: Leaver) -> Line | None:
    if leaver.owns_all(line.about):
        return None
    return replace(
        line,
        label=leaver.without_names(line.label, line.about),
        text=leaver.without_names(line.text, line.about),
        about=leaver.blanked(line.about),
    )


# Version 1 didn't say whom anything concerned, so that is read from where its wording put names.

_NOT_A_NAME = re.compile(r"(?: at |calls? for |House rule: )[^:·]*")
_LINES_THAT_LIST_NAMES = {"", "Done", "Out of turn", "Run by"}


def with_names_marked(story: Story, leaver: Leaver) -> Story:
    known = _any_of(leaver.names | leaver.others | {GONE})

    def found_in(text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(known.findall(_NOT_A_NAME.sub("", text))))

    def marked_line(line: Line) -> Line:
        lists_names = line.label in _LINES_THAT_LIST_NAMES or line.label.startswith("Entry #")
        text = line.text if lists_names and not story.speech else ""
        return replace(line, about=found_in(line.label) + found_in(text))

    def marked_step(step: Line | Roll) -> Line | Roll:
        return marked_line(step) if isinstance(step, Line) else replace(step, about=found_in(step.name))

    return replace(
        story,
        about=found_in(story.title),
        lines=tuple(marked_step(part) if isinstance(part, Line | Roll) else part for part in story.lines),
        states=tuple(map(marked_line, story.states)),
        appendix=tuple(map(marked_step, story.appendix)),
        then=story.then and with_names_marked(story.then, leaver),
    )
