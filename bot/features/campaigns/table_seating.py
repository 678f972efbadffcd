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
    """This makes a file's numbers into this table's. They follow those that it has used already."""

    used: Serial
    home: dict[int, int]  # The file's own channel and this one, unless only the former is private.

    def character(self, number: int) -> int:
        """Give a character's number here. One who was unknown stays so."""
        if number == UNKNOWN:
            return UNKNOWN
        if number > FIRST_OFFSTAGE:
            return number + self.used.last_offstage
        return number + self.used.last

    def entry(self, number: int) -> int:
        """Give an entry's number here. 0 stands for no entry, and stays 0."""
        if number == 0:
            return 0
        return number + self.used.last_entry

    def channel(self, channel: int) -> int:
        """Give what a channel is here. Only the file's own channel may become another."""
        return self.home.get(channel, channel)


def _unsound(why: str) -> Refusal:
    return Refusal(f"That file isn't a sound Woundkeeper export: {why}.")


async def seat_everyone(context: Context, file: Campaign) -> Renumbering:
    """Put all of a campaign but its GMs, journal and pictures in the table, and give how it was renumbered."""
    table, caller = context.table, context.caller
    would_become_public = file.is_private(file.channel) and not caller.in_private_thread
    home = {} if would_become_public else {file.channel: caller.channel}
    numbers = Renumbering(used=table.serial.but(last_entry=table.last_entry), home=home)

    _set_up(context, file)
    _reserve_numbers(table, file, numbers)
    async for channel, scene in context.paced("Bringing in the scenes", list(file.scenes.items())):
        first_entry = numbers.entry(scene.first_entry)
        _add_scene(context, numbers.channel(channel), scene.but(first_entry=first_entry))
    async for seat in context.paced("Seating those offstage", file.offstage):
        its_scene = numbers.channel(seat.scene or OFFSTAGE)
        _seat(context, seat.but(id=numbers.character(seat.id), owner=None, scene=its_scene))
    async for seat in context.paced("Seating the characters", file.seats):
        _seat(context, seat.but(id=numbers.character(seat.id), scene=None))
    _restore_drafts(context, file, numbers)
    _restore_people(context, file, numbers)
    _restore_downtime(context, file, numbers)
    _resume(context, file, numbers)
    return numbers


def _set_up(context: Context, file: Campaign) -> None:
    """Give the table the file's setup and props. Refuse gear or effects that its game can't read."""
    table = context.table
    table.setup = file.setup.but(system=file.system)
    table.rules_draft = file.rules_draft
    shared = Props(counters=file.counters, gear=file.setup.gear, effects=file.setup.effects)
    table.put_props(shared, table.own_props)
    for scene, own in file.props.items():
        table.put_props_of(scene, own)
    for props in (shared, *file.props.values()):
        for gear in props.gear:
            as_the_game_reads_it = definitions.homebrew(context.game, gear.kind, gear.name, gear.stats)[0]
            if as_the_game_reads_it.but(price=gear.price) != gear:
                raise Refusal(f"The file's gear {gear.name} is of no known kind.")
        for effect in props.effects.values():
            effect_text.read(effect, context.game.sheets.vocabulary)


def _reserve_numbers(table: Table, file: Campaign, numbers: Renumbering) -> None:
    """The journal also knows characters who have been deleted, and nobody new may take their numbers."""
    ids = [seat.id for seat in (*file.seats, *file.offstage)]
    if UNKNOWN in ids or FIRST_OFFSTAGE in ids:
        raise _unsound("a character's id is impossible")
    last, last_offstage = file.serial.last, file.serial.last_offstage
    for who in ids:
        if who < FIRST_OFFSTAGE:
            last = max(last, who)
        else:
            last_offstage = max(last_offstage, who - FIRST_OFFSTAGE)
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
    is_in_use_here = known is not None and not known.gone
    if channel == context.caller.channel or is_in_use_here:
        known = known or Scene()
        merged = known.but(
            first_entry=min(known.first_entry, scene.first_entry), with_gm=known.with_gm or scene.with_gm
        )
        table.put_scene(channel, merged.with_people_of(scene))
    else:
        table.put_scene(channel, scene.but(parent=None, gone=True, moved_to=None, lodgers=()))


def _seat(context: Context, seat: AnySeat) -> None:
    table = context.table
    definitions.check_imported(context.game, seat.character)
    name = seat.character.name
    everyone = table.everyone
    in_the_same_scene = (other for other in everyone.values() if other.scene == seat.scene)
    if bearer(name, in_the_same_scene):
        raise _unsound(f"two of its characters are called {name}")
    if seat.id in everyone:
        raise _unsound(f"{name} has another character's id")
    table.restore(seat.but(system=context.game.key))


def _restore_drafts(context: Context, file: Campaign, numbers: Renumbering) -> None:
    table = context.table
    cast = table.everyone
    for who, draft in file.drafts.items():
        if seat := cast.get(numbers.character(who)):
            all_gear = draft.gear + seat.character.sheet.homebrew
            definitions.check_imported(context.game, seat.character.with_sheet(homebrew=all_gear))
            table.put_draft(seat, draft)


def _restore_people(context: Context, file: Campaign, numbers: Renumbering) -> None:
    """Restore where each character is, whom each person usually plays, and who is away."""
    table = context.table
    cast = table.everyone
    for who, channel in file.whereabouts.items():
        seat = cast.get(numbers.character(who))
        if seat and channel in file.scenes:
            table.note_place(seat, numbers.channel(channel))
    for person, who in file.active.items():
        table.choose(person, cast.get(numbers.character(who)))
    for person, absence in file.away.items():
        channel = context.caller.channel
        if file.is_private(absence.channel):  # A loan that was made in a private thread holds there.
            channel = numbers.channel(absence.channel)
        table.put_absence(person, absence.but(channel=channel))


def _restore_downtime(context: Context, file: Campaign, numbers: Renumbering) -> None:
    """Restore the calendar, the shops and the GMs' notes."""
    table = context.table
    if file.calendar:
        table.calendar = file.calendar.renumbered({seat.id: numbers.character(seat.id) for seat in file.seats})
    for scene, shop in file.shops.items():
        table.put_shop(scene, shop)
    cast = table.everyone
    for who, note in file.gm_notes.items():
        if seat := cast.get(numbers.character(who)):
            table.put_gm_note(seat, note.text)


def _resume(context: Context, file: Campaign, numbers: Renumbering) -> None:
    """Take up the file's calls and fights. Any calls that the table had are dropped."""
    table = context.table
    ids = {seat.id: numbers.character(seat.id) for seat in (*file.seats, *file.offstage)}
    for call in table.calls.values():
        table.drop_call(call)
    for call in file.calls:
        table.put_call(_placed(context, call.renumbered(ids), numbers))
    for number, fight in enumerate(file.fights, context.caller.interaction):
        names.find(fight.order.mode, (*context.game.turns.modes, SIDES), "mode of fighting")
        renumbered = fight.renumbered(ids).but(id=number, turn=number)
        table.put_fight(_placed(context, renumbered, numbers))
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
    table.lodge(channel, record.key)
    return record.but(channel=caller.channel, parent=caller.parent)
