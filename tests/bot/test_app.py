"""The whole command tree, against Discord's limits and the first release."""

import logging

from bot.interactions.syncing import described
from tests.support import discord_limits
from tests.support.commands import tree


async def test_the_tree_is_within_discords_limits(blank):
    assert list(discord_limits.of_commands(described(blank.bot.tree))) == []
    assert "…" not in str(tree(blank.bot)), "discord.py cut a description short, or made one up"


async def test_start_up_logs_the_invite_and_asks_for_no_privileged_intent(start, caplog):
    caplog.set_level(logging.INFO, "bot")
    async with start() as game:
        assert [name for name, wanted in game.bot.intents if wanted] == ["guilds", "guild_messages"]
        assert f"client_id={game.bot.application_id}" in caplog.text
