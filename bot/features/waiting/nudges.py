"""Who a table is waiting for, and when to remind them."""

from dataclasses import dataclass, replace

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.engine.table import Table
from bot.features.common import groups
from bot.features.fights import prompts
from bot.features.rolls import calls
from bot.storage.writes import Write

NUDGES = 2  # Then the GM is told.


@dataclass(frozen=True)
class Wait:
    channel: int
    seats: list[AnySeat]
    deed: str
    buttons: tuple[Button, ...]
    skip: str  # The command with which a GM stops waiting.
    people: tuple[int, ...]  # Whom to remind.


def waits(table: Table) -> dict[str, Wait]:
    """By a key that is new whenever the reminders should start again."""
    found = {}
    for fight in table.fights:
        waited = prompts.move(table.seen_from(fight.channel), fight)
        if waited.seats:
            key = f"turn:{fight.turn}" if waited.holders else f"vacant:{fight.turn}"
            buttons = prompts.main_buttons(table, fight)
            found[key] = Wait(
                fight.channel,
                waited.seats,
                _deed(fight, waited),
                buttons,
                "/fight next",
                table.players_at(fight.channel).to_ping(waited.seats),
            )
    for call in table.calls.values():
        if seats := table.to_answer(call):
            skip = f"/call skill:{call.subject} close:True"
            people = table.players_at(call.channel).to_ping(calls.expected(table, call))
            found[f"call:{call.id}"] = Wait(
                call.channel, seats, f"roll {call.subject}", (calls.roll_button(call),), skip, people
            )
    return found


def to_remind_of(table: Table) -> dict[str, Wait]:
    """Those who are away are left alone, and so is a scene that has no place in Discord."""
    found = {}
    for key, wait in waits(table).items():
        if table.scenes.is_gone(wait.channel):
            continue
        players = table.players_at(wait.channel)
        if seats := [seat for seat in wait.seats if not players.is_unattended(seat)]:
            found[key] = replace(wait, seats=seats)
    return found


def _deed(fight: Fight, waited: prompts.Move) -> str:
    if not waited.holders:
        return "press Next turn"
    if all(seat.id in fight.acted for seat in waited.holders):
        return "press End turn, which is all that is missing"
    return "take their turn"


def reschedule(context: Context) -> int | None:
    """Keep one reminder for each thing waited for, and give the time of any new one."""
    table, earlier = context.table, context.table.before
    hours, earlier_hours = table.setup.remind, earlier.setup.remind
    if not (hours or earlier_hours):
        return None
    old = to_remind_of(earlier) if earlier_hours else {}
    new = to_remind_of(table) if hours else {}
    # Someone who has just come to be waited for, as at the end of a loan, gets all the reminders.
    going_on = {key for key in new.keys() & old.keys() if set(new[key].people) <= set(old[key].people)}
    begun = new.keys() - going_on if hours == earlier_hours else new.keys()
    due = context.caller.now + 3600 * hours
    context.writes += [(Write.DROP_NUDGE, (table.id, key)) for key in old.keys() - new.keys()]
    context.writes += [(Write.PUT_NUDGE, (table.id, key, due)) for key in begun]
    return due if begun else None


def gms_are_away(table: Table) -> bool:
    return bool(table.gms) and not table.players.present(table.gms)


def nudge(table: Table, wait: Wait, sent: int) -> Reply:
    who = groups.listing(wait.seats)
    if sent < NUDGES:
        story = Story(f"Waiting for {who} to {wait.deed}", (Pointer("To catch up, use", command="/recap"),))
        return Reply(story, buttons=wait.buttons, ping=wait.people)
    advice = Pointer("A GM can act for them with the “character” option, or move on with", command=wait.skip)
    later = [Pointer("The GM is away, and will be told on coming back.")] if gms_are_away(table) else []
    story = Story(f"Still waiting for {who} to {wait.deed}", (advice, *later))
    return Reply(story, buttons=wait.buttons, ping=table.players.present(table.gms))
