"""Killing the bot in the middle of a burst of commands."""

import asyncio
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing
from functools import partial

from tests.support.crash_mix import Mix

TABLES = range(100, 105)
BURST = 100
_EARLY, _LATE = (1, BURST // 2), (BURST - 10, BURST + 12)  # How many answers come before a kill.
MOST_KILLS = 50  # On one database. After about 100, the characters would have nothing left to lose.


def query(folder, sql):
    with closing(sqlite3.connect(folder / "bot.db")) as connection:
        return connection.execute(sql).fetchall()


async def seat(discord, channels=TABLES):
    """Each attack at these tables costs one character 1 Energy and another 1 Health, so both can be counted."""
    for channel in channels:
        await discord.do("table setup", at=channel, system="tristat")
        await discord.do("npc add", at=channel, name="Target", sheet="Health +1000, Damn Healthy 100, Armor 3")
        sheet = "Energy +1000, Energy Bonus 100, attack Pin ranged 0 cost 1"
        await discord.do("character create", at=channel, name="Attacker", sheet=sheet)


def applied(folder):
    """The attacks in the journal, once the characters have been seen to agree with it."""
    attacks = query(folder, "SELECT table_id, interaction FROM journal WHERE number > 3 AND table_id <= 104")
    characters = "SELECT table_id, data FROM records WHERE key LIKE 'character:%' AND table_id <= 104"
    for table, data in query(folder, characters):
        lost = sum(json.loads(data)["data"]["character"].get("state", {}).get("spent", {}).values())
        assert lost == sum(at == table for at, _ in attacks), "An attack is half applied, or applied twice"
    return {interaction for _, interaction in attacks}


def _is_no_answer(body):
    return body.get("type") == 5 or (body.get("content") or "").startswith("Waiting")


async def kill_repeatedly(discord, folder, times, seed=7):
    """Gives how many kills cut a burst short, or left errands, and how much of the mix was done."""
    source, burst, sent, cut_short = random.Random(seed), [], set(), 0
    mix = Mix(discord, partial(query, folder), source)
    for number in range(times + 1):
        async with discord.running(folder) as process:
            if number == 0:
                await seat(discord)
                await mix.seat()
            await mix.check()
            known = applied(folder)
            cut_short += known != sent
            for missing in (sent - known) & set(discord.answers):
                # On a busy machine it may have been deferred. Discord takes no second try at that.
                bodies = [body for _, body in discord.answers[missing]]
                assert all(map(_is_no_answer, bodies)), f"An answered command is missing: {bodies}"
                sent.remove(missing)

            replies = {int(command["id"]): await discord.deliver(command) for command in burst}
            await asyncio.wait_for(asyncio.gather(*(replies[missing] for missing in sent - known)), 30)
            for channel in TABLES:  # Queues behind the repeats, which get no answer to wait for.
                await discord.ask(discord.command("attack", at=channel, target="Nobody"))
            assert applied(folder) == sent
            if number < times:
                burst = [
                    discord.command("attack", at=source.choice(TABLES), target="Target") for _ in range(BURST)
                ]
                sent |= {int(command["id"]) for command in burst}
                commands = burst + await mix.burst()
                source.shuffle(commands)
                # Attacks are answered much sooner than the rest, so every other kill comes later.
                answers = asyncio.as_completed([await discord.deliver(command) for command in commands])
                for _ in range(source.randrange(*(_LATE if number % 2 else _EARLY))):
                    await next(answers)
                await asyncio.sleep(source.random() / 500)
                process.kill()
        mix.counts["kills that left errands"] += bool(query(folder, "SELECT 1 FROM errands"))
    assert query(folder, "PRAGMA integrity_check") == [("ok",)]
    return mix.counts + Counter({"kills among the attacks": cut_short})
