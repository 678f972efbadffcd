"""The real bot in its own process, against the loopback Discord."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support import crashes
from tests.support.discord_api import TOKEN
from tests.support.loopback import Loopback

pytestmark = pytest.mark.slow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Uses Linux signals and limits")


@pytest.fixture
async def discord(tmp_path):
    async with Loopback() as loopback:
        yield loopback
    log = (tmp_path / "bot.log").read_text()
    assert "Traceback" not in log
    assert TOKEN not in log


@pytest.fixture
async def bot(discord, tmp_path):
    async with discord.running(tmp_path, WOUNDKEEPER_LOG_LEVEL="debug") as process:
        await crashes.seat(discord, [100])
        yield process


def attack(discord):
    return discord.command("attack", target="Target")


async def test_sigkill_loses_nothing_answered_and_repeats_nothing(discord, tmp_path):
    assert (await crashes.kill_repeatedly(discord, tmp_path, 2))["kills among the attacks"]


async def test_commands_that_arrive_together_all_count_once(discord, bot, tmp_path):
    burst = [attack(discord) for _ in range(200)]
    replies = await asyncio.gather(*[await discord.deliver(command) for command in burst + burst[-20:]])
    assert all(reply["embeds"] for reply in replies)
    assert len(crashes.applied(tmp_path)) == 200

    start = await discord.do("fight start")
    end_turn = start["components"][0]["components"][0]["custom_id"]
    presses = await asyncio.gather(*(discord.ask(discord.press(end_turn)) for _ in range(2)))
    assert sorted(bool(reply.get("embeds")) for reply in presses) == [False, True]


async def test_a_held_database_defers_and_sigterm_finishes_what_is_in_hand(discord, bot, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        command, refused = attack(discord), discord.command("attack", target="Nobody")
        replies = [await discord.deliver(command), await discord.deliver(refused)]
        await discord.do("status")
        await asyncio.sleep(4)
        assert [body["type"] for _, body in discord.answers[int(command["id"])]] == [5]
        bot.terminate()
        answer = ""
        while "restarting" not in answer:
            answer = str(await discord.ask(discord.command("status")))
    hit, refusal = await asyncio.gather(*replies)
    assert await bot.wait() == 0
    assert hit["embeds"][0]["title"] == "Attacker hits Target: 1 damage"
    assert len(crashes.applied(tmp_path)) == 1
    assert "Nobody" in refusal["content"]
    # The deferral was private, so the hit is a new public message and the placeholder goes.
    assert discord.answers[int(command["id"])][-1][1] == {"deleted": True}


async def test_a_disk_that_takes_no_more_changes_nothing_and_the_bot_recovers(discord, bot, tmp_path):
    import resource  # noqa: PLC0415

    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, ((tmp_path / "bot.db-wal").stat().st_size + 100, usual[1]))
    assert "nothing changed" in (await discord.ask(attack(discord)))["content"]
    assert "2040/2040" in str(await discord.do("status", character="Target"))
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    await discord.do("attack", target="Target")
    assert len(crashes.applied(tmp_path)) == 1


async def test_a_rejected_token_gets_one_sentence(discord, tmp_path):
    process = await discord.launch(tmp_path, DISCORD_TOKEN="a.wrong.token", WOUNDKEEPER_LOG_LEVEL="warning")
    assert await process.wait() == 2
    (line,) = (tmp_path / "bot.log").read_text().splitlines()
    assert line.startswith("Discord rejected the token")
