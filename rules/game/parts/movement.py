"""The part of a game that says how far a character can go."""

from rules.core.game_file import R
from rules.core.ground import in_metres
from rules.core.model import C
from rules.core.steps import Line
from rules.facts.events import Gait
from rules.game.parts.part import Part
from rules.game.results import Result

USUAL_SPEED = 10
USUAL_THROW = 20


class Movement(Part[C, R]):
    """By default a character has so many metres in each round, and can act as well."""

    @property
    def differs_by_sheet(self) -> bool:
        """Whether how far someone goes would tell of their figures."""
        return True

    @property
    def longest_throw(self) -> int:
        """How far a thrown thing reaches, unless it has a range of its own."""
        return USUAL_THROW

    def speed(self, character: C) -> int:
        """Give the metres that they can cover in a round."""
        return USUAL_SPEED

    def furthest(self, character: C) -> float:
        """Give how far one move would take them now."""
        return max(0, round(self.speed(character) - character.state.moved, 1))

    def note(self, character: C) -> Line:
        """Tell their player how far they can go now."""
        return Line("Move", f"{in_metres(self.furthest(character))} left this round")

    def gait(self, character: C, metres: float) -> Gait:
        """Say how they would go so far."""
        return Gait.MOVE

    def takes_an_action(self, character: C, metres: float) -> bool:
        """Say whether going so far is something that they do instead of attacking."""
        return False

    def pay(self, character: C, metres: float) -> Result[C]:
        """Take what it costs to go so far. The result `is_lost` if the action is."""
        return Result((character.with_state(moved=round(character.state.moved + metres, 1)),))

    def end_round(self, character: C) -> C:
        """Give the character with the next round's metres to spend."""
        return character.with_state(moved=0) if character.state.moved else character

    def rested(self, character: C) -> C:
        """Give the character once a fight is over."""
        return self.end_round(character).with_state(held_back=0)
