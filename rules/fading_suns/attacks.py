"""Rolling to hit, with all that a weapon keeps track of, and hits that a GM deals without a roll."""

import re
from dataclasses import replace

from rules.core import effects, names, outcomes
from rules.core.audience import Audience
from rules.core.choices import Choice, explained
from rules.core.errors import Refusal, Remedy, within
from rules.core.hooks import Way
from rules.core.requests import Attack, Damage
from rules.core.results import Line, Modifier, Result, Step, about, nonzero, total
from rules.dice.roller import Dice
from rules.fading_suns import checks, wounds
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, Game, House
from rules.fading_suns.gear import BANDS, MOST_IMPACT, MOST_RANK, UNARMED, Weapon, catalogue
from rules.fading_suns.tables import (
    ARMS,
    BAND_MODIFIERS,
    LOCATIONS,
    SOURCES,
    WOUND_TYPES,
    Location,
)
from rules.fading_suns.wounds import Hit
from rules.sheets import syntax

BURST_SHOTS = 3
JAMS_ON = 4
PRONE_BONUS = 3
CALLED_SHOTS: dict[Location, int] = dict.fromkeys(LOCATIONS, -2) | {"head": -4, "torso": -1}


def choose_weapon(game: Game, character: Character, text: str | None) -> Weapon:
    """The weapon meant: the one in hand by default, and one that is carried before one that isn't."""
    listed = catalogue(game.gear + character.sheet.homebrew).weapons
    if text is None:
        return listed[character.weapon_in_hand]
    name = names.exact(text, listed) or names.match(text, character.sheet.weapons)
    return listed[name or names.find(text, listed, "weapon")]


def armed(game: Game, character: Character, attack: Attack) -> Character:
    name = choose_weapon(game, character, attack.weapon).name
    return character if name in {UNARMED, *character.sheet.weapons} else game.equip(character, name)


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice
) -> Result[Character]:
    weapon = choose_weapon(game, attacker, request.weapon)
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
    if weapon.name not in {UNARMED, *attacker.sheet.weapons}:
        acting = game.equip(acting, weapon.name)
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
    strike = _hit(game.house, weapon, total(shifts), location)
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


def covers_an_area(game: Game, attacker: Character, attack: Attack) -> bool:
    return choose_weapon(game, attacker, attack.weapon).area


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
    band = _band(weapon, request.range)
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


def _band(weapon: Weapon, text: str | None) -> str:
    if text is None:
        return "Short"
    if not weapon.rng:
        raise Refusal(f"The {weapon.name} is a melee weapon and has no range. Leave “range” out.")
    reach = {band: multiple * weapon.rng for band, multiple in BANDS[weapon.bands].items()}
    if found := re.fullmatch(r"(\d{1,9}(?:[.,]\d{1,2})?) ?(?:m|met(?:re|er)s?)?", syntax.plain(text).lower()):
        metres = float(found[1].replace(",", "."))
        if metres > reach["Extreme"]:
            raise Refusal(
                f"{metres:g} m is out of range: the {weapon.name} reaches {reach['Extreme']} m. Get closer."
            )
        return next(band for band, limit in reach.items() if metres <= limit)
    band = names.find(text.replace("-", " "), BAND_MODIFIERS, "range band", {"pb": "Point Blank"})
    if band not in reach:
        raise Refusal(f"The {weapon.name} has no {band} band. Its nearest is Short.")
    return band


def ways_to_attack(game: Game, attacker: Character) -> list[Way]:
    ways = []
    for weapon in (*attacker.sheet.carried, attacker.sheet.gear.weapons[UNARMED]):
        details = names.joined(weapon.damage, weapon_condition(attacker, weapon), "area" if weapon.area else "")
        ways.append(Way(explained(weapon.name, details).label, Attack(weapon=weapon.name)))
        if weapon.burst:
            label = explained(f"Burst with {weapon.name}", f"{BURST_SHOTS} shots, +1 Rank").label
            ways.append(Way(label, Attack(weapon=weapon.name, burst=True)))
    return ways


