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
    """This cog greets a server when the bot joins it."""

    def __init__(self, client: discord.Client, mentions: Mentions) -> None:
        self._client = client
        self._mentions = mentions

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        """Post the greeting, if there is a channel that the bot can speak in."""
        channel = _place_to_speak(server)
        if channel is None:
            return
        content = messages.message(welcome.greeting(), self._mentions)
        try:
            await askers.send(self._client, channel.id, content, key="welcome", asker=None)
        except UNDELIVERED as error:
            log.info("A server can't be welcomed: %s", askers.cause(error))


def _place_to_speak(server: discord.Guild) -> discord.TextChannel | None:
    """Give the best channel that the bot can speak in, if there is one.

    That is the channel for arrivals, or else the first in which all members can speak, or else any other.
    """
    if server.me is None:
        return None
    open_to_all = [channel for channel in server.text_channels if _is_open_to_all(channel, server)]
    for channel in (server.system_channel, *open_to_all, *server.text_channels):
        if channel is None:
            continue
        allowed = channel.permissions_for(server.me)
        if allowed.send_messages and allowed.embed_links and channel != server.rules_channel:
            return channel
    return None


def _is_open_to_all(channel: discord.TextChannel, server: discord.Guild) -> bool:
    return channel.permissions_for(server.default_role).send_messages and not channel.is_news()
