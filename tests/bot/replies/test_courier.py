"""When errands are done, how long a failed one waits, and when it is given up."""

from contextlib import suppress

import pytest

from bot.engine.caller import Caller
from bot.engine.errands import Erasure, Notice
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.replies.clock import now
from tests.support.discord_api import WEBHOOK_TOKEN, Channel, Refused
from tests.support.stage import ANN, BOB, DAY, text

UNAVAILABLE = Refused(503, 0, "Unavailable")


@pytest.fixture
def courier(discord):
    return discord.bot.dispatcher.courier


def notice(title, at=100, age=0):
    return Notice.of(at, Reply(Story(title)), now() - age)


async def commit(discord, *errands, caller=None):
    """Owe errands, as work that answers no command does."""
    caller = caller or Caller.nobody(100, now(), discord.snowflake())
    async with discord.bot.dispatcher.runner.hold(caller) as context:
        for errand in errands:
            context.owe(errand)


async def arrival_of(discord, words, at=100):
    await discord.until(lambda: words in text(discord.posted(at)))


def posts(discord):
    return [post["content"] for post in discord.posted(100) if "webhook_id" in post]


async def test_a_post_that_discord_fails_waits_twice_as_long_each_time(discord, waits, caplog):
    discord.faults[WEBHOOK_TOKEN] = UNAVAILABLE
    answer = await discord.ask(discord.command("say", user=ANN, text="Hello"))
    assert answer["content"].startswith("Discord hasn't taken that post yet.")
    assert "An errand (post) is put off: NoAnswer" in caplog.messages
    for seconds in (2, 4):
        assert await waits.next() == seconds
        discord.faults[WEBHOOK_TOKEN] = UNAVAILABLE
        waits.end()
    assert await waits.next() == 8
    waits.end()
    await arrival_of(discord, "Hello")
    assert posts(discord) == ["Hello"]


async def test_a_channels_posts_share_one_wait_and_keep_their_order(discord, waits):
    for words in ("One", "Two"):
        discord.faults[WEBHOOK_TOKEN] = UNAVAILABLE
        await discord.ask(discord.command("say", user=ANN, text=words))
    assert waits.under_way == 1
    await waits.next()
    waits.end()
    await arrival_of(discord, "Two")
    assert posts(discord) == ["One", "Two"]


async def test_a_throttled_notice_waits_as_long_as_discord_asks(discord, waits):
    discord.channels[100].retry_after = 90.0
    await commit(discord, notice("News"))
    assert await waits.next() == 90


async def test_a_commands_errands_wait_for_its_answer_and_are_done_even_if_that_fails(discord, courier):
    caller = Caller.nobody(100, now(), discord.snowflake())
    with suppress(ConnectionError), courier.answering(caller, caller.waiting):
        await commit(discord, notice("News"), caller=caller)
        await discord.do("party")
        assert "News" not in text(discord.posted(100))
        raise ConnectionError
    await arrival_of(discord, "News")


async def test_a_notice_that_is_a_day_old_is_dropped(discord, monkeypatch):
    moment = discord.now()
    monkeypatch.setattr("discord.utils.utcnow", lambda: moment)
    await commit(discord, notice("Stale", age=DAY), notice("Fresh", age=DAY - 1))
    await arrival_of(discord, "Fresh")
    assert "Stale" not in text(discord.posted(100))


async def test_a_notice_that_is_refused_for_good_is_logged_and_holds_up_no_other(discord, caplog):
    discord.faults["POST /100/messages"] = Refused(400, 200000, "Blocked")
    await commit(discord, notice("Rude"), notice("Polite"))
    await arrival_of(discord, "Polite")
    assert "Rude" not in text(discord.posted(100))
    assert "Discord didn't take a message for channel 100" in caplog.text


async def test_a_notice_that_is_shut_out_of_a_thread_follows_the_next_reply_there(discord, courier, waits):
    discord.channels[111] = Channel(parent=100, private=True, bot_is_in_it=False)
    await commit(discord, notice("News", at=111))
    await waits.next()
    await discord.do("dice", at=111, roll="d6")
    await discord.settled()
    assert ["News" in text(message) for message in discord.posted(111)] == [False, True]
    assert courier.try_again_in(111) is None


async def test_an_errand_that_cannot_be_read_is_given_up_after_five_more_tries(discord, waits, caplog):
    discord.query("INSERT INTO errands VALUES (NULL, 'channel:100', 0, 100, NULL, 'notice', 'damaged')")
    await commit(discord, notice("News"))
    for seconds in (2, 4, 8, 16, 32):
        assert await waits.next() == seconds
        waits.end()
    await arrival_of(discord, "News")
    assert caplog.messages.count("An errand (notice) failed") == 6
    caplog.clear()


async def test_an_erasure_is_never_given_up_and_waits_ten_minutes_at_most(discord, courier, waits, caplog):
    discord.query("INSERT INTO errands VALUES (NULL, 'erasures:100', 0, 100, NULL, 'erasure', 'damaged')")
    await courier.start()
    for seconds in (2, 4, 8, 16, 32, 64, 128, 256, 512, 600):
        assert await waits.next() == seconds
        waits.end()
    assert await waits.next() == 600
    caplog.clear()


async def test_an_erasure_that_nobody_waits_for_deletes_the_posts_and_leaves_no_words_on_disk(discord):
    await discord.do("say", user=ANN, text="Zanzibar")
    await discord.do("say", user=BOB, text="Xanadu")
    await discord.settled()
    # A table's erasures are done in turn, so Ann's is quite over by the time that Bob's post goes.
    await commit(discord, Erasure(100, ANN), Erasure(100, BOB))
    await discord.until(lambda: posts(discord) == [])
    for file in discord.settings.database.parent.glob("test.db*"):
        assert b"Zanzibar" not in file.read_bytes()


async def test_closing_ends_every_wait_and_leaves_the_errand_owed(discord, courier, waits):
    discord.faults["POST /100/messages"] = UNAVAILABLE
    await commit(discord, notice("News"))
    await waits.next()
    await courier.close()
    assert waits.under_way == 0
    await commit(discord, notice("Late"))
    await discord.do("party")
    assert discord.query("SELECT kind FROM errands") == [("notice",), ("notice",)]
    with pytest.raises(RuntimeError, match="Session is closed"):
        await courier.webhooks.send(100, None, {"content": "Hello"})
