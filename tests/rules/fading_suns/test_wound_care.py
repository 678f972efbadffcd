"""How wounds are shown, treated and healed, and what rounds and hours do to them."""

import pytest

from rules import Condition, Downtime, FadingSuns, FirstAid, Healing, Line, Refusal
from rules.facts.details import FigureChanged
from rules.facts.events import Eased, News, PointsReturned, WoundsHealed
from rules.facts.ranked import WoundRemoved, WoundTreated
from rules.fading_suns.character import MOST_WOUNDS, Wound
from rules.fading_suns.house import House
from tests.support.dice import played

GAME = FadingSuns()
GUARD = GAME.create("Guard")
LYS = GAME.create("Lys", "Remedy 5")
PASSES, FAILS = (6, 6), (1, 2)

SCRATCH = Wound(type="Blunt", level="Scratched", rank=1, location="torso")
STAB = Wound(type="Piercing", level="Wounded", rank=2, pain=1, bleed=2, location="torso")
MAULING = Wound(type="Laser", level="Mauled", rank=4, location="torso")
BROKEN_ARM = Wound(broken=True, pain=1, location="left arm")


def having(*wounds):
    return GUARD.with_wounds(*wounds)


def first_aid(patient, faces=(), **options):
    return played(GAME.treat, LYS, patient, FirstAid(**options), faces=faces)


def healed(character, **options):
    return played(GAME.heal, character, Healing(**options))


def after_hours(character, hours, game=GAME):
    return game.harm.pass_time(character, Downtime(duration=hours))


def explanations(character):
    return [line.text for line in GAME.harm.status(character) if isinstance(line, Line) and not line.label]


def test_first_aid_tells_the_wounds_number_and_level_and_the_time_saved():
    # Rank 2 takes 8 days untreated, and 4 treated.
    assert WoundTreated(GUARD.who, 2, "Wounded", True, 4 * 24) in first_aid(having(SCRATCH, STAB), PASSES).facts


def test_first_aid_is_refused_by_the_number_of_a_wound_that_has_had_it():
    with pytest.raises(Refusal, match="Wound 2 has been treated already"):
        first_aid(having(SCRATCH, STAB.but(treated=True)), wound="2")


def test_a_healer_who_has_failed_goes_on_to_another_wound_until_the_round_ends():
    patient = first_aid(having(SCRATCH, STAB.but(bleed=1)), FAILS).characters[1]
    with pytest.raises(Refusal, match="Lys has just failed on wound 2"):
        first_aid(patient, wound="2")
    at_once = first_aid(patient, PASSES).characters[1]
    assert [wound.treated for wound in at_once.state.wounds] == [True, False]
    next_round = first_aid(played(GAME.end_round, patient).character, PASSES).characters[1]
    assert [wound.treated for wound in next_round.state.wounds] == [False, True]


def test_a_healer_who_is_erased_leaves_the_wound_and_the_other_healers():
    patient = having(STAB.but(failed_healers=("Lys", "Erian")))
    assert GAME.harm.forget(patient, {"Lys"}) == having(STAB.but(failed_healers=("Erian",)))


@pytest.mark.parametrize("is_treated", [True, False])
def test_when_the_danger_passes_only_the_bleeding_wound_changes(is_treated):
    safe = GAME.harm.out_of_danger(having(SCRATCH, STAB), is_treated=is_treated)
    assert safe == having(SCRATCH, STAB.but(bleed=0, treated=is_treated))


def test_healing_an_amount_tells_only_the_figure_that_it_changed():
    eased = healed(having(STAB), pool="Pain", amount="1")
    assert (eased.events, eased.facts) == (
        (Eased(GUARD.who, "Pain"),),
        (FigureChanged(GUARD.who, "Pain", 1, 0),),
    )
    assert healed(having(STAB), amount="1").events == (Eased(GUARD.who, "DMG"),)


