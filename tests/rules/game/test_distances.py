"""How far a move goes, and how far a power, an item or a dropped weapon is out of reach."""

import pytest

from rules import Chaos, FadingSuns, Refusal, load_game
from rules.basics.errors import OutOfReach, Remedy
from rules.core.ground import Position, Spot
from rules.game import dropping, reaching, travel
from rules.game.travel import Destination
from rules.sheets import ground_text
from rules.sheets.ability_text import Ability
from tests.support.games import lantern

FS, CHAOS = FadingSuns(), Chaos()
ERIAN, GUARD = FS.create("Erian", "weapon Knife"), FS.create("Guard")
LANDMARKS = ground_text.landmarks("Gate 0, Yard 10 cover")
YARD, FAR = Destination("Yard", Spot(10)), Destination("Far", Spot(1000))


def at(character, metres, *, has_left=False):
    return character.but(position=Position(Spot(metres), LANDMARKS, has_left=has_left), in_fight=True)


def test_someone_who_has_left_is_still_far_from_the_fight_but_not_from_others_who_left():
    gone = at(ERIAN, 0, has_left=True)
    assert reaching.metres_between(gone, at(GUARD, 10)) == 10
    assert reaching.metres_between(gone, at(GUARD, 10, has_left=True)) is None


@pytest.mark.parametrize(("has_left", "remedy"), [(False, Remedy.MOVE), (True, Remedy.JOIN_THE_FIGHT)])
def test_a_fighter_who_is_too_far_has_to_move_and_anyone_else_to_join(has_left, remedy):
    with pytest.raises(OutOfReach) as refused:
        reaching.require_together(at(ERIAN, 0, has_left=has_left), at(GUARD, 10), "first aid")
    assert refused.value.remedy is remedy


@pytest.mark.parametrize(
    ("stats", "metres", "reaches"),
    [
        ({}, 500, True),
        ({"range": 30}, 30, True),
        ({"range": 30}, 30.1, False),
        ({"source": "melee"}, 0, True),
        ({"source": "melee"}, 1, False),
        ({"source": "melee", "range": 3}, 3, True),
    ],
)
def test_a_power_reaches_any_distance_unless_it_has_a_range_or_is_melee(stats, metres, reaches):
    lance = Ability("power", "Lance", **stats)
    assert reaching.is_in_range(FS, lance, at(ERIAN, 0), at(GUARD, metres)) is reaches


def test_closing_in_from_arms_length_goes_all_the_way():
    def reaches(erian):
        return erian.position.spot.x <= 1

    assert reaching.near_enough(at(ERIAN, 8), at(GUARD, 0), reaches).position.spot == Spot(0)


def test_a_thrown_weapon_lies_by_its_target():
    thrower = dropping.throw(FS, at(ERIAN, 0), "Knife", at(GUARD, 7))
    assert dropping.metres_to(thrower, thrower, "Knife") == 7
    assert dropping.metres_to(GUARD, thrower, "Knife") == 0  # He is on no ground.


@pytest.mark.parametrize(("erian", "guard"), [(at(ERIAN, 3), GUARD), (ERIAN, at(GUARD, 7))])
def test_it_is_at_hand_unless_both_are_on_the_ground(erian, guard):
    thrower = dropping.throw(FS, erian, "Knife", guard)
    assert dropping.metres_to(at(thrower, 3), thrower, "Knife") == 0


def test_a_move_goes_no_further_than_what_was_asked_or_the_groups_pace():
    for at_most, pace in [(3, 6), (6, 3)]:
        assert travel.go(FS, at(ERIAN, 0), FAR, at_most, pace).character.position.spot == Spot(3)


@pytest.mark.parametrize(("away", "pace", "gone"), [(11, None, 11), (11, 10, 11), (11.1, None, 10)])
def test_a_whole_move_that_would_fall_short_by_a_tenth_gets_there(away, pace, gone):
    result = travel.go(FS, at(ERIAN, 0), Destination("Door", Spot(away)), pace=pace)
    assert result.character.position.spot == Spot(gone)


def test_someone_who_comes_to_cover_is_told_of_it():
    result = travel.go(FS, at(ERIAN, 0), YARD)
    assert [step.sentence for step in result.steps] == ["Yard gives cover"]


def test_cover_goes_unmentioned_in_a_game_where_it_does_nothing():
    game = load_game(lantern())
    assert travel.go(game, at(game.create("Erian"), 0), YARD).steps == ()


def test_someone_who_has_run_their_twelve_metres_can_go_no_further():
    runner = travel.go(CHAOS, at(CHAOS.create("Erian"), 0), FAR).character
    with pytest.raises(Refusal, match="Erian has gone as far as they can in this round"):
        travel.furthest(CHAOS, runner)


def test_someone_with_no_speed_cannot_move():
    with pytest.raises(Refusal, match="Idol has a speed of 0"):
        travel.furthest(CHAOS, CHAOS.create("Idol", "Walk 0, Run 0"))


@pytest.mark.parametrize(("metres", "took_it"), [(4, False), (5, True)])
def test_in_chaos_a_run_takes_the_action_and_a_walk_does_not(metres, took_it):
    result = travel.go(CHAOS, at(CHAOS.create("Erian"), 0), FAR, at_most=metres)
    assert travel.took_an_action(result) is took_it
