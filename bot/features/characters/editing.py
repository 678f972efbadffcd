"""Changing a sheet, and telling what changed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import involve, knowledge, permissions, portraits
from bot.engine.caller import Caller, Upload
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Story
from bot.features.characters import drafts
from bot.features.common import prefix_warnings, taken_names, telling
from bot.features.fights import late_sheets
from bot.features.uploads import picture_files
from rules import Line, Refusal
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.basics.errors import Remedy
from rules.core.model import XP, Character
from rules.core.steps import Mark, about
from rules.game.game import Game
from rules.play import belongings, merging
from rules.sheets.reading import Reading

_GO_AHEAD = Choice("yes", "Set it all the same")


def sheet_lines(game: Game, character: Character) -> list[Line]:
    """Give a whole sheet as lines about its character, which only the GMs read if they are hidden."""
    lines = []
    for line in game.sheets.sheet(character):
        lines.append(about(character, line.label, line.text, mark=line.mark))
    return lines


def editable(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back, or refuse if it isn't the caller's, or its sheet is locked."""
    permissions.require_ownership(context, seat)
    permissions.require_unlocked(context, seat, "change a sheet")
    return seat


def require_same_xp(context: Context, before: Character | None, after: Character) -> None:
    """Refuse a change of XP by anyone but a GM. A new character has no `before`, and so had no XP."""
    old_xp = before.sheet.counters.get(XP) if before else None
    if after.sheet.counters.get(XP) != old_xp:
        permissions.require_gm(context, "change XP")


def changes(game: Game, before: Character, after: Character) -> list[Line]:
    """Give a line for each sheet entry that differs, with its value before and after."""
    old, new = game.sheets.fields(before), game.sheets.fields(after)
    whose = before if before.hidden else after  # Hidden at either end keeps it secret.
    lines = []
    for name in old | new:
        if old.get(name) != new.get(name):
            lines.append(about(whose, name, _change(old.get(name), new.get(name))))
    return lines


def _change(old: str | None, new: str | None) -> str:
    """Put one entry's change into words. None is no such entry, and one such as a weapon has an empty value."""
    if new and portraits.picture_in(new):
        return "uploaded"
    if old and portraits.picture_in(old):
        old = "an upload"
    if new is None:
        return f"{old} → removed" if old else "removed"
    if not new:
        return "added"
    return f"{old or 'none'} → {new}"


def notes_on(reading: Reading[Character]) -> list[Line]:
    """Give a warning for each entry that might have been meant otherwise than it was read."""
    lines = []
    for note in reading.notes:
        lines.append(about(reading.character, "How it was read", note, mark=Mark.WARNING))
    return lines


def revise(context: Context, seat: AnySeat, after: Character, notes: Sequence[Line] = ()) -> Reply:
    """Put a changed character in their seat, and tell what has changed as far as it may be known here."""
    game = context.game
    require_same_xp(context, seat.character, after)
    taken_names.require_free_on_sheet(context, after, seat.character)
    changed = context.table.put(seat, after)
    was = knowledge.known(context, seat)
    now = knowledge.known(context, changed)
    lines = changes(game, was, now)
    if not lines:
        if changed.character != seat.character:  # Only a secret or a spare's wear has changed.
            return _in_private(context, seat, changed)
        line = Line("", "It said all that already.")
        story = Story(f"{now.name}'s sheet is unchanged", (line,), about=(now.name,))
        return Reply(story, options_audience=now.audience)

    new_portrait = now.portrait if now.portrait != was.portrait else ""
    if new_portrait and context.table.viewpoint and seat.scene is None:
        context.ask(f"A portrait is no secret: everyone who looks at {now.name} will see it.", [_GO_AHEAD])
    lines += notes
    lines += after_a_first_sheet(context, seat, changed.character)
    if now.prefix != was.prefix:
        lines += prefix_warnings.about(context, [changed])
    lines += _what_follows(game, was, now)
    title = f"{now.name}'s sheet changes"
    states = (telling.state(game, now),)
    story = Story(title, tuple(lines), states=states, portrait=new_portrait, about=(now.name,))
    return Reply(story, options_audience=now.audience)


def after_a_first_sheet(context: Context, seat: AnySeat, after: Character) -> list[Line]:
    """Give a fighter whose blank sheet has been filled in the initiative that goes with it, and say so."""
    game = context.game
    if not drafts.is_blank(game, seat.character) or drafts.is_blank(game, after):
        return []
    initiative = late_sheets.place_anew(context.table, seat, after)
    if not seat.character.in_fight:  # There is no fight, or it is a secret here.
        return []
    lines = []
    if initiative is not None:
        lines.append(about(after, "Initiative", f"is now {initiative}, by this sheet and with no new roll"))
    locked = "During this fight, only a GM can change the sheet again."
    return [*lines, about(after, "", locked, mark=Mark.WARNING)]


