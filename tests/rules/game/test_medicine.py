"""Surgery, care and partial healing, with figures worked out from the rulings."""

from fractions import Fraction

import pytest

from rules import Chaos, Dice, Downtime, FadingSuns, FirstAid, Healing, Plain, Refusal, TriStat
from rules.fading_suns.character import Wound
from rules.game import medicine
from tests.support.dice import played
from tests.support.games import EVERY_GAME

FS = FadingSuns()
SURGEON = FS.create("Lys", "Remedy 7")
SURGERY, CARE = FirstAid(kind="surgery"), FirstAid(kind="care")
NO_DICE = Dice(lambda sides: pytest.fail("A die was thrown"))


def wounded(*wounds):
    return FS.create("Erian").with_wounds(*wounds)


def cut(rank, **more):
    return Wound(type="Hacking", level="Injured", rank=rank, **{"treated": True} | more)


def days_left(patient):
    return [mending.hours / 24 for mending in FS.harm.mending(patient)]


def test_surgery_halves_the_slowest_wound_and_only_once():
    _, after = played(FS.treat, SURGEON, wounded(cut(1), cut(3)), SURGERY, faces=[3, 4]).characters
    assert days_left(after) == [2, 3]
    with pytest.raises(Refusal, match="Wound 2 has had surgery already"):
        FS.treat(SURGEON, after, FirstAid(kind="surgery", wound="2"), NO_DICE)


def test_failed_surgery_adds_to_the_wound_and_may_kill():
    _, worse = played(FS.treat, SURGEON, wounded(cut(2)), SURGERY, faces=[3, 3]).characters
    assert (days_left(worse), worse.state.total_dmg) == ([6], 3)
    _, dead = played(FS.treat, SURGEON, wounded(cut(3)), SURGERY, faces=[3, 3, 1, 1]).characters
    assert dead.state.dead


def test_its_odds_count_the_penalty_a_broken_bone_and_the_death_test():
    prospect = medicine.prospect(FS, SURGEON, wounded(cut(3)), SURGERY)
    # Remedy 7 - 2 needs a 7. Only a double 1 fails a death test at Goal 4.
    assert (prospect.of_success, prospect.of_death) == (Fraction(21, 36), Fraction(15, 36) / 36)
    assert (prospect.hours_now, prospect.hours_if_it_works) == (6 * 24, 3 * 24)
    broken = wounded(cut(1, broken=True, location="left arm"))
    assert medicine.prospect(FS, SURGEON, broken, SURGERY).of_success == Fraction(3, 36)


def test_care_saves_a_quarter_of_every_wound_once_a_week():
    _, after = played(FS.treat, SURGEON, wounded(cut(2, treated=False), cut(8)), CARE, faces=[2, 3]).characters
    assert days_left(after) == [3, 12]
    six_days_on = FS.pass_time(after, Downtime(duration=6 * 24)).character
    with pytest.raises(Refusal, match="more in 1 day"):
        FS.treat(SURGEON, six_days_on, CARE, NO_DICE)
    a_week_on = FS.pass_time(six_days_on, Downtime(duration=24)).character
    assert days_left(played(FS.treat, SURGEON, a_week_on, CARE, faces=[2, 3]).characters[1]) == [3.75]


@pytest.mark.parametrize(
    ("healer", "patient", "why"),
    [
        (SURGEON, wounded(), "no wound that needs surgery"),
        (SURGEON, wounded(cut(2, bleed=1)), "needs first aid before surgery"),
        (SURGEON.but(in_fight=True), wounded(cut(2)), "until the fight is over"),
        (wounded(cut(2)), wounded(cut(2)), "can't operate on themselves"),
    ],
)
def test_what_cannot_be_treated_is_refused_before_any_die(healer, patient, why):
    with pytest.raises(Refusal, match=why):
        FS.treat(healer, patient, SURGERY, NO_DICE)


def test_a_game_with_no_first_aid_has_no_surgery():
    game = Plain()
    with pytest.raises(Refusal, match="no surgery"):
        game.treat(game.create("Lys"), game.create("Erian"), SURGERY, NO_DICE)


def test_in_chaos_the_days_saved_are_the_points_given_back():
    game = Chaos()
    lys, erian = game.create("Lys", "Medicine 2"), game.create("Erian").lose("DM", 11)
    prospect = medicine.prospect(game, lys, erian, SURGERY)
    assert (prospect.of_success, prospect.hours_now, prospect.hours_if_it_works) == (Fraction(21, 36), 264, 120)
    assert played(game.treat, lys, erian, SURGERY, faces=[1, 2]).characters[1].state.spent == {"DM": 14}


def test_in_tri_stat_health_mends_by_the_hour():
    game = TriStat()
    erian = game.create("Erian", "Body 5, Soul 5").lose("Health", 52)
    assert game.harm.mending(erian) == [("Incapacitated", 1), ("Health", 11)]


@pytest.mark.parametrize("system", [key for key in EVERY_GAME if key != "fading-suns"])
def test_every_game_of_meters_has_both_and_mends_when_it_says(system):
    game = EVERY_GAME[system]()
    lys = game.create("Lys", game.rules.starters["Lys"])
    pool = game.harm.treated_pool
    erian = game.create("Erian", game.rules.starters["Erian"]).lose(pool, 2)
    for aid in (SURGERY, CARE):
        prospect = medicine.prospect(game, lys, erian, aid)
        assert 0 < prospect.of_success <= 1
        assert prospect.hours_if_it_works <= prospect.hours_now
    hours = dict(game.harm.mending(erian))[pool]
    is_hurt = [
        pool in game.pass_time(erian, Downtime(duration=h, rest=True)).character.state.spent
        for h in (hours - 1, hours)
    ]
    assert is_hurt == [True, False]


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"wound": "1", "amount": "2"}, [(1, 2, 1), (2, 1, 2)]),
        ({"wound": "1", "amount": "9"}, [(2, 1, 2)]),
        ({"pool": "Pain", "amount": "2"}, [(3, 1, 1), (2, 0, 2)]),
        ({"pool": "bleeding"}, [(3, 2, 0), (2, 1, 0)]),
        ({"pool": "Bleed", "wound": "1"}, [(3, 2, 0), (2, 1, 2)]),
        ({"amount": "1"}, [(3, 2, 1), (1, 1, 2)]),
    ],
)
def test_a_gm_heals_part_of_a_wound_or_one_figure_alone(options, figures):
    erian = wounded(cut(3, pain=2, bleed=1), cut(2, pain=1, bleed=2))
    after = FS.heal(erian, Healing(**options), NO_DICE).character
    assert [(wound.dmg, wound.pain, wound.bleed) for wound in after.state.wounds] == figures


def test_healing_half_of_a_wound_after_surgery_halves_what_is_left():
    _, erian = played(FS.treat, SURGEON, wounded(cut(4)), SURGERY, faces=[3, 4]).characters
    assert days_left(FS.heal(erian, Healing(amount="2"), NO_DICE).character) == [2]
