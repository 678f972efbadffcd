"""Wearing and wielding Fading Suns gear."""

import re
from collections.abc import Collection, Iterable

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal
from rules.core import model, packs
from rules.core.model import MOST_ITEMS, Homebrew, Slot
from rules.fading_suns.character import Character, Thing, WeaponState, charges_of, shield_name
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED, Catalogue, Weapon
from rules.sheets import ability_text, syntax
from rules.sheets.equipment import Equipment

_WORN_OR_WIELDED = ("weapon", "armour")
_MOST_ALIKE = 4


class FadingSunsEquipment(Equipment[Character, Rules]):
    kinds = (*_WORN_OR_WIELDED, *ability_text.KINDS)

    def catalogue_for(self, character: Character) -> Catalogue:
        """Give all the gear that this character could have. The table's own definition is the last word."""
        return self.rules.catalogue(character.sheet.homebrew + self.rules.gear)

    def define(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        gear = Homebrew(kind=kind, name=name, stats=stats)
        piece = self.rules.read_gear(gear)
        if isinstance(piece, Weapon) and piece.calibre:
            return gear, f"{piece}, calibre {piece.calibre}"
        return gear, str(piece)

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        offered = list(super().choices(subject, character))
        if subject == "item":
            listed = self.rules.catalogue(self.rules.gear + character.sheet.homebrew)
            for name, piece in (listed.weapons | listed.armours).items():
                offered.append(choices.explained(name, str(piece)))
        return offered

    def has_two_suits(self, character: Character) -> bool:
        """Say whether they wear more than one armour that isn't made to go over another."""
        return sum(piece.against is None for piece in self.rules.worn(character)) > 1

    def listed_things(self, character: Character) -> list[str]:
        listed = self.catalogue_for(character)
        return [*listed.weapons, *listed.armours]

    def listed_as(self, character: Character, name: str) -> str | None:
        if charges := charges_of(name):
            return shield_name(charges)
        return names.exact(name, (item for item in self.listed_things(character) if item != UNARMED))

    def natural_weapons(self, character: Character) -> list[str]:
        return list(character.sheet.natural_weapons)

    def slot_of(self, character: Character, thing: model.Thing) -> Slot | None:
        listed = self.catalogue_for(character)
        if weapon := listed.weapons.get(thing.name):
            return None if weapon.natural or weapon.name == UNARMED else "weapon"
        if thing.name in listed.armours:
            return "armour"
        return "shield" if charges_of(thing.name) else None

    def in_the_way(self, character: Character, thing: model.Thing) -> list[model.Thing]:
        """A character has one suit and one shield. What goes over a suit goes with any."""
        armours = self.catalogue_for(character).armours
        suits = {name for name, piece in armours.items() if piece.against is None}
        found: list[model.Thing] = []
        for other in character.sheet.pack:
            both_suits = {thing.name, other.name} <= suits
            both_shields = charges_of(thing.name) and charges_of(other.name)
            if other.used_as and (other.name == thing.name or both_suits or both_shields):
                found.append(other)
        return found

    def _with_wear_of(self, character: Character, spare: model.Thing) -> Character:
        assert isinstance(spare, Thing)  # noqa: S101
        if charges_of(spare.name):
            return character.lose("Shield", spare.drained - character.state.spent.get("Shield", 0))
        # Changing guns gives no more attacks in a round.
        attacks = character.state.weapon(spare.name).attacks
        return character.with_weapons(character.state.weapons | {spare.name: spare.wear.but(attacks=attacks)})

    def _parted_from_wear(self, character: Character, thing: model.Thing) -> tuple[Character, model.Thing]:
        if charges_of(thing.name):
            drained = character.state.spent.get("Shield", 0)
            return character.lose("Shield", -drained), thing.but(drained=drained)
        wear = character.state.weapon(thing.name)
        left = character.state.weapons | {thing.name: WeaponState(attacks=wear.attacks)}
        return character.with_weapons(left), thing.but(wear=wear.but(attacks=0))

    def equip(self, character: Character, item: str) -> Character:
        usable = [thing.name for thing in self.usable_spares(character)]
        name = self.listed_as(character, item) or names.match(item, usable)
        if name is None and names.fold(item) in {"shield", "energyshield"}:
            name = next(filter(charges_of, usable), None)
        name = name or find_gear(item, self.listed_things(character), "weapon or armour")
        if name in usable:
            return self.with_definitions(self.take_up(character, packs.stowed(character, name)[0]))
        for thing in self.in_the_way(character, Thing(name=name)):
            if thing.name != name:
                character, _ = self.stow(character, thing)
        return self.with_in_use(character, name, character)

    def with_in_use(self, character: Character, name: str, before: Character) -> Character:
        """What a sheet's entry for a weapon, armour or a shield does. `before` is from before this edit."""
        character = character.with_sheet(homebrew=before.sheet.homebrew + character.sheet.homebrew)
        thing = Thing(name=name)
        slot, in_the_way = self.slot_of(character, thing), self.in_the_way(character, thing)
        if name == UNARMED or name in [other.name for other in in_the_way]:
            return self.with_definitions(character)
        if slot is None:
            natural = syntax.put(
                dict.fromkeys(character.sheet.natural_weapons), name, None, MOST_ITEMS, "weapons"
            )
            return self.with_definitions(character.with_sheet(natural_weapons=tuple(natural)))
        character = self.with_taken_off(character, in_the_way, before)
        only_had_spares = packs.named(before, name) and packs.named(before, name) == packs.stowed(before, name)
        was_just_put_away = not packs.stowed(before, name) and thing.but(used_as=slot) in before.sheet.pack
        if (only_had_spares or was_just_put_away) and (spares := packs.stowed(character, name)):
            return self.with_definitions(self.take_up(character, spares[0]))
        return self.with_definitions(packs.put(character, thing.but(used_as=slot)))

    def with_taken_off(self, character: Character, things: list[model.Thing], before: Character) -> Character:
        """A player's character keeps the armour that they wore before this edit. Anything else is replaced."""
        for thing in things:
            if thing.used_as == "armour" and thing in before.sheet.pack and not character.npc:
                character, _ = self.stow(character, thing)
            else:
                character = packs.take(character, thing)
        return character

    def with_definitions(self, character: Character) -> Character:
        own_gear = [gear for gear in self.rules.gear if gear.kind in _WORN_OR_WIELDED]
        kinds = {names.fold(gear.name): gear.kind for gear in own_gear}
        for own in character.sheet.homebrew:
            is_held = packs.named(character, own.name) or own.name in character.sheet.natural_weapons
            if (
                is_held
                and own.kind in _WORN_OR_WIELDED
                and kinds.get(names.fold(own.name), own.kind) != own.kind
            ):
                raise Refusal(
                    f"{character.name} has {own.name} as {'a weapon' if own.kind == 'weapon' else 'armour'}, "
                    "and one name can't be both. Take it from them, or choose another name."
                )
        packed = super().with_definitions(_respelt(character, [gear.name for gear in own_gear]))
        if self.has_two_suits(packed):
            raise Refusal(f"That would leave {character.name} in two suits of armour. Take one off first.")
        return _with_natures_as_defined(self.rules, packed)

    def _held(self, character: Character) -> dict[str, Collection[str]]:
        things = list(packs.counts(character))
        weapons = [*things, *character.sheet.natural_weapons]
        return super()._held(character) | {"weapon": weapons, "armour": things}

    def gear_like(self, character: Character, name: str) -> list[str]:
        if names.exact(name, (gear.name for gear in (*self.rules.gear, *self.rules.bundled))) or self.listed_as(
            character, name
        ):
            return []
        listed = self.catalogue_for(character)
        entries = {gear: f"weapon {gear}" for gear in listed.weapons}
        entries |= {gear: f"armour {gear}" for gear in listed.armours}
        # The last word says what a thing is, as in Old Revolver, unless it is only “armour”.
        noun = re.sub(r"(?i) armou?r$", "", name).split()[-1]
        alike = [gear for gear in entries if names.among_words(gear, [noun, noun.removesuffix("s") or noun])]
        alike = alike or [gear for gear in entries if len(noun) > 3 and gear.lower().endswith(noun.lower())]
        return [entries[gear] for gear in sorted(alike, key=len)[:_MOST_ALIKE]]


def _with_natures_as_defined(rules: Rules, character: Character) -> Character:
    """A GM may define a weapon again, as natural or as carried."""
    sheet = character.sheet
    if not sheet.homebrew:
        return character
    for weapon in rules.carried(character):
        if weapon.natural == (weapon.name in sheet.natural_weapons):
            continue
        thing = Thing(name=weapon.name, used_as="weapon")
        natural = tuple(name for name in character.sheet.natural_weapons if name != weapon.name)
        if weapon.natural:
            character = packs.without(character, [thing]).with_sheet(natural_weapons=(*natural, weapon.name))
        else:
            character = packs.put(character, thing).with_sheet(natural_weapons=natural)
    return character


def _respelt(character: Character, listed: list[str]) -> Character:
    """Gear from elsewhere takes the table's spelling, so that it is known for the same."""
    sheet = character.sheet
    spelling = {gear.name: names.exact(gear.name, listed) or gear.name for gear in sheet.homebrew}
    if all(old == new for old, new in spelling.items()):
        return character

    def spelt(name: str) -> str:
        return spelling.get(name, name)

    character = character.with_sheet(
        pack=tuple(thing.but(name=spelt(thing.name)) for thing in sheet.pack),
        natural_weapons=tuple(dict.fromkeys(map(spelt, sheet.natural_weapons))),
    )
    return character.with_weapons({spelt(name): state for name, state in character.state.weapons.items()})


def find_gear(text: str, listed: Collection[str], kind: str) -> str:
    """The start of a name means the plain item, and not a variant such as Chain Mail (plastic)."""
    plain = [name for name in listed if name.partition(" (")[0] not in listed or " (" not in name]
    british = re.sub("(?i)armor", "armour", text)
    if found := names.exact(text, listed) or names.loosely(british, listed) or names.match(british, plain):
        return found
    if names.among_words(text, ["shield", "shields"]):
        raise Refusal("An energy shield needs its charges. A sheet takes it as “shield 10”.")
    return names.find(british, listed, kind)
