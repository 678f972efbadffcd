"""A character's state as it is shown: in brief, to onlookers, and in full."""

from collections import Counter
from dataclasses import replace

from rules.basics import spans
from rules.basics.choices import Choice, explained
from rules.basics.names import counted, those_true
from rules.core.model import DEAD
from rules.core.steps import Line, Pool, Size, total
from rules.core.vitals import Gauge, Site, Vitals
from rules.facts.signs import Figure, Flag, LimbLost, Sign
from rules.fading_suns import locations, weapons
from rules.fading_suns.character import Character, Wound
from rules.fading_suns.clock import bleed_goal
from rules.fading_suns.game_file import Game
from rules.fading_suns.gear import Weapon
from rules.fading_suns.house import House
from rules.fading_suns.tables import LEVELS
from rules.game import pools
from rules.wording import phrases


def signs(game: Game, character: Character) -> list[Sign]:
    """List what their wounds add up to, their conditions, and the pools that they have spent from."""
    state = character.state
    if state.dead:
        return [Flag(DEAD)]
    found: list[Sign] = []
    if state.wounds:
        found += [Figure(name, value) for name, value in state.figures.items() if value]
    if not (found or state.lost or state.burning):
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


def vitals(house: House, character: Character) -> Vitals:
    """Give their wounds where they are, with Total DMG against Vitality, Pain and the next Bleed test."""
    state = character.state
    sites = []
    for number, wound in enumerate(state.wounds, 1):
        site = _site(character, wound)._replace(number=number)
        bleeds = bool(wound.bleed) and not state.dead
        sites.append(site._replace(bleeds=bleeds, burns=wound.burning, is_treated=wound.treated))
    figures = [("Pain", str(state.pain))]
    if state.bleed and not state.dead:
        figures.append(("Bleed test", _next_bleed_test(house, character)))
    gauge = Gauge("Total DMG", state.total_dmg, character.vitality_rank(house), limit="Vitality")
    return Vitals((gauge,), tuple(figures), tuple(sites), state.lost)


def visible_vitals(character: Character) -> Vitals:
    """Give the level and location of each wound that has a level or a broken bone, and any lost limbs."""
    seen = [wound for wound in character.state.wounds if wound.level or wound.broken]
    sites = [_site(character, wound) for wound in seen]
    return Vitals(
        wounds=tuple(site if site.step else site._replace(name="Hurt") for site in sites),
        lost=character.state.lost,
    )


def _site(character: Character, wound: Wound) -> Site:
    location = locations.of(character, wound)
    step = LEVELS.index(wound.level) + 1 if wound.level else 0
    is_broken = wound.broken and location not in character.state.lost
    return Site(wound.level or wound.name, location, step, is_broken=is_broken)


def _next_bleed_test(house: House, character: Character) -> str:
    state = character.state
    rounds = max(1, character.bleed_interval(house) - state.bleed_rounds)
    goal = total(bleed_goal(house, character))
    if state.burning:  # A fire adds to Total DMG before each Bleed test.
        goal += rounds
    return f"in {counted(rounds, 'round')}, Goal {goal}"


def status(game: Game, character: Character) -> list[Line | Pool]:
    """Show what comes next for them, their pools and gear, and each wound."""
    state, rules = character.state, game.rules
    lines: list[Line | Pool] = [*what_comes(game, character)]
    if state.dead and state.lost:  # The line of state tells of these only while they live.
        lines.append(Line("Lost", ", ".join(state.lost)))
    for number, wound in enumerate(state.wounds, 1):
        parts = [_wound_text(character, wound)]
        if not state.dead:
            parts.append(_time_to_heal(rules.house, wound))
        lines.append(Line(f"#{number} {wound.name}", "; ".join(filter(None, parts))))
    lines += pools.all_of(game, character)
    small = [Line("Vitality Rank", str(character.vitality_rank(rules.house)))]
    small += [weapon_line(character, weapon) for weapon in rules.carried(character)]
    small += [Line(piece.name, piece.defence) for piece in rules.worn(character)]
    small += _what_the_figures_do(rules.house, character)
    return lines + [replace(line, size=Size.SMALL) for line in small]


def _time_to_heal(house: House, wound: Wound) -> str:
    """Say how long a wound will take, as in “heals in 8 days, or 4 days if treated”."""
    as_it_is = spans.exactly(max(1, wound.hours_left(house)))
    if_treated = spans.exactly(max(1, wound.but(treated=True).hours_left(house)))
    if if_treated == as_it_is:
        return f"heals in {as_it_is}"
    return f"heals in {as_it_is}, or {if_treated} if treated"


def _what_the_figures_do(house: House, character: Character) -> list[Line]:
    """Explain Pain, Total DMG over Vitality and Bleed, each only to someone who has it."""
    state = character.state
    if state.dead:
        return []
    meanings = {
        "Pain comes off skill tests": state.pain,
        "With Total DMG over Vitality, any new wound may kill": state.total_dmg
        > character.vitality_rank(house),
        "A failed Bleed test kills": state.bleed and state.unconscious,
        "A failed Bleed test knocks out, and the next kills": state.bleed and not state.unconscious,
    }
    return [Line("", meaning) for meaning in those_true(meanings)]


def what_comes(game: Game, character: Character) -> list[Line]:
    """Show the tests that are due, when they will wake, and the actions that they have left."""
    state, house = character.state, game.rules.house
    if state.dead:
        return []
    lines = []
    if state.burning:
        lines.append(Line("Next", f"Burning test at the end of the round, Goal {state.total_dmg + 1}"))
    if state.bleed:
        lines.append(Line("Next", f"Bleed test {_next_bleed_test(house, character)}"))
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
            detail = f"{wound.name}: {_wound_text(character, wound)}"
        offered.append(explained(str(number), detail))
    return offered


def _wound_text(character: Character, wound: Wound) -> str:
    figures = {"DMG": wound.dmg, "Pain": wound.pain, "Bleed": wound.bleed}
    parts = [f"{name} {value}" for name, value in figures.items() if value]
    location = locations.of(character, wound)
    parts.append(f"{location} broken" if wound.broken else location)
    parts += those_true({"burning": wound.burning, "treated": wound.treated, "operated on": wound.operated})
    return ", ".join(parts)
