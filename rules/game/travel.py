"""One move across the ground, in any game."""

from __future__ import annotations

from dataclasses import replace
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

_LAST_STEP = 1.1  # A whole move that would fall short by a tenth of itself gets there.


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


def go(
    game: Game[C, R], character: C, to: Destination, at_most: float | None = None, pace: float | None = None
) -> Result[C]:
    """Take a character as far towards somewhere as one move goes, or a group's `pace`, or just `at_most`."""
    position = character.position
    if position is None:
        raise Refusal(f"{character.name} isn't in a fight that has ground.", Remedy.LAY_GROUND)
    stride = furthest(game, character)
    whole_way = position.spot.metres_to(to.spot)
    if not whole_way:
        raise Refusal(f"{character.name} is there already.")
    reach = stride * _LAST_STEP
    limit = min(filter(None, [at_most, pace]), default=stride)
    if limit < stride:
        stride = reach = limit
    held_back = 0 if at_most == stride else character.state.held_back
    paid_for = max(0, min(stride, whole_way - held_back))
    paid = game.movement.pay(character, paid_for)
    if paid.is_lost:
        return paid

    if whole_way <= round(held_back + reach, 1):
        metres, held_back = whole_way, 0
    elif character.hidden and game.movement.differs_by_sheet and at_most != stride:
        metres = _stage(whole_way, held_back + stride)
        held_back = round(held_back + stride - metres, 1)
    else:
        metres, held_back = held_back + stride, 0
    spot = to.spot if metres == whole_way else position.spot.towards(to.spot, metres)
    position = position.at(spot)
    after = arrived(paid.character, position).with_state(held_back=held_back)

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


def _stage(whole_way: float, covered: float) -> float:
    """Give how much of what a hidden NPC has covered is shown: a half of the way, or a quarter, and so on.

    Its speed is one of its figures. The rest counts towards its next move, so it arrives just as soon.
    """
    stage = whole_way
    while stage > covered:
        stage /= 2
    return round(stage, 1)


def arrived(character: C, position: Position) -> C:
    """Give the character at a new position, and so out of any cover that they had taken."""
    return effects.without(character, {stances.COVER.name}).but(position=position).with_state(held_back=0)


def as_one(earlier: Result[C] | None, later: Result[C]) -> Result[C]:
    """Give two moves in a row, the same way, as one."""
    first, last = earlier.events[0] if earlier else None, later.events[0]
    if not (isinstance(first, Moved) and isinstance(last, Moved)):
        return later
    return replace(later, events=(replace(last, metres=round(first.metres + last.metres, 1)),))


def took_an_action(result: Result[C]) -> bool:
    """Say whether a move was made instead of an attack, or lost."""
    return result.is_lost or any(isinstance(event, Moved) and event.took_an_action for event in result.events)
