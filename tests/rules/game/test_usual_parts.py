"""What a game's parts do unless its system says otherwise."""

import pytest

from rules import Attack, Chaos, Check, Dice, Line, TriStat
from rules.core.requests import Use
from rules.dice.roller import trial_dice
from rules.game import pools
from rules.game.parts.attacks import AttackOption
from rules.sheets.ability_text import Ability
from tests.support.grit import Grit

CHAOS, GRIT = Chaos(), Grit()
ERIAN = CHAOS.create("Erian", "DM 20, SM 20, Luck 3")


def test_each_weapon_is_an_attack_to_choose():
    erian = CHAOS.edit(ERIAN, "attack Laser physical 5, attack Club stun 2 melee")
    assert {"Laser", "Club"} <= {option.attack.weapon for option in CHAOS.attacks.options(erian)}


def test_a_game_with_no_weapons_has_one_plain_attack():
    assert GRIT.attacks.options(GRIT.create("Erian")) == [AttackOption("Attack", Attack())]


def test_the_stances_are_among_the_actions_offered():
    assert [choice.value for choice in GRIT.choices("action", GRIT.create("Erian"))] == ["surrender"]


@pytest.mark.parametrize(
    ("stats", "is_stopped"),
    [({"damage": "2d6"}, True), ({"damage": "2d6", "type": "mental"}, False), ({"healing": "2"}, False)],
)
def test_cover_stops_only_bodily_damage(stats, is_stopped):
    assert TriStat().attacks.is_stopped_by_cover(Ability("power", "Bolt", **stats)) is is_stopped


def test_a_gun_is_nothing_to_parry_with():
    assert not CHAOS.attacks.can_parry(CHAOS.edit(ERIAN, "attack Laser physical 5"))


@pytest.mark.parametrize(
    ("ability", "skill"),
    [
        (Ability("power", "Bolt"), "skill Bolt"),
        (Ability("power", "Bolt", skill="Sorcery"), "skill Sorcery"),
        (Ability("item", "Wand", roll=True), None),
    ],
)
def test_only_a_power_that_names_no_skill_is_rolled_as_one(ability, skill):
    _, check = CHAOS.checks.rolling_for(ERIAN, ability, Use(name=ability.name))
    assert check.skill == skill


def test_a_powers_level_stands_in_for_a_skill_of_its_name_whatever_the_capitals():
    mage = ERIAN.with_sheet(skills={"BOLT": 1, "Guns": 2}, traits={"power": {"bolt": 4}})
    seen, _ = CHAOS.checks.rolling_for(mage, Ability("power", "Bolt"), Use(name="Bolt"))
    assert seen.sheet.skills == {"Guns": 2, "Bolt": 4}


def test_a_boost_is_a_bet_only_in_a_game_that_has_bets():
    assert CHAOS.checks.bet_of(Check(boost=2)) == 2
    assert GRIT.checks.bet_of(Check(boost=2)) == 0


def test_a_large_bet_that_was_asked_for_is_offered_with_the_first_few():
    assert pools.boosts(2, 8, "Energy", 3) == {
        0: "+0 · free",
        1: "+1 · 3 Energy",
        2: "+2 · 6 Energy",
        8: "+8 · 24 Energy",
    }


@pytest.mark.parametrize(("given", "initiative"), [(None, 0), (7, 7)])
def test_with_no_rule_for_initiative_only_a_gms_figure_counts(given, initiative):
    found = GRIT.turns.initiative(GRIT.create("Erian"), "order", trial_dice(), given)
    assert found.turns == (initiative,)


def test_a_gms_amount_shows_a_roll_only_if_it_was_dice():
    assert pools.rolled_amount("5", Dice(lambda sides: 3), ERIAN) == (5, ())
    amount, (roll,) = pools.rolled_amount("2d6", Dice(lambda sides: 3), ERIAN)
    assert (amount, roll.natural) == (6, 6)


def test_a_picture_has_a_gauge_for_each_pool_and_knows_which_are_vital():
    gauges = CHAOS.harm.vitals(ERIAN.lose("DM", 5)).gauges
    assert [(gauge.name, gauge.value, gauge.most, gauge.is_vital) for gauge in gauges] == [
        ("DM", 15, 20, True),
        ("SM", 20, 20, True),
        ("Luck", 3, 3, False),
    ]


@pytest.mark.parametrize(
    ("pool", "lost", "looks_it"), [("DM", 9, False), ("DM", 10, True), ("SM", 10, True), ("Luck", 3, False)]
)
def test_someone_looks_badly_hurt_at_half_of_any_vital_meter(pool, lost, looks_it):
    assert CHAOS.harm.looks_badly_hurt(ERIAN.lose(pool, lost)) is looks_it


def test_a_status_says_where_each_meter_puts_them_out_and_when_it_is_full():
    status = CHAOS.harm.status(ERIAN.lose("DM", 2))
    assert [line.sentence for line in status if isinstance(line, Line)] == [
        "At 0 DM: Unconscious",
        "At −1 DM: Dead",
        "At 0 SM: Unconscious",
        "Mending DM is full in 2 days",
        "Next 1 DM returns in 24 hours",
    ]
