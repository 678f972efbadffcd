"""Wounds, first aid and recovery in a game from a file."""

import pytest

from rules import Condition, Damage, Downtime, FirstAid, Healing, Line, Plain, Refusal, load_game
from rules.core.steps import Tone
from rules.facts.details import FigureChanged, PoolChanged
from rules.facts.events import NeedsRest, News
from rules.facts.metered import Overflowed
from tests.support.dice import played
from tests.support.games import LANTERN, lantern

GAME = load_game(LANTERN)
PAT = GAME.create("Pat")  # Blood 10, Hurt at 5, and Down at 0.
AID = load_game(lantern(more='[first_aid]\nskill = "Physic"\nheals = "1d4"'))


def changed(*swaps, more=""):
    return load_game(lantern(*swaps, more=more))


def with_condition(game, character, name, **options):
    return played(game.set_condition, character, Condition(condition=name, **options)).character


def status(game, character, *labels):
    lines = [line for line in game.harm.status(character) if isinstance(line, Line)]
    return [line.sentence for line in lines if line.label in labels]


@pytest.mark.parametrize(("amount", "lost"), [(5, 3), (1, 0)])
def test_protection_comes_off_damage_unless_armour_is_ignored(amount, lost):
    pat = with_condition(GAME, PAT, "Warded", effect="protection +2")
    hit = played(GAME.damage, pat, Damage(amount=str(amount)))
    pierced = played(GAME.damage, pat, Damage(amount=str(amount), ignore_armour=True))
    assert hit.facts == (FigureChanged(pat.who, "Warded", amount, lost),)
    assert GAME.harm.left(hit.character, "Blood") == 10 - lost
    assert GAME.harm.left(pierced.character, "Blood") == 10 - amount


def test_only_a_hit_that_harms_is_bad_news():
    assert [played(GAME.damage, PAT, Damage(amount=amount)).tone for amount in "01"] == [Tone.PLAIN, Tone.HURT]


@pytest.mark.parametrize(("amount", "word"), [("1", "Slightly hurt"), ("5", "Hurt")])
def test_a_hidden_npcs_loss_is_told_only_in_words(amount, word):
    boss = GAME.create("Boss", "hidden yes", npc=True)
    assert played(GAME.damage, boss, Damage(amount=amount)).headline.endswith(f": {word}")


def test_a_loss_is_simply_hurt_if_every_level_stops_a_character():
    game = changed('  { name = "Hurt", at = "maximum / 2", effect = "tests -1" },\n', "")
    assert played(game.damage, PAT, Damage(amount="1")).ending == "Hurt"


def test_an_overflow_is_told_and_ends_at_the_level_that_stops_them():
    poise = '[meters.Poise]\nmaximum = "3"\noverflow = "Blood"\nlevels = [{ name = "Shaken", at = "0" }]'
    result = played(changed(more=poise).damage, PAT, Damage(amount="13", type="Poise"), faces=[1])
    assert (result.facts[0], result.ending) == (Overflowed(PAT.who, 10, "Blood"), "Down")


def test_endings_run_from_the_mildest_with_all_that_stop_a_character_last():
    poise = '[meters.Poise]\nmaximum = "3"\nlevels = [{ name = "Shaken", at = "0" }]'
    game = changed("]\n\n[test]", '  { name = "Dying", at = "-2" },\n]\n[test]', more=poise)
    assert game.harm.endings == (
        "Miss",
        "No damage",
        "Slightly hurt",
        "Hurt",
        "Shaken",
        "Down",
        "Dying",
        "Dead",
    )


def test_a_wound_at_the_same_point_as_a_fall_is_never_had():
    game = changed('"maximum / 2"', '"0"')
    assert [each.name for each in game.harm.thresholds(PAT, "Blood")] == ["Down"]


def test_a_hit_on_another_meter_rolls_no_table_again():
    game = changed(
        'table = "Injuries"', 'table = "Injuries", again = true', more='[meters.Poise]\nmaximum = "3"'
    )
    result = played(game.damage, PAT.lose("Blood", 10), Damage(amount="1", type="Poise"))
    assert result.character.state.spent == {"Blood": 10, "Poise": 1}


def test_two_injuries_both_go_when_the_meter_is_full():
    game = changed('"Winded"', '"Winded", effect = "tests -1"', "out = true,", "out = true, again = true,")
    pat = played(game.damage, PAT, Damage(amount="10"), faces=[1]).character
    pat = played(game.damage, pat, Damage(amount="1"), faces=[5]).character
    assert [pat.state.is_an_injury(name) for name in ("Winded", "Cracked ribs", "Drunk")] == [True, True, False]
    assert list(played(game.heal, pat, Healing()).character.state.reminders) == []


