"""The rounds and cells in a pack, and loading a weapon from them."""

import re
from typing import NamedTuple

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core import packs
from rules.core.model import MOST_THINGS
from rules.facts.ranked import Loaded
from rules.fading_suns.character import Character
from rules.fading_suns.gear import Weapon
from rules.fading_suns.house import House


class Load(NamedTuple):
    """It is what a weapon is loaded with."""

    name: str
    fills_it: bool = False  # One is a whole load. Otherwise each is one shot.


_CELL, _FUEL, _ROCKET = Load("Fusion Cell", fills_it=True), Load("Fuel Canister", fills_it=True), Load("Rocket")
_BY_BANDS = {"beam": _CELL, "blaster": _CELL, "flame": _FUEL, "rocket": _ROCKET}
# These are matched against folded names, which have no spaces.
_OTHER_NAMES = {
    _CELL: re.compile(r"(?:spare)?(?:fusion|energy|power|laser|blaster)?cells?"),
    _FUEL: re.compile(r"(?:spare)?(?:flamegun)?fuel(?:canisters?|tanks?)?"),
    _ROCKET: re.compile(r"(?:spare)?(?:rocketeer)?rockets?"),
}
_ROUNDS = re.compile(r"rounds?(?:of)?|ammunition|ammo|bullets?|shells?|cartridges?|slugs?")
_FILLER = re.compile(r"spare|calib(?:re|er)|[()-]")
_A_CALIBRE = re.compile(r"\.\d+|\d+mm")


def load_for(weapon: Weapon) -> Load:
    """Give what a weapon takes. A slug gun with no calibre takes rounds that are called after it."""
    if weapon.calibre:
        return Load(f"{weapon.calibre} Rounds")
    return _BY_BANDS.get(weapon.bands) or Load(f"{weapon.name} Rounds")


def kind_of(name: str) -> str | None:
    """Give a key that is the same for every name of one kind of ammunition. Any other thing gives None."""
    folded = names.fold(name)
    for load, pattern in _OTHER_NAMES.items():
        if pattern.fullmatch(folded):
            return names.fold(load.name)
    calibre, words = _ROUNDS.subn("", _FILLER.sub("", folded))
    if calibre and (words or _A_CALIBRE.fullmatch(calibre)):
        return calibre
    return None


def _stores(character: Character) -> dict[str, str]:
    """Give the kind of each store of ammunition in their pack, by its name, but for any that is a secret."""
    found = {}
    for name in character.sheet.items:
        kind = kind_of(name)
        if kind and name not in character.unseen:
            found[name] = kind
    return found


def remembering(character: Character, earlier: Character) -> Character:
    """Give the character with a note of each kind that they carried earlier, and have none of now."""
    gone = set(_stores(earlier).values()) - set(_stores(character).values())
    if gone.issubset(character.state.ammunition):
        return character
    kinds = dict.fromkeys([*character.state.ammunition, *sorted(gone)])
    return character.with_state(ammunition=tuple(kinds)[-MOST_THINGS:])


def spare(house: House, character: Character, weapon: Weapon) -> dict[str, int] | None:
    """Give how many they have for a weapon under each name, or None if theirs isn't counted."""
    kind = kind_of(load_for(weapon).name)
    items = character.sheet.items
    found = {name: items[name] for name, its_kind in _stores(character).items() if its_kind == kind}
    if found or house.ammunition or kind in character.state.ammunition:
        return found
    return None


def can_reload(house: House, character: Character, weapon: Weapon) -> bool:
    """Say whether they have anything to load a weapon with, or need nothing."""
    return spare(house, character, weapon) != {}


def reload(house: House, character: Character, weapon: Weapon) -> tuple[Character, list[Loaded]]:
    """Fill a weapon as far as their ammunition goes. With none, it is refused."""
    stores, load = spare(house, character, weapon), load_for(weapon)
    if stores is None:
        return character.with_weapon(weapon.name, fired=0), []
    if not stores:
        raise Refusal(f"{character.name} has no {load.name} for the {weapon.name}.", Remedy.GET_SOME)
    after, facts = character, []
    empty = min(character.state.weapon(weapon.name).fired, weapon.shots)
    for name, count in stores.items():
        if empty:
            used = 1 if load.fills_it else min(empty, count)
            empty = 0 if load.fills_it else empty - used
            after = packs.with_stowed(after, name, count - used)
            facts.append(Loaded(character.who, name, used, count - used))
    return remembering(after, character).with_weapon(weapon.name, fired=empty), facts
