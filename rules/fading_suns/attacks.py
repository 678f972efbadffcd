"""Rolling to hit, with all that a weapon keeps track of."""

from dataclasses import replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import Refusal, Remedy
from rules.core import effects, outcomes
from rules.core.requests import Attack
from rules.core.steps import Line, Modifier, Result, Step, about, nonzero, total
from rules.dice.roller import Dice
from rules.fading_suns import checks, wounds
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, Game, House
from rules.fading_suns.gear import UNARMED, Weapon
from rules.fading_suns.tables import (
    ARMS,
    BAND_MODIFIERS,
    LOCATIONS,
    Location,
)
from rules.fading_suns.weapons import (
    BURST_SHOTS,
    choose_weapon,
    hit_by,
    lacks_shots,
    range_band,
    weapon_condition,
)

JAMS_ON = 4
PRONE_BONUS = 3
CALLED_SHOTS: dict[Location, int] = dict.fromkeys(LOCATIONS, -2) | {"head": -4, "torso": -1}


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice
) -> Result[Character]:
    weapon = choose_weapon(game, attacker, request.weapon)
    picks_up = weapon.name not in {UNARMED, *attacker.sheet.weapons}
    if picks_up:  # It may be a spare, with shots and a jam of its own.
        attacker = game.equip(attacker, weapon.name)
    _require_usable(game, attacker, weapon, burst=bool(request.burst))
    wounds.require_room(target)
    location = _called(target, weapon, request)
    on_roll, on_goal = effects.on_attackers(target, weapon.source)
    goal = _goal(game.house, attacker, target, weapon, request) + on_goal
    modifiers = _modifiers(attacker, target, weapon, request, location) + on_roll
    acting, penalty = take_action(game, attacker)
    if acting.state.stunned:
        return lose_action(acting, target)

    steps: list[Step] = []
    if picks_up:
        steps.append(Line("Picks up", weapon.name))
    shots = BURST_SHOTS if request.burst else 1
    burn_out = _burn_out_after(acting, weapon, shots)
    fails_on = max(burn_out, JAMS_ON if weapon.jams else 0)
    roll = checks.skill_test(
        acting, "Attack", modifiers + nonzero(penalty), goal, dice, lambda natural: natural <= fails_on
    )

    jammed = weapon.jams and roll.natural <= JAMS_ON
    wrecked = not jammed and roll.natural <= burn_out
    state = acting.state.weapon(weapon.name)
    if game.fighting(acting):
        acting = acting.with_weapon(weapon.name, attacks=state.attacks + 1)
    if jammed:
        acting = acting.with_weapon(weapon.name, jammed=True)
    else:
        fired = state.fired + shots if weapon.shots else state.fired
        acting = acting.with_weapon(weapon.name, fired=fired, burn_out=burn_out, wrecked=wrecked)
    if acting.state.last_weapon != weapon.name:
        acting = acting.with_state(last_weapon=weapon.name)

    hit = bool(roll.success) and not jammed and not wrecked
    mishap = names.joined(*names.those_true({"Jam": jammed, "Burn Out": wrecked})) or roll.outcome
    # Only dodging and traits bring the target's own figures into the Goal.
    goal_audience = target.audience if target.state.dodging or on_goal else Audience.EVERYONE
    roll = replace(
        roll, success=hit, outcome=names.joined("hit" if hit else "miss", mishap), goal_audience=goal_audience
    )
    if not hit:
        return outcomes.missed(acting, target, roll, [*steps, roll, _weapon_line(acting, weapon)], mishap)

    ante = ante_shift(game.house, starting_ante(game.house, attacker, weapon), request.ante or 0)
    shifts = nonzero(ante, Modifier("burst", 1 if request.burst else 0), *effects.on("damage", attacker))
    strike = hit_by(game.house, weapon, total(shifts), location)
    damage = names.joined(f"({strike.rank}) {strike.impact}", *map(str, shifts))
    steps += [roll, _weapon_line(acting, weapon, damage)]
    return outcomes.struck(acting, roll, steps, wounds.resolve(game.house, target, strike, dice))


def starting_ante(house: House, attacker: Character, weapon: Weapon) -> int:
    return attacker.sheet.rank("Strength" if house.rank_damage and not weapon.rng else "Dexterity")


