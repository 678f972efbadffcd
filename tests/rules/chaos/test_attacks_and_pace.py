"""What a Chaos attack tells, and how far a character is told that they can go."""

import pytest

from rules import Attack, Chaos, Condition, Damage, Line, Refusal
from rules.basics.choices import Choice
from rules.facts.details import FigureChanged
from rules.facts.metered import AttackWide
from tests.support.dice import played

GAME = Chaos()
PAT = GAME.create("Pat")
ZED = GAME.create("Zed", "attack Laser physical 2d6, attack Cosh stun 1d6 melee")


def test_a_miss_tells_its_roll_and_leaves_the_weapon_in_hand():
    result = played(GAME.attack, ZED, PAT, Attack(weapon="Cosh"), faces=[1, 2])
    assert result.facts == (result.rolled, AttackWide("Cosh", "stun"))
    assert GAME.attacks.weapon_name(result.characters[0], Attack()) == "Cosh"


def test_attacks_are_offered_as_weapons_and_there_are_no_ranges():
    assert GAME.choices("weapon", ZED) == [
        Choice("Laser", "Laser · physical 2d6"),
        Choice("Cosh", "Cosh · stun 1d6 melee"),
    ]
    assert not GAME.choices("range", ZED)


def test_a_hit_tells_what_protection_took_off_it():
    lizard = GAME.create("Lizard", "trait Scaled Hide 1")
    result = played(GAME.damage, lizard, Damage(amount="5"))
    assert FigureChanged(lizard.who, "Scaled Hide", 5, 4) in result.facts


def test_a_bad_attack_with_no_keyword_is_quoted_as_it_was_typed():
    with pytest.raises(Refusal, match="“Laser physical 2d6 cost lots”"):
        GAME.create("Zed", "Laser physical 2d6 cost lots")


@pytest.mark.parametrize("condition", ["Tripped", "Prone"])
def test_someone_off_their_feet_can_only_crawl(condition):
    fallen = played(GAME.set_condition, PAT, Condition(condition=condition)).character
    assert GAME.movement.note(fallen) == Line("Crawl", "1 m left this round")


def test_metres_walked_come_off_both_the_walk_and_the_run():
    walker = GAME.movement.pay(PAT, 1).character
    assert GAME.movement.note(walker) == Line("Walk", "3 m, or run 11 m, for up to 5 rounds")


def test_someone_who_has_run_for_their_health_in_rounds_is_too_winded_to_run():
    assert GAME.movement.note(PAT.with_state(rounds_run=4)).text == "4 m, or run 12 m, for up to 1 round"
    assert GAME.movement.note(PAT.with_state(rounds_run=5)).text == "4 m, too winded to run"
