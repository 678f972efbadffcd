"""Whether a group that was called on has succeeded."""

from dataclasses import replace

from bot.engine.call_records import Call
from bot.engine.table import Table
from rules import Line
from rules.basics import names
from rules.basics.audience import Audience


def is_secret(call: Call) -> bool:
    """Say whether the verdict would give away a roll that not everyone has seen."""
    return call.hidden or call.blind or call.has_a_secret_answer


def of(table: Table, call: Call) -> list[Line]:
    """Give the verdict, for those who may know it, if the call needs one and its answers are in."""
    if call.need is None or table.to_answer(call):
        return []
    label = "The group succeeds" if call.successes >= call.need else "The group fails"
    count = names.counted(call.successes, "success", "successes")
    audience = Audience.GMS if is_secret(call) else Audience.EVERYONE
    return [Line(label, f"with {count}, where it needed {call.need}", audience=audience)]


def unveiled(table: Table, call: Call) -> list[Line]:
    """Give the verdict for a story that only the GMs can read until they reveal it."""
    return [replace(line, audience=Audience.EVERYONE) for line in of(table, call)]


def in_public(table: Table, call: Call) -> list[Line]:
    """Give the verdict as a message to everyone has it."""
    lines = of(table, call)
    if lines and is_secret(call):
        return [Line("The verdict", "is for the GMs, under Results")]
    return lines
