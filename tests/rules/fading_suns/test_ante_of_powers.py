"""Where the Ante of a power or an item starts, how far it can fall, and what it does to a hit."""

import pytest

from rules import FadingSuns, Refusal
from rules.core.requests import Use
from rules.fading_suns.house import House
from rules.sheets import ability_text

GAME = FadingSuns()
ANN = GAME.create("Ann")
BOLT = "damage (3) 10, type Blunt"


def power(stats):
    return ability_text.read("power", "Gift", stats, None)


def item(stats):
    return ability_text.read("item", "Gift", stats, None)


def rank_dealt(ability, ante=None, user=ANN, game=GAME):
    return game.attacks.hit_of(ability, user, Use(name="Gift", ante=ante)).rank


def lowest_bet(ability, user=ANN, game=GAME):
    return min(game.checks.bets_on_a_use(ability, user, Use(name="Gift")))


@pytest.mark.parametrize(("ante", "rank"), [(-1, 2), (0, 3), (2, 5)])
def test_each_step_of_ante_moves_a_powers_damage_rank_by_one(ante, rank):
    assert rank_dealt(power(BOLT), ante) == rank


def test_the_ante_still_moves_damage_where_ranks_do_not():
    assert rank_dealt(power(BOLT), 1, game=FadingSuns(House(rank_damage=False))) == 4


def test_an_item_that_takes_no_roll_hits_as_written_whoever_uses_it():
    assert rank_dealt(item(BOLT), user=GAME.create("Sage", "Wits 5/5")) == 3


def test_damage_with_no_type_is_refused():
    with pytest.raises(Refusal, match="needs a Rank, an Impact and a type"):
        rank_dealt(power("damage (3) 10"))


@pytest.mark.parametrize(
    ("stats", "lowest"),
    [
        ("damage (1) 10, type Blunt", 0),
        ("damage (2) 10, type Blunt", -1),
        ("damage (9) 10, type Blunt", -2),
        ("damage (0) 10, type Poison", 0),
        ("heal DMG 2", -1),
    ],
)
def test_an_ante_falls_only_while_each_step_takes_something_away(stats, lowest):
    assert lowest_bet(power(stats)) == lowest


def test_an_ante_is_held_up_by_healing_even_where_it_does_nothing_to_rounds():
    assert lowest_bet(power("heal DMG 2"), game=FadingSuns(changes={"rulings": {"ante_rounds": 0}})) == -1


@pytest.mark.parametrize(
    ("ability", "rank"),
    [(power(BOLT), 5), (item(f"goal 10, {BOLT}"), 4), (power(f"skill Shoot, {BOLT}"), 2)],
)
def test_the_ante_starts_at_will_for_a_power_and_wits_for_an_item_unless_it_names_a_skill(ability, rank):
    user = GAME.create("Sage", "Will 5/5, Wits 4/5, Dexterity 2/5")
    assert GAME.checks.starting_ante(ability, user, Use(name="Gift")) == rank


@pytest.mark.parametrize(("sheet", "source"), [("Psi 1, Theurgy 4", "Theurgy"), ("Psi 1, Theurgy 3", None)])
def test_the_highest_occult_rank_sets_the_ante_if_it_is_above_the_statistics(sheet, source):
    _, check = GAME.checks.rolling_for(GAME.create("Sage", sheet), power(BOLT), Use(name="Gift"))
    assert check.ante_from == source


def test_statistics_and_goals_are_each_offered_for_their_own_option():
    assert [choice.value for choice in GAME.choices("stat", ANN)][:2] == ["Strength", "Dexterity"]
    assert [choice.label for choice in GAME.choices("goal", ANN)][:2] == ["Routine · 8", "Easy · 10"]


def test_a_ruling_on_parries_that_names_another_skill_is_refused():
    with pytest.raises(Refusal, match=r"rulings\.parry"):
        FadingSuns(changes={"rulings": {"parry": "Shoot / 2"}})
