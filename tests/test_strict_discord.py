"""The bot against Discord's own habits: deadlines, lost access, rate limits and replays."""

import asyncio
import gzip
from unittest.mock import AsyncMock

import discord as library
import pytest

from bot.storage.files import HostError
from tests.support.discord_api import GUILD, Channel, Refused
from tests.support.stage import ANN, BOB, DAY, text

pytestmark = pytest.mark.slow


async def health(discord):
    return text(await discord.do("status", user=ANN))


# Late, lost and repeated


async def test_a_command_too_old_to_answer_is_not_applied(discord):
    await discord.deliver(discord.command("damage", target="Erian", amount="5", age=20))
    await discord.until(lambda: 10062 in discord.refused)
    assert "55/55" in await health(discord)


async def test_nor_is_one_during_which_the_bot_stalls(discord):
    discord.on_roll = lambda: setattr(discord, "ahead", discord.ahead + 3.5)
    await discord.deliver(discord.command("damage", target="Erian", amount="1d6"))
    await discord.until(lambda: 10062 in discord.refused)
    assert "55/55" in await health(discord)


@pytest.mark.parametrize("error", [3600, -3600])
async def test_a_wrong_host_clock_drops_nothing_good_and_lets_nothing_late_through(discord, error):
    discord.host_ahead = error
    await discord.do("damage", target="Erian", amount="1")
    prompt = discord.command("damage", target="Erian", amount="1")
    await discord.ask(prompt)
    assert [body["type"] for _, body in discord.answers[int(prompt["id"])]] == [4]
    await discord.deliver(discord.command("damage", target="Erian", amount="5", age=20))
    await discord.until(lambda: 10062 in discord.refused)
    assert "53/55" in await health(discord)


async def test_a_slow_secret_is_deferred_in_private(discord):
    slow = discord.command("roll", user=ANN, stat="Body", hidden=True, note="psst", age=2)
    await discord.ask(slow)
    await discord.until(lambda: "makes a hidden roll" in text(discord.posted(100)))
    assert discord.answers[int(slow["id"])][0][1] == {"type": 5, "data": {"flags": 64}}
    assert "psst" not in text(discord.posted(100))


async def test_a_reply_that_fails_after_the_commit_goes_to_the_channel_with_its_ping(discord):
    discord.faults["/callback"] = Refused(404, 10062, "Unknown interaction")
    await discord.deliver(discord.command("fight start"))
    await discord.until(lambda: "Erian's turn" in text(discord.posted(100)))
    assert discord.posted(100)[-1]["allowed_mentions"]["users"] == [ANN]


async def test_what_a_resumed_gateway_replays_is_applied_once(discord):
    await discord.do("damage", target="Erian", amount="5")
    await discord.do("status", user=ANN)
    await discord.resume(replaying=2)
    await discord.until(lambda: 40060 in discord.refused)
    assert "50/55" in await health(discord)


async def test_a_link_and_a_first_character_at_once(discord):
    for channel in range(200, 210):
        link = discord.command("table link", at=channel, channel={"channel": 100})
        create = discord.command("character create", at=channel, user=ANN, name=f"Zed {channel}")
        racers = [link, create] if channel % 2 else [create, link]
        replies = await asyncio.gather(*[await discord.deliver(racer) for racer in racers])
        created = bool(replies[racers.index(create)].get("embeds"))
        assert (f"Zed {channel}" in text(await discord.do("party", at=channel))) == created
    assert (
        discord.query(
            "SELECT * FROM tables WHERE id NOT IN (SELECT table_id FROM channels WHERE id = table_id)"
        )
        == []
    )


async def test_a_large_export_on_a_slow_uplink(discord):
    for number in range(20):
        await discord.do("say", user=ANN, text=f"{number} " * 900)
    discord.uplink = 10_000
    assert len((await discord.do("table export"))["files"]["campaign.json"]) > 3 * discord.uplink
    assert discord.refused == []


# Refused by Discord


async def test_a_portrait_that_discord_refuses_is_left_out(discord):
    await discord.do("character set", user=ANN, sheet="portrait https://my_art.example.com/e.png")
    (embed,) = (await discord.do("status", user=ANN))["embeds"]
    assert ("thumbnail" in embed, "won't take this portrait" in embed["description"]) == (False, True)
    await discord.do("say", user=ANN, text="Hello")
    post, advice = discord.posted(100)[-2:]
    assert "portrait" in text(advice)
    assert (post["username"], post["content"], "avatar_url" in post) == ("Erian", "Hello", False)
    assert discord.refused == [50035] * 3


