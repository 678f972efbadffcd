"""Reading and writing a Tri-Stat sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core.model import MOST_ITEMS, MOST_SKILLS
from rules.core.steps import Line
from rules.sheets import kit, syntax
from rules.sheets.listed_attacks import ListedAttacks, natural_or_carried, with_attack
from rules.sheets.syntax import SheetEntry
from rules.tristat import sheet_lines, sheet_wording
from rules.tristat.character import (
    ATTRIBUTES,
    DERIVED,
    MOST_LEVEL,
    STARTING_STAT,
    STATS,
    USUAL_SKILLS,
    Character,
    Derived,
    Stat,
)
from rules.tristat.equipment import TriStatEquipment, as_typed
from rules.tristat.game_file import VOCABULARY, Rules
from rules.tristat.sheet_wording import MOVEMENT

_ARMOUR = r"armou?r(?=[\s:=]+[^\W\d])"  # With a name after it, and so not the Attribute.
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
    "sv": "Shock",
    "shockvalue": "Shock",
    "attackcombatvalue": "ACV",
    "defensecombatvalue": "DCV",
    "defencecombatvalue": "DCV",
}
# These are often Attributes on published sheets. The rules here make no use of them.
_OTHER_ATTRIBUTES = (
    "Adaptation", "Alternate Form", "Appearance", "Aura of Command", "Combat Mastery", "Combat Technique",
    "Duplicate", "Dynamic Sorcery", "Elasticity", "Extra Actions", "Extra Arms", "Extra Attacks",
    "Extra Defenses", "Extra Defences", "Flunkies", "Heightened Awareness", "Heightened Senses",
    "Highly Skilled", "Illusion", "Immunity", "Insubstantial", "Invisibility", "Magic", "Mind Control",
    "Natural Weapons", "Personal Gear", "Precognition", "Regeneration", "Reincarnation", "Servant",
    "Shape Change", "Sixth Sense", "Size Change", "Special Attack", "Special Defense", "Special Defence",
    "Special Movement", "Speed", "Telekinesis", "Telepathy", "Transmutation", "Tough", "Wealth",
)  # fmt: skip
_DERIVED_ENTRY = re.compile(
    r"(?P<name>.{1,30}?)(?: (?:flat )?(?P<said_to_be>bonus|total))?[\s:=]*[+-]? ?\d+(?: ?/ ?\d+)?",
    re.IGNORECASE,
)
_USES = re.compile(r"(?!attack )(?:skill )?(?P<skill>.+) uses (?P<stat>Body|Mind|Soul)", re.IGNORECASE)


class TriStatSheets(ListedAttacks[Character, Rules]):
    equipment: TriStatEquipment
    character_type = Character
    usual_skills = tuple(USUAL_SKILLS)
    lists = ("natural_attacks", "skills", "attributes", "bonuses", "movement", "skill_stats")

    guide: Mapping[str, str] = {
        "Body 7, Mind 5, Soul 8": "The statistics, from 1 to 12",
        "Ranged Attack 1, Medical 2": "Any skill, from 0 to 6",
        "Stealth uses Body": "The statistic that goes with a skill, unless a roll names another",
        "Armor 3, attribute Telepathy 2": "An Attribute that the rules use, and any other",
        "Health +5, Energy 70": "A derived value's bonus, or its total",
        "attack Pistol ranged 10": "An attack: ranged, close or mental, and its damage",
        "attack Dread mental 10 cost 5": "One that costs Energy",
        "attack Dart ranged 2 thrown on wound harm 2 for 3 rounds": "One that is thrown and poisoned",
        "armour Flak Vest 4": "Armour that is worn, and can change hands",
        **kit.GUIDE,
    }
    keywords = ("attacks?", "weapons?", "attributes?", _ARMOUR, "focused damage", "move", *MOVEMENT)
    trait_kinds: ClassVar = {
        **kit.TRAITS,
        "curse": kit.TraitKind("curses?|defects?|flaws?|disadvantages?", "Curses"),
    }
    unlikely_skills: ClassVar = dict.fromkeys(
        map(names.fold, _OTHER_ATTRIBUTES),
        "Is it an Attribute? If so, remove it and write it again with “attribute” before it.",
    )

    vocabulary = VOCABULARY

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
        """Sort a total after all that it is worked out from."""
        if found := _derived_in(entry):
            derived, _ = found
            return self._precedence_of(derived)
        if entry.after("attacks?", "weapons?") and re.search(r"(?i)\d total\b", entry.text):
            # After the combat values, and before Close Dodge, which depends on having a weapon.
            return self._precedence_of("Close Dodge") - 1
        return 1 if entry.after("focused damage") else 0

    def _precedence_of(self, derived: Derived) -> int:
        """Give an even number from 2 up, which leaves room for an entry between any two values."""
        return 2 + 2 * self._working_order.index(derived)

    def _without_descriptions(self, sheet: str) -> str:
        return sheet_lines.as_entries(sheet)

    def _reworded(self, character: Character, entry: SheetEntry) -> SheetEntry:
        plain = sheet_wording.with_plain_level(entry, self._names_of_things(character))
        if plain == entry or _derived_in(plain):  # In “Health 50 (65)”, the brackets hold no cost.
            return entry
        name, _, _ = plain.text.rpartition(" ")
        is_listed = names.exact(name, [*self.known_names(character), *_OTHER_ATTRIBUTES]) is not None
        has_brackets = entry.text.endswith((")", "]"))
        if is_listed and not has_brackets:  # The numeral can only be its level.
            return replace(plain, remark="")
        return plain

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        if found := _USES.fullmatch(entry.text):
            return _with_stat_for_skill(character, found["skill"], found["stat"])
        if _derived_in(entry):  # Attack Combat Value starts like an attack.
            return _read_figures(self.rules, character, entry)
        attack = entry.after("attacks?", "weapons?")
        if attack is not None:
            return self.equipment.read_attack(character, attack)
        suit = entry.after(_ARMOUR)
        if suit is not None:
            name, level = SheetEntry(suit).split()
            return self.equipment.with_armour(character, name, level, before)
        if _is_movement_as_an_attribute(entry):
            name, level = entry.split()
            return _with_attribute(character, name, level)
        focus = entry.after("focused damage")
        if focus is not None:
            return _with_focus(character, focus)
        movement = entry.after("move")
        if movement is not None or entry.after(*MOVEMENT):
            return _with_movement(character, movement or entry.text)
        attribute = entry.after("attributes?")
        if attribute is not None:
            return _read_attribute(self.rules, character, SheetEntry(attribute))
        return _read_figures(self.rules, character, entry)

    def own_fields(self, character: Character) -> dict[str, str]:
        sheet = character.sheet
        fields: dict[str, str] = {stat: str(sheet.stat(stat)) for stat in STATS}
        fields |= syntax.level_fields(sheet.skills, keyword="skill", usual=USUAL_SKILLS)
        fields |= syntax.level_fields(sheet.attributes, keyword="attribute", usual=ATTRIBUTES)
        for name, stat in sheet.skill_stats.items():
            fields[f"skill {name} uses"] = stat
        for name, bonus in sheet.bonuses.items():
            fields[name] = f"{bonus:+}"
        for name, speed in sheet.movement.items():
            fields[f"move {name}"] = speed
        for name, weapon in sheet.attacks.items():
            fields[f"attack {name}"] = f"{as_typed(weapon)} {natural_or_carried(character, name)}".strip()
        for suit in sheet.worn:
            fields[f"armour {suit.name}"] = str(suit.armour)
        return fields

    def own_lines(self, character: Character) -> list[Line]:
        return sheet_lines.own_lines(self.rules, character)

    def attack_lines(self, character: Character) -> dict[str, Line]:
        return sheet_lines.attack_lines(self.rules, character)


def _derived_in(entry: SheetEntry) -> tuple[Derived, str] | None:
    """Give the derived value that an entry is for, if any, and “bonus” or “total” if it says which."""
    found = _DERIVED_ENTRY.fullmatch(entry.text)
    if found is None:
        return None
    derived = names.exact(found["name"], DERIVED, _OTHER_NAMES)
    if derived is None:
        return None
    said_to_be = found["said_to_be"] or ""
    return derived, said_to_be.lower()


def _with_stat_for_skill(character: Character, skill: str, stat: str) -> Character:
    sheet = character.sheet
    skill = names.exact(skill, [*sheet.skills, *USUAL_SKILLS]) or label(skill)
    found = names.find(stat, STATS, "statistic")
    return character.with_sheet(skill_stats=syntax.put(sheet.skill_stats, skill, found, MOST_SKILLS, "skills"))


def _is_movement_as_an_attribute(entry: SheetEntry) -> bool:
    """Say whether an entry such as “Flight 2” gives a level, and not a speed."""
    level = parsing.integer(entry.after(*MOVEMENT))
    return entry.section == "attribute" and level is not None and level <= _MOST_FLIGHT


def _with_movement(character: Character, text: str) -> Character:
    without_colon = re.sub(r"\s*[:=]\s*", " ", text, count=1)
    name, _, speed = without_colon.partition(" ")
    movement = syntax.put(character.sheet.movement, name, label(speed), MOST_ITEMS, "ways to move")
    return character.with_sheet(movement=movement)


def _with_focus(character: Character, text: str) -> Character:
    attacks = character.sheet.all_attacks
    if level_first := re.fullmatch(r"(?P<level>\d+) \(?(?P<name>.+?)\)?", text):
        text = f"{level_first['name']} {level_first['level']}"
    if parsing.integer(text) is not None:
        raise Refusal("Focused Damage belongs to one attack. Name it: Focused Damage Pistol 1.")
    name, level = SheetEntry(text).split(default="1")
    name = names.find(name, attacks, "attack")
    focused = attacks[name].but(focused=parsing.number("Focused Damage", level, 0, MOST_LEVEL))
    return with_attack(character, name, focused, natural=None)


def _listed_attribute(name: str) -> str | None:
    return names.exact(name.rstrip("!"), ATTRIBUTES)  # The source has “Damn Healthy!”.


def _read_attribute(rules: Rules, character: Character, entry: SheetEntry) -> Character:
    name, level = entry.split(default="1")
    if names.exact(name, STATS):  # Other games call the statistics attributes.
        return _read_figures(rules, character, entry)
    return _with_attribute(character, name, level)


def _with_attribute(character: Character, name: str, value: str) -> Character:
    """Set an Attribute's level. A level of 0 takes it off the sheet."""
    name = _listed_attribute(name) or name
    most = 10 if name == "Super Strength" else MOST_LEVEL
    level = parsing.number(name, value, 0, most)
    attributes = syntax.put_figure(character.sheet.attributes, name, level, MOST_ITEMS, "Attributes")
    return character.with_sheet(attributes={name: level for name, level in attributes.items() if level})


