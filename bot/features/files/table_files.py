"""A whole campaign going out to a file, and coming in from one."""

import asyncio
import gzip
import json
import zlib
from typing import Annotated, Generic, Literal

from pydantic import Field, ValidationError

from bot.engine.caller import Upload
from bot.engine.context import Context
from bot.engine.records import MOST_GMS, Call, Fight, Seat, Setup, Snowflake, holding
from bot.engine.reply import Reply
from bot.engine.story import STORY, Row, Story
from bot.engine.table import MOST_CHARACTERS
from bot.features.fights import turns
from bot.features.files import uploads
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import names
from rules.core.model import Character, Count, Model
from rules.core.results import C, Tone
from rules.core.turns import SIDES

MOST_MIB = 25
MOST_MIB_UNPACKED = 100

Sides = Annotated[int, Field(ge=1, le=10**6)]


class PastEntry(Model):
    actor: Snowflake
    actor_name: str = Field(max_length=100)
    at: int = Field(ge=0, le=2**35)
    channel: Snowflake
    private: bool
    undone: bool
    story: Story
    thrown: list[tuple[Sides, Sides]]

    @classmethod
    def of(cls, entry: Entry, story: Story) -> "PastEntry":
        kept = {
            name: getattr(entry, name) for name in ("actor", "actor_name", "at", "channel", "private", "undone")
        }
        return cls(story=story, thrown=json.loads(entry.thrown), **kept)


class TableFile(Model, Generic[C]):
    format: Literal["woundkeeper-table"]
    version: int
    system: str
    setup: Setup
    gms: tuple[Snowflake, ...]
    seats: tuple[Seat[C], ...] = Field(max_length=MOST_CHARACTERS)
    active: dict[Snowflake, Count]
    combat: Fight | None
    calls: tuple[Call, ...] = Field(max_length=50)
    journal: tuple[PastEntry, ...]


async def export(context: Context) -> Reply:
    context.require_gm("export the table")
    entries = [entry for entry in await context.journal.whole() if context.may_read(entry)]
    name, data, kept = await asyncio.to_thread(_packed, context, entries)
    lines = [
        Line("", "It holds the table's secrets, so keep it from players. /table import brings it in anywhere.")
    ]
    if kept < len(entries):
        lines.append(
            Line("To fit the upload limit", f"it has the last {kept:,} entries. /table log has them all.")
        )
    return Reply(Story("The whole campaign", tuple(lines)), private=True, files=((name, data),))


def _packed(context: Context, entries: list[Entry]) -> tuple[str, bytes, int]:
    table = context.table
    people = {*table.gms, *(seat.owner for seat in table.seats.values() if seat.owner is not None)}
    file = holding(TableFile, context.game.key)(
        format="woundkeeper-table",
        version=uploads.VERSION,
        system=table.setup.system,
        setup=table.setup,
        gms=table.gms,
        seats=tuple(table.seats.values()),
        active={person: seat.id for person in sorted(people) if (seat := table.active(person))},
        combat=next(iter(table.fights), None),
        calls=tuple(table.calls.values()),
        journal=tuple(PastEntry.of(entry, STORY.read(entry.story)) for entry in entries),
    )
    limit = min(context.caller.upload_limit, MOST_MIB * 2**20)
    while True:
        data = file.model_dump_json(exclude_defaults=True).encode()
        if len(data) <= limit:
            return "campaign.json", data, len(file.journal)
        packed = gzip.compress(data, 6)
        if (len(packed) <= limit and len(data) <= MOST_MIB_UNPACKED * 2**20) or not file.journal:
            return "campaign.json.gz", packed, len(file.journal)
        file = file.but(journal=file.journal[len(file.journal) // 4 + 1 :])


def _unpacked(name: str, data: bytes) -> TableFile[Character]:
    if name.lower().endswith(".gz"):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            data = unpacker.decompress(data, MOST_MIB_UNPACKED * 2**20)
        except zlib.error:
            raise Refusal(f"{name} is damaged, and can't be unpacked.") from None
        if not unpacker.eof:
            raise Refusal(f"{name} is cut short, or too large: the limit is {MOST_MIB_UNPACKED} MiB unpacked.")
    text = uploads.as_text(data)
    heading = uploads.heading_of_export(text, "table")
    if heading.version < uploads.VERSION:
        text = _upgraded(text, heading.version)
    return uploads.validated(holding(TableFile, heading.system), text)


def _upgraded(text: str, version: int) -> str:
    file = json.loads(text)
    try:
        for entry in file["journal"]:
            entry["story"] = STORY.upgraded(entry["story"], version)
    except (AttributeError, KeyError, TypeError):
        raise Refusal("That file isn't a sound Woundkeeper export: its journal is damaged.") from None
    return json.dumps(file)


async def bring_in(context: Context, upload: Upload) -> Reply:
    table = context.table
    if table.gms:
        context.require_gm("import a table")
    if table.seats or table.fights:
        raise Refusal(
            "This table has characters or a fight, and an import would replace them. Use an empty channel."
        )
    file = await asyncio.to_thread(_unpacked, upload.name, await uploads.receive(upload, MOST_MIB))
    table.gms = (*table.gms, context.caller.user, *file.gms)[:MOST_GMS]
    try:
        _seat_everyone(context, file)
    except ValidationError as error:
        raise Refusal(f"That file isn't a sound Woundkeeper export: {error.errors()[0]['msg']}.") from None
    rows = await asyncio.to_thread(_history, context, file)
    context.writes += [(Write.ADD_ENTRY, row) for row in rows]
    context.entries += len(rows)

    lines = (
        Line("", f"{names.counted(len(file.seats), 'character')}, and a journal of {len(rows):,}."),
        Row("", "GM", people=table.gms),
    )
    story = Story(f"A campaign of {context.game.title} moves in", lines, Tone.SUCCESS)
    return turns.announce(table, context.fight, story) if context.fight else Reply(story)


def _seat_everyone(context: Context, file: TableFile[Character]) -> None:
    """Characters get this table's own numbers, and everything that refers to them follows."""
    table, here = context.table, context.caller.channel
    table.setup = file.setup.but(system=file.system)
    for gear in file.setup.gear:
        if context.game.homebrew(gear.kind, gear.name, gear.stats)[0] != gear:
            raise Refusal(f"The file's gear {gear.name} is of no known kind.")
    seats = {seat.id: table.add(seat.character, seat.owner) for seat in file.seats}
    ids = {old: seat.id for old, seat in seats.items()}
    for person, who in file.active.items():
        table.choose(person, seats.get(who))
    for call in table.calls.values():
        table.drop_call(call)
    for call in file.calls:
        answers = {ids[who]: answer for who, answer in call.answers.items() if who in ids}
        table.put_call(
            call.but(who=tuple(ids[who] for who in call.who if who in ids), answers=answers, channel=here)
        )
    if file.combat:
        order = file.combat.order
        names.find(order.mode, (*context.game.modes, SIDES), "mode of fighting")
        slots = tuple(slot.but(who=ids[slot.who]) for slot in order.slots if slot.who in ids)
        order = order.but(slots=slots, up=tuple(ids[who] for who in order.up if who in ids))
        table.put_fight(Fight(order=order, turn=context.caller.interaction, channel=here))


def _history(context: Context, file: TableFile[Character]) -> list[Entry]:
    return [
        Entry(
            table=context.table.id,
            number=number,
            interaction=None,
            message=None,
            story=STORY.dump(past.story),
            thrown=json.dumps(past.thrown),
            before=None,
            **past.model_dump(exclude={"story", "thrown"}),
        )
        for number, past in enumerate(file.journal, context.entries + 1)
    ]
