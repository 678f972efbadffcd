"""The tables in play, kept in memory so that a command needn't read its table again."""

from collections import OrderedDict
from dataclasses import replace

from bot.storage import queries
from bot.storage.database import Database
from bot.storage.queries import Place, StoredTable

MOST_TEXT = 4 * 2**20  # Characters of stored JSON, over all the tables kept.
_MOST_PLACES = 10_000


class ActiveTables:
    """Only whoever holds a table's lock may `keep` or `drop` it, so what is kept is what is on disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._layout = database.layout
        self._table_at: dict[Place, int] = {}
        self._tables: OrderedDict[int, tuple[StoredTable, int]] = OrderedDict()  # With the size of each.
        self._size = 0

    async def load(self, place: Place, interaction: int) -> StoredTable:
        if self._layout != self._database.layout or len(self._table_at) > _MOST_PLACES:
            self._layout = self._database.layout
            self._table_at.clear()
            self._tables.clear()
            self._size = 0
        table, _ = self._tables.get(self._table_at.get(place, 0), (None, 0))
        # Ids grow with time. Only the disk can tell whether an older interaction is a repeat.
        if table and interaction > table.newest_interaction:
            return table
        return await queries.load(self._database, *place, interaction)

    def keep(self, place: Place, table: StoredTable) -> None:
        if not table.exists or table.layout != self._layout:
            return
        self.drop(table.id)
        size = sum(map(len, table.records.values()))
        self._table_at[place] = table.id
        self._tables[table.id] = replace(table, repeated=False), size
        self._size += size
        while self._size > MOST_TEXT:
            self.drop(next(iter(self._tables)))

    def drop(self, table: int) -> None:
        _, size = self._tables.pop(table, (None, 0))
        self._size -= size
