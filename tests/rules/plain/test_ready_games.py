"""The ready games' odds, against the same rules written out for icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from rules import Attack, Check, Damage, chances
from rules.dice.roller import trial_dice
from rules.files import ready
from tests.support.games import READY


def odds(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes() if die.probability(outcome)}


def exploding(sides):
    return d(sides).explode(depth=20)


def first(*pairs):
    return next(name for name, holds in pairs if holds)


def percentile(goal):
    return d(100).map(
        lambda roll: first(
            ("Fumble", roll == 100 or (roll > 95 and roll > goal)),
            ("Superb", roll <= goal // 5),
            ("Good", roll <= goal // 2),
            ("Success", roll <= goal),
            ("Failure", True),
        )
    )


def best_die(count):
    def outcome(faces):
        best = max(faces) if count > 0 else min(faces)
        two_sixes = count > 0 and faces.count(6) > 1
        return first(
            ("Flawless", two_sixes), ("Success", best == 6), ("At a price", best > 3), ("Failure", True)
        )

    return d(6).pool(count if count > 0 else 2).expand().map(outcome, star=False)


def partial(bonus):
    return (2 @ d(6) + bonus).map(
        lambda roll: first(("Success", roll > 9), ("At a price", roll > 6), ("Failure", True))
    )


def twenty(bonus, goal):
    return (d(20) + bonus).map(lambda roll: "Success" if roll >= goal else "Failure")


def step(sides, bonus, goal):
    def outcome(own, wild):
        total = max(own, wild) + bonus
        return first(
            ("Disaster", own == wild == 1),
            ("Great", total >= goal + 4),
            ("Success", total >= goal),
            ("Failure", True),
        )

    return icepool.map(outcome, exploding(sides), exploding(6))


def successes_and_ones(count):
    return count @ d(10).map(lambda face: icepool.Vector((int(face >= 7), int(face == 1))))


def pool(count, goal):
    def outcome(hits, ones):
        return first(
            ("Outstanding", hits >= goal + 3),
            ("Success", hits >= goal),
            ("Calamity", not hits and ones > 1),
            ("Failure", True),
        )

    return successes_and_ones(count).map(outcome, star=True)


FUDGE = 4 @ icepool.Die([-1, 0, 1])


def fudge(bonus, goal):
    return (FUDGE + bonus - goal).map(
        lambda over: first(
            ("With flair", over > 2), ("Success", over > 0), ("Barely", over == 0), ("Failure", True)
        )
    )


# Each is one of Erian's skills, a modifier, and the outcomes.
TESTS = {
    "percentile": [("Shoot", 0, percentile(65)), ("Will", -20, percentile(30)), ("Shoot", 40, percentile(105))],
    "best-die": [
        ("Finesse", 0, best_die(3)),
        ("Force", 0, best_die(0)),
        ("Cunning", 4, best_die(6)),
        ("Charm", -3, best_die(-2)),
    ],
    "2d6-partial": [("Quick", 0, partial(2)), ("Warm", -1, partial(-2))],
    "d20": [("Sneak", 0, twenty(6, 12)), ("Persuade", -2, twenty(-2, 12))],
    "step-dice": [("Shoot", 0, step(8, 0, 4)), ("Healing", 0, step(4, -2, 4)), ("Grit", -1, step(6, -1, 4))],
    "success-pool": [("Shoot", 0, pool(7, 1)), ("Sway", -5, pool(1, 1)), ("Notice", 5, pool(10, 1))],
    "fudge-ladder": [("Shoot", 0, fudge(3, 1)), ("Fight", -1, fudge(-1, 1))],
}


def cast(key):
    game = READY[key]()
    erian, lys = (game.create(name, sheet) for name, sheet in game.rules.starters.items())
    return game, erian, lys, game.create("Guard", game.rules.templates["Guard"], npc=True)


@pytest.mark.parametrize("key", ready.READY)
def test_the_odds_of_a_test(key):
    game, erian, _, _ = cast(key)
    for skill, modifier, expected in TESTS[key]:

        def play(dice, check=Check(skill=skill, modifier=modifier)):  # noqa: B008
            result = game.roll(erian, check, dice)
            return result.rolled.special or ("Success" if result.success else "Failure")

        assert chances(play) == odds(expected)


MISS = -99


def at_least(least, die):
    return die.map(lambda amount: max(least, amount))


def dealt(outcomes, **damage):
    return outcomes.map(lambda outcome: damage.get(outcome.replace(" ", "_"), MISS))


def twenty_to_hit(roll):
    if roll == 20:
        return 2 @ d(6) + 2
    return d(6) + 2 if roll + 4 >= 14 else MISS


def wounds(bonus):
    return at_least(0, (2 @ exploding(6) + 1 + bonus - 7) // 4 + 1)


# The damage of Lys's attack on the Guard, and then each ending with the least damage that brings it.
ATTACKS = {
    "percentile": (
        dealt(
            percentile(65 - 5), Superb=2 @ d(8) + 1, Good=d(8) + 2 + 1 - 2, Success=at_least(0, d(8) + 1 - 2)
        ),
        {"No damage": 0, "Slightly hurt": 1, "Wounded": 7, "Failing": 11, "Dying": 13},
    ),
    "best-die": (dealt(best_die(3), Flawless=4, Success=2, At_a_price=2), {"Battered": 2, "Mangled": 4}),
    "2d6-partial": (dealt(partial(2), Success=2, At_a_price=2), {"Slightly hurt": 1}),
    "d20": (d(20).map(twenty_to_hit), {"Slightly hurt": 1, "Bloodied": 6, "Staggering": 9, "Down": 11}),
    "step-dice": (dealt(step(10, 0, 5), Great=wounds(3), Success=wounds(0)), {"No damage": 0, "Down": 1}),
    "success-pool": (
        successes_and_ones(7).marginals[0].map(lambda hits: 2 + hits - 1 - 1 if hits else MISS),
        {"Slightly hurt": 1, "Hurt": 2, "Wounded": 4, "Crippled": 6, "Down": 7},
    ),
    "fudge-ladder": (
        (FUDGE + 3 - 1).map(lambda over: 2 + over if over >= 0 else MISS),
        {"Slightly hurt": 1, "Hard pressed": 3, "Bruised": 4, "Wounded": 6, "Maimed": 8},
    ),
}


@pytest.mark.parametrize("key", ready.READY)
def test_the_odds_of_an_attack(key):
    game, _, lys, guard = cast(key)
    damage, endings = ATTACKS[key]
    expected = Counter()
    for amount, chance in odds(damage).items():
        reached = [name for name, least in endings.items() if amount >= least]
        expected[reached[-1] if reached else "Miss"] += chance
    if key == "step-dice":  # The fallen Guard dies on a 1 of their d6.
        expected["Dead"], expected["Down"] = expected["Down"] / 6, expected["Down"] * Fraction(5, 6)
    assert chances(lambda dice: game.attack(lys, guard, Attack(), dice).ending) == expected


@pytest.mark.parametrize("key", ready.READY)
def test_wounds_make_a_character_worse_before_they_fall(key):
    game, _, lys, guard = cast(key)
    assert len(game.rules.npcs) >= 3

    def chance_to_hit(attacker):
        return chances(lambda dice: game.attack(attacker, guard, Attack(), dice).success, throws=1)[True]

    hurt = [lys]
    while not game.down(hurt[-1]):
        hurt.append(game.damage(hurt[-1], Damage(amount="1"), trial_dice()).character)
    assert chance_to_hit(hurt[-2]) < chance_to_hit(lys)
