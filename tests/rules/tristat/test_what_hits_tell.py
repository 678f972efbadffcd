"""What a Tri-Stat hit says of protection and of its target, and what their status says afterwards."""

import pytest

from rules import Action, Attack, Damage, FirstAid, Line, Modifier, Refusal, TriStat
from rules.basics.errors import Remedy
from rules.core.steps import Tone
from rules.facts.metered import BlockedBareHanded, Soaked
from rules.facts.outcomes import Became, PointsLost, Suffered
from rules.facts.signs import Figure
from tests.support.dice import played

GAME = TriStat()
PAT = GAME.create("Pat")  # Health 40, Shock 8, Death 20, Psyche 36, Sanity 7 and Insanity 20.


def hit(target, amount, faces=(), kind="physical"):
    return played(GAME.damage, target, Damage(amount=str(amount), type=kind), faces=faces)


def landing(target, amount, faces=(), kind="physical"):
    return played(GAME.harm.suffer, target, kind, amount, Damage(), faces=faces)


@pytest.mark.parametrize(
    ("kind", "amount", "faces", "news"),
    [
        ("physical", 8, [], []),
        ("physical", 9, [3, 4], ["Bleeding"]),
        ("mental", 8, [3, 4], ["Insane"]),
        ("physical", 61, [6, 6], ["a permanent injury"]),
        ("mental", 57, [6, 6], ["a permanent insanity"]),
    ],
)
def test_a_hit_names_just_what_it_inflicted(kind, amount, faces, news):
    assert landing(PAT, amount, faces, kind).suffered == tuple(Suffered(name) for name in news)


def test_a_hit_does_not_name_what_its_target_had_already():
    wreck = PAT.with_state(bleeding=True, insane=True, injuries=1, insanities=1)
    assert landing(wreck, 1).suffered == ()


def test_a_hit_says_what_its_target_became_only_if_that_is_new():
    assert landing(PAT, 9, [3, 4]).outcome == (PointsLost(9, "damage"), Became("Bleeding"))
    assert landing(PAT.with_state(bleeding=True), 2).outcome == (PointsLost(2, "damage"),)


def test_a_hit_that_armour_stops_is_less_grave_than_one_that_gets_through():
    knight = GAME.create("Knight", "Armor 3")
    assert hit(knight, 3).tone is Tone.PLAIN
    assert hit(knight, 4).tone is not Tone.PLAIN


def test_soak_tells_what_it_paid_off_and_for_how_much_energy():
    tough = GAME.create("Tough", "Soak 2")
    assert Soaked(tough.who, 2, 10) in hit(tough, 6).facts


@pytest.mark.parametrize(
    ("unseen", "known", "unknown"),
    [("Force Field", 2 + 4, 1), ("Mail", 2 + 1, 4)],
)
def test_protection_that_nobody_knows_of_counts_without_its_name(unseen, known, unknown):
    knight = GAME.create("Knight", "Armor 2, Force Field 1, armour Mail 4").but(unseen=frozenset({unseen}))
    (summed,) = landing(knight, 10).facts
    assert summed.parts == (
        Modifier("physical", 10),
        Modifier("protection", -known),
        Modifier("Unseen", -unknown),
    )
    assert summed.amount == 3


def test_armor_a_force_field_and_a_suit_add_up():
    assert GAME.create("Knight", "Armor 2, Force Field 1, armour Mail 4").sheet.armour == 7


def test_a_sword_that_only_a_bare_arm_stops_says_so():
    rook, boxer = GAME.create("Rook", "attack Sword close 2"), GAME.create("Boxer", "Unarmed Defense 2")
    # Close Dodge is 2 + 2 + 6, against the dice and ACV 4.
    assert BlockedBareHanded() in played(GAME.attack, rook, boxer, Attack(), faces=[2, 3]).facts
    assert BlockedBareHanded() not in played(GAME.attack, rook, boxer, Attack(), faces=[3, 3]).facts


def test_first_aid_points_to_care_only_for_someone_who_has_lost_health():
    medic = GAME.create("Medic")
    with pytest.raises(Refusal, match="neither Bleeding nor knocked out") as for_the_hurt:
        played(GAME.treat, medic, hit(PAT, 3).character, FirstAid())
    with pytest.raises(Refusal, match="neither Bleeding nor knocked out") as for_the_whole:
        played(GAME.treat, medic, PAT, FirstAid())
    assert (for_the_hurt.value.remedy, for_the_whole.value.remedy) == (Remedy.CARE_OR_SURGERY, None)


def test_bleeding_is_played_out_for_thirty_rounds_but_not_for_the_dead():
    bleeding = PAT.with_state(bleeding=True)
    assert GAME.harm.rounds_of_danger(bleeding) == 30
    assert GAME.harm.rounds_of_danger(bleeding.with_state(dead=True)) == 0


def test_the_last_checks_start_one_point_past_their_thresholds():
    health, psyche, energy = (GAME.harm.thresholds(PAT, pool) for pool in ("Health", "Psyche", "Energy"))
    assert health == [(0, "Incapacitated", False), (-21, "Death checks", False)]
    assert psyche == [(0, "Listless", False), (-21, "Insanity checks", False)]
    assert energy == [(0, "Exhausted", False)]


def test_chosen_soak_shows_while_they_live():
    soaking = GAME.act(PAT, Action(action="soak on", amount=2)).character
    assert Figure("Soak", 2) in GAME.harm.signs(soaking)
    assert Figure("Soak", 2) not in GAME.harm.signs(soaking.with_state(dead=True))


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        ("bleeding", "Loses 1 Health each round; Death checks start below −20"),
        ("knocked_out", "Wakes in an hour, or with first aid"),
        ("insane", "Sane again in an hour"),
    ],
)
def test_a_player_is_told_what_a_condition_does_next(condition, text):
    assert GAME.turns.notes(PAT.with_state(**{condition: True})) == [Line("Next", text)]


def test_status_ends_with_each_attack_and_no_affliction_that_they_lack():
    rook = GAME.create("Rook", "attack Pistol ranged 10").with_state(injuries=1)
    status = GAME.harm.status(rook)
    assert status[-2:] == [Line("Pistol", "Ranged, AV 4, damage 14"), Line("Unarmed", "Close, AV 4, damage 4")]
    labels = {line.label for line in status if isinstance(line, Line)}
    assert "Permanent injury" in labels
    assert not labels & {"Listless", "Insane", "Permanent insanity"}
