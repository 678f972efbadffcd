"""Characters going out as JSON, and coming in as JSON or CSV."""

import asyncio
import re
from typing import Generic, Literal

from pydantic import Field

from bot.engine import records, secrets
from bot.engine.caller import Upload
from bot.engine.changes import CHANGES
from bot.engine.context import Context
from bot.engine.records import AnySeat, holding
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from bot.features import telling
from bot.features.characters import creation, editing
from bot.features.files import bounded_json, spreadsheets, uploads
from bot.features.files.spreadsheets import Roster
from rules import SYSTEMS, Line, Refusal
from rules.core import names
from rules.core.audience import Audience
from rules.core.model import XP, Character, Model
from rules.core.results import C, Tone, about, named
from rules.core.system import Game
from rules.sheets import syntax

MOST_MIB = 1
_DELETIONS_SEARCHED = 100


class CharacterFile(Model, Generic[C]):
    format: Literal["woundkeeper-character"] = "woundkeeper-character"
    version: int = Field(uploads.VERSION, ge=1)
    system: str
    character: C


def export(context: Context, character: str | None) -> Reply:
    found = context.require_ownership(context.actor(character)).character
    text = holding(CharacterFile, context.game.key)(system=context.game.key, character=found).model_dump_json(
        indent=2
    )
    name = re.sub(r"\W+", "-", found.name).strip("-").lower() or "character"
    return Reply(Story(f"{found.name}, wounds and all"), private=True, files=((f"{name}.json", text.encode()),))


def read(game: Game, data: bytes) -> Roster:
    text = uploads.as_text(data)
    if text.lstrip()[:1] in {"{", "["}:
        whole = bounded_json.read(text)
        system = uploads.heading_of_export(whole, "character").system
        if system != game.key:
            raise Refusal(f"That is a {SYSTEMS[system].title} character, and this table plays {game.title}.")
        file = uploads.validated(holding(CharacterFile, game.key), whole)
        bounded_json.check_counts(file.model_dump(mode="json"))
        game.check_imported(file.character)
        return Roster([game.pack(file.character)])
    return spreadsheets.read(game, text)


async def bring_in(context: Context, upload: Upload, replace: bool | None) -> Reply:
    table = context.table
    roster = await asyncio.to_thread(read, context.game, await uploads.receive(upload, MOST_MIB))
    incoming = roster.characters
    deleted = {} if context.is_gm else await _deleted_by_caller(context)
    alone = len(incoming) == 1
    lines: list[Part] = []
    arrived = []
    for arrival in incoming:
        if arrival.npc:
            context.require_gm(f"import an NPC, as {arrival.name} is")
        taken = table.named(arrival.name)
        character = arrival if context.is_gm else _with_xp_of(arrival, taken)
        if character.sheet.experience != arrival.sheet.experience:
            lines.append(
                named(character, f"has {character.sheet.experience} XP here, since only a GM changes it")
            )
        if taken:
            seat = _replace_sheet(context, taken, character, allowed=bool(replace))
            lines += [
                named(seat.character, "has a new sheet"),
                *editing.changes(context.game, taken.character, seat.character),
            ]
        else:
            # Deleting a character and importing an old copy is no way to shed wounds either.
            state = deleted.get(names.fold(character.name), character).state
            owner = None if character.npc else context.caller.user
            seat = table.add(character.but(state=state, hidden=character.hidden and character.npc), owner)
            if alone:
                lines += editing.sheet_lines(context.game, seat.character)
            else:
                lines.append(_in_brief(context, seat.character))
            if alone and owner:
                table.choose(owner, seat)
        arrived.append(seat.character)
    lines += _on_the_file(roster)
    concerned = tuple(character.name for character in arrived)
    title = f"Imported {names.listing(concerned, most=3)}"
    states = (telling.state(context.game, arrived[0]),) if alone else ()
    story = Story(title, (*lines, *creation.new_table_notice(context)), Tone.SUCCESS, states, about=concerned)
    return Reply(story, options_audience=Audience.GMS if secrets.has_secrets(story) else Audience.EVERYONE)


def _on_the_file(roster: Roster) -> list[Part]:
    # Its columns would tell what a hidden NPC's sheet holds.
    secret = any(character.hidden for character in roster.characters)
    audience = Audience.GMS if secret else Audience.EVERYONE
    lines: list[Part] = [Line("", note, audience=audience) for note in roster.notes]
    waiting = [
        character.name
        for character in roster.characters
        if character.name in roster.players and not character.npc
    ]
    if waiting:
        lines.append(
            Row(
                "A file can't name Discord accounts, so they are yours until you hand each to its player with",
                command="/character give character:… player:…",
            )
        )
    return lines


def _with_xp_of(character: Character, earlier: AnySeat | None) -> Character:
    kept = (
        {name: counter for name, counter in earlier.character.sheet.counters.items() if name == XP}
        if earlier
        else {}
    )
    return character.with_sheet(counters=syntax.without(character.sheet.counters, XP) | kept)


def _replace_sheet(context: Context, seat: AnySeat, incoming: Character, *, allowed: bool) -> AnySeat:
    before = seat.character
    if not allowed:
        raise Refusal(
            f"{before.name} is here already. To replace the sheet and keep the wounds, add replace:True."
        )
    editing.editable(context, seat)
    hidden = before.npc and (before.hidden or incoming.hidden)
    # What has been gathered in play stays, unless the file has its own.
    old, new = before.sheet, incoming.sheet
    counters = {name: counter for name, counter in old.counters.items() if not names.exact(name, new.counters)}
    sheet = new.but(
        notes=new.notes or old.notes,
        items=new.items or old.items,
        counters=counters | new.counters,
        homebrew=old.homebrew + new.homebrew,
    )
    after = before.but(sheet=sheet, portrait=incoming.portrait or before.portrait, hidden=hidden)
    return context.table.put(seat, context.game.pack(after))


def _in_brief(context: Context, character: Character) -> Part:
    """What was understood: each entry that differs from a new sheet."""
    blank = context.game.fields(context.game.create(character.name))
    entries = [
        f"{name} {value}".strip()
        for name, value in context.game.fields(character).items()
        if blank.get(name) != value
    ]
    return about(character, character.name, ", ".join(entries) or "a new sheet", "hidden")


async def _deleted_by_caller(context: Context) -> dict[str, Character]:
    """The characters that the caller has deleted, as they last were, by folded name."""
    found = {}
    for entry in reversed(await context.journal.deleting_characters(context.caller.user, _DELETIONS_SEARCHED)):
        for key, change in CHANGES.read(entry.before or "").items():
            seat = records.read_row(key, change.before)
            if change.after is None and isinstance(seat, records.Seat) and seat.system == context.game.key:
                found[names.fold(seat.character.name)] = seat.character
    return found
