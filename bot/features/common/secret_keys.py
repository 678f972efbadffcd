"""Keeping a secret on a sheet a secret when it gets a new name."""

from bot.engine.sheet_secrets import COUNTER, TALENT, THING
from rules.core import packs
from rules.core.model import Character
from rules.play.new_names import NewNames


def renamed(character: Character, key: str, new_names: NewNames) -> str:
    """Give the key that one of their secrets will have once their sheet has the new names."""
    _, _, name = key.partition(" ")
    if key.startswith(THING):
        return THING + new_names.of_thing(name)
    if key.startswith(TALENT):
        return TALENT + new_names.of_talent(character, name)
    is_a_purse = key.startswith(COUNTER) and packs.could_be_a_purse(character, name)
    if is_a_purse and new_names.of_money(name) != name:  # It goes into the pack.
        return THING + new_names.of_money(name)
    return key
