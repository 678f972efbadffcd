"""The builder's pages for making a Chaos character."""

from rules.chaos.character import Character, Sheet
from rules.chaos.game_file import Rules
from rules.core.steps import Line, Mark
from rules.sheets import building
from rules.sheets.building import Ask, Box, Page, Pick, ShownSheet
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
    """Give the builder's pages in order, filled in from the character as they are now."""
    sheet = character.sheet
    shown = ShownSheet(sheets, character)
    stats = sheets.rules.read_from_sheet(character)
    warnings = _unaffordable_attacks(sheet, stats["XM"])
    return [
        building.start(sheets, shown.lines("Pools") + shown.attacks(sheet.attacks)),
        _statistics(stats, shown, warnings),
        _skills(sheet, shown),
        _weapons(sheets, sheet, shown, warnings),
        building.powers(sheets, character, pool={"XM": stats["XM"]}, level=1),
        building.belongings(sheets, character),
    ]


def _unaffordable_attacks(sheet: Sheet, xm: int) -> list[Line]:
    """Warn of each attack that costs more XM than they have."""
    warnings = []
    for name, attack in sheet.attacks.items():
        if attack.cost > xm:
            text = f"{name} costs {attack.cost} XM, and you have {xm}. Raise XM under Statistics."
            warnings.append(Line("", text, mark=Mark.WARNING))
    return warnings


def _statistics(stats: dict[str, int], shown: ShownSheet, warnings: list[Line]) -> Page:
    lines = [Line("", _MEANING), *shown.lines("Pools", "Stats", "Movement"), *warnings]
    asks = []
    for title, group in _GROUPS.items():
        values = {name: stats[name] for name in group}
        asks.append(building.figures(title, values, hint=""))
    return Page("Statistics", lines, asks=asks)


def _skills(sheet: Sheet, shown: ShownSheet) -> Page:
    lines = [Line("", "A skill is any name, and a bonus to its rolls."), *shown.lines("Skills")]
    picks = [
        Pick("Change another bonus…", building.changing(sheet.skills, "skill", range(-4, 21))),
        building.removing(sheet.skills, "skill "),
    ]
    asks = [building.new_skill("Its bonus")]
    if sheet.skills:
        asks.append(building.figures("Bonuses", sheet.skills, hint="", keyword="skill "))
    return Page("Skills", lines, picks, asks)


def _weapons(sheets: Sheets[Character, Rules], sheet: Sheet, shown: ShownSheet, warnings: list[Line]) -> Page:
    meaning = "An attack is rolled with its skill. This game has no armour, though a trait can protect."
    lines = [Line("", meaning), *shown.attacks(sheet.attacks), *warnings]
    picks = [building.ready_attacks(sheets), building.removing(sheet.attacks, "attack ")]
    first_skill = next(iter(sheet.skills), "Fighting")
    boxes = (
        building.name_box("Its name"),
        Box("Its kind", "physical", kind="text", among=("physical", "stun")),
        Box("Its damage dice", "2d6", kind="text", longest=30),
        building.name_box("The skill that it uses", first_skill),
    )
    own_attack = Ask("Own attack", boxes, ("attack {0} {1} {2} skill {3}",))
    return Page("Weapons", lines, picks, [own_attack])
