"""How a fighter attacks when nobody chooses for them one by one."""

from collections.abc import Sequence
from dataclasses import replace

from rules.basics.errors import Refusal
from rules.core.model import Character
from rules.core.requests import Attack
from rules.dice.roller import Dice, trial_dice
from rules.game.game import Game
from rules.game.results import Result


def obstacle(game: Game, attacker: Character, target: Character, attack: Attack) -> Refusal | None:
    """Why this attack can't be made. It is found by a trial, on dice that are nobody's."""
    try:
        game.attack(attacker, target, attack, trial_dice())
    except Refusal as refusal:
        return refusal
    return None


def fitted(game: Game, attacker: Character, attack: Attack) -> Attack:
    """Of several who are given one range, those with a weapon that has none do without."""
    return attack if game.attacks.range_bands(attacker, attack) else replace(attack, range=None)


def chosen(game: Game, attacker: Character, target: Character, attack: Attack) -> Attack:
    """The attack as this fighter would make it. If the weapon in hand is past using, they take another."""
    attack = fitted(game, attacker, attack)
    rested = game.turns.between_fights(attacker)  # Being spent for this round is no reason to change weapons.
    if (
        attack.weapon
        or game.attacks.preparation(attacker, attack)
        or not obstacle(game, rested, target, attack)
    ):
        return attack
    for way in game.attacks.options(attacker):
        other = fitted(game, attacker, replace(attack, weapon=way.attack.weapon))
        if not obstacle(game, rested, target, other):
            return other
    return attack


def attack_or_prepare(
    game: Game, attacker: Character, target: Character, attack: Attack, dice: Dice
) -> Result[Character]:
    """One who needs to stand, reload or the like does that instead, and is then alone in the result."""
    attack = fitted(game, attacker, attack)
    if action := game.attacks.preparation(attacker, attack):
        return game.act(attacker, action)
    try:
        return game.attack(attacker, target, attack, dice)
    except Refusal:  # Rules refuse before they roll.
        return game.attack(attacker, target, chosen(game, attacker, target, attack), dice)


def spread(game: Game, turn: int, targets: Sequence[Character], attacker: Character) -> int | None:
    """Which of the targets the attacker takes: each in turn, passing over the fallen."""
    for step in range(len(targets)):
        place = (turn + step) % len(targets)
        if not game.down(targets[place]) and targets[place].name != attacker.name:
            return place
    return None
