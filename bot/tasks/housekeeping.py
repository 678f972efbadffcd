"""Daily chores: a backup, and forgetting servers that have removed the bot."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.settings import Settings
from bot.storage import files, queries
from bot.storage.database import Database, NotSaved
from bot.storage.writes import Statement, Write

GRACE_SECONDS = 30 * 24 * 3600

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, client: discord.Client, database: Database, settings: Settings) -> None:
        self._client = client
        self._database = database
        self._settings = settings
        self._busy = asyncio.Lock()

    async def cog_unload(self) -> None:
        async with self._busy:
            self._daily.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._daily.is_running():
            self._daily.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._write([(Write.DROP_DEPARTURE, (guild.id,))])

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        async with self._busy:
            now, settings = discord.utils.utcnow(), self._settings
            guilds = await queries.guilds(self._database)
            if guilds and settings.backups_kept:
                try:
                    await asyncio.to_thread(
                        files.daily_backup,
                        settings.database,
                        settings.backup_folder,
                        now,
                        settings.backups_kept,
                    )
                except (files.HostError, OSError) as error:
                    log.warning("The daily backup failed: %s", error)
            await self._review(guilds, int(now.timestamp()))

    async def _review(self, guilds: dict[int, int | None], now: int) -> None:
        """Going by the list of servers, and not by events, also catches removals while the bot was off.

        A server that is down stays on that list, marked unavailable.
        """
        writes: list[Statement] = []
        for guild, left in guilds.items():
            if self._client.get_guild(guild):
                if left is not None:
                    writes.append((Write.DROP_DEPARTURE, (guild,)))
            elif left is None:
                writes.append((Write.DEPART, (guild, now)))
            elif now - left >= GRACE_SECONDS:
                log.info("Deleting the tables of server %s, which removed the bot 30 days ago", guild)
                writes += [(Write.PURGE_GUILD, (guild,)), (Write.DROP_DEPARTURE, (guild,))]
        await self._write(writes)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if guild.id in await queries.guilds(self._database):
            await self._write([(Write.DEPART, (guild.id, int(discord.utils.utcnow().timestamp())))])

    async def _write(self, writes: list[Statement]) -> None:
        if writes:
            with suppress(NotSaved):  # It has been logged, and tomorrow's review will make up for it.
                await self._database.write(writes)
