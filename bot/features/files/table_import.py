"""A whole campaign coming in from a file."""

import codecs
import gzip
import io
import json
import zlib
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from bot.engine import records
from bot.engine.caller import Upload
from bot.engine.context import Context
from bot.engine.formats import Format
from bot.engine.records import MOST_GMS, holding
from bot.engine.reply import Reply
from bot.engine.story import STORY, Row, Story
from bot.features import staff
from bot.features.files import bounded_json, uploads
from bot.features.files.bounded_json import Piece
from bot.features.files.table_file import MOST_MIB, MOST_MIB_UNPACKED, PastEntry, TableFile
from bot.storage import loose_entries
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from bot.storage.writes import Statement, Write
from rules import Line, Refusal
from rules.core import names
from rules.core.model import Character
from rules.core.results import Tone
from rules.core.turns import SIDES
from rules.sheets import effect_text

_ENTRIES_A_WRITE = 200
_TEXT_A_WRITE = 2**19


class _Unpacking:
    def __init__(self, name: str, packed: io.BytesIO) -> None:
        self._name = name
        self._file = gzip.GzipFile(fileobj=packed)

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


async def _read(context: Context, name: str, data: bytes, journal: Spool) -> TableFile[Character]:
    """The file, but for its entries, which go to the spool. It stops at the first bad one."""
    if not data:
        raise Refusal("That file is empty.")
    uploaded = io.BytesIO(data)
    source: bounded_json.Readable
    if name.lower().endswith(".gz"):
        source = _Unpacking(name, uploaded)
    else:
        source = codecs.EncodedFile(uploaded, "utf-8", json.detect_encoding(data))
    pace = context.pace("Checking the file", len(data))
    whole: Any = None
    for piece, value in bounded_json.pieces(source, streamed="journal"):
        await pace.reach(uploaded.tell())
        if piece is Piece.ITEM:
            journal.add(_checked(value, f"journal.{len(journal)}"))
        elif piece is Piece.THE_REST:
            whole = value
    heading = uploads.heading_of_export(whole, "table")
    if whole.get("combat"):
        whole["combat"] = _upgraded(records.FIGHT, whole["combat"], heading.version)
    file = uploads.validated(holding(TableFile, heading.system), whole)
    async for field in context.paced("Checking the file", list(TableFile.model_fields)):
        bounded_json.check_counts(file.model_dump(mode="json", include={field}))
    return file


def _checked(entry: Any, place: str) -> bytes:
    past = uploads.validated(PastEntry, entry, place)
    # The story is kept as it came, since the file's version may not have been read yet.
    story = json.dumps(entry["story"], default=float, ensure_ascii=False, separators=(",", ":"))
    return to_json(past.model_dump(exclude={"story"}) | {"story": story})


def _row(checked: bytes, version: int, table: int, number: int) -> Entry:
    fields = json.loads(checked)
    story = f'{{"version":{version},"data":{fields["story"]}}}'
    fields["story"] = story if version == uploads.VERSION else STORY.dump(STORY.read(story))
    fields["thrown"] = json.dumps(fields["thrown"])
    return Entry(table=table, number=number, interaction=None, message=None, before=None, **fields)


async def _store(context: Context, journal: Spool, version: int) -> None:
    """The entries are hidden until the command commits, and are swept away if it doesn't."""
    database, table, caller = context.database, context.table, context.caller
    await caller.waiting.keep_open()
    context.writes.append(
        await loose_entries.begin(database, table.id, caller.guild or 0, table.stored.entries)
    )
    writes: list[Statement] = []
    size = 0
    async for place in context.paced("Bringing in the record", range(len(journal))):
        context.entries += 1
        writes.append((Write.ADD_ENTRY, _row(journal.read(place), version, table.id, context.entries)))
        size += journal.size_of(place)
        if len(writes) >= _ENTRIES_A_WRITE or size >= _TEXT_A_WRITE:
            await database.write(writes)
            writes, size = [], 0
    context.writes += writes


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
            "This table has characters or a fight, and an import would replace them. "
            "Use an empty channel, or a thread after /table setup there."
        )
    data = await uploads.receive(upload, MOST_MIB)
    journal = context.spool()
    file = await _read(context, upload.name, data, journal)
    table.gms = (*table.gms, context.caller.user, *file.gms)[:MOST_GMS]
    try:
        await _seat_everyone(context, file)
    except ValidationError as error:
        raise Refusal(f"That file isn't a sound Woundkeeper export: {error.errors()[0]['msg']}.") from None
    await _store(context, journal, file.version)

    lines = (
        Line("", f"{names.counted(len(file.seats), 'character')}, and a journal of {len(journal):,}."),
        Row("", "GM", people=table.gms),
    )
    story = Story(f"A campaign of {context.game.title} moves in", lines, Tone.SUCCESS)
    return Reply(story)


async def _seat_everyone(context: Context, file: TableFile[Character]) -> None:
    """Characters get this table's own numbers, and everything that refers to them follows."""
    table, here = context.table, context.caller.channel
    table.setup = file.setup.but(system=file.system)
    for gear in file.setup.gear:
        if context.game.homebrew(gear.kind, gear.name, gear.stats)[0] != gear:
            raise Refusal(f"The file's gear {gear.name} is of no known kind.")
    for effect in file.setup.effects.values():
        effect_text.read(effect, context.game.vocabulary)
    async for seat in context.paced("Checking the characters", (*file.seats, *file.offstage)):
        context.game.check_imported(seat.character)
    table.counters = file.counters
    # First, since a name may be used both there and on stage.
    async for seat in context.paced("Seating those offstage", file.offstage):
        table.add(seat.character, None, seat.chosen_side, offstage=True)
    seats = {
        seat.id: table.add(seat.character, seat.owner, seat.chosen_side)
        async for seat in context.paced("Seating the characters", file.seats)
    }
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
                unpinged=tuple(ids[who] for who in call.unpinged if who in ids),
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
