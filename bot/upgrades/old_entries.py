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

_ENTRY_LABEL = re.compile(r"Entry #(\d{1,9})")
_HURTFUL = {Tone.HURT, Tone.GRAVE, Tone.DEAD}


def undone_by(entry: OldEntry) -> int:
    """The number of the entry that an undo took back, or 0."""
    for part in entry.story.lines if entry.leftovers.is_an_undo else ():
        if isinstance(part, Line) and (found := _ENTRY_LABEL.fullmatch(part.label)):
            return int(found[1])
    return 0


class Converter:
    """It is shown a journal from the oldest entry to the newest, once the bearers have seen it all."""

    def __init__(self, bearers: Bearers) -> None:
        self._bearers = bearers
        self._names = bearers.every_name()
        self._calls = OldCalls()

    def story(self, entry: OldEntry, id_if_a_call: int) -> tuple[Story, dict[int, str]]:
        """An entry's story as it is stored now, and what it calls each person whom it names."""
        story = entry.story
        if entry.leftovers.names_unmarked:
            story = old_stories.with_names_marked(story, self._names)
        story = self._calls.linked(entry, _with_outcomes_marked(story), id_if_a_call)
        people: dict[int, str] = {}
        story = self._with_people(entry, story, people)
        if entry.leftovers.is_an_undo:
            story = replace(story, reversal=Reversal(0))
        # An undo took a post's words with its rolls.
        retracted = story.speech and entry.undone
        return replace(story, retracted=retracted, reveals=(0,) * len(entry.leftovers.reveals)), people

    def _with_people(self, entry: OldEntry, story: Story, people: dict[int, str]) -> Story:
        """People were named among the characters, or not at all."""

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
        if not story.speech and (first := self._names.match(story.title.removeprefix(UNDO_PREFIX))):
            about += tuple(one for one in identified([first[0]]) if isinstance(one, int) and one not in about)
        return old_stories.with_abouts(replace(story, about=about), lambda step: identified(step.about))

    def concerns_by_rows(
        self,
        game: Game,
        story: Story,
        known: Concerns,
        changed: Iterable[SeatChange],
        at_the_time: Callable[[str], Concern | None],
    ) -> Concerns:
        """For an entry of which undo's copies show who was at the table, and what it did to them."""

        def bearer_of(name: str) -> Concern | None:
            return at_the_time(name) or self._bearers.character_called(name)

        return concerns.gather(game, story, changed, known, bearer_of)

    def concerns_by_wording(self, game: Game, story: Story, people: dict[int, str]) -> Concerns:
        """For an entry that has only its story."""
        found = concerns.gather(game, story, (), Concerns(people=people), self._bearers.character_called)
        restated = {name for line in story.states for name in line.about}
        gravity = Gravity.HURT if story.tone in _HURTFUL else Gravity.UPKEEP
        characters = [
            replace(one, gravity=gravity) if one.name in restated else one for one in found.characters
        ]
        return replace(found, characters=tuple(characters))


def _with_outcomes_marked(story: Story) -> Story:
    """A GM's command on several characters gave each a heading."""
    if len(story.about) < 2:
        return story
    return replace(story, lines=tuple(map(_marked_if_an_outcome, story.lines)))


def _marked_if_an_outcome(part: Passage) -> Passage:
    if not isinstance(part, Line) or part.text or part.mark is not Mark.NONE or len(part.about) != 1:
        return part
    name = str(part.about[0])
    return replace(part, mark=Mark.OUTCOME) if part.label != name and name in part.label else part
