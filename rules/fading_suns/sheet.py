"""Reading and writing a Fading Suns sheet."""

import re
from typing import ClassVar, cast

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.basics.models import label
from rules.core import packs
from rules.core.model import Slot, Thing
from rules.core.steps import Line
from rules.fading_suns import points
from rules.fading_suns.character import (
    SPECIES,
    STARTING_ABILITY,
    TRAIT_COSTS,
    Character,
    shield_name,
    starting_skill,
)
from rules.fading_suns.equipment import FadingSunsEquipment, find_gear
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED
from rules.fading_suns.tables import NATURAL_SKILLS, STAT_ALIASES, STAT_GROUPS, STATS, USUAL_SKILLS, Stat
from rules.sheets import kit, syntax
from rules.sheets.effect_text import REACHES, Vocabulary
from rules.sheets.interface import Sheets
from rules.sheets.syntax import SheetEntry

_TRAITS: kit.TraitKinds = {
    **kit.TRAITS,
    "power": ("(?:occult )?powers?", "Occult Powers"),
    "occult": ("occult(?: ranks?)?", "Occult"),
    "benefice": ("benefices?", "Benefices"),
    "blessing": ("blessings?", "Blessings"),
    "action": ("(?:combat )?actions?", "Combat Actions"),
}
_OCCULT = ("Psi", "Theurgy")
_POOLS = {
    "wyrd": "wyrd",
    "shield": "shield",
    "energyshield": "shield",
    "energyshields": "shield",
    "shields": "shield",
    "wyrdpoints": "wyrd",
}
_KEYWORDS = ("species", "Vitality", "Wyrd", "shield", "weapon", "armour", *TRAIT_COSTS)
_STAT_PART = re.compile(r"(.+?)(?: (rank|ability))?(?: (bonus|total))?", re.IGNORECASE)
_SPECIES_WORDS = ("species", "race")
# What a sheet shows after a weapon or armour.
_DESCRIPTION = re.compile(
    r" \(\d+\) \d+(?: \w+)?(?:, (?:Rate \w+|size \w+|(?:Goal|Dex|Vigor) [+−-]\d+|\d+ shots?|RNG \d+ m|\w+ bands"
    r"|jams|natural|carried|leaks|burns out|area|only against \w+))*(?=\s*(?:[,;]|$))",
    re.MULTILINE,
)
# A shown sheet starts with the species and its points.
_POINTS = re.compile(
    r"(?:^|(?<=[,;]))(?! ?(?i:notes?)\b)(?P<species>[^,;\n]{1,60}?) -?\d+ points?"
    r"(?: of \d+|, \d+ over the budget of \d+)?(?=[ \r]*(?:[,;]|$))(?=(?P<shown>[\s,;*]+Physical\b)?)",
    re.MULTILINE,
)