async def test_the_gm_is_told_what_the_bot_lacks(discord):
    assert "No access" not in text(await discord.do("table remind", hours=1))
    discord.channels[100].deny(send_messages=True, embed_links=True)
    assert "Embed Links and Send Messages" in text(await discord.do("table remind", hours=2))
    discord.channels[101] = Channel(parent=100)
    discord.channels[101].deny(send_messages_in_threads=True)
    assert "Send Messages in Threads" in text(await discord.do("call", at=101, skill="Body"))


async def test_a_gm_who_has_left_the_server_can_be_removed_but_not_added(discord):
    assert "person in this server" in text(await discord.ask(discord.command("table gm", member={"user": 7})))
    assert "No longer a GM" in text(await discord.do("table gm", member={"user": 500}, remove=True))


async def test_a_refused_sync_gives_its_real_cause(stage):
    stage.faults["PUT /applications/1/commands"] = Refused(
        400, 30032, "Maximum number of application commands reached"
    )
    with pytest.raises(HostError, match=r"refused the bot's commands.*Maximum number"):
        async with stage.started():
            pass


async def test_a_bot_that_is_nearly_out_of_logins_waits(stage, caplog):
    stage.logins |= {"remaining": 10, "reset_after": 1000}
    async with stage.started():
        assert "Only 10 logins are left" in caplog.text


# Trackers


async def tracker_of_a_new_fight(discord):
    await discord.do("fight start")
    await discord.until(lambda: discord.channels[100].pins)
    return discord.messages[discord.channels[100].pins[0]]


async def test_a_burst_of_changes_is_merged_and_ends_on_the_last(discord):
    tracker = await tracker_of_a_new_fight(discord)
    discord.ahead += 2 * 3600  # Old messages take only three edits in six seconds.
    discord.channels[100].retry_after = 1.0
    burst = [discord.command("damage", target="Lys", amount="1") for _ in range(10)]
    await asyncio.gather(*[await discord.deliver(command) for command in burst])
    discord.channels[100].retry_after = 0
    await discord.until(lambda: "45/55" in text(tracker))
    assert len(discord.channels[100].old_edits) <= 2


async def test_a_tracker_that_cannot_be_edited_fails_no_command_and_catches_up(discord):
    tracker = await tracker_of_a_new_fight(discord)
    discord.faults[tracker["id"]] = Refused(403, 50001, "Missing Access")
    assert "50/55" in text(await discord.do("damage", target="Lys", amount="5"))
    await discord.until(lambda: 50001 in discord.refused)
    await discord.do("say", user=ANN, text="Ouch")
    await discord.until(lambda: "50/55" in text(tracker))


async def test_a_tracker_does_without_its_pin_and_is_not_tried_without_access(discord):
    discord.channels[100].deny(pin_messages=True)
    await discord.do("fight start")
    await discord.until(lambda: 50013 in discord.refused)
    await discord.do("fight next")
    await discord.until(lambda: "📌 Round 1: Lys" in text(discord.posted(100)))
    discord.channels[101] = Channel(parent=100)
    discord.channels[101].deny(send_messages_in_threads=True)
    await discord.do("fight leave", character="Lys")
    assert "no tracker" in text(await discord.do("fight start", at=101))
    await discord.do("party")
    assert discord.refused == [50013]


async def test_a_tracker_that_a_crash_left_pinned_is_taken_down_at_the_next_start(stage):
    async with stage.started():
        await stage.seat()
        tracker = await tracker_of_a_new_fight(stage)
    stage.query("DELETE FROM records WHERE key LIKE 'fight%'")
    async with stage.started():
        await stage.until(lambda: not stage.channels[100].pins)
    assert "The fight is over" in text(tracker)


# Calls and reminders


async def test_answers_that_come_together_all_show_and_an_undone_call_says_so(discord):
    await discord.do("call", skill="Body")
    call = discord.posted(100)[-1]
    rolls = [discord.command("roll", user=user, skill="Body") for user in (ANN, BOB)]
    await asyncio.gather(*[await discord.deliver(roll) for roll in rolls])
    await discord.until(lambda: text(call).count("success") == 2)
    for _ in range(3):
        await discord.do("undo")
    await discord.until(lambda: "taken back" in text(call))
    assert call["components"] == []


