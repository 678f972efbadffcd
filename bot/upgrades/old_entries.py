"""Giving an old journal's entries the ids of those whom they concern."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.engine import concerns
from bot.engine.concerns import Concern, Concerns, Gravity, SeatChange
from bot.engine.story import Passage, Reversal, Story
from bot.upgrades import old_stories
from bot.upgrades.bearers import Bearers
from bot.upgrades.old_calls import OldCalls
from bot.upgrades.old_stories import UNDO_PREFIX, OldEntry
from rules import Line
from rules.core.steps import Mark, Someone, Tone
from rules.game.game import Game

_ENTRY_LABEL = re.compile(r"Entry #(?P<number>\d{1,9})")
_HURTFUL = {Tone.HURT, Tone.GRAVE, Tone.DEAD}


def undone_by(entry: OldEntry) -> int:
    """Give the number of the entry that an undo took back, or 0."""
    if not entry.leftovers.is_an_undo:
        return 0
    for line in entry.story.lines:
        if not isinstance(line, Line):
            continue
        if found := _ENTRY_LABEL.fullmatch(line.label):
            return int(found["number"])
    return 0


class Converter:
    """This converts a journal from the oldest entry to the newest, once the bearers have seen it all."""

    def __init__(self, bearers: Bearers) -> None:
        self._bearers = bearers
        self._names = bearers.every_name()
        self._calls = OldCalls()

    def story(self, entry: OldEntry, id_if_a_call: int) -> tuple[Story, dict[int, str]]:
        """Give an entry's story as it is stored now, and what it calls each person whom it names."""
        story = entry.story
        if entry.leftovers.names_unmarked:
            story = old_stories.with_names_marked(story, self._names)
        story = _with_outcomes_marked(story)
        story = self._calls.linked(entry, story, id_if_a_call)
        people: dict[int, str] = {}
        story = self._with_people(entry, story, people)
        if entry.leftovers.is_an_undo:
            story = replace(story, reversal=Reversal(0))
        # An undo took a post's words with its rolls.
        retracted = story.speech and entry.undone
        reveals = (0,) * len(entry.leftovers.reveals)  # The numbers of those entries aren't known here.
        return replace(story, retracted=retracted, reveals=reveals), people

    def _with_people(self, entry: OldEntry, story: Story, people: dict[int, str]) -> Story:
        """Give the story with people's ids in place of their names, and add those to `people`.

        People were named among the characters, or not at all.
        """

        def identified(about: Iterable[Someone]) -> tuple[Someone, ...]:
            found: list[Someone] = []
            for name in about:
                person = self._bearers.person_called(str(name), entry.actor)
                if person:
                    people[person] = str(name)
                found.append(person or name)
            return tuple(dict.fromkeys(found))

        if story.author:
            people[story.author] = story.speaker
            return replace(story, about=(story.author,))
        about = identified(story.about)
        # A title that is about a person begins with their name.
        first_name = self._names.match(story.title.removeprefix(UNDO_PREFIX))
        if first_name and not story.speech:
            (someone,) = identified([first_name[0]])
            is_a_person = isinstance(someone, int)
            if is_a_person and someone not in about:
                about += (someone,)
        return old_stories.with_abouts(replace(story, about=about), lambda step: identified(step.about))

    def concerns_by_rows(
        self,
        game: Game,
        story: Story,
        known: Concerns,
        changed: Iterable[SeatChange],
        at_the_time: Callable[[str], Concern | None],
    ) -> Concerns:
        """Give an entry's concerns from undo's copies, which show who was there and what it did."""

        def bearer_of(name: str) -> Concern | None:
            return at_the_time(name) or self._bearers.character_called(name)

        return concerns.gather(game, story, changed, known, bearer_of)

    def concerns_by_wording(self, game: Game, story: Story, people: dict[int, str]) -> Concerns:
        """Give the concerns of an entry that has only its story. It changed those whose state it gives."""
        found = concerns.gather(game, story, (), Concerns(people=people), self._bearers.character_called)
        restated: set[Someone] = set()
        for line in story.states:
            restated.update(line.about)
        gravity = Gravity.HURT if story.tone in _HURTFUL else Gravity.UPKEEP
        characters = []
        for concern in found.characters:
            if concern.name in restated:
                characters.append(replace(concern, gravity=gravity))
            else:
                characters.append(concern)
        return replace(found, characters=tuple(characters))


def _with_outcomes_marked(story: Story) -> Story:
    """A GM's command on several characters gave each a heading."""
    if len(story.about) < 2:
        return story
    lines = tuple(_marked_if_an_outcome(passage) for passage in story.lines)
    return replace(story, lines=lines)


def _marked_if_an_outcome(passage: Passage) -> Passage:
    """An outcome is a bare heading about one character, which has their name and says more."""
    if not isinstance(passage, Line):
        return passage
    is_a_bare_heading = not passage.text and passage.mark is Mark.NONE
    if not is_a_bare_heading or len(passage.about) != 1:
        return passage
    name = str(passage.about[0])
    if name in passage.label and passage.label != name:
        return replace(passage, mark=Mark.OUTCOME)
    return passage
