"""Reading and writing a Fading Suns sheet."""

import re
from collections.abc import Mapping
from typing import ClassVar

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core import packs
from rules.core.model import Slot, Thing
from rules.core.steps import Line
from rules.fading_suns import points, sheet_figures
from rules.fading_suns.character import SPECIES, Character, shield_name
from rules.fading_suns.equipment import FadingSunsEquipment, find_gear
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED
from rules.fading_suns.tables import NATURAL_SKILLS, STAT_ALIASES, STAT_GROUPS, STATS, USUAL_SKILLS
from rules.sheets import kit, removal, syntax
from rules.sheets.equipment import Equipment
from rules.sheets.interface import Sheets
from rules.sheets.syntax import SheetEntry

_TRAITS: kit.TraitKinds = {
    **kit.TRAITS,
    "power": kit.TraitKind("(?:occult )?powers?", "Occult Powers"),
    "occult": kit.TraitKind("occult(?: ranks?)?", "Occult"),
    "benefice": kit.TraitKind("benefices?", "Benefices"),
    "blessing": kit.TraitKind("blessings?", "Blessings"),
    "action": kit.TraitKind("(?:combat )?actions?", "Combat Actions"),
}
_USES = re.compile(r"(?:skill )?(?P<skill>.+?)(?P<level> \d+)? uses (?P<stat>\w+)", re.IGNORECASE)
_SPECIES_WORDS = ("species", "race")
# What a sheet shows after a weapon or armour.
_DESCRIPTION = re.compile(
    r" \(\d+\) \d+(?: \w+)?(?:, (?:Rate \w+|size \w+|(?:Goal|Dex|Vigor) [+−-]\d+|\d+ shots?|RNG \d+ m|\w+ bands"
    r"|jams|natural|carried|leaks|burns out|area|only against \w+|thrown"
    r"|skill [^,;\n]*[^,;\d\s]|on wound [^,;\n]+))*(?=\s*(?:[,;]|$))",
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

    guide: Mapping[str, str] = {
        "species Vorox": "Human, unless you say",
        "Dexterity 3/7": "A statistic's Rank and Ability. One number is the Ability",
        "Shoot 6, Lockpicking 2": "Any skill, from 0 to 10",
        "Etiquette uses Presence": "The statistic at which a skill's Ante starts",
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

    def __init__(self, rules: Rules, equipment: Equipment[Character, Rules]) -> None:
        super().__init__(rules, equipment)
        self.vocabulary = rules.vocabulary

    def value_of(self, character: Character, name: str) -> int | None:
        sheet = character.sheet
        if skill := names.exact(name, [*sheet.skills, *self.usual_skills]):
            return sheet.skill(skill)
        if stat := names.exact(name, STATS, STAT_ALIASES):
            return sheet.ability(stat)
        return None

    def points_spent(self, character: Character) -> Line:
        return points.line_for_spending(self.rules, character)

    def unspent(self, character: Character) -> int | None:
        return points.unspent(self.rules, character)

    def with_experience(self, before: Character, after: Character) -> Character:
        return points.with_experience(self.rules, before, after)

    def fitted(self, character: Character) -> Character:
        """A weapon or armour that these rules lack stays, as a plain thing."""
        listed = self.rules.catalogue(character.sheet.homebrew)
        for thing in character.sheet.pack:
            is_lacking = thing.used_as == "weapon" and thing.name not in listed.weapons
            if is_lacking or (thing.used_as == "armour" and thing.name not in listed.armours):
                character, _ = self.equipment.stow(character, thing)
        natural = tuple(name for name in character.sheet.natural_weapons if name in listed.weapons)
        return character.with_sheet(natural_weapons=natural)

    def require_known(self, character: Character) -> None:
        self.rules.carried(character)  # It refuses a weapon that isn't listed.
        if self.equipment.has_two_suits(character):
            raise Refusal("A character wears one suit of armour at a time.")

    def own_lines(self, character: Character) -> list[Line]:
        sheet, house = character.sheet, self.rules.house
        lines = [points.line(self.rules, character)]
        for group, stats in STAT_GROUPS.items():
            figures = [f"{stat} {sheet.rank(stat)}/{sheet.ability(stat)}" for stat in stats]
            lines.append(Line(group, " · ".join(figures)))
        lines.append(Line("Vitality", f"{character.vitality_rank(house)}/{character.vitality_ability}"))
        best_first = sorted({*NATURAL_SKILLS, *sheet.skills}, key=lambda name: (-sheet.skill(name), name))
        levels = [f"{name} {sheet.skill(name)}" for name in best_first]
        stats_used = [f"{name} uses {stat}" for name, stat in sheet.skill_stats.items()]
        lines.append(Line("Skills", " · ".join(levels + stats_used)))
        for pool, size in (("Wyrd", sheet.wyrd), ("Shield", sheet.shield)):
            if size:
                lines.append(Line(pool, str(size)))
        for gear in self.rules.carried(character) + self.rules.worn(character):
            lines.append(Line(gear.name, str(gear)))
        return lines

    def known_names(self, character: Character) -> list[str]:
        figures = (
            *STATS,
            *STAT_ALIASES,
            "Vitality",
            "Vit",
            "Vigour",
            *sheet_figures.POOLS,
            *sheet_figures.OCCULT,
            *USUAL_SKILLS,
        )
        return [*figures, *SPECIES, *self.equipment.listed_things(character)]

    def precedence(self, entry: SheetEntry) -> int:
        if entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES):
            return -1
        return 1 if entry.after("vit(?:ality)?") else 0  # A total waits for Endurance.

    def _without_descriptions(self, sheet: str) -> str:
        sheet = _POINTS.sub(_without_points, sheet)
        return _DESCRIPTION.sub("", sheet)

    def _rewritten(self, before: Character, after: Character) -> Character:
        """Let a Rank that was only the old species' own follow a change of species."""
        kept = {}
        for stat, rank in after.sheet.ranks.items():
            came_with_the_species = stat not in before.sheet.ranks and rank == before.sheet.rank(stat)
            if not came_with_the_species:
                kept[stat] = rank
        return after.with_sheet(ranks=kept)

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        species = entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES)
        if species is not None:
            return character.with_sheet(species=_species(species))
        if found := _USES.fullmatch(entry.text):
            if found["level"]:
                character = self._read(character, SheetEntry(found["skill"] + found["level"]), before)
            return sheet_figures.with_stat_for_skill(character, found["skill"], found["stat"])
        if names.fold(entry.text) in sheet_figures.POOLS:
            raise Refusal(f"It needs a figure, as in “{entry.text} 10”.")
        weapon = entry.after("weapons?")
        if weapon is not None:
            return self._with_weapon(character, weapon, before)
        armour = entry.after("armou?rs?")
        if armour is not None:
            return self._with_armour(character, armour, before)
        listed = self.equipment.listed_things(before)
        if gear := names.exact(entry.text, listed) or names.in_any_order(entry.text, listed):
            return self.equipment.with_in_use(character, gear, before)
        if entry.after("skills?") is not None:
            return sheet_figures.with_skill(character, entry, listed)
        name, value = entry.split()
        if sheet_figures.POOLS.get(names.fold(name)) == "shield":
            return self._with_shield(character, parsing.number(name, value, 0, 100), before)
        return sheet_figures.read(character, entry, listed)

    def _with_weapon(self, character: Character, text: str, before: Character) -> Character:
        listed = self.equipment.catalogue_for(before).weapons
        name = UNARMED if names.fold(text) == "none" else find_gear(text, listed, "weapon")
        return self.equipment.with_in_use(character, name, before)

    def _with_armour(self, character: Character, text: str, before: Character) -> Character:
        listed = self.equipment.catalogue_for(before).armours
        if names.fold(text) == "none":
            return self.equipment.with_taken_off(character, _used_as(character, "armour"), before)
        return self.equipment.with_in_use(character, find_gear(text, listed, "armour"), before)

    def _with_shield(self, character: Character, charges: int, before: Character) -> Character:
        if charges:
            return self.equipment.with_in_use(character, shield_name(charges), before)
        return packs.without(character, _used_as(character, "shield"))

    def _removable(self, character: Character) -> dict[str, list[str]]:
        sheet = character.sheet
        armour = [*sheet.armour, "shield"] if sheet.shield else [*sheet.armour]
        return {"weapon": [*sheet.weapons], "armour": armour, "skill": [*sheet.skills, *sheet.skill_stats]}

    def _remove(self, character: Character, name: str) -> Character:
        sheet = character.sheet
        # These can be removed whether or not the sheet has them.
        general = ["armour", "Wyrd"] if sheet.shield else ["armour", "shield", "Wyrd"]
        held: removal.Held = {"entry": general, **self._removable(character), **sheet.traits}
        kind, found = removal.find(name, held, "entry on this sheet")

        if kind == "skill":
            skill_stats = syntax.without(sheet.skill_stats, names.exact(found, sheet.skill_stats) or "")
            return character.with_sheet(skills=syntax.without(sheet.skills, found), skill_stats=skill_stats)
        if kind in sheet.traits:
            return kit.without_trait(character, kind, found)
        if found in sheet.natural_weapons:
            kept = tuple(weapon for weapon in sheet.natural_weapons if weapon != found)
            return character.with_sheet(natural_weapons=kept)
        if found in sheet.weapons + sheet.armour:
            (in_use,) = (thing for thing in packs.named(character, found) if thing.used_as)
            return packs.take(character, in_use)
        if found == "armour":
            return packs.without(character, _used_as(character, "armour"))
        # That leaves the shield and Wyrd, which go when they are set to 0.
        return self._read(character, SheetEntry(f"{found} 0"), before=character)

    def own_fields(self, character: Character) -> dict[str, str]:
        sheet = character.sheet
        fields = {"species": sheet.species}
        for stat in STATS:
            fields[stat] = f"{sheet.rank(stat)}/{sheet.ability(stat)}"
        if sheet.vitality_rank or sheet.vitality_ability:
            fields["Vitality"] = f"{sheet.vitality_rank:+}/{sheet.vitality_ability:+}"
        skills = {name: sheet.skill(name) for name in (*NATURAL_SKILLS, *sheet.skills)}
        fields |= syntax.level_fields(skills, keyword="skill", usual=USUAL_SKILLS)
        for name, stat in sheet.skill_stats.items():
            fields[f"skill {name} uses"] = stat
        if sheet.wyrd:
            fields["Wyrd"] = str(sheet.wyrd)
        if sheet.shield:
            fields["shield"] = str(sheet.shield)
        for name in sheet.weapons:
            fields[f"weapon {name}"] = ""
        for name in sheet.armour:
            fields[f"armour {name}"] = ""
        return fields


def _without_points(found: re.Match[str]) -> str:
    """Take the points off a species. Above the statistics it is surely one, even if it isn't listed."""
    name = found["species"]
    if found["shown"]:
        has_its_keyword = SheetEntry(name.strip(" *")).after(*_SPECIES_WORDS) is not None
        return name if has_its_keyword else f"species {name}"
    if names.among_words(name, [*SPECIES, *_SPECIES_WORDS]):
        return name
    return found[0]


def _used_as(character: Character, slot: Slot) -> list[Thing]:
    return [thing for thing in character.sheet.pack if thing.used_as == slot]


def _species(text: str) -> str:
    if known := names.exact(text, SPECIES):
        return known
    if near := names.near_miss(text, SPECIES):
        raise Refusal(f"Did you mean {near}?")
    return label(text)
