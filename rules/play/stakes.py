"""The chance that a test or an attack succeeds, and what each bet does to it."""

from dataclasses import dataclass
from fractions import Fraction

from rules.basics.errors import Refusal
from rules.core.model import Character
from rules.core.requests import Bettable, Check
from rules.core.steps import Roll, total
from rules.dice.odds import MOST_BRANCHES, chances
from rules.dice.roller import Dice
from rules.facts.rolls import Rolled
from rules.game.game import Game
from rules.wording import lines as wording


@dataclass(frozen=True)
class Stake:
    """It is one bet that can be made on a roll, with the chance of success that it gives."""

    bet: int
    label: str
    chance: Fraction


def chance_of_success(
    game: Game,
    character: Character,
    request: Bettable,
    target: Character | None = None,
    *,
    reaction: bool = False,
) -> tuple[Fraction, Roll]:
    """Give the chance that a test or an attack succeeds, and a sample of its roll.

    An attack with no target is made on an ordinary, unhurt NPC.
    """
    target = target or game.bystander(character)

    def play(dice: Dice) -> tuple[bool, Rolled]:
        if isinstance(request, Check):
            result = game.roll(character, request, dice, reaction=reaction)
        else:
            result = game.attack(character, target, request, dice)
        if result.rolled is None:
            raise Refusal(f"{character.name} loses their next action, so it has no odds.")
        return result.success, result.rolled

    deciding_throws = 2 if request.fate else 1  # Fate may roll again.
    outcomes = chances(play, throws=deciding_throws, most=MOST_BRANCHES)
    of_success = Fraction()
    for (success, _), chance in outcomes.items():
        if success:
            of_success += chance
    _, sample = next(iter(outcomes))
    return of_success, wording.roll(sample)


def of_each_bet(
    game: Game,
    character: Character,
    request: Bettable,
    target: Character | None = None,
    *,
    reaction: bool = False,
) -> list[Stake]:
    """List the bets that can be made on a test or an attack, each with its Goal and its chance."""
    target = target or game.bystander(character)
    found = []
    for bet, label in game.checks.bets(character, request).items():
        with_bet = game.checks.with_bet(request, bet)
        chance, roll = chance_of_success(game, character, with_bet, target, reaction=reaction)
        goal = f" · Goal {total(roll.goal)}" if roll.goal else ""
        found.append(Stake(bet, label + goal, chance))
    return found
