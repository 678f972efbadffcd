"""A Fading Suns character: the sheet, the wounds, and what follows from them."""

import re
from collections.abc import Container
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.models import Count, Label, Model, Name
from rules.core import house, model, packs
from rules.core.model import MOST_ITEMS, MOST_SKILLS, MOST_THINGS
from rules.core.system import System
from rules.fading_suns.gear import UNARMED, Armour, Catalogue, Weapon, catalogue
from rules.fading_suns.tables import NATURAL_SKILLS, Level, Limb, Location, Stat, WoundType

MOST_WOUNDS = 100
STARTING_ABILITY = 5
_MOST_WEAPONS_REMEMBERED = 200
SPECIES: dict[str, dict[str, int]] = {"Human": {}, "Vorox": {"Strength": 4, "Endurance": 4}}

TRAIT_COSTS = {"occult": 3, "benefice": 1, "blessing": 1, "action": 1, "power": 1, "trait": 1, "curse": 0}


class House(house.House):
    vitality_bonus: int = Field(0, ge=0, le=10, description="Added to every player character's Vitality Rank.")
    attack_goal: int = Field(12, ge=2, le=30, description="The Goal to hit.")
    ante_damage: bool = Field(True, description="Off: the Ante can't be moved on attacks.")
    shock_doubles: bool = Field(True, description="Off: doubles mean nothing on Shock Tests.")
    slug_table: Literal["Piercing", "Explosive"] = Field("Piercing", description="The wound table for bullets.")
    point_budget: int | None = Field(
        None, ge=0, le=10_000, description="A sheet over it is flagged, not refused."
    )

    actions: int = Field(3, ge=1, le=6, description="Actions a round.")
    initiative: Literal["skill", "rolled"] = Field("skill", description="Rolled: 1d6 is added to it.")
    healing_days: int = Field(2, ge=0, le=30, description="Days to heal each Damage Rank of a treated wound.")
    wyrd_per_day: int = Field(0, ge=0, le=100, description="Wyrd that returns with each full day.")
    rank_damage: bool = Field(
        False,
        description="On: the Damage Rank moves by the final Ante less 3, using Strength in melee.",
    )

    def wound_type(self, weapon: Weapon) -> WoundType:
        bullets = weapon.rng and weapon.bands == "slug" and weapon.type == "Piercing"
        return self.slug_table if bullets else weapon.type


class WeaponState(Model):
    fired: Count = 0  # Since it was loaded.
    attacks: Count = 0  # This round.
    jammed: bool = False
    burn_out: Count = 0
    wrecked: bool = False


_UNUSED = WeaponState()


class Thing(model.Thing):
    """The wear of one that is in use is in its bearer's state."""

    wear: WeaponState = _UNUSED
    drained: Count = 0  # Of an energy shield's charges.

    def as_new(self) -> Self:
        return self.but(count=1, used_as=None, wear=_UNUSED, drained=0)


def shield_name(charges: int) -> str:
    return f"Energy Shield {charges}"


def charges_of(name: str) -> int:
    """How many charges the energy shield of this name holds. For anything else it is 0."""
    found = re.fullmatch(r"energyshield([1-9][0-9]?|100)", names.fold(name))
    return int(found[1]) if found else 0


