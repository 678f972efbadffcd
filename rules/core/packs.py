"""A character's pack: finding things in it, and putting them in or taking them out.

Things that are alike in every way are one entry with a count. A thing in use is always an entry of its own.
"""

from collections.abc import Iterable

from rules.basics import names
from rules.basics.errors import Refusal, Remedy, within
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


def is_money(name: str, currency: str) -> bool:
    """Say whether it is money in a game with this currency. Money is a thing and never a counter."""
    if sounds_like_money(name):
        return True
    # A file can call its currency after a figure, which stays one.
    return bool(names.singular_or_plural(name, [currency])) and not is_a_figure(name)


def sounds_like_money(name: str) -> bool:
    """Say whether the name alone shows that it is money, whatever the game."""
    return names.fold(name) in _MONEY


def is_a_figure(name: str) -> bool:
    """Say whether the name alone shows that it is a counter, and never a thing."""
    return names.fold(name) in _FIGURES


def sounds_natural(name: str) -> bool:
    """Say whether a weapon's name shows that it is a part of its owner, as Venomous Fangs does."""
    _, _, last_word = name.rpartition(" ")
    return names.fold(last_word) in _PARTS_OF_THE_BODY


def could_be_a_purse(character: Character, text: str) -> str | None:
    """Give the name of their counter that is called so, if it may be money in a currency that we don't know."""
    counters = character.sheet.counters
    name = names.exact(text, counters)
    if name is None or counters[name].most or is_a_figure(name):
        return None
    return name


def counts(character: Character) -> dict[str, int]:
    """Give how many they have of each thing, in use or not."""
    found: dict[str, int] = {}
    for thing in character.sheet.pack:
        found[thing.name] = found.get(thing.name, 0) + thing.count
    return found


def count_of(character: Character, name: str) -> int:
    """Give how many they have of one thing, in use or not."""
    return sum(thing.count for thing in named(character, name))


def named(character: Character, name: str) -> list[Thing]:
    """List all their things of this name. The one in use comes last."""
    alike = [thing for thing in character.sheet.pack if names.fold(thing.name) == names.fold(name)]
    return sorted(alike, key=lambda thing: thing.used_as is not None)


def stowed(character: Character, name: str) -> list[Thing]:
    """List their things of this name that aren't in use."""
    return [thing for thing in named(character, name) if thing.used_as is None]


def is_in_use(character: Character, name: str) -> bool:
    """Say whether they wear or wield a thing of this name."""
    return any(thing.used_as for thing in named(character, name))


def lying(character: Character) -> dict[str, int]:
    """Give how many of each of their things lie on the ground."""
    found = {}
    for name, dropped in character.state.dropped.items():
        if count := min(dropped, sum(thing.count for thing in stowed(character, name))):
            found[name] = count
    return found


def has_one_to_hand(character: Character, name: str) -> bool:
    """Say whether they have a spare of this name that isn't lying on the ground."""
    return sum(thing.count for thing in stowed(character, name)) > lying(character).get(name, 0)


def require_to_hand(character: Character, name: str) -> None:
    """Refuse a spare that is lying on the ground."""
    if name in lying(character) and not has_one_to_hand(character, name):
        raise Refusal(f"{character.name}'s {name} is lying on the ground.", Remedy.PICK_UP)


def with_only_their_own_lying(character: C) -> C:
    """Give the character with no note of things on the ground that are no longer among their spares."""
    state = character.state
    if not (state.dropped or state.dropped_at):
        return character
    still_lying = lying(character)
    spots = {name: spot for name, spot in state.dropped_at.items() if name in still_lying}
    return character.with_state(dropped=still_lying, dropped_at=spots)


def new(character: Character, name: str) -> Thing:
    """Make an unused thing of this name, which is like any that they have."""
    if alike := named(character, name):
        return alike[0].as_new()
    return character.sheet.thing_type(name=label(name))


def put(character: C, thing: Thing) -> C:
    """Give the character with a thing added, which joins any spares just like it. Too many are refused."""
    new_count = count_of(character, thing.name) + thing.count
    within(f"The number of {thing.name}", new_count, 1, MOST_COUNTED)
    pack = list(character.sheet.pack)
    for place, other in enumerate(pack):
        if other.used_as is None and other.but(count=thing.count) == thing:
            pack[place] = other.but(count=other.count + thing.count)
            return character.with_sheet(pack=tuple(pack))
    if len(pack) >= MOST_THINGS:
        raise Refusal(f"A character can have at most {MOST_THINGS} kinds of thing.")
    pack.append(thing)
    pack.sort(key=lambda each: ORDER.index(each.used_as))
    return character.with_sheet(pack=tuple(pack))


def take(character: C, thing: Thing, count: int = 1) -> C:
    """Give the character with fewer of a thing that is in their pack. It goes if none is left."""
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
    """Give the character without these things of their pack, whatever their counts."""
    gone = list(gone)
    kept = tuple(thing for thing in character.sheet.pack if thing not in gone)
    return character.with_sheet(pack=kept)


def with_stowed(character: C, name: str, count: int) -> C:
    """Give the character with just so many of a thing, besides any in use."""
    within(f"The number of {name}", count, 0, MOST_COUNTED)
    spares = stowed(character, name)
    surplus = sum(thing.count for thing in spares) - count
    if surplus < 0:
        lacking = new(character, name).but(count=-surplus)
        return put(character, lacking)
    for thing in reversed(spares):
        if surplus > 0:
            character = take(character, thing, surplus)
            surplus -= thing.count
    return character


def with_figures_of(character: C, model: Thing) -> C:
    """Give the character with this thing's figures on all that they have of its name."""
    pack = list(character.sheet.pack)
    for place, thing in enumerate(pack):
        if thing.name == model.name and thing.as_new() != model:
            pack[place] = model.but(count=thing.count, used_as=thing.used_as)
    return character.with_sheet(pack=tuple(pack))


def with_wear_kept(character: C, before: Character) -> C:
    """Give the character with the wear that their spares had before.

    Sheet text doesn't say how worn a spare is, and writing it again mustn't reload or mend it.
    """
    for old in before.sheet.pack:
        is_a_worn_spare = not old.used_as and old.but(count=1) != old.as_new()
        if is_a_worn_spare and old not in character.sheet.pack:
            character = _with_wear_of(character, before, old)
    return character


def _with_wear_of(character: C, before: Character, old: Thing) -> C:
    """Put a worn spare in place of unused ones like it, unless it is still there or has been taken up."""
    spares = stowed(character, old.name)
    if any(spare.but(count=old.count) == old for spare in spares):
        return character
    if is_in_use(character, old.name) and not is_in_use(before, old.name):
        return character
    for spare in spares:
        if spare.but(count=1) == old.as_new():
            count = min(old.count, spare.count)
            character = take(character, spare, count)
            return put(character, old.but(count=count))
    return character


def with_purse_joined(character: C, name: str) -> C:
    """Move a counter that turns out to be of a thing into the pack, since one name is one purse."""
    purse = could_be_a_purse(character, name)
    if purse is None:
        return character
    counters = dict(character.sheet.counters)
    value = counters.pop(purse).value
    character = character.with_sheet(counters=counters)
    if not value:
        return character
    money = new(character, purse).but(count=value)
    return put(character, money)
