"""A Fading Suns character: the sheet, the wounds, and what follows from them."""

import re
from collections.abc import Container
from operator import attrgetter
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.models import Count, Label, Model, Name
from rules.core import model, packs
from rules.core.model import MOST_ITEMS, MOST_SKILLS, MOST_THINGS
from rules.fading_suns.gear import UNARMED
from rules.fading_suns.house import House
from rules.fading_suns.tables import NATURAL_SKILLS, Level, Limb, Location, Stat

MOST_WOUNDS = 100
STARTING_ABILITY = 5
_MOST_WEAPONS_REMEMBERED = 200
SPECIES: dict[str, dict[str, int]] = {"Human": {}, "Vorox": {"Strength": 4, "Endurance": 4}}

TRAIT_COSTS = {"occult": 3, "benefice": 1, "blessing": 1, "action": 1, "power": 1, "trait": 1, "curse": 0}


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
    """Name the energy shield that holds so many charges."""
    return f"Energy Shield {charges}"


def charges_of(name: str) -> int:
    """Give the charges that the energy shield of this name holds. For anything else it is 0."""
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
    skill_stats: dict[Label, Stat] = Field(default_factory=dict, max_length=MOST_SKILLS)
    wyrd: int = Field(0, ge=0, le=100)
    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)
    natural_weapons: tuple[Label, ...] = Field((), max_length=MOST_ITEMS)

    @model_validator(mode="after")
    def _has_one_shield_at_most(self) -> Self:
        shields = self.in_use("shield")
        if len(shields) > 1 or not all(charges_of(name) for name in shields):
            raise Refusal("A character uses one energy shield at a time, with a name such as Energy Shield 10")
        return self

    @property
    def weapons(self) -> tuple[str, ...]:
        """Name the weapons that they can attack with: those wielded, and then their natural ones."""
        return self.in_use("weapon") + self.natural_weapons

    @property
    def armour(self) -> tuple[str, ...]:
        """Name the armour that they have on."""
        return self.in_use("armour")

    @property
    def shield(self) -> int:
        """Give the charges that their energy shield holds when it is full, or 0 if they use none."""
        return sum(map(charges_of, self.in_use("shield")))

    @property
    def talents(self) -> list[str]:
        return [*super().talents, *self.natural_weapons]

    def without_talents(self, gone: Container[str]) -> Self:
        kept = tuple(name for name in self.natural_weapons if name not in gone)
        return super().without_talents(gone).but(natural_weapons=kept)

    def starting_rank(self, stat: Stat) -> int:
        """Give the Rank that their species starts with. One that the game doesn't list has 3 in everything."""
        return SPECIES.get(self.species, {}).get(stat, 3)

    def rank(self, stat: Stat) -> int:
        """Give a statistic's Rank, which is their species' unless the sheet has its own."""
        return self.ranks.get(stat) or self.starting_rank(stat)

    def ability(self, stat: Stat) -> int:
        """Give a statistic's Ability, which is the starting one unless the sheet has its own."""
        return self.abilities.get(stat, STARTING_ABILITY)

    def skill(self, name: str) -> int:
        """Give a skill's level, which is the starting one unless the sheet has its own."""
        return self.skills.get(name, starting_skill(name))

    def own_stat_for(self, skill: str) -> Stat | None:
        """Give the statistic that this sheet says a skill uses, if it says."""
        return self.skill_stats.get(names.exact(skill, self.skill_stats) or "") if self.skill_stats else None

    def stat_for(self, skill: str) -> Stat:
        """Give the statistic that sets a skill's Ante, unless a roll names another."""
        return self.own_stat_for(skill) or NATURAL_SKILLS.get(skill, "Wits")


def starting_skill(name: str) -> int:
    """Give the level that everyone has in a skill for nothing."""
    return 3 if name in NATURAL_SKILLS else 0


class Wound(Model):
    """This is one wound. What a GM sets by hand is a wound of Rank 0, with no type or level."""

    type: Name | None = None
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
    operated: bool = False  # It has had surgery, whether or not that helped.
    hours: Count = 0  # Spent healing.
    hours_saved: Count = 0  # By surgery and care.
    saved_at: Count = 0  # The house rule healing_days at that time, since the saving is a share of the whole.
    failed_healers: tuple[Name, ...] = ()  # Since game time last passed.

    @property
    def name(self) -> str:
        """Name it by its level and type, or else by what caused it."""
        if self.level:
            return f"{self.level} ({self.type})"
        ailments = {"Broken bone": self.broken, "Burn": self.burning, "Cut": bool(self.bleed)}
        return self.cause or next(iter(names.those_true(ailments)), "Injury")

    @property
    def dmg(self) -> int:
        """Give what it adds to Total DMG."""
        return self.rank + self.extra_dmg

    def hours_left(self, house: House) -> int:
        """Give the hours until it has healed."""
        days = house.healing_days * self.rank
        if self.broken:  # A bone that a GM broke has Rank 0, and takes time too.
            days = 2 * house.healing_days * max(1, self.rank)
        if not self.treated:
            days *= 2
        return max(0, 24 * days - self.hours - self.saving(house))

    def saving(self, house: House) -> int:
        """Give the hours that surgery and care have saved, at the pace at which wounds heal now."""
        return self.hours_saved * house.healing_days // self.saved_at if self.saved_at else self.hours_saved

    def hours_first_aid_saves(self, house: House) -> int:
        """Give how much sooner it would heal if it were treated now."""
        return self.hours_left(house) - self.but(treated=True).hours_left(house)


