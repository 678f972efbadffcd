"""A post goes out once, as the record has it by then, and with its speaker's portrait."""

import logging

import pytest

from bot.engine.caller import Caller
from bot.engine.errands import Post
from bot.replies.clock import now
from tests.support.discord_api import GUILD, WEBHOOK_TOKEN, Refused
from tests.support.pictures import portrait
from tests.support.stage import ANN, BOB, text

UNAVAILABLE = Refused(503, 0, "Unavailable")


async def say(discord, words, user=ANN):
    answer = await discord.ask(discord.command("say", user=user, text=words))
    await discord.settled()
    return answer


def showing(discord, words):
    return [message for message in discord.posted(100) if words in text(message)]


async def test_a_post_that_goes_out_at_once_is_not_edited_and_the_recap_links_to_it(discord):
    discord.faults["PATCH /messages/[0-9]*"] = Refused(400, 50083, "Thread is archived")
    await say(discord, "Hello")
    assert discord.refused == []
    (post,) = showing(discord, "Hello")
    assert f"/{GUILD}/100/{post['id']})" in text(await discord.do("recap", user=BOB))


async def test_a_post_that_is_undone_while_it_waits_never_goes_out(discord, waits):
    discord.faults[WEBHOOK_TOKEN] = UNAVAILABLE
    await say(discord, "Oops")
    await discord.do("undo", entry="4")
    await say(discord, "Next", user=BOB)
    assert [post["content"] for post in discord.posted(100) if "webhook_id" in post] == ["Next"]


async def test_a_post_whose_entry_is_gone_or_belongs_to_a_later_command_is_dropped(discord):
    earlier = Caller.nobody(100, now(), discord.snowflake(age=60))
    discord.faults[WEBHOOK_TOKEN] = Refused(400, 200000, "Blocked")
    await say(discord, "Rude [[d6]]")  # So entry 4 has a roll to show, and no message.
    async with discord.bot.dispatcher.runner.hold(earlier) as context:
        context.owe(Post(100, None, GUILD, entry=4, by_webhook=True))
        context.owe(Post(100, None, GUILD, entry=99, by_webhook=True))
    await say(discord, "Next", user=BOB)
    assert [post["content"] for post in discord.posted(100) if "webhook_id" in post] == ["Next"]


@pytest.mark.parametrize("faults", ["faults", "late_faults"])
async def test_a_post_under_the_bots_name_goes_out_once_whatever_the_bot_has_said_since(discord, waits, faults):
    discord.channels[100].deny(manage_webhooks=True)
    getattr(discord, faults)["POST /100/messages"] = UNAVAILABLE
    await say(discord, "Once")
    discord.forget_nonces()
    await discord.do("dice", roll="d6")
    await say(discord, "Next", user=BOB)
    assert len(showing(discord, "Once")) == 1
    assert len(showing(discord, "d6 (4)")) == 1
    assert discord.query("SELECT entry FROM posted ORDER BY entry") == [(4,), (6,)]


async def test_a_post_is_sent_again_with_a_warning_if_its_channel_cannot_be_searched(discord, waits, caplog):
    discord.faults[WEBHOOK_TOKEN] = UNAVAILABLE
    await say(discord, "Hello")
    discord.faults["GET /100/messages"] = Refused(403, 50001, "Missing Access")
    await say(discord, "Next", user=BOB)
    assert len(showing(discord, "Hello")) == 1
    assert "A post may go out twice, since its channel can't be read: Missing Access" in caplog.messages


async def test_only_a_refusal_of_the_speakers_name_sends_a_post_under_the_bots(discord, caplog):
    discord.faults[WEBHOOK_TOKEN] = Refused(400, 50035, "Invalid Form Body: username")
    await say(discord, "One")
    (post,) = showing(discord, "One")
    assert post["embeds"][0]["title"] == "Erian says"
    assert len(showing(discord, "won't take that speaker's name")) == 1

    discord.faults[WEBHOOK_TOKEN] = Refused(400, 50035, "Invalid Form Body: content")
    answer = await say(discord, "Two")
    assert answer["content"].startswith("That wasn't posted: Invalid Form Body: content.")
    assert showing(discord, "Two") == []
    assert "Discord didn't take a post: Invalid Form Body: content" in caplog.messages


async def test_an_uploaded_portrait_is_posted_once_and_a_post_keeps_it_when_edited(discord):
    discord.channels[100].deny(manage_webhooks=True)
    await discord.do("character set", user=ANN, portrait=portrait())
    await say(discord, "One")
    await say(discord, "Two")
    (host,) = showing(discord, "Their posts take it from here")
    link = host["attachments"][0]["url"].partition("?")[0]
    (post,) = showing(discord, "Two")
    assert post["embeds"][0]["thumbnail"]["url"] == link

    await discord.ask(discord.submit("editpost:6", {"text": "Three"}, user=ANN))
    await discord.settled()
    (embed,) = post["embeds"]
    assert (embed["description"], embed["thumbnail"]["url"]) == ("Three", link)


async def test_a_portrait_that_cannot_be_posted_is_left_out_and_the_log_says_why(discord, caplog):
    caplog.set_level(logging.INFO, "bot")
    await discord.do("character set", user=ANN, portrait=portrait())
    discord.channels[100].deny(attach_files=True)
    await say(discord, "Hello")
    (post,) = showing(discord, "Hello")
    assert "avatar_url" not in post
    assert "A post goes without its portrait: Missing Permissions" in caplog.messages
