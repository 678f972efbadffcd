import pytest

from rules import Action, Condition, Damage, Dice, Downtime, FadingSuns, FirstAid, Healing, Refusal
from rules.facts.events import LeftUntended
from rules.game import deeds, timekeeping
from tests.support.dice import played

game = FadingSuns()
human, medic = game.create("Guard"), game.create("Lys", "Remedy 5")


def afflicted(character, name, value=None):
    return played(game.set_condition, character, Condition(condition=name, value=value)).characters[0]


def wounded(character, kind, rank, faces=(6, 6), impact=9):
    return played(game.damage, character, Damage(type=kind, rank=rank, impact=impact), faces=faces).characters[
        0
    ]


def round_ends(character, *faces):
    return played(game.end_round, character, faces=faces).characters[0]


def hours(character, number):
    return game.pass_time(character, Downtime(duration=number)).characters[0]


def treated(patient, faces=(3, 4), healer=medic, **options):
    return played(game.treat, healer, patient, FirstAid(**options), faces=faces).characters[-1]


@pytest.mark.parametrize(
    ("rank", "bleed", "rounds", "goal"), [(5, 3, [2, 4, 6], 5), (6, 8, [1, 2, 3, 4, 5, 6], 7)]
)
def test_bleed_examples(rank, bleed, rounds, goal):
    character, tests = afflicted(game.create("Vorox", f"Endurance {rank}/5"), "Bleed", bleed), {}
    for number in range(1, 7):
        result = game.end_round(character, Dice(lambda _: 3))
        (character,) = result.characters
        if result.facts:
            tests[number] = 11 - result.facts[0].margin
    assert tests == dict.fromkeys(rounds, goal)


def test_bleeding_knocks_out_and_then_kills():
    fainted = round_ends(afflicted(human, "Bleed", 2), 1, 1)
    assert game.down(fainted) == "unconscious"
    dead = round_ends(round_ends(fainted, 3, 3), 1, 1)
    assert game.down(dead) == "dead"
    assert round_ends(dead) == dead


def test_a_new_bleeding_starts_its_count_again():
    once = round_ends(afflicted(human, "Bleed", 1))
    assert round_ends(afflicted(treated(once), "Bleed", 1)).state.bleed_rounds == 1


def test_burning_ticks_before_bleed_and_belongs_to_its_wound():
    alight = afflicted(wounded(human, "Burning", 2, (1, 2)), "Bleed", 2)
    result = played(game.end_round, alight, faces=(3, 3, 3, 3))
    assert [(step.name, 11 - step.margin) for step in result.facts[1:]] == [
        ("Burning test", 3),
        ("Bleed test", 8),
    ]
    assert [(w.pain, w.extra_dmg) for w in result.characters[0].state.wounds] == [(2, 1), (0, 0)]
    assert game.down(round_ends(alight, 1, 1)) == "dead"


def test_fires_do_not_stack_and_anyone_can_put_them_out():
    alight = wounded(wounded(human, "Burning", 2, (1, 2)), "Burning", 2, (1, 2, 6, 6))
    assert [wound.burning for wound in alight.state.wounds] == [True, False]
    _, doused = game.act(medic, Action(action="extinguish"), alight).characters
    assert round_ends(doused).state.pain == 2


def test_first_aid_goes_to_the_wound_that_bleeds_most():
    patient = afflicted(afflicted(afflicted(human, "Bleed", 1), "Bleed", 4), "Bleed", 6)
    assert [(w.bleed, w.treated) for w in treated(patient).state.wounds] == [(1, False), (0, True), (2, False)]
    assert treated(patient, wound="#3").state.bleed == 4
    assert treated(patient, (3, 3)).state.bleed == 6


def test_a_failed_healer_waits_for_time_to_pass():
    failed = treated(afflicted(human, "Bleed", 1), (1, 2))
    with pytest.raises(Refusal, match="just failed"):
        treated(failed)
    assert treated(failed, (6, 6), healer=failed).state.bleed == 0
    assert treated(round_ends(failed)).state.bleed == treated(hours(failed, 1)).state.bleed == 0


def test_a_broken_bone_is_harder_to_treat():
    broken = wounded(human, "Blunt", 3, (1, 2, 9))
    assert [treated(broken, faces).state.wounds[0].treated for faces in ((5, 5), (5, 6))] == [False, True]


@pytest.mark.parametrize(
    ("faces", "aid", "days"),
    [((6, 6), True, 6), ((6, 6), False, 12), ((1, 2, 9), True, 12), ((1, 2, 9), False, 24)],
)
def test_healing_times(faces, aid, days):
    patient = wounded(human, "Blunt", 3, faces)
    patient = hours(treated(patient, (6, 6)) if aid else patient, 24 * days - 1)
    assert patient.state.pain
    assert hours(patient, 1) == human


def test_waking_takes_ten_hours_less_endurance_rank():
    asleep = afflicted(game.create("Vorox", "species Vorox"), "Unconscious")
    assert [game.down(hours(asleep, number)) for number in (5, 6)] == ["unconscious", None]


