"""A whole campaign going out to files, or a private scene that only its players may export."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from bot.engine import knowledge, permissions, portraits, sheet_secrets
from bot.engine.caller import Caller
from bot.engine.concerns import Concerns
from bot.engine.context import Context
from bot.engine.downtime_records import GmNote
from bot.engine.records import Absence, AnySeat, Draft, GoingOn, Props, Scene, for_system
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.campaigns import parts, table_file
from bot.features.campaigns.table_file import MOST_PARTS, SCENE, TABLE, FilePart, Format, PastEntry, TableFile
from bot.features.tables import server_tables
from bot.features.uploads import picture_files, uploads
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from rules import Line
from rules.basics import names
from rules.core.steps import Mark


async def export(runner: Runner, caller: Caller) -> list[Reply]:
    """Give a GM the whole campaign, and a player those of their private scenes here that had no GM."""
    context = await runner.load(caller)
    own_scenes = [channel for channel in _without_a_gm(context.table) if channel in context.private_places]
    if not own_scenes:
        permissions.require_gm(context, "export the table")
    await runner.gate.admit(caller)
    if not context.is_gm:
        replies = []
        for channel in own_scenes:
            replies += await _scene(context, channel)
        return replies
    async with runner.hold(caller) as context:  # So that the journal agrees with the characters.
        return await campaign(context)


def _without_a_gm(table: Table) -> list[int]:
    """List the channels of the private scenes in which no GM took part."""
    channels = []
    for channel, scene in table.scenes.by_channel.items():
        if scene.private and not scene.with_gm and not scene.moved_to:
            channels.append(channel)
    return channels


def _closed_to_the_caller(context: Context) -> set[int]:
    """Give the channels of the private scenes that had no GM, and that the caller has no part in."""
    closed = set()
    for channel in _without_a_gm(context.table):
        is_a_member = context.caller.user in context.table.scenes.by_channel[channel].members
        if channel not in context.private_places and not is_a_member:
            closed.add(channel)
    return closed


async def campaign(context: Context) -> list[Reply]:
    """Give a GM the campaign, with a private reply for each file. Players' own private scenes are left out."""
    permissions.require_gm(context, "export the table")
    table, scenes = context.table, context.table.scenes
    left_out = _closed_to_the_caller(context)

    def whole(entry: Entry) -> bytes | None:
        channel = scenes.now_at(entry.channel)
        if channel in left_out:
            return None
        if channel != entry.channel:
            entry = entry._replace(channel=channel)
        if '"unsent":' not in entry.story:
            return table_file.as_stored(entry)
        return PastEntry.of(entry, replace(STORY.read(entry.story), unsent="")).as_json()

    entries = _journal(context, whole)
    first = _table_file(context, left_out)
    in_use = portraits.pictures_in(first.model_dump_json())
    first = first.but(pictures=await picture_files.for_a_file(context.database, in_use))

    def heading(part: int) -> FilePart:
        return first if part == 1 else _heading(context, TABLE, part)

    files = await parts.write(context, "campaign", heading, entries)
    lines: list[Passage] = [
        Line("", "It holds the table's secrets, so keep it from players. /table import brings it in anywhere.")
    ]
    if left_out:
        scenes_left_out = names.counted(len(left_out), "private scene")
        advice = (
            "in which no GM took part. Its players can run /table export in its thread, "
            "and /character export for what they put on their sheets there."
        )
        lines.append(Line("Left out", f"{scenes_left_out} {advice}", mark=Mark.WARNING))
    return _replies(f"The whole campaign of {server_tables.name_of(table)}", lines, files)


async def _scene(context: Context, channel: int) -> list[Reply]:
    """Export one private scene, with only what the caller could read in a log."""
    scenes = context.table.scenes

    def as_they_see_it(entry: Entry) -> bytes | None:
        if scenes.now_at(entry.channel) != channel:
            return None
        whole = STORY.read(entry.story)
        story = knowledge.shown(context, entry, whole)
        past = PastEntry.of(entry, story)
        thrown = past.thrown if story == whole else []
        return past.but(concerns=_only_those_named(past.concerns, story), thrown=thrown).as_json()

    entries = _journal(context, as_they_see_it)
    files = await parts.write(context, "scene", lambda part: _heading(context, SCENE, part), entries)
    name = scenes.by_channel[channel].name
    lines: list[Passage] = [
        Line("", "No GM took part in it, so a GM's export leaves it out."),
        Pointer("What was put on a sheet there travels only with", command="/character export"),
        Pointer("To bring it into a private thread of the campaign, give it there to", command="/table import"),
    ]
    return _replies(f"Your private scene {name}".strip(), lines, files)


def _only_those_named(concerns: Concerns, story: Story) -> Concerns:
    """Keep only those whom the story names, and nothing of what was done to them."""
    named = story.named()
    characters = []
    for concern in concerns.characters:
        if concern.name in named:
            characters.append(concern.mention)
    people = {person: name for person, name in concerns.people.items() if person in named}
    return Concerns(tuple(characters), people)


