"""Effects that last or work by the hour or the day, and the remedies for them."""

import random

import pytest

from rules import Attack, Chaos, Condition, Damage, Dice, Downtime, FadingSuns, Refusal, TriStat
from rules.basics import spans
from rules.core.requests import Use
from rules.facts.events import Affected
from rules.game import reminders
from rules.game.results import Result
from rules.play import definitions, using
from rules.sheets import ability_text
from tests.support.dice import played
from tests.support.games import GAMES

FS = FadingSuns()
SIXES = Dice(lambda sides: sides)


def given(game, character, name, effect=None, lasts=None):
    return game.set_condition(character, Condition(condition=name, effect=effect, lasts=lasts), SIXES).character


def later(game, character, hours):
    return game.pass_time(character, Downtime(duration=hours), SIXES).character


def with_item(system, name, stats):
    gear, _ = definitions.homebrew(system(), "item", name, stats)
    game = system(gear=(gear,))
    return game, game.create("Erian", f"item {name} 3")


@pytest.mark.parametrize(
    ("text", "rounds", "hours"),
    [
        ("6 hours", None, 6),
        ("6h", None, 6),
        ("an hour", None, 1),
        ("for 2 Days", None, 48),
        ("1 day and 6 hours", None, 30),
        ("1d 6h", None, 30),
        ("a week", None, 168),
        ("3 rounds", 3, None),
    ],
)
def test_a_length_of_time_is_read_as_people_write_it(text, rounds, hours):
    assert spans.read(text) == (rounds, hours)


@pytest.mark.parametrize("text", ["6", "soon", "0 hours", "1.5 hours", "2d6", "-3 days", "20 minutes", ""])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="no length of time"):
        spans.read(text)


@pytest.mark.parametrize("system", GAMES)
def test_a_condition_outlasts_rounds_and_ends_on_its_hour(system):
    game = GAMES[system]()
    ill = given(game, game.create("Erian"), "Fever", "tests -1", "6 hours")
    ill = game.end_round(ill, SIXES).character
    assert "Fever" in later(game, ill, 5).state.effects
    assert not later(game, later(game, ill, 5), 1).state.reminders


def test_a_slow_poison_harms_once_for_each_hour_that_it_lasts():
    poisoned = given(FS, FS.create("Erian"), "Venom", "harm 1 each hour", "3 hours")
    assert FS.end_round(poisoned, SIXES).character.state.total_dmg == 0
    result = played(FS.pass_time, poisoned, Downtime(duration=10))
    assert result.character.state.total_dmg == 3
    assert Affected(is_harm=True, cause="Venom", times=3) in result.events


def test_it_can_kill_and_then_stops():
    poisoned = given(FS, FS.create("Erian"), "Venom", "harm 2 each hour")
    after = played(FS.pass_time, poisoned, Downtime(duration=48), faces=[1, 1]).character
    assert (after.state.dead, after.state.total_dmg) == (True, 4)


def test_a_fever_counts_its_days_from_when_it_began():
    game = Chaos()
    ill = given(game, game.create("Erian"), "Fever", "harm stun 3 each day", "3 days")
    assert [later(game, ill, hours).state.spent.get("SM", 0) for hours in (23, 24, 71, 72, 500)] == [
        0,
        3,
        6,
        9,
        9,
    ]


def test_a_trait_heals_by_the_day_and_costs_nothing_once_all_is_healed():
    gear, _ = definitions.homebrew(Chaos(), "trait", "Hardy", "effect heal 2 each day")
    game = Chaos(gear=(gear,))
    hurt = game.create("Erian", "trait Hardy").lose("DM", 9)
    assert later(game, later(game, hurt, 30), 18).state.spent == {"DM": 3}  # With the usual 1 a day.
    assert later(game, hurt, 2_000_000).state.spent == {}


@pytest.mark.parametrize("system", GAMES)
def test_hours_do_the_same_however_they_are_divided(system, seed):
    game, chance = GAMES[system](), random.Random(seed)
    for _ in range(15):
        every = chance.choice(["hour", "day"])
        ill = given(
            game, game.create("Erian"), "Ague", f"harm 1 each {every}", f"{chance.randint(24, 30)} hours"
        )
        ill = given(game, ill, "Tonic", "heal 1 each day", f"{chance.randint(1, 4)} days")
        parts = [chance.randint(1, 30) for _ in range(4)]
        in_parts = ill
        for hours in parts:
            in_parts = later(game, in_parts, hours)
        assert in_parts == later(game, ill, sum(parts))