class Sheet(model.Sheet):
    """Statistics and skills hold only what differs from the starting values."""

    thing_type: ClassVar = Thing

    species: Annotated[Label, AfterValidator(lambda name: names.exact(name, SPECIES) or name)] = "Human"
    ranks: dict[Stat, Annotated[int, Field(ge=1, le=6)]] = Field(default_factory=dict)
    abilities: dict[Stat, Annotated[int, Field(ge=1, le=10)]] = Field(default_factory=dict)
    vitality_rank: int = Field(0, ge=-10, le=10)
    vitality_ability: int = Field(0, ge=-10, le=10)
    skills: dict[Label, Annotated[int, Field(ge=0, le=10)]] = Field(
        default_factory=dict, max_length=MOST_SKILLS
    )
    wyrd: int = Field(0, ge=0, le=100)
    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)
    natural_weapons: tuple[Label, ...] = Field((), max_length=MOST_ITEMS)

    @model_validator(mode="after")
    def _gear_is_known(self) -> Self:
        unknown = [name for name in self.weapons if name not in self.gear.weapons]
        unknown += [name for name in self.armour if name not in self.gear.armours]
        if unknown:
            raise Refusal(f"There is no such gear as {min(unknown)}")
        shields = self.in_use("shield")
        if len(shields) > 1 or not all(map(charges_of, shields)):
            raise Refusal("A character uses one energy shield at a time, with a name such as Energy Shield 10")
        if sum(piece.against is None for piece in self.worn) > 1:
            raise Refusal("A character wears one suit of armour at a time")
        return self

    @property
    def weapons(self) -> tuple[str, ...]:
        """Those that they can attack with."""
        return self.in_use("weapon") + self.natural_weapons

    @property
    def armour(self) -> tuple[str, ...]:
        return self.in_use("armour")

    @property
    def shield(self) -> int:
        """The charges that their energy shield holds."""
        return sum(map(charges_of, self.in_use("shield")))

    @property
    def talents(self) -> list[str]:
        return [*super().talents, *self.natural_weapons]

    def without_talents(self, gone: Container[str]) -> Self:
        kept = tuple(name for name in self.natural_weapons if name not in gone)
        return super().without_talents(gone).but(natural_weapons=kept)

    @property
    def gear(self) -> Catalogue:
        return catalogue(self.homebrew)

    @property
    def worn(self) -> list[Armour]:
        return [self.gear.armours[name] for name in self.armour]

    @property
    def carried(self) -> list[Weapon]:
        return [self.gear.weapons[name] for name in self.weapons]

    def starting_rank(self, stat: Stat) -> int:
        return SPECIES.get(self.species, {}).get(stat, 3)

    def rank(self, stat: Stat) -> int:
        return self.ranks.get(stat) or self.starting_rank(stat)

    def ability(self, stat: Stat) -> int:
        return self.abilities.get(stat, STARTING_ABILITY)

    def skill(self, name: str) -> int:
        return self.skills.get(name, starting_skill(name))

    @property
    def points(self) -> int:
        """Points spent above the species' starting values."""
        return (
            10 * sum(max(0, rank - self.starting_rank(stat)) for stat, rank in self.ranks.items())
            + 3 * sum(max(0, ability - STARTING_ABILITY) for ability in self.abilities.values())
            + 2 * self.wyrd
            + sum(max(0, level - starting_skill(name)) for name, level in self.skills.items())
            + sum(TRAIT_COSTS.get(kind, 0) * sum(levels.values()) for kind, levels in self.traits.items())
        )


def starting_skill(name: str) -> int:
    return 3 if name in NATURAL_SKILLS else 0


class Wound(Model):
    """One wound. What a GM sets by hand is a wound of Rank 0, with no type or level."""

    type: WoundType | None = None
    level: Level | None = None
    rank: Count = 0
    extra_dmg: Count = 0  # From fire, or from a Limb Loss on the torso.
    pain: Count = 0
    bleed: Count = 0
    burning: bool = False
    location: Location | None = None
    broken: bool = False
    cause: Name | None = None  # Set for the harm that effects have done.
    treated: bool = False
    hours: Count = 0  # Spent healing.
    failed_healers: tuple[Name, ...] = ()  # Since game time last passed.

    @property
    def name(self) -> str:
        return f"{self.level} ({self.type})" if self.level else self.cause or "Set by the GM"

    def hours_left(self, rules: House) -> int:
        rank = max(1, self.rank) if self.broken else self.rank  # A bone that a GM broke takes time too.
        days = rules.healing_days * rank * (1 if self.treated else 2) * (2 if self.broken else 1)
        return max(0, 24 * days - self.hours)


