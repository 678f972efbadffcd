"""What is said and offered as time passes for someone who is hurt or ill."""

import pytest

from rules import Chaos, Condition, Downtime, FadingSuns, FirstAid, Modifier, Plain
from rules.facts.details import Cured, HealingTime
from rules.facts.events import PointsReturned, WoundsHealed
from rules.fading_suns.character import Wound
from rules.game import hours, medicine, timekeeping
from rules.play import definitions
from rules.wording import headlines
from tests.support.dice import played

FS, CHAOS = FadingSuns(), Chaos()
ERIAN, LYS = CHAOS.create("Erian"), CHAOS.create("Lys", "Medicine 2")
TREATED = ERIAN.lose("DM", 4).with_state(treated=True)


def given(character, name, effect=None, **options):
    return played(CHAOS.set_condition, character, Condition(condition=name, effect=effect, **options)).character


def passing(character, duration, game=CHAOS):
    return played(game.pass_time, character, Downtime(duration=duration))


def test_hours_tell_of_the_conditions_that_they_end_and_of_no_other():
    cursed = given(ERIAN, "Curse", "tests -1")
    assert passing(given(cursed, "Surrendered"), 1).headline == "Surrendered ends"


def test_a_fever_with_no_end_harms_every_day_however_the_hours_are_divided():
    ill = passing(given(ERIAN, "Fever", "harm stun 3 each day"), 10).character
    assert passing(ill, 13).character.state.spent == {}
    assert passing(ill, 14).character.state.spent == {"SM": 3}
    assert passing(ill, 20).character.state.spent == {"SM": 3}


def test_a_trait_harms_a_day_after_it_last_did():
    gear, _ = definitions.homebrew(CHAOS, "trait", "Sickly", "effect harm stun 3 each day")
    game = Chaos(gear=(gear,))
    erian = passing(game.create("Erian", "trait Sickly"), 10, game).character
    assert erian.state.hours_into_day == 10
    assert passing(erian, 14, game).character.state.spent == {"SM": 3}


def test_the_wait_for_more_care_is_over_on_its_last_hour():
    waiting = TREATED.with_state(waits={"care": 5})
    assert passing(waiting, 4).character.state.waits == {"care": 1}
    assert passing(waiting, 5).character.state.waits == {}


def test_like_news_is_told_once_with_its_sum():
    news = [
        PointsReturned("DM", 2),
        WoundsHealed(1),
        PointsReturned("SM", 1),
        PointsReturned("DM", 3),
        WoundsHealed(2),
    ]
    assert headlines.headline(hours.together(news)) == "regains 5 DM, heals 3 wounds, regains 1 SM"


@pytest.mark.parametrize(
    ("effect", "rounds", "at_work"),
    [
        ("heal 1", None, ["Hex"]),
        ("harm 1", 3, ["Hex"]),
        ("harm 1", None, []),
        ("harm 1 each day", None, ["Hex"]),
    ],
)
def test_time_plays_every_effect_but_endless_harm_by_the_round(effect, rounds, at_work):
    assert hours.at_work(CHAOS, given(ERIAN, "Hex", effect, value=rounds)) == at_work


def test_harm_by_the_round_runs_its_course_and_is_told_once():
    result = played(timekeeping.run_its_course, CHAOS, given(ERIAN, "Acid", "harm 2", value=3))
    assert (result.character.state.spent, result.headline) == ({"DM": 6}, "suffers from Acid")


@pytest.mark.parametrize(
    ("patient", "kinds"),
    [
        (ERIAN, []),
        (ERIAN.lose("DM", 4), ["first aid"]),
        (TREATED, ["care", "surgery"]),
        (TREATED.with_state(waits={"surgery": 5}), ["care"]),
        (TREATED.with_state(waits={"care": 5}), ["surgery"]),
        (TREATED.with_state(waits={"care": 5, "surgery": 5}), []),
        (TREATED.with_state(dead=True), []),
    ],
)
def test_the_treatments_that_are_left_are_offered(patient, kinds):
    assert medicine.open_treatments(CHAOS, patient) == kinds


def test_a_game_with_no_healers_offers_no_treatment():
    game = Plain()
    assert medicine.open_treatments(game, game.create("Erian")) == []


def test_surgery_that_kills_gives_no_healing_time():
    surgeon = FS.create("Lys", "Remedy 7")
    patient = FS.create("Erian").with_wounds(Wound(type="Hacking", level="Injured", rank=3, treated=True))
    result = played(FS.treat, surgeon, patient, FirstAid(kind="surgery"), faces=[3, 3, 1, 1])
    assert result.headline == "Lys operates on Erian: it goes badly, Dead"
    assert not any(isinstance(fact, HealingTime) for fact in result.facts)


def test_a_surgeons_own_condition_is_kept_apart_from_a_penalty_of_the_same_name():
    surgeon = given(LYS, "Surgery", "tests -1")
    result = played(CHAOS.treat, surgeon, TREATED, FirstAid(kind="surgery"), faces=[5, 5])
    assert {Modifier("Surgery", -1), Modifier("Patient's Surgery", -2)} <= set(result.rolled.modifiers)
    assert result.characters[0].state.effects == surgeon.state.effects


def test_an_antidote_ends_whatever_harms_and_tells_only_of_that():
    ill = given(given(ERIAN, "Venom", "harm 1 and tests -1"), "Curse", "tests -1")
    result = medicine.cure(CHAOS, ill, ["poison"], wakes=True)
    assert list(result.character.state.reminders) == ["Curse"]
    assert result.facts == (Cured(ERIAN.who, "Venom"),)


def test_a_rest_is_foreseen_with_middling_dice_and_a_warning_of_the_worst():
    venom = Condition(condition="Venom", effect="harm 12 each hour", lasts="1 hour")
    poisoned = played(FS.set_condition, FS.create("Erian"), venom).character
    outlook = hours.outlook(FS, poisoned)
    # Two 4s and Vitality 5 just pass the death test for Total DMG 12.
    assert outlook.hours is not None
    assert outlook.may_kill
