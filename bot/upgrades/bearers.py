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

_ARRIVAL = re.compile(r"(?P<name>.+) joins the table")
_IMPORT = re.compile(r"Imported (?P<names>.+)")
_RENAMING = re.compile(r"(?P<old>.+) is now called (?P<new>.+)")
_GIFT = re.compile(r"(?P<name>.+) changes hands")
# Only a character's owner or a GM could do these.
_BY_THEIR_OWNER = re.compile(r"(?P<name>.+?)(?: is deleted| is now called .+| is ready|'s sheet changes)")
_OF_NPCS = re.compile(r".+ (?:join the table|waits? offstage|appears?|leaves? the scene|(?:is|are) removed)")


@dataclass
class _Life:
    """This is one character, under all their names."""

    owner: int | None = None  # Whose they were at the last.
    is_known: bool = True  # False if nothing has shown whose they were.
    number: int = UNKNOWN

    def belongs_to(self, owner: int | None) -> None:
        self.owner = owner
        self.is_known = True


class Bearers:
    """This learns who bore each name.

    It is shown a journal from the oldest entry to the newest, and then the table's characters.
    """

    def __init__(self, gms: Container[int]) -> None:
        self._gms = gms
        self._lives: dict[str, list[_Life]] = defaultdict(list)
        self._people: dict[str, set[int]] = defaultdict(set)
        self._others: set[str] = set()  # Further names of characters, of whom nothing else is known.

    def see_entry(self, entry: OldEntry) -> None:
        """Learn from the next entry what people were called, and what became of characters."""
        story = entry.story
        if entry.actor:
            self._people[entry.actor_name].add(entry.actor)
        if story.author:
            self._people[story.speaker].add(story.author)
        for line in story.states:
            if not line.about:
                self._others.add(line.label)
        if not story.speech and not entry.leftovers.is_an_undo:
            self._see_owner(entry)
            self._see_title(entry)

    def _see_owner(self, entry: OldEntry) -> None:
        """Learn whose a character is from what a player did to them. An export may lack their arrival."""
        if not entry.actor or entry.actor in self._gms:
            return
        if found := _BY_THEIR_OWNER.fullmatch(entry.story.title):
            life = self._latest(found["name"])
            if not life.is_known:
                life.belongs_to(entry.actor)

    def _see_title(self, entry: OldEntry) -> None:
        """Learn from a title which tells that characters came, were renamed or changed hands."""
        title = entry.story.title
        if found := _ARRIVAL.fullmatch(title):
            self._see_arrival(entry, found["name"])
            return
        if found := _IMPORT.fullmatch(title):
            self._see_import(entry, found["names"])
            return
        if found := _RENAMING.fullmatch(title):
            self._see_renaming(entry, found["old"], found["new"])
            return
        gift = _GIFT.fullmatch(title)
        if gift and not entry.undone:
            self._see_gift(entry, gift["name"])
        elif _OF_NPCS.fullmatch(title):
            for name in _names_in(entry):
                self._lives[name].append(_Life())

    def _see_arrival(self, entry: OldEntry, name: str) -> None:
        # A player's character arrives as a success, and an NPC plainly.
        owner = entry.actor if entry.story.tone is Tone.SUCCESS else None
        self._lives[name].append(_Life(owner))

    def _see_import(self, entry: OldEntry, listed: str) -> None:
        imported = _names_in(entry)
        if not imported:  # What the title lists may be one name, or several.
            imported = [listed, *re.split(", | and ", listed)]
        for name in imported:
            self._lives[name].append(_Life(entry.actor, is_known=entry.actor not in self._gms))

    def _see_renaming(self, entry: OldEntry, old_name: str, new_name: str) -> None:
        life = self._latest(old_name)
        if entry.undone:
            self._lives[new_name].insert(0, life)
        else:
            self._lives[new_name].append(life)

    def _see_gift(self, entry: OldEntry, name: str) -> None:
        for passage in entry.story.lines:
            if isinstance(passage, Pointer) and passage.people:
                self._latest(name).belongs_to(passage.people[0])

    def _latest(self, name: str) -> _Life:
        """Give the last character to bear a name. If none has, one of unknown owner is added."""
        if not self._lives[name]:
            self._lives[name].append(_Life(is_known=False))
        return self._lives[name][-1]

    def see_seat(self, seat: AnySeat) -> None:
        """Take a present character for the last bearer of their name if they can be, or else for a new one."""
        life = self._latest(seat.character.name)
        could_be_the_same = life.owner == seat.owner or not life.is_known
        if life.number == UNKNOWN and could_be_the_same:
            life.belongs_to(seat.owner)
            life.number = seat.id
        else:
            self._lives[seat.character.name].append(_Life(seat.owner, number=seat.id))

    def character_called(self, name: str) -> Concern | None:
        """Give who bore a name, or None unless it was one person's alone, or only ever NPCs'."""
        lives = self._lives.get(name, [])
        if not lives:
            return None
        first = lives[0]
        number = first.number
        for life in lives:
            if not life.is_known or life.owner != first.owner:
                return None
            if life.number != first.number:
                number = UNKNOWN
        return Concern(name, number, first.owner)

    def person_called(self, name: str, likeliest: int) -> int | None:
        """Give the id of the person with a name, who is `likeliest` if that is one of several.

        Give None if a character has had that name too, or if it isn't clear who is meant.
        """
        people = self._people.get(name, set())
        if name in self._lives:
            return None
        if likeliest in people:
            return likeliest
        return min(people) if len(people) == 1 else None

    def every_name(self) -> re.Pattern[str]:
        """Make a pattern that finds any known name, as whole words."""
        known = {*self._lives, *self._people, *self._others} - {""}
        longest_first = sorted(known, key=len, reverse=True)  # So that Guard isn't found inside Guard Captain.
        any_name = "|".join(re.escape(name) for name in longest_first)
        if not any_name:
            any_name = "(?!)"  # This matches nothing.
        return re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")


def _names_in(entry: OldEntry) -> list[str]:
    return [name for name in entry.story.about if isinstance(name, str)]
