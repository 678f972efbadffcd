"""What a formula may hold, and how its dice are written out."""

import pytest

from rules import Refusal
from rules.dice.formula_text import figure_among, parse_formula
from rules.dice.formulas import summed_dice, terms
from rules.dice.tree import Span

FIGURES = {"Might": 3, "Curse": -2, "Zero": 0}


def read(text):
    return parse_formula(text, figure_among(FIGURES, keywords=["count"]))


def refusal(text, meaning=None):
    with pytest.raises(Refusal) as raised:
        parse_formula(text, meaning or figure_among(FIGURES))
    return str(raised.value)


def test_a_formula_has_at_most_200_characters():
    longest = "10" + "+1" * 99
    assert read(longest).work_out({}) == 109
    assert refusal(longest + "0") == "A formula can have at most 200 characters, and that has 201."


def test_brackets_go_ten_deep():
    deepest = "(" * 10 + "4" + ")" * 10
    assert read(deepest).work_out({}) == 4
    assert refusal(f"({deepest})") == "A formula's brackets can be at most 10 deep."


def test_a_range_written_with_a_dash_is_refused():
    assert refusal("Might = 3-4") == "3 − 4 is a subtraction. A range looks like 3 <= total <= 4."


@pytest.mark.parametrize("text", ["Might = 1 + 2", "Might = Might - 0", "Might > 4 - 2"])
def test_other_sums_can_be_compared(text):
    assert read(text).work_out(FIGURES) == 1


def test_dice_cannot_stand_between_two_comparisons():
    assert refusal("2 < 1d6 < 5") == "What stands between two comparisons can't be rolled, as 1d6 would be."


def test_an_if_needs_both_its_answers():
    assert refusal("if(Might, 2)").startswith("if takes a question and two answers")


@pytest.mark.parametrize("text", ["count(4, 6)", "count(6, 4)"])
def test_a_count_takes_its_faces_in_either_order(text):
    assert read(text).faces == Span(4, 6)


def test_a_tweak_is_tried_on_the_die_as_it_is_written():
    assert refusal("1d6mi7") == "The least that a die counts as must be from 1 to 6, not 7."


def test_capitals_tell_a_keyword_from_a_statistic_of_its_name():
    meaning = figure_among(["Skill"], keywords=["skill"])
    assert parse_formula("skill * 10 + Skill", meaning).work_out({"skill": 1, "Skill": 2}) == 12


def test_a_target_is_known_only_where_the_formula_has_one():
    assert refusal("target.Might").startswith("“target.Might” can be used only in an attack")
    assert parse_formula("target.Might", figure_among(["target.Might"])).names == ("target.Might",)


def test_what_is_left_of_a_meter_is_known_only_in_play():
    assert refusal("Blood.left") == (
        "“Blood.left” can be used only in a test, an attack, first aid, initiative or a table."
    )
    in_play = figure_among(["Might", "Blood.left"])
    assert parse_formula("Blood.left", in_play).names == ("Blood.left",)
    assert "can be used only" not in refusal("Oil.left", in_play)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("1d6 + Curse", "1d6−2"), ("(Zero)d6", "0"), ("2d(Zero)", "0"), ("2d1", "2d1"), ("100d6", "100d6")],
)
def test_figures_are_written_into_the_dice(text, shown):
    assert str(read(text).as_dice(FIGURES, {})).replace(" ", "") == shown


def test_a_formula_throws_at_most_100_dice():
    assert refusal("101d6kh3") == "101d6kh3 comes to 101 dice, and a formula can throw 100 at once."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1d6 > 3", "1d6>3"),
        ("-(1d6 > 3)", "−(1d6>3)"),
        ("1d4 + (1d6 > 3)", "1d4+(1d6>3)"),
        ("1d4 + 1d6 * 2", "1d4+1d6×2"),
    ],
)
def test_only_a_comparison_within_a_sum_gets_brackets(text, shown):
    assert str(summed_dice(terms(read(text)), FIGURES, {})).replace(" ", "") == shown
