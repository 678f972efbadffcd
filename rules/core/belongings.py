"""Gaining, losing and handing over items, weapons and armour."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core import names
from rules.core.errors import Refusal, within
from rules.core.model import MOST_COUNTED, XP, Character, Counter, label
from rules.core.system import Game
from rules.sheets import kit


@dataclass(frozen=True)
class Handover:
    giver: Character
    taker: Character
    name: str  # As the taker has it.
    count: int
    spare: bool  # It is a weapon or armour that the taker can't use beside what they have.


def held(game: Game, character: Character) -> list[str]:
    return list(dict.fromkeys([*character.sheet.items, *game.equipment(character)]))


def find(game: Game, character: Character, text: str) -> str:
    return names.find(text, held(game, character), f"item on {character.name}")


def count_of(game: Game, character: Character, name: str) -> int:
    return character.sheet.items.get(name, 0) + (name in game.equipment(character))


def add(game: Game, character: Character, text: str, count: int) -> tuple[Character, str, bool]:
    """Gives the name as it is spelt here, and whether a weapon or armour had to be kept as a spare."""
    within("The count", count, 1, MOST_COUNTED)
    defined = [gear.name for gear in (*game.gear, *game.bundled) if gear.kind == "item"]
    equipment = game.is_equipment(character, text)
    name = equipment or names.exact(text, [*character.sheet.items, *defined]) or label(text)
    if equipment and game.has_room_for(character, name):
        character, count = game.equip(character, name), count - 1
    spares = character.sheet.items.get(names.exact(name, character.sheet.items) or name, 0) + count
    return game.pack(kit.with_item(character, name, spares)), name, bool(equipment and count)


def near_miss(game: Game, character: Character, text: str) -> str | None:
    """The known thing that a new item's name is probably a slip for."""
    known = [
        *held(game, character),
        *(gear.name for gear in (*game.gear, *game.bundled) if gear.kind == "item"),
    ]
    if names.exact(text, known) or game.is_equipment(character, text):
        return None
    return names.near_miss(text, known)


def equip(game: Game, character: Character, text: str) -> Character:
    """A spare that is taken up leaves the items, and whatever it replaces goes among them."""
    after = game.equip(character, text)
    was, now = game.equipment(character), game.equipment(after)
    for name in (name for name in now if name not in was and name in character.sheet.items):
        after = kit.with_item(after, name, character.sheet.items[name] - 1)
        for old in (old for old in was if old not in now):
            after = kit.with_item(after, old, after.sheet.items.get(old, 0) + 1)
    return game.pack(after.with_sheet(homebrew=character.sheet.homebrew + after.sheet.homebrew))


def money(character: Character, text: str) -> str | None:
    """The counter of that name, if it is one that can change hands."""
    return names.exact(
        text, (name for name, counter in character.sheet.counters.items() if name != XP and not counter.most)
    )


def movable(game: Game, character: Character) -> dict[str, int]:
    """How many there are of each thing that can change hands, money included."""
    counts = {name: count_of(game, character, name) for name in held(game, character)}
    purses = {name: purse.value for name, purse in character.sheet.counters.items() if money(character, name)}
    return {name: count for name, count in (purses | counts).items() if count}


def movable_on_all(game: Game, characters: Iterable[Character]) -> dict[str, int]:
    """The same, added up."""
    found: dict[str, int] = {}
    for character in characters:
        for name, count in movable(game, character).items():
            found[name] = found.get(name, 0) + count
    return found


def changed_counts(game: Game, before: Character, after: Character) -> dict[str, tuple[int, int]]:
    """How many there were and are of each thing, sum of money or other counter that has changed."""
    old, new = _counts(game, before), _counts(game, after)
    counts = {name: (old.get(name, 0), new.get(name, 0)) for name in old | new}
    return {name: (was, now) for name, (was, now) in counts.items() if was != now}


def _counts(game: Game, character: Character) -> dict[str, int]:
    counters = {name: counter.value for name, counter in character.sheet.counters.items()}
    return counters | movable(game, character)


def count_change(name: str, was: int, now: int) -> str:
    return f"{name} {was:,} → {now:,}"


def differences(game: Game, before: Character, after: Character) -> list[str]:
    """Such as “Rope 2 → 1”."""
    return [count_change(name, *counts) for name, counts in changed_counts(game, before, after).items()]


def with_money(character: Character, name: str, change: int) -> Character:
    purse = character.sheet.counters.get(names.exact(name, character.sheet.counters) or name, Counter())
    if purse.value + change < 0:
        raise Refusal(f"{character.name} has only {purse.value:,} {name}.")
    total = within(f"{character.name}'s {name}", purse.value + change, 0, purse.most or MOST_COUNTED)
    return kit.with_counter(character, name, purse.but(value=total))


def pay(giver: Character, taker: Character, name: str, amount: int) -> Handover:
    if giver.name == taker.name:
        raise Refusal(f"{giver.name} has it already.")
    within("The count", amount, 1, MOST_COUNTED)
    return Handover(
        with_money(giver, name, -amount), with_money(taker, name, amount), name, amount, spare=False
    )


def drop(game: Game, character: Character, name: str, count: int) -> Character:
    """Spares go before the one in use."""
    has = count_of(game, character, name)
    if within("The count", count, 1, MOST_COUNTED) > has:
        raise Refusal(f"{character.name} has only {has} {name}.")
    spares = character.sheet.items.get(name, 0)
    if count > spares:
        character = game.unequip(character, name)
    return game.pack(kit.with_item(character, name, max(0, spares - count)))


def hand_over(game: Game, giver: Character, taker: Character, name: str, count: int) -> Handover:
    if giver.name == taker.name:
        raise Refusal(f"{giver.name} has it already.")
    after = drop(game, giver, name, count)
    # Its definition goes with it, unless the taker has their own.
    definition = tuple(gear for gear in giver.sheet.homebrew if names.exact(name, [gear.name]))
    taker = taker.with_sheet(homebrew=definition + taker.sheet.homebrew)
    in_use = count > giver.sheet.items.get(name, 0)
    # In a game with no gear list, a spare's figures are known only from the one that the giver uses.
    needs_figures = name in game.equipment(giver) and not game.is_equipment(taker, name)
    rest, called, spare = count, name, False
    if in_use or needs_figures:
        called = game.name_for_copy(giver, taker, name)
        if game.has_room_for(taker, called):
            taker, rest = game.copy_equipment(giver, taker, name), count - 1
    if rest:
        taker, _, spare = add(game, taker, called, rest)
        spare = spare or in_use or needs_figures
    return Handover(after, game.pack(taker), called, count, spare)
