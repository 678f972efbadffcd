"""Prices, a shop's stock as a GM types it, and what changes hands in a sale."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from pydantic import Field

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.basics.models import Model, label
from rules.core import packs
from rules.core.model import MOST_COUNTED, XP, Character, Price, Thing
from rules.game.game import Game
from rules.play import belongings

MOST_WARES = 150
_BETWEEN_WARES = re.compile(r"[;\n]|,(?!\d{3}\b)")
_PRICED = re.compile(r"(?P<rest>.+?)(?: for | at | ?[@=:] ?)(?P<price>-?\d[\d,.]*)(?: \D+)?", re.IGNORECASE)
_COUNTED = re.compile(r"(?P<name>.+) [x×] ?(?P<count>\d+)", re.IGNORECASE)
_EXAMPLE = "For example: Rope for 2, Lantern x3 for 8."
_LONGEST_ENTRY = 1000


class Ware(Model):
    """It is the terms on which a shop has one kind of thing."""

    price: Price | None = None  # None follows the usual one.
    count: int | None = Field(None, ge=0, le=MOST_COUNTED)  # None if it never runs out.
    last_sold: str = Field("", max_length=_LONGEST_ENTRY)  # The sheet entry of a weapon that was sold there.


def prices(game: Game) -> dict[str, int]:
    """Give the price of all that has one. That of the table's own gear is the last word."""
    found = dict(game.rules.prices)
    for gear in game.rules.gear:
        if gear.price is not None:
            found[names.exact(gear.name, found) or gear.name] = gear.price
    return found


def named(game: Game, text: str, known: Collection[str]) -> str | None:
    """Give the one of these things that a name means, in the singular, the plural or another usual form."""
    return names.singular_or_plural(text, known) or game.equipment.alike(text, known)


def on_sale(game: Game, wares: Mapping[str, Ware]) -> dict[str, int]:
    """Give what a shop now asks for each ware. One whose usual price has gone is no longer for sale."""
    usual = {names.fold(name): price for name, price in prices(game).items()}
    found = {}
    for name, ware in wares.items():
        price = usual.get(names.fold(name)) if ware.price is None else ware.price
        if price is not None:
            found[name] = price
    return found


def restocked(game: Game, wares: Mapping[str, Ware], text: str) -> dict[str, Ware]:
    """Give a shop's wares with those that a GM has typed. “all” is all that has a price, and “no X” drops X."""
    found = dict(wares)
    for typed in _BETWEEN_WARES.split(text):
        entry = parsing.plain(typed).rstrip(".")
        if names.fold(entry) in {"all", "everything"}:
            found = {name: Ware() for name in prices(game) if not names.exact(name, found)} | found
        elif entry.lower().startswith("no "):
            del found[named(game, entry[3:], found) or names.find(entry[3:], found, "thing in the shop")]
        elif entry:
            name, ware = _read_ware(game, entry, found)
            found[name] = ware
    within("The number of kinds of thing in a shop", len(found), 0, MOST_WARES)
    return found


def _read_ware(game: Game, entry: str, stocked: Mapping[str, Ware]) -> tuple[str, Ware]:
    text, count = _without_count(entry)
    price = None
    if found := _PRICED.fullmatch(text):
        text = found["rest"]
        price = parsing.number("A price", found["price"].replace(",", ""), 0, MOST_COUNTED)
    if count is None:
        text, count = _without_count(text)

    usual = prices(game)
    name = named(game, text, [*stocked, *usual])
    if price is None and name is None:
        if near := names.near_miss(text, [*stocked, *usual]):
            raise Refusal(
                f"Did you mean {near}? For something else called {text[:60]}, give a price. {_EXAMPLE}"
            )
        raise Refusal(f"“{text[:60]}” has no price, so give it one. {_EXAMPLE}")
    if name is None:
        name = names.exact(text, belongings.known_things(game, game.sheets.blank("Nobody"))) or label(text)
    elif price is None and not names.exact(name, usual):
        price = stocked[name].price
    if names.exact(name, [XP]):
        raise Refusal("XP is a counter, and not a thing.")
    return name, stocked.get(name, Ware()).but(price=price, count=count)


