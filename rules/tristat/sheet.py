"""Reading and writing a Tri-Stat sheet."""

import re
from dataclasses import replace
from typing import ClassVar, cast

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.basics.models import label, load_toml
from rules.core import model, packs
from rules.core.model import MOST_ITEMS, MOST_SKILLS, Slot, load_abilities, load_templates
from rules.core.steps import Line, total
from rules.sheets import kit, syntax
from rules.sheets.listed_attacks import ListedAttacks, nature_in, nature_word, with_attack
from rules.sheets.syntax import Entry
from rules.tristat.character import (
    ATTRIBUTES,
    DERIVED,
    MOST_LEVEL,
    STATS,
    USUAL_SKILLS,
    AttackType,
    Character,
    Derived,
    Thing,
    Weapon,
)
from rules.tristat.harm import attack_value, damage_parts

_MOVEMENT = ("fly", "flight", "glide", "tunnel", "teleport")
_ATTACK = re.compile(r"(.*?[^ :=])[ :=]+(ranged|close|melee|mental)[ :=]+(\d+)(?: (.*))?", re.IGNORECASE)
_ARMOUR = r"armou?r(?=[\s:=]+[^\W\d])"  # With a name after it, and so not the Attribute.
_KIND_LAST = re.compile(r" (\d+) (ranged|close|melee|mental)\b", re.IGNORECASE)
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


class TriStatSheets(ListedAttacks[Character]):
    character_type = Character
    example = "Body 7, Mind 5, Soul 8, Ranged Attack 1, Armor 3, attack Pistol ranged 10"
    bundled = load_abilities(__package__)
    templates, about_templates = load_templates(__package__)
    starters = load_toml(__package__, "starters.toml")
    attack_example = "Pistol ranged 10"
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

    def known_names(self, character: Character) -> list[str]:
        return [*STATS, *USUAL_SKILLS, *ATTRIBUTES, *DERIVED, *_OTHER_NAMES, *_BRITISH]

    def precedence(self, entry: Entry) -> int:
        """A total has to wait for all that it is worked out from."""
        if derived := _derived_in(entry):
            return 2 + 2 * DERIVED.index(derived[0])
        if entry.after("attacks?", "weapons?") and re.search(r"(?i)\d total\b", entry.text):
            # After the combat values, and before Close Dodge, which depends on having a weapon.
            return 1 + 2 * DERIVED.index("Close Dodge")
        return 1 if entry.after("focused damage") else 0

    def _without_descriptions(self, sheet: str) -> str:
        sheet = _SHOWN_ATTACK.sub(_as_typed, _SHOWN_JUMP.sub("", sheet))
        sheet = _SHOWN_MOVEMENT.sub(lambda found: found[1] + found[2].replace(" · ", ", move "), sheet)
        for group in _SHEET_GROUPS.values():
            # A whole line of them is totals, however small or negative.
            shown = " · ".join(rf"{name} (-?\d+)" for name in group)
            totals = " · ".join(rf"{name} total \{place}" for place, name in enumerate(group, 1))
            sheet = re.sub(shown, totals, sheet)
        return sheet

    def _read(self, character: Character, entry: Entry, before: Character) -> Character:
        sheet = character.sheet
        if found := _USES.fullmatch(entry.text):
            skill = names.exact(found[1], [*sheet.skills, *USUAL_SKILLS]) or label(found[1])
            stats = syntax.put(
                sheet.skill_stats, skill, names.find(found[2], STATS, "statistic"), MOST_SKILLS, "skills"
            )
            return character.with_sheet(skill_stats=stats)
        if _derived_in(entry):  # Attack Combat Value starts like an attack.
            return _read_figures(character, entry)
        if (text := entry.after("attacks?", "weapons?")) is not None:
            return _with_attack(character, text)
        if (text := entry.after(_ARMOUR)) is not None:
            return self._with_armour(character, *Entry(text).split(), before)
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
            if names.exact(Entry(text).split("1")[0], STATS):  # Other games call the statistics attributes.
                return _read_figures(character, Entry(text))
            return _with_attribute(character, *Entry(text).split("1"))
        return _read_figures(character, entry)

    def _with_armour(self, character: Character, name: str, level: str, before: Character) -> Character:
        """A player's character keeps what they wore before this edit."""
        suit = Thing(name=packs.new(character, name).name, armour=parsing.number(name, level, 1, MOST_LEVEL))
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
        return "armour" if isinstance(thing, Thing) and thing.armour else super().slot_of(character, thing)

    def in_the_way(self, character: Character, thing: model.Thing) -> list[model.Thing]:
        """A character wears one suit at a time."""
        worn = character.sheet.worn if self.slot_of(character, thing) == "armour" else []
        return list(dict.fromkeys([*worn, *super().in_the_way(character, thing)]))

    def entry_for(self, spare: model.Thing) -> tuple[str, str] | None:
        assert isinstance(spare, Thing)  # noqa: S101
        if spare.attack:
            nature = " carried" if spare.attack.seems_natural(spare.name) else ""
            return f"attack {spare.name}", _as_text(spare.attack) + nature
        return (f"armour {spare.name}", str(spare.armour)) if spare.armour else None

    def _fields(self, character: Character) -> dict[str, str]:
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
            fields[f"attack {name}"] = f"{_as_text(weapon)} {nature_word(character, name)}".strip()
        return fields | {f"armour {suit.name}": str(suit.armour) for suit in sheet.worn}

    def _sheet(self, character: Character) -> list[Line]:
        character = character.with_state(effects={})  # A boost is no part of a sheet.
        sheet, derived = character.sheet, character.derived
        lines = [Line("Stats", " · ".join(f"{stat} {sheet.stat(stat)}" for stat in STATS))]
        for title, group in _SHEET_GROUPS.items():
            lines.append(Line(title, " · ".join(f"{name} {derived[name]}" for name in group)))
        standing, running, checked = character.jumps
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
        return lines + [Line(name, _in_full(character, name)) for name in sheet.all_attacks]


