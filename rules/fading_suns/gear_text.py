"""Reading the stats that a GM types for a weapon or armour."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from pydantic import ValidationError

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core import packs
from rules.core.model import Homebrew
from rules.fading_suns.gear import Armour, Bands, Size, Weapon
from rules.fading_suns.tables import SOURCES, USUAL_SKILLS
from rules.sheets import syntax

_EXAMPLES = {"weapon": "damage (3) 12, type Hacking, rate 2", "armour": "defence (2) 5, dex -1"}
_RATING = re.compile(r"\(? ?(?P<rank>\d{1,4})(?: ?\) ?| |/)(?P<impact>\d{1,4})(?: (?P<type>[^\W\d]+))?")
_FLAGS = ("burst", "jams", "burns out", "area", "natural", "thrown")
_NUMBERS = ("goal", "shots", "rng", "rate", "dex", "vigor")
_OTHER_WORDS = {
    "range": "rng", "dexterity": "dex", "vigour": "vigor", "siz": "size", "rof": "rate", "shot": "shots",
    "ammo": "shots", "jam": "jams", "burnout": "burns out", "fire": "Burning", "flame": "Burning",
    "psi": "psychic",
}  # fmt: skip

_Choices = dict[str, tuple[str, ...]]  # The figures that are one of some names, and those names.


def read(
    gear: Homebrew, damage_types: Sequence[str], original: Weapon | Armour | None = None
) -> Weapon | Armour:
    """Read a GM's weapon or armour. Stats that can't be used are refused, with an example."""
    kind = names.find(gear.kind, _EXAMPLES, "kind of gear")
    example = f"For example: {_EXAMPLES[kind]}."
    choices = _choices(damage_types)
    figures: dict[str, Any] = original.model_dump() if original else {}
    figures["name"] = gear.name
    for entry in syntax.entries(gear.stats):
        try:
            given = _read_figure(entry, choices)
        except Refusal as refusal:
            raise Refusal(f"Can't read “{entry.text[:80]}”. {refusal} {example}") from None
        if original and "rate" in given:  # The A is a part of a Rate, as the rulebook prints it.
            figures["burst"] = False
        figures |= given
    try:
        return _weapon(figures) if kind == "weapon" else Armour(**figures)
    except ValidationError as error:
        raise Refusal(f"Can't use {gear.name}'s {_problem(error, gear.kind)}. {example}") from None


def _choices(damage_types: Sequence[str]) -> _Choices:
    return {
        "type": tuple(damage_types),
        "size": get_args(Size),
        "bands": get_args(Bands),
        "against": (*damage_types, *SOURCES),
    }


def without_superseded(stats: str, damage_types: Sequence[str]) -> str:
    """Give sound stats without the figures that later ones correct, which may name what the rules will drop."""
    entries = list(syntax.entries(stats))
    kept: list[str] = []
    corrected: set[str] = set()
    for entry in reversed(entries):
        given = _read_figure(entry, _choices(damage_types))
        standing = given.keys() - corrected
        if "type" in given and standing == {"rank", "impact"}:
            kept.insert(0, f"damage ({given['rank']}) {given['impact']}")
        elif standing or not given:
            kept.insert(0, entry.text)
        corrected |= given.keys()
    return stats if kept == [entry.text for entry in entries] else ", ".join(kept)


def _weapon(figures: dict[str, Any]) -> Weapon:
    usual: dict[str, Any] = {"natural": packs.sounds_natural(figures["name"])}
    if "rng" not in figures:
        usual["rate"] = 2
    if figures.get("thrown"):
        usual["bands"] = "flame"  # These are the shortest.
    return Weapon(**(usual | figures))


def _problem(error: ValidationError, kind: str) -> str:
    """Name the first figure at fault, and say what is wrong with it."""
    problem = error.errors()[0]
    field = problem["loc"][0] if problem["loc"] else "stats"
    if problem["type"] == "missing":
        return f"{field}. It is missing"
    if problem["type"] == "extra_forbidden":
        return f"{field}. No {kind} has that"
    return f"{field}. {problem['msg'].removeprefix('Value error, ')}"


def _read_figure(entry: syntax.SheetEntry, choices: _Choices) -> dict[str, Any]:
    """Read one entry, written as in the source's headings, as the bot prints it, or as the manual has it."""
    text = entry.after("damage", "dmg", "defen[cs]e", "def")
    if found := _RATING.fullmatch(text or entry.text):
        figures: dict[str, Any] = {"rank": int(found["rank"]), "impact": int(found["impact"])}
        if found["type"]:
            figures["type"] = _choice("type", found["type"], choices)
        return figures
    if text is not None:
        raise Refusal("Write the Rank and then the Impact, as in (3) 12.")
    if found := re.fullmatch(r"(?:rate|rof)[ :=]*(\d) ?\(?a\)?", entry.text, re.IGNORECASE):
        return {"rate": int(found[1]), "burst": True}
    if text := entry.after("calib(?:re|er)"):
        return {"calibre": "" if names.fold(text) == "none" else text}
    if text := entry.after("on (?:a )?wound"):
        return {"on_wound": None if names.fold(text) == "none" else text}
    if text := entry.after("skill"):
        if names.fold(text) == "none":
            return {"skill": None}
        return {"skill": names.exact(text, USUAL_SKILLS) or label(text)}
    if found := re.fullmatch(r"no (?P<last>\D+)|(?P<first>\D+) (?:no|off|none)", entry.text, re.IGNORECASE):
        field = names.find(found["last"] or found["first"], (*_FLAGS, "against"), "figure to take off")
        return {"against": None} if field == "against" else {field.replace(" ", "_"): False}
    if names.fold(entry.text) == "carried":
        return {"natural": False}
    if names.fold(entry.text) == "leaks":  # Its type says whether it does.
        return {}
    return _read_choice(entry, choices) or _read_flag_or_number(entry, choices)


def _read_choice(entry: syntax.SheetEntry, choices: _Choices) -> dict[str, Any] | None:
    for field in choices:
        keyword = "size?" if field == "size" else field
        text = entry.after(keyword, f"only {field}")
        if text is not None:
            return {field: _choice(field, text, choices)}
    if type_alone := names.exact(entry.text, choices["type"]):
        return {"type": type_alone}
    if found := re.fullmatch(r"(\w+) bands", entry.text, re.IGNORECASE):
        return {"bands": _choice("bands", found[1], choices)}
    return None


def _read_flag_or_number(entry: syntax.SheetEntry, choices: _Choices) -> dict[str, Any]:
    number_last = re.sub(r"(?i)^(\d+) (shots?)$", r"\2 \1", entry.text)
    without_metres = re.sub(r"(?i)(?<=\d) ?m(?:et(?:re|er)s?)?$", "", number_last)
    name, value = syntax.SheetEntry(without_metres).split(default="yes")
    known = (*_FLAGS, *_NUMBERS, *choices, "damage", "defence")
    field = names.find(name, known, "gear figure", _aliases_of(known))
    if field in _FLAGS:
        return {field.replace(" ", "_"): parsing.yes_or_no(field, value)}
    return {field: parsing.number(field, value, -10_000, 10_000)}


def _choice(field: str, text: str, choices: _Choices) -> str:
    return names.find(text, choices[field], field, _aliases_of(choices[field]))


def _aliases_of(known: Sequence[str]) -> dict[str, str]:
    return {alias: name for alias, name in _OTHER_WORDS.items() if name in known}
