"""Reading a table, and what is kept beside the tables."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.storage.database import Database

Place = tuple[int, int | None]  # A channel, and its parent if it is a thread.


class StoredTable(NamedTuple):
    """A table as it was read from the disk, with the text of each record by its key."""

    id: int
    exists: bool
    records: dict[str, str]
    last_entry: int = 0  # The number of the last journal entry.
    repeated: bool = False  # The interaction is in the journal already.
    newest_interaction: int = 0  # None later than this is in the journal.
    layout: int = 0  # The database's, when this was read.


# One row, so one trip to the database's thread. JSON holds no raw tabs or line ends, so they can divide it.
_LOAD = """
    SELECT table_id,
        (SELECT group_concat(key || char(9) || data, char(10)) FROM records WHERE table_id = channels.table_id),
        coalesce(
            (SELECT after FROM loose_entries WHERE table_id = channels.table_id),
            (SELECT max(number) FROM journal WHERE table_id = channels.table_id)),
        EXISTS (SELECT 1 FROM journal WHERE interaction = ?3),
        (SELECT max(interaction) FROM journal)
    FROM channels WHERE id IN (?1, ?2) ORDER BY id != ?1 LIMIT 1
"""


async def load(
    database: Database, channel: int, parent: int | None = None, interaction: int = 0
) -> StoredTable:
    """Give the channel's table, or else its parent's, or else an empty one where it would be made."""
    layout = database.layout
    rows = await database.read(_LOAD, channel, parent, interaction)
    if not rows:
        return StoredTable(id=parent or channel, exists=False, records={})
    table, text, entries, repeated, newest = rows[0]
    lines = text.split("\n") if text else []
    return StoredTable(
        id=table,
        exists=True,
        records=dict(line.split("\t") for line in lines),
        last_entry=entries or 0,
        repeated=bool(repeated),
        newest_interaction=newest or 0,
        layout=layout,
    )


async def channels_of(database: Database, table: int) -> list[int]:
    """List the channels that use a table and haven't been deleted, its own first."""
    sql = "SELECT id FROM channels WHERE table_id = ?1 AND deleted_at IS NULL ORDER BY id != ?1, id"
    return [channel for (channel,) in await database.read(sql, table)]


async def channels_in_use(database: Database) -> list[tuple[int, int]]:
    """List every channel that uses a table and hasn't been deleted, each with its server."""
    return await database.scan(
        "SELECT channels.id, guild FROM channels JOIN tables ON tables.id = table_id WHERE deleted_at IS NULL"
    )


async def scenes_to_look_for(database: Database) -> list[tuple[int, int, int]]:
    """List the scenes that players would lose if a deletion went unnoticed, each with its table and server.

    Those are the private ones, and all at a table that has lost a channel.
    """
    return await database.scan(
        """SELECT CAST(substr(key, length('scene:') + 1) AS INTEGER), table_id, guild
           FROM tables CROSS JOIN records ON table_id = tables.id AND key GLOB 'scene:*'
           WHERE json_extract(data, '$.data.gone') IS NOT 1 AND (json_extract(data, '$.data.private')
               OR table_id IN (SELECT table_id FROM channels WHERE deleted_at IS NOT NULL))"""
    )


class ListedTable(NamedTuple):
    """A table's id, and whether it still has a channel."""

    id: int
    lost_at: int | None  # When the last of its channels was deleted.


_TABLES = """SELECT table_id, CASE WHEN count(deleted_at) = count(*) THEN max(deleted_at) END AS lost_at
    FROM tables JOIN channels ON table_id = tables.id WHERE ?1 IS NULL OR guild = ?1 GROUP BY table_id"""


async def listed_tables(database: Database, guild: int | None) -> list[ListedTable]:
    """List the tables of one server, or with None of them all."""
    return [ListedTable(*row) for row in await database.scan(_TABLES, guild)]


async def table_sizes(database: Database, guild: int) -> dict[int, int]:
    """Give how much each of a server's tables stores, in characters of JSON. It reads them all."""
    rows = await database.scan("SELECT id, size FROM table_sizes WHERE guild = ?", guild)
    return {table: int(size) for table, size in rows}


async def usage(database: Database, guild: int) -> int:
    """Give how much a server stores, in characters of JSON, from a running total that is quick to read."""
    rows = await database.read("SELECT size FROM usage WHERE guild = ?", guild)
    return int(rows[0][0]) if rows else 0


async def mentioning(database: Database, person: int) -> list[int]:
    """List every table that holds something of this person's."""
    return [table for (table,) in await database.read("SELECT table_id FROM people WHERE person = ?", person)]


async def last_played(database: Database) -> list[int]:
    """List the tables that were played in the last ten seconds of play."""
    # An interaction's id is its time in milliseconds, shifted by 22 bits.
    sql = """SELECT DISTINCT table_id FROM journal
        WHERE interaction > (SELECT max(interaction) FROM journal) - (10000 << 22)"""
    return [table for (table,) in await database.read(sql)]


async def saved_rolls(database: Database, person: int) -> dict[str, str]:
    """Give the text of each roll that a person has saved, by name."""
    return dict(await database.read("SELECT name, roll FROM saved_rolls WHERE person = ?", person))


