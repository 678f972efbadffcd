"""Presses and choices on a message that has been redrawn."""

import pytest

from bot.engine.caller import Caller
from bot.replies import discord_markdown
from bot.sandbox import messages, opening, plain_text
from bot.sandbox.errors import NotSent
from bot.sandbox.opening import open_table
from bot.sandbox.server import simulate
from tests.support.menu_bot import MenuBot


def seen_by(server, person):
    return messages.seen_by(server, person, server.channel, discord_markdown.as_text)


async def test_the_bot_answers_a_button_that_is_no_longer_drawn():
    async with opening.open_table("fading-suns", seed=1) as server:
        gm = server.people["GM"]
        await server.command(gm, server.channel, "/fight start")
        tracker = seen_by(server, gm)[-1]
        end_turn = tracker.rows[0][0]
        await server.press(gm, int(tracker.id), end_turn.id)
        before = seen_by(server, gm)
        assert end_turn not in before[1].rows[0]

        await server.press(gm, int(tracker.id), end_turn.id)
        *unchanged, answer = seen_by(server, gm)
        assert unchanged == before
        assert answer.private
        assert "from a turn that is over" in plain_text.of_message(answer)


async def test_the_bot_answers_a_menu_that_is_no_longer_drawn():
    async with opening.open_table("fading-suns", seed=1) as server:
        player = server.people["Player-1"]
        await server.command(player, server.channel, "/character build")
        (panel,) = seen_by(server, player)
        steps, species = panel.rows[0][0], panel.rows[2][0]
        await server.choose(player, int(panel.id), steps.id, [steps.options[2].value])
        before = seen_by(server, player)
        assert species.id not in [row[0].id for row in before[0].rows]

        await server.choose(player, int(panel.id), species.id, [species.options[1].value])
        assert seen_by(server, player) != before


@pytest.mark.parametrize(
    ("values", "advice"), [([], "at least 1"), (["apple", "pear", "red plum"], "at most 2")]
)
async def test_a_menu_says_how_many_it_takes(values, advice):
    async with simulate(MenuBot()) as server:
        gm = server.people["GM"]
        await server.command(gm, server.channel, "/pick most:2")
        (message,) = seen_by(server, gm)
        with pytest.raises(NotSent, match=advice):
            await server.choose(gm, int(message.id), message.rows[0][0].id, values)


async def test_a_public_reply_to_a_private_message_is_shown_as_others_would_see_it(monkeypatch):
    async with open_table("fading-suns") as server:
        roller, onlooker = server.people["Player-1"], server.people["Player-2"]
        await server.command(roller, server.channel, "/roll skill:Observe hidden:True")
        monkeypatch.setattr(Caller, "bot_may_post", False)
        await server.command(roller, server.channel, "/roll skill:Observe hidden:True")
        shown = messages.seen_by(server, onlooker, server.channel, discord_markdown.as_text)
    assert ["Original message was deleted" in plain_text.of_message(message) for message in shown] == [
        False,
        True,
    ]
