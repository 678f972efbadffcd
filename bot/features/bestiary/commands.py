"""The /bestiary commands. All of them answer in private."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from pydantic import Field

from bot.engine import involve, jobs, permissions, portraits
from bot.engine.caller import Upload
from bot.engine.components import ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import holding
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.bestiary import entries
from bot.features.bestiary.entries import MOST_ENTRIES, Bestiary, Encounter
from bot.features.common import groups
from bot.features.uploads import bounded_json, picture_files, uploads
from bot.features.uploads.picture_files import InAFile, Picture
from bot.storage.writes import Write
from bot.upgrades import old_characters
from rules import SYSTEMS, Line, Refusal
from rules.basics import names
from rules.basics.models import Model
from rules.core.model import C, Character
from rules.core.steps import Tone
from rules.play import definitions
from rules.sheets import syntax

MOST_MIB = 8
_MOST_NAMED = 10
_MOST_BYTES_KEPT = 2**20  # Well within a file's limit, so that an export can always be imported.

SavedNpcs = Encounter[Character]


@dataclass(frozen=True)
class ShowBestiary(ComponentAction):
    name = "bestiary"


class BestiaryFile(Model, Generic[C]):
    format: Literal["woundkeeper-bestiary"]
    version: int
    system: str
    entries: tuple[Encounter[C], ...] = Field(min_length=1, max_length=MOST_ENTRIES)
    pictures: InAFile


async def _opened(context: Context) -> Bestiary:
    permissions.require_gm(context, "use a bestiary")
    return await entries.load(context)


async def _file(context: Context, kept: Sequence[SavedNpcs]) -> bytes:
    system = context.game.key
    in_use = portraits.pictures_in(*(entry.model_dump_json() for entry in kept))
    file = holding(BestiaryFile, system)(
        format="woundkeeper-bestiary",
        version=uploads.VERSION,
        system=system,
        entries=tuple(kept),
        pictures=await picture_files.for_a_file(context.database, in_use),
    )
    return file.model_dump_json(exclude_defaults=True).encode()


def _hold_pictures(context: Context, texts: Iterable[str]) -> None:
    """Keep the pictures of all that the bestiary now holds, and no others."""
    key, in_use = (context.caller.user, context.game.key), portraits.pictures_in(*texts)
    if len(in_use) > MOST_ENTRIES:
        raise Refusal(f"A bestiary holds at most {MOST_ENTRIES} uploaded portraits, so nothing was saved.")
    context.writes += [(Write.RELEASE_BESTIARYS_PICTURES, key), (Write.DROP_UNHELD_PICTURES, ())]
    context.writes += [(Write.HOLD_PICTURE_IN_BESTIARY, (*key, digest)) for digest in in_use]


def _store(context: Context, bestiary: Bestiary, new: Sequence[SavedNpcs]) -> list[SavedNpcs]:
    """Gives the entries that these replace."""
    key, texts, replaced = (context.caller.user, bestiary.system), dict(bestiary.texts), []
    for entry in new:
        if old := names.exact(entry.name, bestiary):
            replaced.append(bestiary[old])
            del texts[old]
            context.writes.append((Write.FORGET_ENCOUNTER, (*key, old)))
        texts[entry.name] = entries.stored_as(bestiary.system).dump(entry)
        context.writes.append((Write.SAVE_ENCOUNTER, (*key, entry.name, texts[entry.name])))
    if len(texts) > MOST_ENTRIES or sum(len(text.encode()) for text in texts.values()) > _MOST_BYTES_KEPT:
        raise Refusal(
            f"A bestiary holds at most {MOST_ENTRIES} entries and 1 MiB for each system, so nothing was saved. "
            "Make room with /bestiary forget."
        )
    _hold_pictures(context, texts.values())
    return replaced


async def _with_what_went(context: Context, story: Story, gone: Sequence[SavedNpcs], label: str) -> Reply:
    """A bestiary is outside the table's undo, so whatever leaves it is handed back as a file."""
    if not gone:
        return Reply(story)
    lines = [Line(label, f"{entry.name}: {entry}") for entry in gone[:_MOST_NAMED]]
    if len(gone) > _MOST_NAMED:
        lines.append(Line(label, f"{len(gone) - _MOST_NAMED} more"))
    advice = Pointer(
        "Undo doesn't reach a bestiary. To have that back, give this file to", command="/bestiary import"
    )
    story = replace(story, lines=(*story.lines, *lines, advice))
    return Reply(story, files=(("old-entries.json", await _file(context, gone)),))


