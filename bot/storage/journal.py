"""Reading a table's journal."""

from typing import NamedTuple

from bot.storage.database import Database


class Entry(NamedTuple):
    table: int
    number: int
    interaction: int | None
    actor: int
    actor_name: str
    at: int
    channel: int
    private: bool
    message: int | None
    undone: bool
    story: str
    thrown: str
    before: str | None


class Journal:
    def __init__(self, database: Database, table: int) -> None:
        self._database = database
        self._table = table

    async def _newest(self, count: int, condition: str, *values: object, index: str = "") -> list[Entry]:
        sql = f"SELECT * FROM journal {index} WHERE table_id = ? AND {condition} ORDER BY number DESC LIMIT ?"  # noqa: S608
        return [Entry(*row) for row in await self._database.read(sql, self._table, *values, count)]

    async def numbered(self, number: int) -> Entry | None:
        return next(iter(await self._newest(1, "number = ?", number)), None)

    async def of_interaction(self, interaction: int) -> Entry | None:
        return next(iter(await self._newest(1, "interaction = ?", interaction)), None)

    async def last_by(self, actor: int) -> Entry | None:
        return next(iter(await self._newest(1, "actor = ?", actor, index="INDEXED BY journal_by_actor")), None)

    async def undoable(self, count: int) -> list[Entry]:
        """The latest changes that still stand, the newest first."""
        return await self._newest(
            count, "before IS NOT NULL AND NOT undone", index="INDEXED BY journal_to_undo"
        )

    async def holding(self, actor: int, text: str) -> list[Entry]:
        """A person's latest changes with this text among the rows as they were, the oldest first."""
        condition = "actor = ? AND instr(before, ?) AND NOT undone"
        return (await self._newest(100, condition, actor, text, index="INDEXED BY journal_by_actor"))[::-1]

    async def since(self, number: int, count: int) -> list[Entry]:
        """The latest entries from this number on, the oldest first."""
        return (await self._newest(count, "number >= ?", number))[::-1]

    async def whole(self) -> list[Entry]:
        rows = await self._database.scan(
            "SELECT * FROM journal WHERE table_id = ? ORDER BY number", self._table
        )
        return [Entry(*row) for row in rows]
