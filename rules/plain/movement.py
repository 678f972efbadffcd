"""Speed by a game's own formula."""

from rules.game.parts.movement import Movement
from rules.plain.character import Character
from rules.plain.game_file import Rules


class PlainMovement(Movement[Character, Rules]):
    @property
    def differs_by_sheet(self) -> bool:
        return self.rules.procedures.speed is not None

    @property
    def longest_throw(self) -> int:
        return self.rules.turns.throw

    def speed(self, character: Character) -> int:
        formula = self.rules.procedures.speed
        if formula is None:
            return super().speed(character)
        return formula.work_out(self.rules.all_figures(character))
