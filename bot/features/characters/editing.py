"""Changing a sheet, and telling what changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.engine import involve, knowledge, permissions, portraits
from bot.engine.caller import Caller, Upload
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Story
from bot.features.common import telling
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
    return [about(character, line.label, line.text, mark=line.mark) for line in game.sheets.sheet(character)]


def editable(context: Context, seat: AnySeat) -> AnySeat:
    permissions.require_ownership(context, seat)
    permissions.require_unlocked(context, seat, "change a sheet")
    return seat


def require_same_xp(context: Context, before: Character | None, after: Character) -> None:
    if after.sheet.counters.get(XP) != (before and before.sheet.counters.get(XP)):
        permissions.require_gm(context, "change XP")


def changes(game: Game, before: Character, after: Character) -> list[Line]:
    """Each entry that differs, as before and after."""
    old, new = game.sheets.fields(before), game.sheets.fields(after)
    whose = before if before.hidden else after  # Hidden at either end keeps it secret.
    return [
        about(whose, name, _change(old.get(name), new.get(name)))
        for name in old | new
        if old.get(name) != new.get(name)
    ]


def _change(old: str | None, new: str | None) -> str:
    """None is no such entry, and an entry such as a weapon has an empty value."""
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
    return [about(reading.character, "How it was read", note, mark=Mark.WARNING) for note in reading.notes]


def revise(context: Context, seat: AnySeat, after: Character, notes: Sequence[Line] = ()) -> Reply:
    game, before = context.game, seat.character
    require_same_xp(context, before, after)
    changed = context.table.put(seat, after)
    before, after = knowledge.known(context, seat), knowledge.known(context, changed)
    lines = changes(game, before, after)
    if not lines:
        if changed.character != seat.character:  # Only a secret or a spare's wear has changed.
            return _in_private(context, seat, changed)
        story = Story(
            f"{after.name}'s sheet is unchanged", (Line("", "It said all that already."),), about=(after.name,)
        )
        return Reply(story, options_audience=after.audience)
    lines += notes
    is_a_new_face = after.portrait not in {"", before.portrait}
    if is_a_new_face and context.table.viewpoint and seat.scene is None:
        context.ask(f"A portrait is no secret: everyone who looks at {after.name} will see it.", [_GO_AHEAD])
    # What follows from the change, such as points spent and derived values.
    old = sheet_lines(game, before)
    if derived := [line for line in sheet_lines(game, after) if line not in old]:
        lines += [about(after, "On the sheet now", ""), *derived]
    states = (telling.state(game, after),)
    portrait = after.portrait if is_a_new_face else ""
    story = Story(
        f"{after.name}'s sheet changes", tuple(lines), states=states, portrait=portrait, about=(after.name,)
    )
    return Reply(story, options_audience=after.audience)


def _in_private(context: Context, before: AnySeat, after: AnySeat) -> Reply:
    """A change to a secret is recorded in the secret's own scene."""
    was, now = (
        knowledge.known(context, before, in_private=True),
        knowledge.known(context, after, in_private=True),
    )
    lines = changes(context.game, was, now)
    scenes = set(filter(partial(knowledge.has_been_in, context), before.secrets.values()))
    if lines and len(scenes) == 1:
        involve.scene(context, context.table.scenes.now_at(scenes.pop()))
    else:
        lines = [replace(line, audience=Audience.ACTOR) for line in lines]
    return Reply(Story(f"{now.name}'s sheet changes", tuple(lines), about=(now.name,)), private=True)


async def set_with_portrait(
    runner: Runner, caller: Caller, sheet: str | None, character: str | None, portrait: Upload
) -> list[Reply]:
    context = await runner.load(caller)
    editable(context, involve.own(context, character))
    picture = await picture_files.receive(context, portrait)

    def command(context: Context) -> Reply:
        picture_files.keep(context, picture)
        return set_entries(context, "\n".join(filter(None, [sheet, picture.entry])), character)

    return await runner.play(caller, command)


def set_entries(context: Context, sheet: str | None, character: str | None) -> Reply:
    if sheet is None:
        raise Refusal("Give some entries as “sheet”, or a picture as “portrait”.", Remedy.SHEET_HELP)
    seat = editable(context, involve.own(context, character))
    known = knowledge.known(context, seat, in_private=True)
    reading = context.game.sheets.read(known, sheet)
    after = merging.merged(context.game, known, reading.character, seat.character)
    return revise(context, seat, after, notes_on(reading))


def _outfittable(context: Context, character: str | None) -> AnySeat:
    """Changing what is worn or wielded changes no sheet, so only a fight stops it."""
    seat = involve.own(context, character)
    if context.table.fight_joined_by(seat):
        permissions.require_unlocked(context, seat, "change what someone wears or wields")
    return seat


def equip(context: Context, item: str, character: str | None) -> Reply:
    game, seat = context.game, _outfittable(context, character)
    before, known = seat.character, knowledge.known(context, seat, in_private=True)
    equipped = game.equipment.equip(known, item)
    if belongings.is_made_anew(game, known, equipped):
        editable(context, seat)
    after = equipped if known.sheet == before.sheet else merging.merged(game, known, equipped, before)
    if after != before and game.sheets.fields(after) == game.sheets.fields(before):
        context.table.put(seat, after)
        story = Story(
            f"{after.name} changes to a spare",
            tuple(about(after, note.label, note.text) for note in game.turns.notes(after)),
            about=(after.name,),
        )
        return Reply(story, options_audience=after.audience)
    return revise(context, seat, after)


def unequip(context: Context, item: str, character: str | None) -> Reply:
    seat = _outfittable(context, character)
    name = belongings.find(context.game, knowledge.known(context, seat, in_private=True), item)
    return revise(context, seat, belongings.put_away(context.game, seat.character, name))
