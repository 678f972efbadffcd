"""A character's sheet and state, put into the rulebook's words."""

from collections import Counter

from rules.core import pools
from rules.core.names import counted
from rules.core.results import Line, Pool, total
from rules.fading_suns.action_budget import ACTIONS
from rules.fading_suns.attacks import choose_weapon, weapon_condition
from rules.fading_suns.character import Character, Game, House, Wound
from rules.fading_suns.clock import bleed_goal
from rules.fading_suns.tables import LEVELS, NATURAL_SKILLS, STATS

_TRAIT_TITLES = {
    "occult": "Occult",
    "benefice": "Benefices",
    "blessing": "Blessings",
    "action": "Combat Actions",
    "power": "Occult Powers",
}


def sheet(house: House, character: Character) -> list[Line]:
    sheet = character.sheet
    points = counted(sheet.points, "point")
    if house.point_budget is not None and not character.npc:
        over = sheet.points - house.point_budget
        points += (
            f", ⚠️ {over} over the budget of {house.point_budget}" if over > 0 else f" of {house.point_budget}"
        )
    lines = [Line(sheet.species, points)]
    for place, group in enumerate(("Physical", "Mental", "Spiritual")):
        stats = STATS[3 * place : 3 * place + 3]
        lines.append(Line(group, " · ".join(f"{s} {sheet.rank(s)}/{sheet.ability(s)}" for s in stats)))
    lines.append(Line("Vitality", f"{character.vitality_rank(house)}/{character.vitality_ability}"))
    skills = sorted({*NATURAL_SKILLS, *sheet.skills}, key=lambda name: (-sheet.skill(name), name))
    lines.append(Line("Skills", " · ".join(f"{name} {sheet.skill(name)}" for name in skills)))
    for kind, levels in sheet.traits.items():
        lines.append(Line(_TRAIT_TITLES[kind], " · ".join(f"{name} {n}" for name, n in levels.items())))
    lines += [Line(name, str(size)) for name, size in character.maximums.items() if size]
    return lines + [Line(item.name, str(item)) for item in sheet.carried + sheet.worn]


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
    return [name for name, on in flags.items() if on] + bones + [f"{limb} lost" for limb in state.lost]


def summary(character: Character) -> list[str]:
    state = character.state
    if state.dead:
        return ["Dead"]
    figures = {"Pain": state.pain, "Bleed": state.bleed, "Total DMG": state.total_dmg}
    harm = [f"{name} {value}" for name, value in figures.items() if value] or ["Unhurt"] * (not state.lost)
    spent = [str(pools.pool(character, name)) for name in state.spent if character.maximums.get(name)]
    return harm + _conditions(character) + spent


def appearance(character: Character) -> list[str]:
    state = character.state
    if state.dead:
        return ["Dead"]
    levels = Counter(wound.level for wound in state.wounds)
    wounds = [f"{level} ×{levels[level]}".removesuffix(" ×1") for level in reversed(LEVELS) if levels[level]]
    return wounds + ["Bleeding"] * bool(state.bleed) + _conditions(character) or ["Unhurt"]


def wound_text(wound: Wound) -> str:
    figures = {"DMG": wound.rank + wound.extra_dmg, "Pain": wound.pain, "Bleed": wound.bleed}
    parts = [f"{name} {value}" for name, value in figures.items() if value]
    parts += [f"{wound.location}{' broken' * wound.broken}"] if wound.location else []
    parts += ["burning"] * wound.burning + ["treated"] * wound.treated
    return ", ".join(parts)


def _healing_time(wound: Wound) -> str:
    hours = max(1, wound.hours_left)
    return counted(hours, "hour") if hours < 48 else counted(-(-hours // 24), "day")


def status(game: Game, character: Character) -> list[Line | Pool]:
    state = character.state
    lines: list[Line | Pool] = [] if state.dead else [*_what_comes(game, character)]
    lines += [pools.pool(character, name) for name, size in character.maximums.items() if size]
    lines += [Line(w.name, weapon_condition(character, w) or w.damage) for w in character.sheet.carried]
    lines += [Line(piece.name, piece.defence) for piece in character.sheet.worn]
    return lines + [
        Line(
            f"#{number} {wound.name}",
            f"{wound_text(wound)}; heals in {_healing_time(wound)}".removeprefix("; "),
        )
        for number, wound in enumerate(state.wounds, 1)
    ]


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
        goal = total(bleed_goal(game.house, character)) + rounds * state.burning
        coming.append(f"Bleed test in {counted(rounds, 'round')}, Goal {goal}")
    if state.unconscious:
        coming.append(f"Wakes in {counted(state.unconscious, 'hour')}")
    lines = [Line("Next", text) for text in coming]
    if game.in_fight and not state.unconscious:
        lines.append(Line("Actions", f"{ACTIONS - state.actions} left this round"))
    return lines
