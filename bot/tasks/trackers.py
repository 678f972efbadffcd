"""Posting, pinning, editing and taking down each fight's tracker. No command waits for any of it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot import discord_codes
from bot.engine.context import Context
from bot.engine.records import Fight
from bot.engine.runner import Runner
from bot.engine.table import Table
from bot.features.fights import tracker
from bot.replies import askers, messages
from bot.replies.delivery import UNDELIVERED
from bot.replies.mentions import Mentions
from bot.storage import queries
from bot.storage.queries import Tracker
from bot.storage.writer import NotSaved
from bot.storage.writes import Write
from bot.tasks.redrawing import Redrawer

Key = tuple[int, str]  # A table, and the key of one of its fights.


log = logging.getLogger(__name__)


class Trackers(commands.Cog):
    def __init__(self, client: discord.Client, runner: Runner, mentions: Mentions) -> None:
        self._client = client
        self._mentions = mentions
        self._database = runner.database
        self._redrawer = Redrawer(self._draw)
        self._posted: dict[Key, Tracker] = {}
        self._latest: dict[Key, Table] = {}  # What each is still to be drawn from.
        self._shown: dict[Key, int] = {}  # A hash of what each shows.
        runner.after_commit.append(self._notice_changes)

    async def cog_load(self) -> None:
        self._posted = {(row.table, row.fight): row for row in await queries.trackers(self._database)}
        # The bot may have stopped between a change and its drawing.
        stale = set(await queries.spent_trackers(self._database))
        for number in await queries.last_played(self._database):
            table = Table(await queries.load(self._database, number))
            stale |= {(number, fight.key) for fight in table.fights}
        for key in stale:
            self._latest[key] = Table(await queries.load(self._database, key[0]))
            self._redrawer.redraw(key)

    async def cog_unload(self) -> None:
        await self._redrawer.close()

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """A fight in a private thread has had no tracker until now."""
        table = Table(await queries.load(self._database, thread.id, thread.parent_id))
        for fight in table.fights:
            if fight.channel == thread.id and (table.id, fight.key) not in self._posted:
                self._latest.setdefault((table.id, fight.key), table)
                self._redrawer.redraw((table.id, fight.key))

    def _notice_changes(self, context: Context) -> None:
        table, caller, command = context.table, context.caller, asyncio.current_task()
        fights = {fight.key for fight in (*table.fights, *table.before.fights)}
        if not fights:
            return
        # Requests that are bound to be refused count against the bot.
        barred = not caller.bot_may_post
        skipped = {fight.key for fight in table.fights if barred and fight.channel == caller.channel}
        for key in ((table.id, fight) for fight in sorted(fights - skipped)):
            self._latest[key] = table
            if command:  # Its reply goes first.
                command.add_done_callback(partial(self._after_reply, key))

    def _after_reply(self, key: Key, command: object) -> None:
        self._redrawer.redraw(key)

    async def _draw(self, key: Key) -> None:
        table = self._latest.pop(key, None)
        if table is None:
            return
        fight = next((fight for fight in table.fights if fight.key == key[1]), None)
        try:
            with _at_best("drawn"):
                posted = self._posted.get(key)
                if posted and (fight is None or fight.channel != posted.channel):
                    await self._take_down(key, has_moved=fight is not None)
                if fight and not table.scenes.is_gone(fight.channel):
                    await self._show(key, table, fight)
        except discord.RateLimited:
            self._latest.setdefault(key, table)
            raise

    async def _show(self, key: Key, table: Table, fight: Fight) -> None:
        content = messages.message(tracker.tracker(table, fight), self._mentions)
        # Even an edit that changed nothing would tell players that something hidden had happened.
        shown = hash(repr((content["embeds"][0].to_dict(), content["view"].to_components())))
        if self._shown.get(key) == shown:
            return
        if not (key in self._posted and await self._edit(key, content)):
            await self._post(key, table, fight, content)
        self._shown[key] = shown

    def _message(self, key: Key) -> discord.PartialMessage:
        posted = self._posted[key]
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)

    async def _edit(self, key: Key, content: dict[str, Any]) -> bool:
        """False if someone has deleted it."""
        try:
            await self._message(key).edit(embeds=content["embeds"], view=content.get("view"))
        except discord.NotFound as error:
            if error.code != discord_codes.UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def _post(self, key: Key, table: Table, fight: Fight, content: dict[str, Any]) -> None:
        # If the bot stops before it has noted the message, Discord gives the same one to the next try.
        replacing = self._posted[key].message if key in self._posted else 0
        sent = await askers.send(
            self._client, fight.channel, content, f"{key} {replacing} {table.last_entry}", None
        )
        self._posted[key] = Tracker(*key, fight.channel, sent)
        with suppress(NotSaved):  # At worst, a restart will post another.
            await self._database.write([(Write.PUT_TRACKER, self._posted[key])])
        with _at_best("pinned"):
            await self._message(key).pin()

    async def _take_down(self, key: Key, *, has_moved: bool) -> None:
        with _at_best("closed"):
            await self._edit(key, messages.message(tracker.retired(has_moved=has_moved), self._mentions))
        with _at_best("unpinned"):
            await self._message(key).unpin()
        del self._posted[key]
        self._shown.pop(key, None)
        with suppress(NotSaved):
            await self._database.write([(Write.DROP_TRACKER, key)])


@contextmanager
def _at_best(deed: str) -> Iterator[None]:
    """A tracker is a convenience. Only a rate limit is worth waiting out."""
    try:
        yield
    except discord.RateLimited:
        raise
    except UNDELIVERED as error:
        log.info("A tracker can't be %s: %s", deed, error)
