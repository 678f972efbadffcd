"""Reading and checking the files of an export, of any version. It changes nothing, so no table waits for it."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from bot.engine.caller import Upload
from bot.engine.context import Context
from bot.engine.records import holding
from bot.features.campaigns.table_file import (
    MOST_MIB,
    MOST_MIB_UNPACKED,
    MOST_SCENES,
    SCENE,
    FilePart,
    PastEntry,
    TableFile,
    UncheckedEntry,
)
from bot.features.uploads import bounded_json, uploads
from bot.features.uploads.bounded_json import Fragment
from bot.storage import queries, writer
from bot.storage.spool import Spool
from bot.upgrades import old_characters, old_fights, old_names, old_stories
from bot.upgrades.campaigns import OldCampaign
from bot.upgrades.old_stories import OldEntry
from rules import SYSTEMS, Refusal
from rules.basics import names
from rules.core.model import Character

_FIRST_WITH_CONCERNS = 3  # Of the versions.


@dataclass(frozen=True)
class Incoming:
    heading: FilePart  # For a campaign it is a `TableFile`. Its entries aren't in it.
    journal: Spool  # Each entry, as the JSON of a `PastEntry`.


@dataclass(frozen=True)
class _Upload:
    name: str
    heading: FilePart
    entries: range  # Their places in the spool.


async def read(context: Context, files: Sequence[Upload]) -> Incoming:
    for upload in files:
        uploads.require_size(upload, MOST_MIB)
    unchecked, room = context.spool(), await _room(context)
    parts = _in_order([await _read_part(context, upload, unchecked, room) for upload in files])
    places = [place for part in parts for place in part.entries]
    heading = parts[0].heading
    if heading.version < _FIRST_WITH_CONCERNS and isinstance(heading, TableFile):
        incoming = await _converted(context, heading, unchecked)
    else:
        incoming = await _checked(context, heading, unchecked, places)
    _require_room(context, incoming.journal, room)
    return incoming


async def _checked(context: Context, heading: FilePart, unchecked: Spool, places: list[int]) -> Incoming:
    journal = context.spool()
    private_places: set[int] = set()
    async for place in context.paced("Checking the record", places):
        text = unchecked.read(place)
        entry = uploads.validated_json(PastEntry, text, f"journal.{len(journal)}")
        journal.add(text)
        if entry.private:
            private_places.add(entry.channel)
    if isinstance(heading, TableFile):
        _require_private_scenes(heading, private_places)
    return Incoming(heading, journal)


def _require_private_scenes(file: TableFile[Character], private_places: set[int]) -> None:
    """Without its scene, a private thread's fight and calls would go on in public."""
    for channel in private_places:
        if channel not in file.scenes or not file.scenes[channel].private:
            raise Refusal(
                f"That file isn't a sound Woundkeeper export: it has private entries from {channel}, "
                "which isn't among its private “scenes”."
            )


async def _room(context: Context) -> int | None:
    """How many bytes this server has left for imports. None is no limit."""
    database = context.database
    if not database.mib_per_server:
        return None
    return writer.most_with_imports(database.mib_per_server) - await queries.usage(
        database, context.caller.guild or 0
    )


def _require_room(context: Context, journal: Spool, room: int | None) -> None:
    if room is not None and journal.size > room:
        raise writer.no_room_to_import(context.database.mib_per_server)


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


async def _read_part(context: Context, upload: Upload, unchecked: Spool, room: int | None) -> _Upload:
    """Its entries go to the spool. Their stories are checked later, since its version may come last."""
    data = await upload.read()
    if not data:
        raise Refusal("That file is empty.")
    uploaded = io.BytesIO(data)
    source: bounded_json.Readable
    if upload.name.lower().endswith(".gz"):
        source = _Unpacking(upload.name, uploaded)
    else:
        source = codecs.EncodedFile(uploaded, "utf-8", json.detect_encoding(data))
    pace, first = context.pace("Checking the file", len(data)), len(unchecked)
    whole: Any = None
    for piece, value in bounded_json.pieces(source, streamed="journal"):
        await pace.reach(uploaded.tell())
        if piece is Fragment.ITEM:
            text = uploads.as_json(value)
            uploads.validated_json(UncheckedEntry, text, f"journal.{len(unchecked) - first}")
            unchecked.add(text)
            _require_room(context, unchecked, room)
        elif piece is Fragment.THE_REST:
            whole = value
    return _Upload(upload.name, await _checked_heading(context, whole), range(first, len(unchecked)))


