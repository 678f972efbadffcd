"""Typed rolls at the edges of what is taken, hinted at or given odds."""

import pytest

from rules import Dice, Refusal, chances
from rules.basics.errors import TooManyWays
from rules.dice.distributions import distribution
from rules.dice.named import Names
from rules.dice.notation import checked_amount, parse, parse_amount
from rules.dice.remembered import Noting, Remembered
from rules.dice.tallies import with_tallies
from rules.dice.tree import Span
from tests.support.dice import Script


def test_a_working_lists_forty_dice_and_counts_the_rest():
    ones = Dice(lambda sides: 1)
    assert "more" not in ones.expression(parse_amount("40d6"), int)[1]
    assert " and 3 more" in ones.expression(parse_amount("43d6"), int)[1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2d6mi7", "The least that a die counts as must be from 1 to 6, not 7"),
        ("2d6ma0", "The most that a die counts as must be from 1 to"),
        ("3d6xo5xo6", "explodes already"),
        ("1d6 + 4d6 + 2 drop lowest", "could be for all the dice"),
        ("4d6 drop lowest + 4d6 + 2 drop lowest", "could be for all the dice"),
        ("max(4d6 drop lowest, 1d6 + 4d6 drop lowest)", "could be for all the dice"),
    ],
)
def test_a_roll_that_is_impossible_or_unclear_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        parse(text)


def test_each_throw_can_have_its_own_words():
    assert parse("4d6 drop lowest + 3d8 drop highest") == parse("4d6dl1 + 3d8dh1")


def test_a_die_as_large_as_the_count_before_it_is_not_taken_for_a_drop():
    with pytest.raises(Refusal, match="drop the lowest 4"):
        parse("5d6 d4")
    with pytest.raises(Refusal, match="or two rolls"):
        parse("4d6 d4")


def test_an_amount_is_dice_or_a_number():
    assert checked_amount("2d6+1") == "2d6+1"
    with pytest.raises(Refusal, match="must be one number or one roll"):
        checked_amount("2d6 >= 7")


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("3d6 vs 5", " To count successes, write 3d6t5."),
        ("1d6 vs 5", ""),
        ("3d6+1 vs 5", ""),
        ("6d6t4 vs 5", ""),
    ],
)
def test_a_goal_in_words_suggests_counting_only_for_a_plain_pool(text, more):
    assert parse(text)[0].hint == "To compare the total, write >= 5." + more


def test_a_spaced_bang_is_explained_though_other_dice_are_plain():
    assert parse("1d8 + 3d6 !")[0].hint.startswith("The ! makes the dice explode.")


def test_a_saved_roll_can_have_the_longest_name():
    name = "z" * 60
    assert parse(name, Names(saved={name: "2d6"}))[0].node == parse_amount("2d6")


def test_a_figure_of_one_gives_one_die():
    assert parse("(Prowl)d6", Names(value_of={"Prowl": 1}.get))[0].node == parse_amount("1d6")


def test_a_name_of_a_roll_and_of_a_figure_means_the_roll_only_at_the_very_start():
    names = Names(saved={"Shoot": "2d6"}, value_of={"Shoot": 6}.get)
    assert "2d6" in str(parse("Shoot + 1", names)[0].node)
    for text in ("1d4 + Shoot", "(1d4 + Shoot)", "max(1d4, Shoot)"):
        with pytest.raises(Refusal, match="both a saved roll and a figure"):
            parse(text, names)


def test_odds_are_given_for_up_to_500_totals():
    assert len(distribution(parse_amount("1d250 + 1d2 * 250"))) == 500
    with pytest.raises(TooManyWays):
        distribution(parse_amount("1d251 + 1d2 * 251"))


def test_a_set_that_keeps_several_has_the_same_limit():
    with pytest.raises(TooManyWays):
        distribution(parse_amount("{1d30, 1d30 * 30, 1}kh2"))


def test_the_best_of_three_large_dice_has_odds():
    assert distribution(parse_amount("max(1d100, 1d100, 1d100)"))[100] == 100**3 - 99**3


def test_counting_faces_has_a_limit_too():
    with pytest.raises(TooManyWays):
        with_tallies(parse_amount("1d200 + 1d210"), (Span(1, 1),))


def test_odds_follow_as_many_branches_as_they_are_allowed():
    def play(dice):
        return dice.roll(1, 6, sum)

    assert len(chances(play, most=6)) == 6
    with pytest.raises(TooManyWays):
        chances(play, most=5)


@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: dice.count_ones(1, 6),
        lambda dice: dice.expression(parse_amount("1d6"), int),
        lambda dice: dice.together((parse_amount("1d6"),), (), lambda fall: fall.totals),
    ],
    ids=["ones", "expression", "together"],
)
def test_an_outcome_is_recalled_only_for_the_same_fall(rule):
    dice = Noting(Dice(Script(1)), [])
    rule(dice)
    memory = Remembered()
    memory.learn("a shot", dice.throws, "jams")
    assert memory.recall("a shot", Dice(Script(1))) == "jams"
    assert memory.recall("a shot", Dice(Script(4))) is None


def test_dice_thrown_together_have_odds_for_up_to_5000_falls():
    def odds(beside):
        nodes = parse_amount("1d100"), parse_amount(beside)
        return chances(lambda dice: dice.together(nodes, (), lambda fall: None).totals[0] > 0)

    assert odds("1d50") == {True: 1}
    with pytest.raises(TooManyWays):
        odds("1d51")
