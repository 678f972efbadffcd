"""Conditions that a GM sets by name: what they are taken for, how long they last, and how they are told."""

import pytest

from rules import Action, Chaos, Condition, FadingSuns, Refusal
from rules.basics.spans import Span
from rules.core.model import MOST_REMINDERS, Change, Effect
from rules.game import befalling, effects, refereeing, reminders, timekeeping
from rules.play import definitions
from tests.support.dice import played

FS, CHAOS = FadingSuns(), Chaos()
ERIAN, GUARD = FS.create("Erian"), FS.create("Guard", npc=True)
HINDRANCE = (Change(kind="tests", amount=-1),)


def setting(character, name, game=FS, **options):
    return played(game.set_condition, character, Condition(condition=name, **options))


def given(character, name, game=FS, **options):
    return setting(character, name, game, **options).character


@pytest.mark.parametrize(
    ("character", "name", "options", "told"),
    [
        (
            ERIAN.but(in_fight=True),
            "Surrendered",
            {},
            "Surrendered until a GM clears it, hours pass or a fight that they are in ends",
        ),
        (
            ERIAN,
            "Surrendered",
            {},
            "Surrendered until a GM clears it, hours pass or a fight that they are in ends",
        ),
        (GUARD, "Surrendered", {}, "Surrendered until a GM clears it"),
        (ERIAN, "Surrendered", {"value": 2}, "Surrendered for 2 rounds"),
        (ERIAN, "Surrendered", {"lasts": "3 hours"}, "Surrendered for 3 hours"),
        (ERIAN, "Soaked", {"lasts": "3 hours"}, "Reminder for 3 hours. It changes no roll."),
        (ERIAN, "Fever", {"lasts": "3 hours", "effect": "tests -1"}, "Fever for 3 hours: tests −1"),
    ],
)
def test_a_condition_is_told_with_what_ends_it(character, name, options, told):
    assert [step.sentence for step in setting(character, name, **options).steps] == [told]


def test_an_npcs_aim_ends_as_anyones_does():
    (told,) = FS.act(GUARD, Action(action="aim")).steps
    assert told.sentence == "Aiming until they have attacked: attacks +2"


@pytest.mark.parametrize("name", ["Surrendered", "surrender"])
def test_a_surrender_is_set_and_cleared_by_either_name(name):
    captive = given(ERIAN, name)
    assert FS.down(captive) == "surrendered"
    assert given(captive, name, value=0) == ERIAN


def test_an_effect_called_surrender_is_no_surrender():
    tempted = given(ERIAN, "Surrender", effect="tests -1")
    assert (list(tempted.state.reminders), FS.down(tempted)) == (["Surrender"], None)
    assert given(tempted, "Surrender", value=0) == ERIAN


@pytest.mark.parametrize("name", ["Stunned", "Surrendered", "surrender"])
def test_a_built_in_condition_cannot_be_listed_anew(name):
    with pytest.raises(Refusal, match=f"{name} is a condition with rules of its own already"):
        refereeing.require_not_built_in(FS, name)


@pytest.mark.parametrize("value", [-1, 1001])
def test_a_value_out_of_range_is_refused(value):
    with pytest.raises(Refusal, match="The value must be from 0 to 1,000"):
        given(ERIAN, "Soaked", value=value)


@pytest.mark.parametrize("typed", ["Unconcious", "Unco"])
def test_a_slip_for_a_real_condition_or_the_start_of_one_is_refused(typed):
    with pytest.raises(Refusal, match="Did you mean Unconscious"):
        given(ERIAN, typed)


def test_three_letters_are_too_few_to_be_taken_for_a_real_condition():
    assert given(ERIAN, "Unc").state.reminders == {"Unc": None}


@pytest.mark.parametrize(
    ("game", "in_fight", "effect", "left"),
    [
        (FS, True, "tests -1", "2 turns"),
        (FS, False, "tests -1", "2 rounds"),
        (FS, True, "harm 1", "2 rounds"),
        (CHAOS, True, "tests -1", "2 rounds"),
    ],
)
def test_a_fighters_condition_is_counted_in_their_turns_unless_it_goes_by_the_round(
    game, in_fight, effect, left
):
    erian = game.create("Erian").but(in_fight=in_fight)
    (told,) = setting(erian, "Hex", game, effect=effect, value=2).steps
    assert told.text.startswith(f"for {left}:")


@pytest.mark.parametrize(("effect", "stopping"), [("actions -2", []), ("actions -3", ["Hex"])])
def test_a_condition_stops_someone_only_if_it_takes_all_three_actions(effect, stopping):
    blinded = given(ERIAN, "Dazzled", effect="tests -1", value=2)
    assert reminders.stopping(FS, given(blinded, "Hex", effect=effect, value=2)) == stopping


@pytest.mark.parametrize(("held", "hours"), [("6 hours", 6), ("2 hours", 4), (None, None)])
def test_a_second_dose_keeps_the_longer_time(held, hours):
    ill = given(ERIAN, "Fever", effect="tests -1", lasts=held)
    effect, rounds = reminders.renewed(ill, "Fever", HINDRANCE, Span(hours=4))
    assert (effect.hours_left, rounds) == (hours, None)


def test_someone_with_no_room_for_another_condition_can_still_have_one_renewed():
    full = ERIAN.with_state(reminders={f"Curse {number}": 1 for number in range(MOST_REMINDERS)})
    effect = Effect(changes=HINDRANCE)
    assert befalling.with_effect(FS, full, "Fever", effect, 3) == (full, [])
    renewed, _ = befalling.with_effect(FS, full, "Curse 0", effect, 3)
    assert renewed.state.reminders["Curse 0"] == 3


def test_a_status_lists_what_effects_do_with_or_without_traits():
    gear, _ = definitions.homebrew(CHAOS, "trait", "Lucky Star", "effect tests +1")
    game = Chaos(gear=(gear,))
    erian = game.act(game.create("Erian", "trait Lucky Star"), Action(action="aim")).character
    trait, aim = "Lucky Star tests +1", "Aiming attacks +2, until they have attacked"
    assert [line.sentence for line in effects.lines(erian)] == [trait, aim]
    assert [line.sentence for line in effects.lines(erian, traits=False)] == [aim]


@pytest.mark.parametrize(
    ("character", "is_a_bystander", "down"),
    [(ERIAN, False, None), (ERIAN, True, "surrendered"), (GUARD, False, "surrendered")],
)
def test_the_end_of_a_fight_frees_only_the_players_who_were_in_it(character, is_a_bystander, down):
    captive = given(character, "Surrendered")
    assert FS.down(timekeeping.after_fight(FS, captive, is_a_bystander=is_a_bystander)) == down