async def _checked_heading(context: Context, whole: Any) -> FilePart:
    is_a_scene = isinstance(whole, dict) and whole.get("format") == SCENE
    heading = uploads.heading_of_export(whole, "scene" if is_a_scene else "table")
    if is_a_scene or whole.get("part", 1) != 1:
        return uploads.validated(FilePart, whole)
    with uploads.refusing_damage("its fight"):
        old_fights.upgrade_table_file(whole, heading.version)
    with uploads.refusing_damage("a character"):
        old_characters.upgrade_table_file(whole)
    file = uploads.validated(holding(TableFile, heading.system), whole)
    async for field in context.paced("Checking the file", list(TableFile.model_fields)):
        bounded_json.check_counts(file.model_dump(mode="json", include={field}))
    return file


def _in_order(parts: list[_Upload]) -> list[_Upload]:
    """Refuse anything but all the parts of one export, once each."""
    parts = sorted(parts, key=lambda part: part.heading.part)
    first, last = parts[0], parts[-1]
    for earlier, part in pairwise(parts):
        if part.heading.export != first.heading.export or part.heading.format != first.heading.format:
            raise Refusal(f"{first.name} and {part.name} come from different exports. Give the parts of one.")
        if part.heading.part == earlier.heading.part:
            raise Refusal(f"{earlier.name} and {part.name} are the same part. Give each once.")
    given = {part.heading.part for part in parts}
    needed = range(1, min(last.heading.part + last.heading.more, len(parts) + 10) + 1)
    if missing := [str(number) for number in needed if number not in given]:
        raise Refusal(
            f"That export has several files, and you left out part {names.listing(missing)}. "
            "Give them all to one /table import, as file, file2 and so on."
        )
    return parts


# Versions 1 and 2


def _old_entry(unchecked: Spool, place: int, version: int) -> tuple[UncheckedEntry, OldEntry]:
    envelope = UncheckedEntry.model_validate_json(unchecked.read(place))
    try:
        with uploads.refusing_damage(f"journal.{place}.story"):
            story, leftovers = old_stories.read(envelope.story, version)
    except ValidationError as error:
        raise uploads.unsound(error, {"data": envelope.story}, f"journal.{place}.story") from None
    return envelope, OldEntry(place + 1, envelope.actor, envelope.actor_name, envelope.undone, story, leftovers)


async def _converted(context: Context, file: TableFile[Character], unchecked: Spool) -> Incoming:
    old, places = OldCampaign(SYSTEMS[file.system](), file.gms), range(len(unchecked))
    async for place in context.paced("Checking the record", places):
        envelope, entry = _old_entry(unchecked, place, file.version)
        old.survey(entry, envelope.channel, private=envelope.private)
        if len(old.scenes) > MOST_SCENES:
            raise Refusal(f"That file is over the limit of {MOST_SCENES:,} threads and channels.")
    channel = old.see_table([*file.offstage, *file.seats], [*file.fights, *file.calls])

    journal = context.spool()
    async for place in context.paced("Converting the record", places):
        envelope, entry = _old_entry(unchecked, place, file.version)
        story, concerns = old.convert(entry)
        fields = vars(envelope) | {"number": entry.number, "story": story, "concerns": concerns}
        journal.add(PastEntry.model_validate(fields).model_dump_json(exclude_defaults=True).encode())
    cast = {seat.id: seat.character for seat in (*file.seats, *file.offstage)}
    game = SYSTEMS[file.system]()
    drafts = {
        who: old_characters.draft(game, cast[who], draft) for who, draft in file.drafts.items() if who in cast
    }
    seats = old_names.seats_told_apart(file.seats)
    return Incoming(file.but(channel=channel, scenes=old.scenes, drafts=drafts, seats=seats), journal)