class State(model.State):
    wounds: tuple[Wound, ...] = Field((), max_length=MOST_WOUNDS)
    lost: tuple[Limb, ...] = Field((), max_length=4)
    prone: bool = False
    stunned: bool = False
    unconscious: Count = 0  # Hours until waking.
    bleed_rounds: Count = 0  # Ended since the last Bleed test.
    dodging: bool = False
    actions: Count = 0  # Used this round.
    hours_rested: Count = 0  # Towards the next day's Wyrd.
    weapons: dict[Label, WeaponState] = Field(default_factory=dict)  # Kept for any that an edit removed.
    last_weapon: Label | None = None
    points_before_xp: Count | None = None  # Their own budget, at a table that has set none.

    @property
    def pain(self) -> int:
        return sum(wound.pain for wound in self.wounds)

    @property
    def bleed(self) -> int:
        return sum(wound.bleed for wound in self.wounds)

    @property
    def total_dmg(self) -> int:
        return sum(wound.rank + wound.extra_dmg for wound in self.wounds)

    @property
    def burning(self) -> bool:
        return any(wound.burning for wound in self.wounds)

    @property
    def broken(self) -> set[Location]:
        return {w.location for w in self.wounds if w.broken and w.location and w.location not in self.lost}

    def weapon(self, name: str) -> WeaponState:
        return self.weapons.get(name, _UNUSED)


class Character(model.Character):
    sheet: Sheet
    state: State

    @property
    def maximums(self) -> dict[str, int]:
        return {"Wyrd": self.sheet.wyrd, "Shield": self.sheet.shield}

    @property
    def disabled(self) -> str | None:
        if self.state.dead:
            return "dead"
        return "unconscious" if self.state.unconscious else None

    def vitality_rank(self, rules: House) -> int:
        bonus = 0 if self.npc else rules.vitality_bonus
        return max(1, self.sheet.rank("Endurance") + self.sheet.vitality_rank) + bonus

    @property
    def vitality_ability(self) -> int:
        return max(1, self.sheet.ability("Endurance") + self.sheet.vitality_ability)

    def bleed_interval(self, rules: House) -> int:
        return max(1, self.vitality_rank(rules) - self.state.bleed)

    @property
    def dodge_bonus(self) -> int:
        return (self.sheet.skill("Dodge") + 1) // 2

    @property
    def weapon_in_hand(self) -> str:
        carried = (*self.sheet.weapons, UNARMED)
        return self.state.last_weapon if self.state.last_weapon in carried else carried[0]

    def with_wounds(self, *wounds: Wound) -> Self:
        # The count towards a Bleed test starts again with each new bleeding.
        rounds = self.state.bleed_rounds if any(wound.bleed for wound in wounds) else 0
        return self.with_state(wounds=wounds, bleed_rounds=rounds)

    def with_wound(self, place: int, **changes: object) -> Self:
        wounds = list(self.state.wounds)
        wounds[place] = wounds[place].but(**changes)
        return self.with_wounds(*wounds)

    def with_weapon(self, name: str, **changes: object) -> Self:
        weapons = self.state.weapons | {name: self.state.weapon(name).but(**changes)}
        return self.with_weapons(weapons)

    def with_weapons(self, weapons: dict[str, WeaponState]) -> Self:
        used = [(name, state) for name, state in weapons.items() if any(vars(state).values())]
        return self.with_state(weapons=dict(used[-_MOST_WEAPONS_REMEMBERED:]))

    def fresh(self) -> Self:
        character = self.with_sheet(pack=()).but(state=State())
        for thing in self.sheet.pack:
            character = packs.put(character, thing.as_new().but(count=thing.count, used_as=thing.used_as))
        return character

    def knocked_out(self) -> Self:
        return self.with_state(unconscious=10 - self.sheet.rank("Endurance"), dodging=False)


Game = System[Character, House]