def test_healing_takes_off_what_a_fire_added_before_the_wounds_own_rank():
    burnt = having(MAULING.but(extra_dmg=2))
    assert healed(burnt, amount="1").character == having(MAULING.but(extra_dmg=1))
    assert healed(burnt, amount="3").character == having(MAULING.but(rank=3))


def test_a_wound_that_is_removed_is_told_by_number_and_by_what_an_onlooker_knows():
    assert healed(having(SCRATCH, STAB), wound="2").facts == (
        WoundRemoved(GUARD.who, 2, "Wounded (Piercing)", "Wounded"),
    )


def test_failed_surgery_names_its_wound_and_cannot_be_tried_on_it_again():
    patient = having(SCRATCH, SCRATCH)
    assert GAME.harm.ailment(patient, FirstAid(kind="surgery", wound="2")).name == "wound 2"
    patient = first_aid(patient, FAILS, kind="surgery", wound="2").characters[1]
    with pytest.raises(Refusal, match="Wound 2 has had surgery already"):
        first_aid(patient, kind="surgery", wound="2")


def test_a_gm_gives_back_one_limb_and_not_the_other():
    maimed = GUARD.with_state(lost=("left arm", "right leg"))
    cleared = played(GAME.set_condition, maimed, Condition(condition="Limb Loss", value=0, location="left arm"))
    assert cleared.character.state.lost == ("right leg",)


def test_a_rule_lights_one_fire_and_can_still_stun_someone_who_burns():
    alight = played(GAME.harm.inflict, GUARD, "Burning").character
    assert alight.state.burning
    assert played(GAME.harm.inflict, alight, "Burning").facts == ()
    assert played(GAME.harm.inflict, alight, "Stunned").character.state.stunned


def test_an_effects_harm_opens_no_wound_past_the_limit():
    riddled = having(*[Wound(pain=1)] * MOST_WOUNDS)
    assert played(GAME.harm.wear_down, riddled, None, 1).character == riddled


def test_a_wound_that_does_not_bleed_leaves_the_count_towards_a_bleed_test():
    bleeding = played(GAME.end_round, having(STAB.but(bleed=1))).character
    pained = played(GAME.set_condition, bleeding, Condition(condition="Pain", value=3)).character
    assert pained.state.bleed_rounds == 1


def test_someone_knocked_down_and_out_stands_only_on_waking():
    asleep = GUARD.with_state(unconscious=7, prone=True)
    still_out, awake = after_hours(asleep, 6), after_hours(asleep, 7)
    assert (still_out.events, still_out.character.state.prone) == ((), True)
    assert (awake.events, awake.character.state.prone) == ((News.WAKES,), False)


def test_hours_tell_how_many_wounds_have_healed():
    assert after_hours(having(SCRATCH, SCRATCH, MAULING), 4 * 24).events == (WoundsHealed(2),)


def test_a_day_tells_the_wyrd_that_it_returned():
    game = FadingSuns(House(wyrd_per_day=2))
    drained = game.create("Ann", "Wyrd 9").lose("Wyrd", 5)
    assert after_hours(drained, 24, game).events == (PointsReturned("Wyrd", 2),)


def test_hours_with_full_wyrd_do_not_count_towards_its_return():
    game = FadingSuns(House(wyrd_per_day=2))
    rested = after_hours(game.create("Ann", "Wyrd 9"), 23, game).character
    assert after_hours(rested.lose("Wyrd", 5), 1, game).events == ()


def test_only_the_living_who_bleed_are_shown_a_bleed_test():
    bleeding = having(STAB)
    # The Goal is 5 and Total DMG 2.
    assert GAME.harm.vitals(bleeding).figures == (("Pain", "1"), ("Bleed test", "in 1 round, Goal 7"))
    assert GAME.harm.vitals(bleeding.with_state(dead=True)).figures == (("Pain", "1"),)
    assert GAME.harm.vitals(having(SCRATCH)).figures == (("Pain", "0"),)


