"""Crawling, walking, and running for as many rounds as Health allows."""

from dataclasses import replace

from rules.basics import names
from rules.chaos.character import Character
from rules.chaos.game_file import Rules
from rules.core.ground import in_metres
from rules.core.steps import Line
from rules.facts.events import Gait
from rules.facts.metered import RunningLeft
from rules.game.parts.movement import Movement
from rules.game.results import Result

_OFF_THEIR_FEET = ("Tripped", "Prone")


class ChaosMovement(Movement[Character, Rules]):
    @property
    def longest_throw(self) -> int:
        return self.rules.rulings.throw_metres

    def speed(self, character: Character) -> int:
        if self._crawls(character):
            return self.rules.stat(character, "Crawl")
        walk = self.rules.stat(character, "Walk")
        if self._has_run(character) or self._rounds_left(character) > 0:
            return max(walk, self.rules.stat(character, "Run"))
        return walk

    def _crawls(self, character: Character) -> bool:
        if any(names.exact(name, character.state.reminders) for name in _OFF_THEIR_FEET):
            return True
        harm = self.game.harm
        return 100 * harm.left(character, "DM") <= self.rules.rulings.crawls_at * harm.maximum(character, "DM")

    def _has_run(self, character: Character) -> bool:
        """Say whether they have gone further in this round than they could walk."""
        return character.state.moved > max(self.rules.stat(character, name) for name in ("Walk", "Crawl"))

    def _rounds_left(self, character: Character) -> int:
        return self.rules.stat(character, "Health") - character.state.rounds_run

    def note(self, character: Character) -> Line:
        furthest = in_metres(self.furthest(character))
        if self._crawls(character):
            return Line("Crawl", f"{furthest} left this round")
        if self._has_run(character):
            return Line("Run", f"{furthest} left this round")
        walk = in_metres(max(0, self.rules.stat(character, "Walk") - character.state.moved))
        rounds = self._rounds_left(character)
        if rounds <= 0:
            return Line("Walk", f"{walk}, too winded to run")
        return Line("Walk", f"{walk}, or run {furthest}, for up to {names.counted(rounds, 'round')}")

    def gait(self, character: Character, metres: float) -> Gait:
        if self._crawls(character):
            return Gait.CRAWL
        return Gait.RUN if self._has_run(super().pay(character, metres).character) else Gait.WALK

    def takes_an_action(self, character: Character, metres: float) -> bool:
        return self.gait(character, metres) is Gait.RUN

    def pay(self, character: Character, metres: float) -> Result[Character]:
        paid = super().pay(character, metres)
        after = paid.character
        if not self._has_run(after):
            return paid
        if not self._has_run(character):
            after = after.with_state(rounds_run=after.state.rounds_run + 1)
        return replace(paid, characters=(after,), facts=(RunningLeft(after.who, self._rounds_left(after)),))

    def end_round(self, character: Character) -> Character:
        """A round with no running gives one back."""
        if character.state.rounds_run and not self._has_run(character):
            character = character.with_state(rounds_run=character.state.rounds_run - 1)
        return super().end_round(character)

    def rested(self, character: Character) -> Character:
        return character.with_state(moved=0, held_back=0, rounds_run=0)
