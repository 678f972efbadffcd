"""The rulebook that is written from a game's own file."""

import pytest

from rules import load_game
from rules.plain import rulebook
from tests.rules.files.test_reading import EXAMPLE
from tests.support.games import LANTERN, lantern

FULL = load_game(EXAMPLE)
GAME = load_game(LANTERN)


def topic(game, name):
    return next(each for each in rulebook.topics(game.rules) if each.name == name)


def texts(game, name):
    return [paragraph.text for paragraph in topic(game, name).paragraphs]


def test_a_figure_is_listed_with_only_the_limits_that_it_has():
    assert topic(FULL, "Skills").rows == (
        ("Brawl", "starts at 0, at least 0, at most 4, rolled with Might"),
        ("Physic", "starts at 0, rolled with Nerve"),
    )


def test_a_meter_for_spending_says_where_it_starts_and_overflows():
    assert texts(FULL, "Oil") == [
        "Its maximum is 6. It starts at 4. Players can spend it. Any loss past 0 goes to Blood."
    ]


def test_a_meter_of_wounds_says_how_it_returns_and_what_each_level_does():
    assert texts(FULL, "Blood") == [
        (
            "Its maximum is Might * 5. It regains Might each day. "
            "Its levels are wounds. The gravest that is reached applies, and goes as the meter returns. "
            "Someone whom an edit leaves at a fatal level lives until the next harm to that meter."
        )
    ]
    assert topic(FULL, "Blood").rows == (
        ("Hurt", "maximum ÷ 2 or less", "tests −1"),
        ("Down", "0 or less", "can't act, rolls on Injuries, and again at each loss"),
        ("Dead", "−Might or less", "dies"),
    )


def test_healing_says_how_each_meter_returns():
    assert texts(FULL, "Healing") == ["Blood regains Might each day.", "Oil doesn't return with time."]
    assert texts(load_game(lantern('"day"', '"fight"')), "Healing") == ["Blood regains Might after each fight."]


def test_tests_are_told_with_what_follows_them_their_goals_and_their_boost():
    assert texts(FULL, "Tests")[2:] == [
        "After Triumph, for the roller: Oil +1.",
        (
            "After any roll, if natural = 2, for the roller: "
            "Dazzled; Flustered: tests -1, until the next roll; drops a weapon."
        ),
        "Goals: Easy 6, Hard 10.",
        "Each point of boost costs 1 Oil and adds 1. A roll can have 2.",
        "In an opposed test the better outcome wins, then the wider margin, and the defender takes ties.",
    ]
    assert topic(FULL, "Tests").rows == (
        ("Triumph", "total ≥ 12", "succeeds"),
        ("Success", "total ≥ goal", "succeeds"),
        ("Failure", "otherwise", "fails"),
    )


def test_attacks_are_told_with_their_skill_their_tags_and_their_damage():
    assert texts(FULL, "Attacks")[-3:] == [
        "The skill is Brawl, unless the weapon names another.",
        "A weapon can be heavy.",
        "Damage goes to Blood. The weapon is the dice or number on the sheet, and 1 for bare hands.",
    ]
    assert topic(FULL, "Attacks").rows == (
        ("Hit", "total ≥ goal", "weapon + Might, to Blood", ""),
        ("Miss", "otherwise", "", "Parry ÷ 3"),
    )


def test_damage_names_a_meter_only_if_its_outcome_does():
    assert topic(GAME, "Attacks").rows[1] == ("Success", "total ≥ goal", "weapon + Might − target.Armour", "")


def test_turns_are_told_with_each_stance_that_the_game_has():
    assert texts(FULL, "Turns") == [
        (
            "Initiative is 1d6 + Nerve, and the highest goes first. Ties go to whoever joined first. "
            "Aim gives the next attack +2. "
            "A parry gives melee attacks on a character −2, until their next turn. "
            "Cover gives ranged attacks on a character −2, until that character attacks."
        )
    ]


@pytest.mark.parametrize(("game", "speed", "throw"), [(FULL, "8 + Nerve", 15), (GAME, "10", 20)])
def test_movement_is_the_games_own_or_else_the_usual(game, speed, throw):
    moving = f"In each round a character can cover {speed} metres, and act as well."
    assert texts(game, "Movement") == [f"{moving} A thrown thing reaches {throw} m."]
