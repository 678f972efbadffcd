"""The rules of Fading Suns as one table has them: wound tables, gear and house rules."""

from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from rules.basics import names
from rules.basics.errors import FileFault, Misspelt, Refusal
from rules.basics.models import Label
from rules.core import game_file, paths
from rules.core.game_file import Sections, at
from rules.core.model import Homebrew
from rules.fading_suns import gear_text
from rules.fading_suns.character import Character
from rules.fading_suns.damage_types import DamageType, WoundRow
from rules.fading_suns.gear import Armour, Bands, Catalogue, Weapon
from rules.fading_suns.house import House
from rules.fading_suns.rulings import Rulings
from rules.fading_suns.tables import CONDITIONS, SOURCES, STAT_ALIASES, STATS, USUAL_SKILLS, Band
from rules.game import game
from rules.sheets import wound_riders
from rules.sheets.effect_text import REACHES, Vocabulary

MOST_TYPES = 25


class Rules(game_file.Rules):
    changeable: ClassVar[tuple[str, ...]] = ("wounds", "weapons", "armours", *game_file.Rules.changeable)

    house: House = Field(default_factory=House)
    rulings: Rulings
    wounds: dict[Label, DamageType] = Field(max_length=MOST_TYPES)
    other_readings: dict[Label, dict[Label, WoundRow]]
    bands: dict[Bands, dict[Band, int]]  # How far each band reaches, as a multiple of a weapon's RNG.
    weapons: dict[Label, Weapon] = Field(max_length=300)
    armours: dict[Label, Armour] = Field(max_length=300)

    @classmethod
    def laid_over(cls, file: Sections, changes: Sections) -> dict[str, Any]:
        """A type that is made like another loses the table that it had."""
        for name in file["wounds"]:
            if paths.get(changes, ("wounds", name, "like")):
                file = paths.put(file, ("wounds", name), {})
        return super().laid_over(file, changes)

    @field_validator("wounds", mode="before")
    @classmethod
    def _with_likenesses_filled_in(cls, types: Any) -> Any:
        if not isinstance(types, dict):
            return types
        if len(types) > MOST_TYPES:
            raise Refusal(f"A game can have at most {MOST_TYPES} damage types.")
        return {name: _filled_in(types, (name,)) for name in types}

    @model_validator(mode="after")
    def _gear_names_known_types(self) -> Self:
        for name in self.wounds:
            if names.exact(name, SOURCES):
                raise FileFault(
                    f"“{name}” is where a hit comes from. Give the type another name.", "wounds", name
                )
        for name, weapon in self.weapons.items():
            with at("weapons", name, "on_wound"):
                wound_riders.checked(weapon.on_wound, self.vocabulary)
            if weapon.type not in self.wounds:
                with at("weapons", name, "type"):
                    meant = names.whole(weapon.type, self.wounds, "damage type")
                    raise Misspelt(f"Write it as {meant}.", weapon.type, meant)
        for name, armour in self.armours.items():
            if armour.against and armour.against not in {*self.wounds, *SOURCES}:
                with at("armours", name, "against"):
                    meant = names.whole(armour.against, [*self.wounds, *SOURCES], "damage type or source")
                    raise Misspelt(f"Write it as {meant}.", armour.against, meant)
            if names.exact(name, self.weapons):
                raise FileFault(f"A weapon is called {name} already.", "armours", name)
        return self

    @property
    def vocabulary(self) -> Vocabulary:
        """What its effects, and its weapons' riders, can name."""
        return Vocabulary(
            tested=(*STATS, *USUAL_SKILLS, "Vitality"),
            healed=("DMG", "Pain", "Bleed", "Wyrd", "Shield"),
            ranked=STATS,
            reaches=REACHES,
            counts_actions=True,
            conditions=CONDITIONS,
            poisons=[name for name, kind in self.wounds.items() if not kind.has_rank],
            aliases={**self.aliases, **STAT_ALIASES, "totaldmg": "DMG", "damage": "DMG", "shock": "Vitality"},
        )

    def is_own_row(self, kind: str, level: str) -> bool:
        """Say whether a row of a wound table is this table's own."""
        return self.is_changed("wounds", kind, level) or self.is_changed("wounds", kind, "like")

    def in_the_file(self, name: str) -> str | None:
        """Give the weapon or armour of the game's file that is called so, if there is one."""
        return _names_in_the_file(self).get(names.fold(name))

    def catalogue(self, homebrew: tuple[Homebrew, ...]) -> Catalogue:
        """Give the file's weapons and armour, with these besides. Of two of a name, the later counts."""
        return _catalogue(self, homebrew)

    def read_gear(self, gear: Homebrew) -> Weapon | Armour:
        """Read a GM's own weapon or armour. One that replaces the rulebook's keeps the figures not given."""
        original: Weapon | Armour | None = None
        if name := self.in_the_file(gear.name):
            original = self.weapons.get(name) or self.armours[name]
            if (gear.kind == "weapon") != (name in self.weapons):
                raise Refusal(f"{name} is no {gear.kind} in the rulebook. Give yours another name.")
            gear = gear.but(name=name)
        try:
            piece = gear_text.read(gear, list(self.wounds), original)
        except Refusal as refusal:
            near = None if original else names.near_miss(gear.name, [*self.weapons, *self.armours])
            if near is None:
                raise
            raise Refusal(f"{refusal} To correct the rulebook's, call it {near}.") from None
        if isinstance(piece, Weapon):
            return self.completed(piece)
        return piece

    def completed(self, weapon: Weapon) -> Weapon:
        """Give a weapon with what follows from its type, and with its rider spelt as these rules have it."""
        on_wound = weapon.on_wound and wound_riders.checked(weapon.on_wound, self.vocabulary)
        return weapon.but(leaks=self.wounds[weapon.type].leaks, on_wound=on_wound)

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
        fires_bullets = weapon.is_a_gun and weapon.bands == "slug" and weapon.type == "Piercing"
        return self.house.slug_table if fires_bullets else weapon.type

    def reach_of(self, weapon: Weapon) -> dict[Band, int]:
        """Give how many metres each of a weapon's range bands reaches. A melee weapon has none."""
        if not weapon.rng:
            return {}
        return {band: multiple * weapon.rng for band, multiple in self.bands[weapon.bands].items()}


