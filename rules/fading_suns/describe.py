"""A character's sheet and state, put into the rulebook's words."""

from collections import Counter

from rules.basics.choices import Choice, explained
from rules.basics.names import counted, those_true, times
from rules.core import pools
from rules.core.model import XP
from rules.core.steps import Line, Mark, Pool, total
from rules.fading_suns.character import Character, Game, House, Wound
from rules.fading_suns.clock import bleed_goal
from rules.fading_suns.tables import LEVELS, NATURAL_SKILLS, STATS
from rules.fading_suns.weapons import choose_weapon, weapon_condition


def sheet(house: House, character: Character) -> list[Line]:
    sheet = character.sheet
    lines = [points(house, character)]
    for place, group in enumerate(("Physical", "Mental", "Spiritual")):
        stats = STATS[3 * place : 3 * place + 3]
        lines.append(Line(group, " · ".join(f"{s} {sheet.rank(s)}/{sheet.ability(s)}" for s in stats)))
    lines.append(Line("Vitality", f"{character.vitality_rank(house)}/{character.vitality_ability}"))
    skills = sorted({*NATURAL_SKILLS, *sheet.skills}, key=lambda name: (-sheet.skill(name), name))
    lines.append(Line("Skills", " · ".join(f"{name} {sheet.skill(name)}" for name in skills)))
    lines += [Line(name, str(size)) for name, size in character.maximums.items() if size]
    return lines + [Line(item.name, str(item)) for item in sheet.carried + sheet.worn]


def budget(house: House, character: Character) -> int | None:
    own = character.state.points_before_xp if XP in character.sheet.counters else None
    start = own if house.point_budget is None else house.point_budget
    return None if start is None or character.npc else start + character.sheet.experience


def points(house: House, character: Character) -> Line:
    sheet, most = character.sheet, budget(house, character)
    spent = counted(sheet.points, "point")
    if most is None:
        return Line(sheet.species, spent)
    if sheet.points <= most:
        return Line(sheet.species, f"{spent} of {most}")
    return Line(sheet.species, f"{spent}, {sheet.points - most} over the budget of {most}", mark=Mark.WARNING)


def _conditions(character: Character) -> list[str]:
    state = character.state
    flags = {
        "Unconscious": state.unconscious,
        "Burning": state.burning,
        "Stunned": state.stunned,
        "Knocked Down": state.prone,
        "Dodging": state.dodging,
    }
    bones = [f"Broken Bone ({location})" for location in sorted(state.broken)]
    return those_true(flags) + bones + [f"{limb} lost" for limb in state.lost]


def summary(character: Character) -> list[str]:
    state = character.state
    if state.dead:
        return ["Dead"]
    figures = {"Pain": state.pain, "Bleed": state.bleed, "Total DMG": state.total_dmg}
    harm = [f"{name} {value}" for name, value in figures.items() if value]
    if not harm and not state.lost:
        harm = ["Unhurt"]
    spent = [str(pools.pool(character, name)) for name in state.spent if character.maximums.get(name)]
    return harm + _conditions(character) + spent


def appearance(character: Character) -> list[str]:
    state = character.state
    if state.dead:
        return ["Dead"]
    levels = Counter(wound.level for wound in state.wounds)
    signs = [times(level, levels[level]) for level in reversed(LEVELS) if levels[level]]
    if state.bleed:
        signs.append("Bleeding")
    signs += _conditions(character)
    return signs or ["Unhurt"]


def wound_text(wound: Wound) -> str:
    figures = {"DMG": wound.rank + wound.extra_dmg, "Pain": wound.pain, "Bleed": wound.bleed}
    parts = [f"{name} {value}" for name, value in figures.items() if value]
    if wound.location:
        parts.append(f"{wound.location} broken" if wound.broken else wound.location)
    return ", ".join(parts + those_true({"burning": wound.burning, "treated": wound.treated}))


def wound_choices(character: Character) -> list[Choice]:
    offered = []
    for number, wound in enumerate(character.state.wounds, 1):
        detail = (wound.level or wound.name) if character.hidden else f"{wound.name}: {wound_text(wound)}"
        offered.append(explained(str(number), detail))
    return offered


def _healing_time(house: House, wound: Wound) -> str:
    hours = max(1, wound.hours_left(house))
    return counted(hours, "hour") if hours < 48 else counted(-(-hours // 24), "day")


def status(game: Game, character: Character) -> list[Line | Pool]:
    state = character.state
    lines: list[Line | Pool] = [] if state.dead else [*_what_comes(game, character)]
    lines += [pools.pool(character, name) for name, size in character.maximums.items() if size]
    lines += [Line(w.name, weapon_condition(character, w) or w.damage) for w in character.sheet.carried]
    lines += [Line(piece.name, piece.defence) for piece in character.sheet.worn]
    for number, wound in enumerate(state.wounds, 1):
        parts = [wound_text(wound), "" if state.dead else f"heals in {_healing_time(game.house, wound)}"]
        lines.append(Line(f"#{number} {wound.name}", "; ".join(filter(None, parts))))
    return lines


def turn_notes(game: Game, character: Character) -> list[Line]:
    weapon = choose_weapon(game, character, None)
    return [
        Line(weapon.name, weapon_condition(character, weapon) or weapon.damage),
        *_what_comes(game, character),
    ]


def _what_comes(game: Game, character: Character) -> list[Line]:
    state, coming = character.state, []
    if state.burning:
        coming.append(f"Burning test at the end of the round, Goal {state.total_dmg + 1}")
    if state.bleed:
        rounds = max(1, character.bleed_interval(game.house) - state.bleed_rounds)
        # A fire adds to Total DMG before each Bleed test.
        goal = total(bleed_goal(game.house, character)) + (rounds if state.burning else 0)
        coming.append(f"Bleed test in {counted(rounds, 'round')}, Goal {goal}")
    if state.unconscious:
        coming.append(f"Wakes in {counted(state.unconscious, 'hour')}")
    lines = [Line("Next", text) for text in coming]
    if game.fighting(character) and not state.unconscious:
        lines.append(Line("Actions", f"{game.actions_left(character)} left this round"))
    return lines
