"""The weapons of a game from a file, whose figures are written on the sheet."""

import re

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.dice.notation import parse_amount
from rules.plain.character import MOST_BONUS, MOST_COST, Character, Weapon
from rules.plain.game_file import Rules
from rules.sheets import syntax, wound_riders
from rules.sheets.listed_attacks import ListedWeapons, nature_in, with_attack

_VALUED = ("bonus", "cost", "type", "skill")
# The name is as short as it can be, so that all of “1d6 + 2” is the damage.
_NAME_AND_DAMAGE = r"(?i)(?P<name>.*?[^ :=])[ :=]+(?P<damage>[-+(]*(?:\d+|\d*d[\d%f])\S*(?: ?[-+*×/] ?\S+)*)"
_REACH_FIRST = re.compile(r" (ranged|melee) (\d\S*|d[\d%f]\S*)", re.IGNORECASE)


class PlainEquipment(ListedWeapons[Character, Rules]):
    attack_example = "Cudgel 1d6"

    def read_attack(self, character: Character, text: str) -> Character:
        text, rider = wound_riders.taken_off(text)
        text, natural = nature_in(text)
        tags = self.rules.attack.tags if self.rules.attack else ()
        flags = ("ranged", "melee", "thrown", *tags)
        pattern = rf"{_NAME_AND_DAMAGE}(?: (?P<clauses>(?:{'|'.join(_VALUED + flags)})\b.*))?"
        found = re.fullmatch(pattern, _REACH_FIRST.sub(r" \2 \1", text))
        if not found:
            after = names.listing(flags + _VALUED, "or")
            raise Refusal(f"An attack is a name, then its dice or a number, and then perhaps {after}.")
        if re.search(r"[^\W\d]{3}", found["damage"]):
            raise Refusal("A weapon's damage is only dice and numbers. The game's own formula adds any figure.")
        parse_amount(found["damage"])  # It refuses what is no amount.

        clauses = syntax.clauses(found["clauses"] or "", _VALUED, flags, last="skill")
        weapon = Weapon(
            damage=found["damage"],
            ranged="ranged" in clauses or "thrown" in clauses,
            thrown="thrown" in clauses,
            on_wound=wound_riders.checked(rider, self.rules.vocabulary),
            tags=tuple(tag for tag in tags if tag in clauses),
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
