"""How long each heavy command takes beside release 2, what it costs another table, and its memory."""

import asyncio
import os
import re
import shutil
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import cycle
from statistics import median
from typing import Any, NamedTuple

from benchmarks import rules
from benchmarks.tables import (
    GUARDS,
    VOLLEY,
    crowd,
    lengthen_journal,
    memory_mib,
    patch_up,
    query,
    seat,
    start,
    unpack_release_2,
    volley,
)
from tests.support.loopback import GM

ENTRIES = int(os.environ.get("ENTRIES", "100000"))
PLAYED = 4000  # About so many are really played, and then repeated. No cache holds as many.
FLOOD_SECONDS = 60
PLAYER = 501
OTHER_GMS = range(700, 724)
LONG, CROWDED, EMPTY, OTHER, ARMOURED = 100, 101, 102, 103, 104
_TURNS = cycle(OTHER_GMS)


class Done(NamedTuple):
    seconds: float
    outcome: Any


async def seat_the_armoured(discord):
    """Two players and two Knights against six Soldiers, whom few hits fell: nine rounds, and 190 actions."""
    await discord.do("table setup", at=ARMOURED)
    await discord.do("table rule", at=ARMOURED, name="vitality_bonus", value="2")
    sheet = "Dex 3/7, Shoot 6, weapon Medium Revolver, armour Synthsilk"
    for player, name in ((PLAYER + 2, "Erian"), (PLAYER + 3, "Lys")):
        await discord.do("character create", at=ARMOURED, user=player, name=name, sheet=sheet)
    await discord.do("npc add", at=ARMOURED, name="Knight", like="Knight", count=2, side="party")
    await discord.do("npc add", at=ARMOURED, name="Soldier", like="Soldier", count=6)


async def play_a_little(discord, number):
    """About ten entries. An attack on a Guard who has just died is refused."""
    target = f"Soldier {1 + number % 190}"
    for whom in [*GUARDS * 2, target]:
        await discord.ask(discord.command("attack", at=LONG, user=PLAYER, target=whom, modifier=number % 5))
    await discord.do("heal", at=LONG, target=", ".join([*GUARDS, target]))
    for action in ("unjam", "reload"):
        await discord.ask(discord.command("act", at=LONG, user=PLAYER, action=action))