def ante_shift(house: House, start: int, steps: int) -> Modifier:
    """What the Ante does to the Damage Rank."""
    if house.rank_damage:
        return Modifier("Ante", start + steps - 3)
    return Modifier("Ante", steps if house.ante_damage else 0)


def _called(target: Character, weapon: Weapon, request: Attack) -> Location | None:
    location = read_location(request.location)
    if location and weapon.area:
        raise Refusal(f"The {weapon.name} covers an area, and can't make a called shot. Leave “location” out.")
    if location in target.state.lost:
        raise Refusal(f"{target.name} has lost the {location}. Aim somewhere else.")
    return location


def _burn_out_after(attacker: Character, weapon: Weapon, shots: int) -> int:
    if not weapon.burns_out:
        return 0
    state = attacker.state.weapon(weapon.name)
    # Outside a fight there are no rounds, so each attack has the free first shot.
    free = 1 if state.attacks == 0 else 0
    return state.burn_out + shots - free


def _require_usable(game: Game, attacker: Character, weapon: Weapon, *, burst: bool) -> None:
    state = attacker.state.weapon(weapon.name)
    whose = f"{attacker.name}'s {weapon.name}"
    if burst and not weapon.burst:
        raise Refusal(f"{whose} can't fire a burst. Only a weapon with an A in its Rate can.")
    if state.wrecked:
        raise Refusal(f"{whose} is burnt out.", Remedy.REPAIR)
    if state.jammed:
        raise Refusal(f"{whose} is jammed.", Remedy.UNJAM)
    if lacks_shots(attacker, weapon, burst=burst):
        problem = "is empty" if state.fired >= weapon.shots else f"lacks the {BURST_SHOTS} shots for a burst"
        raise Refusal(f"{whose} {problem}.", Remedy.RELOAD)
    if game.fighting(attacker) and state.attacks >= weapon.rate:
        raise Refusal(
            f"{whose} has Rate {weapon.rate}, and can't attack again this round. Use another weapon or wait."
        )


def _goal(
    house: House, attacker: Character, target: Character, weapon: Weapon, request: Attack
) -> tuple[Modifier, ...]:
    if request.ante and not house.ante_damage:
        raise Refusal("The Ante can't be moved on attacks here: the house rule ante_damage is off.")
    goal = [checks.read_goal(request.goal, house.attack_goal), Modifier(weapon.name, weapon.goal)]
    if request.ante:
        goal.append(checks.ante_goal(starting_ante(house, attacker, weapon), request.ante))
    if target.state.dodging:
        goal.append(Modifier("Dodging", target.dodge_bonus))
    return nonzero(*goal)


def _modifiers(
    attacker: Character, target: Character, weapon: Weapon, request: Attack, location: Location | None
) -> tuple[Modifier, ...]:
    band = range_band(weapon, request.range)
    situation = [Modifier(band, BAND_MODIFIERS[band])]
    if target.state.prone or target.state.unconscious:
        situation.append(Modifier("Prone target", PRONE_BONUS))
    if location:
        situation.append(Modifier(f"Called shot ({location})", CALLED_SHOTS[location]))
    situation += checks.burdens(attacker, "Dexterity")
    situation += effects.on_attack(attacker, "Dexterity", weapon.skill)
    situation += _arms(attacker, weapon)
    if request.modifier:
        situation.append(Modifier("Modifier", request.modifier, typed=True))
    return (Modifier(weapon.skill, attacker.sheet.skill(weapon.skill)), *nonzero(*situation))


def _arms(attacker: Character, weapon: Weapon) -> list[Modifier]:
    state = attacker.state
    if not (state.lost or state.wounds):
        return []
    arms = sorted((arm for arm in ARMS if arm not in state.lost), key=lambda arm: arm in state.broken)
    needed = 2 if weapon.size in {"L", "XL"} else 1
    if len(arms) < needed and weapon.name != UNARMED:
        lack = "both arms" if needed > 1 else "an arm"
        raise Refusal(
            f"The {weapon.name} needs {lack}, and {attacker.name} has lost the {names.listing(state.lost)}."
        )
    return checks.limb_pain(attacker, arms[:needed])


def _weapon_line(attacker: Character, weapon: Weapon, damage: str = "") -> Line:
    parts = [part for part in (damage, weapon_condition(attacker, weapon)) if part]
    return about(attacker, weapon.name, " · ".join(parts) or weapon.damage, "in hand")


def read_location(text: str | None) -> Location | None:
    return names.find(text, LOCATIONS, "location") if text else None
