"""A Tri-Stat character, and every value derived from Body, Mind and Soul."""

from collections.abc import Container
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from rules.basics import names
from rules.basics.models import Count, Label, Model
from rules.core import effects, house, model
from rules.core.model import MOST_ITEMS, MOST_SKILLS, MOST_THINGS
from rules.core.steps import Modifier, nonzero, total
from rules.core.system import System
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
POOLS: tuple[Derived, ...] = ("Health", "Energy", "Psyche", "Fate")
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


class House(house.House):
    difficulty: int = Field(12, ge=2, le=40, description="The Difficulty of a check, unless one is given.")
    boost_cost: int = Field(10, ge=1, le=100, description="Energy for each point of boost.")
    soak_cost: int = Field(5, ge=1, le=100, description="Energy for each point of damage soaked.")


class Weapon(Model):
    """One of a character's listed attacks."""

    type: AttackType
    damage: int = Field(ge=0, le=1000)
    skill: Label | None = None
    cost: int = Field(0, ge=0, le=1000)
    drain: bool = False
    focused: int = Field(0, ge=0, le=MOST_LEVEL)  # Levels of Focused Damage.

    def seems_natural(self, name: str) -> bool:
        return listed_attacks.seems_natural(name, cost=self.cost, is_mental=self.type == "Mental")

    def skill_for(self, name: str) -> str:
        close = "Unarmed Attack" if name == UNARMED else "Melee Attack"
        return self.skill or (close if self.type == "Close" else f"{self.type} Attack")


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
        return self.stats.get(name, 4)

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def stat_for(self, skill: str) -> Stat | None:
        """The statistic that a check uses when it names only the skill."""
        return self.skill_stats.get(names.exact(skill, self.skill_stats) or skill) or USUAL_SKILLS.get(skill)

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
        return self.attributes.get(attribute, 0)

    @property
    def worn(self) -> list[Thing]:
        return [thing for thing in self.pack if thing.used_as == "armour"]

    @property
    def armour(self) -> int:
        """What their Attributes and what they wear take off a physical hit."""
        return self.level("Armor") + self.level("Force Field") + sum(thing.armour for thing in self.worn)

    @property
    def all_attacks(self) -> dict[str, Weapon]:
        attacks = self.attacks
        return attacks | {UNARMED: attacks.get(UNARMED, _BARE_HANDS)}

    @property
    def close_defense(self) -> str:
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
    last_weapon: Label | None = None


class Character(model.Character):
    sheet: Sheet
    state: State

    @property
    def derived(self) -> dict[Derived, int]:
        """Each value takes its flat bonus before later ones are worked out from it."""
        sheet = self.sheet
        body, mind, soul = (sheet.stat(name) for name in STATS)
        values: dict[Derived, int] = {}

        def put(name: Derived, value: int, least: int = -1000) -> int:
            values[name] = max(least, value + sheet.bonuses.get(name, 0))
            return values[name]

        health = put("Health", (body + soul) * 5 + 10 * sheet.level("Damn Healthy"), 1)
        put("Healing", body, 0)
        put("Shock", health // 5, 0)
        put("Death", max(health // 2, 20), 0)
        put("Energy", (mind + soul) * 5 + 10 * sheet.level("Energy Bonus"), 1)
        put("Recharge", (mind + soul) // 2, 0)
        put("Fate", (0 if self.npc else 1) + sheet.level("Divine Relationship"), 0)
        psyche = put("Psyche", (body + mind + soul) * 3 + 10 * sheet.level("Amazing Psyche"), 1)
        put("Recovery", soul, 0)
        put("Sanity", psyche // 5, 0)
        put("Insanity", max(psyche // 2, 20), 0)
        put("Initiative", put("ACV", (body + mind + soul) // 3))
        put("Reaction", put("MAV", (mind + soul) // 2))
        dcv = put("DCV", (body + mind + soul) // 3 - 2)
        mdv = put("MDV", (mind + soul) // 2 - 2)
        put("Ranged Dodge", dcv + sheet.skill("Ranged Defense") + 6)
        put("Close Dodge", dcv + sheet.skill(sheet.close_defense) + 6)
        put("Mental Dodge", mdv + sheet.skill("Mental Defense") + 6)
        put("Run", body * 5, 0)
        put("Swim", 4, 0)
        put("Physical protection", sheet.armour, 0)
        put("Mental protection", sheet.level("Mind Shield"), 0)
        return values

    def boost_to(self, value: Derived) -> tuple[Modifier, ...]:
        """What boosted statistics add to a combat value."""
        boosts = {stat: found for stat in STATS if (found := effects.on("boost", self, stat))}
        if not boosts:
            return ()
        stats = {stat: self.sheet.stat(stat) + total(boosts.get(stat, ())) for stat in STATS}
        gain = self.with_sheet(stats=stats).derived[value] - self.derived[value]
        causes = dict.fromkeys(boost.name for found in boosts.values() for boost in found)
        return nonzero(Modifier(names.listing(causes), gain))

    @property
    def jumps(self) -> tuple[int, ...]:
        """Standing, running, and on a Body check."""
        doubling = 1 << self.sheet.level("Super Strength")
        bonus = self.sheet.bonuses.get("Jump", 0)
        return tuple(max(0, metres * doubling + bonus) for metres in (2, 4, max(4, self.derived["Run"] // 4)))

    @property
    def maximums(self) -> dict[str, int]:
        derived = self.derived
        return {name: derived[name] for name in POOLS}

    @property
    def disabled(self) -> str | None:
        state, most = self.state, self.maximums
        reasons = {
            "dead": state.dead,
            "catatonic": state.catatonic,
            "incapacitated": state.spent.get("Health", 0) >= most["Health"],
            "knocked out": state.knocked_out,
            "exhausted": state.spent.get("Energy", 0) >= most["Energy"],
        }
        return next((reason for reason, applies in reasons.items() if applies), None)


Game = System[Character, House]
