"""Who a table is waiting for, and when to nudge them."""

from dataclasses import dataclass, replace

from bot.engine.call_records import Call
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.engine.table import Table
from bot.features.common import groups
from bot.features.fights import prompts
from bot.features.rolls import calls, notices
from bot.storage.writes import Write

NUDGES = 2  # Then the GM is told.


@dataclass(frozen=True)
class Wait:
    """A wait is a turn or a call that is holding up play."""

    channel: int
    seats: list[AnySeat]
    deed: str  # What they have to do, such as “take their turn”.
    buttons: tuple[Button, ...]
    skip: str  # The command with which a GM stops waiting.
    people: tuple[int, ...]  # Whom to nudge.
    subject: str = ""  # That of a call. A turn has none.
    fight: Fight | None = None  # That of a turn.

    @property
    def is_a_call(self) -> bool:
        """Whether it is for a roll, and not for a turn."""
        return bool(self.subject)


def waits(table: Table) -> dict[str, Wait]:
    """Give all that the table waits for, each by a key that is new whenever its nudges should start again."""
    found = {}
    for fight in table.fights:
        move = prompts.waiting_for(table.seen_from(fight.channel), fight)
        if move.seats:
            key = f"turn:{fight.turn}" if move.holders else f"vacant:{fight.turn}"
            found[key] = _wait_for_turn(table, fight, move)
    for call in table.calls.values():
        if seats := table.to_answer(call):
            tried = f":{call.challenge.tried}" if call.challenge else ""
            found[f"call:{call.id}{tried}"] = _wait_for_call(table, call, seats)
    return found


def _wait_for_turn(table: Table, fight: Fight, move: prompts.Awaited) -> Wait:
    return Wait(
        channel=fight.channel,
        seats=move.seats,
        deed=_deed(fight, move),
        buttons=prompts.buttons(table, fight),
        skip="/fight next",
        fight=fight,
        people=prompts.to_tell(table, fight.channel, table.players_at(fight.channel).people(move.seats)),
    )


def _wait_for_call(table: Table, call: Call, seats: list[AnySeat]) -> Wait:
    expected = calls.expected(table, call)
    if call.challenge:
        deed, skip = f"have a go at {call.subject}", f"/challenge name:{call.subject} close:True"
    else:
        deed, skip = f"roll {call.subject}", f"/call skill:{call.subject} close:True"
    return Wait(
        channel=call.channel,
        seats=seats,
        deed=deed,
        buttons=notices.roll_buttons(table, call),
        skip=skip,
        people=prompts.to_tell(table, call.channel, table.players_at(call.channel).people(expected)),
        subject=call.subject,
    )


def to_nudge(table: Table) -> dict[str, Wait]:
    """Give the waits that get nudges. Those who are away are left alone, and so is a scene with no place."""
    found = {}
    for key, wait in waits(table).items():
        if table.scenes.is_gone(wait.channel):
            continue
        players = table.players_at(wait.channel)
        attended = [seat for seat in wait.seats if not players.is_unattended(seat)]
        if attended:
            found[key] = replace(wait, seats=attended)
    return found


def _deed(fight: Fight, move: prompts.Awaited) -> str:
    if not move.holders:
        is_a_players = any(seat.owner for seat in move.following)
        return "press Next turn" if is_a_players else "be given the turn by a GM"
    if all(seat.id in fight.acted for seat in move.holders):
        return "press End turn, which is all that is missing"
    return "take their turn"


def reschedule(context: Context) -> int | None:
    """Keep one nudge due for each thing waited for, and give the time of any new one."""
    table, earlier = context.table, context.table.before
    hours, earlier_hours = table.setup.remind, earlier.setup.remind
    if not (hours or earlier_hours):
        return None
    old = to_nudge(earlier) if earlier_hours else {}
    new = to_nudge(table) if hours else {}
    for key in old.keys() - new.keys():
        context.writes.append((Write.DROP_NUDGE, (table.id, key)))

    due = None
    for key, wait in new.items():
        if hours != earlier_hours or _is_new(wait, old.get(key)):
            due = context.caller.now + 3600 * hours
            context.writes.append((Write.PUT_NUDGE, (table.id, key, due)))
    return due


def _is_new(wait: Wait, earlier: Wait | None) -> bool:
    """Say whether a wait has just begun, or is now for someone whom it wasn't for.

    Someone who has just come to be waited for, as at the end of a loan, gets all the nudges.
    """
    if earlier is None:
        return True
    return not set(wait.people).issubset(earlier.people)


def gms_are_away(table: Table) -> bool:
    """Say whether the table has GMs, and every one of them is away."""
    return bool(table.gms) and not table.players.present(table.gms)


def nudge(table: Table, wait: Wait, sent: int) -> Reply:
    """Write the next nudge, given how many have been sent. After `NUDGES`, it goes to the GMs instead."""
    who = groups.listing(wait.seats)
    if sent < NUDGES:
        advice = Pointer("To catch up, use", command="/recap")
        story = Story(f"Waiting for {who} to {wait.deed}", (advice,))
        return Reply(story, buttons=wait.buttons, ping=table.scenes.safe_to_ping(wait.channel, wait.people))
    how = "press Roll for them" if wait.is_a_call else "act for them with the “character” option"
    lines = [Pointer(f"A GM can {how}, or move on with", command=wait.skip)]
    if gms_are_away(table):
        lines.append(Pointer("The GM is away, and will be told on coming back."))
    story = Story(f"Still waiting for {who} to {wait.deed}", tuple(lines))
    gms = table.scenes.safe_to_ping(wait.channel, table.players.present(table.gms))
    return Reply(story, buttons=wait.buttons, ping=gms)
