"""A person's own data: handing it over, and deleting it everywhere."""

import asyncio
import gzip
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.caller import Caller
from bot.engine.changes import CHANGES
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import runs
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Row, Story
from bot.features.files import uploads
from bot.features.files.table_files import PastEntry
from bot.storage import queries
from bot.storage.journal import Entry
from bot.storage.writes import Statement, Write
from rules import Line, Refusal
from rules.core import names
from rules.core.results import Tone

GONE = "[deleted]"

_KEPT_AS_IS = {"tone", "dice", "audience", "goal_audience", "mark"}


@dataclass(frozen=True)
class ForgetMe(ComponentAction):
    name = "forgetme"


async def export(runner: Runner, caller: Caller) -> Reply:
    async def held(context: Context) -> Any:
        entries = [entry for entry in await context.journal.whole() if entry.actor == caller.user]
        return {
            "channel": str(context.table.id),
            "system": context.game.key,
            "gm": context.is_gm,
            "characters": [
                seat.character.model_dump(mode="json") for seat in context.table.owned_by(caller.user)
            ],
            "journal": await asyncio.to_thread(lambda: [_own_entry(context, entry) for entry in entries]),
        }

    found = {
        "format": "woundkeeper-person",
        "version": uploads.VERSION,
        "person": str(caller.user),
        "saved_rolls": await queries.saved_rolls(runner.database, caller.user),
        "tables": [
            await runner.read(replace(caller, channel=table, parent=None), held)
            for table in await queries.mentioning(runner.database, caller.user)
        ],
    }
    name, data = "my-data.json", json.dumps(found, indent=1, ensure_ascii=False).encode()
    if len(data) > caller.upload_limit:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    if len(data) > caller.upload_limit:
        raise Refusal("Your data is more than Discord lets the bot upload. Ask the bot's host for it.")
    return Reply(Story("Everything that the bot holds of yours"), private=True, files=((name, data),))


def _own_entry(context: Context, entry: Entry) -> dict[str, Any]:
    # The raw dice of a command include those of any hidden NPC in it, and the story has the rest.
    return PastEntry.of(entry, context.read(entry)).model_dump(
        mode="json", exclude={"thrown"}, exclude_defaults=True
    )


async def delete(runner: Runner, caller: Caller, confirm: bool | None) -> Reply:
    if not confirm:
        lines = (
            Line(
                "",
                "Your characters, saved rolls, GM roles and journal entries go, "
                "at every table in every server.",
            ),
            Row("It can't be undone. To keep a copy, first use", command="/privacy export"),
        )
        button = Button("Delete my data", ForgetMe(), danger=True)
        return Reply(Story("Delete your data?", lines, Tone.GRAVE), private=True, buttons=(button,))

    held = await queries.mentioning(runner.database, caller.user)
    for done, table in enumerate(held):
        try:
            async with runner.hold(replace(caller, channel=table, parent=None)) as context:
                await _forget(context, caller.user)
        except Refusal as refusal:
            raise Refusal(
                f"{names.counted(done, 'table')} of {len(held)} done. At the next: {refusal}"
            ) from None
    await runner.database.write([(Write.FORGET_ROLLS, (caller.user,))])
    await runner.database.scrub()
    line = Line(
        "",
        f"It is gone from {names.counted(len(held), 'table')}. Messages in Discord stay until deleted there.",
    )
    return Reply(Story("Your data is deleted", (line,)), private=True, saved=True)


@runs(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, True)


async def _forget(context: Context, person: int) -> None:
    table, entries = context.table, await context.journal.whole()
    owned = table.owned_by(person)
    for seat in owned:
        table.remove(seat)
        for fight in table.fights:
            table.put_fight(fight.but(order=fight.order.leave(seat.id)))
    table.choose(person, None)
    if person in table.gms:
        table.gms = tuple(gm for gm in table.gms if gm != person)
    own_names = {seat.character.name for seat in owned}
    survivors = {seat.character.name for seat in table.seats.values()}
    context.writes += await asyncio.to_thread(_redactions, entries, person, own_names, survivors)
    context.writes += [
        (Write.DROP_ENTRY, (table.id, entry.number)) for entry in entries if entry.actor == person
    ]


def _redactions(entries: list[Entry], person: int, own_names: set[str], survivors: set[str]) -> list[Statement]:
    """Take the person and their characters out of other people's entries."""
    holding = set()
    for entry in entries:
        if entry.actor == person:
            own_names.add(entry.actor_name)
        if entry.before and str(person) in entry.before:
            holding.add(entry.number)
            rows = (json.loads(c.before)["data"] for c in CHANGES.read(entry.before).values() if c.before)
            own_names |= {row["character"]["name"] for row in rows if row.get("owner") == person}
    own_names -= survivors
    # Survivors' names are matched too, so that "Guard" isn't found inside "Guard Captain".
    known = sorted(own_names | survivors, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)")

    def redact(text: str) -> str:
        return pattern.sub(lambda found: GONE if found[0] in own_names else found[0], text)

    redactions: list[Statement] = []
    for entry in entries:
        if entry.actor != person:
            story = json.loads(entry.story)
            cleaned = _cleaned(story, person, redact)
            if cleaned != story or entry.number in holding:
                before = None if entry.number in holding else entry.before
                text = STORY.dump(STORY.read(json.dumps(cleaned)))
                redactions.append(
                    (
                        Write.REDACT_ENTRY,
                        (entry.actor, entry.actor_name, text, entry.thrown, before, entry.table, entry.number),
                    )
                )
    return redactions


def _cleaned(value: Any, person: int, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {
            key: item if key in _KEPT_AS_IS else _cleaned(item, person, redact) for key, item in value.items()
        }
    if isinstance(value, list):
        return [_cleaned(item, person, redact) for item in value if item != person]
    return redact(value) if isinstance(value, str) else value
