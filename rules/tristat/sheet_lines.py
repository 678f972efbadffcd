"""Showing a Tri-Stat sheet, and turning a shown one back into entries."""

import re

from rules.basics import names
from rules.core.steps import Line
from rules.sheets import kit
from rules.sheets.listed_attacks import natural_or_carried
from rules.tristat.attacks import attack_text
from rules.tristat.character import STATS, Character, Derived, Sheet
from rules.tristat.game_file import Rules

_SHEET_GROUPS: dict[str, tuple[Derived, ...]] = {
    "Pools": ("Health", "Energy", "Psyche", "Fate"),
    "Hourly": ("Healing", "Recharge", "Recovery"),
    "Thresholds": ("Shock", "Death", "Sanity", "Insanity"),
    "Combat": ("ACV", "DCV", "MAV", "MDV", "Initiative", "Reaction"),
    "Defence": ("Ranged Dodge", "Close Dodge", "Mental Dodge", "Physical protection", "Mental protection"),
}
# As a sheet shows them. An attack's damage there has all its bonuses in it.
_SHOWN_ATTACK = re.compile(
    r"(?:^|(?<=, ))(?!Note\b)(?P<name>[^,\n]{1,60}) (?P<kind>Ranged|Close|Mental), AV -?\d+, "
    r"(?P<harm>damage|drains) "
    r"(?P<damage>\d+)(?:, costs (?P<cost>\d+) Energy)?(?P<more>(?:, focused \d+)?(?:, uses [^,\n]+)?"
    r"(?:, thrown)?(?:, on wound [^,\n]+)?"
    r"(?:, (?:natural|carried)\b)?)",
    re.MULTILINE,
)
_SHOWN_JUMP = re.compile(r"\**Jump[*:]* [\d.]+ m standing, [\d.]+ m running, [\d.]+ m on a Body check")
_SHOWN_MOVEMENT = re.compile(r"(?P<usual>Movement[*:]* Run \d+ · Swim \d+)(?P<own>(?: · [^,·\n]*[^,·\n ])+)")


def own_lines(rules: Rules, character: Character) -> list[Line]:
    """Show their statistics, derived values, skills, Attributes and armour."""
    sheet = character.sheet
    lines = [Line("Stats", kit.side_by_side({stat: sheet.stat(stat) for stat in STATS}))]
    lines += _derived_lines(rules, character)
    if sheet.skills or sheet.skill_stats:
        lines.append(_skills_line(sheet))
    if sheet.attributes:
        lines.append(Line("Attributes", kit.side_by_side(sheet.attributes)))
    for suit in sheet.worn:
        lines.append(Line("Armour", f"{suit.name} {suit.armour}"))
    return lines


def attack_lines(rules: Rules, character: Character) -> dict[str, Line]:
    """Show each attack, by its name."""
    character = character.with_state(effects={})  # A boost is no part of a sheet.
    return {name: Line(name, _in_full(rules, character, name)) for name in character.sheet.all_attacks}


def _derived_lines(rules: Rules, character: Character) -> list[Line]:
    """Show the values that are worked out from the sheet, ending with how they move."""
    derived = rules.figures(character)
    lines = []
    for title, group in _SHEET_GROUPS.items():
        lines.append(Line(title, kit.side_by_side({name: derived[name] for name in group})))
    speeds = [f"Run {derived['Run']}", f"Swim {derived['Swim']}"]
    for name, speed in character.sheet.movement.items():
        speeds.append(f"{name} {speed}")
    lines.append(Line("Movement", " · ".join(speeds)))
    standing, running, checked = rules.jumps(character)
    lines.append(Line("Jump", f"{standing} m standing, {running} m running, {checked} m on a Body check"))
    return lines


def _skills_line(sheet: Sheet) -> Line:
    levels = [f"{name} {level}" for name, level in sheet.skills.items()]
    stats = [f"{name} uses {stat}" for name, stat in sheet.skill_stats.items()]
    return Line("Skills", " · ".join(levels + stats))


def _in_full(rules: Rules, character: Character, name: str) -> str:
    """Show an attack with all that a pasted sheet needs to make the same one."""
    weapon, text = character.sheet.all_attacks[name], attack_text(rules, character, name)
    if weapon.focused:
        text += f", focused {weapon.focused}"
    if weapon.skill:
        text += f", uses {weapon.skill}"
    text = names.joined(text, "thrown" if weapon.thrown else "", weapon.rider_text.strip())
    return names.joined(text, natural_or_carried(character, name))


def as_entries(sheet: str) -> str:
    """Rewrite any shown lines in the text as the entries that would make them."""
    sheet = _SHOWN_JUMP.sub("", sheet)
    sheet = _SHOWN_ATTACK.sub(_attack_as_typed, sheet)
    sheet = _SHOWN_MOVEMENT.sub(_movement_as_typed, sheet)
    for group in _SHEET_GROUPS.values():
        # A whole line of them is totals, however small or negative.
        shown = " · ".join(rf"{name} (-?\d+)" for name in group)
        totals = " · ".join(rf"{name} total \{place}" for place, name in enumerate(group, 1))
        sheet = re.sub(shown, totals, sheet)
    return sheet


def _movement_as_typed(shown: re.Match[str]) -> str:
    return shown["usual"] + shown["own"].replace(" · ", ", move ")


def _attack_as_typed(shown: re.Match[str]) -> str:
    text = f"attack {shown['name']} {shown['kind']} {shown['damage']} total"
    if shown["harm"] == "drains":
        text += " drain"
    if shown["cost"]:
        text += f" cost {shown['cost']}"
    return text + shown["more"].replace(", uses", " skill").replace(",", "")