async def prepare(folder, **settings):
    """A long campaign, most of whose entries are one player's attacks, and a table of 200 who all bleed."""
    async with AsyncExitStack() as stack:
        discord, _ = await start(stack, folder, REAL_DICE="1", **settings)
        await seat_the_armoured(discord)
        await seat(discord, LONG, PLAYER)
        await crowd(discord, LONG)
        for evening in range(PLAYED // 10):
            await play_a_little(discord, evening)
        await seat(discord, CROWDED, PLAYER + 1)
        await crowd(discord, CROWDED)
        await discord.do("damage", at=CROWDED, target="everyone", type="Hacking", rank=3, impact=3)
        await seat(discord, OTHER)
        for gm in OTHER_GMS:
            await discord.do("table gm", at=OTHER, member={"member": gm})
            await discord.do("character use", at=OTHER, user=gm, name="Erian")
    query(folder, f"UPDATE tables SET guild = 8 WHERE id = {OTHER}")
    query(folder, "INSERT INTO usage VALUES (8, 0)")
    lengthen_journal(folder, ENTRIES, repeating=PLAYED * 9 // 10)


async def ask(discord, command, /, at=LONG, user=GM, **options):
    """Its replies, once the last has come."""
    asked = discord.command(command, at=at, user=user, **options)
    reply = await (await discord.deliver(asked))
    assert reply.get("embeds"), reply
    answers = discord.answers[int(asked["id"])]
    if parts := re.search(r"part 1 of (\d+)", reply["embeds"][0].get("title", "")):
        await discord.until(lambda: sum("files" in body for _, body in answers) == int(parts[1]))
    return reply


async def hard_forecast(discord, folder):
    asked = discord.command("odds", at=ARMOURED, encounter="Soldier*")
    sent = time.perf_counter()
    await discord.deliver(asked)
    answers = discord.answers[int(asked["id"])]

    def estimates(title):
        return [(at, str(body)) for at, body in answers if title in str(body)]

    await discord.until(lambda: estimates("An estimate for"))
    (first, _), (_, last) = estimates("estimate for")[0], estimates("An estimate for")[0]
    widest = max(int(margin) for margin in re.findall(r"± (\d+)", last))
    print(f"(First shown after {first - sent:.1f} s. Its widest margin is ±{widest}.)", end=" ")


async def until_gone(folder, sql):
    while await asyncio.to_thread(query, folder, sql):  # noqa: ASYNC110 (it is another process)
        await asyncio.sleep(0.2)


async def backup(discord, folder):
    while not list(folder.glob("**/*-daily-*.db")):  # noqa: ASYNC110 (it is another process)
        await asyncio.sleep(0.2)


def make_long_table_depart(folder):
    query(folder, f"UPDATE tables SET guild = 7 WHERE id = {LONG}")
    query(folder, "INSERT INTO departures (guild, at) VALUES (7, 0)")


async def worst_dice(discord, folder):
    for text in rules.EXPRESSIONS:
        await discord.ask(discord.command("dice", at=CROWDED, roll=text))


async def worst_odds(discord, folder):
    await ask(discord, "gear add", at=CROWDED, kind="weapon", name="Cannon", stats=rules.CANNON)
    await ask(discord, "npc add", at=CROWDED, name="Tank", sheet="shield 9, End 6/5", offstage=True)
    await ask(discord, "odds", at=CROWDED, target="Tank", character="Erian", weapon="Cannon", ante=3)
    await ask(discord, "table setup", at=EMPTY, system="chaos")
    await ask(discord, "npc add", at=EMPTY, name="A", sheet="attack Jolt stun 6d10kh3+1")
    await ask(discord, "npc add", at=EMPTY, name="B", sheet="DM 99")
    for text in rules.ODDS_OF_DICE:
        await ask(discord, "table rule", at=EMPTY, name="dice", value=text)
        await discord.ask(discord.command("odds", at=EMPTY, target="B", character="A"))  # It may be refused.


async def another_servers_round(discord, pause=0):
    """The seconds that each reply took. Its GMs take turns, to keep within the rate limit."""
    gm = next(_TURNS)
    return await volley(discord, OTHER, gm, pause) + await patch_up(discord, OTHER, gm)


def flood(name, people=1, /, **options):
    """Each person gives the command twice a second for a minute, which is the default rate limit."""

    async def work(discord, folder):
        replies = []
        for number in range(FLOOD_SECONDS * 2):
            for person in range(GM, GM + people):
                at = 10_000 + number if name == "table import" else LONG  # An import needs an empty channel.
                replies.append(
                    await discord.deliver(discord.command(name, user=person, **{"at": at} | options))
                )
            await asyncio.sleep(0.5)
        refused = sum(reply.done() and not reply.result().get("embeds") for reply in replies)
        print(f"{refused} of {len(replies)} were refused.", end=" ")

    return work


def command(name, /, **options):
    return lambda discord, folder: ask(discord, name, **options)


@asynccontextmanager
async def fresh_bot(prepared, before=None, **settings):
    """A new process, on a new copy of the database."""
    folder = prepared.with_name("heavy")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(prepared, folder)
    if before:
        before(folder)
    await asyncio.to_thread(os.sync)
    async with AsyncExitStack() as stack:
        discord, process = await start(stack, folder, **settings)
        yield discord, process, folder


async def clocked(work):
    began = time.perf_counter()
    outcome = await work
    return Done(time.perf_counter() - began, outcome)


async def alone(prepared, work, **settings):
    """With no other table playing."""
    async with fresh_bot(prepared, **settings) as (discord, _, folder):
        await another_servers_round(discord)
        return await clocked(work(discord, folder))


async def measure(prepared, name, work, before=None, **settings):
    """While another table attacks 35 times a second."""
    async with fresh_bot(prepared, before, **settings) as (discord, process, folder):
        usual = []
        for _ in range(10):
            usual += (await another_servers_round(discord))[: len(VOLLEY)]
        at_rest = memory_mib(process, "VmRSS")
        heavy, meanwhile = asyncio.create_task(clocked(work(discord, folder))), []
        while not heavy.done():
            meanwhile += await another_servers_round(discord, pause=0.025)
        slowest, done = max(meanwhile), heavy.result()
        print(
            f"{name}: {done.seconds:.1f} s, {memory_mib(process) - at_rest:.0f} MiB more (at most 100). "
            f"Another table's slowest reply took {1000 * slowest:.0f} ms, "
            f"{slowest / median(usual):.0f} times its usual (at most 50)",
            flush=True,
        )
        return done


def long_waits(exported):
    """The work that is timed beside release 2. `exported` is the reply to an export."""
    assert "part 1" not in exported["embeds"][0]["title"], "The export came in several files"
    return {
        "Export": command("table export"),
        "Import": command("table import", at=EMPTY, file=next(iter(exported["files"].items()))),
        "Log": command("table log"),
        "Chronicle": command("table log", format="html"),
        "/privacy export": command("privacy export", user=PLAYER),
        "/privacy delete": command("privacy delete", user=PLAYER, confirm=True),
        "The hard forecast": hard_forecast,
    }


async def run(folder):
    release_2 = unpack_release_2(folder)
    earlier, prepared = folder / "earlier", folder / "prepared"
    await prepare(earlier, **release_2)
    await prepare(prepared)
    theirs = long_waits((await alone(earlier, command("table export"), **release_2)).outcome)
    ours = long_waits((await alone(prepared, command("table export"))).outcome)
    for name, work in ours.items():
        was = (await alone(earlier, theirs[name], **release_2)).seconds
        now = (await alone(prepared, work)).seconds
        least = 8 if work is hard_forecast else 3
        print(
            f"{name}: {now:.1f} s. Release 2: {was:.1f}, so {was / now:.1f} times as quick (at least {least})"
        )

    during = partial(measure, prepared)
    for name, work in ours.items():
        await during(name, work)
    await during("/table delete", command("table delete", confirm=True))
    await during("Backup", backup, WOUNDKEEPER_BACKUPS_KEPT="1")
    await during(
        "Purge",
        lambda _, at: until_gone(at, "SELECT 1 FROM departures WHERE guild = 7"),
        make_long_table_depart,
    )
    await during("A forecast of 60 fighters", command("odds", encounter="Soldier 1-59"))
    await during("Worst dice", worst_dice)
    await during("Worst odds", worst_odds)
    await during("/time", command("time", at=CROWDED, rounds=100))
    await during("/damage", command("damage", at=CROWDED, target="everyone", type="Hacking", rank=9, impact=9))
    await during("Volley", command("attack", character="npcs", target="everyone"))


async def run_floods(folder):
    prepared = folder / "prepared"
    await prepare(prepared)
    during = partial(measure, prepared, WOUNDKEEPER_COMMANDS_PER_MINUTE="120")
    exported = await during("Export", command("table export"))
    await during("A flood of imports", flood("table import", file=exported.outcome["files"].popitem()))
    await during("A flood of chronicles", flood("table log", format="html"))
    await during("A flood of chronicles from 20 people", flood("table log", 20, format="html"))
    await during("A flood of forecasts", flood("odds", encounter="Soldier 1-59"))
    await during("A flood of /time", flood("time", at=CROWDED, rounds=100))
