"""Setting an empty table as an exported campaign had it."""

from dataclasses import dataclass

from bot.engine.concerns import UNKNOWN
from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat, GoingOn, Props, Scene, Serial
from bot.engine.table import FIRST_OFFSTAGE, Table, bearer
from bot.features.campaigns.table_file import LAST_ENTRY, TableFile
from rules import Refusal
from rules.basics import names
from rules.core.model import Character
from rules.core.turn_order import SIDES
from rules.play import definitions
from rules.sheets import effect_text

Campaign = TableFile[Character]


@dataclass(frozen=True)
class Renumbering:
    """How a file's numbers become this table's. They follow those that it has used already."""

    used: Serial
    home: dict[int, int]  # The file's own channel and this one, unless only the former is private.

    def character(self, number: int) -> int:
        if number == UNKNOWN:
            return UNKNOWN
        return number + (self.used.last_offstage if number > FIRST_OFFSTAGE else self.used.last)

    def entry(self, number: int) -> int:
        return number and number + self.used.last_entry

    def channel(self, channel: int) -> int:
        return self.home.get(channel, channel)


def _unsound(why: str) -> Refusal:
    return Refusal(f"That file isn't a sound Woundkeeper export: {why}.")


async def seat_everyone(context: Context, file: Campaign) -> Renumbering:
    table, caller = context.table, context.caller
    was_private = file.channel in file.scenes and file.scenes[file.channel].private
    home = {} if was_private and not caller.in_private_thread else {file.channel: caller.channel}
    numbers = Renumbering(table.serial.but(last_entry=table.last_entry), home)

    _set_up(context, file)
    _reserve_numbers(table, file, numbers)
    async for channel, scene in context.paced("Bringing in the scenes", list(file.scenes.items())):
        _add_scene(context, numbers.channel(channel), scene.but(first_entry=numbers.entry(scene.first_entry)))
    async for seat in context.paced("Seating those offstage", file.offstage):
        _seat(
            context,
            seat.but(id=numbers.character(seat.id), owner=None, scene=numbers.channel(seat.scene or OFFSTAGE)),
        )
    async for seat in context.paced("Seating the characters", file.seats):
        _seat(context, seat.but(id=numbers.character(seat.id), scene=None))
    _restore_people(context, file, numbers)
    _resume(context, file, numbers)
    return numbers


def _set_up(context: Context, file: Campaign) -> None:
    table = context.table
    table.setup = file.setup.but(system=file.system)
    shared = Props(counters=file.counters, gear=file.setup.gear, effects=file.setup.effects)
    table.put_props(shared, table.own_props)
    for scene, own in file.props.items():
        table.put_props_of(scene, own)
    for props in (shared, *file.props.values()):
        for gear in props.gear:
            if definitions.homebrew(context.game, gear.kind, gear.name, gear.stats)[0] != gear:
                raise Refusal(f"The file's gear {gear.name} is of no known kind.")
        for effect in props.effects.values():
            effect_text.read(effect, context.game.sheets.vocabulary)


def _reserve_numbers(table: Table, file: Campaign, numbers: Renumbering) -> None:
    """The journal also knows characters who have been deleted, and nobody new may take their numbers."""
    ids = [seat.id for seat in (*file.seats, *file.offstage)]
    if UNKNOWN in ids or FIRST_OFFSTAGE in ids:
        raise _unsound("a character's id is impossible")
    last = max([file.serial.last, *(who for who in ids if who < FIRST_OFFSTAGE)])
    last_offstage = max([file.serial.last_offstage, *(who - FIRST_OFFSTAGE for who in ids)])
    if max(last, last_offstage) > FIRST_OFFSTAGE // 2 or file.serial.last_entry > LAST_ENTRY:
        raise _unsound("its numbers are beyond all play")
    used = numbers.used
    table.serial = table.serial.but(last=used.last + last, last_offstage=used.last_offstage + last_offstage)


