"""Reading a table's journal."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.storage.database import Database

_READABLE = "(NOT private OR actor = ? OR channel = ?)"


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
    backstage: bool = False


class Journal:
    """Unless it is asked for, what was done backstage is as if it had never been."""

    def __init__(self, database: Database, table: int, last: int, *, backstage: bool = False) -> None:
        """Entries after `last` aren't seen either: they may be those of an import that has yet to succeed."""
        self._database = database
        self._table = table
        self._last = last
        self._seen = "table_id = ? AND number <= ?" + ("" if backstage else " AND NOT backstage")

    async def _newest(self, count: int, condition: str, *values: object, index: str = "") -> list[Entry]:
        sql = f"SELECT * FROM journal {index} WHERE {self._seen} AND {condition} ORDER BY number DESC LIMIT ?"  # noqa: S608
        return [Entry(*row) for row in await self._database.read(sql, self._table, self._last, *values, count)]

    async def numbered(self, number: int) -> Entry | None:
        return next(iter(await self._newest(1, "number = ?", number)), None)

    async def of_interaction(self, interaction: int) -> Entry | None:
        return next(iter(await self._newest(1, "interaction = ?", interaction)), None)

    async def of_message(self, message: int) -> Entry | None:
        """The post that this message is, or is a part of."""
        condition = "number = (SELECT entry FROM posted WHERE message = ? AND table_id = ?)"
        return next(iter(await self._newest(1, condition, message, self._table)), None)

    async def last_by(self, actor: int) -> Entry | None:
        return next(iter(await self.latest_by(actor, 1)), None)

    async def undoable(self, count: int, after: int = 0) -> list[Entry]:
        """The latest changes that still stand, the newest first."""
        condition = "before IS NOT NULL AND NOT undone AND number > ?"
        return await self._newest(count, condition, after, index="INDEXED BY journal_to_undo")

    async def latest_by(self, actor: int, count: int) -> list[Entry]:
        return await self._newest(count, "actor = ?", actor, index="INDEXED BY journal_by_actor")

    async def changing(self, key: str, count: int) -> list[Entry]:
        """The latest entries that changed this row, the newest first."""
        return await self._newest(count, "instr(before, ?)", f'"{key}":')

    async def referring_to(self, interaction: int, count: int) -> list[Entry]:
        """The latest entries whose stories hold this id, such as a call's answers, the oldest first."""
        later = "number > (SELECT number FROM journal WHERE interaction = ?) AND instr(story, ?)"
        return (await self._newest(count, later, interaction, str(interaction)))[::-1]

    async def has_secrets(self) -> bool:
        # Version 2 names an audience only for a secret. Version 1 gave one a cover or a flag.
        found = await self._database.scan(
            """SELECT 1 FROM journal WHERE table_id = ? AND number <= ?
               AND (backstage
                    OR instr(story, 'audience":') OR instr(story, '"cover":')
                    OR instr(story, '"secret":') OR instr(story, '"secret_goal":'))
               LIMIT 1""",
            self._table,
            self._last,
        )
        return bool(found)

    async def removing_characters(self, actor: int) -> list[Entry]:
        """A person's latest changes that may have deleted a character, the oldest first."""
        # A change with no row after it has no "after", and in version 1 the digest of an empty text.
        condition = """actor = ? AND NOT undone AND EXISTS (
            SELECT 1 FROM json_each(before, '$.data') WHERE key LIKE 'character:%'
            AND json_extract(value, '$.after') IS NULL
            AND (type = 'object' OR json_extract(value, '$[1]') = 'ef2a8b78dd80da9c')
        )"""
        return (await self._newest(100, condition, actor, index="INDEXED BY journal_by_actor"))[::-1]

    async def since(self, number: int, count: int, reader: int, channel: int) -> list[Entry]:
        """The latest entries from this number on, the oldest first, of those that this person may read here."""
        return (await self._newest(count, f"number >= ? AND {_READABLE}", number, reader, channel))[::-1]

    async def channels(self, reader: int, channel: int) -> list[int]:
        """Where the entries that this person may read here were made, the latest first."""
        sql = f"""SELECT channel FROM journal WHERE {self._seen} AND {_READABLE}
            GROUP BY channel ORDER BY max(number) DESC"""  # noqa: S608
        return [found for (found,) in await self._database.scan(sql, self._table, self._last, reader, channel)]

    async def oldest_first(self) -> AsyncIterator[Entry]:
        sql = f"SELECT * FROM journal WHERE {self._seen} AND number > ? ORDER BY number"  # noqa: S608
        reached = 0
        while piece := await self._database.scan_piece(sql, self._table, self._last, reached):
            for row in piece:
                entry = Entry(*row)
                yield entry
            reached = entry.number

    async def newest_first(self) -> AsyncIterator[Entry]:
        sql = f"SELECT * FROM journal WHERE {self._seen} ORDER BY number DESC"  # noqa: S608
        last = self._last
        while piece := await self._database.scan_piece(sql, self._table, last):
            for row in piece:
                entry = Entry(*row)
                yield entry
            last = entry.number - 1
