"""One heavy job for a person, a few for the bot, and a short queue."""

import asyncio
import time

import pytest

from bot.engine import gate
from bot.features.characters import spreadsheets
from bot.features.history.log import Log
from bot.replies import delivery
from bot.sandbox.opening import open_table
from tests.support.discord import reading
from tests.support.stage import ANN, text

pytestmark = pytest.mark.slow

CSV = ("cast.csv", b"Name,Body\nPip,5\n")
HEAVY = [
    ("table log", {}), ("table log", {"format": "html"}), ("table export", {}), ("privacy export", {}),
    ("privacy delete", {"confirm": True}), ("table delete", {"confirm": True}),
    ("table show", {"server": True}),
    ("odds", {"encounter": "Guard"}), ("character import", {"file": CSV}), ("bestiary import", {"file": CSV}),
    ("table import", {"file": CSV, "at": 200}),
]  # fmt: skip


@pytest.fixture
def held(monkeypatch):
    """Each log waits, once it is running, until the test lets one go on."""
    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(delivery, "PROGRESS_EVERY_SECONDS", 0.01)
    go_on, read = asyncio.Semaphore(0), Log.newest_first
    go_on.running = 0

    async def slowly(log):
        go_on.running += 1
        await go_on.acquire()
        go_on.running -= 1
        async for told in read(log):
            yield told

    monkeypatch.setattr(Log, "newest_first", slowly)
    return go_on


async def ask_for_a_log(discord, user):
    """A future of its reply, and all that is sent about it."""
    command = discord.command("table log", user=user)
    reply, answers = await discord.deliver(command), discord.answers[int(command["id"])]
    await discord.until(lambda: answers)
    return reply, answers


async def test_a_person_has_one_heavy_job_and_can_play_meanwhile(discord, held):
    reply, _ = await ask_for_a_log(discord, 500)
    for name, options in HEAVY:
        refusal = await discord.ask(discord.command(name, **options))
        assert "still working on your last long command" in refusal["content"], name
    await discord.do("damage", target="Erian", amount="1")
    await discord.do("recap")
    held.release()
    assert "log.md" in (await reply)["files"]
    await discord.do("table export")


async def test_a_few_run_the_next_are_shown_their_places_and_the_rest_are_refused(discord, held):
    people = range(1000, 1000 + gate.MOST_RUNNING + gate.MOST_QUEUED)
    jobs = [await ask_for_a_log(discord, user) for user in people]
    _, last = jobs[-1]
    await discord.until(lambda: f"number {gate.MOST_QUEUED} in the queue" in text(last))
    assert held.running == gate.MOST_RUNNING
    assert "too many long commands" in (await discord.ask(discord.command("table log", user=ANN)))["content"]
    await discord.do("roll", user=ANN, stat="Body")

    held.release()
    await discord.until(lambda: f"number {gate.MOST_QUEUED - 1} in the queue" in text(last))
    assert held.running <= gate.MOST_RUNNING
    for _ in people:
        held.release()
    for reply, _ in jobs:
        assert "log.md" in (await asyncio.wait_for(reply, 30))["files"]


async def test_a_job_that_is_refused_gives_up_its_place(discord):
    for _ in range(2):
        refusal = await discord.ask(discord.command("table import", at=200, file=CSV))
        assert "JSON" in refusal["content"]


@pytest.mark.parametrize("rows", ["Name{more}\nPip", "Name\nPip{more}"])
async def test_a_csv_with_half_a_million_columns_is_refused_before_they_are_read(game, monkeypatch, rows):
    monkeypatch.setattr(spreadsheets.columns, "understood", None)
    data = rows.format(more=",a" * 500_000).encode()
    await game.refuse(game.ann, "character import", "more than 300 columns", file=("a.csv", data))


async def test_empty_cells_past_the_limit_are_no_columns(game):
    data = f"Name,Shoot{',' * 16_382}\nPip,4{',' * 16_382}\n".encode()
    assert "Shoot 4" in await game.do(game.ann, "character import", file=("a.csv", data))


async def test_the_sandbox_waits_for_a_slow_command(monkeypatch):
    read = Log.newest_first

    async def slowly(log):
        await asyncio.to_thread(time.sleep, 1.5)
        async for told in read(log):
            yield told

    async with open_table("fading-suns") as table:
        monkeypatch.setattr(Log, "newest_first", slowly)
        table._env.settle_timeout = 0.6
        gm = table.people["GM"]
        await table.command(gm, table.channel, "/table log")
        assert "A campaign of" in reading(table.channel.history(viewer=gm)[-1])
