"""Sheets with no gear list, where players write their own attacks."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy
from rules.basics.models import Label, Model, label
from rules.core import model, packs
from rules.core.game_file import R
from rules.core.model import MOST_ITEMS, C, Character, Slot
from rules.core.requests import Attack
from rules.sheets import syntax
from rules.sheets.equipment import Equipment
from rules.sheets.interface import Sheets

W = TypeVar("W", bound=Model)  # A game's own figures for an attack.

_NATURE = re.compile(r"(?<!skill) (natural|carried)$", re.IGNORECASE)


class Thing(model.Thing, Generic[W]):
    attack: W | None = None  # What it gives whoever wields it.


class Sheet(model.Sheet, Generic[W]):
    natural_attacks: dict[Label, W] = Field(default_factory=dict, max_length=MOST_ITEMS)

    @model_validator(mode="after")
    def _weapons_have_figures(self) -> Self:
        for thing in self.pack:
            if thing.used_as == "weapon" and _attack_of(thing) is None:
                raise Refusal(f"{thing.name} is wielded, but has no attack")
        return self

    @property
    def talents(self) -> list[str]:
        return [*super().talents, *self.natural_attacks]

    def without_talents(self, gone: Container[str]) -> Self:
        kept = {name: attack for name, attack in self.natural_attacks.items() if name not in gone}
        return super().without_talents(gone).but(natural_attacks=kept)

    @property
    def attacks(self) -> dict[str, W]:
        """Those of the weapons that they wield, and then their own."""
        wielded: dict[str, Any] = {
            thing.name: _attack_of(thing) for thing in self.pack if thing.used_as == "weapon"
        }
        return wielded | self.natural_attacks


def _attack_of(thing: model.Thing) -> Any:
    return thing.attack if isinstance(thing, Thing) else None


def _sheet_of(character: Character) -> Sheet[Any]:
    assert isinstance(character.sheet, Sheet)  # noqa: S101
    return character.sheet


def seems_natural(name: str, *, cost: int, is_mental: bool = False) -> bool:
    """Whether an attack is its owner's own, unless the sheet says otherwise. One with a cost is a power."""
    return bool(cost) or is_mental or packs.sounds_natural(name)


def nature_in(text: str) -> tuple[str, bool | None]:
    """An attack's text without any “natural” or “carried” at its end, and whether that was “natural”."""
    found = _NATURE.search(text)
    return (text[: found.start()], found[1].lower() == "natural") if found else (text, None)


def nature_word(character: Character, name: str) -> str:
    """The word that an attack needs, to be read back as what it is."""
    sheet = _sheet_of(character)
    is_natural = name in sheet.natural_attacks
    if name not in sheet.attacks or is_natural == sheet.attacks[name].seems_natural(name):
        return ""
    return "natural" if is_natural else "carried"


def with_attack(character: C, name: str, attack: Any, *, natural: bool | None) -> C:
    """Add an attack, or change the figures of one that they have and of its spares."""
    sheet = _sheet_of(character)
    name = names.exact(label(name), [*sheet.attacks, *packs.counts(character)]) or label(name)
    if natural is None:
        natural = name in sheet.natural_attacks if name in sheet.attacks else attack.seems_natural(name)
    wielded = [thing for thing in packs.named(character, name) if thing.used_as]
    if natural and any(map(_attack_of, packs.stowed(character, name))):
        raise Refusal(f"{name} is in the pack too, and one name can't be both a thing and a part of them.")
    if natural:
        own = syntax.put(sheet.natural_attacks, name, attack, MOST_ITEMS, "attacks of their own")
        return packs.without(character, wielded).with_sheet(natural_attacks=own)
    weapon = sheet.thing_type(name=name).but(attack=attack)
    character = packs.with_figures_of(character, weapon)
    character = character.with_sheet(natural_attacks=syntax.without(sheet.natural_attacks, name))
    return character if wielded else packs.put_in_use(character, weapon.but(used_as="weapon"))


class ListedAttacks(Sheets[C, R]):
    """The sheets of such a game. Its equipment is a `ListedWeapons`."""

    keywords: ClassVar[tuple[str, ...]] = ("attacks?", "weapons?")

    def _check(self, character: C, before: C) -> None:
        """An attack whose skill is a slip for one on the sheet would be rolled at +0 without a word."""
        skills = [*character.sheet.skills, *self.usual_skills]
        earlier = _sheet_of(before).attacks
        for name, attack in _sheet_of(character).attacks.items():
            if attack == earlier.get(name) or not attack.skill or names.exact(attack.skill, skills):
                continue
            containing = names.containing(attack.skill, skills)
            near = names.near_miss(attack.skill, skills) or next(iter(containing), None)
            if near:
                raise Refusal(
                    f"{name} uses {attack.skill}, which isn't on the sheet. Did you mean {near}? "
                    f"If not, add “skill {attack.skill} 0”."
                )


class ListedWeapons(Equipment[C, R], ABC):
    """Each weapon is a thing that carries its attack's figures."""

    attack_example: ClassVar[str]

    @abstractmethod
    def read_attack(self, character: C, text: str) -> C:
        """Give the character with the attack that the text describes, such as “Pistol ranged 10”."""

    def equip(self, character: C, item: str) -> C:
        spares = {thing.name: thing for thing in self.usable_spares(character)}
        if name := names.match(item, spares):
            return self.take_up(character, spares[name])
        attack = parsing.plain(item).replace(",", " ").replace(";", " ")
        try:
            return self.read_attack(character, attack.lstrip(" :="))
        except Refusal:
            raise Refusal(
                f"{character.name} has no such thing to take up. This game has no gear list, "
                f"so for a new one give the whole attack, as in “{self.attack_example}”."
            ) from None

    def slot_of(self, character: C, thing: model.Thing) -> Slot | None:
        if _attack_of(thing) and thing.name not in self.natural_weapons(character):
            return "weapon"
        return None

    def natural_weapons(self, character: C) -> list[str]:
        return list(_sheet_of(character).natural_attacks)


def pick_attack(attacker: Character, request: Attack, listed: Iterable[str], last: str | None) -> str:
    """The attack named, or else the last one used, or else the first on the sheet."""
    listed = list(listed)
    spares = packs.stowed(attacker, request.weapon or "")
    if any(map(_attack_of, spares)) and not names.exact(spares[0].name, listed):
        raise Refusal(f"{attacker.name}'s {spares[0].name} is in the pack.", Remedy.EQUIP)
    if not listed:
        raise Refusal(f"{attacker.name} has no attacks.", Remedy.ADD_AN_ATTACK)
    if request.weapon:
        return names.find(request.weapon, listed, f"attack on {attacker.name}'s sheet")
    if last is not None and last in listed:
        return last
    return listed[0]
