"""Everything that the bot holds of one person's, as a file."""

import json
from dataclasses import replace
from typing import Any

from bot.engine import knowledge
from bot.engine.caller import Caller
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Story
from bot.features.campaigns import table_file
from bot.features.campaigns.table_file import PastEntry
from bot.features.uploads import packing, picture_files, uploads
from bot.storage import pictures, queries
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from rules import Refusal

_ABOUT_IMPORTS = (
    "An entry that is marked as imported came from a file, and so did its table's characters and GMs. "
    "The bot didn't see it happen, and whoever imported it could have edited it."
)
_CLOSING = b"\n]}"


async def export(runner: Runner, caller: Caller) -> Reply:
    """Give the caller a file of their data from every table. Refuse if it is too large to upload."""
    await runner.gate.admit(caller)
    context = await runner.load(caller)
    spool = context.spool()
    fields = await _held_outside_tables(context)
    spool.add(_opening(fields, long_list="tables"))
    separator = b"\n"
    tables = await queries.mentioning(runner.database, caller.user)
    for number, table in enumerate(tables, 1):
        there = await runner.load(caller.at(table))
        if there.table.stored.exists:  # It may be on its way in or out.
            spool.add(separator)
            await _add_table(there, spool, doing=f"Reading table {number} of {len(tables)}")
            separator = b",\n"
    spool.add(_CLOSING)
    file = await packing.packed(context, "my-data.json", spool, range(len(spool)), caller.upload_limit)
    if file is None:
        raise Refusal("Your data is more than Discord lets the bot upload. Ask the bot's host for it.")
    return Reply(Story("Everything that the bot holds of yours"), private=True, files=(file,))


def _opening(fields: dict[str, Any], long_list: str) -> bytes:
    """Write an object whose last field is a list, up to where that list's items go."""
    whole = json.dumps(fields | {long_list: []}, indent=1, ensure_ascii=False)
    return whole.removesuffix("]\n}").encode()


async def _held_outside_tables(context: Context) -> dict[str, Any]:
    database, person = context.database, context.caller.user
    held_pictures = await pictures.held_for(database, person)
    return {
        "format": "woundkeeper-person",
        "version": uploads.VERSION,
        "person": str(person),
        "note": _ABOUT_IMPORTS,
        "pictures": await picture_files.for_a_file(database, held_pictures),
        "saved_rolls": await queries.saved_rolls(database, person),
        "bestiary": await _bestiary(context),
    }


async def _bestiary(context: Context) -> dict[str, list[Any]]:
    """Give what the caller has saved, under each game for which they have any."""
    database, person = context.database, context.caller.user
    by_game = {}
    for shelf in await queries.shelves(database, person):
        saved = await queries.bestiary(database, person, shelf)
        by_game[shelf] = [json.loads(text)["data"] for text in saved.values()]
    return by_game


async def _add_table(context: Context, spool: Spool, doing: str) -> None:
    """Write what one table holds of the caller's, ending with their entries. `doing` shows as its progress."""
    spool.add(_opening(_held_in_records(context), long_list="journal"))
    pace = context.pace(doing, context.last_entry)
    separator = b"\n"
    async for entry in context.journal.oldest_first():
        await pace.reach(entry.number)
        if _is_by(entry, context.caller.user):
            spool.add(separator + _own_entry(context, entry))
            separator = b",\n"
    spool.add(_CLOSING)


def _held_in_records(context: Context) -> dict[str, Any]:
    table, person = context.table, context.caller.user
    characters = []
    drafts = {}
    for seat in table.players.owned_by(person):
        character = knowledge.known(context, seat, in_private=True)
        characters.append(character.model_dump(mode="json"))
        if draft := table.draft_of(seat):
            drafts[seat.character.name] = draft.changes
    threads = []
    for scene in table.scenes.by_channel.values():
        if person in scene.members or person in scene.invited:
            threads.append(scene.name)
    absence = table.absences.get(person)
    return {
        "channel": str(table.id),
        "system": context.game.key,
        "gm": context.is_gm,
        "characters": characters,
        "unfinished_changes": drafts,
        "away": absence.model_dump() if absence else None,
        "private_threads": threads,
    }


def _is_by(entry: Entry, person: int) -> bool:
    """Say whether the person made an entry, or wrote a message that someone else added to the record."""
    if entry.actor == person:
        return True
    return person in CONCERNS.read(entry.concerns).people and STORY.read(entry.story).author == person


def _own_entry(context: Context, entry: Entry) -> bytes:
    # The raw dice and the concerns of a command include any hidden NPC's, and the story has the rest.
    if table_file.is_told_whole(entry):
        return table_file.as_stored(entry, is_whole=False)
    whole = STORY.read(entry.story)
    story = knowledge.shown(context, entry, whole)
    if whole.is_blind and entry.is_by(context.caller.user):  # Its result is a secret, but the note is theirs.
        story = replace(story, note=whole.note)
    past = PastEntry.of(entry, story)
    return past.model_dump_json(exclude={"thrown", "concerns"}, exclude_defaults=True).encode()
