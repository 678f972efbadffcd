"""Reading and writing a Chaos sheet."""

import re
from dataclasses import replace
from typing import ClassVar, Literal

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label, load_toml
from rules.chaos.character import MEDICINE, MOST_INIT, POOLS, Character, Thing, Weapon
from rules.core import model
from rules.core.model import load_abilities, load_templates
from rules.core.steps import Line
from rules.dice.notation import parse_amount
from rules.sheets import kit, syntax
from rules.sheets.listed_attacks import ListedAttacks, nature_in, nature_word, with_attack
from rules.sheets.stat_sheets import MOST_STAT, StatSheets
from rules.sheets.syntax import Entry

_ATTACK = re.compile(
    r"(.*?[^ :=])[ :=]+(physical|stun)[ :=]+([\d(+-].*?|d[\d%f].*?)(?: ((?:skill|cost)\b.*))?", re.IGNORECASE
)
_KIND_LAST = re.compile(
    r" (\d*d[\d%f]\S*(?: [+-] \d+)?|\d+) (physical|stun)(?=$| skill\b| cost\b)", re.IGNORECASE
)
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


class ChaosSheets(ListedAttacks[Character], StatSheets[Character]):
    character_type = Character
    example = "DM 20, SM 18, INIT 23, Guns 2, attack Laser physical 2d6+1 skill Guns"
    bundled = load_abilities(__package__)
    templates, about_templates = load_templates(__package__)
    starters = load_toml(__package__, "starters.toml")
    attack_example = "Laser physical 2d6+1"
    lists = ("natural_attacks", "skills")
    usual_skills = (MEDICINE,)
    guide: ClassVar = {
        "DM 20, SM 18, XM 10, Luck 3": "The three meters, and Luck",
        "INIT 23, Dodge 2, Run 12": "Other statistics",
        "Guns 2": "Any skill, and its bonus",
        "attack Laser physical 2d6+1 skill Guns": "An attack: physical or stun, its dice, and its skill",
        "attack Jolt stun 1d6 cost 3": "One that costs XM",
        **kit.GUIDE,
    }
    ranges: ClassVar = {"DM": (1, MOST_STAT), "SM": (1, MOST_STAT), "INIT": (0, MOST_INIT)}
    aliases: ClassVar = {
        "damagemeter": "DM", "damage": "DM", "stunmeter": "SM", "stun": "SM", "chaosmeter": "XM", "chaos": "XM",
        "initiative": "INIT",
    }  # fmt: skip
    unlikely_skills: ClassVar = {
        **dict.fromkeys(
            ["speed", "move", "movement"], "The speeds here are Crawl, Walk and Run, and INIT gives turns."
        ),
        **dict.fromkeys(["mana", "mp", "energy"], "Powers here are paid for with XM."),
    }

    def entries(self, character: Character, sheet: str, place: str = "") -> list[Entry]:
        found = super().entries(character, sheet, place)
        return [
            replace(e, text=f"attack {e.text}", typed=e.typed or e.text) if _lacks_keyword(e) else e
            for e in found
        ]

    def _without_descriptions(self, sheet: str) -> str:
        """Only in a shown sheet is “Punch stun 2” surely an attack, and no skill."""
        text, shown = _RESTING.subn("", sheet)
        return _FLAT_ATTACK.sub("attack ", text) if shown else text

    def _read(self, character: Character, entry: Entry, before: Character) -> Character:
        if (text := entry.after("attacks?", "weapons?")) is not None:
            text, natural = nature_in(text)
            return with_attack(character, *_read_attack(text), natural=natural)
        name, value = entry.split()
        is_a_suit = entry.after("armou?r") is not None
        if (advice := _OTHER_GAMES.get("armour" if is_a_suit else names.fold(name))) and not names.exact(
            name, before.sheet.skills
        ):
            most = value.rpartition("/")[2]
            raise Refusal(f"{advice.format(most)} If it is a new skill, write “skill {name} {most}”.")
        return super()._read(character, entry, before)

    def _fields(self, character: Character) -> dict[str, str]:
        attacks = {f"attack {name}": _in_full(character, name) for name in character.sheet.attacks}
        return super()._fields(character) | attacks

    def entry_for(self, spare: model.Thing) -> tuple[str, str] | None:
        assert isinstance(spare, Thing)  # noqa: S101
        if spare.attack is None:
            return None
        nature = " carried" if spare.attack.seems_natural(spare.name) else ""
        return f"attack {spare.name}", f"{spare.attack}{nature}"

    def _sheet(self, character: Character) -> list[Line]:
        sheet = character.sheet
        speeds = f"Crawl {sheet.stat('Crawl')} · Walk {sheet.stat('Walk')} · Run {sheet.stat('Run')}"
        lines = [
            Line("Pools", " · ".join(f"{name} {sheet.stat(name)}" for name in POOLS)),
            Line("Stats", " · ".join(f"{name} {sheet.stat(name)}" for name in ("INIT", "Dodge", "Health"))),
            Line("Movement", f"{speeds}, for {names.counted(sheet.stat('Health'), 'round')} before resting"),
        ]
        if sheet.skills:
            lines.append(Line("Skills", " · ".join(f"{name} {bonus}" for name, bonus in sheet.skills.items())))
        return lines + [Line(name, _in_full(character, name)) for name in sheet.attacks]


def _in_full(character: Character, name: str) -> str:
    return f"{character.sheet.attacks[name]} {nature_word(character, name)}".strip()


def _as_an_attack(text: str) -> re.Match[str] | None:
    return _ATTACK.fullmatch(text) or _ATTACK.fullmatch(_KIND_LAST.sub(r" \2 \1", text))


def _lacks_keyword(entry: Entry) -> bool:
    """Whether it can only be an attack. “Resist Stun 2” is a skill."""
    keywords = ("attacks?", "weapons?", "spares? attack", "notes?", "remove", "skills?", "items?", "counters?")
    if entry.after(*keywords) is not None:
        return False
    found = _as_an_attack(nature_in(entry.text)[0])
    return found is not None and bool(found[4] or re.search(r"(?i)d[\d%f]", found[3]))


def _read_attack(text: str) -> tuple[str, Weapon]:
    found = _as_an_attack(text)
    if not found:
        raise Refusal("An attack is a name, then physical or stun, then its dice: attack Laser physical 2d6+1.")
    name, word, damage, rest = found.groups()
    parse_amount(damage)
    clauses = syntax.clauses(rest or "", ("cost", "skill"))
    kind: Literal["physical", "stun"] = "stun" if word.lower() == "stun" else "physical"
    return name, Weapon(
        kind=kind,
        damage=damage,
        skill=label(clauses["skill"]) if "skill" in clauses else None,
        cost=parsing.number("cost", clauses.get("cost", "0"), 0, MOST_STAT),
    )
