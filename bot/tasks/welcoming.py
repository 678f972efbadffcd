"""Saying hello once in a server that has just added the bot."""

import logging

import discord
from discord.ext import commands

from bot.features.tables import welcome
from bot.replies import askers, messages
from bot.replies.delivery import UNDELIVERED
from bot.replies.mentions import Mentions

log = logging.getLogger(__name__)


class Welcoming(commands.Cog):
    def __init__(self, client: discord.Client, mentions: Mentions) -> None:
        self._client = client
        self._mentions = mentions

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        channel = _place_to_speak(server)
        if channel is None:
            return
        content = messages.message(welcome.greeting(), self._mentions)
        try:
            await askers.send(self._client, channel.id, content, "welcome", None)
        except UNDELIVERED as error:
            log.info("A server can't be welcomed: %s", askers.cause(error))


def _place_to_speak(server: discord.Guild) -> discord.TextChannel | None:
    """The server's channel for arrivals, or else the first in which the bot and all its members can speak."""
    if server.me is None:
        return None
    open_to_all = [
        channel
        for channel in server.text_channels
        if channel.permissions_for(server.default_role).send_messages and not channel.is_news()
    ]
    for channel in filter(None, [server.system_channel, *open_to_all, *server.text_channels]):
        allowed = channel.permissions_for(server.me)
        if allowed.send_messages and allowed.embed_links and channel != server.rules_channel:
            return channel
    return None