class FadingSunsSheets(Sheets[Character, Rules]):
    equipment: FadingSunsEquipment
    character_type = Character
    usual_skills = USUAL_SKILLS
    trait_kinds = _TRAITS

    guide: ClassVar = {
        "species Vorox": "Human, unless you say",
        "Dexterity 3/7": "A statistic's Rank and Ability. One number is the Ability",
        "Shoot 6, Lockpicking 2": "Any skill, from 0 to 10",
        "weapon Medium Revolver, armour Synthsilk": "From the lists of Guns, Melee weapons and Armour",
        "Wyrd 4, shield 10": "The Wyrd pool, and an energy shield's charges",
        "occult Psi 2, blessing Handsome 1, benefice Rank 3, action Feint 2": "With their levels",
        **kit.GUIDE,
    }
    unlikely_skills: ClassVar = {
        **dict.fromkeys(["agility", "agi"], "The statistic here is Dexterity."),
        **dict.fromkeys(["intelligence", "int", "intellect"], "The statistic here is Wits."),
        **dict.fromkeys(["constitution", "con", "stamina"], "The statistic here is Endurance."),
        **dict.fromkeys(["charisma", "cha"], "The statistic here is Presence."),
        **dict.fromkeys(["hp", "hitpoints", "health"], "Wounds here are resisted with Vitality."),
        "rank": "For a title, put “benefice” before it. A statistic's Rank goes as in “Strength Rank 3”.",
    }
    keywords = (*_SPECIES_WORDS, "weapons?", "armou?rs?")

    vocabulary = Vocabulary(
        tested=(*STATS, *USUAL_SKILLS, "Vitality"),
        healed=("DMG", "Pain", "Bleed", "Wyrd", "Shield"),
        reaches=REACHES,
        counts_actions=True,
        aliases={**STAT_ALIASES, "totaldmg": "DMG", "damage": "DMG", "shock": "Vitality"},
    )

    def value_of(self, character: Character, name: str) -> int | None:
        sheet = character.sheet
        if skill := names.exact(name, [*sheet.skills, *self.usual_skills]):
            return sheet.skill(skill)
        if stat := names.exact(name, STATS, STAT_ALIASES):
            return sheet.ability(stat)
        return None

    def points_spent(self, character: Character) -> Line:
        return points.line_for_spending(self.rules.house, character)

    def unspent(self, character: Character) -> int | None:
        return points.unspent(self.rules.house, character)

    def with_experience(self, before: Character, after: Character) -> Character:
        return points.with_experience(before, after)

    def require_known(self, character: Character) -> None:
        self.rules.carried(character)  # It refuses a weapon that isn't listed.
        if self.equipment.has_two_suits(character):
            raise Refusal("A character wears one suit of armour at a time.")

    def own_lines(self, character: Character) -> list[Line]:
        sheet, house = character.sheet, self.rules.house
        lines = [points.line(house, character)]
        for group, stats in STAT_GROUPS.items():
            figures = [f"{stat} {sheet.rank(stat)}/{sheet.ability(stat)}" for stat in stats]
            lines.append(Line(group, " · ".join(figures)))
        lines.append(Line("Vitality", f"{character.vitality_rank(house)}/{character.vitality_ability}"))
        best_first = sorted({*NATURAL_SKILLS, *sheet.skills}, key=lambda name: (-sheet.skill(name), name))
        lines.append(Line("Skills", " · ".join(f"{name} {sheet.skill(name)}" for name in best_first)))
        for pool, size in (("Wyrd", sheet.wyrd), ("Shield", sheet.shield)):
            if size:
                lines.append(Line(pool, str(size)))
        for piece in self.rules.carried(character) + self.rules.worn(character):
            lines.append(Line(piece.name, str(piece)))
        return lines

    def known_names(self, character: Character) -> list[str]:
        figures = (*STATS, *STAT_ALIASES, "Vitality", "Vit", "Vigour", *_POOLS, *_OCCULT, *USUAL_SKILLS)
        return [*figures, *SPECIES, *self.equipment.listed_things(character)]

    def precedence(self, entry: SheetEntry) -> int:
        if entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES):
            return -1
        return 1 if entry.after("vit(?:ality)?") else 0  # A total waits for Endurance.

    def _without_descriptions(self, sheet: str) -> str:
        return _DESCRIPTION.sub("", _POINTS.sub(_without_points, sheet))

    def _rewritten(self, before: Character, after: Character) -> Character:
        """A Rank that was only the old species' own follows a change of species."""
        ranks = after.sheet.ranks.items()
        kept = {
            stat: rank for stat, rank in ranks if stat in before.sheet.ranks or rank != before.sheet.rank(stat)
        }
        return after.with_sheet(ranks=kept)

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        if (text := entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES)) is not None:
            return character.with_sheet(species=_species(text))
        if names.fold(entry.text) in _POOLS:
            raise Refusal(f"It needs a figure, as in “{entry.text} 10”.")
        listed = self.equipment.catalogue_for(before)
        if (text := entry.after("weapons?")) is not None:
            name = UNARMED if names.fold(text) == "none" else find_gear(text, listed.weapons, "weapon")
            return self.equipment.with_in_use(character, name, before)
        if (text := entry.after("armou?rs?")) is not None:
            if names.fold(text) == "none":
                return self.equipment.with_taken_off(character, _used_as(character, "armour"), before)
            return self.equipment.with_in_use(character, find_gear(text, listed.armours, "armour"), before)
        items = [*listed.weapons, *listed.armours]
        if item := names.exact(entry.text, items) or names.loosely(entry.text, items):
            return self.equipment.with_in_use(character, item, before)
        if entry.after("skills?") is None and _POOLS.get(names.fold(entry.split()[0])) == "shield":
            charges = parsing.number(*entry.split(), 0, 100)
            if charges:
                return self.equipment.with_in_use(character, shield_name(charges), before)
            return packs.without(character, _used_as(character, "shield"))
        return _read_figures(character, entry, items)

    def _remove(self, character: Character, name: str) -> Character:
        sheet = character.sheet
        traits = [held for levels in sheet.traits.values() for held in levels]
        text = (
            SheetEntry(name).after("weapon", "armou?r", "skill", *(words for words, _ in _TRAITS.values()))
            or name
        )
        held = [*sheet.weapons, *sheet.armour, *sheet.skills, *traits, "armour", "shield", "Wyrd"]
        found = names.find(text, held, "entry on this sheet", {"armor": "armour"})
        if found in sheet.natural_weapons:
            return character.with_sheet(natural_weapons=tuple(n for n in sheet.natural_weapons if n != found))
        if found in sheet.weapons + sheet.armour:
            return packs.take(character, packs.named(character, found)[-1])
        if found == "armour":
            return packs.without(character, _used_as(character, "armour"))
        if found in sheet.skills:
            return character.with_sheet(skills=syntax.without(sheet.skills, found))
        if found in traits:
            return kit.remove(character, found, _TRAITS) or character
        return self._read(character, SheetEntry(f"{found} 0"), character)

    def own_fields(self, character: Character) -> dict[str, str]:
        sheet = character.sheet
        fields = {"species": sheet.species}
        fields |= {stat: f"{sheet.rank(stat)}/{sheet.ability(stat)}" for stat in STATS}
        if sheet.vitality_rank or sheet.vitality_ability:
            fields["Vitality"] = f"{sheet.vitality_rank:+}/{sheet.vitality_ability:+}"
        for name in (*NATURAL_SKILLS, *sheet.skills):
            fields[name if name in USUAL_SKILLS else f"skill {name}"] = str(sheet.skill(name))
        fields |= {name: str(size) for name, size in (("Wyrd", sheet.wyrd), ("shield", sheet.shield)) if size}
        return fields | {f"weapon {n}": "" for n in sheet.weapons} | {f"armour {n}": "" for n in sheet.armour}


