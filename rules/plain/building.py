"""The builder's pages for a game from a file."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.steps import Line
from rules.plain.character import Character
from rules.plain.game_file import Rules
from rules.plain.sections import MOST_FIGURE, Statistic
from rules.sheets import building
from rules.sheets.building import MOST_BOXES, Ask, Box, Option, Page, Pick, ShownSheet
from rules.sheets.interface import Sheets

_ON_A_PAGE = 3 * MOST_BOXES


def pages(sheets: Sheets[Character, Rules], character: Character) -> list[Page]:
    """Give the builder's pages in order, filled in from the character as they are now."""
    rules, shown = sheets.rules, ShownSheet(sheets, character)
    figures = rules.read_from_sheet(character)
    found = []
    if rules.starters:
        found.append(_start(sheets, sheets.own_lines(character) + shown.attacks(character.sheet.attacks)))
    found += _listed("Statistics", rules.statistics, figures, shown.lines("Statistics", "Derived", "Meters"))
    found += _listed("Skills", rules.skills, figures, shown.lines("Skills", "Derived"))
    found.append(_other_figures(rules, character, shown))
    if rules.attack:
        found.append(_weapons(sheets, character, shown))
    found.append(building.powers(sheets, character, pool={}, level=1))
    found.append(building.belongings(sheets, character))
    return found


def _start(sheets: Sheets[Character, Rules], lines: list[Line]) -> Page:
    page = building.start(sheets, lines)
    starters = []
    for name, sheet in sheets.rules.starters.items():
        starters.append(Option(f"{name} · a starting character", building.entries_of(sheet), afresh=True))
    return replace(page, picks=[Pick("Start from a ready-made character…", tuple(starters))])


def _listed(
    title: str, listed: Mapping[str, Statistic], figures: dict[str, int], lines: list[Line]
) -> list[Page]:
    """Give as many pages of forms as the game's statistics, or its skills, need."""
    in_order = list(listed)
    found = []
    for first in range(0, len(in_order), _ON_A_PAGE):
        on_this_page = in_order[first : first + _ON_A_PAGE]
        asks = []
        for start in range(0, len(on_this_page), MOST_BOXES):
            group = on_this_page[start : start + MOST_BOXES]
            called = title if len(in_order) <= MOST_BOXES else " to ".join(dict.fromkeys([group[0], group[-1]]))
            asks.append(_form(called, {name: listed[name] for name in group}, figures))
        found.append(Page(f"{title} from {on_this_page[0]}" if first else title, lines, asks=asks))
    return found


def _form(title: str, listed: Mapping[str, Statistic], figures: dict[str, int]) -> Ask:
    ask = building.figures(title, {name: figures[name] for name in listed}, hint="")
    boxes = []
    for name, figure in listed.items():
        has_limits = figure.least > -MOST_FIGURE and figure.most < MOST_FIGURE
        label = f"{name} ({figure.least} to {figure.most})" if has_limits else name
        boxes.append(Box(label, str(figures[name])))
    return Ask(title, tuple(boxes), ask.entries)


def _other_figures(rules: Rules, character: Character, shown: ShownSheet) -> Page:
    others = {name: level for name, level in character.sheet.skills.items() if name not in rules.skills}
    lines = [
        Line("", "A sheet can hold any other figure, as a name and a number."),
        *shown.lines("Skills", "Stats"),
    ]
    picks = [
        Pick("Change another…", building.changing(others, "skill", range(-4, 21))),
        building.removing(others, "skill "),
    ]
    asks = [building.new_skill("Its number")]
    if others:
        asks.append(building.figures("Change them", others, hint="", keyword="skill "))
    return Page("Other figures" if rules.names_on_a_sheet() else "Figures", lines, picks, asks)


def _weapons(sheets: Sheets[Character, Rules], character: Character, shown: ShownSheet) -> Page:
    rules, attacks = sheets.rules, character.sheet.attacks
    lines = [Line("", "An attack has dice, or a number, for its damage."), *shown.attacks(attacks)]
    picks = [building.ready_attacks(sheets), building.removing(attacks, "attack ")]
    boxes = [
        building.name_box("Its name"),
        Box("Its damage", "1d6", kind="text", longest=30),
        Box("Its reach", "melee", kind="text", among=("melee", "ranged")),
    ]
    entry = "attack {0} {1} {2}"
    if rules.attack and rules.attack.skill:
        boxes.append(building.name_box("The skill that it uses", rules.attack.skill))
        entry += " skill {3}"
    return Page("Weapons", lines, picks, [Ask("Own attack", tuple(boxes), (entry,))])
