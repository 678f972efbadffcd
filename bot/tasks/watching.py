"""Passing on to the courier what Discord tells of messages and threads."""

import discord
from discord.ext import commands

from bot.replies.courier import Courier


class Watching(commands.Cog):
    """This cog listens for the events that the courier needs to know of."""

    def __init__(self, courier: Courier) -> None:
        self._courier = courier

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Take up the errands that were waiting for the bot to be let into a thread."""
        self._courier.try_again_in(thread.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """Take a deleted message's words out of the record, if it was a post."""
        await self._courier.note_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        """Take the words of any posts among the deleted messages out of the record."""
        await self._courier.note_deleted(event.channel_id, event.message_ids)
