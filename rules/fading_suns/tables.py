"""The wound tables, and the rulebook's short lists of names."""

from typing import Literal, get_args

from pydantic import TypeAdapter

from rules.basics.models import Model, load_toml
from rules.basics.names import signed

Stat = Literal["Strength", "Dexterity", "Endurance", "Wits", "Perception", "Tech", "Presence", "Will", "Faith"]
WoundType = Literal[
    "Piercing", "Hacking", "Blunt", "Burning", "Blaster", "Laser", "Explosive", "Poison", "Stun"
]
Level = Literal["Scratched", "Wounded", "Injured", "Mauled", "Eviscerated"]
Limb = Literal["left arm", "right arm", "left leg", "right leg"]
Location = Literal["head", "torso", Limb]
Source = Literal["ranged", "melee", "psychic"]
EffectName = Literal[
    "Pain", "Bleed", "Burning", "Broken Bone", "Limb Loss", "Knocked Down", "Stunned", "Unconscious", "Dead"
]

STATS: tuple[Stat, ...] = get_args(Stat)
WOUND_TYPES: tuple[WoundType, ...] = get_args(WoundType)
LEVELS: tuple[Level, ...] = get_args(Level)
LIMBS: tuple[Limb, ...] = get_args(Limb)
LOCATIONS: tuple[Location, ...] = get_args(Location)
SOURCES: tuple[Source, ...] = get_args(Source)
CONDITIONS: tuple[EffectName, ...] = get_args(EffectName)

ARMS: tuple[Limb, ...] = ("left arm", "right arm")
LEGS: tuple[Limb, ...] = ("left leg", "right leg")
LOCATION_BY_D10: tuple[Location, ...] = ("head", "torso", "torso", "torso", "torso", "torso", *ARMS, *LEGS)

STAT_ALIASES: dict[str, Stat] = {stat[:3].lower(): stat for stat in STATS} | {
    "pres": "Presence",
    "perc": "Perception",
}
GOALS = {"Routine": 8, "Easy": 10, "Average": 12, "Taxing": 14, "Difficult": 16, "Hard": 18}
ANTES = {1: "Poor", 2: "Mediocre", 3: "Good", 4: "Excellent", 5: "Superb", 6: "Virtuoso"}
BAND_MODIFIERS = {"Point Blank": 2, "Short": 0, "Medium": -2, "Long": -4, "Extreme": -6}

# These nine start at 3. All other skills start at 0 and use Wits.
NATURAL_SKILLS: dict[str, Stat] = {
    "Dodge": "Dexterity",
    "Fight": "Dexterity",
    "Melee": "Dexterity",
    "Shoot": "Dexterity",
    "Sneak": "Dexterity",
    "Vigor": "Endurance",
    "Observe": "Perception",
    "Charm": "Presence",
    "Impress": "Presence",
}
USUAL_SKILLS = (*NATURAL_SKILLS, "Remedy")


class Effect(Model):
    name: EffectName
    amount: int = 0
    goal: int = 0

    def __str__(self) -> str:
        text = f"{self.name} +{self.amount}" if self.amount else self.name
        return f"{text} ({signed(self.goal)})" if self.goal else text


class Row(Model):
    automatic: tuple[Effect, ...] = ()
    shock: tuple[Effect, ...] = ()


WOUND_TABLES = TypeAdapter(dict[WoundType, dict[Literal[Level, "Any"], Row]]).validate_python(
    load_toml(__package__, "wounds.toml")
)
