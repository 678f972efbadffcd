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
from bot.features.characters import character_files, creation, drafts, editing, finishing, former_names, proxies
from bot.features.characters.spreadsheets import Roster
from bot.features.common import prefix_warnings, taken_names, telling
from bot.features.uploads import picture_files, uploads
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.core import packs
from rules.core.model import MOST_NOTES, XP, Character, Homebrew
from rules.core.steps import Mark, Tone, about, named
from rules.game.game import Game
from rules.sheets import syntax

_DELETIONS_SEARCHED = 100


@dataclass
class _Arrival:
    """One character of a file, now seated, with what the reply tells and offers about them."""

    seat: AnySeat
    lines: list[Line]
    buttons: list[Button] = field(default_factory=list)


async def bring_in(context: Context, upload: Upload, may_replace: bool | None) -> Reply:
    """Seat everyone in a file of characters. A name in use is refused unless `may_replace`."""
    data = await uploads.receive(upload, character_files.MOST_MIB)
    found = await asyncio.to_thread(character_files.read, context.game, data)
    roster = proxies.chosen(context, found) if isinstance(found, proxies.Export) else found
    roster = former_names.brought_up_to_date(context, roster)
    roster = _without_the_private(context, _fit_to_show(context, roster))
    picture_files.keep_from_a_file(context, roster.pictures)
    deleted = {}
    if not context.is_gm:
        deleted = await _deleted_by_caller(context)
    arrivals = []
    for character in roster.characters:
        arrivals.append(_arrive(context, roster, character, deleted, may_replace=bool(may_replace)))
    return _tell_of(context, roster, arrivals)


def _tell_of(context: Context, roster: Roster, arrivals: list[_Arrival]) -> Reply:
    """Tell of the arrivals. Only the GMs read of those who are offstage."""
    shown = [arrival.seat for arrival in arrivals if not arrival.seat.offstage]
    lines: list[Passage] = []
    buttons: list[Button] = []
    for arrival in arrivals:
        if arrival.seat.offstage and shown:
            context.involved.pop(arrival.seat.id, None)
            lines += _for_the_gms(arrival.lines)
        else:
            lines += arrival.lines
        buttons += arrival.buttons
    if not shown:
        # All are offstage, and involving them takes the whole command backstage.
        for arrival in arrivals:
            shown.append(involve.seat(context, arrival.seat))
    lines += _on_the_file(roster)
    lines += prefix_warnings.about(context, [arrival.seat for arrival in arrivals])
    lines += creation.new_table_notice(context)

    concerned = telling.names_of(shown)
    states: tuple[Line, ...] = ()
    if len(arrivals) == 1:
        states = (telling.state(context.game, shown[0].character),)
    title = f"Imported {names.listing(concerned, most=3)}"
    story = Story(title, tuple(lines), Tone.SUCCESS, states, about=concerned)
    # Discord would let anyone who sees the first reply open the file.
    is_more_in_it = roster.gm_notes or roster.has_unread_parts or secrets.has_secrets(story)
    audience = Audience.GMS if is_more_in_it else Audience.EVERYONE
    return Reply(story, buttons=tuple(buttons), options_audience=audience)


def _for_the_gms(lines: list[Line]) -> list[Line]:
    return [replace(line, audience=Audience.GMS, cover=None) for line in lines]


def _fit_to_show(context: Context, roster: Roster) -> Roster:
    """Ask whether to leave a file's secrets out, since in the open they would be told to everyone."""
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


def _without_the_private(context: Context, roster: Roster) -> Roster:
    """Ask whether to bring in sheets that another bot kept private, since here anyone can read one."""
    if not roster.private:
        return roster
    question = (
        f"The file marks {names.listing(roster.private, most=5)} as private, and here anyone can read a sheet."
    )
    choices = [Choice("out", "Leave those out"), Choice("in", "Bring in all")]
    if context.ask_by_buttons(question, choices) == "in":
        return roster
    others = [character for character in roster.characters if character.name not in roster.private]
    if not others:
        raise Refusal("That leaves nobody, so nothing was imported.")
    return replace(roster, characters=others)


