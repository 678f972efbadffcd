"""Posts keep to what a server's moderators have decided, and private threads to their invitations."""

import asyncio
import re

import pytest
from discord import Permissions

from tests.support import views
from tests.support.discord_api import WEBHOOK_TOKEN, Channel, Refused
from tests.support.loopback import GM
from tests.support.stage import ANN, BOB, text

pytestmark = pytest.mark.slow

HOUR = 3600
# It takes three messages.
LONG_POST = "\n\n".join(f"{word} " * 150 + "end." for word in ("Zanzibar", "Xanadu", "Zanzibar"))


def posts(discord, channel=100):
    return [message for message in discord.posted(channel) if "webhook_id" in message]


async def all_done(discord):
    await discord.do("help")  # The bot has had every earlier event once it has answered this.
    await asyncio.sleep(0.05)
    async with asyncio.timeout(30):
        while discord.query("SELECT 1 FROM errands"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def all_that_can_be_read(discord, entry):
    found = []
    for user in (GM, BOB):
        found += [await discord.do("recap", user=user), await views.log_of(discord, user, 100)]
        found.append(await discord.ask(discord.command("recap", user=user, entry=str(entry))))
    found.append((await discord.do("table export"))["files"])
    return str(found)


@pytest.mark.parametrize("at", [100, 101])
async def test_someone_who_cannot_send_messages_cannot_post_or_edit(discord, at):
    discord.channels[101] = Channel(parent=100)
    await discord.do("say", at=at, user=ANN, text="One")
    (post,) = posts(discord, at)
    form = await discord.ask(discord.menu("Edit post", post, user=ANN))
    discord.channels[at].members_may = 0
    for interaction in (
        discord.command("say", at=at, user=ANN, text="Drat"),
        discord.submit(form["custom_id"], {"text": "Drat"}, at=at, user=ANN),
    ):
        refusal = await discord.ask(interaction)
        assert ("can't send messages here" in refusal["content"], "Drat" in text(refusal["embeds"])) == (
            True,
            True,
        )
    await discord.ask(discord.menu("Delete post", post, user=ANN))
    await discord.until(lambda: not posts(discord, at))


async def test_posts_keep_to_slowmode_even_if_one_is_deleted(discord):
    discord.channels[100].slowmode = 6 * HOUR
    await discord.do("say", user=ANN, text="One")
    await discord.do("say", user=BOB, text="Two")
    await discord.do("undo", entry="4")
    discord.ahead += 5 * HOUR
    refusal = await discord.ask(discord.command("say", user=ANN, text="Three"))
    until = int(re.search(r"Slowmode .* <t:(\d+):R>", refusal["content"])[1])
    assert until == pytest.approx(discord.now().timestamp() + HOUR, abs=60)
    assert "Three" in text(refusal["embeds"])
    discord.ahead += HOUR + 1
    await discord.do("say", user=ANN, text="Three")
    discord.channels[100].members_may |= Permissions.bypass_slowmode.flag
    await discord.do("say", user=ANN, text="Four")
    assert [post["content"] for post in posts(discord)] == ["Two", "Three", "Four"]


@pytest.mark.parametrize("deleted", [1, 2])
async def test_the_words_of_a_post_that_a_moderator_deletes_leave_the_record(discord, deleted):
    await discord.do("say", user=ANN, text=LONG_POST + " [[d6 ! Xanadu]]")
    await discord.delete(*(int(post["id"]) for post in posts(discord)[:deleted]))
    await all_done(discord)
    assert not re.search("Zanzibar|Xanadu", await all_that_can_be_read(discord, 4) + text(posts(discord)))
    assert "words were deleted or moved" in text(posts(discord))


async def test_the_bots_own_deletions_take_no_words_from_the_record(discord):
    await discord.do("say", user=ANN, text=LONG_POST)
    await discord.ask(discord.submit("editpost:4", {"text": "Zanzibar"}, user=ANN))
    await all_done(discord)
    assert [post["content"] for post in posts(discord)] == ["Zanzibar"]
    await discord.do("undo", entry="4")
    await all_done(discord)
    await discord.do("undo", redo=True)
    await all_done(discord)
    assert [post["content"] for post in posts(discord)] == ["Zanzibar"]


@pytest.mark.parametrize("faults", ["faults", "late_faults"])
async def test_nor_does_one_that_discord_fails_halfway_through(discord, faults):
    await discord.do("say", user=ANN, text=LONG_POST)
    getattr(discord, faults)[f"DELETE /messages/{posts(discord)[1]['id']}"] = Refused(503, 0, "Unavailable")
    await discord.do("undo", entry="4")
    await discord.settled()
    await discord.do("undo", redo=True)
    await all_done(discord)
    assert "Xanadu" in await views.log_of(discord, BOB, 100)


async def test_a_post_whose_first_part_is_deleted_while_the_rest_waits_does_not_go_out(discord, monkeypatch):
    make = discord.new_message

    def failing_after_the_first(channel, body):
        if "webhook_id" in body:
            discord.faults[WEBHOOK_TOKEN] = Refused(503, 0, "Unavailable")
            monkeypatch.setattr(discord, "new_message", make)
        return make(channel, body)

    monkeypatch.setattr(discord, "new_message", failing_after_the_first)
    await discord.ask(discord.command("say", user=ANN, text=LONG_POST))
    await discord.settled()
    await discord.delete(int(posts(discord)[0]["id"]))
    await all_done(discord)
    assert (posts(discord), "Xanadu" in await views.log_of(discord, BOB, 100)) == ([], False)


async def test_the_words_of_a_refused_post_are_kept_for_its_writer_alone(discord):
    discord.faults[WEBHOOK_TOKEN] = Refused(400, 200000, "Message was blocked by automatic moderation")
    await discord.ask(discord.command("say", user=ANN, text="Zanzibar"))
    assert "Zanzibar" not in await all_that_can_be_read(discord, 4)
    form = await discord.ask(discord.press("reopenpost:4", user=ANN))
    assert discord.as_a_phone_shows(form) == ["Zanzibar"]
    assert "Zanzibar" in str((await discord.do("privacy export", user=ANN))["files"])
    await discord.do("privacy delete", user=ANN, confirm=True)
    assert "Zanzibar" not in str(discord.query("SELECT * FROM journal"))


async def test_a_server_that_requires_two_factors_gets_embeds_and_its_gm_is_told_once(discord):
    discord.needs_two_factor = True
    for words in ("One", "Two"):
        await discord.do("say", user=ANN, text=words)
    await all_done(discord)
    shown = [message["embeds"][0] for message in discord.posted(100)[3:]]
    assert [embed["description"] for embed in shown if embed["title"] == "Erian says"] == ["One", "Two"]
    assert text(shown).count("two-factor") == 1


@pytest.fixture
async def uninvited(discord):
    """A fight in a private thread that the bot isn't in."""
    discord.channels[111] = Channel(parent=100, private=True, bot_is_in_it=False)
    await discord.do("table remind", hours=1)
    started = await discord.do("fight start", at=111, who="Erian, Lys", mode="sides")
    await discord.until(lambda: 50001 in discord.refused)
    return started


async def test_a_gm_is_told_to_invite_the_bot_and_the_tracker_then_comes(discord, uninvited):
    assert "@mention it here" in text(uninvited)
    await discord.invite_bot_to(111)
    await discord.until(lambda: discord.channels[111].pins)
    assert "@mention" not in text(await discord.do("call", at=111, skill="Body", who="Erian"))


@pytest.mark.parametrize("way_in", ["an invitation", "a command there"])
async def test_news_for_a_private_thread_waits_for_a_way_in(discord, uninvited, way_in):
    await discord.do("condition", target="Erian", condition="Fog")
    await discord.settled()
    assert "Fog" not in text(discord.posted(111))
    if way_in == "an invitation":
        await discord.invite_bot_to(111)
    else:
        await discord.do("rule", at=111, topic="Shock", private=True)
    await discord.until(
        lambda: any("Fog" in text(one) and "📌" not in text(one) for one in discord.posted(111))
    )


async def test_a_reminder_waits_for_the_invitation(discord, uninvited):
    reminders = discord.bot.get_cog("Nudging")
    discord.ahead += HOUR + 1
    await reminders._send_all_due()
    await discord.invite_bot_to(111)
    discord.ahead += HOUR + 1
    await reminders._send_all_due()
    assert "Waiting for" in text(discord.posted(111))
