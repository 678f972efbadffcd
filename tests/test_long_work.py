"""Work on a long history goes a piece at a time, shows its progress, and is still all or nothing."""

import asyncio
import json
import re
import sqlite3
import tempfile

import pytest

from bot.engine import pace
from bot.interactions import dispatcher
from bot.replies import courier, delivery
from bot.storage import database
from bot.storage.writer import Writer
from bot.storage.writes import Write
from tests.support.stage import ANN, text

pytestmark = pytest.mark.slow

ROLLS = 700  # Over three times as many entries as go in one write.
ELSEWHERE = 200


@pytest.fixture
async def long(discord, monkeypatch):
    """Ann has made many rolls, each with its own note. Few of them are read at a time."""
    monkeypatch.setattr(database, "_PIECE_OF_TEXT", 10_000)
    await discord.do("roll", user=ANN, stat="Body", note="note 0.")
    discord.query(
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
           INSERT INTO journal SELECT table_id, number + i, i, actor, actor_name, at, channel, private, message,
               undone, replace(story, 'note 0', 'note ' || i), thrown, before, backstage, concerns, secret, 0
           FROM n, journal WHERE number = 4""",
        ROLLS - 1,
    )
    await discord.do("table setup", at=999)  # A new table makes the bot read the others again.
    return discord


@pytest.fixture
def failing(monkeypatch):
    """Makes the disk fill up at the third transaction that has a kind of write. Gives the way to mend it."""

    def start(kind):
        seen, transact = [], Writer.transact

        async def fail(writer, statements):
            if any(write is kind for write, _ in statements):
                seen.append(kind)
            if len(seen) >= 3:
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            await transact(writer, statements)

        monkeypatch.setattr(Writer, "transact", fail)
        return lambda: monkeypatch.setattr(Writer, "transact", transact)

    return start


async def file_of(discord, command, **options):
    return (await discord.do(command, **options))["files"].copy().popitem()


def notes(data):
    return [int(part.partition(".")[0].rstrip("\\")) for part in data.decode().split("note ")[1:]]


def entries_at(discord, table):
    return discord.query("SELECT count(*) FROM journal WHERE table_id = ?", table)[0][0]


async def test_every_file_has_every_entry_once_and_in_order(long):
    exported = await file_of(long, "table export")
    await long.do("table import", at=ELSEWHERE, file=exported)
    files = [
        exported,
        await file_of(long, "table export", at=ELSEWHERE),
        await file_of(long, "table log"),
        await file_of(long, "table log", format="html"),
    ]
    for name, data in files:
        assert notes(data) == list(range(ROLLS)), name
    _, own = await file_of(long, "privacy export", user=ANN)
    assert json.loads(own)["format"] == "woundkeeper-person"
    assert notes(own) == 2 * list(range(ROLLS))


@pytest.mark.parametrize("then", ["a command", "a restart"])
async def test_an_import_that_fails_midway_is_never_seen_and_is_swept_away(long, failing, then):
    exported = await file_of(long, "table export")
    await long.do("table setup", at=ELSEWHERE)
    mend = failing(Write.ADD_ENTRY)
    refusal = await long.ask(long.command("table import", at=ELSEWHERE, file=exported))
    assert "nothing changed" in refusal["content"]
    assert entries_at(long, ELSEWHERE) > 1
    assert "Erian" not in text(await long.do("recap", at=ELSEWHERE, count=20))
    assert not notes((await file_of(long, "table log", at=ELSEWHERE))[1])
    mend()
    if then == "a command":
        assert "#2" in text(await long.do("table rule", at=ELSEWHERE, name="pvp", value="off"))
        assert entries_at(long, ELSEWHERE) == 2
    else:
        reopened = await database.Database.open(long.settings.database)
        assert reopened.to_sweep == {ELSEWHERE}
        await reopened.close()
        await long.review()
        assert entries_at(long, ELSEWHERE) == 1


async def test_a_deletion_that_is_cut_short_leaves_nothing_to_a_new_table(long, failing):
    mend = failing(Write.SWEEP_LOOSE)
    await long.do("table delete", confirm=True)
    assert entries_at(long, 100) > 0
    mend()
    assert "#1" in text(await long.do("table setup"))
    assert entries_at(long, 100) == 1


async def test_an_erasure_that_is_cut_short_says_so_and_finishes_by_itself(long, failing, monkeypatch):
    monkeypatch.setattr(courier, "FIRST_RETRY_SECONDS", 0.01)
    await long.do("character rename", user=ANN, name="Mira")
    await long.do("say", user=ANN, text="Farewell")
    mend = failing(Write.DROP_ENTRIES)
    assert "needn't ask again" in text(await long.do("privacy delete", user=ANN, confirm=True))
    assert 3 < entries_at(long, 100) < ROLLS
    mend()
    await long.until(lambda: "Farewell" not in text(long.posted(100)))
    left = str(long.query("SELECT * FROM journal") + long.query("SELECT * FROM records"))
    assert [word for word in ("Lys", "Erian", "Mira", "note ") if word in left] == ["Lys"]


async def test_a_table_on_its_way_out_is_not_brought_back_by_privacy(long, failing):
    mend = failing(Write.SWEEP_LOOSE)
    await long.do("table delete", confirm=True)
    mend()
    _, own = await file_of(long, "privacy export")
    assert [table["channel"] for table in json.loads(own)["tables"]] == ["999"]
    await long.do("privacy delete", confirm=True)
    assert long.query("SELECT id FROM tables") == [(999,)]


@pytest.fixture
def slow(monkeypatch):
    """Long work rests at every step, and its progress shows at once."""
    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(delivery, "PROGRESS_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(pace, "_WORK_SECONDS", 0)


async def under_way(discord, name, **options):
    """A future of the command's reply, and all that is sent about it."""
    command = discord.command(name, **options)
    reply, answers = await discord.deliver(command), discord.answers[int(command["id"])]
    await discord.until(lambda: re.search(r"… \d+%", text(answers)))
    return reply, answers


async def test_a_log_of_a_table_that_is_deleted_meanwhile_is_refused(long, slow):
    reply, _ = await under_way(long, "table log", user=ANN)
    await long.do("table delete", confirm=True)
    assert "would have gaps" in (await reply)["content"]


async def test_work_that_outlasts_its_interaction_is_not_applied(long, slow):
    reply, _ = await under_way(long, "table import", at=ELSEWHERE, file=await file_of(long, "table export"))
    long.ahead += 14.5 * 60
    assert "cut off" in (await reply)["content"]
    assert entries_at(long, ELSEWHERE) == 0


async def test_work_that_a_shutdown_cuts_off_says_so(long, slow, monkeypatch):
    monkeypatch.setattr(dispatcher, "_FINISH_SECONDS", 0)
    reply, _ = await under_way(long, "table export")
    await long.bot.dispatcher.close()
    assert "cut off" in (await reply)["content"]


async def test_progress_shows_in_the_reply_while_another_table_plays(long, slow):
    await long.seat(at=ELSEWHERE)
    reply, answers = await under_way(long, "table export")
    await long.do("damage", at=ELSEWHERE, target="Erian", amount="1")
    assert not reply.done()
    assert "campaign.json" in (await asyncio.wait_for(reply, 30))["files"]
    assert answers[-1][1]["content"] is None


async def test_no_room_for_a_file_is_told(discord, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open("/dev/full", "r+b"))  # noqa: PTH123, SIM115
    refusal = await discord.ask(discord.command("table export"))
    assert "no room on its disk" in refusal["content"]
