"""A Tri-Stat character: the sheet, and what has happened to them."""

from collections.abc import Container
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from rules.basics import names
from rules.basics.models import Count, Label
from rules.core import model
from rules.core.model import MOST_ITEMS, MOST_SKILLS, MOST_THINGS
from rules.sheets import listed_attacks

Stat = Literal["Body", "Mind", "Soul"]
AttackType = Literal["Ranged", "Close", "Mental"]
Derived = Literal[
    "Health", "Healing", "Shock", "Death", "Energy", "Recharge", "Fate",
    "Psyche", "Recovery", "Sanity", "Insanity", "ACV", "DCV", "MAV", "MDV",
    "Initiative", "Reaction", "Ranged Dodge", "Close Dodge", "Mental Dodge",
    "Run", "Jump", "Swim", "Physical protection", "Mental protection",
]  # fmt: skip

STATS: tuple[Stat, ...] = get_args(Stat)
DERIVED: tuple[Derived, ...] = get_args(Derived)
ATTRIBUTES = (
    "Armor", "Force Field", "Mind Shield", "Damn Healthy", "Energy Bonus", "Amazing Psyche",
    "Divine Relationship", "Massive Damage", "Super Strength", "Soak",
)  # fmt: skip
# The statistic that a check uses when it names only the skill.
USUAL_SKILLS: dict[str, Stat] = {
    "Ranged Attack": "Body",
    "Melee Attack": "Body",
    "Unarmed Attack": "Body",
    "Mental Attack": "Mind",
    "Ranged Defense": "Body",
    "Melee Defense": "Body",
    "Unarmed Defense": "Body",
    "Mental Defense": "Mind",
    "Medical": "Mind",
}
UNARMED = "Unarmed"
MOST_LEVEL = 100
STARTING_STAT = 4


class Weapon(listed_attacks.Weapon):
    """A weapon holds the figures of one of a character's listed attacks."""

    type: AttackType
    damage: int = Field(ge=0, le=1000)
    skill: Label | None = None
    cost: int = Field(0, ge=0, le=1000)
    drain: bool = False
    focused: int = Field(0, ge=0, le=MOST_LEVEL)  # Levels of Focused Damage.

    def seems_natural(self, name: str) -> bool:
        """Say whether an attack of this name is its owner's own, unless the sheet says otherwise."""
        return listed_attacks.seems_natural(name, cost=self.cost, is_mental=self.type == "Mental")

    def skill_for(self, name: str) -> str:
        """Give the skill that an attack of this name is rolled with: its own, or else that of its type."""
        if self.skill:
            return self.skill
        if self.type != "Close":
            return f"{self.type} Attack"
        return "Unarmed Attack" if name == UNARMED else "Melee Attack"


_BARE_HANDS = Weapon(type="Close", damage=0)


class Thing(listed_attacks.Thing[Weapon]):
    armour: int = Field(0, ge=0, le=MOST_LEVEL)  # What it takes off each physical hit on whoever wears it.


class Sheet(listed_attacks.Sheet[Weapon]):
    thing_type: ClassVar = Thing

    stats: dict[Stat, Annotated[int, Field(ge=1, le=12)]] = Field(default_factory=dict)
    skills: dict[Label, Annotated[int, Field(ge=0, le=6)]] = Field(default_factory=dict, max_length=MOST_SKILLS)
    attributes: dict[Label, Annotated[int, Field(ge=1, le=MOST_LEVEL)]] = Field(
        default_factory=dict, max_length=MOST_ITEMS
    )
    bonuses: dict[Derived, Annotated[int, Field(ge=-1000, le=1000)]] = Field(default_factory=dict)
    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)
    skill_stats: dict[Label, Stat] = Field(default_factory=dict, max_length=MOST_SKILLS)
    movement: dict[Label, Label] = Field(default_factory=dict, max_length=MOST_ITEMS)

    def stat(self, name: Stat) -> int:
        """Give Body, Mind or Soul, without any boost."""
        return self.stats.get(name, STARTING_STAT)

    def skill(self, name: str) -> int:
        """Give a skill's level, which is 0 if they lack it."""
        return self.skills.get(name, 0)

    def stat_for(self, skill: str) -> Stat | None:
        """Give the statistic that a check uses when it names only the skill, or None if none goes with it."""
        if own := names.exact(skill, self.skill_stats):
            return self.skill_stats[own]
        return USUAL_SKILLS.get(skill)

    @property
    def powers(self) -> dict[str, int]:
        return self.attributes | super().powers

    @property
    def trait_names(self) -> list[str]:
        return [*self.attributes, *super().trait_names]

    @property
    def talents(self) -> list[str]:
        return [*super().talents, *self.attributes]

    def without_talents(self, gone: Container[str]) -> Self:
        kept = {name: level for name, level in self.attributes.items() if name not in gone}
        return super().without_talents(gone).but(attributes=kept)

    def level(self, attribute: str) -> int:
        """Give an Attribute's level, which is 0 if they lack it."""
        return self.attributes.get(attribute, 0)

    @property
    def worn(self) -> list[Thing]:
        """List the armour that they have on."""
        return [thing for thing in self.pack if thing.used_as == "armour"]

    @property
    def armour(self) -> int:
        """Give what their Attributes and what they wear take off a physical hit."""
        return self.level("Armor") + self.level("Force Field") + sum(thing.armour for thing in self.worn)

    @property
    def all_attacks(self) -> dict[str, Weapon]:
        """Give their attacks with Unarmed, which everyone has."""
        attacks = self.attacks
        return attacks | {UNARMED: attacks.get(UNARMED, _BARE_HANDS)}

    @property
    def close_defense(self) -> str:
        """Name the skill that they defend with up close, which depends on their having a close attack."""
        armed = any(attack.type == "Close" and name != UNARMED for name, attack in self.attacks.items())
        return "Melee Defense" if armed else "Unarmed Defense"


class State(model.State):
    bleeding: bool = False
    knocked_out: bool = False
    insane: bool = False
    catatonic: bool = False
    injuries: Count = 0  # Permanent ones.
    insanities: Count = 0
    soak_off: bool = False
    soak: Count | None = None  # How much they have chosen to pay off each hit, if not their Soak.


class Character(model.Character):
    sheet: Sheet
    state: State
