"""Calls, challenges, fights and the calendar answer for themselves, and survive a renumbering."""

import pytest

from bot.engine.call_records import Call, Challenge, Contest, Rival
from bot.engine.downtime_records import Calendar
from bot.engine.fight_records import Fight, LastAttack
from rules import Check
from rules.core.turn_order import TurnOrder

CALL = Call(id=7, check=Check(), subject="Chase", who=(1, 2), channel=10)
CHASE = Challenge(need=5, tries=4)


@pytest.mark.parametrize(("progress", "is_won"), [(3, True), (2, False)])
def test_a_race_that_runs_out_of_tries_is_won_only_by_being_ahead(progress, is_won):
    assert CHASE.but(tried=4, progress=progress, rival=Rival(who=3, progress=2)).is_won is is_won


def test_a_second_go_begins_a_new_round_of_goes():
    both = CHASE.after_a_go(1).after_a_go(2)
    assert both.gone == (1, 2)
    assert both.after_a_go(1).gone == (1,)


def test_a_challenge_or_an_opposed_test_is_no_gms_call():
    contest = Contest(who=3, success=True, standing=(), steps=())
    assert CALL.is_a_gms_call
    assert not CALL.but(challenge=CHASE).is_a_gms_call
    assert not CALL.but(contest=contest).is_a_gms_call


def test_a_renumbered_challenge_keeps_its_rival_and_the_goes_of_those_who_stay():
    call = CALL.but(challenge=CHASE.but(goes={1: 2, 2: 1}, rival=Rival(who=3)))
    assert call.renumbered({1: 11, 3: 13}).challenge == CHASE.but(goes={11: 2}, rival=Rival(who=13))


def test_a_renumbered_fight_remembers_only_what_is_between_those_who_stay():
    attacks = {1: LastAttack(target=2), 2: LastAttack(target=3), 3: LastAttack(target=1)}
    fight = Fight(order=TurnOrder(mode="sides"), turn=1, channel=10)
    fight = fight.but(last_attacks=attacks, timed={1: ("Dazed",), 3: ("Blind",)}).renumbered({1: 11, 2: 12})
    assert fight.last_attacks == {11: LastAttack(target=12)}
    assert fight.timed == {11: ("Dazed",)}


def test_a_party_is_at_the_hour_of_whoever_is_furthest_behind():
    assert Calendar(hour=8, ahead={1: 2, 2: 5}).hour_of_the_last([1, 2]) == 10
