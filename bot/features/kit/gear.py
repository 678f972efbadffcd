"""A table's own weapons, armour, powers, items and traits."""

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.records import MOST_GEAR, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line, Refusal
from rules.basics import names
from rules.core.model import Homebrew
from rules.play import definitions


def add(context: Context, kind: str, name: str, stats: str) -> Reply:
    """Define gear for the table, in place of any of its own of that name. Those who have it get the new one."""
    permissions.require_gm(context, "add gear")
    table = context.table
    old = _own_called(context, name)
    if old:
        name = old.name
    gear, understood = definitions.homebrew(context.game, kind, name, stats)
    _require_one_kind(context, gear)
    others = tuple(other for other in table.props.gear if other != old)
    if len(others) >= MOST_GEAR:
        raise Refusal(f"A table can have at most {MOST_GEAR} pieces of its own gear. Remove one first.")
    table.props = table.props.but(gear=(*others, gear))
    for seat in _seats_reached_by(context, gear):
        table.put(seat, context.game.equipment.with_definitions(seat.character))

    lines: list[Passage] = [Line(gear.kind.capitalize(), understood)]
    if gear.kind == "item":
        lines.append(Pointer("Hand it out with", command=f"/item add item:{gear.name} character:…"))
    elif gear.kind in {"power", "trait"}:
        command = f"/character set sheet:{gear.kind} {gear.name} 1"
        lines.append(Pointer("Put it on a sheet with", command=command))
    done = "changed" if old else "added"
    return Reply(Story(f"{gear.name} is {done}", tuple(lines)))


def _own_called(context: Context, name: str) -> Homebrew | None:
    for gear in context.table.props.gear:
        if names.fold(gear.name) == names.fold(name):
            return gear
    return None


def _seats_reached_by(context: Context, gear: Homebrew) -> list[AnySeat]:
    """Gear of the whole table reaches everyone. A scene's own reaches only the NPCs of that scene."""
    table = context.table
    if gear in table.setup.gear:
        return list(table.everyone.values())
    return [seat for seat in table.seats.values() if seat.scene]


def _require_one_kind(context: Context, gear: Homebrew) -> None:
    """A name is that of one thing, so a power can't take the place of a weapon."""
    game = context.game
    for other in game.rules.gear:
        if names.exact(gear.name, [other.name]) and other.kind != gear.kind:
            raise Refusal(
                f"The table has {other.name} already, under {other.kind}. "
                "Choose another name, or use /gear remove on that first."
            )
    listed = game.equipment.listed_as(game.sheets.blank("Nobody"), gear.name)
    if listed and not names.exact(listed, (other.name for other in game.rules.gear)):
        raise Refusal(f"{listed} is in the rulebook already. Give yours another name.")


def remove(context: Context, name: str) -> Reply:
    """Take gear off the table's list. Anyone who has one keeps it."""
    permissions.require_gm(context, "remove gear")
    props = context.table.props
    name = names.find(name, (gear.name for gear in props.gear), "gear of this table's own")
    kept = tuple(gear for gear in props.gear if gear.name != name)
    context.table.props = props.but(gear=kept)
    return Reply(Story(f"{name} is off the list", (Line("", "Anyone who has one keeps it."),)))
