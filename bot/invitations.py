"""What the bot asks for when it is added to a server."""

import discord

# Replies to commands need none of these. Posts, trackers, reminders and filling in a call's message do.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
    manage_webhooks=True,
)


def link(application: int) -> str:
    """Give the address at which someone adds this application to a server, with the permissions above."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)
