"""What the bot asks for when it is added to a server."""

import discord

from bot.settings import Settings

# Replies to commands need none of these. Posts, trackers, reminders and filling in a call's message do.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
    manage_webhooks=True,
)


def permissions(settings: Settings) -> discord.Permissions:
    """Give what to ask for. A bot that makes posts of typed messages has to delete them too."""
    return _PERMISSIONS | discord.Permissions(manage_messages=settings.message_content)


def link(application: int, settings: Settings) -> str:
    """Give the address at which someone adds this application to a server, with those permissions."""
    return discord.utils.oauth_url(application, permissions=permissions(settings))
