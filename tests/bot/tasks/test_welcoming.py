"""Which of a new server's channels gets the welcome."""

import logging

from discord import PermissionOverwrite
from simcord.backend import serializers

from tests.support.discord import reading


async def add_the_bot(game, server):
    """Gives the names of the channels that were welcomed."""
    backend = game.env.backend
    described = serializers.guild_create_payload(backend, backend.guilds[server.id])
    del described["unavailable"]  # With this key, it would be a known server that is back after an outage.
    backend.emit("GUILD_CREATE", described)
    await game.env.settle()
    welcomed = []
    for name, channel in server.channels.items():
        welcomed += [name for message in channel.history() if "Thank you for adding" in reading(message)]
    return welcomed


async def new_server(game):
    """It has no channel yet, so the bot says nothing when it first hears of it."""
    server = game.env.create_guild("New")
    await game.env.settle()
    return server


async def test_it_goes_to_the_first_channel_where_both_the_members_and_the_bot_can_speak(blank):
    server = await new_server(blank)
    only_the_bot = {
        server.default_role: PermissionOverwrite(send_messages=False),
        blank.bot.user: PermissionOverwrite(send_messages=True),
    }
    server.create_news_channel("news")
    server.create_text_channel("notices", overwrites=only_the_bot)
    server.create_text_channel("plain", overwrites={blank.bot.user: PermissionOverwrite(embed_links=False)})
    server.create_text_channel("general")
    server.create_text_channel("games")
    assert await add_the_bot(blank, server) == ["general"]


async def test_a_welcome_that_discord_refuses_is_only_logged(blank, caplog):
    server = await new_server(blank)
    server.create_text_channel("general")
    blank.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    with caplog.at_level(logging.INFO, logger="bot"):
        assert await add_the_bot(blank, server) == []
    assert "A server can't be welcomed" in caplog.text
