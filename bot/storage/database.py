"""The connections, and the one way to write through them."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.storage.writer import SMALL_CACHE, NotSaved, Writer, disk_fault, explained
from bot.storage.writes import CHANGE_THE_LAYOUT, Statement

_SCRUB_PAUSES_SECONDS = (0, 0.01, 0.05, 0.2)  # Long enough for the bot's own reads to end.
_SCRUB_AGAIN_SECONDS = 60
_PIECE_OF_TEXT = 2**20

log = logging.getLogger(__name__)


class Database:
    """Reads have a connection of their own, so they never wait for a commit or see half of one."""

    def __init__(self, path: Path, reader: aiosqlite.Connection, mib_per_server: int) -> None:
        self.path = path
        self.layout = 0  # Goes up whenever a channel may have come to use another table.
        self.to_sweep: set[int] = set()  # The tables that may have loose entries.
        self._reader = reader
        self.mib_per_server = mib_per_server
        self._files = _identities(path)
        self.is_lost = False
        self._writer: Writer | None = None
        self._writing = asyncio.Lock()
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._unhurried: list[Statement] = []
        self._committer: asyncio.Task[None] | None = None
        self._scrubber: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, mib_per_server: int = 0) -> Self:
        """Connect to the file. `mib_per_server` is how much each server may store, and 0 is no limit."""
        reader = await aiosqlite.connect(path)
        await reader.execute_fetchall(SMALL_CACHE)
        # The first read opens the write-ahead log.
        loose = await reader.execute_fetchall("SELECT table_id FROM loose_entries")
        database = cls(path, reader, mib_per_server)
        database.to_sweep.update(table for (table,) in loose)
        await database.scrub()  # The last run may have been stopped before it could.
        return database

    async def close(self) -> None:
        """Commit whatever is waiting, and close both connections."""
        await self.flush()
        async with self._writing:
            if self._scrubber:
                self._scrubber.cancel()
            with suppress(NotSaved):
                await self.require_own_file()
            await self._reader.close()
            await self._close_writer()

    async def require_own_file(self) -> None:
        """Refuse if the file has been deleted or replaced. SQLite would write on, and all would be lost."""
        if not self.is_lost and _identities(self.path) != self._files:
            self.is_lost = True
            log.error(
                "%s was deleted or replaced while in use. Nothing more is saved until a restart.", self.path
            )
            # Left as it is, our log would be applied to whatever file is there now.
            with suppress(sqlite3.Error):
                await self._reader.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if self.is_lost:
            raise NotSaved(
                "The bot's database has been deleted or replaced, so nothing changed. Tell the bot's host."
            )

    # Reading

    async def read(self, sql: str, *values: object) -> list[Any]:
        """Give the rows of a quick query. Every table shares its connection, so use `scan` for a slow one."""
        return list(await self._reader.execute_fetchall(sql, values))

    async def scan(self, sql: str, *values: object) -> list[Any]:
        """Give the rows of a query that may take a while, without holding up other tables' commands."""
        await self.require_own_file()
        return await asyncio.to_thread(_scan, self.path, sql, values)

    async def scan_piece(self, sql: str, *values: object) -> list[Any]:
        """Give the first rows of a long query, as many as are cheap to hold. Each must end with its size."""
        await self.require_own_file()
        return await asyncio.to_thread(_scan_piece, self.path, sql, values)

    # Writing

    async def write(self, statements: Sequence[Statement]) -> None:
        """Apply all of the statements or none, and return once they are on disk.

        Writes that arrive during a commit share the next one.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    def write_soon(self, statement: Statement) -> None:
        """Add to the next commit a write that isn't worth one of its own, and may be lost in a crash."""
        self._unhurried.append(statement)

    async def flush(self) -> None:
        """Wait until every write that has been asked for is on disk, or has failed."""
        if self._unhurried or self._committer:
            with suppress(NotSaved):
                await self.write([])

    async def _open_writer(self) -> Writer:
        if self._writer is None or self.is_lost:
            await self.require_own_file()
            self._writer = await Writer.open(self.path, self.mib_per_server)
        return self._writer

    async def _close_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            await writer.close()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            unhurried, self._unhurried = self._unhurried, []
            awaited = [statements for statements, _ in batch]
            async with self._writing:
                # Nobody waits to hear whether the unhurried ones failed.
                _, *errors = await self._commit([unhurried, *awaited])
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._committer = None

    async def _commit(self, batch: list[Sequence[Statement]]) -> list[Exception | None]:
        """Commit several lists of statements as one transaction, and give the error, if any, of each."""
        together: list[Statement] = []
        for statements in batch:
            together += statements
        try:
            writer = await self._open_writer()
            await writer.transact(together)
            await self.require_own_file()
        except NotSaved as error:
            return [NotSaved(str(error)) for _ in batch]
        except sqlite3.OperationalError as error:
            log.warning("A write failed: %s", error)
            await self._close_writer()  # A new connection will notice a file that has become writable again.
            return [disk_fault(error) for _ in batch]
        except Exception as error:
            await self._close_writer()
            if len(batch) == 1:
                return [explained(error, self.mib_per_server)]
            # One command is at fault, and the others shouldn't suffer for it.
            return await self._commit_one_by_one(batch)
        if any(write in CHANGE_THE_LAYOUT for write, _ in together):
            self.layout += 1
        return [None] * len(batch)

    async def _commit_one_by_one(self, batch: list[Sequence[Statement]]) -> list[Exception | None]:
        errors: list[Exception | None] = []
        for statements in batch:
            errors += await self._commit([statements])
        return errors

    # Making deleted text go

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would linger. If it is in use, keep trying."""
        for pause in _SCRUB_PAUSES_SECONDS:
            await asyncio.sleep(pause)
            if await self._empty_log():
                return
        if self._scrubber is None:
            self._scrubber = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(_SCRUB_AGAIN_SECONDS)
            emptied = await self._empty_log()
        self._scrubber = None

    async def _empty_log(self) -> bool:
        async with self._writing:
            try:
                writer = await self._open_writer()
                return await writer.empty_log()
            except (sqlite3.OperationalError, NotSaved):
                return False


def _identities(path: Path) -> list[tuple[int, int] | None]:
    """Say which files the database and its write-ahead log are. One that is missing gives None."""
    found: list[tuple[int, int] | None] = []
    for file in (str(path), f"{path}-wal"):
        try:
            status = os.stat(file)  # noqa: PTH116 (this follows every commit, and a Path is slow to make)
            found.append((status.st_dev, status.st_ino))
        except FileNotFoundError:
            found.append(None)
    return found


def _scan(path: Path, sql: str, values: Sequence[object]) -> list[Any]:
    """Read on a connection of its own, which is closed even if whoever asked has been cancelled."""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql, values).fetchall()


def _scan_piece(path: Path, sql: str, values: Sequence[object]) -> list[Any]:
    rows, size = [], 0
    with closing(sqlite3.connect(path)) as connection, closing(connection.execute(sql, values)) as cursor:
        for row in cursor:
            rows.append(row[:-1])
            size += row[-1]
            if size >= _PIECE_OF_TEXT:
                break
    return rows
