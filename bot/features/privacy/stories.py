"""Taking a person and their characters out of a story, and leaving what happened to everyone else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.story import Passage, Pointer, Story
from rules import Line, Roll
from rules.core.steps import Someone

GONE = "[deleted]"

About = tuple[Someone, ...]


@dataclass(frozen=True)
class Leaver:
    """A person and their characters, as one entry's story knows them."""

    person: int
    called: Mapping[Someone, str]  # How the story writes each of them.

    def is_all_of(self, about: About) -> bool:
        return bool(about) and all(someone in self.called for someone in about)

    def blanked(self, about: About) -> About:
        return tuple(GONE if someone in self.called else someone for someone in about)

    def without_names(self, text: str, about: About) -> str:
        """A name goes only from a text that is about its bearer, so “Lys fails at Will” keeps its skill."""
        theirs = {self.called[someone] for someone in about if someone in self.called} - {""}
        if not theirs:
            return text
        # The longest goes first, so that Guard isn't found inside Guard Captain.
        named = theirs | {someone for someone in about if isinstance(someone, str)}
        longest_first = sorted(named, key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        return re.sub(pattern, lambda found: GONE if found[0] in theirs else found[0], text)


def concerns_others(story: Story, leaver: Leaver) -> bool:
    return any(someone not in leaver.called and someone != GONE for someone in story.named())


def without(story: Story, leaver: Leaver) -> Story:
    only_theirs = leaver.is_all_of(story.about)
    lines = [_part(part, story.about, leaver) for part in (story.rolls if story.speech else story.lines)]
    if story.speech:  # Someone else wrote it, and the words are the writer's.
        lines.insert(0, Line("", story.words))
    return replace(
        story,
        title=leaver.without_names(story.title, story.about),
        cover=story.cover and leaver.without_names(story.cover, story.about),
        about=leaver.blanked(story.about),
        speaker=leaver.without_names(story.speaker, story.about),
        portrait="" if only_theirs else story.portrait,
        note="" if only_theirs and story.reveals else story.note,  # That is the roller's, and not the GM's.
        lines=tuple(filter(None, lines)),
        states=tuple(filter(None, (_line(line, story.about, leaver) for line in story.states))),
        appendix=tuple(filter(None, (_step(step, story.about, leaver) for step in story.appendix))),
        answers=tuple(answer for answer in story.answers if answer.by not in leaver.called),
        then=story.then and without(story.then, leaver),
    )


def _part(part: Passage, story_about: About, leaver: Leaver) -> Passage | None:
    if isinstance(part, Line | Roll):
        return _step(part, story_about, leaver)
    if leaver.is_all_of(story_about):
        return None
    if isinstance(part, Pointer) and leaver.person in part.people:
        people = tuple(0 if person == leaver.person else person for person in part.people)
        names = tuple(name if person else GONE for person, name in zip(people, part.names, strict=False))
        return replace(part, people=tuple(filter(None, people)), names=names)
    return part


def _step(step: Line | Roll, story_about: About, leaver: Leaver) -> Line | Roll | None:
    if isinstance(step, Line):
        return _line(step, story_about, leaver)
    return None if leaver.is_all_of(step.about or story_about) else step


def _line(line: Line, story_about: About, leaver: Leaver) -> Line | None:
    """A line that names nobody is about whoever its story is about."""
    if leaver.is_all_of(line.about or story_about):
        return None
    # One character's line may name the other party to the same deed.
    about = line.about + story_about
    return replace(
        line,
        label=leaver.without_names(line.label, about),
        text=leaver.without_names(line.text, about),
        cover=line.cover and leaver.without_names(line.cover, about),
        about=leaver.blanked(line.about),
    )
