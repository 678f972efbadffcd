"""The connection that writes, and why a transaction can fail."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import aiosqlite

from bot.storage.writes import Statement, Write
from rules import Refusal

LOCK_WAIT_SECONDS = 10.0
SMALL_CACHE = "PRAGMA cache_size = -400"  # In KiB. The operating system caches the file already.

_DURABLE = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
# Temporary, because the limit is the host's setting and not the database's.
_QUOTA = """
    CREATE TEMP TRIGGER quota AFTER INSERT ON main.journal
    WHEN (SELECT size FROM usage JOIN tables USING (guild) WHERE id = new.table_id) > {most}
    BEGIN SELECT raise(ABORT, 'server full'); END
"""
_ORDER = {write: place for place, write in enumerate(Write)}
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_BUSY: "The bot's database is locked",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only",
}

log = logging.getLogger(__name__)


class NotSaved(Refusal):
    """A transaction failed, and was rolled back."""


class Writer:
    def __init__(self, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor) -> None:
        self.connection = connection
        self.cursor = cursor  # Only one, since a cursor left open keeps the file open too.

    @classmethod
    async def open(cls, path: Path, server_mib: int) -> Self:
        # Only a transaction's start waits for a lock. Emptying the log must not, or every write would wait too.
        connection = await aiosqlite.connect(path, timeout=0, isolation_level="IMMEDIATE")
        writer = cls(connection, await connection.cursor())
        quota = _QUOTA.format(most=server_mib * 2**20) if server_mib else ""
        try:
            await writer.cursor.executescript(f"{_DURABLE}; {SMALL_CACHE}; {quota}")
        except sqlite3.Error:
            await writer.close()
            raise
        return writer

    async def close(self) -> None:
        """This also rolls back a transaction that has failed."""
        await self.cursor.close()
        await self.connection.close()

    async def transact(self, statements: Iterable[Statement]) -> None:
        rows: dict[Write, list[tuple[object, ...]]] = defaultdict(list)
        for write, values in statements:
            rows[write].append(values)
        try:
            await self._attempt(rows)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            await self._wait_for_lock()
            await self._attempt(rows)

    async def _wait_for_lock(self) -> None:
        await self.connection.rollback()
        patience = f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}"
        await self.cursor.executescript(f"{patience}; BEGIN IMMEDIATE; PRAGMA busy_timeout = 0")

    async def _attempt(self, rows: dict[Write, list[tuple[object, ...]]]) -> None:
        # The connection's thread runs these in the order that they are queued. Waiting once saves time.
        queued = [
            self.cursor.executemany(write.value, rows[write]) for write in sorted(rows, key=_ORDER.__getitem__)
        ]
        for outcome in await asyncio.gather(*queued, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        await self.connection.commit()

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the database. False if a reader is still using it."""
        ((busy, _, _),) = await self.connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy


def disk_fault(error: sqlite3.OperationalError) -> NotSaved:
    cause = _CAUSES.get(error.sqlite_errorcode & 0xFF, "The bot can't write to its disk")
    return NotSaved(f"{cause}, so nothing changed. Try again shortly, and tell the bot's host if it goes on.")


def explained(error: Exception, server_mib: int) -> Exception:
    """A refusal in place of the errors that the schema raises on purpose."""
    if str(error) == "server full":
        return NotSaved(
            f"This server has reached its limit of {server_mib:,} MiB of stored play, so nothing changed. "
            "A GM can export and delete an old table, or the bot's host can raise the limit."
        )
    if str(error) in {"channel taken", "FOREIGN KEY constraint failed"}:
        return NotSaved(
            "Someone else changed this channel's table at the same moment, so nothing changed. Try again."
        )
    return error
