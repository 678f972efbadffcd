"""One attack, from picking up the weapon to the wound."""

from dataclasses import replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import Refusal
from rules.core.model import MOST_CHANGE
from rules.core.requests import Attack
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.ranked import PickedUp, Rating, WeaponUsed
from rules.facts.rolls import Rolled, RollKind
from rules.fading_suns import ante, legs, rolls, rulings, weapons, wounds
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Game, Rules
from rules.fading_suns.gear import UNARMED, Weapon
from rules.fading_suns.house import House
from rules.fading_suns.tables import ARMS, BAND_MODIFIERS, LOCATIONS, STATS, Location
from rules.game import effects, moves, outcomes
from rules.game.results import Result
from rules.sheets.move_text import Move

JAMS_ON = 4
PRONE_BONUS = 3
CALLED_SHOTS: dict[Location, int] = dict.fromkeys(LOCATIONS, -2) | {"head": -4, "torso": -1}


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice, move: Move | None = None
) -> Result[Character]:
    """Make an attack, or the roll for a manoeuvre that does no damage.

    Whatever can be refused is, before the action is taken or a die is thrown.
    """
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
    on_goal += _resistance(rules, attacker, target, move, request)
    goal = _goal(rules, attacker, target, weapon, request) + on_goal
    modifiers = _modifiers(rules, attacker, target, weapon, request, location) + on_roll

    attacker, penalty = take_action(game, attacker)
    if attacker.state.stunned:
        return lose_action(attacker, target)
    attacker, roll = _fire(game, attacker, weapon, request, modifiers + nonzero(penalty), goal, dice)
    # Only these bring the target's own figures into the Goal.
    goal_audience = target.audience if target.state.dodging or on_goal or move else Audience.EVERYONE
    ante_from = weapons.stat_for(rules.house, attacker, weapon) if roll.success and not move else ""
    roll = replace(roll, kind=RollKind.ATTACK, goal_audience=goal_audience, ante_from=ante_from)
    facts.append(roll)
    if move:
        return outcomes.touched(attacker, target, roll, facts)

    condition = weapons.condition_of(attacker, weapon)
    if not roll.success:
        facts.append(WeaponUsed(attacker.who, weapon.name, Rating(weapon.rank, weapon.impact), condition))
        return outcomes.missed(attacker, target, roll, facts)

    shifts = _rank_shifts(rules.house, attacker, weapon, request)
    hit = wounds.hit_by(rules, weapon, total(shifts), location)
    facts.append(WeaponUsed(attacker.who, weapon.name, hit.rating, condition, has_hit=True, shifts=shifts))
    return outcomes.struck(attacker, roll, facts, wounds.resolve(game, target, hit, dice))


def antes(game: Game, attacker: Character, request: Attack) -> tuple[int, range]:
    """Give the Rank at which an attack's Ante starts, and the steps by which it can move."""
    rules = game.rules
    weapon = weapons.choose_weapon(rules, attacker, game.attacks.weapon_name(attacker, request))
    start = _starting_ante(rules.house, attacker, weapon)
    is_harmless = request.move and not moves.find(game, request.move).strike
    if is_harmless or not _has_an_ante(rules, weapon):
        return start, range(1)
    return start, rolls.antes(start)


def _has_an_ante(rules: Rules, weapon: Weapon) -> bool:
    """It would have nothing to move on a hit that has no Rank."""
    return rules.house.ante_damage and rules.wounds[weapon.type].has_rank


def _starting_ante(house: House, attacker: Character, weapon: Weapon) -> int:
    return attacker.sheet.rank(weapons.stat_for(house, attacker, weapon))


def _resistance(
    rules: Rules, attacker: Character, target: Character, move: Move | None, request: Attack
) -> tuple[Modifier, ...]:
    """Give what a manoeuvre's Goal takes from its target. To match a higher Rank is to raise the Ante to it."""
    if move is None:
        return ()
    if request.ante or request.burst or request.location:
        raise Refusal(f"{move.name} does no damage, so it takes no Ante, burst or location.")
    stat = names.find(move.stat or "Strength", STATS, "statistic")
    outranked = 2 * (target.sheet.rank(stat) - attacker.sheet.rank(stat))
    guard = 0 if target.disabled else by_skill(rules.rulings.guard, target)
    return nonzero(Modifier("Guarding", guard), Modifier(f"{stat} Ranks", outranked))


def by_skill(ruling: str, character: Character) -> int:
    """Work out a ruling's formula for a character."""
    skills = {name: character.sheet.skill(name) for name in rulings.SKILLS}
    return max(0, min(rulings.formula(ruling).work_out(skills), MOST_CHANGE))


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
    start = _starting_ante(house, attacker, weapon)
    by_the_rank = Modifier(weapons.stat_for(house, attacker, weapon), ante.damage_shift(house, start, 0))
    by_the_ante = Modifier("Ante", ante.damage_shift(house, start, request.ante or 0) - by_the_rank.value)
    burst = Modifier("burst", 1 if request.burst else 0)
    return nonzero(by_the_rank, by_the_ante, burst, *effects.on("damage", attacker))


def _called_location(target: Character, weapon: Weapon, request: Attack) -> Location | None:
    location = wounds.read_location(request.location)
    if location and weapon.area:
        raise Refusal(f"The {weapon.name} covers an area, and can't make a called shot. Leave “location” out.")
    if location in target.state.lost:
        raise Refusal(f"{target.name} has lost the {location}. Aim somewhere else.")
    return location


def _goal(
    rules: Rules, attacker: Character, target: Character, weapon: Weapon, request: Attack
) -> tuple[Modifier, ...]:
    house = rules.house
    if request.ante and not house.ante_damage:
        raise Refusal("The Ante can't be moved on attacks here: the house rule ante_damage is off.")
    if request.ante and not _has_an_ante(rules, weapon):
        raise Refusal(f"{weapon.type} has no Rank for the Ante to move. Leave “ante” out.")
    goal = [rolls.read_goal(request.goal, house.attack_goal), Modifier(weapon.name, weapon.goal)]
    if request.ante:
        goal.append(rolls.ante_goal(_starting_ante(house, attacker, weapon), request.ante))
    if target.state.dodging:
        goal.append(Modifier("Dodging", legs.dodge_bonus(rules, target)))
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
    situation += effects.on_attack(attacker, "Dexterity", weapon.rolled_with)
    situation += _pain_of_arms(attacker, weapon)
    if request.modifier:
        situation.append(Modifier("Modifier", request.modifier, typed=True))
    return (Modifier(weapon.rolled_with, attacker.sheet.skill(weapon.rolled_with)), *nonzero(*situation))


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
