"""What a game's file leaves to be worked out, and what it is refused for."""

import pytest

from rules import Check, Damage, Refusal, load_game
from tests.support.dice import played
from tests.support.games import HEADING, lantern

ATTACK = '[attack]\nroll = "1d6"\ngoal = "4"\n'
LIFE = '[meters.Life]\nmaximum = "6"\n'
OIL = '[meters.Oil]\nmaximum = "4"\nspend = true\n'


def emptied(sections):
    game = load_game(HEADING + sections)
    result = played(game.damage, game.create("Pat"), Damage(amount="20"))
    return game.down(result.character)


def test_damage_goes_to_the_first_meter_that_starts_full_and_is_not_for_spending():
    game = load_game(f'{HEADING}{OIL}[meters.Luck]\nmaximum = "5"\nstart = 5\n{LIFE}')
    assert played(game.damage, game.create("Pat"), Damage(amount="2")).character.state.spent == {"Life": 2}


def test_an_effect_heals_the_meter_of_wounds_before_any_other():
    assert list(load_game(HEADING + OIL + LIFE).sheets.vocabulary.healed) == ["Life", "Oil"]


@pytest.mark.parametrize(
    ("sections", "state"),
    [
        (LIFE, None),
        (LIFE + ATTACK, "down"),
        (LIFE + 'levels = [{ name = "Sore", at = "3" }, { name = "Spent", at = "0" }]\n' + ATTACK, "spent"),
        (LIFE + 'levels = [{ name = "Sore", at = "3" }, { name = "Down", at = "1" }]\n' + ATTACK, "out"),
    ],
)
def test_in_a_game_with_attacks_0_stops_a_character_if_no_level_does(sections, state):
    assert emptied(sections) == state


def test_it_is_the_last_meter_of_wounds_in_an_overflow_that_stops_them():
    game = load_game(f'{HEADING}[meters.Poise]\nmaximum = "2"\noverflow = "Life"\n{LIFE}{ATTACK}')
    pat = game.create("Pat").lose("Poise", 2)
    assert (game.down(pat), game.down(pat.lose("Life", 6))) == (None, "down")


@pytest.mark.parametrize(("again", "state"), [("true", None), ("false", "reeling")])
def test_a_table_that_can_stop_them_at_each_hit_takes_the_place_of_0(again, state):
    level = f'levels = [{{ name = "Reeling", at = "0", table = "Blows", again = {again} }}]\n'
    table = '[tables.Blows]\nroll = "1d6"\nrows = [{ on = "1-6", text = "Felled", out = true }]\n'
    game = load_game(HEADING + LIFE + level + table + ATTACK)
    assert game.down(game.create("Pat").lose("Life", 6)) == state


@pytest.mark.parametrize(
    ("when", "is_under"),
    [
        ("total <= goal", True),
        ("goal > natural", True),
        ("total >= goal", False),
        ("total <= 3", False),
        ("skill <= goal", False),
    ],
)
def test_low_rolls_are_good_if_a_success_has_to_stay_under_the_goal(when, is_under):
    outcomes = f'outcomes = [{{ name = "Success", when = "{when}", success = true }}]'
    game = load_game(f'{HEADING}[test]\nroll = "1d6"\ngoal = "4"\n{outcomes}')
    assert played(game.roll, game.create("Pat"), Check(), faces=[2]).rolled.under is is_under


def test_a_roll_can_count_ten_different_faces():
    def counting(faces):
        when = " + ".join(f"count({face})" for face in range(1, faces + 1))
        return (
            f'{HEADING}[test]\nroll = "1d20"\noutcomes = [{{ name = "Yes", when = "{when}", success = true }}]'
        )

    assert load_game(counting(10)).checks.exist
    with pytest.raises(Refusal, match="at most 10 different faces"):
        load_game(counting(11))


def test_named_goals_need_a_usual_one_unless_they_are_a_ladder():
    text = f'{HEADING}[test]\nroll = "1d6"\ngoals = {{ Fair = 3 }}\n'
    text += 'outcomes = [{ name = "Success", when = "total >= 3", success = true }]\n'
    assert load_game(text + "ladder = true").checks.exist
    with pytest.raises(Refusal, match="it needs a usual one"):
        load_game(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (lantern(more='[renamed]\nStrength = "Mihgt"'), "no figure called “Mihgt”"),
        (lantern("[test]", "[test]\nafter = [{ change = { Guard = 1 } }]"), "no meter or statistic called"),
        (lantern('effect = "Might -1"', "change = { Guard = 1 }"), "no meter or statistic called"),
        (lantern("[attack]", '[attack]\nunarmed = "fists"'), 'unarmed = "fists"'),
        (lantern(more='[first_aid]\nskill = "Brawll"\nheals = "1"'), "Did you mean Brawl"),
        (
            lantern("[attack]", '[attack]\ntags = ["heavy", "melee", "keen"]'),
            r'work: tags = \["heavy", "keen"\]',
        ),
        (lantern('"Might * 5"', '"Might * 5"\nstart = 12'), 'work: maximum = "12"'),
        (lantern('"Might * 5"', '"Might * 5"\nstart = 2'), 'work: maximum = "10"'),
    ],
    ids=["old name", "after", "row", "unarmed", "first aid", "tag", "high start", "low start"],
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        load_game(text)
