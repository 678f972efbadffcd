"""Everything that the bot holds of one person's, as a file."""

import json
from typing import Any

from bot.engine import knowledge
from bot.engine.caller import Caller
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Story
from bot.features.campaigns.table_file import PastEntry
from bot.features.uploads import packing, picture_files, uploads
from bot.storage import pictures, queries
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from rules import SYSTEMS, Refusal

_ABOUT_IMPORTS = (
    "An entry that is marked as imported came from a file, and so did its table's characters and GMs. "
    "The bot didn't see it happen, and whoever imported it could have edited it."
)
_CLOSING = b"\n]}"


async def export(runner: Runner, caller: Caller) -> Reply:
    await runner.gate.admit(caller)
    context = await runner.load(caller)
    spool = context.spool()
    spool.add(_opening(await _their_own(context), "tables"))
    separator = b"\n"
    held = await queries.mentioning(runner.database, caller.user)
    for number, table in enumerate(held, 1):
        there = await runner.load(caller.at(table))
        if there.table.stored.exists:  # It may be on its way in or out.
            spool.add(separator)
            await _add_table(there, spool, f"Reading table {number} of {len(held)}")
            separator = b",\n"
    spool.add(_CLOSING)
    file = await packing.packed(context, "my-data.json", spool, range(len(spool)), caller.upload_limit)
    if file is None:
        raise Refusal("Your data is more than Discord lets the bot upload. Ask the bot's host for it.")
    return Reply(Story("Everything that the bot holds of yours"), private=True, files=(file,))


def _opening(fields: dict[str, Any], long_list: str) -> bytes:
    """An object whose last field is a list, up to where that list's items go."""
    return json.dumps(fields | {long_list: []}, indent=1, ensure_ascii=False).removesuffix("]\n}").encode()


async def _their_own(context: Context) -> dict[str, Any]:
    database, person = context.database, context.caller.user
    return {
        "format": "woundkeeper-person",
        "version": uploads.VERSION,
        "person": str(person),
        "note": _ABOUT_IMPORTS,
        "pictures": await picture_files.for_a_file(database, await pictures.held_for(database, person)),
        "saved_rolls": await queries.saved_rolls(database, person),
        "bestiary": {
            system: [json.loads(text)["data"] for text in saved.values()]
            for system in SYSTEMS
            if (saved := await queries.bestiary(database, person, system))
        },
    }


async def _add_table(context: Context, spool: Spool, doing: str) -> None:
    table, person = context.table, context.caller.user
    seats, absence = table.players.owned_by(person), table.absences.get(person)
    held = {
        "channel": str(table.id),
        "system": context.game.key,
        "gm": context.is_gm,
        "characters": [
            knowledge.known(context, seat, in_private=True).model_dump(mode="json") for seat in seats
        ],
        "unfinished_changes": {
            seat.character.name: draft.changes for seat in seats if (draft := table.draft_of(seat))
        },
        "away": absence.model_dump() if absence else None,
        "private_threads": [
            scene.name for scene in table.scenes.by_channel.values() if person in scene.members
        ],
    }
    spool.add(_opening(held, "journal"))
    pace, separator = context.pace(doing, context.entries), "\n"
    async for entry in context.journal.oldest_first():
        await pace.reach(entry.number)
        if _is_by(entry, person):
            spool.add((separator + _own_entry(context, entry)).encode())
            separator = ",\n"
    spool.add(_CLOSING)


def _is_by(entry: Entry, person: int) -> bool:
    """Someone else may have added their message to the record."""
    if entry.actor == person:
        return True
    return person in CONCERNS.read(entry.concerns).people and STORY.read(entry.story).author == person


def _own_entry(context: Context, entry: Entry) -> str:
    # The raw dice and the concerns of a command include any hidden NPC's, and the story has the rest.
    past = PastEntry.of(entry, knowledge.story_of(context, entry))
    return past.model_dump_json(indent=1, exclude={"thrown", "concerns"}, exclude_defaults=True)
