"""The builder's pages for making a Tri-Stat character."""

from rules.core.steps import Line
from rules.sheets import building
from rules.sheets.building import Ask, Box, Page, Pick
from rules.sheets.interface import Sheets
from rules.tristat.character import STATS, USUAL_SKILLS, Character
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
    sheet, shown = character.sheet, {line.label: line for line in reversed(sheets.sheet(character))}

    def lines(*labels: str) -> list[Line]:
        return [shown[label] for label in labels if label in shown]

    levels = [(name, sheet.skill(name)) for name in USUAL_SKILLS]
    own_attack = Ask(
        "Own attack",
        (
            building.name_box("Its name"),
            Box("Its kind", "ranged", "text", among=("ranged", "close", "mental")),
            Box("Its damage, before ACV", "10"),
        ),
        ("attack {0} {1} {2}",),
    )
    raising = [
        building.option(name, f"a level: {gives}", f"{name} {sheet.level(name) + 1}")
        for name, gives in _ATTRIBUTES.items()
    ]
    return [
        building.start(sheets, lines("Stats", *sheet.attacks)),
        Page(
            "Statistics",
            lines("Stats", "Pools", "Thresholds", "Combat", "Defence"),
            asks=[building.figures("Statistics", {stat: sheet.stat(stat) for stat in STATS}, "1 to 12")],
        ),
        Page(
            "Skills",
            [Line("", "A skill is added to 2d6 and a statistic."), *lines("Skills", "Defence")],
            [building.removing(sheet.skills, "skill ")],
            [
                building.figures("Attack skills", dict(levels[:4]), "0 to 6"),
                building.figures("Defence and Medical", dict(levels[4:]), "0 to 6"),
                building.new_skill("Its level, 0 to 6", STATS),
            ],
        ),
        Page(
            "Weapons",
            lines(*sheet.all_attacks),
            [building.ready_attacks(sheets), building.removing(sheet.attacks, "attack ")],
            [own_attack],
        ),
        Page(
            "Armour and Attributes",
            lines("Attributes", "Armour", "Pools", "Defence"),
            [
                Pick("Add a level of…", tuple(raising)),
                building.removing([*sheet.attributes, *sheet.in_use("armour")]),
            ],
            [building.named_figure("Armour to wear", "armour", "What it takes off each physical hit")],
        ),
        building.powers(sheets, character, {}, level=1),
        building.belongings(sheets, character),
    ]
