"""A whole campaign going out to files, or a private scene that only its players may export."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine import knowledge, permissions, portraits, sheet_secrets
from bot.engine.caller import Caller
from bot.engine.concerns import Concerns
from bot.engine.context import Context
from bot.engine.records import Absence, AnySeat, GoingOn, Scene, holding
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.campaigns import parts
from bot.features.campaigns.table_file import MOST_PARTS, FilePart, PastEntry, TableFile
from bot.features.tables import server_tables
from bot.features.uploads import picture_files, uploads
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from rules import Line
from rules.basics import names
from rules.core.steps import Mark


async def export(runner: Runner, caller: Caller) -> list[Reply]:
    context = await runner.load(caller)
    own_scenes = [channel for channel in _without_a_gm(context.table) if channel in context.private_places]
    if not own_scenes:
        permissions.require_gm(context, "export the table")
    await runner.gate.admit(caller)
    if not context.is_gm:
        return [reply for channel in own_scenes for reply in await _scene(context, channel)]
    async with runner.hold(caller) as context:  # So that the journal agrees with the characters.
        return await campaign(context)


def _without_a_gm(table: Table) -> list[int]:
    """The private scenes in which no GM took part."""
    scenes = table.scenes.by_channel
    return [
        channel for channel, scene in scenes.items() if scene.private and not (scene.with_gm or scene.moved_to)
    ]


async def campaign(context: Context) -> list[Reply]:
    permissions.require_gm(context, "export the table")
    table, scenes = context.table, context.table.scenes
    left_out = set()
    for channel in _without_a_gm(table):
        if (
            channel not in context.private_places
            and context.caller.user not in scenes.by_channel[channel].members
        ):
            left_out.add(channel)

    def whole(entry: Entry) -> PastEntry | None:
        channel = scenes.now_at(entry.channel)
        if channel in left_out:
            return None
        return PastEntry.of(entry._replace(channel=channel), replace(STORY.read(entry.story), unsent=""))

    entries = await _journal(context, whole)
    first = _state(context, left_out)
    in_use = portraits.pictures_in(first.model_dump_json())
    first = first.but(pictures=await picture_files.for_a_file(context.database, in_use))
    files = await parts.write(
        context, "campaign", lambda part: first if part == 1 else _heading(context, "campaign", part), entries
    )
    lines: list[Passage] = [
        Line("", "It holds the table's secrets, so keep it from players. /table import brings it in anywhere.")
    ]
    if left_out:
        scenes_left_out = names.counted(len(left_out), "private scene")
        advice = "in which no GM took part. Its players can run /table export in its thread."
        lines.append(Line("Left out", f"{scenes_left_out} {advice}", mark=Mark.WARNING))
    return _replies(f"The whole campaign of {server_tables.name_of(table)}", lines, files)


async def _scene(context: Context, channel: int) -> list[Reply]:
    """It has only what the caller could read in a log."""
    scenes = context.table.scenes

    def as_they_see_it(entry: Entry) -> PastEntry | None:
        if scenes.now_at(entry.channel) != channel:
            return None
        whole = STORY.read(entry.story)
        story = knowledge.shown(context, entry, whole)
        past = PastEntry.of(entry, story)
        named = story.named()
        characters = tuple(concern.mention for concern in past.concerns.characters if concern.name in named)
        people = {person: name for person, name in past.concerns.people.items() if person in named}
        thrown = past.thrown if story == whole else []
        return past.but(concerns=Concerns(characters, people), thrown=thrown)

    entries = await _journal(context, as_they_see_it)
    files = await parts.write(context, "scene", lambda part: _heading(context, "scene", part), entries)
    name = scenes.by_channel[channel].name
    lines: list[Passage] = [
        Line("", "No GM took part in it, so a GM's export leaves it out."),
        Pointer("To bring it into a private thread of the campaign, give it there to", command="/table import"),
    ]
    return _replies(f"Your private scene {name}".strip(), lines, files)


async def _journal(context: Context, exported: Callable[[Entry], PastEntry | None]) -> Spool:
    await context.database.flush()
    spool, pace = context.spool(), context.pace("Reading the record", context.entries)
    async for entry in context.journal.oldest_first():
        await pace.reach(entry.number)
        if past := exported(entry):
            spool.add(past.model_dump_json(exclude_defaults=True).encode())
    return spool


def _replies(title: str, lines: list[Passage], files: list[tuple[str, Spool]]) -> list[Reply]:
    """A message for each file, since the upload limit is on a whole message."""
    story = Story(title, tuple(lines))
    if len(files) == 1:
        return [Reply(story, private=True, files=(files[0],))]
    advice = f"Keep all {len(files)} files, and give them to one /table import, as file, file2 and so on."
    if len(files) > MOST_PARTS:
        advice = (
            f"An import takes at most {MOST_PARTS} files. For fewer, export where the upload limit is higher."
        )
    replies = []
    for number, file in enumerate(files, 1):
        told = replace(story, title=f"{title}, part {number} of {len(files)}", lines=(*lines, Line("", advice)))
        replies.append(Reply(told, private=True, files=(file,)))
    return replies


def _heading(context: Context, kind: str, part: int) -> FilePart:
    return FilePart(
        format="woundkeeper-scene" if kind == "scene" else "woundkeeper-table",
        version=uploads.VERSION,
        system=context.game.key,
        export=context.caller.interaction,
        part=part,
        journal=(),
    )


def _state(context: Context, left_out: set[int]) -> FilePart:
    table = context.table
    cast = [_with_its_scenes(table, seat, left_out) for seat in table.everyone.values()]
    on_stage = [seat for seat in cast if seat.scene is None]
    people = {*table.gms, *(seat.owner for seat in cast if seat.owner is not None)}
    places = {seat.id: table.place_of(seat) for seat in on_stage}
    fights = [_in_its_scene(table, fight) for fight in table.fights]
    return holding(TableFile, context.game.key)(
        **vars(_heading(context, "campaign", 1)),
        channel=table.home,
        setup=table.setup,
        gms=table.gms,
        serial=table.serial.but(last_entry=table.last_entry),
        seats=tuple(on_stage),
        offstage=tuple(seat for seat in cast if seat.scene),
        drafts={seat.id: draft for seat in cast if (draft := table.draft_of(seat))},
        whereabouts={
            who: place for who, place in places.items() if place != table.home and place not in left_out
        },
        counters=table.seen_from(table.home).props.counters,
        props={
            place: table.seen_from(place).own_props for place in map(table.scenes.now_at, table.props_by_scene)
        },
        active={person: seat.id for person in sorted(people) if (seat := table.active(person))},
        away={person: _in_sight(table, absence, left_out) for person, absence in table.absences.items()},
        scenes=_scenes(table, left_out),
        fights=tuple(fights),
        calls=tuple(_in_its_scene(table, call) for call in table.calls.values()),
    )


def _with_its_scenes(table: Table, seat: AnySeat, left_out: set[int]) -> AnySeat:
    """A scene that has been placed is known by its new place. One that is left out keeps its secrets."""
    now_at = table.scenes.now_at
    character = sheet_secrets.without(seat, lambda scene: now_at(scene) not in left_out)
    secrets = {key: now_at(scene) for key, scene in seat.secrets.items() if now_at(scene) not in left_out}
    told = {key: count for key, count in seat.told.items() if key in secrets}
    return seat.but(scene=seat.scene and now_at(seat.scene), secrets=secrets, told=told, character=character)


def _in_sight(table: Table, absence: Absence, left_out: set[int]) -> Absence:
    return absence.but(channel=table.home) if absence.channel in left_out else absence


def _scenes(table: Table, left_out: set[int]) -> dict[int, Scene]:
    """Without what says where each is in this server. One that has been placed is part of its new place."""
    found = {}
    for channel, scene in table.scenes.by_channel.items():
        if not scene.moved_to and channel not in left_out:
            found[channel] = scene.but(parent=None, gone=False, lodgers=())
    return found


def _in_its_scene(table: Table, record: GoingOn) -> GoingOn:
    """A fight or a call may be going on in the table's channel only until its own scene is placed."""
    for channel, scene in table.scenes.unplaced().items():
        if record.key in scene.lodgers:
            return record.but(channel=channel)
    return record
