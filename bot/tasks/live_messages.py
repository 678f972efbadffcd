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
from bot.replies.delivery import UNDELIVERED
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
        self._too_early: dict[int, Key] = {}  # Those that changed before their message had been posted.
        runner.after_commit.append(self._notice_changes)
        runner.after_reply.append(self._notice_posting)

    async def cog_unload(self) -> None:
        for editor in self._editors.values():
            editor.cancel()

    def _notice_changes(self, context: Context) -> None:
        for call in calls.changed(context.table):
            self._redraw((context.table.id, call))

    def _notice_posting(self, interaction: int) -> None:
        if key := self._too_early.pop(interaction, None):
            self._redraw(key)

    def _redraw(self, key: Key) -> None:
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
        self._too_early[call] = table_id, call
        await self._database.flush()
        table = Table(await queries.load(self._database, table_id))
        entry = await Journal(self._database, table_id).of_interaction(call)
        if entry and entry.message is None:
            return
        self._too_early.pop(call, None)
        if entry is None or entry.message is None:
            return
        if call in table.calls:
            content = messages.message(calls.notice(table, table.calls[call]))
        elif entry.undone:
            content = messages.message(calls.taken_back())
        else:
            return
        posted = self._client.get_partial_messageable(entry.channel).get_partial_message(entry.message)
        try:
            await posted.edit(embeds=content["embeds"], view=content.get("view"))
        except UNDELIVERED as error:
            log.info("Message %s can't be updated: %s", entry.message, error)
