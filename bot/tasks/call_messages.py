"""Keeping a call's message up to date as people answer it."""

import logging

import discord
from discord.ext import commands

from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.table import Table
from bot.features.rolls import calls, notices
from bot.replies import messages
from bot.replies.delivery import UNDELIVERED
from bot.replies.mentions import Mentions
from bot.storage import queries
from bot.storage.journal import Journal
from bot.tasks.redrawing import Redrawer

Key = tuple[int, int]  # A table, and one of its calls.

log = logging.getLogger(__name__)


class CallMessages(commands.Cog):
    """This cog edits a call's message after each command that changes the call."""

    def __init__(self, client: discord.Client, runner: Runner, mentions: Mentions) -> None:
        self._client = client
        self._mentions = mentions
        self._database = runner.database
        self._redrawer = Redrawer(self._edit)
        self._too_early: dict[int, Key] = {}  # Those that changed before their message had been posted.
        runner.after_commit.append(self._notice_changes)
        runner.after_reply.append(self._notice_posting)

    async def cog_load(self) -> None:
        """Redraw the calls of the tables that were played last."""
        # The bot may have stopped between an answer and its drawing.
        for number in await queries.last_played(self._database):
            for call in Table(await queries.load(self._database, number)).calls:
                self._redrawer.redraw((number, call))

    async def cog_unload(self) -> None:
        """Let the last edits finish, if they are quick."""
        await self._redrawer.close()

    def _notice_changes(self, context: Context) -> None:
        for call in calls.changed(context):
            self._redrawer.redraw((context.table.id, call))

    def _notice_posting(self, interaction: int) -> None:
        if key := self._too_early.pop(interaction, None):
            self._redrawer.redraw(key)

    async def _edit(self, key: Key) -> None:
        table_id, call = key
        # It is noted before anything is awaited, in case its message is posted meanwhile.
        self._too_early[call] = key
        await self._database.flush()
        table = Table(await queries.load(self._database, table_id))
        entry = await Journal(self._database, table_id, table.stored.last_entry).of_interaction(call)
        where = await queries.repost_of(self._database, table_id, call)
        if where is None and entry:
            if entry.message is None:  # `_notice_posting` will ask again.
                return
            where = entry.channel, entry.message
        self._too_early.pop(call, None)
        if where is None:
            return

        if call in table.calls:
            if not table.scenes.is_gone(table.calls[call].channel):
                await self._draw(where, notices.notice(table, table.calls[call]))
        elif entry and entry.undone:
            await self._draw(where, notices.taken_back())

    async def _draw(self, where: tuple[int, int], reply: Reply) -> None:
        channel, message = where
        content = messages.message(reply, self._mentions)
        posted = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await posted.edit(embeds=content["embeds"], view=content.get("view"))
        except discord.RateLimited:
            raise
        except UNDELIVERED as error:
            log.info("Message %s can't be updated: %s", message, error)
