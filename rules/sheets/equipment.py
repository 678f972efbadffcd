"""The part of a game that says which things can be worn or wielded, and what that does."""

from collections.abc import Collection, Iterable
from typing import ClassVar, Generic

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.game_file import R
from rules.core.model import C, Homebrew, Slot, Thing
from rules.sheets import ability_text, move_text


class Equipment(Generic[C, R]):
    """By default a game has nothing to wear or wield."""

    kinds: ClassVar[tuple[str, ...]] = (
        *ability_text.KINDS,
        move_text.KIND,
    )  # The kinds of gear that a GM can define.

    def __init__(self, rules: R) -> None:
        self.rules = rules

    def with_definitions(self, character: C) -> C:
        """Copy onto a sheet the definitions of what it uses, so that the sheet outlives the table's list."""
        used: set[tuple[str, str]] = set()
        for kind, held in self._held(character).items():
            used.update((kind, names.fold(name)) for name in held)

        definitions = {}
        # The table's own definition is the last word.
        for gear in (*self.rules.bundled, *character.sheet.homebrew, *self.rules.gear):
            key = gear.kind, names.fold(gear.name)
            if key in used:
                definitions[key] = gear
        copies = sorted(definitions.values(), key=lambda gear: (gear.name, gear.kind))
        return character.with_sheet(homebrew=tuple(copies))

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Offer the things that they could take up, those that they have in use, or the kinds of gear."""
        if subject == "item":
            return [choices.explained(thing.name, "in the pack") for thing in self.usable_spares(character)]
        if subject == "carried":
            return choices.plain(thing.name for thing in character.sheet.pack if thing.used_as)
        return choices.plain(self.kinds)

    def take_up(self, character: C, spare: Thing) -> C:
        """Wear or wield one of their stowed things. Whatever is in its way goes into the pack."""
        slot = self.slot_of(character, spare)
        if slot is None:
            raise Refusal(f"{spare.name} is nothing to wear or wield.")
        packs.require_to_hand(character, spare.name)
        in_the_way = self.in_the_way(character, spare)
        character = packs.take(character, spare)
        for thing in in_the_way:
            character, _ = self.stow(character, thing)
        character = packs.put(character, spare.as_new().but(used_as=slot))
        return self._with_wear_of(character, spare)

    def stow(self, character: C, thing: Thing) -> tuple[C, Thing]:
        """Put away a thing that is in use, with its wear. Give the character, and the thing as it then is."""
        character = packs.take(character, thing)
        character, spare = self._parted_from_wear(character, thing.but(used_as=None))
        return packs.put(character, spare), spare

    def usable_spares(self, character: C) -> list[Thing]:
        """List their stowed things that could be worn or wielded."""
        stowed = [thing for thing in character.sheet.pack if thing.used_as is None]
        return [thing for thing in stowed if self.slot_of(character, thing)]

    def has_stats(self, character: C, name: str) -> bool:
        """Say whether a thing of this name would do something for them. No counter may become such a thing."""
        defined = (*self.rules.bundled, *self.rules.gear, *character.sheet.homebrew)
        if names.exact(name, [gear.name for gear in defined if gear.defines_a_thing]):
            return True
        is_equipment = any(self.slot_of(character, thing) for thing in packs.named(character, name))
        return is_equipment or self.listed_as(character, name) is not None

    # What a game with equipment supplies

    def equip(self, character: C, item: str) -> C:
        """Take up a weapon or put on armour: one from their pack, or else a new one."""
        raise Refusal("This game has nothing to equip.")

    def slot_of(self, character: C, thing: Thing) -> Slot | None:
        """Say how a thing is used, or give None if it can't be worn or wielded."""
        return None

    def in_the_way(self, character: C, thing: Thing) -> list[Thing]:
        """List the things in use that this one can't be used beside. By default, that is one of its name."""
        return [other for other in packs.named(character, thing.name) if other.used_as]

    def define(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        """Define gear of a kind that is the game's own, and say how its figures were understood."""
        raise NotImplementedError(kind)

    def _held(self, character: C) -> dict[str, Collection[str]]:
        """Give the names that they have of each kind of gear."""
        sheet = character.sheet
        return {"power": sheet.powers, "item": sheet.items, "trait": sheet.trait_names}

    def alike(self, name: str, known: Collection[str]) -> str | None:
        """Give the one of these that is the same ammunition under another name. By default there is none."""
        return None

    def remembering(self, character: C, earlier: C) -> C:
        """Give the character with any note of the things that they have lost. By default none is kept."""
        return character

    def listed_things(self, character: C) -> list[str]:
        """List the weapons and armour on the game's list. By default it has none."""
        return []

    def listed_as(self, character: C, name: str) -> str | None:
        """Give the weapon or armour on the game's list that has this name, if there is one."""
        return None

    def figures_of_listed(self, name: str) -> str | None:
        """Give the figures of the weapon or armour on the table's list that has this name, if there is one."""
        return None

    def natural_weapons(self, character: C) -> list[str]:
        """List their weapons that are no things, such as fangs or a power."""
        return []

    def gear_like(self, character: C, name: str) -> list[str]:
        """Give entries for the weapons and armour that an item's name resembles. By default there are none."""
        return []

    def entry_for(self, spare: Thing) -> tuple[str, str] | None:
        """Give the name and value of the entry for a thing's figures, or None if its own name is enough."""
        return None

    # The wear of a thing in use is kept in its bearer's state, with all else that a fight changes.

    def _with_wear_of(self, character: C, spare: Thing) -> C:
        """Move a thing's wear into the state of the character who has just taken it up."""
        return character

    def _parted_from_wear(self, character: C, thing: Thing) -> tuple[C, Thing]:
        """Move a thing's wear out of its bearer's state and back to the thing."""
        return character, thing
