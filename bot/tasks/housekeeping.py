"""Daily chores: a backup, and forgetting servers that have removed the bot."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.engine.runner import Runner
from bot.interactions.callers import is_own_install
from bot.replies import clock
from bot.settings import Settings
from bot.storage import files, queries
from bot.storage.queries import Departure
from bot.storage.writer import NotSaved
from bot.storage.writes import Statement, Write

DAY_SECONDS = 24 * 3600
GRACE_DAYS = 30
# A server can install the commands without the bot user, and then nothing tells of their removal.
DAYS_WITHOUT_PLAY = 365

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    """This cog does the daily chores, and keeps track of which servers still have the bot."""

    def __init__(self, client: discord.Client, runner: Runner, settings: Settings) -> None:
        self._client = client
        self._runner = runner
        self._database = runner.database
        self._settings = settings
        self._busy = asyncio.Lock()
        self._absent: set[int] = set()  # The servers that the last review didn't find the bot in.
        self._played_today: set[int] = set()

    async def cog_unload(self) -> None:
        """Stop the daily chores, once any that are under way have finished."""
        async with self._busy:
            self._daily.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the daily chores, unless this is only a reconnection."""
        if not self._daily.is_running():
            self._daily.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Keep the tables of a server that has added the bot again."""
        self._absent.discard(guild.id)
        await self._write([(Write.DROP_DEPARTURE, (guild.id,))])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the days of grace of a server that has removed the bot."""
        self._played_today.discard(guild.id)
        await self._write([(Write.DEPART, (guild.id, clock.now()))])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Note play in a server that seems to have left. It proves presence, whatever the list says."""
        guild = interaction.guild_id
        if guild is None or guild in self._played_today or is_own_install(interaction):
            return
        if guild in self._absent or self._client.get_guild(guild) is None:
            self._played_today.add(guild)
            await self._write([(Write.NOTE_PLAY, (guild, clock.now()))])

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        async with self._busy:
            self._played_today.clear()
            await self._runner.sweep()
            guilds = await queries.guilds(self._database)
            await self._back_up(is_in_use=bool(guilds))
            try:
                await self._review(guilds)
            except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
                log.warning("The list of servers can't be had, so none is reviewed today: %s", error)

    async def _back_up(self, *, is_in_use: bool) -> None:
        path = self._settings.database
        folder = self._settings.backup_folder
        kept = self._settings.backups_kept
        now = discord.utils.utcnow()
        try:
            await self._database.require_own_file()
            # Once the last table has gone, backups go on so that the old ones are pushed out.
            if kept and (is_in_use or files.has_daily_backups(path, folder)):
                await asyncio.to_thread(files.daily_backup, path, folder, now, kept)
            await asyncio.to_thread(files.expire_copies, path, folder, now, kept)
        except (files.HostError, NotSaved, OSError) as error:
            log.error("The daily backup failed, and the older ones are all kept. %s", error)

    async def _servers_with_the_bot(self) -> set[int]:
        """Ask Discord, since discord.py never notices a removal that falls between two of its sessions."""
        listed = {guild.id async for guild in self._client.fetch_guilds(limit=None, with_counts=False)}
        down_but_not_gone = {guild.id for guild in self._client.guilds if guild.unavailable}
        return listed | down_but_not_gone

    async def _review(self, guilds: dict[int, Departure | None]) -> None:
        """Note which servers have left or come back, and delete the tables of those that are long gone."""
        members = await self._servers_with_the_bot()
        self._absent = guilds.keys() - members
        writes: list[Statement] = []
        overdue = []
        for guild, departure in guilds.items():
            if guild in members:
                if departure:
                    writes.append((Write.DROP_DEPARTURE, (guild,)))
            elif departure is None:
                writes.append((Write.DEPART, (guild, clock.now())))
            elif _is_overdue(departure):
                overdue.append(guild)
        await self._write(writes)
        with suppress(NotSaved):  # It has been logged, and tomorrow's review will make up for it.
            for guild in overdue:
                if await self._is_member_after_all(guild):
                    await self._database.write([(Write.DROP_DEPARTURE, (guild,))])
                else:
                    await self._purge(guild)

    async def _is_member_after_all(self, guild: int) -> bool:
        """Ask about one server, since the list has been known to end early, and deleting is for good."""
        try:
            await self._client.fetch_guild(guild, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            return False
        return True

    async def _purge(self, guild: int) -> None:
        """Delete a server's tables, but stop if it comes back meanwhile."""
        for table in await queries.tables_of(self._database, guild):
            if guild in self._played_today or guild not in self._absent:
                return
            log.info("Deleting table %s of server %s, which has left", table, guild)
            await self._runner.purge(table)
        await self._database.write([(Write.DROP_DEPARTURE, (guild,))])

    async def _write(self, writes: list[Statement]) -> None:
        if writes:
            with suppress(NotSaved):  # It has been logged, and tomorrow's review will make up for it.
                await self._database.write(writes)


def _is_overdue(departure: Departure) -> bool:
    days = DAYS_WITHOUT_PLAY if departure.playing else GRACE_DAYS
    return clock.now() - departure.at >= days * DAY_SECONDS