async def shelves(database: Database, person: int) -> list[str]:
    """List the games for which a person's bestiary holds anything."""
    rows = await database.read("SELECT DISTINCT system FROM bestiary WHERE person = ? ORDER BY system", person)
    return [system for (system,) in rows]


async def bestiary(database: Database, person: int, system: str) -> dict[str, str]:
    """Give all that a person's bestiary holds for one system, as it is stored, by name."""
    sql = "SELECT name, data FROM bestiary WHERE person = ? AND system = ? ORDER BY name"
    return dict(await database.read(sql, person, system))


async def next_nudge(database: Database) -> int | None:
    """Give the Unix time at which the next nudge is due, or None if none is."""
    ((due,),) = await database.read("SELECT min(due) FROM reminders")
    return None if due is None else int(due)


class Nudge(NamedTuple):
    """A nudge that is to be sent at a Unix time, unless the wait ends first."""

    table: int
    key: str  # What is waited for.
    due: int
    sent: int


async def due_nudges(database: Database, now: int) -> list[Nudge]:
    """List the nudges whose time has come, the earliest first."""
    sql = "SELECT table_id, wait, due, sent FROM reminders WHERE due <= ? ORDER BY due"
    return [Nudge(*row) for row in await database.read(sql, now)]


class Tracker(NamedTuple):
    """The message that is kept up to date with a fight."""

    table: int
    fight: str  # The key of its record.
    channel: int
    message: int


async def trackers(database: Database) -> list[Tracker]:
    """List the fights' trackers of every table."""
    rows = await database.read(
        "SELECT table_id, fight, channel, message FROM trackers WHERE fight NOT LIKE 'call:%'"
    )
    return [Tracker(*row) for row in rows]


async def repost_of(database: Database, table: int, call: int) -> tuple[int, int] | None:
    """Give the channel and the message in which a call was last posted again, if it has been."""
    sql = "SELECT channel, message FROM trackers WHERE table_id = ? AND fight = ?"
    rows = await database.read(sql, table, f"call:{call}")
    return rows[0] if rows else None


async def spent_trackers(database: Database) -> list[tuple[int, str]]:
    """List the table and the fight's key of each tracker whose fight is over."""
    return await database.read(
        """SELECT table_id, fight FROM trackers
           WHERE fight NOT LIKE 'call:%'
           AND NOT EXISTS (SELECT 1 FROM records WHERE table_id = trackers.table_id AND key = fight)"""
    )


class Departure(NamedTuple):
    """A server that the bot isn't a member of."""

    at: int  # When that was noticed, or when the server last played.
    playing: bool  # It has used the commands since.


async def guilds(database: Database) -> dict[int, Departure | None]:
    """Give every server that anything is stored about, with its departure if the bot has left it."""
    found: dict[int, Departure | None] = {}
    for (guild,) in await database.read("SELECT DISTINCT guild FROM tables"):
        found[guild] = None
    for guild, at, playing in await database.read("SELECT guild, at, playing FROM departures"):
        found[guild] = Departure(at, playing)
    return found


async def tables_of(database: Database, guild: int) -> list[int]:
    """List the ids of a server's tables."""
    return [table for (table,) in await database.read("SELECT id FROM tables WHERE guild = ?", guild)]


class Posted(NamedTuple):
    """One of the messages that the bot sent a post as."""

    message: int
    table: int
    entry: int
    guild: int
    channel: int
    parent: int | None
    webhook: int | None


async def posted(database: Database, table: int, entry: int) -> tuple[Posted, ...]:
    """Give the messages that the bot sent an entry's post as, in order."""
    sql = "SELECT * FROM posted WHERE table_id = ? AND entry = ? AND channel IS NOT NULL ORDER BY message"
    return tuple(Posted(*row) for row in await database.read(sql, table, entry))


async def entries_posted_as(database: Database, messages: Collection[int]) -> list[tuple[int, int, int]]:
    """List those of these messages that belong to an entry, each with its table and that entry's number."""
    sql = "SELECT message, table_id, entry FROM posted WHERE message IN (SELECT value FROM json_each(?))"
    return await database.read(sql, json.dumps(list(messages)))


async def posted_by(database: Database, table: int, person: int) -> dict[int, list[Posted]]:
    """Give the messages of a person's posts, by entry."""
    sql = """SELECT posted.* FROM journal JOIN posted ON posted.table_id = journal.table_id AND entry = number
        WHERE journal.table_id = ? AND actor = ? AND posted.channel IS NOT NULL ORDER BY posted.message"""
    found: dict[int, list[Posted]] = {}
    for row in await database.scan(sql, table, person):
        message = Posted(*row)
        found.setdefault(message.entry, []).append(message)
    return found


async def last_sync(database: Database, application: int) -> str | None:
    """Give the digest of the commands that were last sent to Discord, or None if none have been."""
    rows = await database.read("SELECT digest FROM syncs WHERE application = ?", application)
    return str(rows[0][0]) if rows else None


async def was_advised(database: Database, table: int, subject: str) -> bool:
    """Say whether a table has been given the advice on this subject already."""
    return bool(await database.read("SELECT 1 FROM advice WHERE table_id = ? AND subject = ?", table, subject))
