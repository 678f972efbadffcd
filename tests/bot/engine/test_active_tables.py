"""The tables in memory are never ahead of the disk, or behind it."""

import asyncio
import sqlite3

import pytest

from bot.engine import active_tables
from bot.features.actions import gm
from bot.features.characters import creation
from bot.storage import queries
from bot.storage.writer import NotSaved, Writer
from rules import Damage
from tests.support.session import ANN, CHANNEL, GM, Session, step

HURT = step(GM, gm.damage, "Erian", Damage(amount="5"))


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        await session.play(step(ANN, creation.create, "Erian", "Body 7"))
        yield session


@pytest.fixture
def reads(monkeypatch):
    """The channel of each table that is read from the disk."""
    made, load = [], queries.load

    async def noted(database, channel, *rest):
        made.append(channel)
        return await load(database, channel, *rest)

    monkeypatch.setattr(queries, "load", noted)
    return made


async def health_lost(session):
    table = await session.table()
    on_disk = await queries.load(session.database, CHANNEL)
    assert (table.rows, table.stored.last_entry) == (on_disk.records, on_disk.last_entry)
    return sum(table.named("Erian").character.state.spent.values())


async def test_a_table_in_play_is_not_read_again(session, reads):
    await session.play(HURT)
    reads.clear()
    await session.play(HURT)
    assert not reads
    assert await health_lost(session) == 10


async def test_one_too_large_to_keep_is_read_for_each_command(session, reads, monkeypatch):
    monkeypatch.setattr(active_tables, "MOST_TEXT", 10)
    await session.play(HURT)
    reads.clear()
    await session.play(HURT)
    assert reads == [CHANNEL]
    assert await health_lost(session) == 10


async def test_one_read_before_a_channel_changed_tables_is_not_kept(session, reads):
    tables, place = active_tables.ActiveTables(session.database), (CHANNEL, None)
    stale = await tables.load(place, 100)
    session.database.layout += 1
    await tables.load((999, None), 101)
    tables.keep(place, stale)
    await tables.load(place, 102)
    assert reads == [CHANNEL, 999, CHANNEL]


async def test_a_failed_commit_leaves_no_trace(session, monkeypatch):
    async def fail(writer, statements):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    await session.play(HURT)
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "transact", fail)
        assert isinstance(await session.play(HURT), NotSaved)
    assert await health_lost(session) == 5
    (reply,) = await session.play(HURT)
    assert (reply.entry, await health_lost(session)) == (4, 10)


@pytest.mark.parametrize("cancelled", [False, True])
async def test_a_change_shows_only_once_it_is_on_disk(session, monkeypatch, cancelled):
    begun, may_end, transact = asyncio.Event(), asyncio.Event(), Writer.transact

    async def slow(writer, statements):
        begun.set()
        await may_end.wait()
        await transact(writer, statements)

    monkeypatch.setattr(Writer, "transact", slow)
    command = asyncio.create_task(session.play(HURT))
    await begun.wait()
    assert await health_lost(session) == 0
    if cancelled:  # The commit goes on without its command.
        command.cancel()
    may_end.set()
    await asyncio.wait([command])
    await session.database.flush()
    assert await health_lost(session) == 5
