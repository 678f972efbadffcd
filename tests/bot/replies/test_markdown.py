"""How rolls, clocks and a writer's Markdown are written out."""

from dataclasses import replace

import pytest

from bot.replies import commonmark
from bot.replies.markdown import draw, small_print, verdict
from rules.core.steps import Modifier, Pool, Roll

ROLL = Roll("Shock", "3 + 4", 7, success=True)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ({"outcome": "passed"}, "✅ **Shock 7**: passed"),
        ({"outcome": "passed", "remark": "barely"}, "✅ **Shock 7**: passed, barely"),
        ({"outcome": "passed", "sentence": "Stays up"}, "✅ **Stays up** with 7"),
        ({"outcome": "passed", "sentence": "Stays up", "remark": "barely"}, "✅ **Stays up** with 7, barely"),
    ],
)
def test_a_verdict_tells_the_outcome_once(words, line):
    assert verdict(replace(ROLL, **words)) == line


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ({"outcome": "passed"}, "-# Shock 7 (3 + 4): passed."),
        ({"outcome": "passed", "sentence": "Stays up"}, "-# Stays up with 7 (3 + 4)."),
        ({"remark": "barely"}, "-# Shock 7 (3 + 4), barely."),
        ({"shaping": (Modifier("Body", 2),)}, "-# Shock 7 (3 + 4, from Body +2)."),
    ],
)
def test_small_print_has_a_rolls_dice_what_shaped_them_and_its_outcome(words, line):
    assert small_print([replace(ROLL, **words)]) == line


@pytest.mark.parametrize(
    ("under", "goal", "ending"), [(False, 7, "vs 7"), (True, 7, "under 7"), (True, 6, "over 6")]
)
def test_a_roll_that_must_stay_low_is_under_a_goal_that_it_equals(under, goal, ending):
    roll = replace(ROLL, under=under, goal=(Modifier("Goal", goal),))
    assert verdict(roll) == f"✅ **Shock 7** {ending}"


def test_a_goal_that_was_typed_in_stands_in_the_verdict():
    goal = (Modifier("Goal", 5, typed=True), Modifier("Fog", 1, typed=True), Modifier("Range", 1))
    assert verdict(replace(ROLL, goal=goal)) == "✅ **Shock 7** vs 7 · ✏️ **Goal 5, Fog +1**"


def test_a_clock_has_a_bar_up_to_thirty_segments():
    assert draw(Pool("Doom", 2, 30, is_a_clock=True)) == "▰▰" + "▱" * 28 + " **Doom 2/30**"
    assert draw(Pool("Doom", 2, 31, is_a_clock=True)) == "**Doom 2/31**"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Look![map](https://example.com)", "Look\\![map](<https://example.com>)"),
        ("See [map](https://example.com)", "See [map](<https://example.com>)"),
        ("Look!*there*", "Look!*there*"),
    ],
)
def test_the_log_escapes_an_exclamation_mark_only_where_it_would_make_a_picture(typed, written):
    assert commonmark.written(typed, {}) == written


def test_a_quote_in_the_log_ends_with_an_empty_line_so_that_the_next_does_not_join_it():
    assert commonmark.written("> One\n> Two\nThree", {}) == "> One  \n> Two  \n\nThree"
