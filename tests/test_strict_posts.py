"""Posts against Discord's own habits: threads, missing permissions, lost webhooks and refusals."""

import asyncio
import logging

import pytest

from tests.support.discord_api import WEBHOOK_TOKEN, Channel, Refused
from tests.support.loopback import GM
from tests.support.stage import ANN, BOB, text


def posts(discord, channel=100):
    return [(post["username"], post["content"]) for post in discord.posted(channel) if "webhook_id" in post]


async def edit(discord, message, words):
    form = await discord.ask(discord.menu("Edit post", message, user=ANN))
    return await discord.ask(
        discord.submit(form["custom_id"], {"text": words}, at=int(message["channel_id"]), user=ANN)
    )


async def test_a_channel_and_its_threads_share_one_webhook_even_in_a_race_or_after_a_restart(stage):
    stage.channels[101], stage.channels[102] = Channel(parent=100), Channel(parent=100, private=True)
    async with stage.started():
        await stage.seat()
        await asyncio.gather(*(stage.do("say", at=at, user=ANN, text=f"In {at}") for at in (100, 101, 102)))
    async with stage.started():
        await stage.do("say", at=101, user=BOB, text="Again")
        await edit(stage, stage.posted(102)[-1], "Mended")
        await stage.until(lambda: posts(stage, 102) == [("Erian", "Mended")])
    assert (posts(stage), posts(stage, 101)) == ([("Erian", "In 100")], [("Erian", "In 101"), ("Lys", "Again")])
    assert (len(stage.webhooks), stage.refused) == (1, [])
    assert stage.posted(100)[-1]["allowed_mentions"] == {"parse": []}


async def test_a_forum_post(discord):
    discord.channels[200], discord.channels[201] = Channel(forum=True), Channel(parent=200)
    await discord.seat(201)
    await discord.do("narrate", at=201, text="Dawn.")
    assert (posts(discord, 201), discord.refused) == ([("Narrator", "Dawn.")], [])


async def test_with_no_permission_it_is_an_embed_that_can_be_mended_and_the_gm_is_told_once(discord):
    discord.channels[100].deny(manage_webhooks=True)
    before = len(discord.posted(100))
    await discord.do("say", user=ANN, text="*One* [[d6]]")
    await discord.until(lambda: len(discord.posted(100)) == before + 2)
    await discord.do("say", user=ANN, text="Two")
    one, advice, two = discord.posted(100)[before:]
    assert [embed["title"] for embed in one["embeds"]] == ["Erian says", "Rolls"]
    assert ("Manage Webhooks" in text(advice), advice["content"]) == (True, f"<@{GM}>")
    await discord.do("say", user=BOB, text="Posts go out in turn, so hers has been noted by now.")
    await edit(discord, two, "Three")
    await discord.until(lambda: two["embeds"][0]["description"] == "Three")
    assert (len(discord.posted(100)), discord.refused) == (before + 4, [])


@pytest.mark.parametrize(("name", "others", "advice"), [("Clyde", 0, "clyde"), ("Tom", 15, "all the webhooks")])
async def test_a_banned_name_or_a_full_channel_falls_back(discord, name, others, advice):
    discord.webhooks = {str(n): {"id": str(n), "channel_id": "100", "user": {"id": "7"}} for n in range(others)}
    await discord.do("say", walk_on=name, text="Hello")
    post, told = discord.posted(100)[-2:]
    assert (f"{name} says" in text(post), advice in text(told)) == (True, True)


async def test_a_deleted_webhook_is_made_again_and_what_is_out_of_reach_is_named(discord):
    await discord.do("say", user=ANN, text="One")
    discord.webhooks.clear()
    await discord.do("say", user=ANN, text="Two")
    assert posts(discord) == [("Erian", "One"), ("Erian", "Two")]
    await discord.do("privacy delete", user=ANN, confirm=True)
    await discord.until(lambda: "1 posted message couldn't be reached" in text(discord.messages))
    assert posts(discord) == [("Erian", "One")]


async def test_undo_deletes_a_post_in_an_archived_thread_and_says_that_it_cannot_edit_one(discord):
    discord.channels[101] = Channel(parent=100)
    await discord.do("say", at=101, user=ANN, text="One")
    await discord.do("say", at=101, user=ANN, text="Two [[d6]]")
    discord.channels[101].archived = True
    await discord.do("undo", entry="4")
    await discord.until(lambda: len(posts(discord, 101)) == 1)
    await discord.ask(discord.submit("editpost:5", {"text": "Three [[d6]]"}, at=101, user=ANN))
    await discord.until(lambda: "couldn't be reached" in text(discord.messages))


async def test_a_refused_post_comes_back_and_goes_out_with_the_same_rolls(discord, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    discord.faults[WEBHOOK_TOKEN] = Refused(400, 200000, "Message was blocked by automatic moderation")
    before = len(discord.posted(100))
    refusal = await discord.ask(discord.command("say", user=ANN, text="Drat [[d6]]"))
    assert ("automatic moderation" in refusal["content"], len(discord.posted(100))) == (True, before)
    form = await discord.ask(discord.press(refusal["components"][0]["components"][0]["custom_id"], user=ANN))
    assert "Drat [[d6]]" in text(form)
    discord.on_roll = lambda: pytest.fail("It rolled again")
    await discord.ask(discord.submit(form["custom_id"], {"text": "Oh [[d6]]"}, user=ANN))
    assert posts(discord) == [("Erian", "Oh ⟦d6⟧")]
    assert "d6 (4)" in text(discord.posted(100)[-1])
    exported = (await discord.do("table export"))["files"]["campaign.json"].decode()
    stored = discord.settings.database.read_bytes().decode("latin-1")
    assert WEBHOOK_TOKEN not in caplog.text + exported + stored


async def test_a_command_delivered_twice_posts_once(discord):
    await discord.do("say", user=ANN, text="Once")
    await discord.resume(replaying=1)
    await discord.do("say", user=BOB, text="Next")
    assert posts(discord) == [("Erian", "Once"), ("Lys", "Next")]


@pytest.mark.parametrize("at", [100, 101])
async def test_a_webhook_that_was_moved_leaves_nothing_in_its_new_channel(discord, at):
    discord.channels[101] = Channel(parent=100)
    await discord.do("say", user=ANN, text="One")
    for hook in discord.webhooks.values():
        hook["channel_id"] = "300"
    await discord.do("say", at=at, user=ANN, text="Two")
    await discord.do("say", at=at, user=ANN, text="Three")
    assert (discord.posted(300), "Two" in text(discord.posted(at))) == ([], True)
    assert posts(discord, at)[-1] == ("Erian", "Three")


async def test_a_post_goes_out_even_if_its_command_can_no_longer_be_answered(discord):
    discord.faults["/callback"] = Refused(404, 10062, "Unknown interaction")
    await discord.deliver(discord.command("say", user=ANN, text="Late"))
    await discord.until(lambda: posts(discord) == [("Erian", "Late")])
