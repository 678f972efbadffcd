"""Reading and writing a Tri-Stat sheet."""

import re
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core.model import MOST_ITEMS, MOST_SKILLS
from rules.core.steps import Line
from rules.sheets import kit, syntax
from rules.sheets.effect_text import REACHES, Vocabulary
from rules.sheets.listed_attacks import ListedAttacks, nature_word, with_attack
from rules.sheets.syntax import SheetEntry
from rules.tristat.attacks import attack_text
from rules.tristat.character import (
    ATTRIBUTES,
    DERIVED,
    MOST_LEVEL,
    STATS,
    USUAL_SKILLS,
    Character,
    Derived,
)
from rules.tristat.equipment import TriStatEquipment, as_typed
from rules.tristat.game_file import Rules

_MOVEMENT = ("fly", "flight", "glide", "tunnel", "teleport")
_ARMOUR = r"armou?r(?=[\s:=]+[^\W\d])"  # With a name after it, and so not the Attribute.
# As a sheet shows them. An attack's damage there has all its bonuses in it.
_SHOWN_ATTACK = re.compile(
    r"(?:^|(?<=, ))(?!Note\b)(?P<name>[^,\n]{1,60}) (?P<kind>Ranged|Close|Mental), AV -?\d+, "
    r"(?P<harm>damage|drains) "
    r"(?P<damage>\d+)(?:, costs (?P<cost>\d+) Energy)?(?P<more>(?:, focused \d+)?(?:, uses [^,\n]+)?"
    r"(?:, (?:natural|carried)\b)?)",
    re.MULTILINE,
)
_SHOWN_JUMP = re.compile(r"\**Jump[*:]* [\d.]+ m standing, [\d.]+ m running, [\d.]+ m on a Body check")
_SHOWN_MOVEMENT = re.compile(r"(Movement[*:]* Run \d+ · Swim \d+)((?: · [^,·\n]*[^,·\n ])+)")
_MOST_FLIGHT = 10  # Under a heading of Attributes, more than this is a speed.
_SPELLINGS = {"defence": "Defense", "armour": "Armor"}
_BRITISH = ("Armour", *(skill.replace("Defense", "Defence") for skill in USUAL_SKILLS))
_OTHER_NAMES: dict[str, Derived] = {
    "init": "Initiative",
    "hp": "Health",
    "healthpoints": "Health",
    "hitpoints": "Health",
    "ep": "Energy",
    "energypoints": "Energy",
    "shockvalue": "Shock",
    "attackcombatvalue": "ACV",
    "defensecombatvalue": "DCV",
    "defencecombatvalue": "DCV",
}
_DERIVED_ENTRY = re.compile(
    r"(.{1,30}?)(?: (?:flat )?(bonus|total))?[\s:=]*[+-]? ?\d+(?: ?/ ?\d+)?", re.IGNORECASE
)
_USES = re.compile(r"(?!attack )(?:skill )?(.+) uses (Body|Mind|Soul)", re.IGNORECASE)
_SHEET_GROUPS: dict[str, tuple[Derived, ...]] = {
    "Pools": ("Health", "Energy", "Psyche", "Fate"),
    "Hourly": ("Healing", "Recharge", "Recovery"),
    "Thresholds": ("Shock", "Death", "Sanity", "Insanity"),
    "Combat": ("ACV", "DCV", "MAV", "MDV", "Initiative", "Reaction"),
    "Defence": ("Ranged Dodge", "Close Dodge", "Mental Dodge", "Physical protection", "Mental protection"),
}


