"""The connections, and the one way to write through them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.storage.writes import Statement, Write
from rules import Refusal

LOCK_WAIT_SECONDS = 10.0

log = logging.getLogger(__name__)
_ORDER = {write: place for place, write in enumerate(Write)}
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_BUSY: "The bot's database is locked",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only",
}


class NotSaved(Refusal):
    """A transaction failed, and was rolled back."""


class Database:
    """Reads have a connection of their own, so they never wait for a commit or see half of one."""

    def __init__(self, path: Path, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._reader = reader
        self._writer: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._unhurried: list[Statement] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        return cls(path, await aiosqlite.connect(path))

    async def close(self) -> None:
        await self.flush()
        if self._committer:
            await self._committer
        await self._drop_writer()
        await self._reader.close()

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
        if len(self._waiting) == 1:
            self._committer = asyncio.create_task(self._commit_waiting())
        await asyncio.shield(done)

    async def _commit_waiting(self) -> None:
        async with self._lock:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    def write_soon(self, statement: Statement) -> None:
        """A write that isn't worth a commit of its own, and may be lost in a crash."""
        self._unhurried.append(statement)

    async def flush(self) -> None:
        if self._unhurried or self._lock.locked():
            with suppress(NotSaved):
                await self.write([])

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would otherwise linger."""
        async with self._lock:
            with suppress(sqlite3.OperationalError):
                await (await self._connect_writer()).execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _commit(self, batch: list[tuple[Sequence[Statement], asyncio.Future[None]]]) -> None:
        unhurried, self._unhurried = self._unhurried, []
        try:
            await self._transaction([*unhurried, *(statement for some, _ in batch for statement in some)])
        except Exception as error:
            # Closing rolls back, and a new connection notices a file that has become writable again.
            await self._drop_writer()
            if isinstance(error, sqlite3.OperationalError) or len(batch) == 1:
                for _, done in batch:
                    done.set_exception(_explained(error))
            else:
                for one in batch:  # One write is at fault, and the others shouldn't suffer for it.
                    await self._commit([one])
        else:
            for _, done in batch:
                done.set_result(None)

    async def _transaction(self, statements: list[Statement]) -> None:
        rows: dict[Write, list[tuple[object, ...]]] = defaultdict(list)
        for write, values in statements:
            rows[write].append(values)
        writer = await self._connect_writer()
        for write in sorted(rows, key=_ORDER.__getitem__):
            await writer.executemany(write.value, rows[write])
        await writer.commit()

    async def _connect_writer(self) -> aiosqlite.Connection:
        if self._writer is None:
            self._writer = await aiosqlite.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE"
            )
            await self._writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
        return self._writer

    async def _drop_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            await writer.close()


def _explained(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.OperationalError):
        return error
    log.warning("A write failed: %s", error)
    cause = _CAUSES.get(error.sqlite_errorcode & 0xFF, "The bot can't write to its disk")
    return NotSaved(f"{cause}, so nothing changed. Try again shortly, and tell the bot's host if it goes on.")