async def _journal(context: Context, exported: Callable[[Entry], bytes | None]) -> AsyncIterator[bytes]:
    """Give the JSON that `exported` makes of each entry, oldest first. None leaves an entry out."""
    await context.database.flush()
    pace = context.pace("Reading the record", context.last_entry)
    async for entry in context.journal.oldest_first():
        await pace.reach(entry.number)
        if past := exported(entry):
            yield past


def _replies(title: str, lines: list[Passage], files: list[tuple[str, Spool]]) -> list[Reply]:
    """Make a reply for each file, since the upload limit is on a whole message."""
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


def _heading(context: Context, kind: Format, part: int) -> FilePart:
    return FilePart(
        format=kind,
        version=uploads.VERSION,
        system=context.game.key,
        export=context.caller.interaction,
        part=part,
        journal=(),
    )


def _table_file(context: Context, left_out: set[int]) -> FilePart:
    """Make a campaign's first part, as yet without its entries and pictures."""
    table = context.table
    cast = [_with_its_scenes(table, seat, left_out) for seat in table.everyone.values()]
    on_stage, offstage = [], []
    for seat in cast:
        if seat.scene is None:
            on_stage.append(seat)
        elif seat.scene:
            offstage.append(seat)
    return for_system(TableFile, context.game.key)(
        **vars(_heading(context, TABLE, part=1)),
        channel=table.home,
        setup=table.setup,
        rules_draft=table.rules_draft,
        gms=table.gms,
        narrators_prefix=table.narrators_prefix,
        serial=table.serial.but(last_entry=table.last_entry),
        seats=tuple(on_stage),
        offstage=tuple(offstage),
        drafts=_drafts(table, cast),
        whereabouts=_whereabouts(table, on_stage, left_out),
        counters=table.seen_from(table.home).props.counters,
        props=_props(table),
        active=_active(table, cast),
        away=_absences(table, left_out),
        scenes=_scenes(table, left_out),
        fights=tuple(_in_its_scene(table, fight) for fight in table.fights),
        calls=tuple(_in_its_scene(table, call) for call in table.calls.values()),
        calendar=table.calendar if table.has_a_calendar else None,
        shops={table.scenes.now_at(scene): shop for scene, shop in table.shops.items()},
        gm_notes={seat.id: GmNote(text=table.gm_note_on(seat)) for seat in cast if table.gm_note_on(seat)},
    )


def _with_its_scenes(table: Table, seat: AnySeat, left_out: set[int]) -> AnySeat:
    """A scene that has been placed is known by its new place. One that is left out keeps its secrets."""
    now_at = table.scenes.now_at

    def is_exported(scene: int) -> bool:
        return now_at(scene) not in left_out

    character = sheet_secrets.without(seat, is_exported)
    secrets = {key: now_at(scene) for key, scene in seat.secrets.items() if is_exported(scene)}
    told = {key: count for key, count in seat.told.items() if key in secrets}
    if seat.scene:
        seat = seat.but(scene=now_at(seat.scene))
    return seat.but(secrets=secrets, told=told, character=character)


def _drafts(table: Table, cast: list[AnySeat]) -> dict[int, Draft]:
    drafts = {}
    for seat in cast:
        if draft := table.draft_of(seat):
            drafts[seat.id] = draft
    return drafts


def _whereabouts(table: Table, on_stage: list[AnySeat], left_out: set[int]) -> dict[int, int]:
    """Give the place of each character who is neither in the table's channel nor in a scene left out."""
    places = {}
    for seat in on_stage:
        place = table.place_of(seat)
        if place != table.home and place not in left_out:
            places[seat.id] = place
    return places


def _props(table: Table) -> dict[int, Props]:
    """Give each scene's own props, by the place where that scene is now."""
    props = {}
    for scene in table.props_by_scene:
        place = table.scenes.now_at(scene)
        props[place] = table.seen_from(place).own_props
    return props


def _active(table: Table, cast: list[AnySeat]) -> dict[int, int]:
    """Give the number of the character whom each GM or owner usually plays, if there is one."""
    owners = {seat.owner for seat in cast if seat.owner is not None}
    active = {}
    for person in sorted(owners.union(table.gms)):
        if seat := table.active(person):
            active[person] = seat.id
    return active


def _absences(table: Table, left_out: set[int]) -> dict[int, Absence]:
    """Give each person's absence. One that began in a scene that is left out moves to the table's channel."""
    absences = {}
    for person, absence in table.absences.items():
        if absence.channel in left_out:
            absences[person] = absence.but(channel=table.home)
        else:
            absences[person] = absence
    return absences


def _scenes(table: Table, left_out: set[int]) -> dict[int, Scene]:
    """Give the scenes without what says where each is in this server.

    One that has been placed is part of its new place.
    """
    found = {}
    for channel, scene in table.scenes.by_channel.items():
        if not scene.moved_to and channel not in left_out:
            found[channel] = scene.but(parent=None, gone=False, lodgers=())
    return found


def _in_its_scene(table: Table, record: GoingOn) -> GoingOn:
    """A fight or a call may be going on in the table's channel only until its own scene is placed."""
    if channel := table.scenes.lodging_from(record.key):
        return record.but(channel=channel)
    return record
