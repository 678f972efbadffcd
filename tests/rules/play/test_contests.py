"""Helping, and the odds of contests, against counts made here over every fall of the dice."""

from fractions import Fraction
from itertools import product

import pytest

from rules import Chaos, Check, Downtime, FadingSuns, Refusal, TriStat, load_game
from rules.play import contests
from rules.play.contests import Side
from tests.support.dice import played
from tests.support.games import EVERY_GAME, lantern

FS = FadingSuns()
ERIAN, LYS = FS.create("Erian", "Charm 6"), FS.create("Lys", "Charm 4")
CHARM = Check(skill="Charm")
FALLS = list(product(range(1, 7), repeat=2))


def passes(fall, needed):
    return fall == (6, 6) or (fall != (1, 1) and sum(fall) >= needed)


@pytest.mark.parametrize("ante", [-1, 0, 2])
def test_the_odds_of_an_opposed_test(ante):
    wins = 0
    for ours, theirs in product(FALLS, repeat=2):
        needed = 6 + 2 * ante
        is_better = (ante, sum(ours) - needed) > (0, sum(theirs) - 8)
        wins += passes(ours, needed) and (not passes(theirs, 8) or is_better)
    first = contests.standings(FS, ERIAN, Check(skill="Charm", ante=ante), reaction=False)
    second = contests.standings(FS, LYS, CHARM, reaction=True)
    assert contests.chance_to_beat(first, second) == Fraction(wins, 36**2)


def test_a_challenge_of_three_successes_in_four_tries():
    hit, miss = Fraction(26, 36), Fraction(10, 36)
    one_try = contests.measures(FS, ERIAN, CHARM)
    assert one_try == {3: hit, 0: miss}
    assert contests.chance_of_winning(9, Side(0, [one_try] * 4)) == hit**4 + 4 * hit**3 * miss


def test_a_race_is_won_by_arriving_first_or_by_leading_at_the_end():
    ours, theirs = (
        {0: Fraction(1, 4), 1: Fraction(1, 2), 3: Fraction(1, 4)},
        {0: Fraction(1, 3), 2: Fraction(2, 3)},
    )
    expected = Fraction()
    for rolls in product(product(ours, theirs), repeat=3):
        chance, us, them, winner = Fraction(1), 0, 1, None
        for our_roll, their_roll in rolls:
            chance *= ours[our_roll] * theirs[their_roll]
            us, them = us + our_roll, them + their_roll
            winner = winner or ("us" if us >= 5 else "them" if them >= 5 else None)
        if winner == "us" or (winner is None and us > them):
            expected += chance
    assert contests.chance_of_winning(5, Side(0, [ours] * 3), Side(1, [theirs] * 3)) == expected


@pytest.mark.parametrize(
    ("game", "sheet", "check", "faces", "measure"),
    [
        (FS, "Charm 6", Check(skill="Charm", ante=2), [5, 5], 5),
        (FS, "Charm 6", Check(skill="Charm"), [1, 2], 0),
        (TriStat(), "Body 7", Check(skill="Body"), [3, 4], 1),
        (TriStat(), "Body 7", Check(skill="Body"), [4, 4], 2),
        (Chaos(), "Guns 2", Check(skill="Guns"), [6, 5], 3),
        (load_game(lantern()), "", Check(skill="Brawl"), [3, 3], 1),
        (load_game(lantern()), "", Check(skill="Brawl"), [5, 5], 2),
    ],
)
def test_each_game_has_its_measure(game, sheet, check, faces, measure):
    assert (
        contests.measure_of(game, played(game.roll, game.create("Erian", sheet), check, faces=faces)) == measure
    )


@pytest.mark.parametrize("system", EVERY_GAME)
def test_every_way_to_roll_that_is_offered_has_odds(system):
    game = EVERY_GAME[system]()
    erian = game.create("Erian", game.rules.starters["Erian"])
    ways = contests.ways_to_roll(game, erian, (), Check())
    best = contests.measures(game, erian, ways[contests.best_way(game, erian, ways)])
    assert (sum(best.values()), 0 < best[0] < 1) == (1, True)


def test_a_skill_that_has_no_statistic_is_offered_with_each():
    game = TriStat()
    ways = contests.ways_to_roll(game, game.create("Erian"), ["Stealth"], Check())
    assert list(ways) == ["Stealth with Body", "Stealth with Mind", "Stealth with Soul"]


def helped(friend, faces, ante=0):
    return played(contests.assist, FS, ERIAN, friend, Check(skill="Charm", ante=ante), faces=faces).characters[
        1
    ]


def test_help_grows_with_the_ante_up_to_its_limit_and_is_for_one_roll():
    assert [contests.help_on(helped(LYS, [6, 5], ante)) for ante in (-2, -1, 0, 1, 2)] == [0, 1, 2, 3, 4]
    assert helped(LYS, [1, 2]) == LYS
    twice = helped(helped(LYS, [6, 5], 1), [6, 5], 1)
    result = played(FS.roll, twice, CHARM, faces=[2, 2])
    assert (result.rolled.total, result.character) == (12, LYS)
    with pytest.raises(Refusal, match="all the help"):
        helped(twice, [])


def test_help_lapses_when_hours_pass():
    assert FS.pass_time(helped(LYS, [6, 5]), Downtime(duration=1)).character == LYS
