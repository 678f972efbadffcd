"""The one rule for a new name: nothing else may have it already.

Things, money, counters and meters are reached by the same commands, and whatever is used can leave
a condition under its own name. A wound level shows as a condition does.
So all of them share one set of names.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.model import Homebrew
from rules.game import moves
from rules.game.game import Game
from rules.play import trade

# Each is what a refusal calls one kind.
MONEY = "money"
METER = "a meter"
ITEM = "an item"
WEAPON_OR_ARMOUR = "a weapon or armour"
ON_A_SHEET = "an attack or armour"  # One whose figures are typed there.
PRICE = "something with a price"
COUNTER = "a counter"
CONDITION = "a condition"
LEVEL = "a wound level"
POWER = "a power"
TRAIT = "a trait"
MOVE = "a manoeuvre"
WARE = "something in a shop"
CARRIED = "a thing that someone carries"
TALENT = "someone's power, trait or natural weapon"
_OF_GEAR = {"item": ITEM, "power": POWER, "trait": TRAIT, "move": MOVE}

# What may be at the table already under the name of something that the rules add. Most of these are
# what the addition defines: stats for Rope are meant for the Rope that someone carries.
_THINGS = {ITEM, WEAPON_OR_ARMOUR, WARE, CARRIED, CONDITION}
_TALENTS = {POWER, TRAIT, MOVE, TALENT}
_GOES_WITH = {
    MONEY: set(),
    METER: {CONDITION, TALENT},
    ITEM: _THINGS | {PRICE},
    WEAPON_OR_ARMOUR: _THINGS | {PRICE, TALENT},
    ON_A_SHEET: _THINGS | _TALENTS | {PRICE},
    PRICE: _THINGS | {TALENT, MONEY},
    POWER: {POWER, TALENT, CONDITION, COUNTER},
    TRAIT: {TRAIT, TALENT, CONDITION, COUNTER},
    MOVE: {MOVE, TALENT, CONDITION, COUNTER},
    LEVEL: {ITEM, WEAPON_OR_ARMOUR, WARE, CARRIED, POWER, TRAIT, MOVE, TALENT, COUNTER, MONEY},
    CONDITION: _THINGS | _TALENTS | {PRICE, METER, COUNTER},
    # A thing with no stats may be a currency, or stores that the table keeps a purse of.
    COUNTER: _TALENTS | {COUNTER, CONDITION, LEVEL, MONEY, PRICE, WARE, CARRIED},
}


class Taken(NamedTuple):
    """It is a name that is in use, with the kind of thing that has it."""

    name: str
    kind: str
    is_secret: bool = False  # Whoever is refused may not know what has it.


def by_gear(gear: Homebrew) -> Taken:
    """Give the name that a definition takes up."""
    return Taken(gear.name, _OF_GEAR.get(gear.kind, WEAPON_OR_ARMOUR))


def in_rules(game: Game, wanted: str) -> list[Taken]:
    """List the names that a game uses. Some lists can only be searched, so it needs the one that is wanted."""
    rules = game.rules
    taken = [Taken(rules.rulings.currency, MONEY)]
    taken += [by_gear(gear) for gear in (*rules.bundled, *rules.bundled_moves, *rules.gear)]
    if listed := game.equipment.listed_as(game.sheets.blank("Nobody"), wanted):
        taken.append(Taken(listed, WEAPON_OR_ARMOUR))
    taken += [Taken(name, PRICE) for name in trade.prices(game)]
    taken += [Taken(name, METER) for name in game.harm.pools]
    if packs.is_a_figure(wanted):
        taken.append(Taken(wanted, COUNTER))
    taken += [Taken(name, CONDITION) for name in _conditions(game)]
    return taken + [Taken(name, LEVEL) for name in game.harm.levels]


def added(old: Game, new: Game) -> list[Taken]:
    """List what new rules bring that could get in the way of something at the table.

    A condition can't: it only gives a meaning to a name, and whoever has one so called keeps it as it is.
    """
    # Another system's own lists are long, and are no choice of the GM's.
    earlier = {*_defined(old), *_defined(new.system()), *_built_on(old)}
    return [each for each in dict.fromkeys([*_built_on(new), *_defined(new)]) if each not in earlier]


def _built_on(game: Game) -> list[Taken]:
    """List a game's meters, their levels and its money."""
    found = [Taken(name, METER) for name in game.harm.pools]
    found += [Taken(name, LEVEL) for name in game.harm.levels]
    currency = game.currency
    if not packs.is_a_figure(currency):
        found.append(Taken(currency, MONEY))
    return found


