"""What someone has yet to read. Each place has its own backlog, which begins after they last acted there."""

from collections import deque
from dataclasses import dataclass

from bot.engine import knowledge
from bot.engine.context import Context
from bot.engine.story import STORY
from bot.features.history.digest import Digest
from bot.storage.journal import Entry

MOST_LISTED = 200
_LONGEST_LIGHT_BACKLOG = 1000  # In entries. Reading more is heavy work.
_OWN_ENTRIES_READ = 20
_JUST_NOW_SECONDS = 15 * 60
_ABSENCE_SECONDS = 3600


@dataclass
class Backlog:
    news: Digest
    latest: list[Entry]  # The latest of those that the caller may read, the oldest first.
    unlisted: int = 0  # How many came before those.
    last_own: Entry | None = None  # The entry that it follows.


async def of_latest(context: Context, count: int) -> Backlog:
    """So many of the latest entries, whether or not the caller has read them."""
    backlog = Backlog(Digest(context), await knowledge.latest_entries(context, count))
    for entry in reversed(backlog.latest):
        backlog.news.add(entry)
    return backlog


async def unread(context: Context) -> Backlog:
    caller, scenes = context.caller, context.table.scenes
    here = scenes.played_at(caller.channel)
    last_here = _last_up_to_date(
        context, await context.journal.latest_by_in(caller.user, here, _OWN_ENTRIES_READ)
    )
    last_own = last_here or _last_up_to_date(
        context, await context.journal.latest_by(caller.user, _OWN_ENTRIES_READ)
    )
    read_elsewhere = last_own.number if last_own else 0
    read_here = last_here.number if last_here else _before_it_began(context, here)
    start = min(read_here, read_elsewhere)
    if last_own is None and not context.table.players.played_by(caller.user):
        start = max(start, context.entries - MOST_LISTED)  # Nothing can have befallen a newcomer.
    if context.entries - start > _LONGEST_LIGHT_BACKLOG:
        await context.gate.admit(caller)

    backlog = Backlog(Digest(context), [], last_own=last_own)
    latest: deque[Entry] = deque()
    caught_up: set[int] = set()  # The other places where they have acted since.
    pace = context.pace("Reading the record", context.entries - start)
    async for entry in context.journal.newest_first(after=start):
        await pace.reach(context.entries - entry.number)
        if entry.channel not in here:
            if entry.is_by(caller.user) and not _is_just_now(context, entry) and _shows_they_follow(entry):
                caught_up.add(entry.channel)
            if entry.channel in caught_up or entry.number <= read_elsewhere:
                continue
        backlog.news.add(entry)
        if knowledge.may_read(context, entry) and len(latest) < MOST_LISTED:
            latest.appendleft(entry)
        elif knowledge.may_read(context, entry):
            backlog.unlisted += 1
    backlog.latest = list(latest)
    return backlog


def _before_it_began(context: Context, here: set[int]) -> int:
    """The number of the last entry before any was made in this place."""
    scenes = context.table.scenes.by_channel
    if context.table.id in here:
        return 0
    began = [scenes[channel].first_entry for channel in here if channel in scenes]
    return min(began, default=context.entries + 1) - 1


def _last_up_to_date(context: Context, own: list[Entry]) -> Entry | None:
    """The last of the caller's entries that shows them to have been following the game.

    What they have just done on coming back doesn't.
    """
    own = [entry for entry in own if _shows_they_follow(entry)]
    just_now = [entry for entry in own if _is_just_now(context, entry)]
    earlier = own[len(just_now) :]
    if just_now and earlier and just_now[-1].at - earlier[0].at > _ABSENCE_SECONDS:
        return earlier[0]
    return own[0] if own else None


def _is_just_now(context: Context, entry: Entry) -> bool:
    return context.caller.now - entry.at < _JUST_NOW_SECONDS


def _shows_they_follow(entry: Entry) -> bool:
    """Answering a call or going away takes no reading."""
    story = STORY.read(entry.story)
    return not story.answers and not story.of_absence
