"""The builder's pages for making a Tri-Stat character."""

from rules.core.steps import Line
from rules.sheets import building
from rules.sheets.building import Ask, Box, Page, Pick, ShownSheet
from rules.sheets.interface import Sheets
from rules.tristat.character import STATS, USUAL_SKILLS, Character, Sheet
from rules.tristat.game_file import Rules

_ATTRIBUTES = {
    "Armor": "1 off each physical hit",
    "Force Field": "1 off each physical hit",
    "Mind Shield": "1 off each mental hit",
    "Soak": "prevents 1 damage, for Energy",
    "Damn Healthy": "+10 Health",
    "Energy Bonus": "+10 Energy",
    "Amazing Psyche": "+10 Psyche",
    "Divine Relationship": "+1 Fate",
    "Massive Damage": "+5 damage",
    "Super Strength": "doubles jumps",
}


def pages(sheets: Sheets[Character, Rules], character: Character) -> list[Page]:
    """Give the builder's pages in order, filled in from the character as they are now."""
    sheet = character.sheet
    shown = ShownSheet(sheets, character)
    return [
        building.start(sheets, shown.lines("Stats") + shown.attacks(sheet.attacks)),
        _statistics(sheet, shown),
        _skills(sheet, shown),
        _weapons(sheets, sheet, shown),
        _armour_and_attributes(sheet, shown),
        building.powers(sheets, character, pool={}, level=1),
        building.belongings(sheets, character),
    ]


def _statistics(sheet: Sheet, shown: ShownSheet) -> Page:
    lines = shown.lines("Stats", "Pools", "Thresholds", "Combat", "Defence")
    stats: dict[str, int] = {stat: sheet.stat(stat) for stat in STATS}
    return Page("Statistics", lines, asks=[building.figures("Statistics", stats, "1 to 12")])


def _skills(sheet: Sheet, shown: ShownSheet) -> Page:
    lines = [Line("", "A skill is added to 2d6 and a statistic."), *shown.lines("Skills", "Defence")]
    levels = [(name, sheet.skill(name)) for name in USUAL_SKILLS]
    asks = [
        building.figures("Attack skills", dict(levels[:4]), "0 to 6"),
        building.figures("Defence and Medical", dict(levels[4:]), "0 to 6"),
        building.new_skill("Its level, 0 to 6", STATS),
    ]
    return Page("Skills", lines, [building.removing(sheet.skills, "skill ")], asks)


def _weapons(sheets: Sheets[Character, Rules], sheet: Sheet, shown: ShownSheet) -> Page:
    picks = [building.ready_attacks(sheets), building.removing(sheet.attacks, "attack ")]
    boxes = (
        building.name_box("Its name"),
        Box("Its kind", "ranged", kind="text", among=("ranged", "close", "mental")),
        Box("Its damage, before ACV", "10"),
    )
    own_attack = Ask("Own attack", boxes, ("attack {0} {1} {2}",))
    return Page("Weapons", shown.attacks(sheet.all_attacks), picks, [own_attack])


def _armour_and_attributes(sheet: Sheet, shown: ShownSheet) -> Page:
    lines = shown.lines("Attributes", "Armour", "Pools", "Defence")
    raising = []
    for name, gives in _ATTRIBUTES.items():
        next_level = sheet.level(name) + 1
        raising.append(building.option(name, f"a level: {gives}", f"{name} {next_level}"))
    removals = building.removing(sheet.attributes, "attribute ").options
    removals += building.removing(sheet.in_use("armour"), "armour ").options
    picks = [Pick("Add a level of…", tuple(raising)), Pick("Remove…", removals)]
    suit = building.named_figure("Armour to wear", keyword="armour", hint="What it takes off each physical hit")
    return Page("Armour and Attributes", lines, picks, [suit])
