"""Latency, throughput and memory beside release 2 and the yardstick, and how cost grows with the database."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple

from benchmarks import other_attacks
from benchmarks.tables import (
    VOLLEY,
    copy_table,
    crowd,
    lengthen_journal,
    memory_mib,
    patch_up,
    seat,
    start,
    timed,
    unpack_release_2,
    volley,
)

ROUNDS = 7
BUSY = range(100, 200)

# They run just after a start, and would ask the loopback about every copied table.
_DAILY_CHORES_SECONDS = 3


class Size(NamedTuple):
    tables: int = 1
    playing: int = 1  # Of those tables.
    characters: int = 5  # At each.
    entries: int = 0  # If the journal is to be lengthened.


async def side_by_side(folder):
    async with AsyncExitStack() as stack:
        ours, our_process = await start(stack, folder / "ours")
        earlier, earlier_process = await start(stack, folder / "earlier", **unpack_release_2(folder))
        yardstick, yardsticks_process = await start(stack, folder / "yardstick", "benchmarks.embed_bot")
        floor, _ = await start(stack, folder / "floor", "benchmarks.commit_bot")
        for discord in (ours, earlier):
            await asyncio.gather(*(seat(discord, channel) for channel in BUSY))
        latency, rate = defaultdict(list), defaultdict(list)
        for _ in range(ROUNDS):
            for channel in BUSY[:20]:
                for discord in (ours, earlier, yardstick, floor):
                    latency[discord] += await volley(discord, channel)
            for discord in (ours, earlier):
                await asyncio.gather(*(patch_up(discord, channel) for channel in BUSY[:20]))
            for discord in (ours, earlier, yardstick):
                began = time.perf_counter()
                await asyncio.gather(*(volley(discord, channel) for channel in BUSY))
                rate[discord].append(len(BUSY) * len(VOLLEY) / (time.perf_counter() - began))
                if discord is not yardstick:
                    await asyncio.gather(*(patch_up(discord, channel) for channel in BUSY))

        now, was, bare, least = (1000 * median(latency[each]) for each in (ours, earlier, yardstick, floor))
        print(f"/attack: {now:.2f} ms. Release 2: {was:.2f}, so {now / was:.2f} of it (at most 0.75)")
        print(f"  The yardstick: {bare:.2f}, so {now / bare:.1f} times")
        print(f"  The yardstick with one commit: {least:.2f}, so {now / least:.1f} times")
        now, was, bare = (median(rate[each]) for each in (ours, earlier, yardstick))
        print(f"Throughput: {now:.0f}/s. Release 2: {was:.0f}, so {now / was:.2f} times (at least 1.3)")
        print(f"  The yardstick: {bare:.0f}, so {now / bare:.0%} of it")
        await other_attacks.compare(ours, BUSY)
        await count_trips(ours, earlier)
        now, was, bare = map(memory_mib, (our_process, earlier_process, yardsticks_process))
        print(f"Peak memory, with maps drawn: {now:.1f} MiB. Release 2: {was:.1f}")
        print(f"  The yardstick: {bare:.1f}, so {now - bare:.1f} more (at most 40)")


async def count_trips(ours, earlier):
    for name, options in (("odds", {"target": "Guard 1"}), ("status", {}), ("party", {})):
        trips = []
        for discord in (ours, earlier):
            asked = discord.command(name, at=BUSY[0], **options)
            reply = await discord.ask(asked)
            picture = "with" if "files" in reply else "without"
            trips.append(f"{len(discord.answers[int(asked['id'])])}, {picture} a picture")
        print(f"Trips to Discord before /{name} shows: {trips[0]} (at most 1). Release 2: {trips[1]}")


async def growth(folder, label, sizes):
    async with AsyncExitStack() as stack:
        bots = []
        for size in sizes:
            place = folder / "-".join(map(str, size))
            discord, _ = await start(stack, place)
            await asyncio.sleep(_DAILY_CHORES_SECONDS)
            await seat(discord, 100)
            await crowd(discord, 100, size.characters)
            await volley(discord, 100)
            await patch_up(discord, 100)
            copy_table(place, size.tables)
            if size.entries:
                lengthen_journal(place, size.entries, repeating=18)
            await discord.do("table setup", at=99)  # A new table makes the bot read the others again.
            playing = [100, *range(1001, 1001 + size.tables, size.tables // size.playing)][: size.playing]
            bots.append((discord, playing, {"/attack": [], "/recap": [], "/undo": []}))
        for _ in range(4 if size.playing > 1 else 60):
            for discord, playing, times in bots:
                await take_turns(discord, playing, times)
        (_, _, small), (_, _, large) = bots
        changes = [f"{name} {median(large[name]) / median(small[name]) - 1:+.0%}" for name in small]
        print(f"{label}: {', '.join(changes)} (within 20%)")


async def take_turns(discord, channels, times):
    """No table has two commands running, so one that has dropped out of memory has to be read for each."""
    commands = [("attack", {"target": target}) for target in VOLLEY] + [("recap", {}), ("undo", {})] * 3
    for name, options in commands:
        for channel in channels:
            took, _ = await timed(discord, discord.command(name, at=channel, **options))
            times[f"/{name}"].append(took)
    for channel in channels:
        await patch_up(discord, channel)


async def autocomplete(folder):
    async with AsyncExitStack() as stack:
        discord, _ = await start(stack, folder / "crowd")
        await seat(discord, 100)
        await crowd(discord, 100)
        for option, typed in (("target", ""), ("target", "sol"), ("weapon", "r"), ("ante", "")):
            filled = {"target": "Soldier 7", option: typed}
            times = sorted(
                [
                    (await timed(discord, discord.command("attack", focus=option, **filled)))[0]
                    for _ in range(200)
                ]
            )
            print(
                f"Autocomplete of {option} “{typed}” among 200: {1000 * times[100]:.1f} ms, "
                f"99% in {1000 * times[197]:.1f} (at most 10)"
            )


async def run(folder):
    await side_by_side(folder)
    await autocomplete(folder)


async def run_growth(folder):
    await growth(folder, "From 1,000 to 10,000 tables", [Size(1000, 20), Size(10_000, 20)])
    await growth(folder, "From 10,000 to 100,000 entries", [Size(entries=10_000), Size(entries=100_000)])
    await growth(folder, "From 3 to 30 playing tables of 200", [Size(3, 3, 200), Size(30, 30, 200)])
    await growth(folder, "From 20 to 200 characters at a table", [Size(characters=20), Size(characters=200)])
