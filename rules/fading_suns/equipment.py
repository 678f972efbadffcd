"""Wearing and wielding Fading Suns gear."""

import re
from collections.abc import Collection, Iterable

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal
from rules.core import model, packs
from rules.core.model import MOST_ITEMS, Homebrew, Slot
from rules.fading_suns import ammunition, gear_text
from rules.fading_suns.character import Character, Thing, WeaponState, charges_of, shield_name
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED, Armour, Catalogue, Weapon
from rules.sheets import syntax
from rules.sheets.equipment import Equipment

_WORN_OR_WIELDED = ("weapon", "armour")
_MOST_ALIKE = 4


class FadingSunsEquipment(Equipment[Character, Rules]):
    kinds = (*_WORN_OR_WIELDED, *Equipment.kinds)

    def catalogue_for(self, character: Character) -> Catalogue:
        """Give all the gear that this character could have. The table's own definition is the last word."""
        return self.rules.catalogue(character.sheet.homebrew + self.rules.gear)

    def define(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        gear = Homebrew(kind=kind, name=name, stats=stats)
        figures = self.rules.read_gear(gear)
        stats = gear_text.without_superseded(stats, list(self.rules.wounds))
        return gear.but(name=figures.name, stats=stats), _in_words(figures)

    def figures_of_listed(self, name: str) -> str | None:
        catalogue = self.rules.catalogue(self.rules.gear)
        listed = catalogue.weapons | catalogue.armours
        found = names.exact(name, listed)
        return _in_words(listed[found]) if found else None

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        offered = list(super().choices(subject, character))
        if subject == "item":
            listed = self.rules.catalogue(self.rules.gear + character.sheet.homebrew)
            for name, figures in (listed.weapons | listed.armours).items():
                offered.append(choices.explained(name, str(figures)))
        return offered

    def alike(self, name: str, known: Collection[str]) -> str | None:
        kind = ammunition.kind_of(name)
        return next((other for other in known if kind and ammunition.kind_of(other) == kind), None)

    def remembering(self, character: Character, earlier: Character) -> Character:
        return ammunition.remembering(character, earlier)

    def has_two_suits(self, character: Character) -> bool:
        """Say whether they wear more than one armour that isn't made to go over another."""
        suits = [armour for armour in self.rules.worn(character) if armour.against is None]
        return len(suits) > 1

    def listed_things(self, character: Character) -> list[str]:
        listed = self.catalogue_for(character)
        return [*listed.weapons, *listed.armours]

    def listed_as(self, character: Character, name: str) -> str | None:
        if charges := charges_of(name):
            return shield_name(charges)
        things = [listed for listed in self.listed_things(character) if listed != UNARMED]
        return names.exact(name, things)

    def natural_weapons(self, character: Character) -> list[str]:
        return list(character.sheet.natural_weapons)

    def slot_of(self, character: Character, thing: model.Thing) -> Slot | None:
        listed = self.catalogue_for(character)
        if weapon := listed.weapons.get(thing.name):
            is_part_of_them = weapon.natural or weapon.name == UNARMED
            return None if is_part_of_them else "weapon"
        if thing.name in listed.armours:
            return "armour"
        if charges_of(thing.name):
            return "shield"
        return None

    def in_the_way(self, character: Character, thing: model.Thing) -> list[model.Thing]:
        """List what it would replace: there is one suit and one shield. What goes over a suit goes with any."""
        armours = self.catalogue_for(character).armours
        suits = {name for name, armour in armours.items() if armour.against is None}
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
        spares = [thing.name for thing in self.usable_spares(character)]
        name = self._name_to_equip(character, item, spares)
        if name in spares:
            spare = packs.stowed(character, name)[0]
            return self.with_definitions(self.take_up(character, spare))
        for thing in self.in_the_way(character, Thing(name=name)):
            if thing.name != name:
                character, _ = self.stow(character, thing)
        return self.with_in_use(character, name, before=character)

    def _name_to_equip(self, character: Character, text: str, spares: list[str]) -> str:
        """Find what is meant: a whole listed name, or else one of their spares, or else any on the list."""
        if name := self.listed_as(character, text) or names.match(text, spares):
            return name
        if names.fold(text) in {"shield", "energyshield"}:
            for spare in spares:
                if charges_of(spare):
                    return spare
        return find_gear(text, self.listed_things(character), "weapon or armour")

    def with_in_use(self, character: Character, name: str, before: Character) -> Character:
        """Apply a sheet's entry for a weapon, armour or a shield. `before` is from before this edit."""
        character = character.with_sheet(homebrew=before.sheet.homebrew + character.sheet.homebrew)
        thing = Thing(name=name)
        slot = self.slot_of(character, thing)
        in_the_way = self.in_the_way(character, thing)
        is_in_use = any(other.name == name for other in in_the_way)
        if name == UNARMED or is_in_use:
            return self.with_definitions(character)
        if slot is None:
            return self.with_definitions(_with_natural_weapon(character, name))

        character = self.with_taken_off(character, in_the_way, before)
        thing = thing.but(used_as=slot)
        spares = packs.stowed(character, name)
        if spares and _means_a_spare(thing, before):
            return self.with_definitions(self.take_up(character, spares[0]))
        return self.with_definitions(packs.put(character, thing))

    def with_taken_off(self, character: Character, things: list[model.Thing], before: Character) -> Character:
        """Take things out of use. Only armour that a player's character wore before this edit is kept."""
        for thing in things:
            if thing.used_as == "armour" and thing in before.sheet.pack and not character.npc:
                character, _ = self.stow(character, thing)
            else:
                character = packs.take(character, thing)
        return character

    def with_definitions(self, character: Character) -> Character:
        table_gear = [gear for gear in self.rules.gear if gear.kind in _WORN_OR_WIELDED]
        _refuse_a_change_of_kind(character, table_gear)
        respelt = _respelt(character, [gear.name for gear in table_gear])
        packed = super().with_definitions(respelt)
        if self.has_two_suits(packed):
            raise Refusal(f"That would leave {character.name} in two suits of armour. Take one off first.")
        return _with_natures_as_defined(self.rules, packed)

    def _held(self, character: Character) -> dict[str, Collection[str]]:
        # A sheet keeps no copy of what replaces the rulebook's, so that goes when the table's does.
        things = [name for name in packs.counts(character) if not self.rules.in_the_file(name)]
        weapons = [
            *things,
            *(name for name in character.sheet.natural_weapons if not self.rules.in_the_file(name)),
        ]
        return super()._held(character) | {"weapon": weapons, "armour": things}

    def gear_like(self, character: Character, name: str) -> list[str]:
        defined = [gear.name for gear in (*self.rules.gear, *self.rules.bundled)]
        if names.exact(name, defined) or self.listed_as(character, name):
            return []
        listed = self.catalogue_for(character)
        entries = []
        for gear in _resembling(name, listed.weapons | listed.armours):
            keyword = "armour" if gear in listed.armours else "weapon"
            entries.append(f"{keyword} {gear}")
        return entries


def _resembling(name: str, listed: Collection[str]) -> list[str]:
    """Give the few shortest of the listed names that are for the same sort of thing."""
    # The last word says what a thing is, as in Old Revolver, unless it is only “armour”.
    noun = re.sub(r"(?i) armou?r$", "", name).split()[-1]
    singular = noun.removesuffix("s") or noun
    alike = [gear for gear in listed if names.among_words(gear, [noun, singular])]
    if not alike and len(noun) > 3:
        alike = [gear for gear in listed if gear.lower().endswith(noun.lower())]
    return sorted(alike, key=len)[:_MOST_ALIKE]


def _with_natural_weapon(character: Character, name: str) -> Character:
    held = dict.fromkeys(character.sheet.natural_weapons)
    held = syntax.put(held, name, None, MOST_ITEMS, "weapons")
    return character.with_sheet(natural_weapons=tuple(held))


def _means_a_spare(in_use: model.Thing, before: Character) -> bool:
    """Say whether an entry for a thing in use takes up one that they have, rather than making a new one."""
    spares = packs.stowed(before, in_use.name)
    only_had_spares = bool(spares) and spares == packs.named(before, in_use.name)
    was_just_put_away = not spares and in_use in before.sheet.pack
    return only_had_spares or was_just_put_away


def _refuse_a_change_of_kind(character: Character, table_gear: list[Homebrew]) -> None:
    """Refuse a character who has as a weapon what the table defines as armour, or the other way round."""
    kinds = {names.fold(gear.name): gear.kind for gear in table_gear}
    for own in character.sheet.homebrew:
        if own.kind not in _WORN_OR_WIELDED:
            continue
        kind_here = kinds.get(names.fold(own.name), own.kind)
        is_held = packs.named(character, own.name) or own.name in character.sheet.natural_weapons
        if is_held and kind_here != own.kind:
            held_as = "a weapon" if own.kind == "weapon" else "armour"
            raise Refusal(
                f"{character.name} has {own.name} as {held_as}, "
                "and one name can't be both. Take it from them, or choose another name."
            )


def _with_natures_as_defined(rules: Rules, character: Character) -> Character:
    """Make each weapon natural or carried as it is now defined, since a GM may define it again."""
    sheet = character.sheet
    if not (sheet.homebrew or sheet.natural_weapons or rules.gear):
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
    """Give gear from elsewhere the table's spelling, so that it is known for the same."""
    sheet = character.sheet
    new_spellings = {}
    for gear in sheet.homebrew:
        spelling = names.exact(gear.name, listed)
        if spelling and spelling != gear.name:
            new_spellings[gear.name] = spelling
    if not new_spellings:
        return character

    def spelt(name: str) -> str:
        return new_spellings.get(name, name)

    pack = tuple(thing.but(name=spelt(thing.name)) for thing in sheet.pack)
    natural = dict.fromkeys(spelt(name) for name in sheet.natural_weapons)
    wear = {spelt(name): state for name, state in character.state.weapons.items()}
    return character.with_sheet(pack=pack, natural_weapons=tuple(natural)).with_weapons(wear)


def _is_a_variant(name: str, listed: Collection[str]) -> bool:
    """Say whether the name is another listed one with more in brackets, as Chain Mail (plastic) is."""
    plain_name, bracket, _ = name.partition(" (")
    return bool(bracket) and plain_name in listed


def find_gear(text: str, listed: Collection[str], kind: str) -> str:
    """Give the listed name that is meant. “Chain” is Chain Mail, and not its variant Chain Mail (plastic)."""
    plain = [name for name in listed if not _is_a_variant(name, listed)]
    british = re.sub("(?i)armor", "armour", text)
    found = names.exact(text, listed) or names.in_any_order(british, listed) or names.match(british, plain)
    if found:
        return found
    if names.among_words(text, ["shield", "shields"]):
        raise Refusal("An energy shield needs its charges. A sheet takes it as “shield 10”.")
    return names.find(british, listed, kind)


def _in_words(figures: Weapon | Armour) -> str:
    if isinstance(figures, Weapon) and figures.calibre:
        return f"{figures}, calibre {figures.calibre}"
    return str(figures)
