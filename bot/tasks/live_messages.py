"""Keeping a call's message up to date as people answer it."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.engine.context import Context
from bot.engine.runner import Runner
from bot.engine.table import Table
from bot.features import calls
from bot.replies import messages
from bot.storage import queries
from bot.storage.journal import Journal

Key = tuple[int, int]  # A table, and one of its calls.

log = logging.getLogger(__name__)


class LiveMessages(commands.Cog):
    """Each message is edited by one task, from the latest state, so that edits can't cross."""

    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._database = runner.database
        self._stale: set[Key] = set()
        self._editors: dict[Key, asyncio.Task[None]] = {}
        runner.after_commit.append(self._notice_changes)

    async def cog_unload(self) -> None:
        for editor in self._editors.values():
            editor.cancel()

    def _notice_changes(self, context: Context) -> None:
        for call in calls.changed(context.table):
            key = context.table.id, call
            self._stale.add(key)
            if key not in self._editors:
                self._editors[key] = asyncio.create_task(self._edit_while_stale(key))

    async def _edit_while_stale(self, key: Key) -> None:
        try:
            while key in self._stale:
                self._stale.remove(key)
                await self._edit(*key)
        finally:
            del self._editors[key]

    async def _edit(self, table_id: int, call: int) -> None:
        await self._database.flush()
        table = Table(await queries.load(self._database, table_id))
        entry = await Journal(self._database, table_id).of_interaction(call)
        if entry is None or entry.message is None or call not in table.calls:
            return
        content = messages.message(calls.notice(table, table.calls[call]))
        posted = self._client.get_partial_messageable(entry.channel).get_partial_message(entry.message)
        try:
            await posted.edit(embeds=content["embeds"], view=content.get("view"))
        except discord.HTTPException as error:
            log.info("Message %s can't be updated: %s", entry.message, error)
