"""The builder's pages for making a Fading Suns character."""

from collections.abc import Iterable

from rules.basics.names import counted
from rules.core.steps import Line
from rules.fading_suns.character import SPECIES, Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED, Armour, Weapon
from rules.fading_suns.tables import STAT_GROUPS, USUAL_SKILLS
from rules.sheets import building
from rules.sheets.building import Page, Pick
from rules.sheets.interface import Sheets

_NEW_POWER_LEVEL = 5
_POWERS = "A power's level is added to its roll. Each level costs 1 point, and each point of Wyrd 2."


def pages(sheets: Sheets[Character, Rules], character: Character) -> list[Page]:
    sheet, shown = character.sheet, {line.label: line for line in sheets.sheet(character)}
    listed = sheets.rules.catalogue(sheets.rules.gear + sheet.homebrew)
    weapons = [weapon for weapon in listed.weapons.values() if weapon.name != UNARMED]
    return [
        _start(sheets, character),
        _statistics(character, [shown[label] for label in ("Physical", "Mental", "Spiritual", "Vitality")]),
        _skills(character, shown["Skills"]),
        Page(
            "Weapons",
            [
                Line(
                    "",
                    "(5) 12 is Damage Rank and Impact. A Rank 2 over the target's Vitality is the worst wound.",
                ),
                Line("", "Rate is attacks a round, and an A allows bursts. RNG is its range."),
                *_described(sheets.rules.carried(character)),
            ],
            [
                _gear("Add a gun…", "weapon", (weapon for weapon in weapons if weapon.rng)),
                _gear("Add a melee weapon…", "weapon", (weapon for weapon in weapons if not weapon.rng)),
                building.removing(sheet.weapons, "weapon "),
            ],
        ),
        Page(
            "Armour",
            [
                Line("", "(2) 3 comes off each hit's Rank and Impact. A Dex penalty goes on attacks too."),
                *_described(sheets.rules.worn(character)),
            ],
            [
                _gear("Put on armour…", "armour", listed.armours.values()),
                building.removing(sheet.armour, "armour "),
            ],
            [
                building.figures(
                    "Energy shield", {"shield": sheet.shield}, "charges, each stopping a ranged hit"
                )
            ],
        ),
        building.powers(sheets, character, {"Wyrd": sheet.wyrd}, _NEW_POWER_LEVEL, _POWERS),
        building.belongings(sheets, character, money="Firebirds"),
    ]


def _start(sheets: Sheets[Character, Rules], character: Character) -> Page:
    costs = {
        name: counted(sheets.create(name, sheet).sheet.points, "point")
        for name, sheet in sheets.rules.templates.items()
    }
    species = []
    for name, ranks in SPECIES.items():
        gifts = ", ".join(f"{stat} Rank {rank}" for stat, rank in ranks.items())
        species.append(building.option(name, gifts or "Rank 3 in everything", f"species {name}"))
    sheet = character.sheet
    lines = [
        Line("", "Take a ready-made character and change what you like, or choose a species and press Next.")
    ]
    if gear := [*sheet.weapons, *sheet.armour]:
        lines.append(Line("Carries", " · ".join(gear)))
    return Page("Start", lines, [building.ready_made(sheets, costs), Pick("Choose a species…", tuple(species))])


def _statistics(character: Character, lines: list[Line]) -> Page:
    asks = []
    for group, stats in STAT_GROUPS.items():
        abilities: dict[str, int] = {stat: character.sheet.ability(stat) for stat in stats}
        asks.append(building.figures(group, abilities, "Ability, 1 to 10"))
    meaning = Line(
        "",
        "Each is Rank/Ability, and a step of Ability above 5 costs 3 points. It counts only when the statistic "
        "is tested alone, so to hit more often, raise a skill. Endurance's keeps you alive when you are hit.",
    )
    return Page("Statistics", [meaning, *lines], asks=asks)


def _skills(character: Character, line: Line) -> Page:
    sheet = character.sheet
    levels = [(name, sheet.skill(name)) for name in USUAL_SKILLS]
    asks = [
        building.figures("Fighting", dict(levels[:5]), "0 to 10"),
        building.figures("Others", dict(levels[5:]), "0 to 10"),
        building.new_skill("Its level, 0 to 10"),
    ]
    meaning = Line("", "A skill is added to 2d6, usually against 12. Each level above the start costs 1 point.")
    own = [name for name in sheet.skills if name not in USUAL_SKILLS]
    return Page("Skills", [meaning, line], [building.removing(own, "skill ")], asks)


def _described(pieces: Iterable[Weapon | Armour]) -> list[Line]:
    return [Line(piece.name, str(piece)) for piece in pieces]


def _gear(prompt: str, keyword: str, pieces: Iterable[Weapon | Armour]) -> Pick:
    return Pick(
        prompt, tuple(building.option(piece.name, str(piece), f"{keyword} {piece.name}") for piece in pieces)
    )
