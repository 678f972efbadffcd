"""A table's own weapons, armour, powers, items, traits and manoeuvres."""

from contextlib import suppress

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import taken_names
from bot.features.games import sampling
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core.model import MOST_COUNTED, MOST_GEAR, Homebrew
from rules.game.game import Game
from rules.play import clashes, definitions, samples, trade
from rules.sheets import move_text

_WITH_FIGURES = ("weapon", "armour")


def add(context: Context, kind: str, name: str, stats: str, price: int | None = None) -> Reply:
    """Define gear for the table, in place of any of its own of that name. Those who have it get the new one."""
    permissions.require_gm(context, "add gear")
    table = context.table
    old = _own_called(context, name)
    if old:
        name = old.name
    before = context.game
    if old and old.kind in _WITH_FIGURES and (_is_the_games(before, old) or _is_partial(before, old, stats)):
        stats = f"{old.stats}, {stats}"  # A correction gives only some figures, and the earlier ones stay.
    gear, understood = definitions.homebrew(before, kind, name, definitions.as_meant(before, stats))
    _require_one_kind(context, gear)
    taken_names.require_free_for(context, clashes.by_gear(gear))
    gear = _priced(gear, price, old)
    others = tuple(other for other in table.props.gear if other != old)
    if len(others) >= MOST_GEAR:
        raise Refusal(f"A table can have at most {MOST_GEAR} pieces of its own gear. Remove one first.")
    table.props = table.props.but(gear=(*others, gear))
    for seat in _seats_reached_by(context, gear):
        table.put(seat, context.game.equipment.with_definitions(seat.character))

    lines: list[Passage] = [Line(gear.kind.capitalize(), understood)]
    if gear.price is not None:
        lines.append(Line("Price", f"{gear.price:,} {before.rules.rulings.currency}"))
    lines += _what_it_replaces(before, gear, old)
    if gear.kind == "item":
        lines.append(Pointer("Hand it out with", command=f"/item add item:{gear.name} character:…"))
    elif gear.kind == move_text.KIND:
        lines.append(Pointer("Anyone can try it with", command=f"/attack target:… move:{gear.name}"))
    elif gear.kind in {"power", "trait"}:
        command = f"/character set sheet:{gear.kind} {gear.name} 1"
        lines.append(Pointer("Put it on a sheet with", command=command))
    lines += _effect_on_the_odds(before, context.game, gear)
    done = "changed" if old or _is_the_games(before, gear) else "added"
    return Reply(Story(f"{gear.name} is {done}", tuple(lines)))


def _is_partial(game: Game, old: Homebrew, stats: str) -> bool:
    """Say whether these stats can't define a piece of the table's own by themselves."""
    try:
        definitions.homebrew(game, old.kind, old.name, definitions.as_meant(game, stats))
    except Refusal:
        return True
    return False


def _what_it_replaces(before: Game, gear: Homebrew, old: Homebrew | None) -> list[Line]:
    """Show the figures and the price that it had, so that a slip can be seen and put right."""
    lines = []
    if gear.kind in _WITH_FIGURES:
        if figures := before.equipment.figures_of_listed(gear.name):
            lines.append(Line("In place of", figures))
    elif old:
        lines.append(Line("In place of all of", old.stats))
    else:
        for ready_made in (*before.rules.bundled, *before.rules.bundled_moves):
            if names.exact(gear.name, [ready_made.name]) and gear.kind == ready_made.kind:
                lines.append(Line("In place of all of", ready_made.stats))

    prices = trade.prices(before)
    priced = names.exact(gear.name, prices)
    if priced and gear.price not in {None, prices[priced]}:
        lines.append(Line("Old price", f"{prices[priced]:,} {before.rules.rulings.currency}"))
    return lines


def _priced(gear: Homebrew, price: int | None, old: Homebrew | None) -> Homebrew:
    """Give gear its price. With none, it keeps that of the piece which it replaces."""
    if price is None:
        return gear.but(price=old.price if old else None)
    if gear.kind not in {*_WITH_FIGURES, "item"}:
        raise Refusal(f"A {gear.kind} is no thing, so it has no price.")
    return gear.but(price=within("A price", price, 0, MOST_COUNTED))


def _is_the_games(game: Game, gear: Homebrew) -> bool:
    """Say whether the game has a piece of this name, whatever the table has added."""
    as_it_comes = game.system(changes=game.rules.changes)
    bundled = (*as_it_comes.rules.bundled, *as_it_comes.rules.bundled_moves)
    ready_made = [other.name for other in bundled if other.kind == gear.kind]
    listed = as_it_comes.equipment.listed_things(as_it_comes.sheets.blank("Nobody"))
    return bool(names.exact(gear.name, [*ready_made, *listed]))


def _effect_on_the_odds(before: Game, after: Game, gear: Homebrew) -> list[Line]:
    """Show how a typical attack ends with a weapon or on an armour, and how it did if that has changed."""
    if gear.kind not in _WITH_FIGURES:
        return []
    try:
        odds = samples.of_gear(after, gear.kind, gear.name)
    except Refusal:  # Such as armour that goes over a suit.
        return []
    earlier = None
    if names.exact(gear.name, before.equipment.listed_things(before.sheets.blank("Nobody"))):
        with suppress(Refusal):
            earlier = samples.of_gear(before, gear.kind, gear.name)
    if gear.kind == "armour":
        attack = f"{samples.character(after).name}'s usual one, on an ordinary person who wears it"
    else:
        attack = "by an ordinary person, on one with no armour"
    return [Line("A typical attack", attack), *sampling.compared(earlier, odds, after.harm.endings)]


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
    if (
        listed
        and gear.kind not in _WITH_FIGURES
        and not names.exact(listed, (other.name for other in game.rules.gear))
    ):
        raise Refusal(f"{listed} is in the rulebook already, and is no {gear.kind}. Give yours another name.")


def remove(context: Context, name: str) -> Reply:
    """Take gear off the table's list. Anyone who has one keeps it, unless the game's own comes back."""
    permissions.require_gm(context, "remove gear")
    table, before = context.table, context.game
    props = table.props
    own = [gear.name for gear in props.gear]
    if not names.exact(name, own) and _is_changed_in_the_file(before, name):
        raise Refusal(
            f"The game's file changes {name}. Take that out of it, with /game export and /game import."
        )
    name = names.find(name, own, "gear of this table's own")
    (gone,) = (gear for gear in props.gear if gear.name == name)
    reached = _seats_reached_by(context, gone)
    table.props = props.but(gear=tuple(gear for gear in props.gear if gear != gone))
    if not _is_the_games(before, gone):
        return Reply(Story(f"{name} is off the list", (Line("", "Anyone who has one keeps it."),)))

    for seat in reached:
        copies = tuple(gear for gear in seat.character.sheet.homebrew if gear != gone)
        table.put(seat, context.game.equipment.with_definitions(seat.character.with_sheet(homebrew=copies)))
    lines = (Line("", "So is every one that anyone has."), *_effect_on_the_odds(before, context.game, gone))
    source = "this table's game file" if _is_changed_in_the_file(before, name) else "the rulebook"
    return Reply(Story(f"{name} is as {source} has it again", lines))


def _is_changed_in_the_file(game: Game, name: str) -> bool:
    sections = [game.rules.changes.get(f"{kind}s", {}) for kind in game.equipment.kinds]
    return any(names.exact(name, section) for section in sections)