def _arrive(
    context: Context, roster: Roster, arriving: Character, deleted: dict[str, Character], *, may_replace: bool
) -> _Arrival:
    """Bring in one character, as a newcomer or as a new sheet for whoever has their name."""
    name = arriving.name
    if arriving.npc:
        permissions.require_gm(context, f"import an NPC, as {name} is")
    # Someone offstage is meant only by a file that says so, or that is to replace them.
    namesake = _namesake(context, name, even_offstage=name in roster.offstage or may_replace)
    taken_names.require_free_on_sheet(context, arriving, namesake.character if namesake else None)
    character = arriving
    if not context.is_gm:
        character = _with_xp_of(arriving, namesake)
    lines = []
    if character.sheet.experience != arriving.sheet.experience and not roster.is_only_how_they_post:
        lines.append(named(character, f"has {character.sheet.experience} XP here, since only a GM changes it"))

    if namesake is None:
        arrival = _seat_a_newcomer(context, roster, character, deleted)
    elif roster.is_only_how_they_post:
        changed = proxies.updated(context, namesake, character)
        changes = editing.changes(context.game, namesake.character, changed.character)
        arrival = _Arrival(
            changed, [named(changed.character, "is here already, and keeps their sheet"), *changes]
        )
    elif may_replace:
        arrival = _replace_sheet(context, namesake, character)
    else:
        raise Refusal(
            f"{namesake.character.name} is here already. "
            "To replace the sheet and keep the wounds, add replace:True."
        )
    if note := roster.gm_notes.get(name):
        permissions.require_gm(context, "import notes that only GMs see")
        old_note = context.table.gm_note_on(arrival.seat)
        if old_note not in {"", note}:
            lines += _for_the_gms([named(character, f"has a new GM note, in place of “{old_note}”")])
        context.table.put_gm_note(arrival.seat, note)
    return replace(arrival, lines=lines + arrival.lines)


def _namesake(context: Context, name: str, *, even_offstage: bool) -> AnySeat | None:
    """Give whoever has this name already, if anyone does. Only a GM can reach someone offstage."""
    among = list(context.table.seats.values())
    if context.is_gm and even_offstage:
        among += context.table.offstage.values()
    if not lookup.bearers(context, name, among):
        return None
    return involve.one_of(context, name, among)


def _seat_a_newcomer(
    context: Context, roster: Roster, character: Character, deleted: dict[str, Character]
) -> _Arrival:
    table = context.table
    # Deleting a character and importing an old copy is no way to shed wounds.
    state = deleted.get(names.fold(character.name), character).state
    character = character.but(state=state, hidden=character.hidden and character.npc)
    if not character.npc:
        arrival = _seat_a_player_character(context, character)
    elif character.name in roster.offstage:
        seat = table.add(character, None, scene=OFFSTAGE)
        arrival = _Arrival(seat, [named(character, "waits offstage")])
    else:
        seat = table.add(character, None, scene=table.viewpoint)
        arrival = _Arrival(seat, [])
    if roster.secrets and arrival.seat.scene is None:
        arrival.seat = table.keep_secrets(arrival.seat, roster.secrets)

    if len(roster.characters) > 1:
        described = [_in_brief(context, arrival.seat.character)]
    else:
        described = editing.sheet_lines(context.game, arrival.seat.character)
        if arrival.seat.owner:
            table.choose(arrival.seat.owner, arrival.seat)
    return replace(arrival, lines=described + arrival.lines)


def _seat_a_player_character(context: Context, character: Character) -> _Arrival:
    """While sheets are locked, gear that the table doesn't have waits for a GM's approval."""
    game, table = context.game, context.table
    at_the_table = (*game.rules.gear, *game.rules.bundled)
    foreign = tuple(gear for gear in character.sheet.homebrew if gear not in at_the_table)
    if not (foreign and finishing.needs_approval(context)):
        return _Arrival(table.add(character, context.caller.user), [])

    seat = table.add(_without_gear(game, character, foreign), context.caller.user)
    draft = drafts.of(game, seat.character, character, foreign)
    table.put_draft(seat, draft)
    lines = []
    for gear in foreign:
        lines.append(Line("Waiting for a GM's approval", f"{gear.name}: {gear.stats}", mark=Mark.WARNING))
    return _Arrival(seat, lines, list(finishing.judging_buttons(seat, draft)))


def _without_gear(game: Game, character: Character, unwanted: tuple[Homebrew, ...]) -> Character:
    """Give the character without these definitions, and without the sheet entries that name them."""
    unwanted_names = [gear.name for gear in unwanted]
    fields = {}
    for field_name, value in game.sheets.fields(character).items():
        _keyword, _, gear_name = field_name.partition(" ")
        if not names.exact(gear_name, unwanted_names):
            fields[field_name] = value
    stripped = game.sheets.with_fields(character, fields)
    kept = tuple(gear for gear in stripped.sheet.homebrew if gear not in unwanted)
    return stripped.with_sheet(homebrew=kept)


