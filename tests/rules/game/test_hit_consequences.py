"""What a manoeuvre or a row of a table does to its target, and what is told of it."""

import pytest

from rules import Action, Attack, Chaos, Condition, Damage, Dice, FadingSuns, Refusal
from rules.core import packs
from rules.core.random_tables import Consequence
from rules.core.steps import Tone
from rules.facts.outcomes import Became, Suffered
from rules.game import befalling, bonds, dropping, effects, moves, outcomes, timekeeping
from rules.play import definitions
from rules.wording import lines
from tests.support.dice import played
from tests.support.grit import Grit

CHAOS = Chaos()
RAPIER = "attack Rapier physical 1 melee"
ERIAN, GUARD, LYS = (CHAOS.create(name, RAPIER) for name in ("Erian", "Guard", "Lys"))
FIVES = Dice(lambda sides: 5)


def given(character, name, **options):
    return played(CHAOS.set_condition, character, Condition(condition=name, **options)).character


def hit(attacker, target, move, game=CHAOS):
    return game.attack(attacker, target, Attack(move=move, modifier=20), FIVES)


def news_of(result):
    return [each.name for each in result.events[0].suffered]


def with_move(name, stats, system=Chaos):
    gear, _ = definitions.homebrew(system(), "move", name, stats)
    return system(gear=(gear,))


@pytest.mark.parametrize(
    ("move", "news"),
    [("Disarm", ["Disarmed"]), ("Trip", ["Tripped"]), ("Grapple", ["Grappled"]), ("Feint", [])],
)
def test_a_manoeuvre_tells_just_what_it_did(move, news):
    assert news_of(hit(ERIAN, GUARD, move)) == news


def test_an_escape_tells_that_the_hold_is_broken():
    holder, held = hit(ERIAN, GUARD, "Grapple").characters
    assert news_of(hit(held, holder, "Escape")) == ["the hold is broken"]


def test_a_trip_in_fading_suns_tells_of_the_games_own_condition():
    game = FadingSuns()
    assert news_of(hit(game.create("Erian"), game.create("Guard"), "Trip", game)) == ["Knocked Down"]


def test_a_knockout_in_the_headline_is_not_told_again():
    result = hit(ERIAN, GUARD, "Cosh", with_move("Cosh", "sets Unconscious"))
    assert (result.headline, news_of(result)) == ("Erian's Cosh works on Guard: Unconscious", [])


def test_a_grapple_takes_bare_hands_and_no_weapon():
    game = FadingSuns()
    erian, grapple = game.create("Erian", "weapon Rapier"), moves.find(game, "Grapple")
    assert moves.with_its_weapon(game, erian, Attack(weapon="Unarmed"), grapple).weapon == "Unarmed"
    with pytest.raises(Refusal, match="Grapple is made with bare hands"):
        moves.with_its_weapon(game, erian, Attack(weapon="Rapier"), grapple)


def test_a_manoeuvres_modifier_leaves_alone_a_condition_of_the_same_name():
    inspired = given(ERIAN, "Disarm", effect="attacks +1")
    result = hit(inspired, GUARD, "Disarm")
    assert {"Disarm +1", "Trying Disarm −2"} <= set(map(str, result.rolled.modifiers))
    assert result.characters[0].state.effects == inspired.state.effects


def test_the_conditions_that_manoeuvres_leave_include_a_hold_with_no_name():
    game = with_move("Pin", "hold")
    assert set(moves.conditions_left(game)) == {"Opening", "Holding", "Tripped", "Grappled", "Held"}


def test_a_hold_ties_its_two_and_nobody_else():
    holder, held = hit(ERIAN, GUARD, "Grapple").characters
    assert bonds.is_tied_to(holder, held)
    assert bonds.is_tied_to(held, holder)
    assert not bonds.is_tied_to(holder, LYS)
    assert not bonds.is_in_a_hold(given(LYS, "Curse", effect="tests -1"))
    assert effects.lines(held)[0].text.endswith("until they escape, or their holder falls or lets go")


def test_a_parry_ties_the_defender_to_whoever_missed():
    parrying = CHAOS.act(ERIAN, Action(action="parry")).character
    result = CHAOS.attack(GUARD, parrying, Attack(modifier=-20), FIVES)
    guard, erian = result.characters
    assert result.steps[-1].sentence == "Erian parries, and has an opening against this attacker"
    assert bonds.is_tied_to(erian, guard)
    assert not bonds.is_tied_to(erian, LYS)


def test_a_natural_or_secret_weapon_cannot_be_dropped():
    assert dropping.in_hand(CHAOS, GUARD) == "Rapier"
    assert dropping.in_hand(CHAOS, CHAOS.create("Wolf", "attack Fangs physical 2", npc=True)) is None
    assert dropping.in_hand(CHAOS, GUARD.but(unseen=frozenset({"Rapier"}))) is None


def test_the_fallen_do_not_gather_their_weapons_after_a_fight():
    fallen = given(dropping.drop(CHAOS, GUARD, "Rapier"), "Unconscious")
    assert packs.lying(timekeeping.after_fight(CHAOS, fallen)) == {"Rapier": 1}


def test_a_row_that_knocks_someone_out_is_named_as_the_cause():
    after, facts = played(befalling.suffer, CHAOS, GUARD, Consequence(out=True), "Head blow")
    assert CHAOS.down(after) == "unconscious"
    assert [step.sentence for step in lines.steps(facts)] == ["Knocked out Head blow"]


def test_a_condition_that_a_rule_inflicts_is_told():
    result = played(CHAOS.harm.inflict, GUARD, "Unconscious")
    assert [step.sentence for step in result.steps] == ["Suffers Unconscious"]


@pytest.mark.parametrize(
    ("lost", "amount", "outcome", "tone"),
    [
        (0, 0, "No damage", Tone.PLAIN),
        (0, 9, "9 damage", Tone.HURT),
        (0, 10, "10 damage, Unconscious", Tone.GRAVE),
        (10, 1, "1 damage", Tone.GRAVE),
    ],
)
def test_a_fall_is_news_only_for_the_hit_that_caused_it(lost, amount, outcome, tone):
    game = Grit()
    guard = game.create("Guard", "Grit 10").lose("Grit", lost)
    result = played(game.damage, guard, Damage(amount=str(amount)))
    assert (result.headline, result.tone) == (f"Guard is hit: {outcome}", tone)


def test_what_a_hit_did_besides_leaves_out_what_its_headline_says():
    roll = hit(ERIAN, GUARD, None).rolled
    suffered = (Suffered("Unconscious"), Suffered("Stunned"))
    landing = outcomes.Landing(GUARD, (Became("Unconscious"),), "Unconscious", Tone.GRAVE, suffered=suffered)
    assert news_of(outcomes.struck(ERIAN, roll, [roll], landing)) == ["Stunned"]


def test_someone_who_is_knocked_out_loses_their_aim():
    aiming = CHAOS.act(ERIAN, Action(action="aim")).character
    assert given(aiming, "Unconscious").state.effects == {}
