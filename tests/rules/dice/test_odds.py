import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules import Attack, Chaos, Check, Damage, Dice, FadingSuns, TriStat, chances
from rules.dice.distributions import distribution
from rules.dice.evaluate import evaluate
from rules.dice.notation import parse_amount
from rules.dice.odds import percent
from tests.support.games import GAMES


class _NeedsAnother(Exception):
    pass


def brute_force(play, faces=(), weight=Fraction(1)):
    """Every face of every die, with no help from what the rules say a throw can come to."""
    left = list(faces)

    def die(sides):
        if not left:
            raise _NeedsAnother(sides)
        return left.pop(0)

    try:
        return Counter({play(Dice(die)): weight})
    except _NeedsAnother as need:
        (sides,) = need.args
    return sum((brute_force(play, (*faces, face), weight / sides) for face in range(1, sides + 1)), Counter())


@pytest.mark.parametrize(
    ("weapon", "armour", "bonus", "dead"),
    [
        ("Medium Revolver", "none", 0, "83.8%"), ("Medium Revolver", "Leather Jerkin", 0, "5.5%"),
        ("Medium Revolver", "Synthsilk", 0, "2.8%"), ("Medium Revolver", "Plate Armour", 0, "0.0%"),
        ("Blaster Pistol", "Synthsilk", 0, "19.8%"), ("Blaster Pistol", "Stiffsynth", 0, "13.9%"),
        ("Medium Revolver", "none", 2, "8.3%"),
    ],
)  # fmt: skip
def test_the_rulebooks_figures(weapon, armour, bonus, dead):
    game = FadingSuns(FadingSuns.house_type(vitality_bonus=bonus))
    target = game.create("Guard", f"armour {armour}")
    assert (
        percent(chances(lambda dice: game.damage(target, Damage(weapon=weapon), dice).ending).get("Dead", 0))
        == dead
    )


@pytest.mark.parametrize(("skill", "ante"), list(product((0, 5, 10), range(-2, 4))))
def test_tests_agree_with_icepool(skill, ante):
    game = FadingSuns()
    passes = (2 @ icepool.d6).map(lambda total: total == 12 or (total > 2 and total + skill >= 12 + 2 * ante))
    found = chances(
        lambda dice: game.roll(game.create("Erian"), Check(skill=str(skill), ante=ante), dice).success
    )
    assert found[True] == passes.probability(True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "attacker", "target", "options"),
    [
        (FadingSuns(), "Shoot 9, weapon Light Autofeed", "armour Synthsilk", {}),
        (FadingSuns(), "Melee 1, weapon Mace", "", {}),
        (TriStat(), "attack Sword close 16", "Unarmed Defense 3", {}),
        (TriStat(), "attack Dread mental 60", "", {"boost": 1}),
        (TriStat(), "attack Dart ranged 1", "Ranged Defense 5", {"fate": True}),
        (Chaos(), "attack Jolt stun 2d6+1", "DM 2, SM 6", {}),
        (
            Chaos(Chaos.house_type(dice="d20", goal=12, roll_under=True)),
            "attack Zap physical 3d4kh2",
            "DM 4, Dodge 3",
            {"boost": 1},
        ),
    ],
)
def test_attacks_agree_with_brute_force(game, attacker, target, options):
    one, other = game.create("One", attacker), game.create("Other", target)

    def play(dice):
        result = game.attack(one, other, Attack(**options), dice)
        return result.success, result.ending

    assert chances(play) == brute_force(play)


@pytest.mark.parametrize(
    "text",
    ["2d4ro<3", "2d4xo>2", "3d4t3f1", "3d4kh2t3", "3d4r1mi2dl1", "d4!t3f1", "d4r1!mi2", "d3!!ma7", "d4r4!!t6",
     "2d3r>1xo1ma2"],
)  # fmt: skip
def test_tweaks_agree_with_brute_force(text):
    node = parse_amount(text)
    weights = distribution(node)
    exact = {total: Fraction(weight, sum(weights.values())) for total, weight in weights.items()}
    assert exact == brute_force(lambda dice: evaluate(node, dice.die)[0])


def test_a_blaster_leak_agrees_with_brute_force():
    game = FadingSuns()
    target = game.create("Guard", "shield 1")

    def play(dice):
        return game.damage(target, Damage(type="Blaster", rank=3, impact=10, location="left arm"), dice).ending

    assert chances(play) == brute_force(play)


@pytest.mark.parametrize("system", GAMES.values())
def test_play_ends_only_in_ways_that_the_odds_list(system):
    game, source = system(), random.Random(1)
    cast = [game.create(name, sheet, npc=True) for name, sheet in game.rules.templates.items()]
    for one, other in zip(cast, cast[1:] + cast[:1], strict=True):
        found = chances(lambda dice, a=one, b=other: game.attack(a, b, Attack(), dice).ending)
        played = {
            game.attack(one, other, Attack(), Dice(lambda n: source.randint(1, n))).ending for _ in range(50)
        }
        assert sum(found.values()) == 1
        assert played <= found.keys() <= set(game.harm.endings)


def test_remote_chances_are_not_rounded_away():
    shown = [percent(Fraction(n, 10_000)) for n in (0, 1, 2778, 9999, 10_000)]
    assert shown == ["0.0%", "<0.1%", "27.8%", ">99.9%", "100.0%"]
