"""Which typed messages can become posts, and what their writers are told of the rest."""

import logging
from functools import partial

import pytest
from discord import MessageType, PermissionOverwrite

from bot.sandbox import webhooks
from tests.support.discord import reading


@pytest.fixture
def start(start):
    with webhooks.as_in_discord():
        yield partial(start, message_content=True)


async def set_up(game):
    await game.do(game.gm, "table setup")


@pytest.fixture
async def table(blank):
    """The GM narrates by typing “N:”."""
    await set_up(blank)
    return blank


async def on_its_way(game, **more):
    """Gives a narration that the bot has yet to see, so that a test can add what simcord can't send."""
    await game.gm.send(game.channel, "Rain.", **more)
    events = [data for _, event, data in game.env.backend.transcript if event == "MESSAGE_CREATE"]
    return events[-1] | {"content": "N: Rain."}


async def deliver(game, message):
    game.env.backend.emit("MESSAGE_CREATE", message)
    await game.env.settle()


async def why_not(game):
    notice = game.channel.history()[-1]
    assert reading(notice) == f"<@{game.gm.id}> That wasn't posted, and nothing was rolled."
    return (await game.press(game.gm, notice, "Why?")).text.splitlines()[0]


async def test_a_notice_of_discords_own_is_no_post(table):
    message = await on_its_way(table)
    message["type"] = MessageType.thread_created.value
    await deliver(table, message)
    assert table.posts() == []


async def test_a_message_that_is_delivered_again_is_posted_once(table, caplog):
    message = await on_its_way(table)
    with caplog.at_level(logging.INFO, logger="bot"):
        await deliver(table, message)
        await deliver(table, message)
    assert [post.content for post in table.posts()] == ["Rain."]
    assert f"Message {message['id']} was delivered again, and ignored" in caplog.messages


async def test_a_sticker_is_not_lost_to_a_post(table):
    message = await on_its_way(table)
    message["sticker_items"] = [{"id": "1", "name": "Wave", "format_type": 1}]
    await deliver(table, message)
    assert await why_not(table) == "A post can't carry a sticker or a poll."


async def test_a_post_carries_files_up_to_the_servers_limit(table):
    message = await on_its_way(table, attachments=[("map.txt", b"north")])
    limit = table.bot.get_guild(table.guild.id).filesize_limit
    message["attachments"][0]["size"] = limit + 1
    await deliver(table, message)
    assert (await why_not(table)).startswith(f"A post can carry {limit // 2**20} MiB of files here.")

    message["attachments"][0]["size"] = limit
    await deliver(table, message)
    assert [post.content for post in table.posts()] == ["Rain."]


async def test_where_the_bot_may_not_attach_files_only_words_are_posted(blank):
    no_files = {blank.bot.user: PermissionOverwrite(attach_files=False)}
    blank.channel = blank.guild.create_text_channel("plain", overwrites=no_files)
    await set_up(blank)
    await blank.gm.send(blank.channel, "N: Rain.")
    await blank.gm.send(blank.channel, "N: A map.", attachments=[("map.txt", b"north")])
    assert [post.content for post in blank.posts()] == ["Rain."]
    assert await why_not(blank) == "To carry files, the bot needs Attach Files and Read Message History here."


async def test_a_fault_is_logged_and_its_writer_is_told(table, caplog):
    table.die.fallback = lambda sides: 1 // 0
    await table.gm.send(table.channel, "N: [[d6]]")
    assert await why_not(table) == "The bot went wrong. Try again, and tell its host if it goes on."
    assert [record.message for record in caplog.records if record.exc_info] == ["A typed post failed"]
    caplog.clear()


async def test_typed_posts_count_against_the_limit_on_commands(start):
    async with start(commands_per_minute=2) as game:
        await set_up(game)
        await game.gm.send(game.channel, "N: Rain.")
        await game.gm.send(game.channel, "N: Hail.")
        assert [post.content for post in game.posts()] == ["Rain."]