def test_harm_with_no_end_is_played_only_so_far_at_once():
    game = TriStat()
    ill = given(game, game.create("Erian"), "Ache", "harm 1 each hour")
    with pytest.raises(Refusal, match="at most 41 days"):
        later(game, ill, 24 * 42)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"effect": "harm 1", "lasts": "6 hours"}, "each hour"),
        ({"effect": "harm 1 each day", "lasts": "6 hours"}, "had come once"),
        ({"effect": "harm 1 each hour", "value": 3}, "had come once"),
        ({"effect": "tests -1 each hour"}, "Only harm and heal"),
        ({"lasts": "6 hours", "value": 2}, "Give one of them"),
        ({"lasts": "9999 weeks"}, "from 0 to 100,000"),
    ],
)
def test_an_effect_that_could_not_work_is_refused(options, why):
    with pytest.raises(Refusal, match=why):
        FS.set_condition(FS.create("Erian"), Condition(condition="Fever", **options), SIXES)


def test_only_unconsciousness_of_the_games_own_conditions_can_be_timed():
    assert given(FS, FS.create("Erian"), "Unconscious", lasts="2 days").state.unconscious == 48
    with pytest.raises(Refusal, match="its own rules"):
        given(FS, FS.create("Erian"), "Stunned", lasts="2 days")


def test_a_weapons_poison_can_be_slow_and_an_antidote_ends_it():
    game = Chaos()
    snake = game.create("Snake", "attack Fangs physical 1 on wound harm 2 each hour for 6 hours", npc=True)
    erian = game.create("Erian", "item Antidote 2")
    _, bitten = game.attack(snake, erian, Attack(), SIXES).characters
    assert later(game, bitten, 9).state.spent == {"DM": 13}
    cured = using.use(game, bitten, bitten, Use(name="Antidote"), SIXES).character
    assert later(game, cured, 9).state.spent == {"DM": 1}
    with pytest.raises(Refusal, match="nothing that Antidote would cure"):
        using.use(game, cured, cured, Use(name="Antidote"), SIXES)


def test_a_second_dose_lasts_longer_and_does_not_put_off_the_days_harm():
    game, erian = with_item(Chaos, "Hemlock", "effect harm stun 1 each day, lasts 2 days, used up")
    erian = later(game, using.use(game, erian, erian, Use(name="Hemlock"), SIXES).character, 20)
    erian = using.use(game, erian, erian, Use(name="Hemlock"), SIXES).character
    assert (erian.state.effects["Hemlock"].hours_left, later(game, erian, 4).state.spent) == (48, {"SM": 1})


@pytest.mark.parametrize("system", GAMES)
def test_an_item_wakes_someone_and_cures_what_it_names(system):
    game, erian = with_item(GAMES[system], "Salts", "wakes, cures Fever and Chill, used up")
    lys = given(game, given(game, game.create("Lys"), "Unconscious"), "Fever", "tests -1")
    lys = given(game, lys, "Curse", "tests -1")
    _, lys = using.use(game, erian, lys, Use(name="Salts"), SIXES).characters
    assert (game.down(lys), list(lys.state.reminders)) == (None, ["Curse"])


def test_nothing_wakes_someone_whose_meter_is_empty():
    game = Chaos()
    lys = game.damage(game.create("Lys"), Damage(amount="20", type="stun"), SIXES).character
    with pytest.raises(Refusal, match="nothing that Smelling Salts would cure"):
        using.use(game, game.create("Erian", "item Smelling Salts"), lys, Use(name="Smelling Salts"), SIXES)


@pytest.mark.parametrize(
    "stats",
    ["effect harm 1 each day and tests -1, days 3", "antidote, wakes", "effect heal 1 hourly, for 6 hours"],
)
def test_such_stats_read_back_the_same(stats):
    ability = ability_text.read("item", "Draught", stats, None)
    assert ability_text.read("item", "Draught", str(ability), None) == ability


def test_setting_a_fever_again_does_not_put_off_the_days_harm():
    game = Chaos()
    ill = later(game, given(game, game.create("Erian"), "Fever", "harm stun 3 each day", "3 days"), 23)
    ill = given(game, ill, "Fever", "harm stun 3 each day", "4 days")
    assert (ill.state.effects["Fever"].hours_left, later(game, ill, 1).state.spent) == (96, {"SM": 3})


def test_the_dead_have_no_countdowns():
    guard = given(FS, FS.create("Guard"), "Blinded", lasts="2 rounds")
    guard = given(FS, guard, "Fever", "harm 1 each day", "3 days")
    corpse = given(FS, given(FS, guard, "Muddy"), "Dead")
    assert [sign.name for sign in reminders.signs(FS, corpse)] == ["Muddy"]
    assert not reminders.count_down(Result((corpse,)), all_of_it=True).events