def range_bands(game: Game, attacker: Character, attack: Attack) -> list[Choice]:
    weapon = choose_weapon(game, attacker, attack.weapon)
    if not weapon.rng:
        return []
    return [
        Choice(band, f"{band} range · to {multiple * weapon.rng} m · {names.signed(BAND_MODIFIERS[band])}")
        for band, multiple in BANDS[weapon.bands].items()
    ]


def range_name(game: Game, attacker: Character, attack: Attack) -> str | None:
    weapon = choose_weapon(game, attacker, attack.weapon)
    return _band(weapon, attack.range) if weapon.rng else None


def lacks_shots(attacker: Character, weapon: Weapon, *, burst: bool) -> bool:
    left = weapon.shots - attacker.state.weapon(weapon.name).fired
    return bool(weapon.shots) and left < (BURST_SHOTS if burst else 1)


def _hit(house: House, weapon: Weapon, extra_rank: int = 0, location: Location | None = None) -> Hit:
    rank = max(0, weapon.rank + extra_rank)
    return Hit(house.wound_type(weapon), rank, weapon.impact, weapon.source, location)


def _weapon_line(attacker: Character, weapon: Weapon, damage: str = "") -> Line:
    parts = [part for part in (damage, weapon_condition(attacker, weapon)) if part]
    return about(attacker, weapon.name, " · ".join(parts) or weapon.damage, "in hand")


def weapon_condition(character: Character, weapon: Weapon) -> str:
    state = character.state.weapon(weapon.name)
    parts = []
    if weapon.shots:
        parts.append(f"{max(0, weapon.shots - state.fired)}/{weapon.shots} shots")
    if state.jammed:
        parts.append("jammed")
    if state.wrecked:
        parts.append("burnt out")
    elif state.burn_out:
        parts.append(f"Burn Out {state.burn_out}")
    return ", ".join(parts)


def read_location(text: str | None) -> Location | None:
    return names.find(text, LOCATIONS, "location") if text else None


def damage(game: Game, target: Character, request: Damage, dice: Dice) -> Result[Character]:
    """Figures given beside a weapon replace the weapon's own."""
    kind = names.find(request.type, WOUND_TYPES, "wound type") if request.type else None
    if request.weapon:
        listed = catalogue(game.gear).weapons
        weapon = listed[names.find(request.weapon, listed, "weapon")]
        base, cause = _hit(game.house, weapon), weapon.name
    elif kind and request.impact is not None and (request.rank is not None or kind == "Poison"):
        base, cause = Hit(kind, 0, 0), "Hit"
    else:
        raise Refusal("Give a weapon, or all of rank, impact and type (rank:3 impact:9 type:Hacking).")
    hit = Hit(
        kind or base.type,
        base.rank if request.rank is None else within("The Damage Rank", request.rank, 0, MOST_RANK),
        base.impact if request.impact is None else within("The Impact", request.impact, 0, MOST_IMPACT),
        names.find(request.source, SOURCES, "source") if request.source else base.source,
        read_location(request.location),
        bool(request.ignore_armour),
    )
    if hit.type == "Poison" and request.rank:
        raise Refusal("Poison has an Impact but no Rank. Leave “rank” out.")
    harm = wounds.resolve(game.house, target, hit, dice)
    if hit.type == "Poison":
        return outcomes.dealt((), harm)
    result = outcomes.dealt([Line(cause, f"({hit.rank}) {hit.impact} {hit.type}, {hit.source}")], harm)
    if not (request.weapon or request.source) and harm.target.left("Shield") < target.left("Shield"):
        hint = "With no source given, it counted as ranged. For a blow that passes a shield, add source:melee."
        return replace(result, steps=(*result.steps, about(target, "Ranged", hint)))
    return result
