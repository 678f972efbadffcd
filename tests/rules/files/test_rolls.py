"""What a game's file alone can tell of its rolls."""

import pytest

from rules import TriStat, load_game
from rules.files import rolls
from tests.support.games import HEADING, lantern


def with_test(lines, roll="2d6"):
    return load_game(f'{HEADING}[test]\nroll = "{roll}"\n{lines}')


def test_a_goal_is_as_hard_only_with_the_same_dice_rolled_the_same_way():
    old = with_test('goal = "8"')
    assert rolls.totals_alike(old, with_test('goal = "9"'))
    assert not rolls.totals_alike(old, with_test('goal = "8"', roll="3d6"))
    assert not rolls.totals_alike(old, with_test('goal = "8"\nunder = true'))
    assert rolls.totals_alike(TriStat(), TriStat())


@pytest.mark.parametrize(("goal", "is_alike"), [(None, False), ("Hard", False), ("Easy", True), ("7", True)])
def test_two_results_can_be_compared_if_their_goal_has_not_moved(goal, is_alike):
    old = with_test('goal = "8"\ngoals = { Easy = 6, Hard = 10 }')
    new = with_test('goal = "9"\ngoals = { Easy = 6, Hard = 11 }')
    assert rolls.results_alike(old, new, goal) is is_alike


def test_an_outcome_that_the_dice_cannot_show_is_named_for_each_roll():
    game = load_game(lantern("total >= goal + 4", "natural = 20"))
    assert rolls.impossible_outcomes(game) == ["Triumph in a test", "Triumph in an attack"]


def test_an_outcome_that_an_earlier_one_always_takes_is_impossible():
    good = '{ name = "Good", when = "natural >= 10", success = true }'
    best = '{ name = "Best", when = "natural = 12", success = true }'
    assert rolls.impossible_outcomes(with_test(f"outcomes = [{good}, {best}]")) == ["Best in a test"]
    assert rolls.impossible_outcomes(with_test(f"outcomes = [{best}, {good}]")) == []


def test_nothing_is_called_impossible_if_a_sheet_decides_some_of_the_dice():
    outcomes = 'outcomes = [{ name = "Best", when = "natural = 20", success = true }]'
    assert rolls.impossible_outcomes(with_test(outcomes, roll="1d6 + (skill)d6")) == []
