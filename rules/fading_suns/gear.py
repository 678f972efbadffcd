"""The figures of weapons and armour."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.basics import names
from rules.basics.errors import Refusal
from rules.basics.models import Label, Model
from rules.basics.names import signed
from rules.core import packs
from rules.fading_suns.tables import Source

MOST_RANK = 20
MOST_IMPACT = 40
UNARMED = "Unarmed"

Size = Literal["XS", "S", "M", "L", "XL"]
Bands = Literal["slug", "beam", "blaster", "flame", "rocket"]


class Weapon(Model):
    name: str = ""  # In the game's file it is the key.
    rank: int = Field(ge=0, le=MOST_RANK)
    impact: int = Field(ge=0, le=MOST_IMPACT)
    type: str  # One of the game's damage types.
    size: Size = "M"
    rate: int = Field(1, ge=1, le=3)
    goal: int = Field(0, ge=-10, le=10)
    shots: int = Field(0, ge=0, le=1000)  # 0: needs no ammunition.
    rng: int = Field(0, ge=0, le=10_000)  # 0: a melee weapon.
    bands: Bands = "slug"
    calibre: str = Field("", max_length=20)
    burst: bool = False
    jams: bool = False
    burns_out: bool = False
    area: bool = False
    leaks: bool = False  # This follows from its type.
    natural: bool = False  # It is a part of its owner, and no thing.
    thrown: bool = False
    skill: Label | None = None  # If it isn't the usual one.
    on_wound: str | None = Field(None, max_length=200)

    @model_validator(mode="after")
    def _guns_have_range(self) -> Self:
        shoots = self.shots or self.burst or self.jams or self.burns_out
        if shoots and not self.rng:
            raise Refusal("A weapon that shoots needs a range, as in “rng 6”")
        if self.thrown and (shoots or self.natural or not self.rng):
            raise Refusal("A weapon that is thrown needs a range, as in “rng 3”, and has no shots")
        return self

    @property
    def is_a_gun(self) -> bool:
        return bool(self.rng) and not self.thrown

    @property
    def rolled_with(self) -> str:
        """Name the skill that attacks with it are rolled with."""
        if self.skill:
            return self.skill
        if self.is_a_gun:
            return "Shoot"
        return "Fight" if self.name == UNARMED or self.thrown else "Melee"

    @property
    def source(self) -> Source:
        return "ranged" if self.rng else "melee"

    @property
    def damage(self) -> str:
        """Write its Rank and Impact, as in “(5) 12”."""
        return f"({self.rank}) {self.impact}"

    @property
    def specials(self) -> list[str]:
        """List the words for what is special about it. Its nature is there only if its name would mislead."""
        flags = {
            "jams": self.jams,
            "burns out": self.burns_out,
            "area": self.area,
            "thrown": self.thrown,
            "leaks": self.leaks,
            "natural": self.natural and not packs.sounds_natural(self.name),
            "carried": not self.natural and self.name != UNARMED and packs.sounds_natural(self.name),
            f"skill {self.skill}": bool(self.skill),
            f"on wound {self.on_wound}": bool(self.on_wound),
        }
        return names.those_true(flags)

    @property
    def rate_text(self) -> str:
        """Write its Rate, with an A if it can fire bursts."""
        return f"{self.rate}A" if self.burst else str(self.rate)

    def __str__(self) -> str:
        parts = [f"{self.damage} {self.type}", f"Rate {self.rate_text}", f"size {self.size}"]
        if self.goal:
            parts.append(f"Goal {signed(self.goal)}")
        if self.shots:
            parts.append(names.counted(self.shots, "shot"))
        if self.rng:
            parts.append(f"RNG {self.rng} m")
        if self.bands != ("flame" if self.thrown else "slug"):
            parts.append(f"{self.bands} bands")
        return ", ".join(parts + self.specials)


class Armour(Model):
    name: str = ""  # In the game's file it is the key.
    rank: int = Field(ge=0, le=MOST_RANK)
    impact: int = Field(ge=0, le=MOST_IMPACT)
    dex: int = Field(0, ge=-10, le=0)
    vigor: int = Field(0, ge=-10, le=0)
    against: str | None = None  # A damage type or a source. It is set for what is added to a suit.

    @property
    def defence(self) -> str:
        """Write the Rank and Impact that it takes off a hit, as in “(2) 3”."""
        return f"({self.rank}) {self.impact}"

    def counts(self, kind: str, source: Source) -> bool:
        """Say whether it comes off a hit. Against a psychic one, only what is made for that does."""
        if source == "psychic":
            return self.against == source
        return self.against in {None, kind, source}

    def __str__(self) -> str:
        parts = [self.defence]
        if self.dex:
            parts.append(f"Dex {signed(self.dex)}")
        if self.vigor:
            parts.append(f"Vigor {signed(self.vigor)}")
        if self.against:
            parts.append(f"only against {self.against}")
        return ", ".join(parts)


@dataclass(frozen=True)
class Catalogue:
    """A catalogue holds weapons and armour by name."""

    weapons: dict[str, Weapon]
    armours: dict[str, Armour]

    # A sheet holds only names, and may have come from a table with other rules.

    def weapon(self, name: str) -> Weapon:
        """Give the weapon that a sheet names, or refuse the sheet."""
        if name not in self.weapons:
            raise Refusal(f"There is no such gear as {name}.")
        return self.weapons[name]

    def armour(self, name: str) -> Armour:
        """Give the armour that a sheet names, or refuse the sheet."""
        if name not in self.armours:
            raise Refusal(f"There is no such gear as {name}.")
        return self.armours[name]
