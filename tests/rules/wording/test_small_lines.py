"""The words for single facts and signs, and who may read them."""

import pytest

from rules.core.model import Change, Who
from rules.core.steps import Modifier, Pool
from rules.facts import details, events, metered, ranked
from rules.facts.outcomes import Suffered
from rules.facts.ranked import Rating, WeaponCondition
from rules.facts.signs import Figure, Flag, LimbLost, Reminder
from rules.wording import headlines, lines, phrases

ERIAN, LYS = Who("Erian"), Who("Lys")
SPY, SHADE = Who("Spy", hidden=True), Who("Shade", hidden=True)
HINDRANCE = (Change(kind="attacks", amount=-2),)


def line(fact):
    (told,) = lines.steps([fact])
    return told


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        (details.Dropped(ERIAN, "Rapier"), "Erian drops the Rapier"),
        (details.Dropped(ERIAN, None), "Erian has no weapon to drop"),
        (
            details.ReminderPut(ERIAN, Reminder("Grappled"), HINDRANCE, bond="held"),
            "Grappled attacks −2, until they escape, or their holder falls or lets go",
        ),
        (details.HealingTime(ERIAN, 72, 48), "Heals in 3 days → 2 days, which saves 1 day"),
        (details.HealingTime(ERIAN, 48, 48), "Heals in 2 days → 2 days"),
        (metered.DamageRolled(ERIAN, "Laser", "physical", "4 + 4", 8, ()), "Laser 4 + 4 = 8 physical"),
        (
            metered.DamageRolled(ERIAN, "Laser", "physical", "4 + 4", 8, (), after_graze=4),
            "Laser 4 + 4 = 8 physical, halved to 4 by the graze",
        ),
        (metered.SoakSet(ERIAN, 0, 2), "Soak is off, and costs no Energy"),
        (metered.SoakSet(ERIAN, 5, 2), "Soak prevents up to 5 of each hit, for 2 Energy a point"),
        (metered.RunningLeft(ERIAN, 1), "Running takes the action. They can run for 1 more round"),
        (
            metered.RunningLeft(ERIAN, 0),
            "Running takes the action. They are winded, and need a round without it",
        ),
    ],
)
def test_a_detail_is_told_in_a_line(fact, sentence):
    assert line(fact).sentence == sentence


@pytest.mark.parametrize(
    ("event", "headline"),
    [
        (events.Treated(LYS, ERIAN, success=True), "Lys treats Erian"),
        (events.Treated(LYS, LYS, success=False), "Lys fails to treat themselves"),
        (events.Affected(is_harm=True, cause="Venom"), "suffers from Venom"),
        (events.Affected(is_harm=True, cause="Venom", times=2), "suffers from Venom 2 times"),
    ],
)
def test_an_event_is_told_in_a_headline(event, headline):
    assert headlines.headline([event]) == headline


def test_a_hidden_attackers_damage_shows_only_as_a_loss_and_not_at_all_on_a_hidden_victim():
    def damage_to(victim):
        parts = (Modifier("Claws", 8),)
        return line(metered.DamageSummed(victim, "Health", 8, parts, is_halved=False, are_parts_secret=True))

    assert damage_to(ERIAN).public().text == "8 to Health"
    assert damage_to(SPY).public() is None


def test_players_see_their_own_damage_dice_on_a_hidden_npc_but_not_another_hidden_npcs():
    def damage_by(dealer):
        armour = (Modifier("Armour", -2),)
        return line(
            metered.DamageWorked(dealer, SPY, "Sword", "1d8 (5)", (), armour, 3, "HP", are_dice_own=True)
        )

    assert damage_by(ERIAN).public().text == "1d8 (5)"
    assert damage_by(SHADE).public() is None


@pytest.mark.parametrize(
    ("shots", "has_hit", "text"),
    [(6, True, "(5) 12 · 5/6 shots"), (6, False, "5/6 shots"), (0, True, "(5) 12"), (0, False, "(5) 12")],
)
def test_a_gun_that_misses_shows_only_its_shots(shots, has_hit, text):
    used = ranked.WeaponUsed(ERIAN, "Weapon", Rating(5, 12), WeaponCondition(5, shots), has_hit)
    assert line(used).text == text


def test_a_weapon_shows_its_burn_out_until_it_has_burnt_out():
    assert phrases.weapon_condition(WeaponCondition(burn_out=2)) == "Burn Out 2"
    assert phrases.weapon_condition(WeaponCondition(burn_out=2, is_burnt_out=True)) == "burnt out"


def test_what_was_suffered_has_figures_only_where_there_are_any_to_show():
    suffered = [Suffered("Bleed", 2), Suffered("Stunned")]
    assert phrases.suffered(suffered, figures=True) == "Bleed +2, Stunned"
    assert phrases.suffered(suffered, figures=False) == "Bleed, Stunned"


@pytest.mark.parametrize(
    ("signs", "clause"),
    [
        ([Flag("Stunned"), Figure("Pain", 1)], "is Stunned and has Pain 1"),
        ([Flag("Stunned"), Flag("Hurt"), Figure("Pain", 1)], "is Stunned and hurt, and has Pain 1"),
        ([Flag("Broken Bone", location="left arm")], "has Broken Bone (left arm)"),
        ([Flag("Permanent injury")], "has Permanent injury"),
        ([LimbLost("left arm")], "has no left arm"),
        ([Pool("Sang-froid", 0, 9)], "has 0 of 9 Sang-froid"),
        ([Pool("Sang-froid", -2, 9)], "has −2 of 9 Sang-froid"),
    ],
)
def test_signs_are_sorted_into_what_someone_is_and_what_they_have(signs, clause):
    assert phrases.said(signs).clause(of_several=False) == clause
