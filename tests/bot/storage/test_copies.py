"""The database's copies are named, made, restored and expired, and files in the making keep their pieces."""

import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.storage import files, writer
from bot.storage.spool import Spool
from bot.upgrades.database import prepare

NOW = datetime(2026, 12, 29, 12, tzinfo=UTC)


@pytest.fixture
def database(tmp_path):
    prepare(tmp_path / "game.db", tmp_path, NOW)
    return tmp_path / "game.db"


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def test_a_restore_brings_back_the_days_backup_and_keeps_what_it_replaces(database, tmp_path, caplog):
    with caplog.at_level(logging.INFO):
        files.daily_backup(database, tmp_path, NOW, kept=7)
    backup = tmp_path / "game-daily-2026-12-29.db"
    assert f"Backed up to {backup}" in caplog.messages

    run(database, "INSERT INTO tables VALUES (10, 20)")
    replaced = files.restore(backup, database, NOW)
    assert replaced.name == "game-replaced-2026-12-29-120000.db"
    assert run(database, "SELECT id FROM tables") == []
    assert run(replaced, "SELECT id FROM tables") == [(10,)]


def test_a_half_made_copy_is_deleted_once_it_is_older_than_yesterday(database, tmp_path, caplog):
    older, yesterdays = (tmp_path / f"game-daily-2026-12-{day}.db-partial" for day in (27, 28))
    older.touch()
    yesterdays.touch()
    with caplog.at_level(logging.INFO):
        files.expire_copies(database, tmp_path, NOW, dailies_kept=7)
    assert (older.exists(), yesterdays.exists()) == (False, True)
    assert caplog.messages == [f"Deleting the old copy {older}"]


def test_nothing_can_be_written_under_a_file(tmp_path):
    (tmp_path / "notes").touch()
    files.require_writable(tmp_path / "notes")
    with pytest.raises(files.HostError, match="Can't write"):
        files.require_writable(tmp_path / "notes" / "game.db")


def test_an_import_with_no_room_is_explained_and_an_unknown_error_is_not():
    refusal = writer.explained(sqlite3.IntegrityError("no room to import"), 100)
    assert "no room for that import" in str(refusal)
    unknown = sqlite3.IntegrityError("something else")
    assert writer.explained(unknown, 100) is unknown


async def test_a_spool_adds_at_its_end_even_after_a_read(tmp_path):
    spool = Spool(tmp_path)
    first = spool.add(b"one ")
    spool.add(b"two ")
    assert spool.read(first) == b"one "
    spool.add(b"three")
    with spool.as_file() as file:
        assert file.read() == b"one two three"
