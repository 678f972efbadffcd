"""A whole fight played by the rules and simple tactics, for estimating how an encounter would go."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from rules.basics.errors import Refusal
from rules.core.model import Character
from rules.core.requests import Attack
from rules.core.turn_order import TurnOrder
from rules.dice.roller import Dice, SharedRoll
from rules.game import reminders, timekeeping
from rules.game.game import Game
from rules.game.results import Result
from rules.play import tactics

MOST_ROUNDS = 30


@dataclass(frozen=True)
class Fighter:
    character: Character
    side: str
    group: Hashable  # Those of one group share their roll for initiative.


class MockFight:
    def __init__(self, game: Game, fighters: Sequence[Fighter], dice: Dice) -> None:
        self.characters = [
            game.turns.between_fights(fighter.character).but(in_fight=True) for fighter in fighters
        ]
        self.round = 0
        self._game = game
        self._fighters = fighters
        self._dice = dice
        self._standing = [who for who, character in enumerate(self.characters) if not game.down(character)]

    @property
    def sides_standing(self) -> set[str]:
        return {self._fighters[who].side for who in self._standing}

    def turns(self) -> Iterator[None]:
        """Play until one side is left or the rounds run out, pausing after each turn."""
        order = self._order()
        while self.round < MOST_ROUNDS and len(self.sides_standing) > 1:
            self.round += 1
            for who in order:
                if who in self._standing:
                    self._take_turn(who)
                    yield
                if len(self.sides_standing) <= 1:
                    return
            for who, character in enumerate(self.characters):
                self._keep(self._game.end_round(character, self._dice, has_turns=True), who)

    def _order(self) -> list[int]:
        order = TurnOrder(mode=self._game.turns.modes[0])
        rolls: dict[Hashable, SharedRoll] = defaultdict(lambda: SharedRoll(self._dice))
        for who, fighter in enumerate(self._fighters):
            initiative = self._game.turns.initiative(
                self.characters[who], order.mode, rolls[fighter.group].for_next(), None
            )
            order = order.join(who, initiative.turns, initiative.ties)
        return [slot.who for slot in order.slots]

    def _take_turn(self, who: int) -> None:
        game, side = self._game, self._fighters[who].side
        self._keep(timekeeping.start_turn(game, self.characters[who]), who)
        for _ in range(game.turns.actions_left(self.characters[who])):
            enemies = [other for other in self._standing if self._fighters[other].side != side]
            if not enemies or who not in self._standing:
                break
            target = enemies[self._dice.die(len(enemies)) - 1]
            attacker, victim = self.characters[who], self.characters[target]
            try:
                self._keep(tactics.attack_or_prepare(game, attacker, victim, Attack(), self._dice), who, target)
            except Refusal:  # Such as a weapon that can't fire again this round.
                break
        character = self.characters[who]
        self._keep(reminders.count_down(Result((character,)), only=reminders.timed(character)), who)

    def _keep(self, result: Result[Character], *concerned: int) -> None:
        for who, after in zip(concerned, result.characters, strict=False):
            if after is not self.characters[who]:
                self.characters[who] = after
                if who in self._standing and self._game.down(after):
                    self._standing.remove(who)
