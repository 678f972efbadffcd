"""Gaining, losing and handing over things."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.basics import names
from rules.basics.errors import Refusal, within
from rules.core import packs
from rules.core.model import MOST_COUNTED, XP, Character, Thing
from rules.game.game import Game


@dataclass(frozen=True)
class Handover:
    """It holds both characters as they are once something has been handed over."""

    giver: Character
    taker: Character
    name: str  # As the taker has it.
    spare: bool  # Some of it is a weapon or armour that the taker can't use beside what they have.


def find(game: Game, character: Character, text: str) -> str:
    """Give the name of the thing of theirs that the text means, or refuse it."""
    held = packs.counts(character)
    if name := names.exact(text, held):
        return name
    _refuse_what_is_no_thing(game, character, text)
    by_word = [name for name in held if names.among_words(name, [text])]
    if len(by_word) == 1 and not names.match(text, held):
        return by_word[0]
    return names.find(text, held, f"item on {character.name}")


def _refuse_what_is_no_thing(game: Game, character: Character, text: str) -> None:
    if natural := names.exact(text, game.equipment.natural_weapons(character)):
        raise Refusal(f"{natural} is a part of {character.name}, and not a thing.")
    if counter := names.exact(text, character.sheet.counters):
        if character.sheet.counters[counter].most:
            raise Refusal(f"{counter} is a counter with a maximum, so it stays with {character.name}.")
        raise Refusal(f"{counter} is a counter, and not a thing.")


def counts_on_all(characters: Iterable[Character]) -> dict[str, int]:
    """Give how many of each thing they have between them."""
    found: dict[str, int] = {}
    for character in characters:
        for name, count in packs.counts(character).items():
            spelt = names.exact(name, found) or name
            found[spelt] = found.get(spelt, 0) + count
    return found


def known_things(game: Game, character: Character) -> list[str]:
    """List the names of their own things, and of the items that have a definition."""
    defined = [gear.name for gear in (*game.rules.gear, *game.rules.bundled) if gear.kind == "item"]
    return [*packs.counts(character), *defined]


def near_miss(game: Game, character: Character, text: str) -> str | None:
    """Give the known thing that a new item's name is probably a slip for, or None."""
    known = known_things(game, character)
    if names.exact(text, known) or game.equipment.listed_as(character, text):
        return None
    return names.near_miss(text, known)


def add(game: Game, character: Character, text: str, count: int) -> tuple[Character, str, bool]:
    """Give a character new things, and return what `receive` does."""
    within("The count", count, 1, MOST_COUNTED)
    known = known_things(game, character)
    name = game.equipment.listed_as(character, text) or names.singular_or_plural(text, known) or text
    if natural := names.exact(name, game.equipment.natural_weapons(character)):
        raise Refusal(f"{natural} is a part of {character.name}. Give the item another name.")
    if names.exact(name, [XP]):
        raise Refusal("XP is a counter, and not a thing.")
    if not game.equipment.has_stats(character, name):
        name = packs.could_be_a_purse(character, name) or name
    thing = packs.new(character, name).but(count=count)
    return receive(game, character, thing)


def receive(game: Game, taker: Character, thing: Thing) -> tuple[Character, str, bool]:
    """Put a thing in a pack. One weapon or armour is taken up at once if nothing is in its way.

    It gives the taker afterwards, the thing's name as they have it, and whether any of it is a spare.
    """
    equipment = game.equipment
    thing = thing.but(name=name_for(game, taker, thing))
    taker = packs.put(taker, thing)
    taker = with_purse_joined(game, taker, thing.name)
    if equipment.slot_of(taker, thing) is None:
        has_a_spare = False
    elif equipment.in_the_way(taker, thing):
        has_a_spare = True
    else:
        stowed = packs.stowed(taker, thing.name)
        (received,) = [each for each in stowed if each.but(count=thing.count) == thing]
        taker = equipment.take_up(taker, received)
        has_a_spare = thing.count > 1
    return equipment.with_definitions(taker), thing.name, has_a_spare


def with_purse_joined(game: Game, character: Character, name: str) -> Character:
    """Move a counter into the pack, unless a thing of its name has stats. Then the two stay apart."""
    if packs.could_be_a_purse(character, name) and not game.equipment.has_stats(character, name):
        return packs.with_purse_joined(character, name)
    return character


def name_for(game: Game, taker: Character, thing: Thing) -> str:
    """Give the name that the taker will have it under, with a number if their own of that name differs."""
    name, number = thing.name, 1
    if game.is_money(name):  # One Credit joins their Credits.
        purses = [held for held in packs.counts(taker) if game.is_money(held)]
        name = names.singular_or_plural(name, purses) or name
    while True:
        own = packs.named(taker, name)
        if own and own[0].as_new() == thing.as_new().but(name=own[0].name):
            return own[0].name
        is_taken = own or names.exact(name, game.equipment.natural_weapons(taker))
        if not is_taken:
            return name
        number += 1
        name = _with_number(thing.name, number)


