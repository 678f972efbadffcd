"""How published Tri-Stat sheets write a level: perhaps in Roman numerals, with its cost in brackets."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.basics import names
from rules.sheets.syntax import SheetEntry

MOVEMENT = ("fly", "flight", "glide", "tunnel", "teleport")

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
# As in “Melee Attack II (Swords, 8)”.
_WITH_A_LEVEL = re.compile(
    rf"(?P<name>\D*?[^\d :=-])[ :=]+(?i:(?:level|lvl?\.?) )?(?P<level>\d\d?|{'|'.join(_NUMERALS)})"
    r"(?: ?[(\[](?P<brackets>[^()\[\]]+)[)\]])?"
)
_POINTS = r"(?i:points?|pts?\.?|[bcs]p)"
_COST = re.compile(rf"(?:^|[,;] ?)[+-]?\d+ ?{_POINTS}?$")
_WITH_ONLY_A_COST = re.compile(rf"(?P<name>\D+?) ?[(\[](?P<cost>[+-]?\d+ ?{_POINTS})[)\]]")
# A thing's name may end in a numeral, as Mark II does.
_WITHOUT_LEVELS = ("item", "counter", "attack", "weapon", "armour", "armor", "spare", "move")


def with_plain_level(entry: SheetEntry, whole_names: Iterable[str]) -> SheetEntry:
    """Give the entry as a name and a level. A numeral that ends one of the `whole_names` is no level."""
    found = _WITH_A_LEVEL.fullmatch(entry.text) or _WITH_ONLY_A_COST.fullmatch(entry.text)
    if found is None or _is_a_thing(found["name"], entry.section):
        return entry
    name = found["name"]
    if found.re is _WITH_ONLY_A_COST:
        remark = f"“{entry.text}” gives a cost and no level, so it was read as level 1."
        return replace(entry, text=f"{name} 1", remark=remark)
    level, brackets = found["level"], found["brackets"]

    is_movement = SheetEntry(name).after(*MOVEMENT) is not None
    if level.isdigit():
        is_a_speed = is_movement and entry.section != "attribute"
        return entry if is_a_speed or not brackets else _with_level(entry, name, int(level), brackets)

    ending_so = [whole for whole in whole_names if whole.endswith(f" {level}")]
    if names.among_words(entry.text, ending_so):
        return entry
    if is_movement:  # No speed is given in numerals.
        entry = replace(entry, section="attribute")
    return _with_level(entry, name, _NUMERALS.index(level) + 1, brackets)


def _is_a_thing(name: str, section: str) -> bool:
    """Say whether it is named as an item, an attack or the like. “Armor” by itself is the Attribute."""
    keywords = [f"{keyword}s?" for keyword in _WITHOUT_LEVELS]
    return section in _WITHOUT_LEVELS or bool(SheetEntry(name).after(*keywords))


def _with_level(entry: SheetEntry, name: str, level: int, brackets: str | None) -> SheetEntry:
    """Write the plain entry, with a remark on whatever that leaves out or takes for granted."""
    text = f"{name} {level}"
    read_as = f"“{entry.text}” was read as {text}."
    if brackets is None:
        advice = f"If the numeral is a part of its name, write “{entry.text} 1”."
        return replace(entry, text=text, remark=f"{read_as} {advice}")
    details = _COST.sub("", brackets)
    if not details:
        return replace(entry, text=text)
    if SheetEntry(name).after("focused damage") is not None:  # The brackets name its attack.
        return replace(entry, text=f"{text} ({details})")
    return replace(entry, text=text, remark=f"{read_as} To keep “{details}”, put it in a note.")
