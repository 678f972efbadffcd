"""What someone has yet to read. Each place has its own backlog, which begins after they last acted there."""

from collections import deque
from dataclasses import dataclass

from bot.engine import knowledge
from bot.engine.context import Context
from bot.engine.story import STORY
from bot.features.history import renamings
from bot.features.history.digest import Digest
from bot.storage.journal import Entry

MOST_LISTED = 200
_LONGEST_LIGHT_BACKLOG = 1000  # In entries. Reading more is heavy work.
_OWN_ENTRIES_READ = 20
_JUST_NOW_SECONDS = 15 * 60
_ABSENCE_SECONDS = 3600


@dataclass
class Backlog:
    """The entries that a recap lists, and the digest of all that it covers."""

    news: Digest
    latest: list[Entry]  # The latest of those that the caller may read, the oldest first.
    unlisted: int = 0  # How many came before those.
    last_own: Entry | None = None  # The entry that it follows.


async def of_latest(context: Context, count: int) -> Backlog:
    """Give so many of the latest entries, whether or not the caller has read them."""
    latest = await knowledge.latest_entries(context, count)
    first = latest[0].number if latest else context.last_entry
    backlog = Backlog(Digest(context, await renamings.since(context, after=first)), latest)
    for entry in reversed(backlog.latest):
        backlog.news.add(entry)
    return backlog


async def unread(context: Context) -> Backlog:
    """Give what has happened since the caller last followed the game. A long backlog counts as heavy work."""
    caller, journal = context.caller, context.journal
    here = context.table.scenes.played_at(caller.channel)
    own_here = await journal.latest_by_in(caller.user, here, _OWN_ENTRIES_READ)
    last_here = _last_up_to_date(context, own_here)
    last_own = last_here
    if last_own is None:
        own_anywhere = await journal.latest_by(caller.user, _OWN_ENTRIES_READ)
        last_own = _last_up_to_date(context, own_anywhere)

    read_elsewhere = last_own.number if last_own else 0
    read_here = last_here.number if last_here else _last_entry_before_place(context, here)
    start = min(read_here, read_elsewhere)
    if last_own is None and not context.table.players.played_by(caller.user):
        start = max(start, context.last_entry - MOST_LISTED)  # Nothing can have befallen a newcomer.
    if context.last_entry - start > _LONGEST_LIGHT_BACKLOG:
        await context.gate.admit(caller)

    backlog = await _gather(context, here, after=start, read_elsewhere=read_elsewhere)
    backlog.last_own = last_own
    return backlog


async def _gather(context: Context, here: set[int], *, after: int, read_elsewhere: int) -> Backlog:
    """Collect the entries after a number, but for those of other places that the caller has read."""
    news = Digest(context, await renamings.since(context, after))
    latest: deque[Entry] = deque()
    unlisted = 0
    caught_up: set[int] = set()  # The other places where they have acted since.
    pace = context.pace("Reading the record", context.last_entry - after)
    async for entry in context.journal.newest_first(after=after):
        await pace.reach(context.last_entry - entry.number)
        if entry.channel not in here:
            is_own = entry.is_by(context.caller.user)
            if is_own and not _is_just_now(context, entry) and _shows_they_follow(entry):
                caught_up.add(entry.channel)
            if entry.channel in caught_up or entry.number <= read_elsewhere:
                continue
        news.add(entry)
        if not knowledge.may_read(context, entry):
            continue
        if len(latest) < MOST_LISTED:
            latest.appendleft(entry)
        else:
            unlisted += 1
    return Backlog(news, list(latest), unlisted)


def _last_entry_before_place(context: Context, here: set[int]) -> int:
    """Give the number of the last entry before any was made in this place, or the latest if none has been.

    `here` holds the place's channel, and those of any scenes that have been placed in it.
    """
    scenes = context.table.scenes.by_channel
    if context.table.id in here:
        return 0
    began = [scenes[channel].first_entry for channel in here if channel in scenes]
    return min(began, default=context.last_entry + 1) - 1


def _last_up_to_date(context: Context, own: list[Entry]) -> Entry | None:
    """Give the last of the caller's entries that shows them to have been following the game, if any does.

    What they have just done on coming back doesn't. `own` has the newest first.
    """
    following = [entry for entry in own if _shows_they_follow(entry)]
    if not following:
        return None
    just_now = [entry for entry in following if _is_just_now(context, entry)]
    earlier = following[len(just_now) :]
    if just_now and earlier:
        seconds_away = just_now[-1].at - earlier[0].at
        if seconds_away > _ABSENCE_SECONDS:
            return earlier[0]
    return following[0]


def _is_just_now(context: Context, entry: Entry) -> bool:
    return context.caller.now - entry.at < _JUST_NOW_SECONDS


def _shows_they_follow(entry: Entry) -> bool:
    """Say whether an entry's actor had read up to it. Answering a call or going away takes no reading."""
    story = STORY.read(entry.story)
    return not story.answers and not story.of_absence
