"""One attack, from picking up the weapon to the wound."""

from dataclasses import replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import Refusal
from rules.core.requests import Attack
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.ranked import PickedUp, Rating, WeaponUsed
from rules.facts.rolls import Rolled, RollKind
from rules.fading_suns import rolls, weapons, wounds
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Game, Rules
from rules.fading_suns.gear import UNARMED, Weapon
from rules.fading_suns.house import House
from rules.fading_suns.tables import ARMS, BAND_MODIFIERS, LOCATIONS, Location
from rules.game import effects, outcomes
from rules.game.results import Result

JAMS_ON = 4
PRONE_BONUS = 3
CALLED_SHOTS: dict[Location, int] = dict.fromkeys(LOCATIONS, -2) | {"head": -4, "torso": -1}


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice
) -> Result[Character]:
    """Make an attack. Whatever can be refused is, before the action is taken or a die is thrown."""
    rules = game.rules
    weapon = weapons.choose_weapon(rules, attacker, request.weapon)
    facts: list[Fact] = []
    if weapon.name not in {UNARMED, *attacker.sheet.weapons}:
        attacker = game.equipment.equip(attacker, weapon.name)  # It may be a spare, with shots of its own.
        facts.append(PickedUp(weapon.name))
    weapons.require_usable(game, attacker, weapon, burst=bool(request.burst))
    wounds.require_room(target)
    location = _called_location(target, weapon, request)
    on_roll, on_goal = effects.on_attackers(target, weapon.source)
    goal = _goal(rules.house, attacker, target, weapon, request) + on_goal
    modifiers = _modifiers(rules, attacker, target, weapon, request, location) + on_roll

    attacker, penalty = take_action(game, attacker)
    if attacker.state.stunned:
        return lose_action(attacker, target)
    attacker, roll = _fire(game, attacker, weapon, request, modifiers + nonzero(penalty), goal, dice)
    # Only dodging and traits bring the target's own figures into the Goal.
    goal_audience = target.audience if target.state.dodging or on_goal else Audience.EVERYONE
    roll = replace(roll, kind=RollKind.ATTACK, goal_audience=goal_audience)
    facts.append(roll)

    condition = weapons.condition_of(attacker, weapon)
    if not roll.success:
        facts.append(WeaponUsed(attacker.who, weapon.name, Rating(weapon.rank, weapon.impact), condition))
        return outcomes.missed(attacker, target, roll, facts)

    shifts = _rank_shifts(rules.house, attacker, weapon, request)
    hit = wounds.hit_by(rules, weapon, total(shifts), location)
    facts.append(WeaponUsed(attacker.who, weapon.name, hit.rating, condition, has_hit=True, shifts=shifts))
    return outcomes.struck(attacker, roll, facts, wounds.resolve(game, target, hit, dice))


def _fire(
    game: Game,
    attacker: Character,
    weapon: Weapon,
    request: Attack,
    modifiers: tuple[Modifier, ...],
    goal: tuple[Modifier, ...],
    dice: Dice,
) -> tuple[Character, Rolled]:
    """Roll to hit, and keep what that does to the weapon. A Jam or a Burn Out turns a hit into a miss."""
    shots = weapons.BURST_SHOTS if request.burst else 1
    burn_out = _burn_out_after(attacker, weapon, shots)
    fails_on = max(burn_out, JAMS_ON if weapon.jams else 0)
    roll = rolls.skill_test(attacker, "Attack", modifiers, goal, dice, lambda natural: natural <= fails_on)

    state = attacker.state.weapon(weapon.name)
    changes: dict[str, object] = {}
    if game.fighting(attacker):
        changes["attacks"] = state.attacks + 1
    if weapon.jams and roll.natural <= JAMS_ON:  # No shot is fired.
        changes["jammed"] = True
        roll = replace(roll, success=False, special="Jam")
    else:
        changes["burn_out"] = burn_out
        if weapon.shots:
            changes["fired"] = state.fired + shots
        if roll.natural <= burn_out:
            changes["wrecked"] = True
            roll = replace(roll, success=False, special="Burn Out")

    return attacker.having_used(weapon.name, state.but(**changes)), roll


def _burn_out_after(attacker: Character, weapon: Weapon, shots: int) -> int:
    if not weapon.burns_out:
        return 0
    state = attacker.state.weapon(weapon.name)
    # Outside a fight there are no rounds, so each attack has the free first shot.
    free = 1 if state.attacks == 0 else 0
    return state.burn_out + shots - free


def _rank_shifts(house: House, attacker: Character, weapon: Weapon, request: Attack) -> tuple[Modifier, ...]:
    """Give all that moves a hit's Damage Rank from the weapon's own."""
    start = weapons.starting_ante(house, attacker, weapon)
    ante = weapons.ante_shift(house, start, request.ante or 0)
    burst = Modifier("burst", 1 if request.burst else 0)
    return nonzero(ante, burst, *effects.on("damage", attacker))


def _called_location(target: Character, weapon: Weapon, request: Attack) -> Location | None:
    location = wounds.read_location(request.location)
    if location and weapon.area:
        raise Refusal(f"The {weapon.name} covers an area, and can't make a called shot. Leave “location” out.")
    if location in target.state.lost:
        raise Refusal(f"{target.name} has lost the {location}. Aim somewhere else.")
    return location


def _goal(
    house: House, attacker: Character, target: Character, weapon: Weapon, request: Attack
) -> tuple[Modifier, ...]:
    if request.ante and not house.ante_damage:
        raise Refusal("The Ante can't be moved on attacks here: the house rule ante_damage is off.")
    goal = [rolls.read_goal(request.goal, house.attack_goal), Modifier(weapon.name, weapon.goal)]
    if request.ante:
        goal.append(rolls.ante_goal(weapons.starting_ante(house, attacker, weapon), request.ante))
    if target.state.dodging:
        goal.append(Modifier("Dodging", target.dodge_bonus))
    return nonzero(*goal)


def _modifiers(
    rules: Rules,
    attacker: Character,
    target: Character,
    weapon: Weapon,
    request: Attack,
    location: Location | None,
) -> tuple[Modifier, ...]:
    band = weapons.range_band(rules, weapon, request.range)
    situation = [Modifier(band, BAND_MODIFIERS[band])]
    if target.state.prone or target.state.unconscious:
        situation.append(Modifier("Prone target", PRONE_BONUS))
    if location:
        situation.append(Modifier(f"Called shot ({location})", CALLED_SHOTS[location]))
    situation += rolls.burdens(rules, attacker, "Dexterity")
    situation += effects.on_attack(attacker, "Dexterity", weapon.skill)
    situation += _pain_of_arms(attacker, weapon)
    if request.modifier:
        situation.append(Modifier("Modifier", request.modifier, typed=True))
    return (Modifier(weapon.skill, attacker.sheet.skill(weapon.skill)), *nonzero(*situation))


def _pain_of_arms(attacker: Character, weapon: Weapon) -> list[Modifier]:
    """Give the Pain of the arms that are used. A large weapon needs both, and any other the better one."""
    state = attacker.state
    if not (state.lost or state.wounds):
        return []
    arms = [arm for arm in ARMS if arm not in state.lost]
    arms.sort(key=lambda arm: arm in state.broken)
    needed = 2 if weapon.size in {"L", "XL"} else 1
    if len(arms) < needed and weapon.name != UNARMED:
        lack = "both arms" if needed > 1 else "an arm"
        raise Refusal(
            f"The {weapon.name} needs {lack}, and {attacker.name} has lost the {names.listing(state.lost)}."
        )
    return rolls.limb_pain(attacker, arms[:needed])
