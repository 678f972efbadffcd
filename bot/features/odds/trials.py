"""Playing one fight many times, until it is known well enough how it goes."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from time import perf_counter

from bot.engine.pace import Pace
from bot.engine.records import PARTY
from rules import Dice
from rules.game.game import Game
from rules.play import reuse
from rules.play.mock_fight import Fighter, MockFight

MOST_FIGHTS = 300  # So many meet the margin, however they go.
MARGIN = 0.06
FIRST_ESTIMATE_SECONDS = 0.6
_REFINE_SECONDS = 2.0
_FEWEST_FIGHTS = 30
_MOST_TURNS = 40_000  # Very long fights are played fewer times, and have wider margins.
_Z = 1.96  # For 95%.


@dataclass
class Tally:
    """It counts how the mock fights have gone so far."""

    fights: int = 0
    won: int = 0
    undecided: int = 0
    deadly: int = 0  # Those in which a player's character died.
    deaths: Counter[int] = field(default_factory=Counter)  # By place among the fighters.
    falls: Counter[int] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)

    def add(self, game: Game, fight: MockFight, players: list[int]) -> None:
        """Count a fight that has been played out. `players` are the places of the players' characters."""
        self.fights += 1
        self.rounds.append(fight.round)
        if fight.sides_standing == {PARTY}:
            self.won += 1
        elif PARTY in fight.sides_standing:
            self.undecided += 1
        someone_died = False
        for who in players:
            character = fight.characters[who]
            if character.state.dead:
                someone_died = True
                self.deaths[who] += 1
            if game.down(character):
                self.falls[who] += 1
        if someone_died:
            self.deadly += 1

    def most_at_risk(self, players: list[int]) -> int:
        """Give the place of the player's character who has died most often, or else fallen most often."""
        return max(players, key=lambda place: (self.deaths[place], self.falls[place]))

    def widest_margin(self, players: list[int]) -> float:
        """Give the widest margin of any share that a forecast tells."""
        who = self.most_at_risk(players)
        counts = self.won, self.undecided, self.deadly, self.deaths[who], self.falls[who]
        return max(margin(count, self.fights) for count in counts)


async def play(
    game: Game,
    fighters: list[Fighter],
    players: list[int],
    seed: int,
    pace: Pace,
    show: Callable[[Tally], None],
) -> Tally:
    """Play a fight until the margins are met, and `show` how it stands now and then meanwhile.

    `players` are places among the fighters.
    """
    fraction = random.Random(seed).random  # noqa: S311 (these are not the table's dice)
    attacks = reuse.attacks_for(game)
    tally = Tally()
    turns = 0
    show_at = perf_counter() + FIRST_ESTIMATE_SECONDS
    while True:
        fight = MockFight(game, fighters, Dice(lambda sides: 1 + int(fraction() * sides)), attacks)
        for _ in fight.turns():
            turns += 1
            await pace.reach(tally.fights)
        tally.add(game, fight, players)

        has_taken_too_long = turns >= _MOST_TURNS and tally.fights >= _FEWEST_FIGHTS
        if tally.widest_margin(players) <= MARGIN or tally.fights >= MOST_FIGHTS or has_taken_too_long:
            return tally
        if perf_counter() >= show_at:
            show(tally)
            show_at = perf_counter() + _REFINE_SECONDS


def margin(count: int, trials: int) -> float:
    """Give how far the true chance may be from the share seen: to the far end of Wilson's 95% interval."""
    share = count / trials
    spread = _Z**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z * sqrt(share * (1 - share) / trials + spread / (4 * trials)) / (1 + spread)
    return abs(centre - share) + half
