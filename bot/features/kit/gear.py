"""A table's own weapons, armour, powers, items and traits."""

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.records import MOST_GEAR
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line, Refusal
from rules.basics import names
from rules.core.model import Homebrew
from rules.play import definitions


def add(context: Context, kind: str, name: str, stats: str) -> Reply:
    permissions.require_gm(context, "add gear")
    table = context.table
    old = next((gear for gear in table.props.gear if names.fold(gear.name) == names.fold(name)), None)
    gear, understood = definitions.homebrew(context.game, kind, old.name if old else name, stats)
    _require_one_kind(context, gear)
    others = tuple(other for other in table.props.gear if other != old)
    if len(others) >= MOST_GEAR:
        raise Refusal(f"A table can have at most {MOST_GEAR} pieces of its own gear. Remove one first.")
    table.props = table.props.but(gear=(*others, gear))
    is_shared = gear in table.setup.gear
    for seat in (table.everyone if is_shared else table.seats).values():
        if is_shared or seat.scene:
            table.put(seat, context.game.equipment.with_definitions(seat.character))
    lines: list[Passage] = [Line(gear.kind.capitalize(), understood)]
    if gear.kind == "item":
        lines.append(Pointer("Hand it out with", command=f"/item add item:{gear.name} character:…"))
    elif gear.kind in {"power", "trait"}:
        lines.append(
            Pointer("Put it on a sheet with", command=f"/character set sheet:{gear.kind} {gear.name} 1")
        )
    return Reply(Story(f"{gear.name} is {'changed' if old else 'added'}", tuple(lines)))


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
    permissions.require_gm(context, "remove gear")
    props = context.table.props
    name = names.find(name, (gear.name for gear in props.gear), "gear of this table's own")
    context.table.props = props.but(gear=tuple(gear for gear in props.gear if gear.name != name))
    return Reply(Story(f"{name} is off the list", (Line("", "Anyone who has one keeps it."),)))
