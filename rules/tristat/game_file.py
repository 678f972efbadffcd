"""The rules of Tri-Stat as one table has them, and the values that they derive from Body, Mind and Soul."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from rules.basics import names
from rules.core import house
from rules.core.meters import MeterRules
from rules.core.steps import Modifier, nonzero, total
from rules.game import effects, game
from rules.tristat.character import ATTRIBUTES, STATS, USUAL_SKILLS, Character

# How low a flat bonus can take each value. The combat values can fall below 0.
_LEAST = {
    **dict.fromkeys(["Health", "Energy", "Psyche"], 1),
    **dict.fromkeys(["ACV", "DCV", "MAV", "MDV", "Initiative", "Reaction"], -1000),
    **dict.fromkeys(["Ranged Dodge", "Close Dodge", "Mental Dodge"], -1000),
}


class House(house.House):
    difficulty: int = Field(12, ge=2, le=40, description="The Difficulty of a check, unless one is given.")
    boost_cost: int = Field(10, ge=1, le=100, description="Energy for each point of boost.")
    soak_cost: int = Field(5, ge=1, le=100, description="Energy for each point of damage soaked.")


class Rules(MeterRules):
    periods: ClassVar[tuple[str, ...]] = ("hour",)  # Tri-Stat counts neither days nor rest.

    house: House = Field(default_factory=House)

    def names_on_a_sheet(self) -> list[str]:
        return [*STATS, *USUAL_SKILLS, *ATTRIBUTES, "Player", "Worn Armour", "Close Defense"]

    def read_from_sheet(self, character: Character) -> dict[str, int]:
        sheet = character.sheet
        figures = {
            "Player": 0 if character.npc else 1,
            "Worn Armour": sum(suit.armour for suit in sheet.worn),
            "Close Defense": sheet.skill(sheet.close_defense),
        }
        for stat in STATS:
            figures[stat] = sheet.stat(stat)
        for skill in USUAL_SKILLS:
            figures[skill] = sheet.skill(skill)
        for attribute in ATTRIBUTES:
            figures[attribute] = sheet.level(attribute)
        return figures

    def adjusted(self, character: Character, name: str, value: int) -> int:
        """Each value takes its flat bonus before later ones are worked out from it."""
        bonuses: Mapping[Any, int] = character.sheet.bonuses
        return max(_LEAST.get(name, 0), value + bonuses.get(name, 0))

    def boost_to(self, character: Character, value: str) -> tuple[Modifier, ...]:
        """Give what their boosted statistics add to a combat value."""
        stats, causes = {}, []
        for stat in STATS:
            boosts = effects.on("boost", character, stat)
            stats[stat] = character.sheet.stat(stat) + total(boosts)
            causes += [boost.name for boost in boosts]
        if not causes:
            return ()
        gain = self.figures(character.with_sheet(stats=stats))[value] - self.figures(character)[value]
        return nonzero(Modifier(names.listing(dict.fromkeys(causes)), gain))

    def jumps(self, character: Character) -> tuple[int, ...]:
        """Give how many metres they jump standing, running, and on a Body check."""
        doubling = 2 ** character.sheet.level("Super Strength")
        bonus = character.sheet.bonuses.get("Jump", 0)
        on_a_check = max(4, self.figures(character)["Run"] // 4)
        return tuple(max(0, metres * doubling + bonus) for metres in (2, 4, on_a_check))


Game = game.Game[Character, Rules]
