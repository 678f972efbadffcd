"""Sending play-by-post reminders when they fall due."""

import asyncio
import logging
from hashlib import blake2s

import discord
from discord.ext import commands

from bot.engine.context import Context
from bot.engine.runner import Runner
from bot.engine.table import Table
from bot.features import reminders
from bot.replies.messages import message
from bot.storage import queries
from bot.storage.writes import Write

# Short enough that Discord still knows the nonce of a reminder that was sent just before a crash.
RETRY_SECONDS = 120

log = logging.getLogger(__name__)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Reminders(commands.Cog):
    """Sleeps until the earliest stored due time, rather than polling."""

    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._database = runner.database
        self._alarm: tuple[int, asyncio.Task[None]] | None = None
        self._sending = asyncio.Lock()
        runner.at_commit.append(self._reschedule)

    async def cog_load(self) -> None:
        await self._wake_for_next()

    async def cog_unload(self) -> None:
        async with self._sending:
            if self._alarm:
                self._alarm[1].cancel()

    def _reschedule(self, context: Context) -> None:
        # If the commit then fails, waking finds nothing due.
        if (due := reminders.reschedule(context)) is not None:
            self.wake_at(due)

    def wake_at(self, due: int) -> None:
        if self._alarm is None or due < self._alarm[0]:
            if self._alarm:
                self._alarm[1].cancel()
            self._alarm = due, asyncio.create_task(self._sleep_and_send(due))

    async def _wake_for_next(self) -> None:
        if (due := await queries.next_reminder(self._database)) is not None:
            self.wake_at(due)

    async def _sleep_and_send(self, due: int) -> None:
        await asyncio.sleep(due - discord.utils.utcnow().timestamp())
        async with self._sending:
            self._alarm = None
            try:
                for row in await queries.due_reminders(self._database, _now()):
                    await self._send(*row)
                await self._wake_for_next()
            except Exception as error:
                log.warning("Reminders are put off for %s s: %r", RETRY_SECONDS, error)
                self.wake_at(_now() + RETRY_SECONDS)

    async def _send(self, table_id: int, key: str, due: int, sent: int) -> None:
        # Putting it off first means that a failure is tried again, and that a full disk sends nothing at all.
        retry = _now() + RETRY_SECONDS
        await self._database.write([(Write.MOVE_REMINDER, (retry, sent, table_id, key, due))])
        table = Table(await queries.load(self._database, table_id))
        wait, finished = reminders.waits(table).get(key), sent >= reminders.NUDGES
        if wait:
            nonce = blake2s(f"{table_id} {key} {sent}".encode(), digest_size=12).hexdigest()
            content = message(reminders.reminder(table, wait, sent))
            try:
                await self._client.get_partial_messageable(wait.channel).send(**content, nonce=nonce)
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429:
                    return
                log.warning("Dropping a reminder for channel %s: %s", wait.channel, error)
                finished = True
        if finished or not wait or not wait.seats:
            await self._database.write([(Write.DROP_REMINDER, (table_id, key))])
        else:
            following = _now() + 3600 * table.setup.remind
            await self._database.write([(Write.MOVE_REMINDER, (following, sent + 1, table_id, key, retry))])
