"""Passing on to the courier what Discord tells of messages and threads."""

import discord
from discord.ext import commands

from bot.replies.courier import Courier


class Watching(commands.Cog):
    def __init__(self, courier: Courier) -> None:
        self._courier = courier

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._courier.try_again_in(thread.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._courier.note_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._courier.note_deleted(event.channel_id, event.message_ids)
