"""A table's own weapons, armour, powers, items and traits."""

from bot.engine.context import Context
from bot.engine.records import MOST_GEAR
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from rules import Line, Refusal
from rules.core import names


def add(context: Context, kind: str, name: str, stats: str) -> Reply:
    context.require_gm("add gear")
    table = context.table
    old = next((gear for gear in table.setup.gear if names.fold(gear.name) == names.fold(name)), None)
    gear, understood = context.game.homebrew(kind, old.name if old else name, stats)
    others = tuple(other for other in table.setup.gear if other != old)
    if len(others) >= MOST_GEAR:
        raise Refusal(f"A table can have at most {MOST_GEAR} pieces of its own gear. Remove one first.")
    table.setup = table.setup.but(gear=(*others, gear))
    for seat in context.cast:
        table.put(seat, context.game.pack(seat.character))
    lines: list[Part] = [Line(gear.kind.capitalize(), understood)]
    if gear.kind == "item":
        lines.append(Row("Hand it out with", command=f"/item add item:{gear.name} character:…"))
    elif gear.kind in {"power", "trait"}:
        lines.append(Row("Put it on a sheet with", command=f"/character set sheet:{gear.kind} {gear.name} 1"))
    return Reply(Story(f"{gear.name} is {'changed' if old else 'added'}", tuple(lines)))


def remove(context: Context, name: str) -> Reply:
    context.require_gm("remove gear")
    setup = context.table.setup
    name = names.find(name, (gear.name for gear in setup.gear), "gear of this table's own")
    context.table.setup = setup.but(gear=tuple(gear for gear in setup.gear if gear.name != name))
    return Reply(Story(f"{name} is off the list", (Line("", "Anyone who has one keeps it."),)))