def _filled_in(types: dict[str, Any], chain: tuple[str, ...]) -> Any:
    """Give the last type of a chain with all that it takes from the one that it is like."""
    table = types[chain[-1]]
    if not isinstance(table, dict) or "like" not in table:
        return table
    with at(chain[-1], "like"):
        like = names.whole(str(table["like"]), types, "damage type")
        if like in chain:
            raise Refusal(f"The likenesses go round in a circle, through {names.listing(chain)}.")
    original = _filled_in(types, (*chain, like))
    return game_file.overlaid(original, table | {"like": like}) if isinstance(original, dict) else original


@lru_cache(maxsize=256)
def _names_in_the_file(rules: Rules) -> dict[str, str]:
    return {names.fold(name): name for name in (*rules.weapons, *rules.armours)}


@lru_cache(maxsize=256)
def _catalogue(rules: Rules, homebrew: tuple[Homebrew, ...]) -> Catalogue:
    listed = _in_the_file(rules)
    weapons, armours = dict(listed.weapons), dict(listed.armours)
    # What replaces the rulebook's is the table's to say, and never a sheet's.
    replacements = [gear for gear in rules.gear if rules.in_the_file(gear.name)]
    others = [gear for gear in homebrew if not rules.in_the_file(gear.name)]
    latest = {gear.name: gear for gear in replacements + others if gear.kind in {"weapon", "armour"}}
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
        weapons[name] = rules.completed(weapon.but(name=name))
    return Catalogue(weapons, {name: armour.but(name=name) for name, armour in rules.armours.items()})


Game = game.Game[Character, Rules]
