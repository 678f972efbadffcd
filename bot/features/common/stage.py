"""Moving NPCs from one scene to another. /npc does that, and so does using one in a fight."""

from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat
from bot.features.common import groups, numbering
from rules.basics import names


def bring_here(context: Context, seats: list[AnySeat]) -> list[AnySeat]:
    """Give them all as they are once any who aren't known in the caller's place have come into it."""
    table = context.table
    unknown = [seat for seat in seats if seat.id not in table.seats]
    moved = dict(zip((seat.id for seat in unknown), move(context, unknown, table.viewpoint), strict=True))
    return [
        table.note_place(moved[seat.id], context.caller.channel) if seat.id in moved else seat for seat in seats
    ]


def move(context: Context, seats: list[AnySeat], scene: int | None) -> list[AnySeat]:
    """Give them as they are in that scene. None is the stage. One whose name is in use there gets a number."""
    table = context.table
    there = table.offstage if scene == OFFSTAGE else table.seen_from(scene or table.home).seats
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