class TriStatSheets(ListedAttacks[Character, Rules]):
    equipment: TriStatEquipment
    character_type = Character
    usual_skills = tuple(USUAL_SKILLS)
    lists = ("natural_attacks", "skills", "attributes", "bonuses", "movement", "skill_stats")

    guide: ClassVar = {
        "Body 7, Mind 5, Soul 8": "The statistics, from 1 to 12",
        "Ranged Attack 1, Medical 2": "Any skill, from 0 to 6",
        "Stealth uses Body": "The statistic that goes with a skill, unless a roll names another",
        "Armor 3, attribute Telepathy 2": "An Attribute that the rules use, and any other",
        "Health +5, Energy 70": "A derived value's bonus, or its total",
        "attack Pistol ranged 10": "An attack: ranged, close or mental, and its damage",
        "attack Dread mental 10 cost 5": "One that costs Energy",
        "armour Flak Vest 4": "Armour that is worn, and can change hands",
        **kit.GUIDE,
    }
    keywords = ("attacks?", "weapons?", "attributes?", _ARMOUR, "focused damage", "move", *_MOVEMENT)

    vocabulary = Vocabulary(
        tested=(*STATS, *USUAL_SKILLS),
        healed=("Health", "Energy", "Psyche", "Fate"),
        harms=("physical", "mental", "energy"),
        boosted=STATS,
        reaches=REACHES,
        aliases={"hp": "Health", "health": "physical", "psyche": "mental"},
    )

    @cached_property
    def _working_order(self) -> list[str]:
        return self.rules.in_working_order(DERIVED)

    def value_of(self, character: Character, name: str) -> int | None:
        if stat := names.exact(name, STATS):
            return character.sheet.stat(stat)
        level = super().value_of(character, name)
        if level is not None:
            return level
        derived = self.rules.figures(character)
        found = names.exact(name, derived)
        return None if found is None else derived[found]

    def known_names(self, character: Character) -> list[str]:
        return [*STATS, *USUAL_SKILLS, *ATTRIBUTES, *DERIVED, *_OTHER_NAMES, *_BRITISH]

    def precedence(self, entry: SheetEntry) -> int:
        """A total has to wait for all that it is worked out from."""
        if derived := _derived_in(entry):
            return 2 + 2 * self._working_order.index(derived[0])
        if entry.after("attacks?", "weapons?") and re.search(r"(?i)\d total\b", entry.text):
            # After the combat values, and before Close Dodge, which depends on having a weapon.
            return 1 + 2 * self._working_order.index("Close Dodge")
        return 1 if entry.after("focused damage") else 0

    def _without_descriptions(self, sheet: str) -> str:
        sheet = _SHOWN_ATTACK.sub(_shown_as_typed, _SHOWN_JUMP.sub("", sheet))
        sheet = _SHOWN_MOVEMENT.sub(lambda found: found[1] + found[2].replace(" · ", ", move "), sheet)
        for group in _SHEET_GROUPS.values():
            # A whole line of them is totals, however small or negative.
            shown = " · ".join(rf"{name} (-?\d+)" for name in group)
            totals = " · ".join(rf"{name} total \{place}" for place, name in enumerate(group, 1))
            sheet = re.sub(shown, totals, sheet)
        return sheet

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        sheet = character.sheet
        if found := _USES.fullmatch(entry.text):
            skill = names.exact(found[1], [*sheet.skills, *USUAL_SKILLS]) or label(found[1])
            stats = syntax.put(
                sheet.skill_stats, skill, names.find(found[2], STATS, "statistic"), MOST_SKILLS, "skills"
            )
            return character.with_sheet(skill_stats=stats)
        if _derived_in(entry):  # Attack Combat Value starts like an attack.
            return _read_figures(self.rules, character, entry)
        if (text := entry.after("attacks?", "weapons?")) is not None:
            return self.equipment.read_attack(character, text)
        if (text := entry.after(_ARMOUR)) is not None:
            return self.equipment.with_armour(character, *SheetEntry(text).split(), before)
        level = parsing.integer(entry.after(*_MOVEMENT))
        if entry.section == "attribute" and level is not None and level <= _MOST_FLIGHT:
            return _with_attribute(character, *entry.split())
        if (text := entry.after("focused damage")) is not None:
            return _with_focus(character, text)
        if (text := entry.after("move")) is not None or entry.after(*_MOVEMENT):
            way, _, speed = re.sub(r"\s*[:=]\s*", " ", text or entry.text, count=1).partition(" ")
            ways = syntax.put(sheet.movement, way, label(speed), MOST_ITEMS, "ways to move")
            return character.with_sheet(movement=ways)
        if (text := entry.after("attributes?")) is not None:
            if names.exact(
                SheetEntry(text).split("1")[0], STATS
            ):  # Other games call the statistics attributes.
                return _read_figures(self.rules, character, SheetEntry(text))
            return _with_attribute(character, *SheetEntry(text).split("1"))
        return _read_figures(self.rules, character, entry)

    def own_fields(self, character: Character) -> dict[str, str]:
        sheet = character.sheet
        fields: dict[str, str] = {stat: str(sheet.stat(stat)) for stat in STATS}
        fields |= {n if n in USUAL_SKILLS else f"skill {n}": str(level) for n, level in sheet.skills.items()}
        fields |= {
            n if n in ATTRIBUTES else f"attribute {n}": str(level) for n, level in sheet.attributes.items()
        }
        fields |= {f"skill {name} uses": stat for name, stat in sheet.skill_stats.items()}
        fields |= {name: f"{bonus:+}" for name, bonus in sheet.bonuses.items()}
        fields |= {f"move {way}": speed for way, speed in sheet.movement.items()}
        for name, weapon in sheet.attacks.items():
            fields[f"attack {name}"] = f"{as_typed(weapon)} {nature_word(character, name)}".strip()
        return fields | {f"armour {suit.name}": str(suit.armour) for suit in sheet.worn}

    def own_lines(self, character: Character) -> list[Line]:
        character = character.with_state(effects={})  # A boost is no part of a sheet.
        sheet, derived = character.sheet, self.rules.figures(character)
        lines = [Line("Stats", " · ".join(f"{stat} {sheet.stat(stat)}" for stat in STATS))]
        for title, group in _SHEET_GROUPS.items():
            lines.append(Line(title, " · ".join(f"{name} {derived[name]}" for name in group)))
        standing, running, checked = self.rules.jumps(character)
        moves = [f"Run {derived['Run']}", f"Swim {derived['Swim']}", *map(" ".join, sheet.movement.items())]
        lines.append(Line("Movement", " · ".join(moves)))
        lines.append(Line("Jump", f"{standing} m standing, {running} m running, {checked} m on a Body check"))
        skills = [f"{name} {level}" for name, level in sheet.skills.items()]
        skills += [f"{name} uses {stat}" for name, stat in sheet.skill_stats.items()]
        attributes = [f"{name} {level}" for name, level in sheet.attributes.items()]
        lines += [
            Line(title, " · ".join(parts))
            for title, parts in (("Skills", skills), ("Attributes", attributes))
            if parts
        ]
        lines += [Line("Armour", f"{suit.name} {suit.armour}") for suit in sheet.worn]
        return lines + [Line(name, _in_full(self.rules, character, name)) for name in sheet.all_attacks]


