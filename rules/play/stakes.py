"""The chance that a test or an attack succeeds, and what each bet does to it."""

from dataclasses import dataclass
from fractions import Fraction

from rules.basics.errors import Refusal
from rules.core.model import Character
from rules.core.requests import Bettable, Check
from rules.core.steps import Roll, total
from rules.dice.odds import chances
from rules.dice.roller import Dice
from rules.facts.rolls import Rolled
from rules.game.game import Game
from rules.wording import lines as wording


@dataclass(frozen=True)
class Stake:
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
    """The chance, and a sample of the roll. An attack with no target is made on an ordinary, unhurt NPC."""
    target = target or game.bystander(character)

    def play(dice: Dice) -> tuple[bool, Rolled]:
        if isinstance(request, Check):
            result = game.roll(character, request, dice, reaction=reaction)
        else:
            result = game.attack(character, target, request, dice)
        if result.rolled is None:
            raise Refusal(f"{character.name} loses their next action, so it has no odds.")
        return result.success, result.rolled

    outcomes = chances(play, throws=2 if request.fate else 1)
    _, sample = next(iter(outcomes))
    return sum((chance for (success, _), chance in outcomes.items() if success), Fraction()), wording.roll(
        sample
    )


def of_each_bet(
    game: Game,
    character: Character,
    request: Bettable,
    target: Character | None = None,
    *,
    reaction: bool = False,
) -> list[Stake]:
    found = []
    for bet, label in game.checks.bets(character, request).items():
        chance, roll = chance_of_success(
            game, character, game.checks.with_bet(request, bet), target, reaction=reaction
        )
        found.append(Stake(bet, f"{label} · Goal {total(roll.goal)}", chance))
    return found
