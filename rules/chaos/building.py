"""The builder's pages for making a Chaos character."""

from rules.chaos.character import Character
from rules.chaos.game_file import Rules
from rules.core.steps import Line, Mark
from rules.sheets import building
from rules.sheets.building import Ask, Box, Page, Pick
from rules.sheets.interface import Sheets

_GROUPS = {
    "Meters": ("DM", "SM", "XM", "Luck"),
    "Speed": ("INIT", "Dodge"),
    "Movement": ("Crawl", "Walk", "Run", "Health"),
}
_MEANING = (
    "DM is the harm that you can take, and SM the stun. XM pays for powers. Each 10 of INIT is another turn."
)


def pages(sheets: Sheets[Character, Rules], character: Character) -> list[Page]:
    sheet, shown = character.sheet, {line.label: line for line in reversed(sheets.sheet(character))}

    stats = sheets.rules.read_from_sheet(character)

    def lines(*labels: str) -> list[Line]:
        return [shown[label] for label in labels if label in shown]

    unaffordable = [
        Line(
            "",
            f"{name} costs {attack.cost} XM, and you have {stats['XM']}. Raise XM under Statistics.",
            mark=Mark.WARNING,
        )
        for name, attack in sheet.attacks.items()
        if attack.cost > stats["XM"]
    ]
    own_attack = Ask(
        "Own attack",
        (
            building.name_box("Its name"),
            Box("Its kind", "physical", "text", among=("physical", "stun")),
            Box("Its damage dice", "2d6", "text", longest=30),
            building.name_box("The skill that it uses", next(iter(sheet.skills), "Fighting")),
        ),
        ("attack {0} {1} {2} skill {3}",),
    )
    skills = [building.new_skill("Its bonus")]
    if sheet.skills:
        skills.append(building.figures("Bonuses", sheet.skills, "", keyword="skill "))
    return [
        building.start(sheets, lines("Pools", *sheet.attacks)),
        Page(
            "Statistics",
            [Line("", _MEANING), *lines("Pools", "Stats", "Movement"), *unaffordable],
            asks=[
                building.figures(title, {name: stats[name] for name in group}, "")
                for title, group in _GROUPS.items()
            ],
        ),
        Page(
            "Skills",
            [Line("", "A skill is any name, and a bonus to its rolls."), *lines("Skills")],
            [
                Pick("Change another bonus…", building.changing(sheet.skills, "skill", range(-4, 21))),
                building.removing(sheet.skills, "skill "),
            ],
            skills,
        ),
        Page(
            "Weapons",
            [
                Line(
                    "",
                    "An attack is rolled with its skill. This game has no armour, though a trait can protect.",
                ),
                *lines(*sheet.attacks),
                *unaffordable,
            ],
            [building.ready_attacks(sheets), building.removing(sheet.attacks, "attack ")],
            [own_attack],
        ),
        building.powers(sheets, character, {"XM": stats["XM"]}, level=1),
        building.belongings(sheets, character),
    ]