def _in_full(rules: Rules, character: Character, name: str) -> str:
    """With all that a pasted sheet needs to make the same attack."""
    weapon, text = character.sheet.all_attacks[name], attack_text(rules, character, name)
    if weapon.focused:
        text += f", focused {weapon.focused}"
    if weapon.skill:
        text += f", uses {weapon.skill}"
    return names.joined(text, nature_word(character, name))


def _shown_as_typed(shown: re.Match[str]) -> str:
    text = f"attack {shown['name']} {shown['kind']} {shown['damage']} total"
    if shown["harm"] == "drains":
        text += " drain"
    if shown["cost"]:
        text += f" cost {shown['cost']}"
    return text + shown["more"].replace(", uses", " skill").replace(",", "")


def _derived_in(entry: SheetEntry) -> tuple[Derived, str] | None:
    """The derived value that it is for, and “bonus” or “total” if it says which."""
    found = _DERIVED_ENTRY.fullmatch(entry.text)
    if found and (derived := names.exact(found[1], DERIVED, _OTHER_NAMES)):
        return derived, (found[2] or "").lower()
    return None


def _with_focus(character: Character, text: str) -> Character:
    attacks = character.sheet.all_attacks
    if leading := re.fullmatch(r"(\d+) \(?(.+?)\)?", text):
        text = f"{leading[2]} {leading[1]}"
    if parsing.integer(text) is not None:
        raise Refusal("Focused Damage belongs to one attack. Name it: Focused Damage Pistol 1.")
    name, level = SheetEntry(text).split("1")
    name = names.find(name, attacks, "attack")
    focused = attacks[name].but(focused=parsing.number("Focused Damage", level, 0, MOST_LEVEL))
    return with_attack(character, name, focused, natural=None)


def _listed_attribute(name: str) -> str | None:
    return names.exact(name.rstrip("!"), ATTRIBUTES)  # The source has “Damn Healthy!”.


def _with_attribute(character: Character, name: str, value: str) -> Character:
    name = _listed_attribute(name) or name
    level = parsing.number(name, value, 0, 10 if name == "Super Strength" else MOST_LEVEL)
    attributes = syntax.put_figure(character.sheet.attributes, name, level, MOST_ITEMS, "Attributes")
    return character.with_sheet(attributes={name: level for name, level in attributes.items() if level})


def _read_figures(rules: Rules, character: Character, entry: SheetEntry) -> Character:
    sheet = character.sheet
    if entry.after("skills?") is None:
        name, value = entry.split()
        name = " ".join(_SPELLINGS.get(word.lower(), word) for word in name.split())
        entry = replace(entry, text=f"{name} {value}")
        if stat := names.exact(name, STATS):
            stats = sheet.stats | {stat: parsing.number(stat, value, 1, 12)}
            return character.with_sheet(stats={name: n for name, n in stats.items() if n != 4})
        if _listed_attribute(name):
            return _with_attribute(character, name, value)
        if found := _derived_in(entry):
            derived, mark = found
            syntax.refuse_what_is_left(derived, value)
            return _with_derived(rules, character, derived, value, mark, dashed=entry.dashed)
    others = (*STATS, *ATTRIBUTES, *DERIVED, "Focused Damage")
    return character.with_sheet(skills=syntax.put_skill(sheet.skills, entry, USUAL_SKILLS, others, 6))


def _with_derived(
    rules: Rules, character: Character, name: Derived, value: str, mark: str, *, dashed: bool
) -> Character:
    others = {other: bonus for other, bonus in character.sheet.bonuses.items() if other != name}
    worked_out = rules.figures(character.with_sheet(bonuses=others)).get(name)
    if dashed and parsing.integer(value) != worked_out:
        raise Refusal(f"The dash could be a minus. Write “{name} total {value}” or “{name} -{value}”.")
    word = "flat bonus" if name == "Energy" else "bonus"  # Energy Bonus is an Attribute.
    bonuses = character.sheet.bonuses | {
        name: syntax.bonus(name, value, mark, worked_out=worked_out, most=1000, word=word)
    }
    return character.with_sheet(bonuses={name: bonus for name, bonus in bonuses.items() if bonus})
