"""Who holds whom, and ending a hold that can't go on."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import AnySeat, Seat
from bot.engine.reply import Reply
from bot.engine.table import Table
from rules import Line
from rules.core.steps import happening
from rules.game import bonds


def lines(table: Table, seat: AnySeat) -> list[Line]:
    """Say who holds a character and whom they hold, among those who are known here."""
    found = []
    if bonds.is_in_a_hold(seat.character):
        for other in table.seats.values():
            if bonds.is_holding(other.character, seat.character):
                found.append(Line("Held by", other.character.name, about=(other.character.name,)))
            if bonds.is_holding(seat.character, other.character):
                found.append(Line("Holds", other.character.name, about=(other.character.name,)))
    return found


def end_broken(context: Context, reply: Reply) -> Reply:
    """End each hold that a command has broken, whatever the command, and tell who is free."""
    table = context.table
    if not _touches_a_hold(table):
        return reply
    everyone = table.everyone
    on_stage = {who: seat.character for who, seat in everyone.items() if not seat.offstage}
    news = []
    for who, after in bonds.with_broken_holds_ended(context.game, on_stage).items():
        seat = everyone[who]
        table.put(seat, after)
        is_freed = bonds.of(seat.character, "held") and not bonds.of(after, "held")
        if is_freed and who in table.seats and not after.state.dead:
            news.append(happening(after, "is no longer held"))
    if reply.story.speech:
        return reply
    return replace(reply, story=replace(reply.story, lines=(*reply.story.lines, *news)))


def _touches_a_hold(table: Table) -> bool:
    for key in table.changes():
        for record in (table.record(key), table.before.record(key)):
            if isinstance(record, Seat) and bonds.is_in_a_hold(record.character):
                return True
    return False
