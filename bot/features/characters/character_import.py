"""Bringing a file's characters to the table."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.engine import involve, knowledge, lookup, permissions, records, secrets, sheet_secrets
from bot.engine.caller import Upload
from bot.engine.changes import CHANGES
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.characters import character_files, creation, drafts, editing, finishing
from bot.features.characters.spreadsheets import Roster
from bot.features.common import telling
from bot.features.uploads import picture_files, uploads
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.core import packs
from rules.core.model import MOST_NOTES, XP, Character
from rules.core.steps import Mark, Tone, about, named
from rules.sheets import syntax

_DELETIONS_SEARCHED = 100


@dataclass
class _Arrival:
    seat: AnySeat
    lines: list[Line]
    buttons: list[Button] = field(default_factory=list)


async def bring_in(context: Context, upload: Upload, may_replace: bool | None) -> Reply:
    data = await uploads.receive(upload, character_files.MOST_MIB)
    roster = await asyncio.to_thread(character_files.read, context.game, data)
    roster = _fit_to_show(context, roster)
    picture_files.keep_from_a_file(context, roster.pictures)
    deleted = {} if context.is_gm else await _deleted_by_caller(context)
    arrivals = [_arrive(context, roster, character, deleted, may_replace) for character in roster.characters]
    shown = [arrival.seat for arrival in arrivals if not arrival.seat.offstage]
    lines: list[Passage] = []
    for arrival in arrivals:
        if arrival.seat.offstage and shown:
            context.involved.pop(arrival.seat.id, None)
            lines += [replace(line, audience=Audience.GMS, cover=None) for line in arrival.lines]
        else:
            lines += arrival.lines
    shown = shown or [involve.seat(context, arrival.seat) for arrival in arrivals]
    lines += _on_the_file(roster) + creation.new_table_notice(context)
    concerned = telling.names_of(shown)
    states = (telling.state(context.game, shown[0].character),) if len(arrivals) == 1 else ()
    story = Story(
        f"Imported {names.listing(concerned, most=3)}", tuple(lines), Tone.SUCCESS, states, about=concerned
    )
    return Reply(
        story,
        buttons=tuple(button for arrival in arrivals for button in arrival.buttons),
        options_audience=Audience.GMS if secrets.has_secrets(story) else Audience.EVERYONE,
    )


def _fit_to_show(context: Context, roster: Roster) -> Roster:
    """In the open, a file's secrets would be told to everyone."""
    if not roster.secrets or context.table.viewpoint:
        return roster
    (character,) = roster.characters
    question = (
        f"{character.name}'s file has {names.counted(len(roster.secrets), 'secret')} from a private thread. "
        "To keep any secret, import it in a private thread instead."
    )
    choices = [Choice("out", "Leave the secrets out"), Choice("in", "Show them to everyone")]
    if context.ask(question, choices) == ("out",):
        character = sheet_secrets.without_secrets(character, roster.secrets)
    return replace(roster, characters=[character], secrets={})


def _arrive(
    context: Context,
    roster: Roster,
    arriving: Character,
    deleted: dict[str, Character],
    may_replace: bool | None,
) -> _Arrival:
    table, name = context.table, arriving.name
    if arriving.npc:
        permissions.require_gm(context, f"import an NPC, as {name} is")
    # Someone offstage is meant only by a file that says so, or that is to replace them.
    goes_offstage = name in roster.offstage
    among = [
        *table.seats.values(),
        *(table.offstage.values() if context.is_gm and (goes_offstage or may_replace) else ()),
    ]
    taken = involve.one_of(context, name, among) if lookup.bearers(context, name, among) else None
    character = arriving if context.is_gm else _with_xp_of(arriving, taken)
    lines = []
    if character.sheet.experience != arriving.sheet.experience:
        lines.append(named(character, f"has {character.sheet.experience} XP here, since only a GM changes it"))
    if taken:
        seat = _replace_sheet(context, taken, character, allowed=bool(may_replace))
        changes = editing.changes(context.game, knowledge.known(context, taken), knowledge.known(context, seat))
        return _Arrival(seat, [*lines, named(seat.character, "has a new sheet"), *changes])

    # Deleting a character and importing an old copy is no way to shed wounds either.
    state = deleted.get(names.fold(name), character).state
    character = character.but(state=state, hidden=character.hidden and character.npc)
    if character.npc:
        seat = table.add(character, None, scene=OFFSTAGE if goes_offstage else table.viewpoint)
        arrival = _Arrival(seat, [named(character, "waits offstage")] if goes_offstage else [])
    else:
        arrival = _seat_a_players(context, character)
    if roster.secrets and arrival.seat.scene is None:
        arrival.seat = table.keep_secrets(arrival.seat, roster.secrets)
    if len(roster.characters) > 1:
        described = [_in_brief(context, arrival.seat.character)]
    else:
        described = editing.sheet_lines(context.game, arrival.seat.character)
        if arrival.seat.owner:
            table.choose(arrival.seat.owner, arrival.seat)
    return replace(arrival, lines=[*lines, *described, *arrival.lines])


