"""A whole fight played by the rules and simple tactics, for estimating how an encounter would go."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.model import Character
from rules.core.turn_order import TurnOrder
from rules.dice.roller import Dice, SharedRoll
from rules.game import bonds, reminders, timekeeping
from rules.game.game import Game
from rules.game.results import Result
from rules.play.blasts import NOBODY, Crowd
from rules.play.reuse import PlainAttacks

MOST_ROUNDS = 30


@dataclass(frozen=True)
class Fighter:
    """It is a character as they enter a mock fight."""

    character: Character
    side: str
    group: Hashable  # Those of one group share their roll for initiative.


class MockFight:
    """It plays one fight, of fighters who all have different names. `characters` change as it goes."""

    def __init__(
        self, game: Game, fighters: Sequence[Fighter], dice: Dice, attacks: PlainAttacks | None = None
    ) -> None:
        """Fights between the same fighters can share their `attacks`."""
        self._attacks = attacks or PlainAttacks(game)
        self.characters: list[Character] = []
        for fighter in fighters:
            rested = game.movement.rested(game.turns.between_fights(fighter.character))
            self.characters.append(self._attacks.prepared(rested.but(in_fight=True)))
        self._by_name = {character.name: who for who, character in enumerate(self.characters)}
        self.round = 0
        self._game = game
        self._fighters = fighters
        self._dice = dice
        self._has_holds = any(map(bonds.is_in_a_hold, self.characters))  # Its fighters begin no new ones.
        self._standing = [who for who, character in enumerate(self.characters) if not game.down(character)]

    @property
    def sides_standing(self) -> set[str]:
        """These are the sides that still have someone who can act."""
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
            for character in self.characters:
                result = self._game.end_round(character, self._dice, has_turns=True)
                self._keep(result.characters)

    def _order(self) -> list[int]:
        """Roll initiative, and list whose each turn of a round is."""
        order = TurnOrder(mode=self._game.turns.modes[0])
        rolls: dict[Hashable, SharedRoll] = defaultdict(lambda: SharedRoll(self._dice))
        for who, fighter in enumerate(self._fighters):
            dice = rolls[fighter.group].for_next()
            initiative = self._game.turns.initiative(self.characters[who], order.mode, dice, given=None)
            order = order.join(who, initiative.turns, initiative.ties)
        return [turn.who for turn in order.slots]

    def _take_turn(self, who: int) -> None:
        """Play one turn, in which each action goes on an enemy chosen at random from those within reach."""
        game, side = self._game, self._fighters[who].side
        self._keep(timekeeping.start_turn(game, self.characters[who]).characters)
        for _ in range(game.turns.actions_left(self.characters[who])):
            enemies = [self.characters[other] for other in self._standing if self._fighters[other].side != side]
            if not enemies or who not in self._standing:
                break
            attacker, crowd = self.characters[who], self._crowd_round(who)
            likely = self._attacks.within_reach(attacker, enemies, crowd)
            target = enemies[likely[self._dice.die(len(likely)) - 1]]
            changed = self._attacks.attack(attacker, target, self._dice, crowd)
            if not changed:
                break
            self._keep(changed)
        character = self.characters[who]
        if character.state.reminders:
            counted_down = reminders.count_down(Result((character,)), only=reminders.timed(game, character))
            self._keep(counted_down.characters)

    def _crowd_round(self, who: int) -> Crowd:
        """Give whom else an attack of theirs might catch."""
        if self.characters[who].position is None:
            return NOBODY
        friends, others = [], []
        for other, character in enumerate(self.characters):
            if self._fighters[other].side != self._fighters[who].side:
                others.append(character)
            elif other != who:
                friends.append(character)
        return Crowd(friends, others)

    def _keep(self, changed: Sequence[Character]) -> None:
        """Keep these characters as they now are, and note any who have gone down."""
        for after in changed:
            who = self._by_name[after.name]
            if after is not self.characters[who]:
                self.characters[who] = after
                if who in self._standing and self._game.down(after):
                    self._standing.remove(who)
                if self._has_holds:
                    self._end_broken_holds()

    def _end_broken_holds(self) -> None:
        everyone = dict(enumerate(self.characters))
        for who, freed in bonds.with_broken_holds_ended(self._game, everyone).items():
            self.characters[who] = freed
