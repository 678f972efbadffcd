"""A move is an action, and goes less far on bad legs."""

from rules.core.ground import in_metres
from rules.core.steps import Line
from rules.facts.events import Gait
from rules.fading_suns import legs
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.game.parts.movement import Movement
from rules.game.results import Result


class FadingSunsMovement(Movement[Character, Rules]):
    @property
    def differs_by_sheet(self) -> bool:
        return False

    @property
    def longest_throw(self) -> int:
        return self.rules.rulings.throw_metres

    def furthest(self, character: Character) -> float:
        rulings = self.rules.rulings
        by_gait = {Gait.CRAWL: rulings.crawl_metres, Gait.LIMP: rulings.limp_metres}
        return by_gait.get(self.gait(character, 0), rulings.move_metres)

    def note(self, character: Character) -> Line:
        verb = self.gait(character, 0).name.capitalize()
        return Line(verb, f"{in_metres(self.furthest(character))} an action")

    def gait(self, character: Character, metres: float) -> Gait:
        bad_legs = len(legs.bad(character))
        if character.state.prone or bad_legs > 1:
            return Gait.CRAWL
        return Gait.LIMP if bad_legs else Gait.MOVE

    def takes_an_action(self, character: Character, metres: float) -> bool:
        return True

    def pay(self, character: Character, metres: float) -> Result[Character]:
        return self.game.turns.take_action(character)
