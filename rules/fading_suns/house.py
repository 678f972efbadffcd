"""The house rules of Fading Suns."""

from typing import Literal

from pydantic import Field

from rules.core import house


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
    ammunition: bool = Field(False, description="On: everyone reloads from their pack, even NPCs.")
    rank_damage: bool = Field(
        True,
        description="Off: Ranks add nothing to damage or healing, and melee uses Dexterity.",
    )