def _as_text(weapon: Weapon) -> str:
    text = f"{weapon.type.lower()} {weapon.damage}"
    if weapon.drain:
        text += " drain"
    for word, value in {"cost": weapon.cost, "focused": weapon.focused, "skill": weapon.skill}.items():
        if value:
            text += f" {word} {value}"
    return text


def attack_text(character: Character, name: str) -> str:
    weapon = character.sheet.all_attacks[name]
    value, damage = total(attack_value(character, name, weapon)), total(damage_parts(character, name, weapon))
    cost = f", costs {weapon.cost} Energy" if weapon.cost else ""
    return f"{weapon.type}, AV {value}, {'drains' if weapon.drain else 'damage'} {damage}{cost}"


def _in_full(character: Character, name: str) -> str:
    """With all that a pasted sheet needs to make the same attack."""
    weapon, text = character.sheet.all_attacks[name], attack_text(character, name)
    if weapon.focused:
        text += f", focused {weapon.focused}"
    if weapon.skill:
        text += f", uses {weapon.skill}"
    return names.joined(text, nature_word(character, name))


def _as_typed(shown: re.Match[str]) -> str:
    text = f"attack {shown['name']} {shown['kind']} {shown['damage']} total"
    if shown["harm"] == "drains":
        text += " drain"
    if shown["cost"]:
        text += f" cost {shown['cost']}"
    return text + shown["more"].replace(", uses", " skill").replace(",", "")


def _derived_in(entry: Entry) -> tuple[Derived, str] | None:
    """The derived value that it is for, and “bonus” or “total” if it says which."""
    found = _DERIVED_ENTRY.fullmatch(entry.text)
    if found and (derived := names.exact(found[1], DERIVED, _OTHER_NAMES)):
        return derived, (found[2] or "").lower()
    return None


def _with_attack(character: Character, text: str) -> Character:
    sheet = character.sheet
    text, natural = nature_in(text)
    name, weapon, is_total = _read_attack(text)
    name = names.exact(name, sheet.all_attacks) or name
    if is_total:
        bonuses = total(damage_parts(character, name, weapon)) - weapon.damage
        weapon = weapon.but(damage=within("Damage without its bonuses", weapon.damage - bonuses, 0, 1000))
        if weapon == sheet.all_attacks.get(name):  # Such as Unarmed, which every sheet shows.
            return character
    return with_attack(character, name, weapon, natural=natural)


def _read_attack(text: str) -> tuple[str, Weapon, bool]:
    """Its name, its figures, and whether its damage is the total."""
    found = _ATTACK.fullmatch(text) or _ATTACK.fullmatch(_KIND_LAST.sub(r" \2 \1", text, count=1))
    if not found:
        raise Refusal(
            "An attack is a name, then ranged, close or mental, then its damage: attack Pistol ranged 10."
        )
    name, kind, damage, rest = found.groups()
    rest, is_total = re.subn(r"(?i)^total(?: |$)", "", rest or "")
    clauses = syntax.clauses(rest, ("cost", "focused", "skill"), ("drain",))
    skill = clauses.get("skill")
    weapon = Weapon(
        type=cast(AttackType, kind.capitalize().replace("Melee", "Close")),
        damage=parsing.number("Damage", damage, 0, 1000),
        skill=None if skill is None else names.exact(skill, USUAL_SKILLS) or label(skill),
        cost=parsing.number("cost", clauses.get("cost", "0"), 0, 1000),
        focused=parsing.number("focused", clauses.get("focused", "0"), 0, MOST_LEVEL),
        drain="drain" in clauses,
    )
    return name, weapon, bool(is_total)


def _with_focus(character: Character, text: str) -> Character:
    attacks = character.sheet.all_attacks
    if leading := re.fullmatch(r"(\d+) \(?(.+?)\)?", text):
        text = f"{leading[2]} {leading[1]}"
    if parsing.integer(text) is not None:
        raise Refusal("Focused Damage belongs to one attack. Name it: Focused Damage Pistol 1.")
    name, level = Entry(text).split("1")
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


def _read_figures(character: Character, entry: Entry) -> Character:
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
            return _with_derived(character, derived, value, mark, dashed=entry.dashed)
    others = (*STATS, *ATTRIBUTES, *DERIVED, "Focused Damage")
    return character.with_sheet(skills=syntax.put_skill(sheet.skills, entry, USUAL_SKILLS, others, 6))


def _with_derived(character: Character, name: Derived, value: str, mark: str, *, dashed: bool) -> Character:
    others = {other: bonus for other, bonus in character.sheet.bonuses.items() if other != name}
    worked_out = character.with_sheet(bonuses=others).derived.get(name)
    if dashed and parsing.integer(value) != worked_out:
        raise Refusal(f"The dash could be a minus. Write “{name} total {value}” or “{name} -{value}”.")
    word = "flat bonus" if name == "Energy" else "bonus"  # Energy Bonus is an Attribute.
    bonuses = character.sheet.bonuses | {
        name: syntax.bonus(name, value, mark, worked_out=worked_out, most=1000, word=word)
    }
    return character.with_sheet(bonuses={name: bonus for name, bonus in bonuses.items() if bonus})
