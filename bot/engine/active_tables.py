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
        """Give a place's table as it is on disk. Others have it too, so a command has to `begin` its own."""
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
        """Read a table from the disk, and keep it unless a write may have overtaken the read."""
        channel, parent = place
        this_read = object()
        overtaken = set(self._given_up)
        self._overtaken[this_read] = overtaken
        try:
            stored = await queries.load(self._database, channel, parent, interaction)
        finally:
            del self._overtaken[this_read]
        kept = self._tables.get(stored.id)
        if kept and kept.rows == stored.records:
            table = kept.stored_as(stored)
        else:
            table = Table(stored)
        if stored.id not in overtaken and not stored.repeated:
            self.keep(place, table)
        return table

    def give_up(self, table: int) -> None:
        """Forget a table that is about to be written, and let no read that is under way bring it back."""
        self._drop(table)
        self._given_up.add(table)
        for overtaken in self._overtaken.values():
            overtaken.add(table)

    def keep(self, place: Place, table: Table) -> None:
        """Remember a place's table as it is on disk, and forget the least recently used to make room."""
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
            least_recently_used = next(iter(self._tables))
            self._drop(least_recently_used)

    def _drop(self, table: int) -> None:
        self._tables.pop(table, None)
        self._size -= self._sizes.pop(table, 0)
