"""Telling the story apart from the bookkeeping around it."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from bot.engine.story import Story
from bot.storage.journal import Entry

T = TypeVar("T")
Told = tuple[Entry, Story]  # With as much of the story as its reader may know.

_FEWEST_FOLDED = 3


def is_deleted(story: Story) -> bool:
    """Say whether it is a post whose writer has deleted it, and which had no rolls to stay."""
    return story.speech and not (story.words or story.rolls)


def is_bookkeeping(told: Told) -> bool:
    """Say whether nothing was said or rolled in an entry, and nobody's state changed."""
    entry, story = told
    has_dice = entry.thrown != "[]"
    return not (story.speech or has_dice or story.states or story.call or story.reveals or story.date)


def remarks(entry: Entry, story: Story) -> list[str]:
    """List what a reader has to know of an entry beside its story, such as that it was taken back."""
    found = []
    if entry.imported:
        found.append("imported")
    if entry.backstage:
        found.append("offstage")
    if not entry.undone:
        return found
    if story.reversal:
        return [*found, "put back"]
    if story.speech and not story.retracted:
        return [*found, "rolls taken back"]
    return [*found, "taken back"]


def runs(entries: list[T], is_bookkeeping: Callable[[T], bool]) -> Iterator[list[T]]:
    """Give each entry in a list of its own, but for runs of bookkeeping, which come together."""
    for can_fold, alike in groupby(entries, is_bookkeeping):
        run = list(alike)
        if can_fold and len(run) >= _FEWEST_FOLDED:
            yield run
        else:
            for entry in run:
                yield [entry]
