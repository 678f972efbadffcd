"""Weapons and armour: the bundled lists, and a table's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from pydantic import Field, ValidationError, model_validator

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import Model, load_toml
from rules.basics.names import signed
from rules.core import packs
from rules.core.model import Homebrew
from rules.fading_suns.tables import SOURCES, WOUND_TYPES, Source, WoundType
from rules.sheets import ability_text, syntax

MOST_RANK = 20
MOST_IMPACT = 40
UNARMED = "Unarmed"

Size = Literal["XS", "S", "M", "L", "XL"]
Bands = Literal["slug", "beam", "blaster", "flame", "rocket"]

_BUNDLED = load_toml(__package__, "gear.toml")
BANDS: dict[str, dict[str, int]] = _BUNDLED["bands"]


class Weapon(Model):
    name: str
    rank: int = Field(ge=0, le=MOST_RANK)
    impact: int = Field(ge=0, le=MOST_IMPACT)
    type: WoundType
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
    natural: bool = False  # It is a part of its owner, and no thing.

    @model_validator(mode="after")
    def _guns_have_range(self) -> Self:
        if not self.rng and (self.shots or self.burst or self.jams or self.burns_out):
            raise Refusal("A weapon that shoots needs a range, as in “rng 6”")
        return self

    @property
    def skill(self) -> str:
        if self.rng:
            return "Shoot"
        return "Fight" if self.name == UNARMED else "Melee"

    @property
    def source(self) -> Source:
        return "ranged" if self.rng else "melee"

    @property
    def damage(self) -> str:
        return f"({self.rank}) {self.impact}"

    @property
    def specials(self) -> list[str]:
        flags = {
            "jams": self.jams,
            "burns out": self.burns_out,
            "area": self.area,
            "leaks": self.type == "Blaster",
            "natural": self.natural and not packs.sounds_natural(self.name),
            "carried": not self.natural and self.name != UNARMED and packs.sounds_natural(self.name),
        }
        return names.those_true(flags)

    @property
    def rate_text(self) -> str:
        return f"{self.rate}A" if self.burst else str(self.rate)

    def __str__(self) -> str:
        parts = [f"{self.damage} {self.type}", f"Rate {self.rate_text}", f"size {self.size}"]
        if self.goal:
            parts.append(f"Goal {signed(self.goal)}")
        if self.shots:
            parts.append(names.counted(self.shots, "shot"))
        if self.rng:
            parts.append(f"RNG {self.rng} m")
        if self.bands != "slug":
            parts.append(f"{self.bands} bands")
        return ", ".join(parts + self.specials)


class Armour(Model):
    name: str
    rank: int = Field(ge=0, le=MOST_RANK)
    impact: int = Field(ge=0, le=MOST_IMPACT)
    dex: int = Field(0, ge=-10, le=0)
    vigor: int = Field(0, ge=-10, le=0)
    against: WoundType | Source | None = None  # Set for what is added to a suit.

    @property
    def defence(self) -> str:
        return f"({self.rank}) {self.impact}"

    def counts(self, kind: WoundType, source: Source) -> bool:
        return self.against == source if source == "psychic" else self.against in {None, kind, source}

    def __str__(self) -> str:
        penalties = [f"{name} {signed(n)}" for name, n in (("Dex", self.dex), ("Vigor", self.vigor)) if n]
        limit = f"only against {self.against}" if self.against else ""
        return names.joined(self.defence, *penalties, limit)


@dataclass(frozen=True)
class Catalogue:
    weapons: dict[str, Weapon]
    armours: dict[str, Armour]


BUNDLED = Catalogue(
    {name: Weapon(name=name, **figures) for name, figures in _BUNDLED["weapons"].items()},
    {name: Armour(name=name, **figures) for name, figures in _BUNDLED["armours"].items()},
)


@lru_cache(maxsize=256)
def catalogue(homebrew: tuple[Homebrew, ...]) -> Catalogue:
    items = {
        gear.name: read_homebrew(gear) for gear in homebrew if gear.kind not in ability_text.KINDS
    }.values()
    return Catalogue(
        BUNDLED.weapons | {item.name: item for item in items if isinstance(item, Weapon)},
        BUNDLED.armours | {item.name: item for item in items if isinstance(item, Armour)},
    )


def read_homebrew(gear: Homebrew) -> Weapon | Armour:
    if taken := names.exact(gear.name, [*BUNDLED.weapons, *BUNDLED.armours]):
        raise Refusal(f"{taken} is in the rulebook already. Give yours another name.")
    weapon = names.find(gear.kind, ("weapon", "armour"), "kind of gear") == "weapon"
    example = "damage (3) 12, type Hacking, rate 2" if weapon else "defence (2) 5, dex -1"
    figures: dict[str, Any] = {"name": gear.name}
    for entry in syntax.entries(gear.stats):
        try:
            figures |= _read_figure(entry)
        except Refusal as refusal:
            raise Refusal(f"Can't read “{entry.text[:80]}”. {refusal} For example: {example}.") from None
    if weapon:
        figures.setdefault("natural", packs.sounds_natural(gear.name))
    if weapon and "rng" not in figures:
        figures.setdefault("rate", 2)
    try:
        return Weapon(**figures) if weapon else Armour(**figures)
    except ValidationError as error:
        problem = error.errors()[0]
        field = "".join(map(str, problem["loc"][:1])) or "stats"
        cause = {"missing": "It is missing", "extra_forbidden": f"No {gear.kind} has that"}.get(
            problem["type"], problem["msg"].removeprefix("Value error, ")
        )
        raise Refusal(f"Can't use {gear.name}'s {field}. {cause}. For example: {example}.") from None


_CHOICES = {
    "type": WOUND_TYPES,
    "size": get_args(Size),
    "bands": get_args(Bands),
    "against": WOUND_TYPES + SOURCES,
}
_FLAGS = ("burst", "jams", "burns out", "area", "natural")
_NUMBERS = ("goal", "shots", "rng", "rate", "dex", "vigor")


_OTHER_WORDS = {
    "range": "rng", "dexterity": "dex", "vigour": "vigor", "siz": "size", "rof": "rate", "shot": "shots",
    "ammo": "shots", "jam": "jams", "burnout": "burns out", "fire": "Burning", "flame": "Burning",
    "psi": "psychic",
}  # fmt: skip


def _read_figure(entry: syntax.Entry) -> dict[str, Any]:
    """In the source's headings, as the bot prints it, or as the manual has it."""
    text = entry.after("damage", "dmg", "defen[cs]e", "def")
    if found := re.fullmatch(r"\(? ?(\d{1,4})(?: ?\) ?| |/)(\d{1,4})(?: ([^\W\d]+))?", text or entry.text):
        kind = {"type": _choice("type", found[3])} if found[3] else {}
        return {"rank": int(found[1]), "impact": int(found[2]), **kind}
    if text is not None:
        raise Refusal("Write the Rank and then the Impact, as in (3) 12.")
    if found := re.fullmatch(r"(?:rate|rof)[ :=]*(\d) ?\(?a\)?", entry.text, re.IGNORECASE):
        return {"rate": int(found[1]), "burst": True}
    if text := entry.after("calib(?:re|er)"):
        return {"calibre": text}
    for field in _CHOICES:
        if (text := entry.after(field, f"only {field}", *(["siz"] if field == "size" else []))) is not None:
            return {field: _choice(field, text)}
    if names.fold(entry.text) == "carried":
        return {"natural": False}
    if names.fold(entry.text) == "leaks":  # Every blaster does.
        return {}
    if kind_alone := names.exact(entry.text, WOUND_TYPES):
        return {"type": kind_alone}
    if found := re.fullmatch(r"(\w+) bands", entry.text, re.IGNORECASE):
        return {"bands": _choice("bands", found[1])}
    turned = re.sub(r"(?i)^(\d+) (shots?)$", r"\2 \1", entry.text)
    name, value = syntax.Entry(re.sub(r"(?i)(?<=\d) ?m(?:et(?:re|er)s?)?$", "", turned)).split(default="yes")
    known = (*_FLAGS, *_NUMBERS, *_CHOICES, "damage", "defence")
    field = names.find(name, known, "gear figure", _aliases_of(known))
    if field in _FLAGS:
        return {field.replace(" ", "_"): parsing.yes_or_no(field, value)}
    return {field: parsing.number(field, value, -10_000, 10_000)}


def _choice(field: str, text: str) -> str:
    return names.find(text, _CHOICES[field], field, _aliases_of(_CHOICES[field]))


def _aliases_of(known: Sequence[str]) -> dict[str, str]:
    return {alias: name for alias, name in _OTHER_WORDS.items() if name in known}
