"""The connections, and the one way to write through them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite

from bot.storage.writes import CHANGE_THE_LAYOUT, Statement, Write
from rules import Refusal

LOCK_WAIT_SECONDS = 10.0

log = logging.getLogger(__name__)
_ORDER = {write: place for place, write in enumerate(Write)}
_SMALL_CACHE = "PRAGMA cache_size = -400"  # In KiB. The operating system caches the file already.
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_BUSY: "The bot's database is locked",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only",
}


class NotSaved(Refusal):
    """A transaction failed, and was rolled back."""


class _Writer(NamedTuple):
    connection: aiosqlite.Connection
    cursor: aiosqlite.Cursor  # Only one, since a cursor left open keeps the file open too.


class Database:
    """Reads have a connection of their own, so they never wait for a commit or see half of one."""

    def __init__(self, path: Path, reader: aiosqlite.Connection) -> None:
        self.path = path
        self.layout = 0  # Goes up whenever a channel may have come to use another table.
        self._reader = reader
        self._writer: _Writer | None = None
        self._writing = asyncio.Lock()
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._unhurried: list[Statement] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        reader = await aiosqlite.connect(path)
        await reader.execute_fetchall(_SMALL_CACHE)
        return cls(path, reader)

    async def close(self) -> None:
        await self.flush()
        await self._reader.close()
        await self._close_writer()

    async def read(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def scan(self, sql: str, *values: object) -> list[Any]:
        """A read that may take a while, kept out of the way of other tables' commands."""
        async with aiosqlite.connect(self.path) as connection:
            return list(await connection.execute_fetchall(sql, values))

    async def write(self, statements: Sequence[Statement]) -> None:
        """Apply all of the statements or none, and return once they are on disk.

        Writes that arrive during a commit share the next one.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        self._committer = self._committer or asyncio.create_task(self._commit_waiting())
        await done

    def write_soon(self, statement: Statement) -> None:
        """A write that isn't worth a commit of its own, and may be lost in a crash."""
        self._unhurried.append(statement)

    async def flush(self) -> None:
        if self._unhurried or self._committer:
            with suppress(NotSaved):
                await self.write([])

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would otherwise linger."""
        async with self._writing:
            with suppress(sqlite3.OperationalError):
                writer = await self._open_writer()
                await writer.connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _open_writer(self) -> _Writer:
        if self._writer is None:
            connection = await aiosqlite.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE"
            )
            self._writer = _Writer(connection, await connection.cursor())
            await self._writer.cursor.executescript(f"{_DURABLE}; {_SMALL_CACHE}")
        return self._writer

    async def _close_writer(self) -> None:
        """This also rolls back a transaction that has failed."""
        writer, self._writer = self._writer, None
        if writer:
            await writer.cursor.close()
            await writer.connection.close()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            unhurried, self._unhurried = self._unhurried, []
            async with self._writing:
                _, *errors = await self._commit([unhurried, *(statements for statements, _ in batch)])
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._committer = None

    async def _commit(self, batch: list[Sequence[Statement]]) -> list[Exception | None]:
        """Give the error, if any, of each list of statements."""
        try:
            await self._transact([statement for statements in batch for statement in statements])
        except sqlite3.OperationalError as error:
            log.warning("A write failed: %s", error)
            await self._close_writer()  # A new connection will notice a file that has become writable again.
            cause = _CAUSES.get(error.sqlite_errorcode & 0xFF, "The bot can't write to its disk")
            advice = "Try again shortly, and tell the bot's host if it goes on."
            return [NotSaved(f"{cause}, so nothing changed. {advice}") for _ in batch]
        except Exception as error:
            await self._close_writer()
            if len(batch) == 1:
                return [error]
            # One command is at fault, and the others shouldn't suffer for it.
            return [error for statements in batch for error in await self._commit([statements])]
        return [None] * len(batch)

    async def _transact(self, statements: list[Statement]) -> None:
        rows: dict[Write, list[tuple[object, ...]]] = defaultdict(list)
        for write, values in statements:
            rows[write].append(values)
        writer = await self._open_writer()
        for write in sorted(rows, key=_ORDER.__getitem__):
            await writer.cursor.executemany(write.value, rows[write])
        await writer.connection.commit()
        if rows.keys() & CHANGE_THE_LAYOUT:
            self.layout += 1
