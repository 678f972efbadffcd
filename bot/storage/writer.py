"""The connection that writes, and why a transaction can fail."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Self

import aiosqlite

from bot.storage.writes import Statement, Write
from rules import Refusal

LOCK_WAIT_SECONDS = 10.0
SMALL_CACHE = "PRAGMA cache_size = -400"  # In KiB. The operating system caches the file already.

_DURABLE = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_SHARE_FOR_IMPORTS = 0.75  # The rest of a server's room is kept for play.
# Temporary, because the limit is the host's setting and not the database's.
_QUOTA = """
    CREATE TEMP TRIGGER quota AFTER INSERT ON main.journal
    WHEN (SELECT size FROM usage JOIN tables USING (guild) WHERE id = new.table_id)
        > CASE WHEN new.interaction IS NULL THEN {with_imports} ELSE {most} END
    BEGIN SELECT CASE WHEN new.interaction IS NULL
        THEN raise(ABORT, 'no room to import') ELSE raise(ABORT, 'server full') END;
    END
"""
_ORDER = {write: place for place, write in enumerate(Write)}
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_BUSY: "The bot's database is locked",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only",
}
_MAKE_ROOM = (
    "Someone with Manage Server can see which tables take the room with /table show server:True, "
    "and delete one. Or the bot's host can raise the limit."
)

QueryRows = dict[Write, list[tuple[object, ...]]]

log = logging.getLogger(__name__)


class NotSaved(Refusal):
    """A transaction failed, and was rolled back."""


class Writer(aiosqlite.Connection):
    """It takes a whole transaction to its thread at once. A trip for each statement would slow every reply."""

    @classmethod
    async def open(cls, path: Path, mib_per_server: int) -> Self:
        # Only a transaction's start waits for a lock. Emptying the log must not, or every write would wait too.
        writer = cls(lambda: sqlite3.connect(path, timeout=0, isolation_level="IMMEDIATE"), iter_chunk_size=64)
        await writer
        quota = ""
        if mib_per_server:
            quota = _QUOTA.format(most=mib_per_server * 2**20, with_imports=most_with_imports(mib_per_server))
        try:
            cursor = await writer.executescript(f"{_DURABLE}; {SMALL_CACHE}; {quota}")
            await cursor.close()
        except sqlite3.Error:
            await writer.close()
            raise
        return writer

    async def transact(self, statements: Iterable[Statement]) -> None:
        rows: QueryRows = defaultdict(list)
        for write, values in statements:
            rows[write].append(values)
        await self._execute(_transact, self._conn, rows)  # type: ignore[no-untyped-call]

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the database. False if a reader is still using it."""
        ((busy, _, _),) = await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy


def _transact(connection: sqlite3.Connection, rows: QueryRows) -> None:
    try:
        _attempt(connection, rows)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        patience = f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}"
        with closing(connection.cursor()) as cursor:
            cursor.executescript(f"{patience}; BEGIN IMMEDIATE; PRAGMA busy_timeout = 0")
        _attempt(connection, rows)


def _attempt(connection: sqlite3.Connection, rows: QueryRows) -> None:
    # A cursor that an error left open would keep the file open too.
    with connection, closing(connection.cursor()) as cursor:
        for write in sorted(rows, key=_ORDER.__getitem__):
            cursor.executemany(write, rows[write])


def disk_fault(error: sqlite3.OperationalError) -> NotSaved:
    cause = _CAUSES.get(error.sqlite_errorcode & 0xFF, "The bot can't write to its disk")
    return NotSaved(f"{cause}, so nothing changed. Try again shortly, and tell the bot's host if it goes on.")


def most_with_imports(mib_per_server: int) -> int:
    """How many bytes a server may be storing after an import."""
    return int(mib_per_server * 2**20 * _SHARE_FOR_IMPORTS)


def no_room_to_import(mib_per_server: int) -> NotSaved:
    return NotSaved(
        f"This server has no room for that import, so nothing changed. Imports may fill three quarters of its "
        f"limit of {mib_per_server:,} MiB, and the rest is kept for play. {_MAKE_ROOM}"
    )


def explained(error: Exception, mib_per_server: int) -> Exception:
    """A refusal in place of the errors that the schema raises on purpose."""
    if str(error) == "server full":
        return NotSaved(
            f"This server has reached its limit of {mib_per_server:,} MiB of stored play, so nothing changed. "
            + _MAKE_ROOM
        )
    if str(error) == "no room to import":
        return no_room_to_import(mib_per_server)
    if str(error) in {"channel taken", "FOREIGN KEY constraint failed"}:
        return NotSaved(
            "Someone else changed this channel's table at the same moment, so nothing changed. Try again."
        )
    return error
