"""The part of a game system that says which things can be worn or wielded, and what that does."""

from typing import Generic

from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.model import C, Slot, Thing


class Equipment(Generic[C]):
    """By default a game has nothing to wear or wield."""

    def take_up(self, character: C, spare: Thing) -> C:
        """Wear or wield one of their stowed things. Whatever is in its way goes into the pack."""
        slot = self.slot_of(character, spare)
        if slot is None:
            raise Refusal(f"{spare.name} is nothing to wear or wield.")
        in_the_way = self.in_the_way(character, spare)
        character = packs.take(character, spare)
        for thing in in_the_way:
            character, _ = self.stow(character, thing)
        character = packs.put(character, spare.as_new().but(used_as=slot))
        return self._with_wear_of(character, spare)

    def stow(self, character: C, thing: Thing) -> tuple[C, Thing]:
        """Put away a thing that is in use, as it is. Gives the thing as it then is, too."""
        character, spare = self._parted_from_wear(packs.take(character, thing), thing.but(used_as=None))
        return packs.put(character, spare), spare

    def usable_spares(self, character: C) -> list[Thing]:
        """Their stowed things that could be worn or wielded."""
        stowed = [thing for thing in character.sheet.pack if thing.used_as is None]
        return [thing for thing in stowed if self.slot_of(character, thing)]

    # What a game with equipment supplies

    def equip(self, character: C, item: str) -> C:
        """Take up a weapon or put on armour: one from their pack, or else a new one."""
        raise Refusal("This game has nothing to equip.")

    def slot_of(self, character: C, thing: Thing) -> Slot | None:
        """How a thing is used, if it can be."""
        return None

    def in_the_way(self, character: C, thing: Thing) -> list[Thing]:
        """The things in use that this one can't be used beside. By default, one of the same name."""
        return [other for other in packs.named(character, thing.name) if other.used_as]

    def listed_as(self, character: C, name: str) -> str | None:
        """The weapon or armour on the game's list that has this name, if there is one."""
        return None

    def natural_weapons(self, character: C) -> list[str]:
        """Those that are no things, such as fangs or a power."""
        return []

    def gear_like(self, character: C, name: str) -> list[str]:
        """Entries for the weapons and armour that an item's name resembles. By default there are none."""
        return []

    def entry_for(self, spare: Thing) -> tuple[str, str] | None:
        """The name and value that give a thing's figures, if its own name doesn't."""
        return None

    # The wear of a thing in use is kept in its bearer's state, with all else that a fight changes.

    def _with_wear_of(self, character: C, spare: Thing) -> C:
        """Move a thing's wear into the state of the character who has just taken it up."""
        return character

    def _parted_from_wear(self, character: C, thing: Thing) -> tuple[C, Thing]:
        """Move it back to the thing."""
        return character, thing