def _add_scene(context: Context, channel: int, scene: Scene) -> None:
    """Nothing is sent to a channel on a file's word, so a scene has no place until it is given one."""
    table = context.table
    known = table.scenes.by_channel.get(channel)
    if known and known.private:  # A file can't let anyone in to what was played here.
        return
    if channel == context.caller.channel or (known and not known.gone):
        known = known or Scene()
        merged = known.but(
            first_entry=min(known.first_entry, scene.first_entry), with_gm=known.with_gm or scene.with_gm
        )
        table.put_scene(channel, merged.with_members(scene.members))
    else:
        table.put_scene(channel, scene.but(parent=None, gone=True, moved_to=None, lodgers=()))


def _seat(context: Context, seat: AnySeat) -> None:
    table = context.table
    definitions.check_imported(context.game, seat.character)
    name = seat.character.name
    everyone = table.everyone
    if bearer(name, (other for other in everyone.values() if other.scene == seat.scene)):
        raise _unsound(f"two of its characters are called {name}")
    if seat.id in everyone:
        raise _unsound(f"{name} has another character's id")
    table.restore(seat.but(system=context.game.key))


def _restore_people(context: Context, file: Campaign, numbers: Renumbering) -> None:
    table = context.table
    cast = table.everyone
    for who, draft in file.drafts.items():
        if seat := cast.get(numbers.character(who)):
            all_gear = draft.gear + seat.character.sheet.homebrew
            definitions.check_imported(context.game, seat.character.with_sheet(homebrew=all_gear))
            table.put_draft(seat, draft)
    for who, channel in file.whereabouts.items():
        if (seat := cast.get(numbers.character(who))) and channel in file.scenes:
            table.note_place(seat, numbers.channel(channel))
    for person, who in file.active.items():
        table.choose(person, cast.get(numbers.character(who)))
    for person, absence in file.away.items():
        # A loan that was made in a private thread holds there.
        is_private = absence.channel in file.scenes and file.scenes[absence.channel].private
        channel = numbers.channel(absence.channel) if is_private else context.caller.channel
        table.put_absence(person, absence.but(channel=channel))


def _resume(context: Context, file: Campaign, numbers: Renumbering) -> None:
    """The fights and the calls."""
    table = context.table
    ids = {seat.id: numbers.character(seat.id) for seat in (*file.seats, *file.offstage)}
    for call in table.calls.values():
        table.drop_call(call)
    for call in file.calls:
        renumbered = call.but(
            who=tuple(ids[who] for who in call.who if who in ids),
            unpinged=tuple(ids[who] for who in call.unpinged if who in ids),
            answers={ids[who]: answer for who, answer in call.answers.items() if who in ids},
        )
        table.put_call(_placed(context, renumbered, numbers))
    for number, fight in enumerate(file.fights, context.caller.interaction):
        names.find(fight.order.mode, (*context.game.turns.modes, SIDES), "mode of fighting")
        table.put_fight(_placed(context, fight.renumbered(ids).but(id=number, turn=number), numbers))
    if table.has_anyone_in_two_fights:
        raise _unsound("someone is in two fights")


def _placed(context: Context, record: GoingOn, numbers: Renumbering) -> GoingOn:
    """What is private stays in its scene. What is public goes on here, until its scene is placed."""
    table, caller = context.table, context.caller
    channel = numbers.channel(record.channel)
    scene = table.scenes.by_channel.get(channel)
    if scene is None or channel == caller.channel:
        return record.but(channel=caller.channel, parent=caller.parent)
    if scene.private or not scene.gone:
        return record.but(channel=channel, parent=scene.parent)
    _lodge(table, channel, scene, record.key)
    return record.but(channel=caller.channel, parent=caller.parent)


def _lodge(table: Table, channel: int, scene: Scene, key: str) -> None:
    table.put_scene(channel, scene.but(lodgers=(*scene.lodgers, key)))
