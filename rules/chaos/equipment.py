"""The weapons of Chaos, whose figures are written on the sheet."""

import re
from typing import Literal

from rules.basics import parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.chaos.character import Character, Thing, Weapon
from rules.chaos.game_file import Rules
from rules.core import model
from rules.dice.notation import parse_amount
from rules.sheets import syntax
from rules.sheets.listed_attacks import ListedWeapons, nature_in, with_attack
from rules.sheets.stat_sheets import MOST_STAT

_ATTACK = re.compile(
    r"(.*?[^ :=])[ :=]+(physical|stun)[ :=]+([\d(+-].*?|d[\d%f].*?)(?: ((?:skill|cost)\b.*))?", re.IGNORECASE
)
_KIND_LAST = re.compile(
    r" (\d*d[\d%f]\S*(?: [+-] \d+)?|\d+) (physical|stun)(?=$| skill\b| cost\b)", re.IGNORECASE
)


class ChaosEquipment(ListedWeapons[Character, Rules]):
    attack_example = "Laser physical 2d6+1"

    def read_attack(self, character: Character, text: str) -> Character:
        text, natural = nature_in(text)
        name, weapon = _read_attack(text)
        return with_attack(character, name, weapon, natural=natural)

    def entry_for(self, spare: model.Thing) -> tuple[str, str] | None:
        assert isinstance(spare, Thing)  # noqa: S101
        if spare.attack is None:
            return None
        nature = " carried" if spare.attack.seems_natural(spare.name) else ""
        return f"attack {spare.name}", f"{spare.attack}{nature}"


def as_an_attack(text: str) -> re.Match[str] | None:
    return _ATTACK.fullmatch(text) or _ATTACK.fullmatch(_KIND_LAST.sub(r" \2 \1", text))


def _read_attack(text: str) -> tuple[str, Weapon]:
    found = as_an_attack(text)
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
