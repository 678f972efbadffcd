"""Who bore each name in an old journal, as far as its wording and its last characters show."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass

from bot.engine.concerns import UNKNOWN, Concern
from bot.engine.records import AnySeat
from bot.engine.story import Pointer
from bot.upgrades.old_stories import OldEntry
from rules.core.steps import Tone

_ARRIVAL = re.compile(r"(.+) joins the table")
_IMPORT = re.compile(r"Imported (.+)")
_RENAMING = re.compile(r"(.+) is now called (.+)")
_GIFT = re.compile(r"(.+) changes hands")
_BY_THEIR_OWNER = re.compile(
    r"(.+?)(?: is deleted| is now called .+| is ready|'s sheet changes)"
)  # Or by a GM.
_OF_NPCS = re.compile(r".+ (?:join the table|waits? offstage|appears?|leaves? the scene|(?:is|are) removed)")


@dataclass
class _Life:
    """One character, under all their names."""

    owner: int | None = None  # Whose they were at the last.
    is_known: bool = True  # False if nothing has shown whose they were.
    number: int = UNKNOWN


class Bearers:
    """It is shown a journal from the oldest entry to the newest, and then the table's characters."""

    def __init__(self, gms: Container[int]) -> None:
        self._gms = gms
        self._lives: dict[str, list[_Life]] = defaultdict(list)
        self._people: dict[str, set[int]] = defaultdict(set)
        self._others: set[str] = set()  # Further names of characters, of whom nothing else is known.

    def see_entry(self, entry: OldEntry) -> None:
        story = entry.story
        if entry.actor:
            self._people[entry.actor_name].add(entry.actor)
        if story.author:
            self._people[story.speaker].add(story.author)
        self._others.update(line.label for line in story.states if not line.about)
        if not story.speech and not entry.leftovers.is_an_undo:
            self._see_title(entry)

    def _see_title(self, entry: OldEntry) -> None:
        story = entry.story
        named = [name for name in story.about if isinstance(name, str)]
        if entry.actor and entry.actor not in self._gms and (found := _BY_THEIR_OWNER.fullmatch(story.title)):
            self._note_owner(found[1], entry.actor)
        if found := _ARRIVAL.fullmatch(story.title):
            # A player's character arrives as a success, and an NPC plainly.
            self._lives[found[1]].append(_Life(entry.actor if story.tone is Tone.SUCCESS else None))
        elif found := _IMPORT.fullmatch(story.title):
            for name in named or [found[1], *re.split(", | and ", found[1])]:
                self._lives[name].append(_Life(entry.actor, is_known=entry.actor not in self._gms))
        elif found := _RENAMING.fullmatch(story.title):
            life = self._latest(found[1])
            if entry.undone:
                self._lives[found[2]].insert(0, life)
            else:
                self._lives[found[2]].append(life)
        elif (found := _GIFT.fullmatch(story.title)) and not entry.undone:
            self._give(found[1], story.lines)
        elif _OF_NPCS.fullmatch(story.title):
            for name in named:
                self._lives[name].append(_Life())

    def _latest(self, name: str) -> _Life:
        if not self._lives[name]:
            self._lives[name].append(_Life(is_known=False))
        return self._lives[name][-1]

    def _note_owner(self, name: str, owner: int) -> None:
        """A character's arrival may be missing from an export."""
        life = self._latest(name)
        if not life.is_known:
            life.owner, life.is_known = owner, True

    def _give(self, name: str, lines: tuple[object, ...]) -> None:
        for part in lines:
            if isinstance(part, Pointer) and part.people:
                life = self._latest(name)
                life.owner, life.is_known = part.people[0], True

    def see_seat(self, seat: AnySeat) -> None:
        life = self._latest(seat.character.name)
        if life.number == UNKNOWN and (life.owner == seat.owner or not life.is_known):
            life.owner, life.is_known, life.number = seat.owner, True, seat.id
        else:
            self._lives[seat.character.name].append(_Life(seat.owner, number=seat.id))

    def character_called(self, name: str) -> Concern | None:
        """None unless the name was one person's alone, or only ever one NPC's."""
        lives = self._lives.get(name, [])
        if len({life.owner for life in lives}) != 1 or not all(life.is_known for life in lives):
            return None
        numbers = {life.number for life in lives}
        return Concern(name, numbers.pop() if len(numbers) == 1 else UNKNOWN, lives[0].owner)

    def person_called(self, name: str, likeliest: int) -> int | None:
        """None if a character has had that name too, or if it isn't clear who is meant."""
        people = self._people.get(name, set())
        if name in self._lives:
            return None
        if likeliest in people:
            return likeliest
        return min(people) if len(people) == 1 else None

    def every_name(self) -> re.Pattern[str]:
        """The longest first, so that Guard isn't found inside Guard Captain."""
        known = sorted({*self._lives, *self._people, *self._others} - {""}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known)) or '(?!)'})(?!\w)")
