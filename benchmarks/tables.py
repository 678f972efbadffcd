"""Bots to measure, and tables for them."""

import asyncio
import io
import re
import shutil
import sqlite3
import subprocess
import tarfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.loopback import GM, ROOT, Loopback

ROOMY = {"WOUNDKEEPER_MIB_PER_SERVER": "100000"}  # All the tables are in one server.
GUARDS = [f"Guard {number}" for number in (1, 2, 3, 4)]
# Each of these is a hit, armour, a wound, a Shock Test and usually a death test. Nobody dies.
VOLLEY = GUARDS * 4
_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
RELEASE_2 = "2fda772"


def unpack_release_2(folder):
    """Gives the settings that make `start` run it. It comes from this checkout's history."""
    archive = subprocess.run(["git", "archive", RELEASE_2], cwd=ROOT, capture_output=True, check=True).stdout
    source = folder / "release-2"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(source, filter="data")
    shutil.copy(ROOT / "tests/support/loopback_bot.py", source / "tests/support")
    return {"PYTHONPATH": str(source)}


def _rest_of_entry(folder):
    """The journal's columns after its table, number and interaction, which differ between releases."""
    return ", ".join(name for (name,) in query(folder, "SELECT name FROM pragma_table_info('journal')")[3:])


async def start(stack, folder, module="tests.support.loopback_bot", **settings):
    folder.mkdir(exist_ok=True)
    discord = await stack.enter_async_context(Loopback())
    discord.checks_commands = False  # Those of release 2 don't say where they can be installed.
    return discord, await stack.enter_async_context(discord.running(folder, module, **ROOMY, **settings))


def memory_mib(process, figure="VmHWM"):
    """At its peak, or with VmRSS as it is now."""
    return int(re.search(rf"{figure}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


async def seat(discord, channel, player=GM):
    await discord.do("table setup", at=channel)
    await discord.do("npc add", at=channel, name="Guard", count=4, like="Guard", sheet="armour Synthsilk")
    sheet = "Dex 3/7, Shoot 6, weapon SMG"
    await discord.do("character create", at=channel, user=player, name="Erian", sheet=sheet)


async def crowd(discord, channel, characters=200):
    """Add soldiers to a seated table, until it has so many characters."""
    for present in range(5, characters, 25):
        await discord.do(
            "npc add", at=channel, name="Soldier", like="Soldier", count=min(25, characters - present)
        )


async def timed(discord, command):
    """The seconds until its answer arrived, and the answer."""
    sent = time.perf_counter()
    reply = await discord.ask(command)
    return discord.answers.pop(int(command["id"]))[-1][0] - sent, reply


async def volley(discord, channel, player=GM, pause=0):
    """The seconds that each of a table's attacks took, one after another."""
    times = []
    for target in VOLLEY:
        took, reply = await timed(discord, discord.command("attack", at=channel, user=player, target=target))
        assert reply["embeds"][0]["title"].startswith("Erian hits"), reply
        times.append(took)
        if pause:
            await asyncio.sleep(pause)
    return times


async def patch_up(discord, channel, gm=GM):
    """Gives the seconds that each command took."""
    commands = [("heal", {"target": ", ".join(GUARDS)}), ("act", {"action": "reload", "character": "Erian"})]
    return [
        (await timed(discord, discord.command(name, at=channel, user=gm, **given)))[0]
        for name, given in commands
    ]


def query(folder, sql):
    with closing(sqlite3.connect(folder / "bot.db")) as connection, connection:
        return connection.execute(sql).fetchall()


def copy_table(folder, copies):
    """Table 100 again and again, as 1001 and so on."""
    query(
        folder,
        f"{_NUMBERS.format(copies)} INSERT INTO tables SELECT 1000 + i, guild FROM n, tables WHERE id = 100",
    )
    query(folder, "INSERT INTO channels (id, table_id) SELECT id, id FROM tables WHERE id > 1000")
    query(
        folder,
        "INSERT INTO records SELECT id, key, data FROM tables, records WHERE id > 1000 AND table_id = 100",
    )
    query(
        folder,
        f"""INSERT INTO journal SELECT id, number, id * 100 + number, {_rest_of_entry(folder)}
            FROM tables, journal WHERE id > 1000 AND table_id = 100""",
    )
    query(folder, "PRAGMA wal_checkpoint(TRUNCATE)")


def lengthen_journal(folder, entries, repeating):
    """Table 100's last so many entries again and again, a minute apart, until it has so many."""
    ((last,),) = query(folder, "SELECT max(number) FROM journal WHERE table_id = 100")
    rest = _rest_of_entry(folder).replace(" at,", " at + 60 * i,")
    query(
        folder,
        f"""{_NUMBERS.format(entries - last)} INSERT INTO journal SELECT 100, {last} + i, 100000000 + i, {rest}
            FROM n CROSS JOIN journal
            WHERE table_id = 100 AND number = {last - repeating + 1} + (i - 1) % {repeating}""",
    )
    if query(folder, "SELECT 1 FROM sqlite_schema WHERE name = 'subjects'"):
        query(
            folder,
            f"""{_NUMBERS.format(entries - last)} INSERT INTO subjects
                SELECT 100, {last} + i, relation, subject
                FROM n CROSS JOIN subjects
                WHERE table_id = 100 AND entry = {last - repeating + 1} + (i - 1) % {repeating}""",
        )
    query(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
