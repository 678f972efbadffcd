"""A weapon that covers an area, fired on a fight's ground by someone for whom nobody chooses one by one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.model import Character
from rules.core.requests import Attack
from rules.dice.roller import Dice
from rules.game import deeds, reaching
from rules.game.game import Game
from rules.game.results import Result
from rules.play import scatter


class Crowd(NamedTuple):
    """It is everyone but the attacker who is on the ground."""

    friends: Sequence[Character] = ()  # Nobody aims where they are, though a miss may land on them.
    others: Sequence[Character] = ()


NOBODY = Crowd()


def covers_an_area(game: Game, attacker: Character, attack: Attack) -> bool:
    """Say whether an attack is on an area. No manoeuvre is."""
    return not attack.move and game.attacks.covers_an_area(attacker, attack)


def is_one(game: Game, attacker: Character, attack: Attack) -> bool:
    """Say whether an attack is on an area of the ground."""
    return attacker.position is not None and covers_an_area(game, attacker, attack)


def beside(target: Character, characters: Sequence[Character]) -> list[Character]:
    """List the living among the characters who stand where the target does."""
    found = []
    for character in characters:
        is_there = reaching.metres_between(target, character) == 0
        if is_there and character.name != target.name and not character.state.dead:
            found.append(character)
    return found


def has_gone_astray(game: Game, attack: Attack, results: Sequence[Result[Character]]) -> bool:
    """Say whether a shot has left the weapon and missed them all. The attack must name its weapon."""
    has_missed = results[0].rolled is not None and not any(result.success for result in results)
    return has_missed and game.attacks.has_gone_off(results[0].characters[0], attack)


def fire(
    game: Game, attacker: Character, target: Character, attack: Attack, dice: Dice, crowd: Crowd
) -> list[Result[Character]]:
    """Attack all who are where the target is. Give a result for each, and for any on whom a miss lands."""
    attack = replace(attack, weapon=game.attacks.weapon_name(attacker, attack))
    results = deeds.attack_area(game, attacker, [target, *beside(target, crowd.others)], attack, dice)
    origin, aim = attacker.position, target.position
    if not (origin and aim and origin.fight == aim.fight and has_gone_astray(game, attack, results)):
        return results

    landing, fact = scatter.roll(origin.spot, aim.spot, dice)
    results[-1] = replace(results[-1], facts=(*results[-1].facts, fact))
    for character in (*crowd.friends, *crowd.others):
        if scatter.catches(character, landing, aim.spot):
            results.append(scatter.as_caught(game.attacks.stray_hit(attacker, character, attack, dice)))
    return results
