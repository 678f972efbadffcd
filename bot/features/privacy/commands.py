"""The /privacy commands."""

import asyncio
import gzip
import json
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import runs
from bot.engine.reply import Amendment, Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Part, Row, Story
from bot.features import staff
from bot.features.fights import prompts
from bot.features.files import uploads
from bot.features.files.table_files import PastEntry
from bot.features.privacy import erasing
from bot.storage import queries
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import SYSTEMS, Line, Refusal
from rules.core import names
from rules.core.results import Tone


@dataclass(frozen=True)
class ForgetMe(ComponentAction):
    name = "forgetme"


async def export(runner: Runner, caller: Caller) -> Reply:
    async def held(context: Context) -> Any:
        entries = [entry for entry in await context.journal.whole() if _is_by(entry, caller.user)]
        return {
            "channel": str(context.table.id),
            "system": context.game.key,
            "gm": context.is_gm,
            "characters": [
                seat.character.model_dump(mode="json") for seat in context.table.players.owned_by(caller.user)
            ],
            "unfinished_changes": {
                seat.character.name: draft
                for seat in context.table.players.owned_by(caller.user)
                if (draft := context.table.draft_of(seat))
            },
            "away": absence.model_dump() if (absence := context.table.absences.get(caller.user)) else None,
            "journal": await asyncio.to_thread(lambda: [_own_entry(context, entry) for entry in entries]),
        }

    found = {
        "format": "woundkeeper-person",
        "version": uploads.VERSION,
        "person": str(caller.user),
        "saved_rolls": await queries.saved_rolls(runner.database, caller.user),
        "bestiary": {
            system: [json.loads(text)["data"] for text in saved.values()]
            for system in SYSTEMS
            if (saved := await queries.bestiary(runner.database, caller.user, system))
        },
        "tables": [
            await runner.read(_at(caller, table), held)
            for table in await queries.mentioning(runner.database, caller.user)
        ],
    }
    name, data = "my-data.json", json.dumps(found, indent=1, ensure_ascii=False).encode()
    if len(data) > caller.upload_limit:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    if len(data) > caller.upload_limit:
        raise Refusal("Your data is more than Discord lets the bot upload. Ask the bot's host for it.")
    return Reply(Story("Everything that the bot holds of yours"), private=True, files=((name, data),))


def _is_by(entry: Entry, person: int) -> bool:
    """Someone else may have added their message to the record."""
    return entry.actor == person or (str(person) in entry.story and STORY.read(entry.story).writer == person)


def _own_entry(context: Context, entry: Entry) -> dict[str, Any]:
    # The raw dice of a command include those of any hidden NPC in it, and the story has the rest.
    return PastEntry.of(entry, context.read(entry)).model_dump(
        mode="json", exclude={"thrown"}, exclude_defaults=True
    )


async def delete(runner: Runner, caller: Caller, confirm: bool | None) -> Reply:
    held = await queries.mentioning(runner.database, caller.user)
    warnings: list[Row] = []
    for table in held:
        warnings += await runner.read(_at(caller, table), _warn_only_gm)
    if not confirm:
        lines: tuple[Part, ...] = (
            Line(
                "",
                "Your characters, saved rolls, bestiary, GM roles, posts and words go, in every server.",
            ),
            *warnings,
            Row("It can't be undone. To keep a copy, first use", command="/privacy export"),
        )
        button = Button("Delete my data", ForgetMe(), danger=True)
        return Reply(Story("Delete your data?", lines, Tone.GRAVE), private=True, buttons=(button,))

    notices: list[tuple[int, Reply]] = []
    posts: list[Amendment] = []
    for done, table in enumerate(held):
        try:
            async with runner.hold(_at(caller, table)) as context:
                posted = await queries.posted_by(runner.database, table, caller.user)
                await erasing.erase(context, caller.user)
        except Refusal as refusal:
            raise Refusal(
                f"{names.counted(done, 'table')} of {len(held)} done. At the next: {refusal}"
            ) from None
        posts += [Amendment(message.entry, None, (message,)) for message in posted]
        notices += [(fight.channel, prompts.prompt(context.table, fight)) for fight in prompts.untold(context)]
    await caller.waiting.keep_open()
    await runner.database.write(
        [(write, (caller.user,)) for write in (Write.FORGET_ROLLS, Write.FORGET_BESTIARY)]
    )
    await runner.database.scrub()
    lines = (Line("", f"It is gone from {names.counted(len(held), 'table')}."),)
    if posts:
        lines += (
            Line("", f"The bot is deleting {names.counted(len(posts), 'message')} that you posted by it."),
        )
    lines += (Line("", "Other messages in Discord stay until they are deleted there."), *warnings)
    story = Story("Your data is deleted", lines)
    return Reply(story, private=True, saved=True, elsewhere=tuple(notices), amended=tuple(posts))


@runs(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, True)


def _at(caller: Caller, table: int) -> Caller:
    return replace(caller, channel=table, parent=None)


async def _warn_only_gm(context: Context) -> list[Row]:
    if context.table.gms != (context.caller.user,):
        return []
    what_follows = await staff.what_follows_with_no_gm(context)
    return [Row(f"Without you, this table has no GM. {what_follows}", "⚠️", channels=(context.table.id,))]
