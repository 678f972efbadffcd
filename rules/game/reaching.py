"""What the ground does to a deed between two characters: whether it reaches, at what range, and past what.

Unless both stand on the ground of one fight, it does nothing.
"""

from __future__ import annotations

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


def metres_between(one: Character, other: Character) -> float | None:
    """Give how far apart two characters are, or None if they aren't on the same ground."""
    here, there = one.position, other.position
    if here is None or there is None or here.fight != there.fight or (here.has_left and there.has_left):
        return None
    return here.spot.metres_to(there.spot)


def beside(character: C, other: Character) -> C:
    """Give the character as they would be once they had closed in on the other."""
    return character.but(position=other.position)


def require_together(actor: Character, other: Character, deed: str) -> None:
    """Refuse a deed that needs both in one place. `deed` is its subject in a sentence, such as “first aid”."""
    if metres := metres_between(actor, other):
        raise OutOfReach(
            f"{other.name} is {in_metres(metres)} from {actor.name}, and {deed} needs the same place.",
            Remedy.MOVE,
        )


def _require_within(limit: int, actor: Character, other: Character, means: str) -> None:
    metres = metres_between(actor, other)
    if not limit:
        require_together(actor, other, means)
    elif metres and metres > limit:
        raise OutOfReach(
            f"{other.name} is {in_metres(metres)} from {actor.name}, and {means} reaches {in_metres(limit)}.",
            Remedy.MOVE,
        )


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


def require_in_range(game: Game[C, R], ability: Ability, user: C, target: C) -> None:
    """Refuse a power or an item that doesn't reach. Unless it says, a power always does."""
    limit = ability.range
    if limit is None and ability.source == "melee":
        limit = 0
    if limit is None and ability.kind == "item":
        limit = game.movement.longest_throw if ability.is_hostile else 0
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
