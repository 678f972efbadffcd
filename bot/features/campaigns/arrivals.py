"""A file's entries once they have been checked, kept on disk in the form in which they will be stored."""

import marshal
from array import array
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json

from bot.engine import secrets
from bot.engine.concerns import CONCERNS
from bot.engine.story import STORY, Passage, Pointer, Story
from bot.features.campaigns.table_file import PastEntry
from bot.storage.journal import Entry
from bot.storage.spool import Spool


class Arrival(NamedTuple):
    """It is an entry that still has the numbers of the table that it comes from."""

    entry: Entry
    refers_to_others: bool  # Its story holds the number of an entry or a call, or the id of an author.
    size: int


class Arrivals:
    """It holds the entries in the order in which they are added, and then in any order that it is given."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self.private_places: set[int] = set()
        self._order = array("L")

    def __len__(self) -> int:
        return len(self._spool)

    @property
    def size(self) -> int:
        """About how many bytes they will take."""
        return self._spool.size

    def add(self, past: PastEntry, story_as_json: str = "") -> None:
        """Keep an entry that has been validated. If its story's JSON is given, it needn't be written anew."""
        story = _without_links(past.story)
        is_as_given = story_as_json and story is past.story
        text = STORY.holding(story_as_json) if is_as_given else STORY.dump(story)
        references = story.answers, story.reveals, story.reversal, story.in_reply_to, story.author
        refers = any(references) or story.call is not None
        piece = marshal.dumps((tuple(_as_stored(past, text)), refers))
        self._order.append(self._spool.add(piece))
        if past.private:
            self.private_places.add(past.channel)

    def rearrange(self, positions: Iterable[int]) -> None:
        """Put them in this order, of the positions at which they were added."""
        self._order = array("L", positions)

    def read(self, position: int) -> Arrival:
        """Give back the entry at this position."""
        piece = self._spool.read(self._order[position])
        fields, refers = marshal.loads(piece)  # noqa: S302 (we wrote it, to a file with no name)
        return Arrival(Entry._make(fields), refers, len(piece))


def _without_links(story: Story) -> Story:
    """Take out any link. The bot never stores one, and a link's label is the only text that isn't escaped."""
    if story.then:
        story = replace(story, then=_without_links(story.then))
    if not any(isinstance(passage, Pointer) for passage in story.lines):
        return story
    lines: list[Passage] = []
    for passage in story.lines:
        if isinstance(passage, Pointer):
            lines.append(replace(passage, link=None))
        else:
            lines.append(passage)
    return replace(story, lines=tuple(lines))


def _as_stored(past: PastEntry, story: str) -> Entry:
    return Entry(
        table=0,
        number=past.number,
        interaction=None,
        actor=past.actor,
        actor_name=past.actor_name,
        at=past.at,
        channel=past.channel,
        private=past.private,
        message=None,
        undone=past.undone,
        story=story,
        thrown=to_json(past.thrown).decode(),
        before=None,
        backstage=past.backstage,
        concerns=CONCERNS.dump(past.concerns),
        secret=past.backstage or secrets.has_secrets(past.story),
        confined=past.confined,
    )
