"""A server's tables as a whole: which there are, how large each is, and naming one from another channel."""

from collections import Counter
from dataclasses import dataclass, replace
from math import ceil

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.storage import queries
from rules import Line
from rules.basics import names

DAYS_KEPT = 30  # After the last of a table's channels is deleted.
_DAY_SECONDS = 24 * 3600
_MOST_LISTED = 25
_MOST_KNOWN_BY_NAME = 100


@dataclass(frozen=True)
class Listed:
    """This is a table as a list of the server's tables shows it."""

    id: int
    name: str
    system: str
    lost_at: int | None  # When the last of its channels was deleted.


async def _within_reach(context: Context) -> dict[int, int | None]:
    """Give the tables at which the caller has played, or all with Manage Server, and when each was lost."""
    caller, database = context.caller, context.database
    tables = dict(await queries.listed_tables(database, caller.guild or 0))
    if caller.manages_server:
        return tables
    played_at = await queries.mentioning(database, caller.user)
    return {table: tables[table] for table in played_at if table in tables}


async def _described(context: Context, number: int, lost_at: int | None) -> Listed:
    table = Table(await queries.load(context.database, number))
    return Listed(number, name_of(table), table.game.title, lost_at)


def name_of(table: Table) -> str:
    """Give the name that a table's channel last had, or the table's id if that isn't known."""
    home = table.scenes.by_channel.get(table.home)
    if home and home.name:
        return home.name
    return str(table.id)


async def choices(context: Context) -> list[Listed]:
    """List the tables that the caller can name, each under a name of its own.

    Those whose channels were deleted come first, since nothing else reaches them.
    """
    lost_at = await _within_reach(context)
    numbers = sorted(lost_at, key=lambda number: lost_at[number] is None)
    found = []
    for number in numbers[:_MOST_KNOWN_BY_NAME]:
        found.append(await _described(context, number, lost_at[number]))
    alike = Counter(names.fold(table.name) for table in found)
    for position, table in enumerate(found):
        shares_its_name = alike[names.fold(table.name)] > 1
        # Anyone can name a thread, so a number at the end of a name may be another table's id.
        could_pass_for_another = _id_after(table.name) not in {None, table.id}
        if shares_its_name or could_pass_for_another:
            found[position] = replace(table, name=_with_id(table))
    return found


def _with_id(table: Listed) -> str:
    return f"{table.name[:70]} {table.id}"


def _id_after(text: str) -> int | None:
    """Give the id in a channel's mention or at the end of a text, or None if there is none."""
    number = text.strip().strip("<#>").rpartition(" ")[2]
    return int(number) if number.isdecimal() else None


async def find(runner: Runner, caller: Caller, text: str) -> int:
    """Give the id of the table that the text names by its channel's id or name. Refuse one out of reach."""
    context = await runner.load(caller)
    tables = await _within_reach(context)
    number = _id_after(text)
    if number is not None and number in tables:
        listed = await _described(context, number, None)
        if text.strip() in {str(number), f"<#{number}>", _with_id(listed)}:
            return number
    known = {table.name: table.id for table in await choices(context)}
    name = names.find(text.removeprefix("#"), known, "table of yours in this server")
    return known[name]


async def listing(context: Context) -> Reply:
    """Tell the caller which of this server's tables they can reach, the largest first."""
    caller, database = context.caller, context.database
    await context.gate.admit(caller)
    tables = await _within_reach(context)
    sizes = await queries.table_sizes(database, caller.guild or 0)
    largest = sorted(tables, key=lambda table: sizes.get(table, 0), reverse=True)[:_MOST_LISTED]
    lines: list[Passage] = []
    known = {table.id: table for table in await choices(context)}
    for number in largest:
        table = known.get(number)
        if table is None:  # Only its id will find it.
            table = await _described(context, number, tables[number])
            table = replace(table, name=_with_id(table))
        lines.append(_line_about(table, sizes.get(number, 0)))
    if len(tables) > len(largest):
        lines.append(Line("", f"… and {len(tables) - len(largest):,} smaller ones"))
    if database.mib_per_server:
        used = _in_units(sum(sizes.values()))
        lines.append(Line("Stored in this server", f"{used} of {database.mib_per_server:,} MiB"))
    if tables:
        lines.append(
            Pointer("A GM can keep one, or bring it here", command="/table export table:… /table link table:…")
        )
        lines.append(Pointer("A GM or Manage Server can delete one", command="/table delete table:…"))
    whose = "This server has" if caller.manages_server else "In this server, you have played at"
    return Reply(Story(f"{whose} {names.counted(len(tables), 'table')}", tuple(lines)), private=True)


def _line_about(table: Listed, size: int) -> Passage:
    summary = f"{table.system} · {_in_units(size)}"
    if not table.lost_at:
        return Line(table.name, summary)
    goes = table.lost_at + DAYS_KEPT * _DAY_SECONDS
    return Pointer(f"{summary} · its channel is deleted, so it goes", table.name, when=goes)


def _in_units(size: int) -> str:
    if size >= 2**20:
        return f"{size / 2**20:,.1f} MiB"
    return f"{ceil(size / 2**10):,} KiB"
