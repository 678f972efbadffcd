"""A whole campaign going out to a file."""

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.records import holding
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Story
from bot.features.files import packing, uploads
from bot.features.files.table_file import MOST_MIB, MOST_MIB_UNPACKED, PastEntry, TableFile
from bot.storage.spool import Spool
from rules import Line, Refusal


async def export(runner: Runner, caller: Caller) -> Reply:
    async with runner.hold(caller) as context:  # So that the journal agrees with the characters.
        return await campaign(context)


async def campaign(context: Context) -> Reply:
    context.require_gm("export the table")
    spool, pace = context.spool(), context.pace("Reading the record", context.entries)
    async for entry in context.journal.oldest_first():
        await pace.reach(entry.number)
        if context.may_read(entry):
            past = PastEntry.of(entry, STORY.read(entry.story))
            spool.add(b"," + past.model_dump_json(exclude_defaults=True).encode())
    entries = len(spool)
    file, kept = await _fitted(context, spool)
    lines = [
        Line("", "It holds the table's secrets, so keep it from players. /table import brings it in anywhere.")
    ]
    if kept < entries:
        lines.append(
            Line("To fit the upload limit", f"it has the last {kept:,} entries. /table log has them all.")
        )
    return Reply(Story("The whole campaign", tuple(lines)), private=True, files=(file,))


async def _fitted(context: Context, spool: Spool) -> tuple[tuple[str, Spool], int]:
    """The file, with as many of the latest entries as it has room for, and how many that is."""
    kept = range(len(spool))
    # The journal is the last field, and the entries go between its brackets.
    opening, closing = _without_entries(context).removesuffix(b"]}"), spool.add(b"]}")
    limit = min(context.caller.upload_limit, MOST_MIB * 2**20)
    while True:
        first = spool.read(kept[0]).removeprefix(b",") if kept else b""
        pieces = [spool.add(opening + first), *kept[1:], closing]
        fits_unpacked = sum(map(spool.size_of, pieces)) <= MOST_MIB_UNPACKED * 2**20
        if fits_unpacked and (file := await packing.packed(context, "campaign.json", spool, pieces, limit)):
            return file, len(kept)
        if not kept:
            raise Refusal("The table is more than Discord lets the bot upload, even without its journal.")
        kept = kept[len(kept) // 4 + 1 :]


def _without_entries(context: Context) -> bytes:
    table = context.table
    people = {*table.gms, *(seat.owner for seat in table.seats.values() if seat.owner is not None)}
    file = holding(TableFile, context.game.key)(
        format="woundkeeper-table",
        version=uploads.VERSION,
        system=table.setup.system,
        setup=table.setup,
        gms=table.gms,
        seats=tuple(table.seats.values()),
        offstage=tuple(table.offstage.values()),
        counters=table.counters,
        active={person: seat.id for person in sorted(people) if (seat := table.active(person))},
        away=dict(table.absences),
        combat=next(iter(table.fights), None),
        more_fights=tuple(table.fights[1:]),
        calls=tuple(call for call in table.calls.values() if context.can_see(call.channel)),
        journal=(),
    )
    return file.model_dump_json(exclude_defaults=True).encode()
