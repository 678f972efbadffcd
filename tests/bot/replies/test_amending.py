"""Keeping posts and the record alike, when a message is gone or out of the bot's reach."""

import logging

import pytest

from tests.support import views
from tests.support.discord_api import GUILD, WEBHOOK_TOKEN, Refused
from tests.support.stage import ANN, BOB, text

OUT_OF_REACH = "1 posted message couldn't be reached"


@pytest.fixture
async def post(discord):
    """Entry 4."""
    await discord.do("say", user=ANN, text="Zanzibar")
    await discord.settled()
    return discord.posted(100)[-1]


async def test_a_message_that_is_already_gone_cannot_be_edited_but_counts_as_deleted(discord, post):
    del discord.messages[int(post["id"])]  # The bot isn't told.
    await discord.ask(discord.submit("editpost:4", {"text": "Xanadu"}, user=ANN))
    await discord.settled()
    assert text(discord.messages).count(OUT_OF_REACH) == 1
    await discord.do("undo", entry="4")
    await discord.settled()
    assert text(discord.messages).count(OUT_OF_REACH) == 1


async def test_a_message_that_the_bot_may_not_delete_is_linked_for_a_moderator(discord, post, caplog):
    caplog.set_level(logging.INFO, "bot")
    discord.faults[f"DELETE /messages/{post['id']}"] = Refused(403, 50013, "Missing Permissions")
    await discord.do("undo", entry="4")
    await discord.settled()
    (told,) = list(discord.messages.values())[-1]["embeds"]
    assert told["title"] == OUT_OF_REACH
    assert told["description"].endswith(f"[**#4**](https://discord.com/channels/{GUILD}/100/{post['id']})")
    assert "A post can't be changed: Missing Permissions" in caplog.messages


async def test_a_moderator_who_deletes_half_a_post_takes_all_of_it_and_nothing_of_another(discord, post):
    await discord.do("say", user=BOB, text="Xanadu " * 400)
    await discord.settled()
    first_half, second_half = discord.posted(100)[-2:]
    await discord.delete(int(first_half["id"]))
    await discord.until(lambda: second_half not in discord.posted(100))
    log = await views.log_of(discord, BOB, 100)
    assert "Xanadu" not in log
    assert "Zanzibar" in log


async def test_the_bots_own_deletion_is_not_taken_for_a_moderators_while_it_waits(discord, post, waits):
    discord.faults[f"DELETE {WEBHOOK_TOKEN}/messages/*"] = Refused(503, 0, "Unavailable")
    await discord.do("undo", entry="4")
    await waits.next()
    await discord.bot.dispatcher.courier.note_deleted(100, [int(post["id"])])
    await discord.do("undo", redo=True)
    await discord.settled()
    assert "Zanzibar" in await views.log_of(discord, BOB, 100)
    assert post in discord.posted(100)