def _defined(game: Game) -> list[Taken]:
    """List a game's gear, and whatever else has a price."""
    rules = game.rules
    found = [by_gear(gear) for gear in (*rules.bundled, *rules.bundled_moves, *rules.gear)]
    with_stats = {each.name for each in found}
    return found + [Taken(name, PRICE) for name in rules.prices if name not in with_stats]


def _conditions(game: Game) -> list[str]:
    """List every name that the rules can give a condition."""
    own = game.harm.conditions
    found = [*own, *game.rules.aliases_of(own), *game.rules.conditions]
    found += [stance.name for stance in game.turns.stances.values()]
    found += moves.conditions_left(game)
    for table in game.rules.tables.values():
        found += [row.condition for row in table.rows if row.is_a_condition]
    return found


def require_free(was: str, now: str, taken: Iterable[Taken], *, is_money: bool = False) -> None:
    """Refuse a new name that is taken."""
    if why := against_renaming(was, now, taken, is_money=is_money):
        raise Refusal(why)


def against_renaming(was: str, now: str, taken: Iterable[Taken], *, is_money: bool = False) -> str | None:
    """Say why a new name can't be had, if it can't."""
    if _are_alike(now, was, is_money=is_money):  # It is only spelt otherwise.
        return None
    holder = _what_has(now, taken, is_money=is_money)
    return holder and f"{holder}, so give {was} another name."


def against_adding(new: Taken, taken: Iterable[Taken]) -> str | None:
    """Say why the rules can't add something, if it would put something at the table out of reach."""
    holder = _in_the_way_of(new, taken)
    return holder and f"{holder}, so the rules can't add {new.kind} of that name."


def against_making(game: Game, new: Taken, at_the_table: Iterable[Taken]) -> str | None:
    """Say why something that is made in play can't have its name, if it can't."""
    if new in _defined(game):  # It only takes the place of one that is there.
        return None
    taken = [*in_rules(game, new.name), *at_the_table]
    if packs.sounds_like_money(new.name):
        taken.append(Taken(new.name, MONEY))
    holder = _in_the_way_of(new, taken)
    return holder and f"{holder}, so {new.kind} can't have that name."


def _in_the_way_of(new: Taken, taken: Iterable[Taken]) -> str | None:
    others = [other for other in taken if other.kind not in _GOES_WITH[new.kind]]
    return _what_has(new.name, others, is_money=new.kind == MONEY)


def _what_has(wanted: str, taken: Iterable[Taken], *, is_money: bool) -> str | None:
    """Say what has a name, if anything. Only money may take the name of money, which it then joins."""
    for other in sorted(taken, key=lambda other: other.is_secret):
        if is_money and other.kind == MONEY:
            continue
        if _are_alike(wanted, other.name, is_money=is_money or other.kind == MONEY):
            what = "Something at the table" if other.is_secret else other.kind.capitalize()
            name = wanted if other.is_secret or names.exact(wanted, [other.name]) else other.name
            return f"{what} is called {name} already"
    return None


def _are_alike(name: str, other: str, *, is_money: bool) -> bool:
    """Money goes by its singular too."""
    return bool(names.singular_or_plural(name, [other]) if is_money else names.exact(name, [other]))
