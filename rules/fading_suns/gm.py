"""What a GM does by hand: dealing hits, healing, and setting conditions."""

from dataclasses import replace
from typing import Literal

from rules.basics import names
from rules.basics.errors import Refusal, within
from rules.basics.names import listing
from rules.core import outcomes, pools
from rules.core.requests import Condition, Damage, Healing
from rules.core.steps import Line, Result, about
from rules.dice.roller import Dice
from rules.fading_suns import wounds
from rules.fading_suns.actions import pick_wound
from rules.fading_suns.attacks import read_location
from rules.fading_suns.character import Character, Game, Wound
from rules.fading_suns.gear import MOST_IMPACT, MOST_RANK, catalogue
from rules.fading_suns.tables import CONDITIONS, SOURCES, WOUND_TYPES, Effect, EffectName, Location
from rules.fading_suns.weapons import hit_by
from rules.fading_suns.wounds import Hit, Injury

_FLAGS = {"Knocked Down": "prone", "Stunned": "stunned"}


def damage(game: Game, target: Character, request: Damage, dice: Dice) -> Result[Character]:
    """Figures given beside a weapon replace the weapon's own."""
    kind = names.find(request.type, WOUND_TYPES, "wound type") if request.type else None
    if request.weapon:
        listed = catalogue(game.gear).weapons
        weapon = listed[names.find(request.weapon, listed, "weapon")]
        base, cause = hit_by(game.house, weapon), weapon.name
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


def heal(character: Character, healing: Healing, dice: Dice) -> Result[Character]:
    state = character.state
    if healing.wound and (healing.pool or healing.amount):
        raise Refusal("Heal a wound or a pool, one at a time. A wound goes whole, so it takes no amount.")
    if healing.pool:
        return pools.restore(character, healing.pool, healing.amount, dice)
    if healing.amount:
        raise Refusal("An amount needs a pool: Wyrd or Shield. To remove a wound, choose it with “wound”.")
    if healing.wound:
        place = pick_wound(character, healing.wound)
        after = character.with_wounds(*state.wounds[:place], *state.wounds[place + 1 :])
        gone = state.wounds[place]
        line = about(
            character, f"Wound {place + 1}", f"{gone.name} is gone", f"{gone.level or gone.name} is gone"
        )
        return Result((after,), f"{character.name} is healed of a wound", (line,))

    result = outcomes.fully_healed(
        character,
        (
            "lost",
            "weapons",
            "last_weapon",
            "points_before_xp",
            "actions",
            "dodging",
        ),
    )
    if state.lost:
        return replace(result, steps=(Line("Still lost", f"{listing(state.lost)}. A GM can clear Limb Loss."),))
    return result


def set_condition(game: Game, character: Character, request: Condition, dice: Dice) -> Result[Character]:
    name = names.find(request.condition, CONDITIONS, "condition")
    value = 1 if request.value is None else request.value
    location = read_location(request.location)
    if location and name not in {"Broken Bone", "Limb Loss"}:
        raise Refusal("Only Broken Bone and Limb Loss have a location.")
    if name in {"Pain", "Bleed"}:
        field: Literal["pain", "bleed"] = "pain" if name == "Pain" else "bleed"
        value -= getattr(character.state, field)
        if value <= 0:
            return Result((ease(character, field, -value),))
    elif value == 0:
        return Result((_clear(character, name, location),))
    elif name == "Burning" and character.state.burning:
        raise Refusal(f"{character.name} is burning already, and fires don't stack.")

    injury = Injury(game.house, character, dice, location)
    if name not in {*_FLAGS, "Unconscious"}:
        injury.open(Wound())
    injury.apply_all((Effect(name=name, amount=value if name in {"Pain", "Bleed"} else 0),))
    if name == "Broken Bone":
        injury.skull_test()
    return Result((injury.target,), steps=tuple(injury.steps))


def ease(character: Character, field: Literal["pain", "bleed"], amount: int) -> Character:
    """Take Pain or Bleed off the newest wounds first."""
    for place, wound in reversed(list(enumerate(character.state.wounds))):
        eased = min(amount, getattr(wound, field))
        character = character.with_wound(place, **{field: getattr(wound, field) - eased})
        amount -= eased
    return _tidied(character)


def _clear(character: Character, name: EffectName, location: Location | None) -> Character:
    state = character.state
    if name in _FLAGS:
        return character.with_state(**{_FLAGS[name]: False})
    if name == "Unconscious":
        return character.with_state(unconscious=0)
    if name == "Limb Loss":
        return character.with_state(lost=tuple(limb for limb in state.lost if location and limb != location))
    for place, wound in enumerate(state.wounds):
        if name == "Burning":
            character = character.with_wound(place, burning=False)
        elif wound.broken and location in {None, wound.location}:
            character = character.with_wound(place, broken=False, pain=max(0, wound.pain - 1))
    return _tidied(character)


def _tidied(character: Character) -> Character:
    """Drop hand-set wounds that have nothing left in them."""
    wounds = character.state.wounds
    return character.with_wounds(
        *(w for w in wounds if w.rank or w.extra_dmg or w.pain or w.bleed or w.burning or w.broken)
    )
