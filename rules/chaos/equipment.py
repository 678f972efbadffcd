"""The weapons of Chaos, whose figures are written on the sheet."""

import re
from typing import Literal

from rules.basics import parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.chaos.character import Character, Weapon
from rules.chaos.game_file import VOCABULARY, Rules
from rules.dice.notation import parse_amount
from rules.sheets import syntax, wound_riders
from rules.sheets.listed_attacks import ListedWeapons, nature_in, with_attack
from rules.sheets.stat_sheets import MOST_STAT

_ATTACK = re.compile(
    r"(?P<name>.*?[^ :=])[ :=]+(?P<kind>physical|stun)[ :=]+(?P<damage>[\d(+-].*?|d[\d%f].*?)"
    r"(?: (?P<clauses>(?:skill|cost|melee|thrown)\b.*))?",
    re.IGNORECASE,
)
_KIND_LAST = re.compile(
    r" (?P<damage>\d*d[\d%f]\S*(?: [+-] \d+)?|\d+) (?P<kind>physical|stun)(?=$| (?:skill|cost|melee|thrown)\b)",
    re.IGNORECASE,
)


class ChaosEquipment(ListedWeapons[Character, Rules]):
    attack_example = "Laser physical 2d6+1"

    def read_attack(self, character: Character, text: str) -> Character:
        text, rider = wound_riders.taken_off(text)
        text, natural = nature_in(text)
        name, weapon = _read_attack(text)
        weapon = weapon.but(on_wound=wound_riders.checked(rider, VOCABULARY))
        return with_attack(character, name, weapon, natural=natural)


def can_only_be_an_attack(text: str) -> bool:
    """Say whether text with no keyword is an attack, by its dice or its clauses. “Resist Stun 2” is a skill."""
    text, rider = wound_riders.taken_off(text)
    text, _ = nature_in(text)
    found = _match_attack(text)
    if found is None:
        return False
    has_dice = re.search(r"(?i)d[\d%f]", found["damage"])
    return bool(found["clauses"] or has_dice or rider)


def _match_attack(text: str) -> re.Match[str] | None:
    """Match an attack whose kind comes before its damage, or else after it."""
    if found := _ATTACK.fullmatch(text):
        return found
    kind_first = _KIND_LAST.sub(r" \g<kind> \g<damage>", text)
    return _ATTACK.fullmatch(kind_first)


def _read_attack(text: str) -> tuple[str, Weapon]:
    """Give an attack's name and its figures, or refuse the text."""
    found = _match_attack(text)
    if not found:
        raise Refusal("An attack is a name, then physical or stun, then its dice: attack Laser physical 2d6+1.")
    parse_amount(found["damage"])  # It refuses what is no amount.
    clauses = syntax.clauses(
        found["clauses"] or "", valued=("cost", "skill"), flags=("melee", "thrown"), last="skill"
    )
    if "melee" in clauses and "thrown" in clauses:
        raise Refusal("An attack is either melee or thrown.")
    kind: Literal["physical", "stun"] = "stun" if found["kind"].lower() == "stun" else "physical"
    weapon = Weapon(
        kind=kind,
        damage=found["damage"],
        skill=label(clauses["skill"]) if "skill" in clauses else None,
        cost=parsing.number("cost", clauses.get("cost", "0"), 0, MOST_STAT),
        melee="melee" in clauses,
        thrown="thrown" in clauses,
    )
    return found["name"], weapon
