"""The /bestiary commands. All of them answer in private."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from pydantic import Field

from bot.engine import involve, jobs, knowledge, permissions, portraits, sheet_secrets
from bot.engine.caller import Upload
from bot.engine.components import ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat, for_system
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.bestiary import entries
from bot.features.bestiary.entries import MOST_ENTRIES, Bestiary, Encounter
from bot.features.common import groups
from bot.features.uploads import picture_files, uploads
from bot.features.uploads.picture_files import InAFile, Picture
from bot.storage.writes import Write
from bot.upgrades import old_characters
from rules import SYSTEMS, Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.basics.models import Model
from rules.core.model import C, Character
from rules.core.steps import Tone
from rules.game.game import Game
from rules.play import definitions
from rules.sheets import ground_text, syntax

MOST_MIB = 8
_MOST_NAMED = 10
_MOST_BYTES_KEPT = 2**20  # Well within a file's limit, so that an export can always be imported.

SavedNpcs = Encounter[Character]


@dataclass(frozen=True)
class ShowBestiary(ComponentAction):
    name = "bestiary"


class BestiaryFile(Model, Generic[C]):
    """What /bestiary export writes."""

    format: Literal["woundkeeper-bestiary"]
    version: int
    system: str
    entries: tuple[Encounter[C], ...] = Field(min_length=1, max_length=MOST_ENTRIES)
    pictures: InAFile


async def _opened(context: Context) -> Bestiary:
    """Load the caller's bestiary for this table's system, or refuse anyone but a GM."""
    permissions.require_gm(context, "use a bestiary")
    return await entries.load(context)


async def _file(context: Context, kept: Sequence[SavedNpcs]) -> bytes:
    system = context.game.key
    texts = [entry.model_dump_json() for entry in kept]
    in_use = portraits.pictures_in(*texts)
    file = for_system(BestiaryFile, system)(
        format="woundkeeper-bestiary",
        version=uploads.VERSION,
        system=system,
        entries=tuple(kept),
        pictures=await picture_files.for_a_file(context.database, in_use),
    )
    return file.model_dump_json(exclude_defaults=True).encode()


def _hold_pictures(context: Context, texts: Iterable[str]) -> None:
    """Keep the pictures of all that the bestiary now holds, and no others."""
    user, shelf = context.caller.user, entries.shelf_of(context.game)
    in_use = portraits.pictures_in(*texts)
    if len(in_use) > MOST_ENTRIES:
        raise Refusal(f"A bestiary holds at most {MOST_ENTRIES} uploaded portraits, so nothing was saved.")
    context.writes.append((Write.RELEASE_BESTIARYS_PICTURES, (user, shelf)))
    context.writes.append((Write.DROP_UNHELD_PICTURES, ()))
    for digest in in_use:
        context.writes.append((Write.HOLD_PICTURE_IN_BESTIARY, (user, shelf, digest)))


def _store(context: Context, bestiary: Bestiary, new: Sequence[SavedNpcs]) -> list[SavedNpcs]:
    """Save new entries, and give the old ones that they replace. Refuse more than a bestiary holds."""
    user, shelf = context.caller.user, bestiary.shelf
    texts = dict(bestiary.texts)
    replaced = []
    for entry in new:
        if old := names.exact(entry.name, bestiary):
            replaced.append(bestiary[old])
            del texts[old]
            context.writes.append((Write.FORGET_ENCOUNTER, (user, shelf, old)))
        texts[entry.name] = entries.stored_as(bestiary.system).dump(entry)
        context.writes.append((Write.SAVE_ENCOUNTER, (user, shelf, entry.name, texts[entry.name])))
    size = sum(len(text.encode()) for text in texts.values())
    if len(texts) > MOST_ENTRIES or size > _MOST_BYTES_KEPT:
        raise Refusal(
            f"A bestiary holds at most {MOST_ENTRIES} entries and 1 MiB for each game, so nothing was saved. "
            "Make room with /bestiary forget."
        )
    _hold_pictures(context, texts.values())
    return replaced


async def _with_what_went(context: Context, story: Story, gone: Sequence[SavedNpcs], label: str) -> Reply:
    """A bestiary is outside the table's undo, so whatever leaves it is handed back as a file."""
    if not gone:
        return Reply(story)
    lines = []
    for entry in gone[:_MOST_NAMED]:
        lines.append(Line(label, f"{entry.name}: {entry}"))
    if len(gone) > _MOST_NAMED:
        lines.append(Line(label, f"{len(gone) - _MOST_NAMED} more"))
    advice = Pointer(
        "Undo doesn't reach a bestiary. To have that back, give this file to", command="/bestiary import"
    )
    story = replace(story, lines=(*story.lines, *lines, advice))
    return Reply(story, files=(("old-entries.json", await _file(context, gone)),))


