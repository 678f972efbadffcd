"""Where a miss on an area lands."""

from dataclasses import replace

from rules.core.ground import Spot
from rules.core.model import Character
from rules.dice.roller import Dice
from rules.facts.details import Scattered
from rules.facts.events import Caught
from rules.game import outcomes
from rules.game.results import Result

BLAST_METRES = 3
_LEAST_METRES = 2
_DIRECTIONS = {"short": (-1, 0), "long": (1, 0), "to the left": (0, 1), "to the right": (0, -1)}


def roll(origin: Spot, aim: Spot, dice: Dice) -> tuple[Spot, Scattered]:
    """Roll 1d4 for the way that it strays, and 1d6 for how many tenths of the range. It adds 2 m to those."""
    direction = list(_DIRECTIONS)[dice.die(len(_DIRECTIONS)) - 1]
    metres_thrown = origin.metres_to(aim)
    off = round(_LEAST_METRES + dice.die(6) * metres_thrown / 10, 1)

    ahead_x, ahead_y = 1.0, 0.0
    if metres_thrown:
        ahead_x, ahead_y = (aim.x - origin.x) / metres_thrown, (aim.y - origin.y) / metres_thrown
    ahead, leftwards = _DIRECTIONS[direction]
    along_x = ahead * ahead_x - leftwards * ahead_y
    along_y = ahead * ahead_y + leftwards * ahead_x
    return aim.moved_by(along_x * off, along_y * off), Scattered(off, direction)


def catches(character: Character, landing: Spot, aim: Spot) -> bool:
    """Say whether it lands near enough to hit someone. Those at whom it was aimed have been missed."""
    position = character.position
    if position is None or position.spot == aim or character.state.dead:
        return False
    return position.spot.metres_to(landing) <= BLAST_METRES


def as_caught(hit: Result[Character]) -> Result[Character]:
    """Give the result of a stray's hit, as something that nobody meant."""
    return replace(hit, events=(Caught(hit.character.who, outcomes.of_hit(hit)),))