def test_a_row_tells_each_figure_that_it_changes():
    game = changed('effect = "Might -1"', "change = { Nerve = 1, Blood = 2 }")
    result = played(game.damage, PAT, Damage(amount="10"), faces=[5])
    assert result.facts[1:] == (FigureChanged(PAT.who, "Nerve", 2, 3), PoolChanged(PAT.who, "Blood", 0, 2, 10))


def test_a_meter_is_never_smaller_than_0_and_a_derived_value_can_be():
    game = changed("Might * 5", "Might - 5", '"6 + Nerve"', '"Nerve - 5"')
    pat = game.create("Pat")
    assert (game.harm.maximum(pat, "Blood"), game.sheets.value_of(pat, "Guard")) == (0, -3)


def test_someone_who_is_down_for_want_of_a_meter_cannot_be_woken():
    down = PAT.lose("Blood", 10)
    with pytest.raises(Refusal, match="Pat is Down for want of Blood"):
        with_condition(GAME, down, "Unconscious", value=0)
    knocked_out = with_condition(GAME, down, "Unconscious")
    assert GAME.summary(knocked_out) == ["Blood 0/10", "Down", "Unconscious"]
    assert GAME.summary(with_condition(GAME, knocked_out, "Unconscious", value=0)) == ["Blood 0/10", "Down"]


def test_an_hour_wakes_someone_who_was_knocked_out():
    pat = with_condition(GAME, PAT, "Unconscious")
    assert GAME.pass_time(pat, Downtime(duration=1)).events == (News.WAKES,)


def test_a_meter_that_needs_rest_says_so_only_when_there_was_none():
    game, hurt = changed('"day"', '"hour of rest"'), PAT.lose("Blood", 1)
    assert game.pass_time(hurt, Downtime(duration=1)).events == (NeedsRest("Blood"),)
    assert game.pass_time(hurt, Downtime(duration=1, rest=True)).events == (News.RECOVERS,)


def test_a_meter_with_no_returns_stays_as_it_is():
    game = changed(more='[meters.Poise]\nmaximum = "3"')
    assert game.pass_time(PAT.lose("Poise", 1), Downtime(duration=200)).character.state.spent == {"Poise": 1}


def test_an_effect_can_harm_a_meter_by_name_each_round():
    pat = with_condition(GAME, PAT, "Cut", effect="harm Blood 2")
    assert played(GAME.end_round, pat).character.state.spent == {"Blood": 2}


def test_a_plain_table_has_no_amount_to_heal():
    with pytest.raises(Refusal, match="no meter to harm or heal"):
        played(Plain().heal, Plain().create("Pat"), Healing(amount="2"))


@pytest.mark.parametrize(
    ("game", "patient", "is_needed", "helps"),
    [
        (AID, PAT, False, False),
        (AID, PAT.lose("Blood", 5), False, True),
        (AID, PAT.lose("Blood", 10), True, True),
        (AID, PAT.lose("Blood", 10).with_state(treated=True), False, False),
        (AID, PAT.lose("Blood", 10).with_state(dead=True), False, False),
        (GAME, PAT.lose("Blood", 10), False, False),
    ],
)
def test_first_aid_helps_the_hurt_and_is_needed_by_the_fallen(game, patient, is_needed, helps):
    assert (game.harm.needs_first_aid(patient), game.harm.is_helped_by_first_aid(patient)) == (is_needed, helps)


def test_a_game_with_no_first_aid_refuses_it():
    with pytest.raises(Refusal, match="Lantern has no first aid"):
        played(GAME.treat, GAME.create("Lys"), PAT.lose("Blood", 3), FirstAid())


def test_someone_looks_badly_hurt_once_a_wound_has_an_effect():
    assert [GAME.harm.looks_badly_hurt(PAT.lose("Blood", lost)) for lost in (4, 5)] == [False, True]


def test_a_status_tells_what_a_level_does_and_lists_the_attacks():
    pat = GAME.edit(PAT, "attack Cudgel 1d6")
    labels = ("Hurt", "Down", "Next", "Cudgel")
    assert status(GAME, pat, *labels) == ["Cudgel 1d6"]
    assert status(GAME, pat.lose("Blood", 5), "Hurt", "Down") == ["Hurt tests −1"]
    assert status(GAME, pat.lose("Blood", 10), "Hurt", "Down") == ["Down can't act"]
    assert status(GAME, pat.lose("Blood", 10).with_state(dead=True), *labels) == ["Cudgel 1d6"]


@pytest.mark.parametrize(
    ("period", "when"),
    [("day", "in 19 hours"), ("fight", "after a fight"), ("hour of rest", "each hour of rest")],
)
def test_a_status_tells_when_a_meter_next_returns(period, when):
    game = changed('"day"', f'"{period}"')
    hurt = game.pass_time(PAT.lose("Blood", 3), Downtime(duration=5)).character
    assert status(game, hurt, "Next") == [f"Next 2 Blood returns {when}"]
