"""What the ground does to a deed between two characters: whether it reaches, at what range, and past what.

Unless both stand on the ground of one fight, it does nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics.errors import OutOfReach, Refusal, Remedy
from rules.core.game_file import R
from rules.core.ground import COVER_NAMES, in_metres
from rules.core.model import MOST_CHANGE, C, Change, Character
from rules.core.requests import Attack
from rules.sheets.ability_text import Ability

if TYPE_CHECKING:
    from rules.game.game import Game

_ARMS_LENGTH = 2


def metres_between(one: Character, other: Character) -> float | None:
    """Give how far apart two characters are, or None if they aren't on the same ground."""
    here, there = one.position, other.position
    if here is None or there is None or here.fight != there.fight or (here.has_left and there.has_left):
        return None
    return here.spot.metres_to(there.spot)


def beside(character: C, other: Character) -> C:
    """Give the character as they would be once they had closed in on the other."""
    return character.but(position=other.position)


def near_enough(character: C, target: Character, reaches: Callable[[C], bool]) -> C:
    """Give the character with the way to the target halved as often as it takes for something to reach."""
    while character.position and target.position and not reaches(character):
        metres = metres_between(character, target) or 0
        if metres <= _ARMS_LENGTH:
            return beside(character, target)
        halfway = character.position.spot.towards(target.position.spot, metres / 2)
        character = character.but(position=character.position.at(halfway))
    return character


def _out_of_reach(actor: Character, other: Character, metres: float, why: str) -> OutOfReach:
    has_left = actor.position and actor.position.has_left
    text = f"{other.name} is {in_metres(metres)} from {actor.name}, and {why}."
    return OutOfReach(text, Remedy.JOIN_THE_FIGHT if has_left else Remedy.MOVE)


def require_together(actor: Character, other: Character, deed: str) -> None:
    """Refuse a deed that needs both in one place. `deed` is its subject in a sentence, such as “first aid”."""
    if metres := metres_between(actor, other):
        raise _out_of_reach(actor, other, metres, f"{deed} needs the same place")


def _require_within(limit: int, actor: Character, other: Character, means: str) -> None:
    metres = metres_between(actor, other)
    if not limit:
        require_together(actor, other, means)
    elif metres and metres > limit:
        raise _out_of_reach(actor, other, metres, f"{means} reaches {in_metres(limit)}")


def at_its_range(game: Game[C, R], attacker: C, target: C, request: Attack) -> Attack:
    """Give the attack with the range that the ground gives it, unless one was typed. Refuse one too far."""
    metres = metres_between(attacker, target)
    if metres is None:
        return request
    arm = game.attacks.arm(attacker, request)
    if arm.reach == "melee":
        require_together(attacker, target, "melee")
    elif request.range is not None:
        return request
    elif limit := game.attacks.longest_range(attacker, request):
        _require_within(limit, attacker, target, f"the {arm.name}")
        return replace(request, range=f"{metres:.1f}")
    elif arm.is_thrown:
        _require_within(game.movement.longest_throw, attacker, target, "a throw")
    return request


def reaches(game: Game[C, R], attacker: C, target: C, request: Attack) -> bool:
    """Say whether distance is no obstacle to an attack, whatever else may be."""
    try:
        at_its_range(game, attacker, target, request)
    except Refusal as refusal:
        return not isinstance(refusal, OutOfReach)
    return True


def _range_of(game: Game[C, R], ability: Ability) -> int | None:
    """Unless it says, a power reaches any distance."""
    if ability.range is None and ability.source == "melee":
        return 0
    if ability.range is None and ability.kind == "item":
        return game.movement.longest_throw if ability.is_hostile else 0
    return ability.range


def is_in_range(game: Game[C, R], ability: Ability, user: C, target: C) -> bool:
    """Say whether a power or an item reaches."""
    limit = _range_of(game, ability)
    return limit is None or (metres_between(user, target) or 0) <= limit


def require_in_range(game: Game[C, R], ability: Ability, user: C, target: C) -> None:
    """Refuse a power or an item that doesn't."""
    limit = _range_of(game, ability)
    if limit is not None:
        _require_within(limit, user, target, ability.name)


def cover(game: Game[C, R], attacker: C, target: C) -> dict[str, tuple[Change, ...]]:
    """Give the effect of the target's place against this attacker, by its name. It is empty with no cover.

    Cover does what taking cover does in this game, and heavy cover twice that.
    """
    landmark = target.position and target.position.landmark
    stance = game.turns.stances.get("take cover")
    if not (landmark and landmark.cover and stance and metres_between(attacker, target)):
        return {}
    changes = []
    for change in stance.effect.changes:
        changes.append(change.but(amount=max(-MOST_CHANGE, change.amount * landmark.cover)))
    return {f"{COVER_NAMES[landmark.cover].capitalize()} at {landmark.name}": tuple(changes)}
