"""Reading the figures on a Fading Suns sheet: statistics, Vitality, Wyrd, Occult Ranks and skills."""

import re
from typing import cast

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.basics.models import label
from rules.core.model import MOST_SKILLS
from rules.fading_suns.character import SPECIES, STARTING_ABILITY, TRAIT_COSTS, Character, starting_skill
from rules.fading_suns.tables import NATURAL_SKILLS, STAT_ALIASES, STATS, USUAL_SKILLS, Stat
from rules.sheets import kit, syntax
from rules.sheets.syntax import SheetEntry

OCCULT = ("Psi", "Theurgy")
POOLS = {
    "wyrd": "wyrd",
    "shield": "shield",
    "energyshield": "shield",
    "energyshields": "shield",
    "shields": "shield",
    "wyrdpoints": "wyrd",
}
_KEYWORDS = ("species", "Vitality", "Wyrd", "shield", "weapon", "armour", *TRAIT_COSTS)
_STAT_PART = re.compile(
    r"(?P<subject>.+?)(?: (?P<part>rank|ability))?(?: (?P<said_to_be>bonus|total))?", re.IGNORECASE
)


def read(character: Character, entry: SheetEntry, listed_gear: list[str]) -> Character:
    """Read an entry that ends in numbers: a statistic, Vitality, Wyrd, an Occult Rank or a skill."""
    name, value = entry.split()
    words = cast(re.Match[str], _STAT_PART.fullmatch(name))
    rank, ability = _rank_and_ability(words["part"], value)
    if stat := names.exact(words["subject"], STATS, STAT_ALIASES):
        return _with_stat(character, stat, rank, ability)
    if names.fold(words["subject"]) in {"vitality", "vit"}:
        said_to_be = words["said_to_be"] or ""
        return _with_vitality(character, rank, ability, said_to_be.lower())
    if POOLS.get(names.fold(name)) == "wyrd":
        return character.with_sheet(wyrd=parsing.number(name, value, 0, 100))
    if occult := names.exact(name, OCCULT):
        return kit.with_trait(character, "occult", occult, value)
    if names.fold(name) == "vigour":
        entry = SheetEntry(f"Vigor {value}")
    return with_skill(character, entry, listed_gear)


def with_skill(character: Character, entry: SheetEntry, listed_gear: list[str]) -> Character:
    """Set a skill. A usual one that is at its starting level isn't kept."""
    others = (*STATS, *SPECIES, *_KEYWORDS, *listed_gear)
    skills = syntax.put_skill(character.sheet.skills, entry, USUAL_SKILLS, others, most=10)
    kept = {}
    for name, level in skills.items():
        if name not in USUAL_SKILLS or level != starting_skill(name):
            kept[name] = level
    return character.with_sheet(skills=kept)


def with_stat_for_skill(character: Character, skill: str, text: str) -> Character:
    """Set the statistic that a skill uses. Its usual one isn't kept."""
    sheet = character.sheet
    if names.exact(skill, STATS, STAT_ALIASES):
        raise Refusal(f"{skill} is a statistic. Only a skill uses one, as in “Etiquette uses Presence”.")
    skill = names.exact(skill, [*sheet.skill_stats, *sheet.skills, *USUAL_SKILLS]) or label(skill)
    stat = names.find(text, STATS, "statistic", STAT_ALIASES)
    if stat == NATURAL_SKILLS.get(skill, "Wits"):
        return character.with_sheet(skill_stats=syntax.without(sheet.skill_stats, skill))
    return character.with_sheet(skill_stats=syntax.put(sheet.skill_stats, skill, stat, MOST_SKILLS, "skills"))


def _rank_and_ability(part: str | None, value: str) -> tuple[str, str]:
    """Read `3/7`, `Rank 3` or `Ability 7`, with "" for whichever isn't given. A lone number is the Ability."""
    if part is None and "/" in value:
        rank, _, ability = value.partition("/")
        return rank, ability
    if part and part.lower() == "rank":
        return value, ""
    return "", value


def _with_vitality(character: Character, rank: str, ability: str, said_to_be: str) -> Character:
    sheet = character.sheet
    if rank and ability and rank[0] in "+-":  # In “+1/0”, both are bonuses.
        said_to_be = said_to_be or "bonus"
    if rank:
        bonus = _vitality_bonus("Vitality Rank", rank, said_to_be, endurance=sheet.rank("Endurance"))
        character = character.with_sheet(vitality_rank=bonus)
    if ability:
        bonus = _vitality_bonus("Vitality Ability", ability, said_to_be, endurance=sheet.ability("Endurance"))
        character = character.with_sheet(vitality_ability=bonus)
    return character


def _vitality_bonus(what: str, value: str, said_to_be: str, *, endurance: int) -> int:
    bonus = syntax.bonus(what, value, said_to_be, worked_out=endurance, most=20)
    return within(f"The bonus to {what}", bonus, -10, 10)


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
