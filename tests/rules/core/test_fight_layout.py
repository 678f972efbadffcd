"""The places of a fight, and the queue of those who delay."""

import pytest

from rules import Refusal
from rules.core.ground import Ground, Landmark, Spot, require_distinct
from rules.core.turn_order import TurnOrder


def test_a_fight_can_have_twenty_places_and_no_more():
    places = [Landmark(name=f"Room {number}", spot=Spot(number)) for number in range(21)]
    assert len(Ground(landmarks=places[:20]).landmarks) == 20
    with pytest.raises(Refusal, match="at most 20 places, and that would be 21"):
        require_distinct(places)


def test_stored_ground_cannot_have_two_places_of_one_name():
    with pytest.raises(ValueError, match="two places called Gate"):
        Ground(landmarks=[Landmark(name="Gate", spot=Spot(0)), Landmark(name="gate", spot=Spot(5))])


def test_those_who_delay_until_the_same_turn_go_one_by_one_in_the_order_that_they_delayed():
    everyone = {1, 2, 3, 4}
    fight = TurnOrder(mode="order").join(1, [9]).join(2, [8]).join(3, [7]).join(4, [1])
    last = fight.slots[-1]
    for who in (1, 2, 3):
        fight = fight.next_turn(everyone).delay(who, last)
    turns = []
    while fight := fight.next_turn(everyone):
        turns.append(fight.up)
    assert turns == [(4,), (1,), (2,), (3,)]
