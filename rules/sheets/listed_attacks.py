"""Sheets with no gear list, where players write their own attacks."""

from collections.abc import Iterable
from typing import Any, ClassVar

from rules.core import names
from rules.core.errors import Refusal, Remedy
from rules.core.model import MOST_ITEMS, Character
from rules.core.requests import Attack
from rules.core.results import C
from rules.sheets import syntax
from rules.sheets.interface import Sheets
from rules.sheets.syntax import Entry


class ListedAttacks(Sheets[C]):
    attack_example: ClassVar[str]
    keywords: ClassVar[tuple[str, ...]] = ("attacks?", "weapons?")

    def _check(self, character: C, before: C) -> None:
        """An attack whose skill is a slip for one on the sheet would be rolled at +0 without a word."""
        skills = [*character.sheet.skills, *self.usual_skills]
        for name, attack in _attacks(character).items():
            if attack.skill and attack != _attacks(before).get(name) and not names.exact(attack.skill, skills):
                near = names.near_miss(attack.skill, skills) or next(
                    iter(names.containing(attack.skill, skills)), None
                )
                if near:
                    raise Refusal(
                        f"{name} uses {attack.skill}, which isn't on the sheet. Did you mean {near}? "
                        f"If not, add “skill {attack.skill} 0”."
                    )

    def equip(self, character: C, item: str) -> C:
        attack = syntax.plain(item).replace(",", " ").replace(";", " ")
        try:
            return self._read(character, Entry(f"attack {attack}"), character)
        except Refusal:
            raise Refusal(
                f"This game has no gear list, so give the whole attack, as in “{self.attack_example}”."
            ) from None

    def unequip(self, character: C, item: str) -> C:
        return self._remove(character, item)

    def equipment(self, character: C) -> list[str]:
        """An attack with a cost is a power, and stays with its owner."""
        return [name for name, attack in _attacks(character).items() if not attack.cost and name != "Unarmed"]

    def has_room_for(self, character: C, name: str) -> bool:
        return names.exact(name, _attacks(character)) is None

    def name_for_copy(self, giver: C, taker: C, name: str) -> str:
        """One whose figures differ from those of the taker's own gets a number, so that they aren't lost."""
        own, called, number = _attacks(taker), name, 1
        while (taken := names.exact(called, own)) and own[taken] != _attacks(giver)[name]:
            number += 1
            called = f"{name[: names.LONGEST_NAME - 3]} {number}"
        return taken or called

    def copy_equipment(self, giver: C, taker: C, name: str) -> C:
        called, attack = self.name_for_copy(giver, taker, name), _attacks(giver)[name]
        return taker.with_sheet(attacks=syntax.put(_attacks(taker), called, attack, MOST_ITEMS, "attacks"))


def _attacks(character: Character) -> dict[str, Any]:
    return dict(getattr(character.sheet, "attacks", {}))


def pick_attack(attacker: Character, request: Attack, listed: Iterable[str], last: str | None) -> str:
    """The attack named, or else the last one used, or else the first on the sheet."""
    listed = list(listed)
    if not listed:
        raise Refusal(f"{attacker.name} has no attacks.", Remedy.ADD_AN_ATTACK)
    if request.weapon:
        return names.find(request.weapon, listed, f"attack on {attacker.name}'s sheet")
    if last is not None and last in listed:
        return last
    return listed[0]
