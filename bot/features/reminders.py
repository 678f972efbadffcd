"""Who a table is waiting for, and when to remind them."""

from dataclasses import dataclass

from bot.engine.reply import Button, Reply, Row, Story
from bot.engine.table import AnySeat, Table
from bot.features.fights import turns
from bot.storage.writes import Statement, Write
from rules.core import names

NUDGES = 2  # Then the GM is told.


@dataclass(frozen=True)
class Wait:
    channel: int
    seats: list[AnySeat]
    deed: str
    buttons: tuple[Button, ...]
    skip: str  # The command with which a GM stops waiting.


def waits(table: Table) -> dict[str, Wait]:
    found = {}
    if (combat := table.combat) and combat.fight.up:
        buttons = turns.main_buttons(combat.turn)
        found[f"turn:{combat.turn}"] = Wait(
            combat.channel, table.to_act(), "take their turn", buttons, "/fight next"
        )
    for call in table.calls.values():
        if seats := table.to_answer(call):
            roll = Button("Roll", f"call:{call.id}", primary=True)
            skip = f"/call skill:{call.subject} close:True"
            found[f"call:{call.id}"] = Wait(call.channel, seats, f"roll {call.subject}", (roll,), skip)
    return found


def reschedule(table: Table, now: int) -> tuple[list[Statement], int | None]:
    """Keep one reminder for each thing waited for. Also gives the time of any new one."""
    earlier = Table(table.stored)
    hours, earlier_hours = table.setup.remind, earlier.setup.remind
    if not hours and not earlier_hours:
        return [], None
    old = waits(earlier).keys() if earlier_hours else set()
    new = waits(table).keys() if hours else set()
    begun, due = new - old if hours == earlier_hours else new, now + 3600 * hours
    return (
        [(Write.DROP_REMINDER, (table.id, key)) for key in old - new]
        + [(Write.PUT_REMINDER, (table.id, key, due)) for key in begun],
        due if begun else None,
    )


def reminder(table: Table, wait: Wait, sent: int) -> Reply:
    who = names.listing((seat.character.name for seat in wait.seats), most=3)
    if sent < NUDGES and wait.seats:
        story = Story(f"Waiting for {who} to {wait.deed}", (Row("To catch up, use", command="/recap"),))
        return Reply(story, buttons=wait.buttons, ping=table.people(wait.seats))
    title = f"Still waiting for {who} to {wait.deed}" if wait.seats else "Whoever holds the turn can't act"
    advice = Row("A GM can act for them with the “character” option, or move on with", command=wait.skip)
    return Reply(Story(title, (advice,)), ping=table.gms)
