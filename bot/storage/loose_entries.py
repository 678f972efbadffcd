"""Adding or deleting a long journal, all or nothing, without holding the writer.

The entries go in or out a piece at a time, behind a mark that hides them. One small transaction takes the mark
away after an import, or puts it there for a deletion. Whatever is left behind a mark is swept away.
All of this is done under the table's lock.
"""

from bot.storage.database import Database
from bot.storage.writes import Statement, Write


async def begin(database: Database, table: int, guild: int, after: int) -> Statement:
    """Hide the entries that are added after this number, until the statement given back is committed."""
    database.to_sweep.add(table)
    await database.write([(Write.CREATE_TABLE, (table, guild)), (Write.MARK_LOOSE, (table, after))])
    return Write.UNMARK_LOOSE, (table,)


def dropping(database: Database, table: int) -> list[Statement]:
    """Give the statements that delete a table, and leave its journal for the sweep."""
    database.to_sweep.add(table)
    return [
        (Write.UNLINK_ALL, (table,)),
        (Write.DROP_RECORDS, (table,)),
        (Write.DROP_NUDGES, (table,)),
        # An unfinished erasure knows characters by number, and a new table here would use the same numbers.
        (Write.DROP_ERASURES, (table,)),
        (Write.RELEASE_TABLES_PICTURES, (table,)),
        (Write.DROP_UNHELD_PICTURES, ()),
        (Write.MARK_LOOSE, (table, 0)),
    ]


async def sweep(database: Database, table: int) -> None:
    """Delete the entries behind a table's mark, then the mark, and the table too if no channel uses it."""
    any_left = "SELECT 1 FROM loose_entries JOIN journal USING (table_id) WHERE table_id = ? AND number > after"
    if await database.read("SELECT 1 FROM loose_entries WHERE table_id = ?", table):
        while await database.read(f"{any_left} LIMIT 1", table):
            await database.write([(Write.SWEEP_LOOSE, (table,))])
        await database.write([(Write.UNMARK_LOOSE, (table,)), (Write.DROP_UNUSED_TABLE, (table,))])
        await database.scrub()
    database.to_sweep.discard(table)
