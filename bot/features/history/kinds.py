"""Telling the story apart from the bookkeeping around it."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from bot.engine.story import Story
from bot.storage.journal import Entry
from rules.basics import names

T = TypeVar("T")
Told = tuple[Entry, Story]  # With as much of the story as its reader may know.

_FEWEST_FOLDED = 3


def is_deleted(story: Story) -> bool:
    """A post whose writer has deleted it, and which had no rolls to stay."""
    return story.speech and not (story.words or story.rolls)


def is_bookkeeping(told: Told) -> bool:
    """Nothing was said or rolled, and nobody's state changed."""
    entry, story = told
    return not (story.speech or entry.thrown != "[]" or story.states or story.call or story.reveals)


def remarks(entry: Entry, story: Story) -> list[str]:
    """What a reader has to know of an entry, beside its story."""
    found = names.those_true({"imported": entry.imported, "offstage": entry.backstage})
    if not entry.undone:
        return found
    if story.reversal:
        return [*found, "put back"]
    if story.speech and not story.retracted:
        return [*found, "rolls taken back"]
    return [*found, "taken back"]


def runs(entries: list[T], is_bookkeeping: Callable[[T], bool]) -> Iterator[list[T]]:
    """Each entry alone, but for runs of bookkeeping, which come together."""
    for folds, same in groupby(entries, is_bookkeeping):
        run = list(same)
        if folds and len(run) >= _FEWEST_FOLDED:
            yield run
        else:
            yield from ([one] for one in run)