def _without_points(found: re.Match[str]) -> str:
    """Above the statistics it is surely a species, even one that the game doesn't list."""
    name = found["species"]
    if found["shown"] and SheetEntry(name.strip(" *")).after(*_SPECIES_WORDS) is None:
        return f"species {name}"
    return name if found["shown"] or names.among_words(name, [*SPECIES, *_SPECIES_WORDS]) else found[0]


def _used_as(character: Character, slot: Slot) -> list[Thing]:
    return [thing for thing in character.sheet.pack if thing.used_as == slot]


def _species(text: str) -> str:
    if known := names.exact(text, SPECIES):
        return known
    if near := names.near_miss(text, SPECIES):
        raise Refusal(f"Did you mean {near}?")
    return label(text)


def _read_figures(character: Character, entry: SheetEntry, items: list[str]) -> Character:
    """An entry that ends in numbers: a statistic, Vitality, a pool or a skill."""
    if entry.after("skills?") is None:
        name, value = entry.split()
        subject, part, mark = cast(re.Match[str], _STAT_PART.fullmatch(name)).groups()
        if stat := names.exact(subject, STATS, STAT_ALIASES):
            return _with_stat(character, stat, *_rank_and_ability(part, value))
        if names.fold(subject) in {"vitality", "vit"}:
            rank, ability = _rank_and_ability(part, value)
            return _with_vitality(character, rank, ability, (mark or "").lower())
        if _POOLS.get(names.fold(name)) == "wyrd":
            return character.with_sheet(wyrd=parsing.number(name, value, 0, 100))
        if occult := names.exact(name, _OCCULT):
            return kit.with_trait(character, "occult", occult, value)
        if names.fold(name) == "vigour":
            entry = SheetEntry(f"Vigor {value}")
    skills = syntax.put_skill(
        character.sheet.skills, entry, USUAL_SKILLS, (*STATS, *SPECIES, *_KEYWORDS, *items), 10
    )
    return character.with_sheet(
        skills={n: v for n, v in skills.items() if n not in USUAL_SKILLS or v != starting_skill(n)}
    )


def _rank_and_ability(part: str | None, value: str) -> tuple[str, str]:
    """From `3/7`, `Rank 3` or `Ability 7`. A lone number is the Ability."""
    if part is None and "/" in value:
        rank, _, ability = value.partition("/")
        return rank, ability
    return (value, "") if part and part.lower() == "rank" else ("", value)


def _with_vitality(character: Character, rank: str, ability: str, mark: str) -> Character:
    sheet = character.sheet
    if rank and ability and rank[0] in "+-":  # In “+1/0”, both are bonuses.
        mark = mark or "bonus"
    if rank:
        bonus = syntax.bonus("Vitality Rank", rank, mark, worked_out=sheet.rank("Endurance"), most=20)
        character = character.with_sheet(vitality_rank=within("The bonus to Vitality Rank", bonus, -10, 10))
    if ability:
        bonus = syntax.bonus("Vitality Ability", ability, mark, worked_out=sheet.ability("Endurance"), most=20)
        character = character.with_sheet(
            vitality_ability=within("The bonus to Vitality Ability", bonus, -10, 10)
        )
    return character


def _with_stat(character: Character, stat: Stat, rank_text: str, ability_text: str) -> Character:
    sheet = character.sheet
    ranks, abilities = dict(sheet.ranks), dict(sheet.abilities)
    if rank_text:
        ranks[stat] = parsing.number(f"{stat} Rank", rank_text, 1, 6)
    if ability_text:
        abilities[stat] = parsing.number(f"{stat} Ability", ability_text, 1, 10)
    return character.with_sheet(
        ranks={name: rank for name, rank in ranks.items() if rank != sheet.starting_rank(name)},
        abilities={name: ability for name, ability in abilities.items() if ability != STARTING_ABILITY},
    )
