"""A table's changes to a game's file, which are data alone."""

import re
import tomllib
from fractions import Fraction

import pytest

from rules import Attack, Chaos, Damage, Downtime, FadingSuns, Refusal, TriStat, chances
from rules.facts.ranked import Wounded
from rules.play import definitions, rulebook
from tests.support.dice import played


def changed(system, text):
    return system(changes=tomllib.loads(text))


SONIC = """
[wounds.Sonic]
like = "Blunt"
Injured = { automatic = "Stunned, Pain +3", shock = "Unconscious, Dead (-6)" }

[weapons.Howler]
rank = 3
impact = 11
type = "Sonic"
rng = 4
"""


def test_a_new_damage_type_wounds_by_its_own_row_and_by_those_it_is_like():
    game = changed(FadingSuns, SONIC)
    guard = game.create("Guard")
    injured = played(game.attack, game.create("Erian", "weapon Howler"), guard, Attack(), faces=[5, 5, 1, 2])
    state = injured.characters[1].state
    assert (state.wounds[0].name, state.pain, state.stunned) == ("Injured (Sonic)", 3, True)
    assert game.down(injured.characters[1]) == "unconscious"  # 3 + 5 misses 11, and meets 11 − 6.

    # Blunt's Wounded row is Pain +1, and on a failed test Stunned and Pain +1.
    wounded = played(game.damage, guard, Damage(type="sonic", rank=2, impact=12), faces=[1, 2])
    assert [fact.level for fact in wounded.facts if isinstance(fact, Wounded)] == ["Wounded"]
    assert (wounded.character.state.pain, wounded.character.state.stunned) == (2, True)


def test_a_new_damage_type_is_in_the_odds_the_rulebook_the_choices_and_a_gms_gear():
    game = changed(FadingSuns, SONIC)
    guard, hit = game.create("Guard"), Damage(type="Sonic", rank=3, impact=11)
    # 2d6 + 5 misses 11 on ten throws. It would always meet 5, but for double 1.
    assert chances(lambda dice: game.damage(guard, hit, dice).ending) == {
        "Injured": Fraction(26, 36),
        "Unconscious": Fraction(9, 36),
        "Dead": Fraction(1, 36),
    }
    (table,) = (topic for topic in rulebook.topics(game) if topic.name == "Sonic table")
    assert table.rows[2] == ("Injured (this table's own)", "Stunned, Pain +3", "Unconscious; Dead (−6)")
    assert "Sonic" in [choice.value for choice in game.choices("type", guard)]
    assert definitions.homebrew(game, "armour", "Earplugs", "(1) 2, against Sonic")[1].endswith("against Sonic")
    with pytest.raises(Refusal, match="no wound type called “Sonic”"):
        played(FadingSuns().damage, guard, hit)


def test_what_is_special_about_a_type_goes_with_its_likeness_and_not_its_name():
    game = changed(FadingSuns, 'wounds.Plasma.like = "Blaster"\nwounds.Gas.like = "Poison"')
    knight = game.create("Knight", "shield 2, armour Ceramsteel")
    leaked = played(game.damage, knight, Damage(type="Plasma", rank=2, impact=9), faces=[1, 4])
    assert leaked.facts[1].leaked == 1
    gassed = played(game.damage, knight, Damage(type="Gas", impact=12), faces=[2, 3]).character
    assert (game.down(gassed), gassed.state.wounds, gassed.shield_left) == ("unconscious", (), 2)


def test_a_changed_formula_carries_into_all_that_is_worked_out_from_it():
    ours, theirs = TriStat(), changed(TriStat, 'meters.Health.maximum = "Body * 2 + max(Mind, Soul)"')
    pat = ours.create("Pat", "Body 7, Mind 6, Health +5")
    assert [game.rules.figures(pat)["Health"] for game in (ours, theirs)] == [55 + 5, 20 + 5]
    assert [game.rules.figures(pat)["Shock"] for game in (ours, theirs)] == [12, 5]
    hurt = pat.lose("Health", 25)
    assert [game.down(hurt) for game in (ours, theirs)] == [None, "incapacitated"]


def test_a_total_on_a_sheet_waits_for_what_a_changed_formula_needs():
    game = changed(TriStat, 'meters.Health.maximum = "ACV * 10"')
    figures = game.rules.figures(game.create("Pat", "Health total 70, ACV +2"))
    assert (figures["ACV"], figures["Health"]) == (6, 70)


def test_chaos_meters_return_as_the_file_says():
    game = changed(
        Chaos, 'meters.DM = { maximum = "DM + Health", returns = { amount = "Health", every = "hour" } }'
    )
    rested = game.pass_time(game.create("Pat").lose("DM", 12), Downtime(duration=2)).character
    assert game.summary(rested)[0] == "DM 23/25"


@pytest.mark.parametrize(
    ("system", "text", "why"),
    [
        (TriStat, 'derived.Shock = "Helth / 5"', "Did you mean Health"),
        (TriStat, 'derived.Shock = "Health //"', "is no formula"),
        (TriStat, 'meters.Health.maximum = "Shock * 5"', "in a circle, through Health and Shock"),
        (TriStat, 'derived.Health = "9"', "Health is a meter"),
        (TriStat, 'meters.Energy.returns.every = "day"', "only return every hour"),
        (TriStat, 'wounds.Sonic.like = "Blunt"', "no key called “wounds”"),
        (FadingSuns, 'wounds.Sonic.like = "Blint"', "Did you mean Blunt"),
        (FadingSuns, 'wounds.Sonic.Injured.shock = "Dead"', "needs a row for each of Scratched"),
        (FadingSuns, 'wounds.Blunt.Injured.shock = "Pain"', "need an amount"),
        (FadingSuns, 'wounds.Blunt.Injured.shock = "Daed"', "wounds.Blunt.Injured.shock"),
        (FadingSuns, 'wounds.Stun.Any.shock = "Bleed +1"', "leaves none"),
        (FadingSuns, 'weapons.Knife.type = "Sonic"', "no damage type called “Sonic”"),
    ],
)
def test_changes_that_could_not_be_played_are_refused(system, text, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        changed(system, text)


def test_a_sheet_from_a_table_with_other_gear_is_refused_by_name():
    erian = changed(FadingSuns, SONIC).create("Erian", "weapon Howler")
    with pytest.raises(Refusal, match="no such gear as Howler"):
        definitions.check_imported(FadingSuns(), erian)
