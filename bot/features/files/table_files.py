"""A whole campaign going out to a file, and coming in from one."""

import asyncio
import gzip
import io
import json
import zlib
from typing import Annotated, Any, Generic, Literal

from pydantic import FailFast, Field, ValidationError

from bot.engine import records
from bot.engine.caller import Upload
from bot.engine.context import Context
from bot.engine.formats import Format
from bot.engine.records import MOST_GMS, Absence, Call, Fight, Seat, Setup, Snowflake, holding
from bot.engine.reply import Reply
from bot.engine.story import STORY, Row, Story
from bot.engine.table import MOST_CHARACTERS
from bot.features import staff
from bot.features.files import bounded_json, uploads
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import names
from rules.core.model import MOST_ITEMS, Character, Count, Counter, Label, Model
from rules.core.results import C, Tone
from rules.core.turns import SIDES
from rules.sheets import effect_text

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
    backstage: bool = False
    story: Story
    thrown: Annotated[list[tuple[Sides, Sides]], FailFast()]

    @classmethod
    def of(cls, entry: Entry, story: Story) -> "PastEntry":
        kept = {
            name: getattr(entry, name)
            for name in ("actor", "actor_name", "at", "channel", "private", "undone", "backstage")
        }
        return cls(story=story, thrown=json.loads(entry.thrown), **kept)


class TableFile(Model, Generic[C]):
    format: Literal["woundkeeper-table"]
    version: int
    system: str
    setup: Setup
    gms: tuple[Snowflake, ...]
    seats: tuple[Seat[C], ...] = Field(max_length=MOST_CHARACTERS)
    offstage: tuple[Seat[C], ...] = Field((), max_length=MOST_CHARACTERS)
    counters: dict[Label, Counter] = Field(default_factory=dict, max_length=MOST_ITEMS)
    active: dict[Snowflake, Count]
    away: dict[Snowflake, Absence] = Field(default_factory=dict, max_length=MOST_CHARACTERS)
    combat: Fight | None
    more_fights: tuple[Fight, ...] = Field((), max_length=MOST_CHARACTERS)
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
        offstage=tuple(table.offstage.values()),
        counters=table.counters,
        active={person: seat.id for person in sorted(people) if (seat := table.active(person))},
        away=dict(table.absences),
        combat=next(iter(table.fights), None),
        more_fights=tuple(table.fights[1:]),
        calls=tuple(call for call in table.calls.values() if context.can_see(call.channel)),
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


class _Unpacking:
    def __init__(self, name: str, data: bytes) -> None:
        self._name = name
        self._file = gzip.GzipFile(fileobj=io.BytesIO(data))

    def read(self, size: int) -> bytes:
        try:
            data = self._file.read(size)
        except EOFError:
            raise Refusal(f"{self._name} is cut short.") from None
        except (gzip.BadGzipFile, zlib.error):
            raise Refusal(f"{self._name} is damaged, and can't be unpacked.") from None
        if self._file.tell() > MOST_MIB_UNPACKED * 2**20:
            raise Refusal(f"{self._name} is too large: the limit is {MOST_MIB_UNPACKED} MiB unpacked.")
        return data


def _read(name: str, data: bytes, table: int, first: int) -> tuple[TableFile[Character], list[Entry]]:
    """The file, and its journal as rows numbered from `first`. It stops at the first bad entry."""
    packed = name.lower().endswith(".gz")
    source = _Unpacking(name, data) if packed else io.BytesIO(uploads.as_text(data).encode())
    rows: list[Entry] = []
    whole: Any = None
    for is_entry, part in bounded_json.read(source, streamed="journal"):
        if is_entry:
            rows.append(_row(part, table, first + len(rows), f"journal.{len(rows)}"))
        else:
            whole = part
    heading = uploads.heading_of_export(whole, "table")
    if whole.get("combat"):
        whole["combat"] = _upgraded(records.FIGHT, whole["combat"], heading.version)
    if heading.version < uploads.VERSION:
        rows = [row._replace(story=_upgraded_story(row.story, heading.version)) for row in rows]
    file = uploads.validated(holding(TableFile, heading.system), whole)
    bounded_json.check_counts(file.model_dump(mode="json"))
    return file, rows


