"""A character can cover their Run in each round."""

from rules.core.steps import total
from rules.game.parts.movement import Movement
from rules.tristat.character import Character
from rules.tristat.game_file import Rules


class TriStatMovement(Movement[Character, Rules]):
    @property
    def longest_throw(self) -> int:
        return self.rules.rulings.throw_metres

    def speed(self, character: Character) -> int:
        return self.rules.figures(character)["Run"] + total(self.rules.boost_to(character, "Run"))
