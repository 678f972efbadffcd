"""Noticing that a table's channel or thread has been deleted, and letting the table go a month later."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot import discord_codes
from bot.engine.caller import Caller
from bot.engine.runner import Runner
from bot.features.scenes import placing
from bot.features.tables import server_tables
from bot.replies import clock
from bot.replies.delivery import UNDELIVERED
from bot.storage import queries
from bot.storage.writer import NotSaved
from bot.storage.writes import Write

_KEPT_SECONDS = server_tables.DAYS_KEPT * 24 * 3600

log = logging.getLogger(__name__)


class DeletedChannels(commands.Cog):
    """This cog notes deleted places as Discord tells of them, and looks each day for any it missed."""

    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._runner = runner
        self._database = runner.database

    async def cog_unload(self) -> None:
        """Stop the daily review."""
        self._daily.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the daily review, unless this is only a reconnection."""
        if not self._daily.is_running():
            self._daily.start()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Tell the channel's table, if it has one, that the channel has gone."""
        await self._note_deleted(channel.id, parent=None)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """Tell the thread's table, if it has one, that the thread has gone."""
        await self._note_deleted(event.thread_id, event.parent_id)

    async def _note_deleted(self, channel: int, parent: int | None) -> None:
        now = clock.now()
        with suppress(NotSaved):  # It has been logged, and tomorrow's review will make up for it.
            nobody = Caller.nobody(parent or channel, now)
            async with self._runner.hold(nobody, at=(channel, parent)) as context:
                if context.table.stored.exists:
                    placing.note_deleted(context.table, channel)
                    context.writes.append((Write.NOTE_CHANNEL_DELETED, (now, channel)))

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        with suppress(NotSaved):
            await self._purge_lost_tables()
            # No event tells of a deletion while the bot was down, or of a deleted channel's threads.
            await self._look_for_deleted_channels()
            await self._look_for_deleted_scenes()

    async def _purge_lost_tables(self) -> None:
        for table in await queries.listed_tables(self._database, None):
            if table.lost_at and clock.now() - table.lost_at >= _KEPT_SECONDS:
                log.info("Deleting table %s, whose channel was deleted", table.id)
                await self._runner.purge(table.id)

    async def _look_for_deleted_channels(self) -> None:
        for channel, guild in await queries.channels_in_use(self._database):
            if await self._is_deleted(channel, guild):
                await self._note_deleted(channel, parent=None)

    async def _look_for_deleted_scenes(self) -> None:
        for channel, table_id, guild in await queries.scenes_to_look_for(self._database):
            if not await self._is_deleted(channel, guild):
                continue
            async with self._runner.hold(Caller.nobody(table_id, clock.now())) as context:
                if context.table.stored.exists:
                    placing.note_deleted(context.table, channel)

    async def _is_deleted(self, channel: int, server: int) -> bool:
        """Say whether a place is deleted. Only Discord's word counts, as the cache lacks archived threads."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable or guild.get_channel_or_thread(channel):
            return False
        try:
            await self._client.http.get_channel(channel)
        except UNDELIVERED as error:
            return isinstance(error, discord.NotFound) and error.code == discord_codes.UNKNOWN_CHANNEL
        return False
