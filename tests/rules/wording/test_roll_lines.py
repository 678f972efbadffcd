"""How a roll is told, and how much of a hidden NPC's side of an opposed test."""

import pytest

from rules.core.model import Who
from rules.core.steps import Modifier, Size
from rules.facts.details import Dropped, PoolChanged, Side
from rules.facts.rolls import LesserGoal, Rolled, RollKind
from rules.wording import lines

GUARD, SPY = Who("Guard"), Who("Spy", hidden=True)


def rolled(kind, name="Roll", by=GUARD, **more):
    return Rolled(by, kind, name, (3, 4), 7, **more)


@pytest.mark.parametrize(
    ("kind", "size", "outcome"),
    [
        (RollKind.ATTACK, Size.USUAL, "hit"),
        (RollKind.ATTACK, Size.SMALL, ""),
        (RollKind.CHECK, Size.SMALL, "success"),
        (RollKind.SHOCK, Size.SMALL, "passed"),
        (RollKind.FIGURE, Size.USUAL, ""),
    ],
)
def test_each_kind_of_roll_has_its_verdict_but_small_print_does_not_repeat_a_hit(kind, size, outcome):
    assert lines.roll(rolled(kind, success=True), size).outcome == outcome


@pytest.mark.parametrize(
    ("name", "terms"),
    [("Shock Test", "vs Impact 9 · to stay conscious −2"), ("Bleed Test", "vs Impact 9 · Unconscious −2")],
)
def test_only_a_shock_tests_goal_says_what_it_guards_against(name, terms):
    goal = (Modifier("Impact", 9), Modifier("Unconscious", -2))
    assert lines.roll(rolled(RollKind.SHOCK, name, goal=goal)).terms == terms


@pytest.mark.parametrize(
    ("success", "double", "remark"),
    [(False, 0, "but it is enough to stay alive, which took 5"), (True, 0, ""), (False, 1, "")],
)
def test_a_lesser_goal_is_told_only_after_a_failure_that_was_no_double(success, double, remark):
    lesser = (LesserGoal("Dead", 5, is_met=True),)
    shock = rolled(RollKind.SHOCK, success=success, double=double, lesser_goals=lesser)
    assert lines.roll(shock).remark == remark


def read_by_players(*facts):
    roll = rolled(RollKind.CHECK, by=SPY, success=True)
    shown = [step.public() for step in lines.steps([Side(SPY, (roll, *facts))])]
    return [step.sentence for step in shown if step]


def test_players_read_nothing_of_a_hidden_npcs_side_of_a_test():
    assert read_by_players(PoolChanged(SPY, "Luck", 3, 2, 3)) == []


def test_what_anyone_could_see_of_it_comes_under_their_name():
    assert read_by_players(Dropped(SPY, "Knife")) == ["Spy", "Spy drops the Knife"]
