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
    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._runner = runner
        self._database = runner.database

    async def cog_unload(self) -> None:
        self._daily.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._daily.is_running():
            self._daily.start()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deleted(channel.id, None)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note_deleted(event.thread_id, event.parent_id)

    async def _note_deleted(self, channel: int, parent: int | None) -> None:
        now = clock.now()
        with suppress(NotSaved):  # It has been logged, and tomorrow's review will make up for it.
            async with self._runner.hold(
                Caller.nobody(parent or channel, now), at=(channel, parent)
            ) as context:
                if context.table.stored.exists:
                    placing.note_deleted(context.table, channel)
                    context.writes.append((Write.NOTE_CHANNEL_DELETED, (now, channel)))

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        with suppress(NotSaved):
            for table in await queries.listed_tables(self._database, None):
                if table.lost_at and clock.now() - table.lost_at >= _KEPT_SECONDS:
                    log.info("Deleting table %s, whose channel was deleted", table.id)
                    await self._runner.purge(table.id)
            # No event tells of a deletion while the bot was down, or of a deleted channel's threads.
            for channel, guild in await queries.channels_in_use(self._database):
                if await self._is_deleted(channel, guild):
                    await self._note_deleted(channel, None)
            for channel, number, guild in await queries.scenes_to_look_for(self._database):
                if await self._is_deleted(channel, guild):
                    async with self._runner.hold(Caller.nobody(number, clock.now())) as context:
                        if context.table.stored.exists:
                            placing.note_deleted(context.table, channel)

    async def _is_deleted(self, channel: int, server: int) -> bool:
        """Only Discord's own word counts, since the cache lacks archived threads."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable or guild.get_channel_or_thread(channel):
            return False
        try:
            await self._client.http.get_channel(channel)
        except UNDELIVERED as error:
            return isinstance(error, discord.NotFound) and error.code == discord_codes.UNKNOWN_CHANNEL
        return False
