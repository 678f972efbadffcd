"""An attack on ground, and one in a game from a file, each beside a plain one."""

import asyncio
from collections import defaultdict
from statistics import median

from benchmarks.tables import GUARDS, VOLLEY, patch_up, seat, timed, volley

ROUNDS = 5
TABLES = 10
PLACES = "Gate 0, Yard 5 cover, Wall 60 heavy cover, Tower 6/3"
_PAUSE_SECONDS = 0.3  # For the trackers of one kind of table to be redrawn before the next is timed.


async def in_a_fight(discord, channel):
    """Erian's second action still hits, and each wound changes the tracker, and often its map."""
    times = []
    for number, target in enumerate(VOLLEY, 1):
        took, reply = await timed(discord, discord.command("attack", at=channel, target=target, modifier=2))
        assert "Erian hits" in str(reply), reply
        times.append(took)
        if number % len(GUARDS) == 0:
            await discord.do("heal", at=channel, target=", ".join(GUARDS))
        if number % 2 == 0:
            await discord.do("time", at=channel, rounds=1)
    await patch_up(discord, channel)
    await discord.do("time", at=channel, rounds=1)
    return times


async def from_a_file(discord, channel):
    times = []
    for target in VOLLEY:
        took, reply = await timed(discord, discord.command("attack", at=channel, target=target, modifier=20))
        assert "Erian hits" in str(reply), reply
        times.append(took)
    await discord.do("heal", at=channel, target=", ".join(GUARDS))
    return times


async def plain(discord, channel):
    times = await volley(discord, channel)
    await patch_up(discord, channel)
    return times


async def compare(discord, seated):
    """`seated` are the channels of tables that are ready for a plain attack."""
    fights, grounds, files = (range(first, first + TABLES) for first in (300, 400, 500))
    for fight, ground, file in zip(fights, grounds, files, strict=True):
        for channel, options in ((fight, {}), (ground, {"places": PLACES})):
            await seat(discord, channel)
            await discord.do("fight start", at=channel, mode="sides", **options)
        await discord.do("table setup", at=file, system="d20")
        await discord.do("npc add", at=file, name="Guard", count=4, like="Guard")
        await discord.do("character create", at=file, name="Erian", sheet="attack Sling 1 ranged")

    kinds = {"plain": (plain, seated[:TABLES]), "fight": (in_a_fight, fights)}
    kinds |= {"ground": (in_a_fight, grounds), "file": (from_a_file, files)}
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for kind, (play, channels) in kinds.items():
            for channel in channels:
                times[kind] += await play(discord, channel)
            await asyncio.sleep(_PAUSE_SECONDS)
    usual, fight, ground, file = (1000 * median(times[kind]) for kind in kinds)
    print(f"An attack on ground: {ground:.2f} ms")
    print(f"  In a fight with none: {fight:.2f}, so {ground / fight:.2f} times (at most 1.3)")
    print(f"  Outside a fight: {usual:.2f}, so {ground / usual:.2f} times")
    print(f"An attack in a game from a file: {file:.2f} ms, so {file / usual:.2f} times (at most 1.3)")
