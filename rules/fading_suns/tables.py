"""The rulebook's short lists of names."""

from typing import Literal, get_args

Stat = Literal["Strength", "Dexterity", "Endurance", "Wits", "Perception", "Tech", "Presence", "Will", "Faith"]
Level = Literal["Scratched", "Wounded", "Injured", "Mauled", "Eviscerated"]
Limb = Literal["left arm", "right arm", "left leg", "right leg"]
Location = Literal["head", "torso", Limb]
Band = Literal["Point Blank", "Short", "Medium", "Long", "Extreme"]
Source = Literal["ranged", "melee", "psychic"]
ConditionName = Literal[
    "Pain", "Bleed", "Burning", "Broken Bone", "Limb Loss", "Knocked Down", "Stunned", "Unconscious", "Dead"
]

STATS: tuple[Stat, ...] = get_args(Stat)
STAT_GROUPS = {"Physical": STATS[:3], "Mental": STATS[3:6], "Spiritual": STATS[6:]}
LEVELS: tuple[Level, ...] = get_args(Level)
LIMBS: tuple[Limb, ...] = get_args(Limb)
LOCATIONS: tuple[Location, ...] = get_args(Location)
SOURCES: tuple[Source, ...] = get_args(Source)
CONDITIONS: tuple[ConditionName, ...] = get_args(ConditionName)

ARMS: tuple[Limb, ...] = ("left arm", "right arm")
LEGS: tuple[Limb, ...] = ("left leg", "right leg")
LOCATION_BY_D10: tuple[Location, ...] = ("head", "torso", "torso", "torso", "torso", "torso", *ARMS, *LEGS)

STAT_ALIASES: dict[str, Stat] = {stat[:3].lower(): stat for stat in STATS} | {
    "pres": "Presence",
    "perc": "Perception",
}
GOALS = {"Routine": 8, "Easy": 10, "Average": 12, "Taxing": 14, "Difficult": 16, "Hard": 18}
ANTES = {1: "Poor", 2: "Mediocre", 3: "Good", 4: "Excellent", 5: "Superb", 6: "Virtuoso"}
BAND_MODIFIERS: dict[Band, int] = {"Point Blank": 2, "Short": 0, "Medium": -2, "Long": -4, "Extreme": -6}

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