def _without_count(text: str) -> tuple[str, int | None]:
    if found := _COUNTED.fullmatch(text):
        return found["name"], parsing.number("A count", found["count"], 0, MOST_COUNTED)
    return text, None


def is_only_a_record(game: Game, name: str, examples: Iterable[Character]) -> bool:
    """Say whether a thing of this name would do nothing for its buyer."""
    buyer, name, _ = supplied(game, game.sheets.blank("Nobody"), name, 1, examples)
    is_ammunition = game.equipment.alike(name, [name])
    return not (buyer.sheet.homebrew or packs.is_in_use(buyer, name) or is_ammunition)


def require_money(game: Game, name: str) -> str:
    """Give a currency's name back, or refuse one that is a figure on every sheet."""
    if packs.is_a_figure(name) or names.exact(name, game.harm.pools):
        raise Refusal(f"{name} is a figure, and can't be money.")
    return name


def fetches(game: Game, price: int, count: int) -> int:
    """Give what a shop pays for so many of a thing that has this price."""
    return price * count * game.rules.rulings.resale // 100


def money_of(character: Character, currency: str) -> int:
    """Give how much of a currency they have, as a thing or as a counter."""
    return packs.count_of(packs.with_purse_joined(character, currency), currency)


def supplied(
    game: Game, buyer: Character, name: str, count: int, examples: Iterable[Character] = ()
) -> tuple[Character, str, bool]:
    """Give a buyer new things, and return what `belongings.receive` does.

    Where a weapon's figures are written on each sheet, it has those of the first example who has one.
    """
    # A game's foes are secret, but a weapon on its list of prices is meant to be bought.
    foes = _foes(game) if names.exact(name, prices(game)) else ()
    return _like_the_first(game, buyer, name, count, (*_ready_made(game), *foes, *examples))


def after_a_sale(game: Game, ware: Ware, sold: Thing) -> Ware:
    """Give a ware that remembers the figures of what was sold, which may have been the only one like it."""
    entry = game.equipment.entry_for(sold)
    return ware.but(last_sold=" ".join(entry)[:_LONGEST_ENTRY]) if entry else ware


def last_sellers(game: Game, name: str, ware: Ware) -> list[Character]:
    """Make up someone who has what was last sold, as an example, if there was anything."""
    if not ware.last_sold:
        return []
    try:
        seller = game.create("Somebody", ware.last_sold)
    except Refusal:  # It may have come from a file.
        return []
    things = [thing.but(name=name) for thing in seller.sheet.pack if game.equipment.entry_for(thing)]
    return [seller.with_sheet(pack=tuple(things))]


def acquired(game: Game, finder: Character, name: str, count: int) -> tuple[Character, str, bool]:
    """Do as `supplied` does for a thing that no GM has offered. Its figures are never a secret foe's."""
    return _like_the_first(game, finder, name, count, _ready_made(game))


def _like_the_first(
    game: Game, taker: Character, name: str, count: int, examples: Iterable[Character]
) -> tuple[Character, str, bool]:
    for example in (taker, *examples):
        for thing in packs.named(example, name):
            if game.equipment.entry_for(thing):
                return belongings.receive(game, taker, _so_many(thing, count))
    return belongings.add(game, taker, name, count)


def _so_many(thing: Thing, count: int) -> Thing:
    return thing.as_new().but(count=within("The count", count, 1, MOST_COUNTED))


@lru_cache(maxsize=16)
def _ready_made(game: Game) -> tuple[Character, ...]:
    """Give the characters whose sheets anyone can read in the game's rules."""
    sheets = [*game.rules.starters.values(), *(npc.sheet for npc in game.rules.published_npcs.values())]
    return tuple(game.create("Somebody", sheet) for sheet in sheets)


@lru_cache(maxsize=16)
def _foes(game: Game) -> tuple[Character, ...]:
    return tuple(game.create("Somebody", sheet, npc=True) for sheet in game.rules.templates.values())
