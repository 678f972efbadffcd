"""Posting, pinning, editing and taking down each fight's tracker. No command waits for any of it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot import discord_codes
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.table import Table
from bot.features.fights import tracker
from bot.replies import askers, messages, pictures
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
    """This cog keeps one pinned message for each fight, and redraws it after each command's reply."""

    def __init__(
        self, client: discord.Client, runner: Runner, mentions: Mentions, pause_seconds: float
    ) -> None:
        self._client = client
        self._mentions = mentions
        self._database = runner.database
        self._redrawer = Redrawer(self._draw, pause_seconds)
        self._posted: dict[Key, Tracker] = {}
        self._latest: dict[Key, Table] = {}  # What each is still to be drawn from.
        self._shown: dict[Key, int] = {}  # A hash of what each shows.
        runner.after_commit.append(self._notice_changes)

    async def cog_load(self) -> None:
        """Redraw any tracker that may be stale, since the bot may have stopped before drawing a change."""
        for posted in await queries.trackers(self._database):
            self._posted[posted.table, posted.fight] = posted
        stale = set(await queries.spent_trackers(self._database))
        for table_id in await queries.last_played(self._database):
            table = Table(await queries.load(self._database, table_id))
            stale |= {(table_id, fight.key) for fight in table.fights}
        for key in stale:
            table_id, _ = key
            self._latest[key] = Table(await queries.load(self._database, table_id))
            self._redrawer.redraw(key)

    async def cog_unload(self) -> None:
        """Let the last edits finish, if they are quick."""
        await self._redrawer.close()

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Post the tracker of a fight in a private thread, which can have had none until now."""
        table = Table(await queries.load(self._database, thread.id, thread.parent_id))
        for fight in table.fights:
            key = (table.id, fight.key)
            if fight.channel == thread.id and key not in self._posted:
                self._latest.setdefault(key, table)
                self._redrawer.redraw(key)

    def _notice_changes(self, context: Context) -> None:
        table, caller = context.table, context.caller
        fight_keys = {fight.key for fight in (*table.fights, *table.before.fights)}
        if not fight_keys:
            return
        if not caller.bot_may_post:
            # Requests that are bound to be refused count against the bot.
            fight_keys -= {fight.key for fight in table.fights if fight.channel == caller.channel}
        command = asyncio.current_task()
        for fight_key in sorted(fight_keys):
            key = (table.id, fight_key)
            self._latest[key] = table
            if command:  # Its reply goes first.
                command.add_done_callback(partial(self._after_reply, key))

    def _after_reply(self, key: Key, command: object) -> None:
        self._redrawer.redraw(key)

    async def _draw(self, key: Key) -> None:
        table = self._latest.pop(key, None)
        if table is None:
            return
        fight = _fight_of(key, table)
        try:
            with _at_best("drawn"):
                posted = self._posted.get(key)
                has_a_place = fight is not None and not table.scenes.is_gone(fight.channel)
                if posted and not (fight and has_a_place and fight.channel == posted.channel):
                    await self._take_down(key, has_moved=fight is not None)
                if fight and has_a_place:
                    await self._show(key, table, fight)
        except discord.RateLimited:
            self._latest.setdefault(key, table)
            raise

    async def _show(self, key: Key, table: Table, fight: Fight) -> None:
        reply = tracker.tracker(table, fight)
        content = messages.message(reply, self._mentions)
        # Even an edit that changed nothing would tell players that something hidden had happened.
        embeds = [embed.to_dict() for embed in content["embeds"]]
        shown = hash((repr((embeds, content["view"].to_components())), reply.map))
        if self._shown.get(key) == shown:
            return
        if reply.map:
            picture = await pictures.drawn(reply)
            reply = replace(reply, files=((pictures.MAP, picture),))
        try:
            await self._edit_or_post(key, table, fight, reply)
        except discord.Forbidden:
            if reply.map is None:
                raise
            # The bot may lack only the permission to attach files, and the text has all the facts.
            await self._edit_or_post(key, table, fight, replace(reply, map=None, files=()))
        self._shown[key] = shown

    async def _edit_or_post(self, key: Key, table: Table, fight: Fight, reply: Reply) -> None:
        was_edited = key in self._posted and await self._edit(key, messages.message(reply, self._mentions))
        if not was_edited:
            await self._post(key, table, fight, messages.message(reply, self._mentions))

    def _message(self, key: Key) -> discord.PartialMessage:
        posted = self._posted[key]
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)

    async def _edit(self, key: Key, content: dict[str, Any]) -> bool:
        """Edit a tracker's message. Give False if someone has deleted it.

        Its map is sent each time, since Discord can show a kept file outside its embed.
        """
        files = content.get("files", [])
        try:
            await self._message(key).edit(embeds=content["embeds"], view=content.get("view"), attachments=files)
        except discord.NotFound as error:
            if error.code != discord_codes.UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def _post(self, key: Key, table: Table, fight: Fight, content: dict[str, Any]) -> None:
        # If the bot stops before it has noted the message, Discord gives the same one to the next try.
        replacing = self._posted[key].message if key in self._posted else 0
        sending_key = f"{key} {replacing} {table.last_entry}"
        sent = await askers.send(self._client, fight.channel, content, key=sending_key, asker=None)
        self._posted[key] = Tracker(*key, fight.channel, sent)
        with suppress(NotSaved):  # At worst, a restart will post another.
            await self._database.write([(Write.PUT_TRACKER, self._posted[key])])
        with _at_best("pinned"):
            await self._message(key).pin()

    async def _take_down(self, key: Key, *, has_moved: bool) -> None:
        with _at_best("closed"):
            retired = tracker.retired(has_moved=has_moved)
            await self._edit(key, messages.message(retired, self._mentions))
        with _at_best("unpinned"):
            await self._message(key).unpin()
        del self._posted[key]
        self._shown.pop(key, None)
        with suppress(NotSaved):
            await self._database.write([(Write.DROP_TRACKER, key)])


def _fight_of(key: Key, table: Table) -> Fight | None:
    """Give the fight that a tracker is for, or None if it is over."""
    _, fight_key = key
    for fight in table.fights:
        if fight.key == fight_key:
            return fight
    return None


@contextmanager
def _at_best(deed: str) -> Iterator[None]:
    """Log a failed request and go on. A tracker is a convenience, so only a rate limit is waited out."""
    try:
        yield
    except discord.RateLimited:
        raise
    except UNDELIVERED as error:
        log.info("A tracker can't be %s: %s", deed, error)
