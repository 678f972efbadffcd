"""Reading and writing a Chaos sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from rules.basics import names
from rules.basics.errors import Refusal
from rules.chaos.character import MEDICINE, Character
from rules.chaos.equipment import ChaosEquipment, can_only_be_an_attack
from rules.chaos.game_file import VOCABULARY, Rules
from rules.core.steps import Line
from rules.sheets import kit
from rules.sheets.listed_attacks import ListedAttacks, in_full
from rules.sheets.stat_sheets import StatSheets
from rules.sheets.syntax import SheetEntry

# What a sheet shows after the speeds.
_RESTING = re.compile(r", for \d+ rounds? before resting")
_FLAT_ATTACK = re.compile(
    r"(?:^|(?<=, ))(?!\W{0,3}(?:Skills|Note|Spare)\b)(?=[^,·\n]{1,60} (?:physical|stun) \d+"
    r"(?: natural| carried)?(?:,|\r?$))",
    re.MULTILINE,
)
_OTHER_GAMES = {
    **dict.fromkeys(["hp", "hitpoints", "healthpoints"], "The harm that one can take is DM: write “DM {}”."),
    **dict.fromkeys(
        ["armor", "armour", "ac", "armorclass", "armourclass"],
        "This game has no armour. To be harder to hit, write “Dodge {}”.",
    ),
}


class ChaosSheets(ListedAttacks[Character, Rules], StatSheets[Character, Rules]):
    equipment: ChaosEquipment
    character_type = Character
    lists = ("natural_attacks", "skills")
    usual_skills = (MEDICINE,)
    guide: Mapping[str, str] = {
        "DM 20, SM 18, XM 10, Luck 3": "The three meters, and Luck",
        "INIT 23, Dodge 2, Run 12": "Other statistics",
        "Guns 2": "Any skill, and its bonus",
        "attack Laser physical 2d6+1 skill Guns": "An attack: physical or stun, its dice, and its skill",
        "attack Sabre physical 1d8 melee": "One for close fighting, which can parry",
        "attack Dart physical 1d4 thrown on wound harm 1 for 3 rounds": "One that is thrown and poisoned",
        "attack Jolt stun 1d6 cost 3": "One that costs XM",
        **kit.GUIDE,
    }
    unlikely_skills: ClassVar = {
        **dict.fromkeys(
            ["speed", "move", "movement"], "The speeds here are Crawl, Walk and Run, and INIT gives turns."
        ),
        **dict.fromkeys(["mana", "mp", "energy"], "Powers here are paid for with XM."),
    }

    vocabulary = VOCABULARY

    def entries(self, character: Character, sheet: str, place: str = "") -> list[SheetEntry]:
        """Find the entries, and put “attack” before any that can only be one."""
        found = super().entries(character, sheet, place)
        return [_with_any_missing_keyword(entry) for entry in found]

    def _without_descriptions(self, sheet: str) -> str:
        """Take out the words on resting. Only in a shown sheet, which has them, is “Punch stun 2” no skill."""
        if not _RESTING.search(sheet):
            return sheet
        return _FLAT_ATTACK.sub("attack ", _RESTING.sub("", sheet))

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        attack = entry.after("attacks?", "weapons?")
        if attack is not None:
            return self.equipment.read_attack(character, attack)
        _refuse_other_games(entry, before)
        return super()._read(character, entry, before)

    def own_fields(self, character: Character) -> dict[str, str]:
        attacks = {f"attack {name}": in_full(character, name) for name in character.sheet.attacks}
        return super().own_fields(character) | attacks

    def own_lines(self, character: Character) -> list[Line]:
        sheet, stats = character.sheet, self.rules.read_from_sheet(character)

        def listed(*shown: str) -> str:
            return kit.side_by_side({name: stats[name] for name in shown})

        running = names.counted(stats["Health"], "round")
        lines = [
            Line("Pools", listed("DM", "SM", "XM", "Luck")),
            Line("Stats", listed("INIT", "Dodge", "Health")),
            Line("Movement", f"{listed('Crawl', 'Walk', 'Run')}, for {running} before resting"),
        ]
        if sheet.skills:
            lines.append(Line("Skills", kit.side_by_side(sheet.skills)))
        return lines

    def attack_lines(self, character: Character) -> dict[str, Line]:
        return {name: Line(name, in_full(character, name)) for name in character.sheet.attacks}


def _refuse_other_games(entry: SheetEntry, before: Character) -> None:
    """Refuse a figure from other games, such as HP, unless they have a skill of that name."""
    name, value = entry.split()
    is_a_suit = entry.after("armou?r") is not None
    advice = _OTHER_GAMES.get("armour" if is_a_suit else names.fold(name))
    if advice and not names.exact(name, before.sheet.skills):
        most = value.rpartition("/")[2]
        raise Refusal(f"{advice.format(most)} If it is a new skill, write “skill {name} {most}”.")


def _with_any_missing_keyword(entry: SheetEntry) -> SheetEntry:
    keywords = ("attacks?", "weapons?", "spares? attack", "notes?", "remove", "skills?", "items?", "counters?")
    if entry.after(*keywords) is None and can_only_be_an_attack(entry.text):
        return replace(entry, text=f"attack {entry.text}", typed=entry.typed or entry.text)
    return entry
