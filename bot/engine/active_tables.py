"""The tables in play, kept in memory so that a command needn't read or parse its table again."""

from collections import OrderedDict

from bot.engine.table import Table
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.queries import Place

MOST_TEXT = 4 * 2**20  # Characters of stored JSON, over all the tables kept.
_MOST_PLACES = 10_000


class ActiveTables:
    """A table is given up before it is written, and kept again only once the write is on disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._layout = database.layout
        self._table_at: dict[Place, int] = {}
        self._tables: OrderedDict[int, Table] = OrderedDict()  # The least recently used first.
        self._sizes: dict[int, int] = {}
        self._size = 0
        self._given_up: set[int] = set()
        self._overtaken: dict[object, set[int]] = {}  # For each read of the disk: what was written meanwhile.

    async def load(self, place: Place, interaction: int) -> Table:
        """As it is on disk. Others have it too, so a command has to `begin` one of its own."""
        if self._layout != self._database.layout or len(self._table_at) > _MOST_PLACES:
            self._layout = self._database.layout
            self._table_at.clear()
        table = self._tables.get(self._table_at.get(place, 0))
        # Ids grow with time. Only the disk can tell whether an older interaction is a repeat.
        if table and interaction > table.stored.newest_interaction:
            self._tables.move_to_end(table.id)
            return table
        return await self._read(place, interaction)

    async def _read(self, place: Place, interaction: int) -> Table:
        read = object()
        overtaken = self._overtaken[read] = set(self._given_up)
        try:
            stored = await queries.load(self._database, *place, interaction)
        finally:
            del self._overtaken[read]
        kept = self._tables.get(stored.id)
        table = kept.stored_as(stored) if kept and kept.rows == stored.records else Table(stored)
        if stored.id not in overtaken and not stored.repeated:
            self.keep(place, table)
        return table

    def give_up(self, table: int) -> None:
        self._drop(table)
        self._given_up.add(table)
        for overtaken in self._overtaken.values():
            overtaken.add(table)

    def keep(self, place: Place, table: Table) -> None:
        self._given_up.discard(table.id)
        # Since it was read, the place may have come to use another table.
        if not table.stored.exists or table.stored.layout != self._database.layout:
            return
        self._drop(table.id)
        self._table_at[place] = table.id
        self._tables[table.id] = table
        self._sizes[table.id] = sum(map(len, table.rows.values()))
        self._size += self._sizes[table.id]
        while self._size > MOST_TEXT:
            self._drop(next(iter(self._tables)))

    def _drop(self, table: int) -> None:
        self._tables.pop(table, None)
        self._size -= self._sizes.pop(table, 0)
