"""Reading and checking the files of an export, of any version. It changes nothing, so no table waits for it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from bot.engine.caller import Upload
from bot.engine.context import Context
from bot.engine.records import for_system
from bot.features.campaigns.arrivals import Arrivals
from bot.features.campaigns.table_file import (
    MOST_MIB,
    MOST_SCENES,
    SCENE,
    FilePart,
    PastEntry,
    TableFile,
    UncheckedEntry,
)
from bot.features.campaigns.unpacking import ExportFile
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
from rules.play import definitions

_FIRST_WITH_CONCERNS = 3  # Of the versions.


@dataclass(frozen=True)
class Incoming:
    """This is an export that has been checked, and upgraded if it was old."""

    heading: FilePart  # For a campaign it is a `TableFile`. Its entries aren't in it.
    journal: Arrivals


@dataclass(frozen=True)
class _UploadedPart:
    name: str
    heading: FilePart
    checked: range  # The positions of its first entries, among the arrivals.
    unchecked: range  # Those of the rest, in their spool.


async def read(context: Context, files: Sequence[Upload]) -> Incoming:
    """Read the parts of one export, given in any order. Refuse what is unsound, or too large to keep."""
    for upload in files:
        uploads.require_size(upload, MOST_MIB)
    arrivals, unchecked = Arrivals(context.spool()), context.spool()
    room = await _room(context)
    parts = []
    for upload in files:
        parts.append(await _read_part(context, upload, arrivals, unchecked, room))
    parts.sort(key=lambda part: part.heading.part)
    _require_one_export(parts)
    _require_every_part(parts)

    heading = parts[0].heading
    if heading.version < _FIRST_WITH_CONCERNS and isinstance(heading, TableFile):
        incoming = await _converted(context, heading, unchecked)
    else:
        incoming = await _checked(context, parts, arrivals, unchecked)
    _require_room(context, incoming.journal.size, room)
    return incoming


async def _checked(
    context: Context, parts: list[_UploadedPart], arrivals: Arrivals, unchecked: Spool
) -> Incoming:
    """Validate the entries that have waited, and put them all in the order of their parts."""
    order: list[int] = []
    for part in parts:
        order += part.checked
        async for position in context.paced("Checking the record", part.unchecked):
            arrivals.add(uploads.validated_json(PastEntry, unchecked.read(position), f"journal.{len(order)}"))
            order.append(len(arrivals) - 1)
    arrivals.rearrange(order)
    heading = parts[0].heading
    if isinstance(heading, TableFile):
        _require_private_scenes(heading, arrivals.private_places)
    return Incoming(heading, arrivals)


def _require_private_scenes(file: TableFile[Character], private_places: set[int]) -> None:
    """Without its scene, a private thread's fight and calls would go on in public."""
    for channel in private_places:
        if not file.is_private(channel):
            raise Refusal(
                f"That file isn't a sound Woundkeeper export: it has private entries from {channel}, "
                "which isn't among its private “scenes”."
            )


async def _room(context: Context) -> int | None:
    """Give how many bytes this server has left for imports, or None if there is no limit."""
    database = context.database
    if not database.mib_per_server:
        return None
    used = await queries.usage(database, context.caller.guild or 0)
    return writer.most_with_imports(database.mib_per_server) - used


def _require_room(context: Context, size: int, room: int | None) -> None:
    if room is not None and size > room:
        raise writer.no_room_to_import(context.database.mib_per_server)


async def _read_part(
    context: Context, upload: Upload, arrivals: Arrivals, unchecked: Spool, room: int | None
) -> _UploadedPart:
    """Take in a file's entries. Any that aren't as this release writes them wait until its version is known."""
    file = await ExportFile.of(upload.name, await upload.read())
    pace = context.pace("Checking the file", file.size)
    first_arrival = len(arrivals)
    for written in file.entries_as_written():
        await pace.reach(file.done)
        if written:
            arrivals.add(*written)
            _require_room(context, arrivals.size, room)
    checked = range(first_arrival, len(arrivals))

    first = len(unchecked)
    whole: Any = None
    with uploads.blaming_its_maker(is_ours=file.is_ours):
        for fragment, value in file.the_rest():
            await pace.reach(file.done)
            if fragment is Fragment.ITEM:
                entry = uploads.as_json(value)
                uploads.validated_json(
                    UncheckedEntry, entry, f"journal.{len(checked) + len(unchecked) - first}"
                )
                unchecked.add(entry)
                _require_room(context, arrivals.size + unchecked.size, room)
            elif fragment is Fragment.THE_REST:
                whole = value
    heading = await _checked_heading(context, whole)
    return _UploadedPart(upload.name, heading, checked, unchecked=range(first, len(unchecked)))


