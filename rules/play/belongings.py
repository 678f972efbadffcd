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
    giver: Character
    taker: Character
    name: str  # As the taker has it.
    spare: bool  # Some of it is a weapon or armour that the taker can't use beside what they have.


def find(game: Game, character: Character, text: str) -> str:
    """The name of the thing of theirs that the text means."""
    held = packs.counts(character)
    if not names.exact(text, held):
        if natural := names.exact(text, game.equipment.natural_weapons(character)):
            raise Refusal(f"{natural} is a part of {character.name}, and not a thing.")
        if counter := names.exact(text, character.sheet.counters):
            raise Refusal(f"{counter} is a counter, and not a thing.")
        by_word = [name for name in held if names.among_words(name, [text])]
        if len(by_word) == 1 and not names.match(text, held):
            return by_word[0]
    return names.find(text, held, f"item on {character.name}")


def counts_on_all(characters: Iterable[Character]) -> dict[str, int]:
    """How many of each thing they have between them."""
    found: dict[str, int] = {}
    for character in characters:
        for name, count in packs.counts(character).items():
            spelt = names.exact(name, found) or name
            found[spelt] = found.get(spelt, 0) + count
    return found


def known_things(game: Game, character: Character) -> list[str]:
    """The names of their own things, and of the items that have a definition."""
    defined = [gear.name for gear in (*game.rules.gear, *game.rules.bundled) if gear.kind == "item"]
    return [*packs.counts(character), *defined]


def near_miss(game: Game, character: Character, text: str) -> str | None:
    """The known thing that a new item's name is probably a slip for."""
    known = known_things(game, character)
    if names.exact(text, known) or game.equipment.listed_as(character, text):
        return None
    return names.near_miss(text, known)


def add(game: Game, character: Character, text: str, count: int) -> tuple[Character, str, bool]:
    """Make new things. Gives their name as it is spelt here, and whether any is a spare."""
    within("The count", count, 1, MOST_COUNTED)
    known = known_things(game, character)
    name = game.equipment.listed_as(character, text) or names.singular_or_plural(text, known) or text
    if natural := names.exact(name, game.equipment.natural_weapons(character)):
        raise Refusal(f"{natural} is a part of {character.name}. Give the item another name.")
    if names.exact(name, [XP]):
        raise Refusal("XP is a counter, and not a thing.")
    name = packs.could_be_a_purse(character, name) or name
    return receive(game, character, packs.new(character, name).but(count=count))


def receive(game: Game, taker: Character, thing: Thing) -> tuple[Character, str, bool]:
    """One weapon or armour is taken up at once if nothing is in its way. Gives what `add` does."""
    thing = thing.but(name=_name_for(game, taker, thing))
    taker = packs.with_purse_joined(packs.put(taker, thing), thing.name)
    if game.equipment.slot_of(taker, thing) is None:
        return game.equipment.with_definitions(taker), thing.name, False
    if game.equipment.in_the_way(taker, thing):
        return game.equipment.with_definitions(taker), thing.name, True
    (spare,) = (one for one in packs.stowed(taker, thing.name) if one.but(count=thing.count) == thing)
    return game.equipment.with_definitions(game.equipment.take_up(taker, spare)), thing.name, thing.count > 1


def _name_for(game: Game, taker: Character, thing: Thing) -> str:
    """A thing whose figures differ from those of the taker's own of that name gets a number."""
    name, number = thing.name, 1
    while True:
        own = packs.named(taker, name)
        if own and own[0].as_new() == thing.as_new().but(name=own[0].name):
            return own[0].name
        if not (own or names.exact(name, game.equipment.natural_weapons(taker))):
            return name
        number += 1
        name = f"{thing.name[: names.LONGEST_NAME - 4]} {number}"


def take_out(game: Game, character: Character, name: str, count: int) -> tuple[Character, list[Thing]]:
    """The character without so many of a thing, and those that they no longer have. Spares go first."""
    has = packs.count_of(character, name)
    if within("The count", count, 1, MOST_COUNTED) > has:
        raise Refusal(f"{character.name} has only {has:,} {name}.")
    if count == has and (last := packs.named(character, name)[-1]).used_as:
        character, _ = game.equipment.stow(character, last)
    taken = []
    for thing in packs.stowed(character, name):
        if count > 0:
            taken.append(thing.but(count=min(count, thing.count)))
            character = packs.take(character, thing, count)
            count -= thing.count
    return game.equipment.with_definitions(character), taken


def with_more(game: Game, character: Character, name: str, change: int) -> Character:
    """The character after gaining or spending so much money, or so many of another thing."""
    character = packs.with_purse_joined(character, name)
    if change > 0:
        return add(game, character, name, change)[0]
    return take_out(game, character, name, -change)[0] if change else character


def hand_over(game: Game, giver: Character, taker: Character, name: str, count: int) -> Handover:
    """Each thing goes as it is, with its shots, its jam or its charges."""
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
    thing = packs.named(character, find(game, character, text))[-1]
    if thing.used_as is None:
        raise Refusal(f"{character.name}'s {thing.name} is in the pack already.")
    return game.equipment.with_definitions(game.equipment.stow(character, thing)[0])


def is_made_anew(game: Game, before: Character, after: Character) -> bool:
    """Whether they have anything that they hadn't, and not only their own things in other places."""
    if game.equipment.natural_weapons(before) != game.equipment.natural_weapons(after):
        return True
    same_figures = {thing.as_new() for thing in before.sheet.pack} == {
        thing.as_new() for thing in after.sheet.pack
    }
    return packs.counts(before) != packs.counts(after) or not same_figures


def changed_counts(before: Character, after: Character) -> dict[str, tuple[int, int]]:
    """How many there were and are of each thing or counter that has changed."""
    old, new = _counts(before), _counts(after)
    counts = {name: (old.get(name, 0), new.get(name, 0)) for name in old | new}
    return {name: (was, now) for name, (was, now) in counts.items() if was != now}


def _counts(character: Character) -> dict[str, int]:
    return {name: counter.value for name, counter in character.sheet.counters.items()} | packs.counts(character)


def count_change(name: str, was: int, now: int) -> str:
    return f"{name} {was:,} → {now:,}"


def differences(before: Character, after: Character) -> list[str]:
    """Such as “Rope 2 → 1”."""
    return [count_change(name, *counts) for name, counts in changed_counts(before, after).items()]