def numbered(game: Game, character: Character, name: str) -> str:
    """Give a name with the first number after it that nothing of theirs has."""
    taken = [*packs.counts(character), *game.equipment.natural_weapons(character)]
    number = 2
    while names.exact(_with_number(name, number), taken):
        number += 1
    return _with_number(name, number)


def _with_number(name: str, number: int) -> str:
    return f"{name[: names.LONGEST_NAME - 4]} {number}"


def require_enough(character: Character, name: str, count: int) -> None:
    """Refuse to part with none of a thing, or with more than they have."""
    within("The count", count, 1, MOST_COUNTED)
    has = packs.count_of(character, name)
    if count > has:
        raise Refusal(f"{character.name} has only {has:,} {name}.")


def take_out(game: Game, character: Character, name: str, count: int) -> tuple[Character, list[Thing]]:
    """Give the character without so many of a thing, and those that they no longer have. Spares go first."""
    require_enough(character, name, count)
    has = packs.count_of(character, name)
    if count >= has - packs.lying(character).get(name, 0):  # Those on the ground go last.
        last = packs.named(character, name)[-1]
        if last.used_as:
            character, _ = game.equipment.stow(character, last)
    taken = []
    for thing in packs.stowed(character, name):
        if count > 0:
            taken.append(thing.but(count=min(count, thing.count)))
            character = packs.take(character, thing, count)
            count -= thing.count
    return game.equipment.with_definitions(packs.with_only_their_own_lying(character)), taken


def with_more(game: Game, character: Character, name: str, change: int) -> Character:
    """Give the character after gaining or spending so much money, or so many of another thing."""
    character = with_purse_joined(game, character, name)
    if change > 0:
        character, _, _ = add(game, character, name, change)
    elif change < 0:
        character, _ = take_out(game, character, name, -change)
    return character


def hand_over(game: Game, giver: Character, taker: Character, name: str, count: int) -> Handover:
    """Move things from one character to another. Each goes as it is, with its shots, its jam or its charges."""
    if giver.name == taker.name:
        raise Refusal(f"{giver.name} has it already.")
    # Its definition goes with it, unless the taker has their own.
    definition = tuple(gear for gear in giver.sheet.homebrew if names.exact(name, [gear.name]))
    taker = taker.with_sheet(homebrew=definition + taker.sheet.homebrew)
    giver, things = take_out(game, giver, name, count)
    any_spare = False
    for thing in things:
        taker, name, spare = receive(game, taker, thing)
        any_spare = any_spare or spare
    return Handover(giver, taker, name, any_spare)


def put_away(game: Game, character: Character, text: str) -> Character:
    """Take off armour, or put up a weapon. It stays in the pack."""
    name = find(game, character, text)
    thing = packs.named(character, name)[-1]
    if thing.used_as is None:
        raise Refusal(f"{character.name}'s {thing.name} is in the pack already.")
    after, _ = game.equipment.stow(character, thing)
    return game.equipment.with_definitions(after)


def is_made_anew(game: Game, before: Character, after: Character) -> bool:
    """Say whether they have anything that they hadn't, and not only their own things in other places."""
    if game.equipment.natural_weapons(before) != game.equipment.natural_weapons(after):
        return True
    if packs.counts(before) != packs.counts(after):
        return True
    return _things_as_new(before) != _things_as_new(after)


def _things_as_new(character: Character) -> set[Thing]:
    return {thing.as_new() for thing in character.sheet.pack}


def changed_counts(before: Character, after: Character) -> dict[str, tuple[int, int]]:
    """Give how many there were and are of each thing or counter that has changed."""
    old, new = all_counts(before), all_counts(after)
    changed = {}
    for name in old | new:
        was, now = old.get(name, 0), new.get(name, 0)
        if was != now:
            changed[name] = (was, now)
    return changed


def all_counts(character: Character) -> dict[str, int]:
    """Give how much they have of each counter and thing."""
    counters = {name: counter.value for name, counter in character.sheet.counters.items()}
    return counters | packs.counts(character)


def count_change(name: str, was: int, now: int) -> str:
    """Write how a count has changed, as in “Rope 2 → 1”."""
    if name[-1:].isdigit():  # Or the number in “Laser 2” would run into the count.
        name += ":"
    return f"{name} {was:,} → {now:,}"


def differences(before: Character, after: Character) -> list[str]:
    """Write the change in each thing or counter whose count has changed."""
    changed = changed_counts(before, after)
    return [count_change(name, was, now) for name, (was, now) in changed.items()]
