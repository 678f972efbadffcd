"""One move across the ground, in any game."""

from __future__ import annotations

from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from rules.basics.errors import Refusal, Remedy
from rules.core.game_file import R
from rules.core.ground import Position, Spot
from rules.core.model import C
from rules.core.requests import Check
from rules.facts.details import InCover
from rules.facts.events import Moved
from rules.game import bonds, deeds, effects, stances
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game

_GRACE = 0.1  # A whole move that would fall short by a tenth of itself gets there.


class Destination(NamedTuple):
    """It is somewhere to go, with what a sentence calls it."""

    name: str
    spot: Spot


def furthest(game: Game[C, R], character: C) -> float:
    """Give how far they can go in one move now. Refuse someone who can't move at all."""
    name = character.name
    deeds.begin(game, character, Check())
    if bonds.of(character, "held"):
        raise Refusal(f"{name} is held, and can't move.", Remedy.ESCAPE)
    if bonds.of(character, "holds"):
        raise Refusal(f"{name} is holding someone, and can't move.", Remedy.LET_GO)
    metres = game.movement.furthest(character)
    if metres <= 0 and character.state.moved:
        raise Refusal(f"{name} has gone as far as they can in this round.", Remedy.END_THE_TURN)
    if metres <= 0:
        raise Refusal(f"{name} has a speed of 0, and can't move.")
    return metres


def first_stage(game: Game[C, R], character: C, whole_way: float) -> float:
    """Give how much of a way their next move covers.

    A hidden NPC's speed is one of its figures, so it goes by even stages that get it there as soon.
    """
    movement = game.movement
    stride = movement.furthest(character)
    if whole_way <= round(stride * (1 + _GRACE), 1):
        return whole_way
    if not (character.hidden and movement.differs_by_sheet):
        return stride
    later_stride = movement.furthest(movement.end_round(character))
    if not later_stride:
        return stride
    later_moves = max(1, ceil(round((whole_way - stride) / later_stride - _GRACE, 6)))
    return round(whole_way * stride / (stride + later_moves * later_stride), 1)


def go(game: Game[C, R], character: C, to: Destination, at_most: float | None = None) -> Result[C]:
    """Take a character as far towards somewhere as one move goes, or `at_most` so far."""
    position = character.position
    if position is None:
        raise Refusal(f"{character.name} isn't in a fight that has ground.", Remedy.LAY_GROUND)
    stride = furthest(game, character)
    whole_way = position.spot.metres_to(to.spot)
    if not whole_way:
        raise Refusal(f"{character.name} is there already.")
    if at_most is not None and at_most < stride:
        metres = paid_for = min(at_most, whole_way)
    else:
        metres, paid_for = first_stage(game, character, whole_way), min(stride, whole_way)

    paid = game.movement.pay(character, paid_for)
    if paid.is_lost:
        return paid
    spot = to.spot if metres == whole_way else position.spot.towards(to.spot, metres)
    position = position.at(spot)
    after = arrived(paid.character, position)

    facts = paid.facts
    if position.landmark and position.landmark.cover and "take cover" in game.turns.stances:
        facts += (InCover(position.landmark.name, position.landmark.cover),)
    event = Moved(
        who=character.who,
        gait=game.movement.gait(character, paid_for),
        metres=metres,
        to=to.name,
        left=spot.metres_to(to.spot),
        took_an_action=game.movement.takes_an_action(character, paid_for),
    )
    return replace(paid, characters=(after,), events=(event,), facts=facts)


def arrived(character: C, position: Position) -> C:
    """Give the character at a new position, and so out of any cover that they had taken."""
    return effects.without(character, {stances.COVER.name}).but(position=position)


def as_one(earlier: Result[C] | None, later: Result[C]) -> Result[C]:
    """Give two moves in a row, the same way, as one."""
    first, last = earlier.events[0] if earlier else None, later.events[0]
    if not (isinstance(first, Moved) and isinstance(last, Moved)):
        return later
    return replace(later, events=(replace(last, metres=round(first.metres + last.metres, 1)),))


def took_an_action(result: Result[C]) -> bool:
    """Say whether a move was made instead of an attack, or lost."""
    return result.is_lost or any(isinstance(event, Moved) and event.took_an_action for event in result.events)
