"""The weapons of a game from a file, whose figures are written on the sheet."""

import re

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.dice.notation import parse_amount
from rules.plain.character import MOST_BONUS, MOST_COST, Character, Weapon
from rules.plain.game_file import Rules
from rules.sheets import syntax
from rules.sheets.listed_attacks import ListedWeapons, nature_in, with_attack

_CLAUSE = r"(?:skill|cost|bonus|type|ranged|melee)\b"
# The name is as short as it can be, so that all of “1d6 + 2” is the damage.
_NAME_AND_DAMAGE = re.compile(
    r"(?P<name>.*?[^ :=])[ :=]+(?P<damage>[-+(]*(?:\d+|\d*d[\d%f])\S*(?: ?[-+*×/] ?\S+)*)"
    rf"(?: (?P<clauses>{_CLAUSE}.*))?",
    re.IGNORECASE,
)
_REACH_FIRST = re.compile(r" (ranged|melee) (\d\S*|d[\d%f]\S*)", re.IGNORECASE)


class PlainEquipment(ListedWeapons[Character, Rules]):
    attack_example = "Cudgel 1d6"

    def read_attack(self, character: Character, text: str) -> Character:
        text, natural = nature_in(text)
        found = _NAME_AND_DAMAGE.fullmatch(_REACH_FIRST.sub(r" \2 \1", text))
        if not found:
            raise Refusal("An attack is a name, and then its dice or a number: attack Cudgel 1d6.")
        parse_amount(found["damage"])  # It refuses what is no amount.

        valued, flags = ("bonus", "cost", "type", "skill"), ("ranged", "melee")
        clauses = syntax.clauses(found["clauses"] or "", valued, flags, last="skill")
        weapon = Weapon(
            damage=found["damage"],
            ranged="ranged" in clauses,
            bonus=parsing.number("bonus", clauses.get("bonus", "0"), -MOST_BONUS, MOST_BONUS),
            cost=self._cost(clauses.get("cost", "0")),
            type=names.find(clauses["type"], self.rules.meters, "meter") if "type" in clauses else None,
            skill=self._skill(clauses["skill"]) if "skill" in clauses else None,
        )
        return with_attack(character, found["name"], weapon, natural=natural)

    def _cost(self, text: str) -> int:
        cost = parsing.number("cost", text, 0, MOST_COST)
        if cost and not self.rules.procedures.spendable:
            raise Refusal(f"{self.rules.name} has no meter to pay a cost with.")
        return cost

    def _skill(self, text: str) -> str:
        return names.exact(text, self.rules.names_on_a_sheet()) or label(text)
