"""What hours do to a Chaos character, and what their status says is coming."""

import pytest

from rules import Chaos, Damage, Dice, Downtime, Healing, Line
from rules.chaos.character import MOST_STIMULANTS
from rules.facts.events import NeedsRest, News
from rules.facts.metered import Stimulated
from rules.facts.signs import Figure
from rules.game import deeds
from tests.support.dice import played

GAME = Chaos()
PAT = GAME.create("Pat", "XM 10")


def hurt(character, amount, kind="physical"):
    return played(GAME.damage, character, Damage(amount=str(amount), type=kind)).character


def stimulated(character, points, hours):
    return played(GAME.heal, character, Healing(pool="SM", amount=str(points), hours=hours)).character


def after_hours(character, hours, rest=True):
    return GAME.harm.pass_time(character, Downtime(duration=hours, rest=rest))


def coming(character):
    return [
        line.text for line in GAME.harm.status(character) if isinstance(line, Line) and line.label == "Next"
    ]


def test_hours_bring_no_news_of_someone_unhurt():
    assert after_hours(PAT, 5).events == ()


def test_rest_brings_stun_back_and_without_it_the_table_is_told_why_not():
    dazed = hurt(PAT, 5, "stun")
    assert after_hours(dazed, 1).events == (News.RECOVERS,)
    assert after_hours(dazed, 1, rest=False).events == (NeedsRest("SM"),)


def test_someone_at_no_dm_wakes_with_the_point_that_a_day_brings():
    fallen = hurt(PAT, 20)
    assert after_hours(fallen, 23).events == ()
    assert after_hours(fallen, 24).events == (News.RECOVERS, News.WAKES)


def test_someone_kept_up_by_a_stimulant_falls_when_it_ends():
    propped_up = stimulated(hurt(PAT, 20, "stun"), 5, hours=2)
    assert after_hours(propped_up, 1, rest=False).events == (NeedsRest("SM"),)
    assert after_hours(propped_up, 2, rest=False).events == (
        News.STIMULANT_ENDS,
        News.FALLS_UNCONSCIOUS,
        NeedsRest("SM"),
    )


@pytest.mark.parametrize(
    ("pool", "thresholds"),
    [
        ("DM", [(0, "Unconscious", False), (-1, "Dead", True)]),
        ("SM", [(0, "Unconscious", False)]),
        ("XM", [(0, "Unconscious", False)]),
        ("Luck", []),
    ],
)
def test_every_meter_but_luck_knocks_out_and_only_dm_kills(pool, thresholds):
    assert GAME.harm.thresholds(PAT, pool) == thresholds


def test_a_stimulant_shows_with_its_points_and_its_end():
    lively = stimulated(PAT, 5, hours=2)
    assert Figure("Stimulant", 5, is_a_bonus=True) in GAME.harm.signs(lively)
    assert coming(lively) == ["5 temporary SM ends in 2 hours"]


def test_status_warns_of_an_odd_point_of_xm():
    assert coming(played(deeds.spend, GAME, PAT, "XM", 3).character) == ["The next point of XM causes 1 stun"]
    assert coming(played(deeds.spend, GAME, PAT, "XM", 4).character) == []


def test_status_counts_down_to_the_next_point_of_dm_only_for_the_living():
    assert coming(after_hours(hurt(PAT, 3), 10).character) == ["1 DM returns in 14 hours"]
    assert coming(hurt(PAT, 21)) == []


@pytest.mark.parametrize(("hours", "points"), [(1, 3), (MOST_STIMULANTS + 1, 0)])
def test_at_the_limit_of_stimulants_a_spell_can_only_add_to_one_that_ends_with_it(hours, points):
    dosed = hurt(GAME.create("Pat", "SM 60"), 40, "stun")
    for lasting in range(1, MOST_STIMULANTS + 1):
        dosed = stimulated(dosed, 1, lasting)
    result = GAME.harm.mend(dosed, Healing(pool="SM", amount="3", hours=hours), Dice(max))
    assert result.facts[-1] == Stimulated(dosed.who, points, hours)
    assert result.character.state.stimulated == MOST_STIMULANTS + points
