"""The connections, and the one way to write through them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.storage.writes import Statement, Write
from rules import Refusal

LOCK_WAIT_SECONDS = 10.0

T = TypeVar("T")

log = logging.getLogger(__name__)
_ORDER = {write: place for place, write in enumerate(Write)}
_SMALL_CACHE = "PRAGMA cache_size = -400"  # In KiB. The operating system caches the file already.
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
        self._writer = _Writer(path)
        self._thread = ThreadPoolExecutor(1, "writer")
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
        await self._on_thread(self._writer.close)
        self._thread.shutdown()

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
        await self._on_thread(self._writer.scrub)

    def _on_thread(self, work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            unhurried, self._unhurried = self._unhurried, []
            errors = await self._on_thread(self._writer.commit, [unhurried, *(writes for writes, _ in batch)])
            for (_, done), error in zip(batch, errors[1:], strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._committer = None


class _Writer:
    """Runs a whole transaction in one trip to its thread, where aiosqlite would take one for each statement."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(
                self._path, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE"
            )
            self._connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            self._connection.execute(_SMALL_CACHE)
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def scrub(self) -> None:
        with suppress(sqlite3.OperationalError):
            self.connection().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def commit(self, batch: list[Sequence[Statement]]) -> list[Exception | None]:
        """Give the error, if any, of each list of statements."""
        rows: dict[Write, list[tuple[object, ...]]] = defaultdict(list)
        for statements in batch:
            for write, values in statements:
                rows[write].append(values)
        try:
            with self.connection() as connection:
                for write in sorted(rows, key=_ORDER.__getitem__):
                    connection.executemany(write.value, rows[write])
        except sqlite3.OperationalError as error:
            log.warning("A write failed: %s", error)
            self.close()  # A new connection will notice a file that has become writable again.
            cause = _CAUSES.get(error.sqlite_errorcode & 0xFF, "The bot can't write to its disk")
            advice = "Try again shortly, and tell the bot's host if it goes on."
            return [NotSaved(f"{cause}, so nothing changed. {advice}") for _ in batch]
        except Exception as error:
            # One command is at fault, and the others shouldn't suffer for it.
            return [error] if len(batch) == 1 else [self.commit([statements])[0] for statements in batch]
        return [None] * len(batch)