def _what_follows(game: Game, before: Character, after: Character) -> list[Line]:
    """Give the lines of the sheet that a change has altered, such as points spent and derived values."""
    old_lines = sheet_lines(game, before)
    new_lines = [line for line in sheet_lines(game, after) if line not in old_lines]
    if not new_lines:
        return []
    return [about(after, "On the sheet now", ""), *new_lines]


def _in_private(context: Context, before: AnySeat, after: AnySeat) -> Reply:
    """A change to a secret is recorded in the secret's own scene."""
    was = knowledge.known(context, before, in_private=True)
    now = knowledge.known(context, after, in_private=True)
    lines = changes(context.game, was, now)
    scenes = {scene for scene in before.secrets.values() if knowledge.has_been_in(context, scene)}
    if lines and len(scenes) == 1:
        involve.scene(context, context.table.scenes.now_at(scenes.pop()))
    else:
        lines = [replace(line, audience=Audience.ACTOR) for line in lines]
    return Reply(Story(f"{now.name}'s sheet changes", tuple(lines), about=(now.name,)), private=True)


async def set_with_portrait(
    runner: Runner, caller: Caller, sheet: str | None, character: str | None, portrait: Upload
) -> list[Reply]:
    """Do as `set_entries`, with an uploaded portrait too. It is fetched before the table is locked."""
    context = await runner.load(caller)
    editable(context, involve.own(context, character))
    picture = await picture_files.receive(context, portrait)

    def command(context: Context) -> Reply:
        picture_files.keep(context, picture)
        entries = f"{sheet}\n{picture.entry}" if sheet else picture.entry
        return set_entries(context, entries, character)

    return await runner.play(caller, command)


def set_entries(context: Context, sheet: str | None, character: str | None) -> Reply:
    """Apply typed entries to a sheet, and leave the rest of it as it is."""
    if sheet is None:
        raise Refusal("Give some entries as “sheet”, or a picture as “portrait”.", Remedy.SHEET_HELP)
    seat = permissions.require_ownership(context, involve.own(context, character))
    known = knowledge.known(context, seat, in_private=True)
    reading = context.game.sheets.read(known, sheet)
    after = merging.merged(context.game, known, reading.character, seat.character)
    sets_only_the_prefix = reading.character.prefix != known.prefix and (
        reading.character.but(prefix=known.prefix) == known
    )
    # A prefix changes no roll, and a fight may have begun before a new player had typed their sheet.
    is_late = known.in_fight and drafts.is_blank(context.game, known) and not context.game.house.lock_sheets
    if not (sets_only_the_prefix or is_late):
        editable(context, seat)
    after = context.game.sheets.with_experience(seat.character, after)
    return revise(context, seat, after, notes_on(reading))


def _outfittable(context: Context, character: str | None) -> AnySeat:
    """Changing what is worn or wielded changes no sheet, so only a fight stops it."""
    seat = involve.own(context, character)
    if context.table.fight_joined_by(seat):
        permissions.require_unlocked(context, seat, "change what someone wears or wields")
    return seat


def equip(context: Context, item: str, character: str | None) -> Reply:
    """Have a character wear or wield a thing. One that they don't own takes leave to change their sheet."""
    game = context.game
    seat = _outfittable(context, character)
    before = seat.character
    known = knowledge.known(context, seat, in_private=True)
    after = game.equipment.equip(known, item)
    if belongings.is_made_anew(game, known, after):
        editable(context, seat)
    if known.sheet != before.sheet:  # The sheet has secrets from the caller, and they have to stay on it.
        after = merging.merged(game, known, after, before)

    changes_to_a_spare = after != before and game.sheets.fields(after) == game.sheets.fields(before)
    if not changes_to_a_spare:
        return revise(context, seat, after)
    context.table.put(seat, after)
    lines = tuple(about(after, note.label, note.text) for note in game.turns.notes(after))
    story = Story(f"{after.name} changes to a spare", lines, about=(after.name,))
    return Reply(story, options_audience=after.audience)


def unequip(context: Context, item: str, character: str | None) -> Reply:
    """Put a thing that a character wears or wields into their pack."""
    seat = _outfittable(context, character)
    known = knowledge.known(context, seat, in_private=True)
    name = belongings.find(context.game, known, item)
    return revise(context, seat, belongings.put_away(context.game, seat.character, name))
