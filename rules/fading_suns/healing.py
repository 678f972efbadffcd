"""First aid, and healing by a GM, a power or an item."""

from collections.abc import Container
from dataclasses import replace
from typing import Literal

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy
from rules.core.requests import FirstAid, Healing
from rules.core.steps import Modifier, nonzero
from rules.dice.roller import Dice
from rules.facts.details import FigureChanged
from rules.facts.events import Eased, HealedOfAWound
from rules.facts.ranked import LimbsStillLost, WoundRemoved, WoundTreated
from rules.fading_suns import rolls
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, Wound
from rules.fading_suns.game_file import Game
from rules.game import outcomes, pools
from rules.game.results import Result

BROKEN_BONE_PENALTY = -4
_OUTLASTS_HEALING = ("lost", "weapons", "last_weapon", "points_before_xp", "actions", "dodging", "ammunition")
FIGURES = ("DMG", "Pain", "Bleed")  # Of a wound, which can be healed by an amount.


def pick_wound(patient: Character, text: str) -> int:
    """Give the place of the wound meant: by its number, or by its level or type if that is unique."""
    wounds = patient.state.wounds
    number = parsing.integer(text.strip().removeprefix("#"))
    if number is None:
        found = [place for place, wound in enumerate(wounds) if names.containing(text, [wound.name])]
        if len(found) == 1:
            return found[0]
    elif 1 <= number <= len(wounds):
        return number - 1
    unclear = f"“{text[:60]}” doesn't pick out one of {patient.name}'s wounds"
    if not wounds:
        raise Refusal(f"{unclear}: none to choose from.")
    raise Refusal(f"{unclear}: a number from 1 to {len(wounds)}.", Remedy.LIST_WOUNDS)


def _worst_wound(healer: Character, patient: Character) -> int:
    """Give the place of the untreated wound that bleeds most, preferring one that the healer may try."""
    wounds = patient.state.wounds
    untreated = [place for place, wound in enumerate(wounds) if not wound.treated]
    if not untreated:
        remedy = Remedy.CARE_OR_SURGERY if wounds else None
        raise Refusal(f"{patient.name} has no wound that needs first aid.", remedy)
    open_to_healer = [place for place in untreated if healer.name not in wounds[place].failed_healers]
    return max(open_to_healer or untreated, key=lambda place: (wounds[place].bleed, wounds[place].rank))


