"""Reading the work that is still owed."""

from typing import NamedTuple

from bot.storage.database import Database


class StoredErrand(NamedTuple):
    """An errand as it is stored. `engine/errands.py` reads its `data`, by its `kind`."""

    id: int
    queue: str
    interaction: int
    table: int
    message: int | None
    kind: str
    data: str


async def queues(database: Database, interaction: int | None = None) -> list[str]:
    """List the queues that hold any work, or any that this command asked for. The oldest work comes first."""
    sql = "SELECT queue FROM errands WHERE ?1 IS NULL OR interaction = ?1 GROUP BY queue ORDER BY min(id)"
    return [queue for (queue,) in await database.read(sql, interaction)]


async def first_in(database: Database, queue: str) -> StoredErrand | None:
    """Give the errand that is next in a queue, or None if the queue is empty."""
    rows = await database.read("SELECT * FROM errands WHERE queue = ? ORDER BY id LIMIT 1", queue)
    return StoredErrand(*rows[0]) if rows else None


async def numbered(database: Database, number: int) -> StoredErrand | None:
    """Give the errand with this id, or None if it is no longer owed."""
    rows = await database.read("SELECT * FROM errands WHERE id = ?", number)
    return StoredErrand(*rows[0]) if rows else None


async def asked_for_by(database: Database, interaction: int, kind: str) -> list[StoredErrand]:
    """List a command's errands of one kind that are still owed, the oldest first."""
    sql = "SELECT * FROM errands WHERE interaction = ? AND kind = ? ORDER BY id"
    return [StoredErrand(*row) for row in await database.read(sql, interaction, kind)]


async def of_table(database: Database, table: int, kind: str) -> list[StoredErrand]:
    """List a table's errands of one kind that are still owed, the oldest first."""
    sql = "SELECT * FROM errands WHERE table_id = ? AND kind = ? ORDER BY id"
    return [StoredErrand(*row) for row in await database.read(sql, table, kind)]


async def newest_id(database: Database) -> int:
    """Give the id of the latest errand that is still owed, or 0 if there is none."""
    ((newest,),) = await database.read("SELECT coalesce(max(id), 0) FROM errands")
    return int(newest)


async def is_accounted_for(database: Database, message: int) -> bool:
    """Say whether a message is known as some post's, or is waiting to be deleted."""
    sql = "SELECT 1 FROM posted WHERE message = ?1 UNION SELECT 1 FROM errands WHERE message = ?1"
    return bool(await database.read(sql, message))