def _row(entry: Any, table: int, number: int, place: str) -> Entry:
    past = uploads.validated(PastEntry, entry, place)
    # As it came, since the file's version may not have been read yet.
    stored = {"version": uploads.VERSION, "data": entry["story"]}
    story = json.dumps(stored, default=float, ensure_ascii=False, separators=(",", ":"))
    return Entry(
        table=table,
        number=number,
        interaction=None,
        message=None,
        story=story,
        thrown=json.dumps(past.thrown),
        before=None,
        **past.model_dump(exclude={"story", "thrown"}),
    )


def _upgraded_story(text: str, version: int) -> str:
    return STORY.dump(STORY.read(json.dumps(json.loads(text) | {"version": version})))


def _upgraded(stored_as: Format[Any], data: Any, version: int) -> Any:
    try:
        return stored_as.upgraded(data, version)
    except (AttributeError, KeyError, TypeError):
        raise Refusal("That file isn't a sound Woundkeeper export: its fight is damaged.") from None


async def bring_in(context: Context, upload: Upload) -> Reply:
    table = context.table
    if table.gms:
        context.require_gm("import a table")
    else:
        await staff.require_right_to_take_over(context)
    if table.seats or table.offstage or table.fights:
        raise Refusal(
            "This table has characters or a fight, and an import would replace them. Use an empty channel."
        )
    data = await uploads.receive(upload, MOST_MIB)
    file, rows = await asyncio.to_thread(_read, upload.name, data, table.id, context.entries + 1)
    table.gms = (*table.gms, context.caller.user, *file.gms)[:MOST_GMS]
    try:
        _seat_everyone(context, file)
    except ValidationError as error:
        raise Refusal(f"That file isn't a sound Woundkeeper export: {error.errors()[0]['msg']}.") from None
    context.writes += [(Write.ADD_ENTRY, row) for row in rows]
    context.entries += len(rows)

    lines = (
        Line("", f"{names.counted(len(file.seats), 'character')}, and a journal of {len(rows):,}."),
        Row("", "GM", people=table.gms),
    )
    story = Story(f"A campaign of {context.game.title} moves in", lines, Tone.SUCCESS)
    return Reply(story)


def _seat_everyone(context: Context, file: TableFile[Character]) -> None:
    """Characters get this table's own numbers, and everything that refers to them follows."""
    table, here = context.table, context.caller.channel
    table.setup = file.setup.but(system=file.system)
    for gear in file.setup.gear:
        if context.game.homebrew(gear.kind, gear.name, gear.stats)[0] != gear:
            raise Refusal(f"The file's gear {gear.name} is of no known kind.")
    for effect in file.setup.effects.values():
        effect_text.read(effect, context.game.vocabulary)
    for seat in (*file.seats, *file.offstage):
        context.game.check_imported(seat.character)
    table.counters = file.counters
    for seat in file.offstage:  # First, since a name may be used both there and on stage.
        table.add(seat.character, None, seat.chosen_side, offstage=True)
    seats = {seat.id: table.add(seat.character, seat.owner, seat.chosen_side) for seat in file.seats}
    ids = {old: seat.id for old, seat in seats.items()}
    for person, who in file.active.items():
        table.choose(person, seats.get(who))
    for person, absence in file.away.items():
        table.put_absence(person, absence.but(channel=here))
    for call in table.calls.values():
        table.drop_call(call)
    for call in file.calls:
        answers = {ids[who]: answer for who, answer in call.answers.items() if who in ids}
        table.put_call(
            call.but(
                who=tuple(ids[who] for who in call.who if who in ids),
                answers=answers,
                channel=here,
                parent=context.caller.parent,
            )
        )
    # Their own channels may be in another server, so all the fights come here.
    for number, fight in enumerate(filter(None, [file.combat, *file.more_fights]), context.caller.interaction):
        names.find(fight.order.mode, (*context.game.modes, SIDES), "mode of fighting")
        table.put_fight(
            fight.renumbered(ids).but(id=number, turn=number, channel=here, parent=context.caller.parent)
        )
    if table.has_anyone_in_two_fights:
        raise Refusal("That file isn't a sound Woundkeeper export: someone is in two fights.")