async def save(context: Context, who: str, name: str | None) -> Reply:
    bestiary = await _opened(context)
    seats = involve.several(context, who, lambda seat: seat.owner is None, "a player's character")
    entry = entries.of_seats(names.tidy(name or groups.stem(seats[0]) or seats[0].character.name), seats)
    replaced = _store(context, bestiary, [entry])
    kept = dict.fromkeys(name for member in entry.members for name in member.character.state.reminders)
    lines: tuple[Passage, ...] = (
        Line(str(entry), f"saved unhurt, with {names.listing(kept)}" if kept else "saved unhurt"),
        Pointer(
            "Forecast a fight with fresh copies of them, or start one",
            command=f"/odds encounter:{entry.name} /fight start encounter:{entry.name}",
        ),
    )
    story = Story(f"{entry.name} is in your bestiary", lines, Tone.SUCCESS)
    return await _with_what_went(context, story, replaced, "It replaces")


async def forget(context: Context, name: str) -> Reply:
    bestiary = await _opened(context)
    entry = bestiary.find(name)
    context.writes.append((Write.FORGET_ENCOUNTER, (context.caller.user, bestiary.system, entry.name)))
    _hold_pictures(context, syntax.without(bestiary.texts, entry.name).values())
    return await _with_what_went(context, Story(f"{entry.name} is forgotten"), [entry], "It was")


async def listing(context: Context, page: int | None = None) -> Reply:
    bestiary = await _opened(context)
    lines: list[Passage] = [Line(name, str(entry)) for name, entry in bestiary.items()]
    if not lines:
        lines.append(
            Pointer("It is empty. Keep some of this table's NPCs with", command="/bestiary save who:…")
        )
    if context.game.rules.templates:
        lines.append(Pointer("The ready NPCs are in", command="/rule topic:NPCs"))
    story = Story(f"Your bestiary for {context.game.title}", tuple(lines))
    return Reply(story, private=True, source=ShowBestiary(), page=page or 1)


@handles(ShowBestiary, jobs.look)
async def _show(context: Context, press: ShowBestiary) -> Reply:
    return await listing(context)


async def export(context: Context, name: str | None) -> Reply:
    bestiary = await _opened(context)
    kept = [bestiary.find(name or "")] if name or not bestiary else list(bestiary.values())
    story = Story(f"Your bestiary for {context.game.title}", (Line("", names.listing(e.name for e in kept)),))
    return Reply(story, private=True, files=(("bestiary.json", await _file(context, kept)),))


def read(system: str, data: bytes) -> tuple[list[SavedNpcs], list[Picture]]:
    whole = bounded_json.read(uploads.as_text(data))
    theirs = uploads.heading_of_export(whole, "bestiary").system
    if theirs != system:
        raise Refusal(
            f"That is a {SYSTEMS[theirs].title} bestiary, and this table plays {SYSTEMS[system].title}."
        )
    with uploads.refusing_damage("an entry"):
        old_characters.upgrade_bestiary_file(whole)
    file = uploads.validated(holding(BestiaryFile, system), whole)
    found: dict[str, SavedNpcs] = {}
    for entry in file.entries:
        if names.fold(entry.name) in found:
            raise Refusal(f"That file has two entries called {entry.name}. Rename one of them.")
        for member in entry.members:
            definitions.check_imported(SYSTEMS[system](), member.character)
        members = tuple(
            member.but(character=entries.as_prepared(member.character).but(npc=True))
            for member in entry.members
        )
        found[names.fold(entry.name)] = entry.but(members=members)
    return list(found.values()), picture_files.from_a_file(file.pictures)


async def bring_in(context: Context, upload: Upload) -> Reply:
    bestiary = await _opened(context)
    new, pictures = await asyncio.to_thread(read, bestiary.system, await uploads.receive(upload, MOST_MIB))
    picture_files.keep_from_a_file(context, pictures)
    changed = [old for old in _store(context, bestiary, new) if old not in new]
    story = Story(
        "Imported into your bestiary", (Line("", names.listing(entry.name for entry in new)),), Tone.SUCCESS
    )
    return await _with_what_went(context, story, changed, "It replaces")