def _read_figures(rules: Rules, character: Character, entry: SheetEntry) -> Character:
    """Read an entry that ends in a number: a statistic, a listed Attribute, a derived value or a skill."""
    if entry.after("skills?") is not None:
        return _with_skill(character, entry)
    name, value = entry.split()
    name = _spelt_as_in_the_rulebook(name)
    entry = replace(entry, text=f"{name} {value}")
    if stat := names.exact(name, STATS):
        return _with_stat(character, stat, value)
    if _listed_attribute(name):
        return _with_attribute(character, name, value)
    if found := _derived_in(entry):
        derived, said_to_be = found
        syntax.refuse_current_over_maximum(derived, value)
        return _with_derived(rules, character, derived, value, said_to_be, dashed=entry.dashed)
    return _with_skill(character, entry)


def _spelt_as_in_the_rulebook(name: str) -> str:
    return " ".join(_SPELLINGS.get(word.lower(), word) for word in name.split())


def _with_stat(character: Character, stat: Stat, value: str) -> Character:
    stats = character.sheet.stats | {stat: parsing.number(stat, value, 1, 12)}
    changed = {name: figure for name, figure in stats.items() if figure != STARTING_STAT}
    return character.with_sheet(stats=changed)


def _with_skill(character: Character, entry: SheetEntry) -> Character:
    others = (*STATS, *ATTRIBUTES, *DERIVED, "Focused Damage")
    skills = syntax.put_skill(character.sheet.skills, entry, USUAL_SKILLS, others, most=6)
    return character.with_sheet(skills=skills)


def _with_derived(
    rules: Rules, character: Character, name: Derived, value: str, said_to_be: str, *, dashed: bool
) -> Character:
    """Set the flat bonus to a derived value, from a figure that is the bonus or the total."""
    others = syntax.without(character.sheet.bonuses, name)
    worked_out = rules.figures(character.with_sheet(bonuses=others)).get(name)
    if dashed and parsing.integer(value) != worked_out:
        raise Refusal(f"The dash could be a minus. Write “{name} total {value}” or “{name} -{value}”.")
    word = "flat bonus" if name == "Energy" else "bonus"  # Energy Bonus is an Attribute.
    bonuses = dict(character.sheet.bonuses)
    bonuses[name] = syntax.bonus(name, value, said_to_be, worked_out=worked_out, most=1000, word=word)
    return character.with_sheet(bonuses={name: bonus for name, bonus in bonuses.items() if bonus})
