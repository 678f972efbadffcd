"""The builder's pages for making a Fading Suns character."""

from collections.abc import Iterable

from rules.basics.names import counted
from rules.core.steps import Line
from rules.fading_suns import points
from rules.fading_suns.character import SPECIES, Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import UNARMED, Armour, Catalogue, Weapon
from rules.fading_suns.tables import STAT_GROUPS, STATS, USUAL_SKILLS
from rules.sheets import building
from rules.sheets.building import Option, Page, Pick, ShownSheet
from rules.sheets.interface import Sheets

_NEW_POWER_LEVEL = 5
_POWERS = "A power's level is added to its roll. Each level costs 1 point, and each point of Wyrd 2."


def pages(sheets: Sheets[Character, Rules], character: Character) -> list[Page]:
    """Give the builder's pages in order, filled in from the character as they are now."""
    rules, sheet = sheets.rules, character.sheet
    shown = ShownSheet(sheets, character)
    listed = rules.catalogue(rules.gear + sheet.homebrew)
    return [
        _start(sheets, character),
        _statistics(character, shown),
        _skills(character, shown),
        _weapons(rules, character, listed),
        _armour(rules, character, listed),
        building.powers(sheets, character, pool={"Wyrd": sheet.wyrd}, level=_NEW_POWER_LEVEL, prices=_POWERS),
        building.belongings(sheets, character),
    ]


def _start(sheets: Sheets[Character, Rules], character: Character) -> Page:
    advice = "Take a ready-made character and change what you like, or choose a species and press Next."
    lines = []
    if gear := [*character.sheet.weapons, *character.sheet.armour, *character.sheet.in_use("shield")]:
        lines.append(Line("Carries", " · ".join(gear)))
    costs = {}
    for name, npc in sheets.rules.published_npcs.items():
        costs[name] = counted(points.spent(sheets.rules, sheets.create(name, npc.sheet).sheet), "point")
    return Page("Start", lines, [building.ready_made(sheets, costs), _choosing_a_species()], advice=advice)


def _choosing_a_species() -> Pick:
    options = []
    for name, ranks in SPECIES.items():
        gifts = ", ".join(f"{stat} Rank {rank}" for stat, rank in ranks.items())
        options.append(building.option(name, gifts or "Rank 3 in everything", f"species {name}"))
    return Pick("Choose a species…", tuple(options))


def _statistics(character: Character, shown: ShownSheet) -> Page:
    asks = []
    for group, stats in STAT_GROUPS.items():
        abilities: dict[str, int] = {stat: character.sheet.ability(stat) for stat in stats}
        asks.append(building.figures(group, abilities, "Ability, 1 to 10"))
    meaning = Line(
        "",
        "Each is Rank/Ability, and a step of Ability above 5 costs 3 points. It counts when the statistic is "
        "tested alone and in a tied contest, so to hit more often, raise a skill. "
        "Endurance's keeps you alive when you are hit.",
    )
    return Page("Statistics", [meaning, *shown.lines(*STAT_GROUPS, "Vitality")], asks=asks)


def _skills(character: Character, shown: ShownSheet) -> Page:
    sheet = character.sheet
    levels = [(name, sheet.skill(name)) for name in USUAL_SKILLS]
    asks = [
        building.figures("Fighting", dict(levels[:5]), "0 to 10"),
        building.figures("Others", dict(levels[5:]), "0 to 10"),
        building.new_skill("Its level, 0 to 10", sorted(STATS, key=lambda stat: stat != "Wits")),
    ]
    meaning = Line("", "A skill is added to 2d6, usually against 12. Each level above the start costs 1 point.")
    own = [name for name in sheet.skills if name not in USUAL_SKILLS]
    picks = [_choosing_a_statistic(character, own), building.removing(own, "skill ")]
    return Page("Skills", [meaning, *shown.lines("Skills")], picks, asks)


def _choosing_a_statistic(character: Character, skills: list[str]) -> Pick:
    options = []
    for skill in skills:
        stats = tuple(Option(stat, (f"skill {skill} uses {stat}",)) for stat in STATS)
        question = Pick(f"Which statistic sets the Ante of {skill}?", stats)
        label = f"{skill} uses {character.sheet.stat_for(skill)}"
        options.append(Option(label, (skill,), then=question, is_only_a_question=True))
    return Pick("Change a skill's statistic…", tuple(options))


def _weapons(rules: Rules, character: Character, listed: Catalogue) -> Page:
    lines = [
        Line("", "(5) 12 is Damage Rank and Impact. A Rank 2 over the target's Vitality is the worst wound."),
        Line("", "Rate is attacks a round, and an A allows bursts. RNG is its range."),
        *_described(rules.carried(character)),
    ]
    guns, melee_weapons = [], []
    for weapon in listed.weapons.values():
        if weapon.name == UNARMED:
            continue
        if weapon.rng:
            guns.append(weapon)
        else:
            melee_weapons.append(weapon)
    picks = [
        _adding("Add a gun…", "weapon", guns),
        _adding("Add a melee weapon…", "weapon", melee_weapons),
        building.removing(character.sheet.weapons, "weapon "),
    ]
    return Page("Weapons", lines, picks)


def _armour(rules: Rules, character: Character, listed: Catalogue) -> Page:
    sheet = character.sheet
    lines = [
        Line("", "(2) 3 comes off each hit's Rank and Impact. A Dex penalty goes on attacks too."),
        *_described(rules.worn(character)),
    ]
    picks = [
        _adding("Put on armour…", "armour", listed.armours.values()),
        building.removing(sheet.armour, "armour "),
    ]
    shield = building.figures("Energy shield", {"shield": sheet.shield}, "charges, each stopping a ranged hit")
    return Page("Armour", lines, picks, [shield])


def _described(held: Iterable[Weapon | Armour]) -> list[Line]:
    return [Line(gear.name, str(gear)) for gear in held]


def _adding(prompt: str, keyword: str, offered: Iterable[Weapon | Armour]) -> Pick:
    options = [building.option(gear.name, str(gear), f"{keyword} {gear.name}") for gear in offered]
    return Pick(prompt, tuple(options))
