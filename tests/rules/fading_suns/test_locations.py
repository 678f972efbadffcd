from collections import Counter
from itertools import product

from rules import Damage, FadingSuns
from tests.support.dice import played

game = FadingSuns()


def test_every_wound_lands_somewhere_as_often_as_the_d10_says_and_takes_no_die():
    hit = Damage(type="Piercing", rank=2, impact=5, source="melee")
    found = Counter()
    for number, faces in product(range(250), [(5, 6), (6, 5), (4, 6), (6, 4)]):
        (hurt,) = played(game.damage, game.create(f"Guard {number}", ""), hit, faces=faces).characters
        found[hurt.state.wounds[0].location] += 1
    shares = {"head": 1, "torso": 5, "left arm": 1, "right arm": 1, "left leg": 1, "right leg": 1}
    assert set(found) == set(shares)
    assert all(abs(found[place] - 100 * share) < 50 for place, share in shares.items())
