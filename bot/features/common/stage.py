"""Moving NPCs from one scene to another. /npc does that, and so does using one in a fight."""

from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat
from bot.features.common import groups, numbering
from rules.basics import names


def bring_here(context: Context, seats: list[AnySeat]) -> list[AnySeat]:
    """Move any who aren't known in the caller's place into it, and give them all as they then are."""
    table = context.table
    unknown = [seat for seat in seats if seat.id not in table.seats]
    moved = {}
    for before, after in zip(unknown, move(context, unknown, table.viewpoint), strict=True):
        moved[before.id] = after  # Coming on stage may change a character's number.

    here = []
    for seat in seats:
        if seat.id in moved:
            here.append(table.note_place(moved[seat.id], context.caller.channel))
        else:
            here.append(seat)
    return here


def move(context: Context, seats: list[AnySeat], scene: int | None) -> list[AnySeat]:
    """Move them to a scene, and give them as they are there.

    None is the stage. One whose name is in use there gets a number.
    """
    table = context.table
    if scene == OFFSTAGE:
        there = table.offstage
    else:
        there = table.seen_from(scene or table.home).seats
    taken = {names.fold(seat.character.name) for seat in there.values()}
    moved = {}
    # Those who can keep their names go first, so that no other takes one.
    for seat in sorted(seats, key=lambda seat: names.fold(seat.character.name) in taken):
        table.withdraw(seat)
        name = numbering.free(seat.character.name, groups.stem(seat), taken)
        moved[seat.id] = table.move(seat, name, scene)
        if scene != OFFSTAGE:
            context.involved.pop(seat.id, None)
    return [moved[seat.id] for seat in seats]
