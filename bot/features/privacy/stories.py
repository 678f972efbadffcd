"""Taking a person and their characters out of a story, and leaving what happened to everyone else."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar, cast

from bot.engine.story import GONE, Passage, Pointer, Story
from rules import Line, Roll
from rules.core.steps import Mark, Someone

_ERASED_EARLIER = 0  # In place of the id of someone who has deleted their data.

About = tuple[Someone, ...]
P = TypeVar("P", bound=Passage)


@dataclass(frozen=True)
class Leaver:
    """A leaver is a person and their characters, as one entry's story knows them."""

    person: int
    called: Mapping[Someone, str]  # How the story writes each of them.

    def is_all_of(self, about: About) -> bool:
        """Say whether something is about the leaver or their characters, and about nobody else."""
        return bool(about) and self.called.keys() >= set(about)

    def blanked(self, about: About) -> About:
        """Put “[deleted]” in place of the leaver and each of their characters."""
        return tuple(GONE if someone in self.called else someone for someone in about)

    def may_show_in(self, line: Line) -> bool:
        """Say whether a line is about any of them, or has one of their names anywhere."""
        for someone, name in self.called.items():
            if someone in line.about or name in line.label or name in line.text or name in (line.cover or ""):
                return True
        return False

    def without_names(self, text: str, about: About) -> str:
        """Put “[deleted]” in place of their names in a text.

        A name goes only from a text that is about its bearer, so “Lys fails at Will” keeps its skill.
        """
        theirs = set()
        for someone in about:
            name = self.called.get(someone)
            if name and name in text:
                theirs.add(name)
        if not theirs:
            return text

        def blank_if_theirs(found: re.Match[str]) -> str:
            if found.group() in theirs:
                return GONE
            return found.group()

        return _any_whole_name(frozenset({*theirs, *about})).sub(blank_if_theirs, text)


@lru_cache(maxsize=256)
def _any_whole_name(everyone: frozenset[Someone]) -> re.Pattern[str]:
    """Give a pattern that tries the longest name first, so that Guard isn't found inside Guard Captain."""
    longest_first = sorted((name for name in everyone if isinstance(name, str)), key=len, reverse=True)
    alternatives = "|".join(re.escape(name) for name in longest_first)
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)")


def concerns_others(story: Story, leaver: Leaver) -> bool:
    """Say whether a story names anyone besides the leaver and those who were erased before."""
    return any(someone not in leaver.called and someone != GONE for someone in story.named())


def without(story: Story, leaver: Leaver) -> Story:
    """Give a story without the lines that are only about the leaver, and with their names out of the rest."""
    if story.speech:  # Someone else wrote it, and the words are the writer's.
        lines = (Line("", story.words), *_rolls_of_a_post(story, leaver))
    else:
        lines = _kept(story.lines, story.about, leaver)
    cleaned = replace(
        story,
        title=leaver.without_names(story.title, story.about),
        cover=_cleaned_cover(story.cover, story.about, leaver),
        about=leaver.blanked(story.about),
        speaker=leaver.without_names(story.speaker, story.about),
        lines=lines,
        states=_kept(story.states, story.about, leaver),
        appendix=_kept(story.appendix, story.about, leaver),
        answers=tuple(answer for answer in story.answers if answer.by not in leaver.called),
        then=without(story.then, leaver) if story.then else None,
    )
    if not leaver.is_all_of(story.about):
        return cleaned
    if story.reveals:  # Its note is the roller's, and not the GM's.
        cleaned = replace(cleaned, note="")
    return replace(cleaned, portrait="") if cleaned.portrait else cleaned


def _rolls_of_a_post(story: Story, leaver: Leaver) -> list[Passage]:
    """Keep the plain dice too, which are the writer's even in a post as the leaver's character."""
    kept: list[Passage] = []
    for passage in story.rolls:
        if isinstance(passage, Line) and passage.mark is Mark.DICE and not passage.about:
            kept.append(_cleaned_line(passage, story.about, leaver))
        else:
            kept += _kept((passage,), story.about, leaver)
    if _count_of_rolls(kept) < _count_of_rolls(story.rolls):
        kept.append(Line("", "A deleted character's roll has gone with them."))
    return kept


def _count_of_rolls(passages: Iterable[Passage]) -> int:
    return sum(isinstance(passage, Line) and passage.mark is Mark.DICE for passage in passages)


def _kept(passages: tuple[P, ...], story_about: About, leaver: Leaver) -> tuple[P, ...]:
    """Drop the passages that are only about the leaver, and take them out of the others."""
    kept: list[Passage] = []
    for passage in passages:
        if leaver.is_all_of(_whom_it_is_about(passage, story_about)):
            continue
        if isinstance(passage, Line):
            kept.append(_cleaned_line(passage, story_about, leaver))
        elif isinstance(passage, Pointer):
            kept.append(_cleaned_pointer(passage, leaver))
        else:
            kept.append(passage)
    return cast(tuple[P, ...], tuple(kept))  # Each is still of its own kind.


def _whom_it_is_about(passage: Passage, story_about: About) -> About:
    """A passage that names nobody is about whoever its story is about."""
    if isinstance(passage, Line | Roll) and passage.about:
        return passage.about
    return story_about


def _cleaned_pointer(pointer: Pointer, leaver: Leaver) -> Pointer:
    if leaver.person not in pointer.people:
        return pointer
    erased = {leaver.person, _ERASED_EARLIER}
    people = tuple(person for person in pointer.people if person not in erased)
    names = []
    for person, name in zip(pointer.people, pointer.names, strict=False):
        names.append(GONE if person in erased else name)
    return replace(pointer, people=people, names=tuple(names))


def _cleaned_line(line: Line, story_about: About, leaver: Leaver) -> Line:
    # One character's line may name the other party to the same deed.
    about = line.about + story_about
    if not leaver.may_show_in(line):
        return line
    return replace(
        line,
        label=leaver.without_names(line.label, about),
        text=leaver.without_names(line.text, about),
        cover=_cleaned_cover(line.cover, about, leaver),
        about=leaver.blanked(line.about),
    )


def _cleaned_cover(cover: str | None, about: About, leaver: Leaver) -> str | None:
    if cover is None:
        return None
    return leaver.without_names(cover, about)
