"""Where a wound is, when no rule has had to roll for that."""

from collections.abc import Sequence
from zlib import crc32

from rules.fading_suns.character import Character, Wound
from rules.fading_suns.tables import LOCATION_BY_D10, Location


def without_a_die(character: Character, wound: Wound, rolls: Sequence[int] = ()) -> Location:
    """Pick a location, each as often as the d10 would, from a checksum of what has happened.

    Throwing a die for it would shift every later roll of a seeded or scripted game.
    """
    seen = sum(each.level is not None for each in character.state.wounds)
    return _picked(character.name, wound.level, seen, *rolls)


def of(character: Character, wound: Wound) -> Location:
    """Give where a wound is shown. An old one may have no location yet, and what has no level is within."""
    if wound.location:
        return wound.location
    if wound.level is None:
        return "torso"
    picked = _picked(character.name, wound.level)
    return "torso" if picked in character.state.lost else picked


def _picked(*facts: object) -> Location:
    return LOCATION_BY_D10[crc32(repr(facts).encode()) % len(LOCATION_BY_D10)]
