"""Rolls, pools and gauges as they are shown."""

import pytest

from rules import Modifier, Roll
from rules.core.steps import Pool, Tone, worst
from rules.core.vitals import Gauge, Vitals

GOAL = Modifier("Goal", 12)


def test_the_gravest_news_sets_the_tone():
    assert worst([Tone.SUCCESS, Tone.GRAVE, Tone.HURT]) is Tone.GRAVE
    assert worst([]) is Tone.PLAIN


@pytest.mark.parametrize(("under", "margin"), [(False, 3), (True, -3)])
def test_a_margin_is_how_far_the_total_is_on_the_right_side_of_the_goal(under, margin):
    roll = Roll("Test", "4 + 5", 9, (Modifier("Shoot", 6),), (GOAL,), under=under)
    assert roll.margin == margin


def test_a_goal_is_summed_only_if_it_has_several_parts():
    assert Roll("Test", "7", 7, goal=(GOAL,)).terms_summed == "vs Goal 12"
    far = Roll("Test", "7", 7, goal=(GOAL, Modifier("Range", 2)))
    assert far.terms_summed == "vs Goal 12 · Range +2 = Goal 14"


@pytest.mark.parametrize(
    ("left", "most", "filled"), [(0, 0, 0), (0, 50, 0), (1, 50, 1), (49, 50, 9), (50, 50, 10)]
)
def test_only_an_empty_pool_has_an_empty_bar_and_only_a_full_one_a_full_bar(left, most, filled):
    assert Pool("DM", left, most).filled(10) == filled


def test_the_gravest_gauge_is_the_vital_one_with_the_smallest_share_left():
    health, psyche = Gauge("Health", 10, 50), Gauge("Psyche", 5, 10)
    luck, unused = Gauge("Luck", 0, 3, is_vital=False), Gauge("XM", 0, 0)
    assert Vitals((psyche, luck, health, unused)).gravest == health