async def test_an_answer_that_overtakes_its_calls_message(discord):
    both = [discord.command("call", skill="Body", who="Erian"), discord.command("roll", user=ANN, skill="Body")]
    await asyncio.gather(*[await discord.deliver(command) for command in both])
    (call,) = [message for message in discord.posted(100) if "calls for" in text(message)]
    await discord.until(lambda: "success" in text(call))


@pytest.mark.slow
async def test_a_throttled_or_closed_channel_holds_up_no_other_reminder(stage, monkeypatch):
    # The search for deleted channels would be refused too.
    monkeypatch.setattr("bot.storage.queries.channels_in_use", AsyncMock(return_value=[]))
    places = range(100, 112)
    async with stage.started():
        stage.channels[111] = Channel(parent=99)
        for place in places:
            await stage.seat(place)
            await stage.do("table remind", at=place, hours=1)
            await stage.do("fight start", at=place)
        stage.ahead += 60  # A restart draws again the trackers of the tables that were last played.
        await stage.do("table setup", at=200)
    for place in places[:9]:
        stage.channels[place].retry_after = 600.0
    stage.channels[109].deny(view_channel=True)
    stage.channels[111].archived = True
    stage.ahead += 3601
    async with stage.started():
        await stage.until(lambda: all("Waiting for Erian" in text(stage.posted(place)) for place in (110, 111)))
    assert sorted(stage.refused) == [429] * 9 + [50001]


async def test_stopping_does_not_wait_for_a_backlog_of_reminders(stage):
    async with stage.started():
        await stage.seat()
    stage.query(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
        "INSERT INTO reminders SELECT 100, 'call:' || i, 0, 0 FROM n"
    )
    async with stage.started():
        await stage.do("party")
    assert stage.query("SELECT count(*) FROM reminders WHERE due = 0") > [(5000,)]


# Who is still here


async def test_a_server_without_the_bot_user_is_kept_while_it_plays(stage):
    stage.bot_is_member = False
    async with stage.started():
        await stage.seat()
        assert "isn't a member" in text(await stage.do("table remind", hours=1))
        for days, kept in ((40, True), (300, True), (30, False)):
            await stage.review()
            stage.ahead += days * DAY
            await stage.review()
            assert bool(stage.query("SELECT * FROM tables")) == kept


async def test_a_removal_between_two_sessions_is_noticed_and_the_purge_scrubs(discord):
    await discord.do("say", user=ANN, text="Zanzibar")
    discord.bot_is_member = False
    assert discord.bot.get_guild(GUILD), "discord.py still lists it"
    await discord.review()
    discord.ahead += 30 * DAY
    await discord.review()
    assert discord.query("SELECT * FROM tables") == discord.query("SELECT * FROM usage") == []
    assert b"Zanzibar" not in b"".join(
        file.read_bytes() for file in discord.settings.database.parent.glob("test.db*")
    )


async def test_a_list_of_servers_that_ends_early_purges_nothing(discord):
    discord.list_ends_early = True
    await discord.review()
    discord.ahead += 30 * DAY
    await discord.review()
    assert discord.query("SELECT * FROM departures") == []
    assert "55/55" in await health(discord)


async def test_a_packed_campaign_is_downloaded_and_imported(discord):
    packed = gzip.compress((await discord.do("table export"))["files"]["campaign.json"])
    assert "2 characters" in text(await discord.do("table import", at=300, file=("campaign.json.gz", packed)))


# The stand-in itself, where the bot doesn't yet lean on it


async def test_it_holds_webhooks_pins_and_archived_threads_to_discords_rules(discord):
    http = discord.bot.http
    discord.channels[101], discord.channels[102] = Channel(parent=100), Channel(parent=999)
    hook = library.Webhook.from_state(await http.create_webhook(100, name="Voices"), discord.bot._connection)
    sent = await hook.send("Hello", thread=library.Object(101), username="Erian", wait=True)
    assert [text(discord.posted(place)).count("Hello") for place in (100, 101)] == [0, 1]
    message = discord.bot.get_partial_messageable(101).get_partial_message(sent.id)
    await message.pin()
    assert discord.channels[101].pins == [sent.id]

    discord.channels[101].archived = True
    discord.channels[100].deny(manage_webhooks=True)
    for request in (
        hook.send("Hello", thread=library.Object(102)),
        hook.send("Hello", username="Clyde the Bold"),
        http.create_webhook(101, name="Voices"),
        http.create_webhook(100, name="Voices"),
        message.edit(content="Goodbye"),
    ):
        with pytest.raises(library.HTTPException):
            await request
    assert discord.refused == [10003, 50035, 50024, 50013, 50083]