def test_the_bleeding_are_left_as_they_are_and_named():
    bleeding = afflicted(afflicted(human, "Bleed", 1), "Unconscious")
    result = game.pass_time(bleeding, Downtime(duration=1000))
    assert result.characters == (bleeding,)
    assert result.events == (LeftUntended(is_bleeding=True, is_burning=False),)


def test_lost_limbs_stay_lost_until_a_gm_says():
    maimed = wounded(human, "Blaster", 3, (7, 6, 6))
    assert (
        game.summary(hours(maimed, 9999))
        == game.summary(played(game.heal, maimed, Healing()).characters[0])
        == ["left arm lost"]
    )
    assert afflicted(hours(maimed, 9999), "Limb Loss", 0) == human


def test_a_gm_sets_the_total_and_it_is_kept_as_a_wound_of_rank_0():
    hurt = afflicted(wounded(human, "Laser", 2), "Pain", 5)
    assert [(w.rank, w.pain) for w in hurt.state.wounds] == [(2, 2), (0, 3)]
    assert [(w.rank, w.pain) for w in afflicted(hurt, "Pain", 1).state.wounds] == [(2, 1)]
    assert played(game.heal, hurt, Healing(wound="laser")).characters[0].state.pain == 3


@pytest.mark.parametrize(
    "name", ["Pain", "Bleed", "Burning", "Broken Bone", "Knocked Down", "Stunned", "Unconscious", "Dead"]
)
def test_every_condition_can_be_set_and_cleared(name):
    (after,) = game.set_condition(human, Condition(condition=name), Dice(lambda _: 7)).characters
    assert name in " ".join(game.summary(after))
    assert afflicted(after, name, 0) == human


def test_a_typed_modifier_counts_in_first_aid():
    # 3 + 3 + Remedy 5 is one short of Goal 12.
    bleeding = wounded(human, "Piercing", 3)
    assert treated(bleeding, (3, 3)).state.bleed == 2
    assert treated(bleeding, (3, 3), modifier=1).state.bleed == 0


def test_the_countdown_to_a_bleed_test_falls_each_round():
    bleeding = afflicted(human, "Bleed", 1)
    assert game.harm.status(bleeding)[0].text.startswith("Bleed test in 2 rounds")
    assert game.harm.status(round_ends(bleeding))[0].text.startswith("Bleed test in 1 round,")


def test_fires_do_not_stack_and_do_not_block_other_conditions():
    burning = afflicted(human, "Burning")
    assert afflicted(burning, "Stunned").state.stunned
    with pytest.raises(Refusal, match="don't stack"):
        afflicted(burning, "Burning")


def test_only_the_unconscious_wake():
    assert game.pass_time(human, Downtime(duration=1)).events == ()


def test_stunned_waits_for_an_action_to_take():
    fight, stunned = FadingSuns(in_fight=True), afflicted(human, "Stunned")
    assert timekeeping.start_turn(fight, human).events == ()
    assert not timekeeping.start_turn(fight, stunned).characters[0].state.stunned
    assert timekeeping.start_turn(fight, stunned.with_state(actions=3)).characters[0].state.stunned


def test_healing_one_wound_leaves_those_around_it():
    hurt = afflicted(afflicted(afflicted(human, "Pain", 1), "Pain", 3), "Pain", 7)
    (after,) = played(game.heal, hurt, Healing(wound="2")).characters
    assert [wound.pain for wound in after.state.wounds] == [1, 4]
    with pytest.raises(Refusal, match="one at a time"):
        played(game.heal, hurt, Healing(wound="2", pool="Wyrd"))


def test_setting_pain_to_what_it_is_changes_nothing():
    hurt = afflicted(human, "Pain", 2)
    assert afflicted(hurt, "Pain", 2) == hurt


def test_the_coming_bleed_goal_allows_for_fire():
    # Goal 5, and the fire adds 1 to Total DMG in each of the 2 rounds.
    character = afflicted(afflicted(human, "Bleed", 1), "Burning")
    assert game.harm.status(character)[1].text == "Bleed test in 2 rounds, Goal 7"


def test_the_first_wound_is_number_one():
    hurt = afflicted(afflicted(human, "Pain", 1), "Pain", 3)
    assert played(game.heal, hurt, Healing(wound="1")).characters[0].state.pain == 2


def test_nothing_is_offered_to_someone_who_cannot_act():
    assert deeds.quick_actions(game, human.with_state(actions=2)) == [
        Action(action=name) for name in ("dodge", "aim", "take cover")
    ]
    assert deeds.quick_actions(game, human.with_state(actions=3)) == []
    assert deeds.quick_actions(game, afflicted(human, "Unconscious")) == []


def test_status_gives_the_next_burning_goal_and_the_actions_left():
    burning = afflicted(human, "Burning").with_state(actions=1)
    texts = [line.text for line in FadingSuns(in_fight=True).harm.status(burning)]
    assert texts[:2] == ["Burning test at the end of the round, Goal 1", "2 left this round"]