def _seat_a_players(context: Context, character: Character) -> _Arrival:
    """While sheets are locked, gear that the table doesn't have waits for a GM's approval."""
    game, table = context.game, context.table
    foreign = tuple(
        gear for gear in character.sheet.homebrew if gear not in (*game.rules.gear, *game.rules.bundled)
    )
    if not (foreign and finishing.needs_approval(context)):
        return _Arrival(table.add(character, context.caller.user), [])
    held = [gear.name for gear in foreign]
    fields = game.sheets.fields(character)
    allowed = {name: value for name, value in fields.items() if not names.exact(name.partition(" ")[2], held)}
    stripped = game.sheets.with_fields(character, allowed)
    kept = tuple(gear for gear in stripped.sheet.homebrew if gear not in foreign)
    seat = table.add(stripped.with_sheet(homebrew=kept), context.caller.user)
    draft = drafts.of(game, seat.character, character, foreign)
    table.put_draft(seat, draft)
    lines = [
        Line("Waiting for a GM's approval", f"{gear.name}: {gear.stats}", mark=Mark.WARNING) for gear in foreign
    ]
    return _Arrival(seat, lines, list(finishing.judging_buttons(seat, draft)))


def _on_the_file(roster: Roster) -> list[Passage]:
    # Its columns would tell what a secret NPC's sheet holds.
    secret = roster.offstage or any(character.hidden for character in roster.characters)
    audience = Audience.GMS if secret else Audience.EVERYONE
    lines: list[Passage] = [Line("", note, audience=audience) for note in roster.notes]
    if any(character.name in roster.players and not character.npc for character in roster.characters):
        lines.append(
            Pointer(
                "A file can't name Discord accounts, so they are yours until you hand each to its player with",
                command="/character give character:… player:…",
            )
        )
    return lines


def _with_xp_of(character: Character, earlier: AnySeat | None) -> Character:
    counters = syntax.without(character.sheet.counters, XP)
    if earlier and XP in earlier.character.sheet.counters:
        counters[XP] = earlier.character.sheet.counters[XP]
    return character.with_sheet(counters=counters)


def _replace_sheet(context: Context, seat: AnySeat, incoming: Character, *, allowed: bool) -> AnySeat:
    """What has been gathered in play stays, unless the file has its own."""
    before = seat.character
    if not allowed:
        raise Refusal(
            f"{before.name} is here already. To replace the sheet and keep the wounds, add replace:True."
        )
    editing.editable(context, seat)
    in_the_file = [*incoming.sheet.counters, *packs.counts(incoming)]
    for thing in before.sheet.pack:
        if thing.used_as and not names.exact(thing.name, in_the_file):
            before, _ = context.game.equipment.stow(before, thing)
    old, new = before.sheet, incoming.sheet
    counters = {name: counter for name, counter in old.counters.items() if not names.exact(name, in_the_file)}
    sheet = new.but(
        notes=(new.notes + tuple(note for note in old.notes if note not in new.notes))[:MOST_NOTES],
        counters=counters | new.counters,
        homebrew=old.homebrew + new.homebrew,
    )
    after = before.but(
        sheet=sheet,
        portrait=incoming.portrait or before.portrait,
        hidden=before.npc and (before.hidden or incoming.hidden),
    )
    in_use = {thing.name for thing in old.pack if thing.used_as}
    for thing in old.pack:
        # A file that has one in use says nothing of their spares.
        is_a_spare = not thing.used_as and thing.name in in_use and not packs.stowed(incoming, thing.name)
        if is_a_spare or not names.exact(thing.name, in_the_file):
            after = packs.put(after, thing)
    return context.table.put(seat, context.game.equipment.with_definitions(packs.with_wear_kept(after, before)))


def _in_brief(context: Context, character: Character) -> Line:
    """What was understood: each entry that differs from a new sheet."""
    blank = context.game.sheets.fields(context.game.create(character.name))
    fields = context.game.sheets.fields(character).items()
    entries = [f"{name} {value}".strip() for name, value in fields if blank.get(name) != value]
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
