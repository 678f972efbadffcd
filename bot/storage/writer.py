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
# SQLite gives back only the text that a trigger raises, so these tell the causes apart.
_NO_ROOM_TO_IMPORT = "no room to import"
_SERVER_FULL = "server full"
_CHANNEL_TAKEN = "channel taken"  # A trigger in the migrations raises this one.
# The trigger is temporary, because the limit is the host's setting and not the database's.
_QUOTA = f"""
    CREATE TEMP TRIGGER quota AFTER INSERT ON main.journal
    WHEN (SELECT size FROM usage JOIN tables USING (guild) WHERE id = new.table_id)
        > CASE WHEN new.interaction IS NULL THEN {{with_imports}} ELSE {{most}} END
    BEGIN SELECT CASE WHEN new.interaction IS NULL
        THEN raise(ABORT, '{_NO_ROOM_TO_IMPORT}') ELSE raise(ABORT, '{_SERVER_FULL}') END;
    END
"""  # noqa: S608
_ORDER = {write: position for position, write in enumerate(Write)}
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
        """Connect for durable writes, with a limit on what each server stores unless that is 0."""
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
        """Apply all of the statements or none, in the order that `Write` lists them."""
        rows: QueryRows = defaultdict(list)
        for write, values in statements:
            rows[write].append(values)
        await self._execute(_transact, self._conn, rows)  # type: ignore[no-untyped-call]

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the database. Give False if a reader is still using it."""
        ((busy, _, _),) = await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy


def _transact(connection: sqlite3.Connection, rows: QueryRows) -> None:
    """Try the transaction at once, and if the database is locked, wait for the lock and try again."""
    try:
        _attempt(connection, rows)
    except sqlite3.OperationalError as error:
        if _primary_code(error) != sqlite3.SQLITE_BUSY:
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


def _primary_code(error: sqlite3.OperationalError) -> int:
    """Give the kind of an error, without the detail that SQLite adds in the higher bits."""
    return error.sqlite_errorcode & 0xFF


def disk_fault(error: sqlite3.OperationalError) -> NotSaved:
    """Give the refusal for a write that the disk or a lock has stopped."""
    cause = _CAUSES.get(_primary_code(error), "The bot can't write to its disk")
    return NotSaved(f"{cause}, so nothing changed. Try again shortly, and tell the bot's host if it goes on.")


def most_with_imports(mib_per_server: int) -> int:
    """Give how many bytes a server may be storing after an import."""
    return int(mib_per_server * 2**20 * _SHARE_FOR_IMPORTS)


def no_room_to_import(mib_per_server: int) -> NotSaved:
    """Give the refusal for an import that would take more than its share of a server's room."""
    return NotSaved(
        f"This server has no room for that import, so nothing changed. Imports may fill three quarters of its "
        f"limit of {mib_per_server:,} MiB, and the rest is kept for play. {_MAKE_ROOM}"
    )


def explained(error: Exception, mib_per_server: int) -> Exception:
    """Give a refusal in place of an error that the schema raises on purpose, and any other error as it is."""
    if str(error) == _SERVER_FULL:
        return NotSaved(
            f"This server has reached its limit of {mib_per_server:,} MiB of stored play, so nothing changed. "
            + _MAKE_ROOM
        )
    if str(error) == _NO_ROOM_TO_IMPORT:
        return no_room_to_import(mib_per_server)
    if str(error) in {_CHANNEL_TAKEN, "FOREIGN KEY constraint failed"}:
        return NotSaved(
            "Someone else changed this channel's table at the same moment, so nothing changed. Try again."
        )
    return error
