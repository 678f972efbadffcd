"""Reading the portraits that people have uploaded."""

from typing import NamedTuple

from bot.storage.database import Database


class Hosted(NamedTuple):
    """A message of the bot's that has a picture as its file."""

    guild: int
    channel: int
    message: int
    link: str


async def data_of(database: Database, digest: str) -> bytes | None:
    """Give a picture's bytes, or None if it isn't kept."""
    rows = await database.read("SELECT data FROM pictures WHERE digest = ?", digest)
    return bytes(rows[0][0]) if rows else None


async def hosted(database: Database, digest: str) -> Hosted | None:
    """Give the message that has a picture as its file, or None if it hasn't been posted."""
    sql = "SELECT guild, channel, message, link FROM pictures WHERE digest = ? AND link IS NOT NULL"
    rows = await database.read(sql, digest)
    return Hosted(*rows[0]) if rows else None


async def held_for(database: Database, person: int) -> list[str]:
    """List the digests of all the pictures that a person's characters and bestiary have."""
    sql = """SELECT digest FROM table_pictures WHERE person = ?1
        UNION SELECT digest FROM bestiary_pictures WHERE person = ?1"""
    return [digest for (digest,) in await database.scan(sql, person)]


async def hosted_for(database: Database, table: int, person: int) -> dict[str, Hosted]:
    """Give the messages that have the pictures of a person's characters at one table, by digest."""
    sql = """SELECT digest, guild, channel, message, link FROM table_pictures JOIN pictures USING (digest)
        WHERE table_id = ? AND person = ? AND link IS NOT NULL"""
    return {digest: Hosted(*rest) for digest, *rest in await database.read(sql, table, person)}
