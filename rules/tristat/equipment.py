"""Tri-Stat's weapons and armour, whose figures are written on the sheet."""

import re
from typing import cast

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.basics.models import label
from rules.core import model, packs
from rules.core.model import Slot
from rules.core.steps import total
from rules.sheets import syntax, wound_riders
from rules.sheets.listed_attacks import ListedWeapons, nature_in, with_attack
from rules.tristat.attacks import damage_parts
from rules.tristat.character import MOST_LEVEL, USUAL_SKILLS, AttackType, Character, Thing, Weapon
from rules.tristat.game_file import VOCABULARY, Rules

_ATTACK = re.compile(
    r"(?P<name>.*?[^ :=])[ :=]+(?P<kind>ranged|close|melee|mental)[ :=]+(?P<damage>\d+)(?: (?P<rest>.*))?",
    re.IGNORECASE,
)
_KIND_LAST = re.compile(r" (?P<damage>\d+) (?P<kind>ranged|close|melee|mental)\b", re.IGNORECASE)


class TriStatEquipment(ListedWeapons[Character, Rules]):
    attack_example = "Pistol ranged 10"

    def read_attack(self, character: Character, text: str) -> Character:
        attacks = character.sheet.all_attacks
        text, rider = wound_riders.taken_off(text)
        text, natural = nature_in(text)
        name, weapon, is_total = _read_attack(text)
        weapon = weapon.but(on_wound=wound_riders.checked(rider, VOCABULARY))
        name = names.exact(name, attacks) or name
        if is_total:
            bonuses = total(damage_parts(self.rules, character, name, weapon)) - weapon.damage
            damage = within("Damage without its bonuses", weapon.damage - bonuses, 0, 1000)
            weapon = weapon.but(damage=damage)
            if weapon == attacks.get(name):  # Such as Unarmed, which every sheet shows.
                return character
        return with_attack(character, name, weapon, natural=natural)

    def with_armour(self, character: Character, name: str, level: str, before: Character) -> Character:
        """Put a suit on in place of any other. A player's character keeps what they wore before this edit."""
        spelling = packs.new(character, name).name
        suit = Thing(name=spelling, armour=parsing.number(name, level, 1, MOST_LEVEL))
        character = packs.with_figures_of(character, suit)
        if suit.name in character.sheet.in_use("armour"):
            return character
        for thing in self.in_the_way(character, suit):
            if thing in before.sheet.pack and not character.npc:
                character, _ = self.stow(character, thing)
            else:
                character = packs.take(character, thing)
        return packs.put_in_use(character, suit.but(used_as="armour"))

    def slot_of(self, character: Character, thing: model.Thing) -> Slot | None:
        if isinstance(thing, Thing) and thing.armour:
            return "armour"
        return super().slot_of(character, thing)

    def in_the_way(self, character: Character, thing: model.Thing) -> list[model.Thing]:
        """List the things that it would replace. A character wears one suit at a time."""
        worn = character.sheet.worn if self.slot_of(character, thing) == "armour" else []
        return list(dict.fromkeys([*worn, *super().in_the_way(character, thing)]))

    def entry_for(self, spare: model.Thing) -> tuple[str, str] | None:
        assert isinstance(spare, Thing)  # noqa: S101
        if spare.attack:
            nature = " carried" if spare.attack.seems_natural(spare.name) else ""
            return f"attack {spare.name}", as_typed(spare.attack) + nature
        if spare.armour:
            return f"armour {spare.name}", str(spare.armour)
        return None


def as_typed(weapon: Weapon) -> str:
    """Write an attack's figures as they are typed after its name, as in “ranged 10 cost 5”."""
    text = f"{weapon.type.lower()} {weapon.damage}"
    if weapon.drain:
        text += " drain"
    for word, value in {"cost": weapon.cost, "focused": weapon.focused, "skill": weapon.skill}.items():
        if value:
            text += f" {word} {value}"
    if weapon.thrown:
        text += " thrown"
    return text + weapon.rider_text


def _match_attack(text: str) -> re.Match[str] | None:
    """Match an attack whose kind comes before its damage, or else after it."""
    if found := _ATTACK.fullmatch(text):
        return found
    kind_first = _KIND_LAST.sub(r" \g<kind> \g<damage>", text, count=1)
    return _ATTACK.fullmatch(kind_first)


def _read_attack(text: str) -> tuple[str, Weapon, bool]:
    """Give an attack's name, its figures, and whether its damage is the total."""
    found = _match_attack(text)
    if not found:
        raise Refusal(
            "An attack is a name, then ranged, close or mental, then its damage: attack Pistol ranged 10."
        )
    rest, is_total = re.subn(r"(?i)^total(?: |$)", "", found["rest"] or "")
    clauses = syntax.clauses(rest, valued=("cost", "focused", "skill"), flags=("drain", "thrown"))
    damage = parsing.number("Damage", found["damage"], 0, 1000)
    skill = clauses.get("skill")
    if skill is not None:
        skill = names.exact(skill, USUAL_SKILLS) or label(skill)
    weapon = Weapon(
        type=cast(AttackType, found["kind"].capitalize().replace("Melee", "Close")),
        damage=damage,
        skill=skill,
        cost=parsing.number("cost", clauses.get("cost", "0"), 0, 1000),
        focused=parsing.number("focused", clauses.get("focused", "0"), 0, MOST_LEVEL),
        drain="drain" in clauses,
        thrown="thrown" in clauses,
    )
    if weapon.thrown and weapon.type != "Ranged":
        raise Refusal("Only a ranged attack can be thrown.")
    return found["name"], weapon, bool(is_total)