def _on_the_file(roster: Roster) -> list[Passage]:
    """Give the lines on how the file was read, and on handing its characters to their players."""
    # Its columns would tell what a secret NPC's sheet holds, and a heading can be a secret itself.
    has_a_secret_npc = roster.offstage or any(character.hidden for character in roster.characters)
    audience = Audience.GMS if has_a_secret_npc or roster.gm_notes else Audience.EVERYONE
    lines: list[Passage] = []
    for note in roster.notes:
        lines.append(Line("", note, audience=audience))
    if _names_a_player(roster):
        advice = "A file can't name Discord accounts, so they are yours until you hand each to its player with"
        lines.append(Pointer(advice, command="/character give character:… player:…"))
    return lines


def _names_a_player(roster: Roster) -> bool:
    return any(character.name in roster.players and not character.npc for character in roster.characters)


def _with_xp_of(character: Character, earlier: AnySeat | None) -> Character:
    """Give the character with the XP of the seat that they replace, or with none."""
    counters = syntax.without(character.sheet.counters, XP)
    if earlier and XP in earlier.character.sheet.counters:
        counters[XP] = earlier.character.sheet.counters[XP]
    return character.with_sheet(counters=counters)


def _replace_sheet(context: Context, seat: AnySeat, incoming: Character) -> _Arrival:
    editing.editable(context, seat)
    changed = context.table.put(seat, _with_new_sheet(context.game, seat.character, incoming))
    changes = editing.changes(context.game, knowledge.known(context, seat), knowledge.known(context, changed))
    changes += editing.after_a_first_sheet(context, seat, changed.character)
    news = "has that sheet already" if changed == seat else "has a new sheet"
    return _Arrival(changed, [named(changed.character, news), *changes])


def _with_new_sheet(game: Game, before: Character, incoming: Character) -> Character:
    """What has been gathered in play stays, unless the file has its own."""
    in_the_file = [*incoming.sheet.counters, *packs.counts(incoming)]
    for thing in before.sheet.pack:
        if thing.used_as and not names.exact(thing.name, in_the_file):
            before, _ = game.equipment.stow(before, thing)

    old, new = before.sheet, incoming.sheet
    kept_counters = {}
    for name, counter in old.counters.items():
        if not names.exact(name, in_the_file):
            kept_counters[name] = counter
    kept_notes = tuple(note for note in old.notes if note not in new.notes)
    sheet = new.but(
        notes=(new.notes + kept_notes)[:MOST_NOTES],
        counters=kept_counters | new.counters,
        homebrew=old.homebrew + new.homebrew,
    )
    after = before.but(
        sheet=sheet,
        portrait=incoming.portrait or before.portrait,
        prefix=incoming.prefix or before.prefix,
        hidden=before.npc and (before.hidden or incoming.hidden),
    )

    in_use = {thing.name for thing in old.pack if thing.used_as}
    for thing in old.pack:
        # A file that has one in use says nothing of their spares.
        is_a_spare = not thing.used_as and thing.name in in_use and not packs.stowed(incoming, thing.name)
        if is_a_spare or not names.exact(thing.name, in_the_file):
            after = packs.put(after, thing)
    after = packs.with_wear_kept(after, before)
    return game.equipment.with_definitions(after)


def _in_brief(context: Context, character: Character) -> Line:
    """Tell in one line what was understood, which is each entry that differs from a new sheet."""
    game = context.game
    blank = game.sheets.fields(game.create(character.name))
    entries = []
    for name, value in game.sheets.fields(character).items():
        if blank.get(name) != value:
            entries.append(f"{name} {value}".strip())
    return about(character, character.name, ", ".join(entries) or "a new sheet", cover="hidden")


async def _deleted_by_caller(context: Context) -> dict[str, Character]:
    """Give the characters that the caller has deleted, as they last were, by folded name."""
    found = {}
    deletions = await context.journal.deleting_characters(context.caller.user, _DELETIONS_SEARCHED)
    for entry in reversed(deletions):
        for key, change in CHANGES.read(entry.before or "").items():
            seat = records.read_row(key, change.before)
            if change.after is None and isinstance(seat, records.Seat) and seat.system == context.game.key:
                found[names.fold(seat.character.name)] = seat.character
    return found