async def _checked_heading(context: Context, whole: Any) -> FilePart:
    """Validate all of a part but its entries. A campaign's first part is upgraded beforehand."""
    is_a_scene = isinstance(whole, dict) and whole.get("format") == SCENE
    heading = uploads.heading_of_export(whole, "scene" if is_a_scene else "table")
    if is_a_scene or whole.get("part", 1) != 1:
        return uploads.validated(FilePart, whole)
    with uploads.refusing_damage("its fight"):
        old_fights.upgrade_table_file(whole, heading.version)
    with uploads.refusing_damage("a character"):
        old_characters.upgrade_table_file(whole)
    file = uploads.validated(for_system(TableFile, heading.system), whole)
    async for field in context.paced("Checking the file", list(TableFile.model_fields)):
        bounded_json.check_counts(file.model_dump(mode="json", include={field}))
    return await asyncio.to_thread(_with_rules_checked, file)


def _with_rules_checked(file: TableFile[Character]) -> TableFile[Character]:
    """Refuse a campaign whose own rules, or draft of them, couldn't be played."""
    if file.setup.changes:
        changes = definitions.checked_changes(SYSTEMS[file.system], file.setup.changes)
        file = file.but(setup=file.setup.but(changes=changes))
    draft = file.rules_draft
    if draft is None:
        return file
    system = SYSTEMS[names.whole(draft.system, SYSTEMS, "system")]
    draft = draft.but(system=system.key, changes=definitions.checked_changes(system, draft.changes))
    uploads.validated(system.house_type, draft.house or {}, "rules_draft.house")
    for gear in draft.gear:
        definitions.homebrew(system(changes=draft.changes), gear.kind, gear.name, gear.stats)
    return file.but(rules_draft=draft)


def _require_one_export(parts: list[_UploadedPart]) -> None:
    """Refuse parts of different exports, or one part twice. They have to be in order."""
    first = parts[0]
    for earlier, part in pairwise(parts):
        if part.heading.export != first.heading.export or part.heading.format != first.heading.format:
            raise Refusal(f"{first.name} and {part.name} come from different exports. Give the parts of one.")
        if part.heading.part == earlier.heading.part:
            raise Refusal(f"{earlier.name} and {part.name} are the same part. Give each once.")


def _require_every_part(parts: list[_UploadedPart]) -> None:
    """Refuse if a part is missing before the last of these, or if that says that another follows."""
    given = {part.heading.part for part in parts}
    last = parts[-1].heading
    last_needed = last.part
    if last.more:
        last_needed += 1
    last_needed = min(last_needed, len(parts) + 10)  # A file can give itself any number.
    missing = [str(number) for number in range(1, last_needed + 1) if number not in given]
    if missing:
        raise Refusal(
            f"That export has several files, and you left out part {names.listing(missing)}. "
            "Give them all to one /table import, as file, file2 and so on."
        )


# Versions 1 and 2


def _old_entry(unchecked: Spool, position: int, version: int) -> tuple[UncheckedEntry, OldEntry]:
    """Give an entry as the file has it, and as the upgrade takes it. Refuse a damaged story."""
    envelope = UncheckedEntry.model_validate_json(unchecked.read(position))
    path = f"journal.{position}.story"
    try:
        with uploads.refusing_damage(path):
            story, leftovers = old_stories.read(envelope.story, version)
    except ValidationError as error:
        raise uploads.unsound(error, {"data": envelope.story}, path) from None
    entry = OldEntry(
        number=position + 1,
        actor=envelope.actor,
        actor_name=envelope.actor_name,
        undone=envelope.undone,
        story=story,
        leftovers=leftovers,
    )
    return envelope, entry


async def _converted(context: Context, file: TableFile[Character], unchecked: Spool) -> Incoming:
    """Convert an old campaign. Its journal is read twice: to learn who was who, and then to rewrite it."""
    game = SYSTEMS[file.system]()
    old = OldCampaign(game, file.gms)
    positions = range(len(unchecked))
    async for position in context.paced("Checking the record", positions):
        envelope, entry = _old_entry(unchecked, position, file.version)
        old.survey(entry, envelope.channel, private=envelope.private)
        if len(old.scenes) > MOST_SCENES:
            raise Refusal(f"That file is over the limit of {MOST_SCENES:,} threads and channels.")
    channel = old.see_table([*file.offstage, *file.seats], [*file.fights, *file.calls])

    journal = Arrivals(context.spool())
    async for position in context.paced("Converting the record", positions):
        envelope, entry = _old_entry(unchecked, position, file.version)
        story, concerns = old.convert(entry)
        fields = vars(envelope) | {"number": entry.number, "story": story, "concerns": concerns}
        journal.add(PastEntry.model_validate(fields))

    cast = {seat.id: seat.character for seat in (*file.seats, *file.offstage)}
    drafts = {}
    for who, draft in file.drafts.items():
        if who in cast:
            drafts[who] = old_characters.draft(game, cast[who], draft)
    seats = old_names.seats_told_apart(file.seats)
    heading = file.but(channel=channel, scenes=old.scenes, drafts=drafts, seats=seats)
    return Incoming(heading, journal)
