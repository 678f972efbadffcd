"""What the Ante is worth: in damage, in healing, and in an effect's rounds."""

from dataclasses import replace

from rules.basics import parsing
from rules.fading_suns.game_file import Rules
from rules.fading_suns.house import House
from rules.sheets.ability_text import Ability

GOOD = 3
_POOR = 1


def above_usual(house: House, start: int, steps: int) -> int:
    """Give how many steps an Ante is above the one at which things do as they are written."""
    return start + steps - GOOD if house.rank_damage else steps


def damage_shift(house: House, start: int, steps: int) -> int:
    """Give what the Ante does to a Damage Rank."""
    return above_usual(house, start, steps) if house.rank_damage or house.ante_damage else 0


def scaled(rules: Rules, ability: Ability, start: int, steps: int) -> Ability:
    """Give a power or an item with the healing and the rounds that this Ante gives it."""
    shift = above_usual(rules.house, start, steps)
    healing, rounds = ability.healing, ability.rounds
    if healing and (more := shift * rules.rulings.ante_healing):
        amount = parsing.integer(healing)
        healing = f"{healing}{more:+}" if amount is None else str(max(1, amount + more))
    if rounds:
        rounds = max(1, rounds + shift * rules.rulings.ante_rounds)
    return replace(ability, healing=healing, rounds=rounds)


def lowest_steps(rules: Rules, ability: Ability, start: int) -> int:
    """Give how far its Ante can be lowered, which is only while each step takes something from it."""
    is_only_a_test = not (ability.damage or ability.healing or ability.changes)
    are_rulings_off = not (rules.rulings.ante_healing or rules.rulings.ante_rounds)
    if ability.resist or is_only_a_test or are_rulings_off:  # It tells in a contest, or in what the GM says.
        return _POOR - start
    steps = 0
    while start + steps > _POOR and _worth(rules, ability, start, steps - 1) != _worth(
        rules, ability, start, steps
    ):
        steps -= 1
    return steps


def _worth(rules: Rules, ability: Ability, start: int, steps: int) -> tuple[object, ...]:
    """Give its Damage Rank, its healing and its rounds, at one Ante."""
    rank = 0
    if ability.damage and ability.hit.rank:
        rank = max(1, ability.hit.rank + damage_shift(rules.house, start, steps))
    ability = scaled(rules, ability, start, steps)
    return rank, ability.healing, ability.rounds