async def save(context: Context, who: str, name: str | None, places: str | None = None) -> Reply:
    """Keep some of the table's NPCs, unhurt, as one entry. With no name, it is called after the first."""
    bestiary = await _opened(context)
    seats = involve.several(context, who, lambda seat: seat.owner is None, "a player's character")
    entries.ask_before_copying_out(context, seats, "Save all the same")
    seats = _fit_to_keep(context, seats)
    name = name or groups.stem(seats[0]) or seats[0].character.name
    entry = entries.of_seats(names.tidy(name), seats, ground_text.landmarks(places) if places else ())
    replaced = _store(context, bestiary, [entry])

    how = "saved unhurt"
    if reminders := _reminders_in(entry):
        how += f", with {names.listing(reminders)}"
    advice = Pointer(
        "Forecast a fight with fresh copies of them, or start one",
        command=f"/odds encounter:{entry.name} /fight start encounter:{entry.name}",
    )
    story = Story(f"{entry.name} is in your bestiary", (Line(str(entry), how), advice), Tone.SUCCESS)
    return await _with_what_went(context, story, replaced, "It replaces")


def _fit_to_keep(context: Context, seats: list[AnySeat]) -> list[AnySeat]:
    """Give them as they are known here. An entry can be used anywhere, so a thread's secrets need a yes."""
    as_known_here = []
    as_known_to_all = []
    for seat in seats:
        as_known_here.append(seat.but(character=entries.to_copy(seat, knowledge.known(context, seat))))
        as_known_to_all.append(seat.but(character=entries.to_copy(seat, sheet_secrets.in_public(seat))))
    with_secrets = [seat for seat in as_known_here if seat not in as_known_to_all]
    if not with_secrets:
        return as_known_here
    question = (
        f"Part of what {groups.listing(with_secrets)} would be saved with is known only in this thread. "
        "A copy would show it wherever you add one."
    )
    choices = [Choice("out", "Leave the secrets out"), Choice("in", "Save them too")]
    if context.ask_by_buttons(question, choices) == "in":
        return as_known_here
    return as_known_to_all


async def follow_a_new_name(context: Context, old: Game) -> None:
    """Copy the caller's entries for a game that has been renamed, unless they have some under its new name."""
    bestiary = await entries.load(context)
    if not bestiary:
        earlier = await entries.load(context, old)
        if earlier:
            _store(context, bestiary, list(earlier.values()))


def _reminders_in(entry: SavedNpcs) -> list[str]:
    """Name, once each, the reminders that the entry's NPCs have."""
    found = []
    for member in entry.members:
        for reminder in member.character.state.reminders:
            if reminder not in found:
                found.append(reminder)
    return found


async def forget(context: Context, name: str) -> Reply:
    """Delete an entry, and hand it back as a file."""
    bestiary = await _opened(context)
    entry = bestiary.find(name)
    context.writes.append((Write.FORGET_ENCOUNTER, (context.caller.user, bestiary.shelf, entry.name)))
    _hold_pictures(context, syntax.without(bestiary.texts, entry.name).values())
    return await _with_what_went(context, Story(f"{entry.name} is forgotten"), [entry], "It was")


async def listing(context: Context, page: int | None = None) -> Reply:
    """Show the caller each entry of their bestiary, and who is in it."""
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
    """Give a file of the named entry, or with no name of them all. An empty bestiary is refused."""
    bestiary = await _opened(context)
    bestiary.require_an_entry()
    if name:
        kept = [bestiary.find(name)]
    else:
        kept = list(bestiary.values())
    story = Story(f"Your bestiary for {context.game.title}", (_line_naming(kept),))
    return Reply(story, private=True, files=(("bestiary.json", await _file(context, kept)),))


def _line_naming(listed: Sequence[SavedNpcs]) -> Line:
    return Line("", names.listing(entry.name for entry in listed))


def read(game: Game, data: bytes) -> tuple[list[SavedNpcs], list[Picture]]:
    """Give an exported bestiary's entries and pictures. Refuse one that is damaged, or of another system."""
    system = game.key
    whole = uploads.json_in(uploads.decoded(data))
    theirs = uploads.heading_of_export(whole, "bestiary").system
    if theirs != system:
        raise Refusal(f"That is a {SYSTEMS[theirs].title} bestiary, and this table plays {game.title}.")
    with uploads.refusing_damage("an entry"):
        old_characters.upgrade_bestiary_file(whole)
    file = uploads.validated(for_system(BestiaryFile, system), whole)
    found: dict[str, SavedNpcs] = {}
    for entry in file.entries:
        if names.fold(entry.name) in found:
            raise Refusal(f"That file has two entries called {entry.name}. Rename one of them.")
        for member in entry.members:
            definitions.check_imported(game, game.sheets.with_present_names(member.character))
        found[names.fold(entry.name)] = _as_unhurt_npcs(entry)
    return list(found.values()), picture_files.from_a_file(file.pictures)


def _as_unhurt_npcs(entry: SavedNpcs) -> SavedNpcs:
    members = []
    for member in entry.members:
        npc = entries.as_prepared(member.character).but(npc=True)
        members.append(member.but(character=npc))
    return entry.but(members=tuple(members))


async def bring_in(context: Context, upload: Upload) -> Reply:
    """Add a file's entries to the caller's bestiary. Any different ones that they replace are handed back."""
    bestiary = await _opened(context)
    data = await uploads.receive(upload, MOST_MIB)
    new, pictures = await asyncio.to_thread(read, context.game, data)
    picture_files.keep_from_a_file(context, pictures)
    replaced = _store(context, bestiary, new)
    lost = [old for old in replaced if old not in new]
    story = Story("Imported into your bestiary", (_line_naming(new),), Tone.SUCCESS)
    return await _with_what_went(context, story, lost, "It replaces")
