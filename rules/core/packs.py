"""A character's pack: finding things in it, and putting them in or taking them out.

Things that are alike in every way are one entry with a count. A thing in use is always an entry of its own.
"""

from collections.abc import Iterable

from rules.basics import names
from rules.basics.errors import Refusal, within
from rules.basics.models import label
from rules.core.model import MOST_COUNTED, MOST_THINGS, XP, C, Character, Thing

ORDER = ("weapon", "armour", "shield", None)  # So that two packs of the same things are equal.
_MONEY = {
    "money", "cash", "gold", "silver", "copper", "coin", "coins", "credit", "credits", "firebird", "firebirds",
    "crowns", "ducats", "dollars", "euros", "pounds", "yen", "gp", "goldpieces", "goldcoins", "silvercoins",
}  # fmt: skip
_FIGURES = {names.fold(XP), "level", "lvl", "points", "age"}
_PARTS_OF_THE_BODY = {
    "beak", "bite", "breath", "claw", "claws", "fang", "fangs", "fists", "gaze", "gore", "headbutt",
    "hooves", "horns", "jaws", "kick", "mandibles", "maw", "pincers", "punch", "slam", "spit", "sting",
    "tail", "talons", "teeth", "tentacle", "tentacles", "touch", "tusks", "unarmed",
}  # fmt: skip


def is_money(name: str) -> bool:
    """Whether the name alone says that it is money, which is a thing and never a counter."""
    return names.fold(name) in _MONEY


def is_a_figure(name: str) -> bool:
    """Whether the name alone says that it is a counter, and never a thing."""
    return names.fold(name) in _FIGURES


def sounds_natural(name: str) -> bool:
    """Whether a weapon's name says that it is a part of its owner, as Venomous Fangs does."""
    return names.fold(name.rpartition(" ")[2]) in _PARTS_OF_THE_BODY


def could_be_a_purse(character: Character, text: str) -> str | None:
    """The counter of that name, if it may be money in a currency that we don't know."""
    counters = character.sheet.counters
    name = names.exact(text, counters)
    if name is None or counters[name].most or is_a_figure(name):
        return None
    return name


def counts(character: Character) -> dict[str, int]:
    """How many they have of each thing, in use or not."""
    found: dict[str, int] = {}
    for thing in character.sheet.pack:
        found[thing.name] = found.get(thing.name, 0) + thing.count
    return found


def count_of(character: Character, name: str) -> int:
    return sum(thing.count for thing in named(character, name))


def named(character: Character, name: str) -> list[Thing]:
    """All their things of this name. The one in use comes last."""
    alike = [thing for thing in character.sheet.pack if names.fold(thing.name) == names.fold(name)]
    return sorted(alike, key=lambda thing: thing.used_as is not None)


def stowed(character: Character, name: str) -> list[Thing]:
    return [thing for thing in named(character, name) if thing.used_as is None]


def new(character: Character, name: str) -> Thing:
    """An unused thing of this name, which is like any that they have."""
    if alike := named(character, name):
        return alike[0].as_new()
    return character.sheet.thing_type(name=label(name))


def put(character: C, thing: Thing) -> C:
    pack = list(character.sheet.pack)
    within(f"The number of {thing.name}", count_of(character, thing.name) + thing.count, 1, MOST_COUNTED)
    for place, other in enumerate(pack):
        if other.used_as is None and other.but(count=thing.count) == thing:
            pack[place] = other.but(count=other.count + thing.count)
            return character.with_sheet(pack=tuple(pack))
    if len(pack) >= MOST_THINGS:
        raise Refusal(f"A character can have at most {MOST_THINGS} kinds of thing.")
    return character.with_sheet(pack=tuple(sorted([*pack, thing], key=lambda each: ORDER.index(each.used_as))))


def take(character: C, thing: Thing, count: int = 1) -> C:
    """The character with fewer of one entry of their pack."""
    pack = list(character.sheet.pack)
    place = pack.index(thing)
    if count < thing.count:
        pack[place] = thing.but(count=thing.count - count)
    else:
        del pack[place]
    return character.with_sheet(pack=tuple(pack))


def put_in_use(character: C, thing: Thing) -> C:
    """Put a thing that has no wear in use. It is one of their spares, if they have any."""
    if spares := stowed(character, thing.name):
        character = take(character, spares[0])
    return put(character, thing)


def without(character: C, gone: Iterable[Thing]) -> C:
    gone = list(gone)
    return character.with_sheet(pack=tuple(thing for thing in character.sheet.pack if thing not in gone))


def with_stowed(character: C, name: str, count: int) -> C:
    """The character with just so many of a thing, besides any in use."""
    within(f"The number of {name}", count, 0, MOST_COUNTED)
    spares = stowed(character, name)
    surplus = sum(thing.count for thing in spares) - count
    if surplus < 0:
        return put(character, new(character, name).but(count=-surplus))
    for thing in reversed(spares):
        if surplus > 0:
            character = take(character, thing, surplus)
            surplus -= thing.count
    return character


def with_figures_of(character: C, model: Thing) -> C:
    """The character with this thing's figures on all that they have of its name."""
    pack = list(character.sheet.pack)
    for place, thing in enumerate(pack):
        if thing.name == model.name and thing.as_new() != model:
            pack[place] = model.but(count=thing.count, used_as=thing.used_as)
    return character.with_sheet(pack=tuple(pack))


def with_wear_kept(character: C, before: Character) -> C:
    """Sheet text doesn't say how worn a spare is, and writing it again mustn't reload or mend it."""
    for old in before.sheet.pack:
        if old.used_as or old.but(count=1) == old.as_new() or old in character.sheet.pack:
            continue
        spares = stowed(character, old.name)
        was_taken_up = len(named(character, old.name)) > len(spares)
        was_taken_up = was_taken_up and stowed(before, old.name) == named(before, old.name)
        is_there = any(spare.but(count=old.count) == old for spare in spares)
        unused = [spare for spare in spares if spare.but(count=1) == old.as_new()]
        if unused and not (was_taken_up or is_there):
            count = min(old.count, unused[0].count)
            character = put(take(character, unused[0], count), old.but(count=count))
    return character


def with_purse_joined(character: C, name: str) -> C:
    """One name is one purse, so a counter that turns out to be of a thing goes into the pack."""
    purse = could_be_a_purse(character, name)
    if purse is None:
        return character
    counters = dict(character.sheet.counters)
    value = counters.pop(purse).value
    character = character.with_sheet(counters=counters)
    return put(character, new(character, purse).but(count=value)) if value else character
