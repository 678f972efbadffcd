"""A character's state as it is shown: in brief, to onlookers, and in full."""

from collections import Counter

from rules.basics import spans
from rules.basics.choices import Choice, explained
from rules.basics.names import counted, those_true
from rules.core.model import DEAD
from rules.core.steps import Line, Pool, total
from rules.facts.signs import Figure, Flag, LimbLost, Sign
from rules.fading_suns import weapons
from rules.fading_suns.character import Character, Wound
from rules.fading_suns.clock import bleed_goal
from rules.fading_suns.game_file import Game
from rules.fading_suns.gear import Weapon
from rules.fading_suns.tables import LEVELS
from rules.game import pools
from rules.wording import phrases


def signs(game: Game, character: Character) -> list[Sign]:
    """List what their wounds add up to, their conditions, and the pools that they have spent from."""
    state = character.state
    if state.dead:
        return [Flag(DEAD)]
    found: list[Sign] = [Figure(name, value) for name, value in state.figures.items() if value]
    if not found and not state.lost:
        found.append(Flag("Unhurt"))
    found += _conditions(character)
    for name in state.spent:
        if game.harm.maximum(character, name):
            found.append(pools.pool(game, character, name))
    return found


def appearance(character: Character) -> list[Sign]:
    """List their wounds by level, the worst first, and their conditions."""
    state = character.state
    if state.dead:
        return [Flag(DEAD)]
    counts = Counter(wound.level for wound in state.wounds)
    found: list[Sign] = [Flag(level, counts[level]) for level in reversed(LEVELS) if counts[level]]
    if state.bleed:
        found.append(Flag("Bleeding"))
    found += _conditions(character)
    return found or [Flag("Unhurt")]


def _conditions(character: Character) -> list[Sign]:
    state = character.state
    found: list[Sign] = []
    if state.unconscious:
        found.append(Flag("Unconscious"))
    if state.burning:
        found.append(Flag("Burning"))
    if state.stunned:
        found.append(Flag("Stunned"))
    if state.prone:
        found.append(Flag("Knocked Down"))
    if state.dodging:
        found.append(Flag("Dodging"))
    for location in sorted(state.broken):
        found.append(Flag("Broken Bone", location=location))
    for limb in state.lost:
        found.append(LimbLost(limb))
    return found


def status(game: Game, character: Character) -> list[Line | Pool]:
    """Show what comes next for them, their pools and gear, and each wound."""
    state, rules = character.state, game.rules
    lines: list[Line | Pool] = []
    if not state.dead:
        lines += what_comes(game, character)
    lines += pools.all_of(game, character)
    for weapon in rules.carried(character):
        lines.append(weapon_line(character, weapon))
    for piece in rules.worn(character):
        lines.append(Line(piece.name, piece.defence))
    for number, wound in enumerate(state.wounds, 1):
        parts = [_wound_text(wound)]
        if not state.dead:
            parts.append(f"heals in {spans.roughly(max(1, wound.hours_left(rules.house)))}")
        lines.append(Line(f"#{number} {wound.name}", "; ".join(filter(None, parts))))
    return lines


def what_comes(game: Game, character: Character) -> list[Line]:
    """Show the tests that are due, when they will wake, and the actions that they have left."""
    state, house = character.state, game.rules.house
    lines = []
    if state.burning:
        lines.append(Line("Next", f"Burning test at the end of the round, Goal {state.total_dmg + 1}"))
    if state.bleed:
        rounds = max(1, character.bleed_interval(house) - state.bleed_rounds)
        goal = total(bleed_goal(house, character))
        if state.burning:  # A fire adds to Total DMG before each Bleed test.
            goal += rounds
        lines.append(Line("Next", f"Bleed test in {counted(rounds, 'round')}, Goal {goal}"))
    if state.unconscious:
        lines.append(Line("Next", f"Wakes in {counted(state.unconscious, 'hour')}"))
    elif game.fighting(character):
        lines.append(Line("Actions", f"{game.turns.actions_left(character)} left this round"))
    return lines


def weapon_condition(character: Character, weapon: Weapon) -> str:
    """Say what state one of their weapons is in. It is empty for one that keeps none."""
    return phrases.weapon_condition(weapons.condition_of(character, weapon))


def weapon_line(character: Character, weapon: Weapon) -> Line:
    """Show a weapon's shots and faults, or its damage if it has neither."""
    return Line(weapon.name, weapon_condition(character, weapon) or weapon.damage)


def wound_choices(character: Character) -> list[Choice]:
    """Offer their wounds by number. A hidden NPC's show only their levels."""
    offered = []
    for number, wound in enumerate(character.state.wounds, 1):
        if character.hidden:
            detail = wound.level or wound.name
        else:
            detail = f"{wound.name}: {_wound_text(wound)}"
        offered.append(explained(str(number), detail))
    return offered


def _wound_text(wound: Wound) -> str:
    figures = {"DMG": wound.dmg, "Pain": wound.pain, "Bleed": wound.bleed}
    parts = [f"{name} {value}" for name, value in figures.items() if value]
    if wound.location:
        parts.append(f"{wound.location} broken" if wound.broken else wound.location)
    parts += those_true({"burning": wound.burning, "treated": wound.treated, "operated on": wound.operated})
    return ", ".join(parts)
