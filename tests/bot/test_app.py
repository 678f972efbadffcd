"""The whole command tree, against Discord's limits and the first release."""

import logging
import re

from tests.support.commands import tree


def size(node):
    own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


def walk(node):
    yield node
    for child in node.get("options", ()):
        yield from walk(child)


async def test_the_tree_is_within_discords_limits(blank):
    commands = tree(blank.bot)
    assert len(commands) <= 100
    for command in commands:
        assert size(command) <= 8000
        for node in walk(command):
            assert re.fullmatch(r"[a-z_]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100
            assert not node["description"].endswith("…"), "discord.py cut it short"
            assert len(node.get("options", ())) <= 25
            assert len(node.get("choices", ())) <= 25
            required = [option.get("required", False) for option in node.get("options", ())]
            assert required == sorted(required, reverse=True)


async def test_start_up_logs_the_invite_and_asks_for_no_privileged_intent(start, caplog):
    caplog.set_level(logging.INFO, "bot")
    async with start() as game:
        assert [name for name, wanted in game.bot.intents if wanted] == ["guilds"]
        assert f"client_id={game.bot.application_id}" in caplog.text
