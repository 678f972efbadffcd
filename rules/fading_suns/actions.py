"""The small actions, and first aid."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy
from rules.core import outcomes
from rules.core.requests import Action, Attack, FirstAid
from rules.core.steps import Line, Modifier, Result, about, nonzero
from rules.dice.roller import Dice
from rules.fading_suns import checks
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, Game, WeaponState
from rules.fading_suns.gear import Weapon
from rules.fading_suns.weapons import choose_weapon, lacks_shots, weapon_condition

SMALL_ACTIONS = ("stand", "dodge", "reload", "unjam", "extinguish", "repair")
BROKEN_BONE_PENALTY = -4


@dataclass(frozen=True)
class _Tending:
    """An action on a weapon."""

    needed: Callable[[WeaponState], object]
    changes: dict[str, object]
    verb: str
    needless: str


_ON_WEAPONS = {
    "reload": _Tending(lambda state: state.fired, {"fired": 0}, "reloads", "needs no reloading"),
    "unjam": _Tending(lambda state: state.jammed, {"jammed": False}, "unjams", "isn't jammed"),
    "repair": _Tending(
        lambda state: state.wrecked, {"wrecked": False, "burn_out": 0}, "repairs", "isn't burnt out"
    ),
}


def act(game: Game, actor: Character, request: Action, target: Character | None) -> Result[Character]:
    action = request.action
    if target and target.name == actor.name:
        target = None
    if target and action != "extinguish":
        raise Refusal(f"Only extinguish takes a target. To {action} as someone else, use “character”.")
    if request.weapon and action not in _ON_WEAPONS:
        raise Refusal(f"No weapon is needed to {action}. Leave that option out.")

    if action in _ON_WEAPONS:
        done = _tend_weapon(game, actor, action, request.weapon)
    elif action == "extinguish":
        done = _extinguish(actor, target)
    elif action == "stand":
        done = _stand(actor)
    else:
        done = _dodge(actor)
    if actor.state.stunned:
        actor, _ = take_action(game, actor)
        return lose_action(actor)
    actor, *others = done.characters
    actor, _ = take_action(game, actor)
    return replace(done, characters=(actor, *others))


def _stand(actor: Character) -> Result[Character]:
    if not actor.state.prone:
        raise Refusal(f"{actor.name} is standing already.")
    return Result((actor.with_state(prone=False),), f"{actor.name} stands up")


def _dodge(actor: Character) -> Result[Character]:
    if actor.state.dodging:
        raise Refusal(f"{actor.name} is dodging already.")
    line = about(actor, "Dodging", f"+{actor.dodge_bonus} to the Goal to hit them, until their next turn")
    return Result((actor.with_state(dodging=True),), f"{actor.name} dodges", (line,))


def _extinguish(actor: Character, target: Character | None) -> Result[Character]:
    burning = target or actor
    if not burning.state.burning:
        raise Refusal(f"{burning.name} isn't burning.")
    after = burning.with_wounds(*(wound.but(burning=False) for wound in burning.state.wounds))
    if target:
        return Result((actor, after), f"{actor.name} puts out the fire on {target.name}")
    return Result((after,), f"{actor.name} puts out the fire")


def _needing(actor: Character, action: str) -> list[Weapon]:
    """The carried weapons that the action would help, the one in hand first."""
    needing = [w for w in actor.sheet.carried if _ON_WEAPONS[action].needed(actor.state.weapon(w.name))]
    return sorted(needing, key=lambda weapon: weapon.name != actor.weapon_in_hand)


def _tend_weapon(game: Game, actor: Character, action: str, text: str | None) -> Result[Character]:
    tending = _ON_WEAPONS[action]
    needing = _needing(actor, action)
    weapon = needing[0] if needing and text is None else choose_weapon(game, actor, text)
    if text is not None and weapon.name not in actor.sheet.weapons:
        raise Refusal(f"{actor.name} isn't carrying the {weapon.name}.")
    if weapon not in needing:
        raise Refusal(f"{actor.name}'s {weapon.name} {tending.needless}.")
    if action == "repair" and game.fighting(actor):
        raise Refusal("Repair has to wait until the fight is over.")
    after = actor.with_weapon(weapon.name, **tending.changes)
    what = "a weapon" if actor.hidden else f"the {weapon.name}"
    headline = f"{actor.name} {tending.verb} {what}"
    return Result((after,), headline, (about(actor, weapon.name, weapon_condition(after, weapon)),))


def quick_actions(actor: Character) -> list[Action]:
    state = actor.state
    useful = {"extinguish": state.burning, "stand": state.prone, "dodge": not state.dodging}
    tending = [
        Action(action=action, weapon=weapon.name)
        for action in ("unjam", "reload")
        for weapon in _needing(actor, action)[:1]
    ]
    return [Action(action=action) for action in names.those_true(useful)] + tending


def preparation(game: Game, attacker: Character, attack: Attack) -> Action | None:
    weapon = choose_weapon(game, attacker, attack.weapon)
    state = attacker.state.weapon(weapon.name)
    if attacker.state.prone:
        return Action(action="stand")
    if weapon.name not in attacker.sheet.weapons or state.wrecked:
        return None
    if state.jammed:
        return Action(action="unjam", weapon=weapon.name)
    if state.fired and lacks_shots(attacker, weapon, burst=bool(attack.burst)):
        return Action(action="reload", weapon=weapon.name)
    return None


def pick_wound(patient: Character, text: str) -> int:
    """The place in the list of the wound meant: by its number, or by its level or type if that is unique."""
    wounds = patient.state.wounds
    number = parsing.integer(text.strip().removeprefix("#"))
    if number is None:
        found = [place for place, wound in enumerate(wounds) if names.containing(text, [wound.name])]
    else:
        found = [number - 1] if 1 <= number <= len(wounds) else []
    if len(found) == 1:
        return found[0]
    unclear = f"“{text[:60]}” doesn't pick out one of {patient.name}'s wounds"
    if not wounds:
        raise Refusal(f"{unclear}: none to choose from.")
    raise Refusal(f"{unclear}: a number from 1 to {len(wounds)}.", Remedy.LIST_WOUNDS)


def treat(game: Game, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
    place = pick_wound(patient, aid.wound) if aid.wound else _worst_wound(healer, patient)
    wound = patient.state.wounds[place]
    if wound.treated:
        raise Refusal(f"Wound {place + 1} has been treated already.", Remedy.HEAL_OR_WAIT)
    if healer.name in wound.failed_healers:
        raise Refusal(
            f"{healer.name} has just failed on wound {place + 1}. Let someone else try, or a round pass.",
            Remedy.PASS_A_ROUND,
        )
    alone = healer.name == patient.name
    healer, penalty = take_action(game, healer)
    if healer.state.stunned:
        return lose_action(healer)

    modifiers = nonzero(
        *checks.hindrances(healer, "Wits", "Remedy"),
        Modifier("Broken Bone", BROKEN_BONE_PENALTY if wound.broken else 0),
        penalty,
        Modifier("Modifier", aid.modifier or 0, typed=True),
    )
    remedy = Modifier("Remedy", healer.sheet.skill("Remedy"))
    roll = checks.skill_test(
        healer, "First aid", (remedy, *modifiers), (Modifier("Goal", checks.DEFAULT_GOAL),), dice
    )
    patient = healer if alone else patient
    if roll.success:
        patient = patient.with_wound(place, bleed=0, treated=True)
    else:
        patient = patient.with_wound(place, failed_healers=(*wound.failed_healers, healer.name))
    shown = replace(roll, outcome=roll.outcome or ("success" if roll.success else "failure"))
    relief = "is treated, and stops bleeding" if wound.bleed else "is treated"
    effect = Line(f"#{place + 1} {wound.level or wound.name}", relief, about=(patient.name,))
    return outcomes.treated(healer, patient, outcomes.tested(healer, "", shown), effect)


def _worst_wound(healer: Character, patient: Character) -> int:
    wounds = patient.state.wounds
    untreated = [place for place, wound in enumerate(wounds) if not wound.treated]
    if not untreated:
        raise Refusal(f"{patient.name} has no wound that needs first aid.")
    open_to_healer = [place for place in untreated if healer.name not in wounds[place].failed_healers]
    return max(open_to_healer or untreated, key=lambda place: (wounds[place].bleed, wounds[place].rank))


def forget(character: Character, others: Container[str]) -> Character:
    wounds = [
        wound.but(failed_healers=tuple(name for name in wound.failed_healers if name not in others))
        for wound in character.state.wounds
    ]
    return character.with_state(wounds=tuple(wounds))