def test_a_bone_is_drawn_as_broken_until_its_limb_is_lost():
    hurt = having(SCRATCH, BROKEN_ARM)
    assert [site.is_broken for site in GAME.harm.vitals(hurt).wounds] == [False, True]
    maimed = hurt.with_state(lost=("left arm",))
    assert [site.is_broken for site in GAME.harm.vitals(maimed).wounds] == [False, False]


def test_a_wound_with_no_location_is_drawn_on_the_torso_if_it_has_no_level_or_the_limb_is_gone():
    def places(wound, lost=()):
        guards = [GAME.create(f"Guard {number}").with_wounds(wound) for number in range(60)]
        return {GAME.harm.vitals(guard.with_state(lost=lost)).wounds[0].location for guard in guards}

    limbs = ("left arm", "right arm", "left leg", "right leg")
    assert places(Wound(pain=1)) == {"torso"}
    assert places(SCRATCH.but(location=None)) == {"head", "torso", *limbs}
    assert places(SCRATCH.but(location=None), lost=limbs) == {"head", "torso"}


def test_status_warns_of_death_only_once_total_dmg_is_over_vitality():
    assert explanations(having(SCRATCH.but(rank=3))) == []
    assert explanations(having(MAULING)) == ["With Total DMG over Vitality, any new wound may kill"]


def test_status_says_that_a_bleed_test_kills_only_someone_who_is_out():
    bleeding = having(Wound(bleed=1))
    assert explanations(bleeding) == ["A failed Bleed test knocks out, and the next kills"]
    assert explanations(bleeding.knocked_out()) == ["A failed Bleed test kills"]
    assert explanations(GUARD.knocked_out()) == []


def test_status_says_when_someone_wakes():
    assert GAME.harm.status(GUARD.knocked_out())[0] == Line("Next", "Wakes in 7 hours")


def test_a_hidden_npcs_wounds_are_offered_by_level_alone():
    hidden = having(STAB, BROKEN_ARM).but(npc=True, hidden=True)
    assert [choice.label for choice in GAME.choices("wound", hidden)] == ["1 · Wounded", "2 · Broken bone"]


def test_locations_and_sources_are_each_offered_for_their_own_option():
    assert [choice.value for choice in GAME.choices("source", GUARD)] == ["ranged", "melee", "psychic"]
    assert [choice.value for choice in GAME.choices("location", GUARD)][:2] == ["head", "torso"]


def test_broken_bones_and_lost_limbs_each_make_someone_worse_off():
    # Pain 1, a broken bone and two limbs.
    assert GAME.harm.severity(having(BROKEN_ARM).with_state(lost=("left leg", "right leg"))) == 4


@pytest.mark.parametrize(
    ("wounds", "looks_hurt"),
    [([], False), ([Wound(pain=1)], False), ([Wound(pain=1), SCRATCH], True), ([Wound(bleed=1)], True)],
)
def test_a_wound_or_blood_can_be_seen_and_pain_cannot(wounds, looks_hurt):
    assert GAME.harm.looks_hurt(having(*wounds)) is looks_hurt


def test_a_mauling_a_broken_bone_or_a_lost_limb_looks_bad():
    assert GAME.harm.looks_badly_hurt(having(SCRATCH, MAULING))
    assert GAME.harm.looks_badly_hurt(having(BROKEN_ARM))
    assert GAME.harm.looks_badly_hurt(GUARD.with_state(lost=("left arm",)))
    assert not GAME.harm.looks_badly_hurt(having(SCRATCH, STAB))


@pytest.mark.parametrize(("healing_days", "hours"), [(1, 24), (2, 48), (8, 192)])
def test_surgery_still_saves_half_when_wounds_heal_at_another_pace(healing_days, hours):
    patient = having(SCRATCH.but(rank=2, treated=True))
    operated = GAME.harm.ailment(patient, FirstAid(kind="surgery")).hastened(patient, 50).character
    (wound,) = operated.state.wounds
    assert wound.hours_left(GAME.house.but(healing_days=healing_days)) == hours