def treat(game: Game, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
    """Give first aid to one wound. Success stops its bleeding."""
    place = pick_wound(patient, aid.wound) if aid.wound else _worst_wound(healer, patient)
    wound = patient.state.wounds[place]
    if wound.treated:
        raise Refusal(f"Wound {place + 1} has been treated already.", Remedy.CARE_OR_SURGERY)
    if healer.name in wound.failed_healers:
        raise Refusal(
            f"{healer.name} has just failed on wound {place + 1}. Let someone else try, or a round pass.",
            Remedy.PASS_A_ROUND,
        )
    healer, penalty = take_action(game, healer)
    if healer.state.stunned:
        return lose_action(healer)
    if healer.name == patient.name:
        patient = healer

    modifiers = nonzero(
        *rolls.hindrances(game.rules, healer, healer.sheet.stat_for("Remedy"), "Remedy"),
        Modifier("Broken Bone", BROKEN_BONE_PENALTY if wound.broken else 0),
        penalty,
        Modifier("Modifier", aid.modifier or 0, typed=True),
    )
    remedy, goal = Modifier("Remedy", healer.sheet.skill("Remedy")), Modifier("Goal", rolls.DEFAULT_GOAL)
    roll = rolls.skill_test(healer, "First aid", (remedy, *modifiers), (goal,), dice)
    if roll.success:
        patient = patient.with_wound(place, bleed=0, treated=True)
    else:
        patient = patient.with_wound(place, failed_healers=(*wound.failed_healers, healer.name))
    saved = wound.hours_first_aid_saves(game.rules.house)
    relief = WoundTreated(patient.who, place + 1, wound.level or wound.name, bool(wound.bleed), saved)
    return outcomes.treated(healer, patient, outcomes.checked(healer, "", roll), relief)


def out_of_danger(character: Character, *, is_treated: bool) -> Character:
    """Give the character with no Bleed and no fire. If that was first aid, it has treated those wounds."""
    wounds = []
    for wound in character.state.wounds:
        if wound.bleed or wound.burning:
            wounds.append(wound.but(bleed=0, burning=False, treated=wound.treated or is_treated))
        else:
            wounds.append(wound)
    return without_empty_wounds(character.with_wounds(*wounds))


def forget_healers(character: Character, others: Container[str]) -> Character:
    """Give the character with these names taken out of who has failed on each wound."""
    wounds = []
    for wound in character.state.wounds:
        remembered = tuple(name for name in wound.failed_healers if name not in others)
        wounds.append(wound.but(failed_healers=remembered))
    return character.with_state(wounds=tuple(wounds))


def heal(game: Game, character: Character, healing: Healing, dice: Dice) -> Result[Character]:
    """Heal as a GM does: a pool, some DMG, Pain or Bleed, a whole wound, or everything but lost limbs."""
    if healing.pool in game.harm.pools:
        if healing.wound:
            raise Refusal(f"{healing.pool} is no part of a wound. Heal one at a time.")
        return pools.restore(game, character, str(healing.pool), healing.amount, dice)
    if healing.pool or healing.amount:
        place = pick_wound(character, healing.wound) if healing.wound else None
        amount = healing.amount or str(pools.LARGEST_AMOUNT)
        eased = mend(game, character, healing.pool, amount, dice, place)
        return replace(eased, events=(Eased(character.who, healing.pool or "DMG"),))
    if healing.wound:
        return _remove_wound(character, pick_wound(character, healing.wound))
    result = outcomes.fully_healed(character, _OUTLASTS_HEALING)
    if character.state.lost:
        return replace(result, facts=(LimbsStillLost(character.state.lost),))
    return result


def _remove_wound(character: Character, place: int) -> Result[Character]:
    wounds = list(character.state.wounds)
    gone = wounds.pop(place)
    detail = WoundRemoved(character.who, place + 1, gone.name, gone.level or gone.name)
    return Result((character.with_wounds(*wounds),), (HealedOfAWound(character.who),), (detail,))


def mend(
    game: Game, character: Character, healed: str | None, amount: str, dice: Dice, only: int | None = None
) -> Result[Character]:
    """Heal so much of a pool, of Pain, of Bleed, or by default of Total DMG. `only` is one wound's place."""
    if healed and healed in game.harm.pools:
        return pools.restore(game, character, healed, amount, dice)
    points, facts = pools.rolled_amount(amount, dice, character)
    if healed == "Pain":
        after = ease(character, "pain", points, only)
    elif healed == "Bleed":
        after = ease(character, "bleed", points, only)
    else:
        after = _with_less_dmg(character, points, only)

    was, now = character.state.figures, after.state.figures
    for name in ("Total DMG", "Pain", "Bleed"):
        if was[name] != now[name]:
            facts += (FigureChanged(after.who, name, was[name], now[name]),)
    return Result((after,), facts=facts)


def _with_less_dmg(character: Character, points: int, only: int | None) -> Character:
    """The newest wounds mend first. One with no DMG left goes, with all else that it brought."""
    kept: list[Wound] = []
    for place, wound in reversed(list(enumerate(character.state.wounds))):
        mended = min(points, wound.dmg) if only in {None, place} else 0
        points -= mended
        if mended and mended == wound.dmg:
            continue
        from_extra = min(mended, wound.extra_dmg)
        rank = wound.rank - (mended - from_extra)
        # What a healer has saved is a share of the wound, and shrinks with it.
        saved = wound.hours_saved * rank // wound.rank if wound.rank else wound.hours_saved
        kept.insert(0, wound.but(extra_dmg=wound.extra_dmg - from_extra, rank=rank, hours_saved=saved))
    return character.with_wounds(*kept)


def ease(
    character: Character, field: Literal["pain", "bleed"], amount: int, only: int | None = None
) -> Character:
    """Take Pain or Bleed off the newest wounds first, or `only` off the one at that place."""
    for place, wound in reversed(list(enumerate(character.state.wounds))):
        eased = min(amount, getattr(wound, field)) if only in {None, place} else 0
        character = character.with_wound(place, **{field: getattr(wound, field) - eased})
        amount -= eased
    return without_empty_wounds(character)


def without_empty_wounds(character: Character) -> Character:
    """Drop any wound that a GM set by hand and that has nothing left in it."""
    kept = []
    for wound in character.state.wounds:
        if wound.dmg or wound.pain or wound.bleed or wound.burning or wound.broken:
            kept.append(wound)
    return character.with_wounds(*kept)