_is_burning, _pain, _bleed = attrgetter("burning"), attrgetter("pain"), attrgetter("bleed")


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
    points_before_xp: Count | None = None  # Their own budget, at a table that has set none.
    ammunition: tuple[str, ...] = Field((), max_length=MOST_THINGS)  # The kinds that they have ever carried.

    @property
    def pain(self) -> int:
        return sum(map(_pain, self.wounds))

    @property
    def bleed(self) -> int:
        return sum(map(_bleed, self.wounds))

    @property
    def total_dmg(self) -> int:
        return sum(wound.rank + wound.extra_dmg for wound in self.wounds)

    @property
    def figures(self) -> dict[str, int]:
        """Give what their wounds add up to, by the rulebook's names."""
        pain = bleed = dmg = 0
        for wound in self.wounds:
            pain += wound.pain
            bleed += wound.bleed
            dmg += wound.rank + wound.extra_dmg
        return {"Pain": pain, "Bleed": bleed, "Total DMG": dmg}

    @property
    def burning(self) -> bool:
        return any(map(_is_burning, self.wounds))

    @property
    def broken(self) -> set[Location]:
        """Say where they have a broken bone. A limb that is gone has none."""
        places = {wound.location for wound in self.wounds if wound.broken and wound.location}
        return places.difference(self.lost)

    def weapon(self, name: str) -> WeaponState:
        """Give the wear of one of their weapons, which is none if it hasn't been used."""
        return self.weapons.get(name, _UNUSED)


class Character(model.Character):
    sheet: Sheet
    state: State

    @property
    def disabled(self) -> str | None:
        """Say how their wounds have put them out, if they have."""
        if self.state.dead:
            return "dead"
        return "unconscious" if self.state.unconscious else None

    def vitality_rank(self, house: House) -> int:
        """Give the Rank that wounds are measured against. Only a player's character gets the house's bonus."""
        bonus = 0 if self.npc else house.vitality_bonus
        return max(1, self.sheet.rank("Endurance") + self.sheet.vitality_rank) + bonus

    @property
    def vitality_ability(self) -> int:
        return max(1, self.sheet.ability("Endurance") + self.sheet.vitality_ability)

    def bleed_interval(self, house: House) -> int:
        """Give the number of rounds from one Bleed test to the next."""
        return max(1, self.vitality_rank(house) - self.state.bleed)

    @property
    def weapon_in_hand(self) -> str:
        """Name the weapon last used if they still have it, or else their first, or else Unarmed."""
        carried = (*self.sheet.weapons, UNARMED)
        return self.state.last_weapon if self.state.last_weapon in carried else carried[0]

    def with_wounds(self, *wounds: Wound) -> Self:
        """Give the character with these wounds in place of all that they had."""
        # The count towards a Bleed test starts again with each new bleeding.
        rounds = self.state.bleed_rounds if any(map(_bleed, wounds)) else 0
        return self.with_state(wounds=wounds, bleed_rounds=rounds)

    def with_wound(self, place: int, **changes: object) -> Self:
        """Give the character with changes to the wound at this place in their list."""
        wounds = list(self.state.wounds)
        wounds[place] = wounds[place].but(**changes)
        return self.with_wounds(*wounds)

    def with_weapon(self, name: str, **changes: object) -> Self:
        """Give the character with changes to one weapon's wear."""
        weapons = self.state.weapons | {name: self.state.weapon(name).but(**changes)}
        return self.with_weapons(weapons)

    def with_weapons(self, weapons: dict[str, WeaponState], **changes: object) -> Self:
        """Replace the wear of all their weapons, and make any other changes to their state."""
        return self.with_state(weapons=_worth_remembering(weapons), **changes)

    def having_used(self, name: str, wear: WeaponState) -> Self:
        """Give the character with this weapon in hand, and with its wear after an attack."""
        return self.with_weapons(self.state.weapons | {name: wear}, last_weapon=name)

    def fresh(self) -> Self:
        character = self.with_sheet(pack=()).but(state=State())
        for thing in self.sheet.pack:
            character = packs.put(character, thing.as_new().but(count=thing.count, used_as=thing.used_as))
        return character

    @property
    def shield_left(self) -> int:
        """Give the charges that their energy shield has left."""
        return self.sheet.shield - self.state.spent.get("Shield", 0)

    def knocked_out(self) -> Self:
        """Give the character unconscious, for fewer hours the higher their Endurance Rank is."""
        return self.with_state(unconscious=10 - self.sheet.rank("Endurance"), dodging=False)


def _worth_remembering(weapons: dict[str, WeaponState]) -> dict[str, WeaponState]:
    """Keep only the latest of the weapons that have any wear."""
    used = [(name, state) for name, state in weapons.items() if any(vars(state).values())]
    return dict(used[-_MOST_WEAPONS_REMEMBERED:])
