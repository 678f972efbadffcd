"""The rules of Fading Suns as one table has them: wound tables, gear and house rules."""

from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.models import Label
from rules.core import game_file
from rules.core.model import Homebrew
from rules.fading_suns import gear_text
from rules.fading_suns.character import Character
from rules.fading_suns.damage_types import DamageType
from rules.fading_suns.gear import Armour, Bands, Catalogue, Weapon
from rules.fading_suns.house import House
from rules.fading_suns.tables import SOURCES, Band
from rules.game import game
from rules.sheets import ability_text


class Rules(game_file.Rules):
    changeable: ClassVar[tuple[str, ...]] = ("wounds", "weapons", "armours")

    house: House = Field(default_factory=House)
    wounds: dict[Label, DamageType] = Field(max_length=50)
    bands: dict[Bands, dict[Band, int]]  # How far each band reaches, as a multiple of a weapon's RNG.
    weapons: dict[Label, Weapon] = Field(max_length=300)
    armours: dict[Label, Armour] = Field(max_length=300)

    @field_validator("wounds", mode="before")
    @classmethod
    def _with_likenesses_filled_in(cls, types: Any) -> Any:
        """A type that is `like` an earlier one has all of that one's table that it doesn't give itself."""
        if not isinstance(types, dict):
            return types
        filled: dict[str, Any] = {}
        for name, table in types.items():
            filled[name] = table
            if isinstance(table, dict) and "like" in table:
                earlier = [other for other in filled if other != name]
                original = filled[names.find(str(table["like"]), earlier, "damage type")]
                filled[name] = game_file.overlaid(original, table)
                del filled[name]["like"]
        return filled

    @model_validator(mode="after")
    def _gear_names_known_types(self) -> Self:
        for name, weapon in self.weapons.items():
            if weapon.type not in self.wounds:
                raise Refusal(f"The {name}'s type, {weapon.type}, has no wound table")
        for name, armour in self.armours.items():
            if armour.against not in {None, *self.wounds, *SOURCES}:
                raise Refusal(f"{name} is against {armour.against}, which is no damage type or source")
        return self

    def catalogue(self, homebrew: tuple[Homebrew, ...]) -> Catalogue:
        """Give the file's weapons and armour, with these besides. Of two of a name, the later counts."""
        return _catalogue(self, homebrew)

    def read_gear(self, gear: Homebrew) -> Weapon | Armour:
        """Read a GM's own weapon or armour."""
        if taken := names.exact(gear.name, [*self.weapons, *self.armours]):
            raise Refusal(f"{taken} is in the rulebook already. Give yours another name.")
        piece = gear_text.read(gear, list(self.wounds))
        if isinstance(piece, Weapon):
            return piece.but(leaks=self.wounds[piece.type].leaks)
        return piece

    def carried(self, character: Character) -> list[Weapon]:
        """List the weapons that a character can attack with, but for their bare hands."""
        listed = self.catalogue(character.sheet.homebrew)
        return list(map(listed.weapon, character.sheet.weapons))

    def worn(self, character: Character) -> list[Armour]:
        """List the armour that a character has on."""
        listed = self.catalogue(character.sheet.homebrew)
        return list(map(listed.armour, character.sheet.armour))

    def type_of(self, weapon: Weapon) -> str:
        """Give the damage type of a weapon's hits. For bullets, that is a house rule."""
        fires_bullets = weapon.rng and weapon.bands == "slug" and weapon.type == "Piercing"
        return self.house.slug_table if fires_bullets else weapon.type

    def reach_of(self, weapon: Weapon) -> dict[Band, int]:
        """Give how many metres each of a weapon's range bands reaches. A melee weapon has none."""
        if not weapon.rng:
            return {}
        return {band: multiple * weapon.rng for band, multiple in self.bands[weapon.bands].items()}


@lru_cache(maxsize=256)
def _catalogue(rules: Rules, homebrew: tuple[Homebrew, ...]) -> Catalogue:
    listed = _in_the_file(rules)
    weapons, armours = dict(listed.weapons), dict(listed.armours)
    latest = {gear.name: gear for gear in homebrew if gear.kind not in ability_text.KINDS}
    for piece in map(rules.read_gear, latest.values()):
        if isinstance(piece, Weapon):
            weapons[piece.name] = piece
        else:
            armours[piece.name] = piece
    return Catalogue(weapons, armours)


@lru_cache(maxsize=64)
def _in_the_file(rules: Rules) -> Catalogue:
    weapons = {}
    for name, weapon in rules.weapons.items():
        weapons[name] = weapon.but(name=name, leaks=rules.wounds[weapon.type].leaks)
    return Catalogue(weapons, {name: armour.but(name=name) for name, armour in rules.armours.items()})


Game = game.Game[Character, Rules]
