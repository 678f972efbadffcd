"""The checks that every game makes before a deed, and opposed tests."""

import pytest

from rules import Action, Attack, Chaos, Check, Condition, Damage, FadingSuns, FirstAid, Healing, Refusal
from rules.basics.audience import Audience
from rules.basics.errors import OutOfReach, Remedy
from rules.core.ground import Landmark, Position, Spot
from rules.core.model import Effect
from rules.facts.details import Tied
from rules.game import deeds, travel
from tests.support.dice import played
from tests.support.grit import Grit

FS, CHAOS = FadingSuns(), Chaos()
ERIAN, LYS = FS.create("Erian", "weapon Rapier"), FS.create("Lys", "Remedy 6")
DEAD = FS.create("Guard").with_state(dead=True)
GATE = (Landmark(name="Gate", spot=Spot(0)),)


def at(character, metres):
    return character.but(position=Position(Spot(metres), GATE), in_fight=True)


def given(game, character, name, **options):
    return played(game.set_condition, character, Condition(condition=name, **options)).character


def refusal_of_a_roll(game, character):
    with pytest.raises(Refusal) as refused:
        played(game.roll, character, Check(skill="Observe"))
    return str(refused.value), refused.value.remedy


@pytest.mark.parametrize(
    ("game", "in_fight", "options", "ending"),
    [
        (FS, False, {}, " That lasts until a GM clears it, hours pass or a fight that they are in ends."),
        (FS, False, {"value": 2}, " That ends by itself after 2 rounds."),
        (FS, True, {"value": 2}, " That ends by itself after 2 turns."),
        (CHAOS, True, {"value": 2}, " That ends by itself after 2 rounds."),
        (FS, False, {"lasts": "3 hours"}, " That ends by itself after 3 hours."),
    ],
)
def test_someone_who_has_surrendered_is_told_when_that_ends(game, in_fight, options, ending):
    captive = given(game, game.create("Erian").but(in_fight=in_fight), "Surrendered", **options)
    why = f"Erian is surrendered and can't act.{ending}"
    assert refusal_of_a_roll(game, captive) == (why, Remedy.CLEAR_SURRENDER)


def test_the_end_of_a_surrender_is_no_help_to_the_unconscious():
    captive = given(CHAOS, CHAOS.create("Erian"), "Surrendered", value=2)
    out = given(CHAOS, captive, "Unconscious")
    assert refusal_of_a_roll(CHAOS, out) == ("Erian is unconscious and can't act.", Remedy.HEAL_OR_WAIT)


@pytest.mark.parametrize(
    "deed",
    [
        lambda erian: played(FS.treat, erian, LYS, FirstAid()),
        lambda erian: played(FS.treat, erian, LYS, FirstAid(kind="care")),
        lambda erian: played(deeds.spend, FS, erian, "Wyrd", 1),
        lambda erian: FS.act(erian, Action(action="dodge")),
        lambda erian: FS.act(erian, Action(action="aim")),
        lambda erian: travel.furthest(FS, erian),
    ],
    ids=["first aid", "care", "spend", "dodge", "aim", "move"],
)
def test_the_unconscious_can_do_nothing(deed):
    with pytest.raises(Refusal, match="Erian is unconscious and can't act"):
        deed(ERIAN.knocked_out())


@pytest.mark.parametrize("kind", ["first aid", "surgery", "care"])
def test_the_dead_cannot_be_treated(kind):
    with pytest.raises(Refusal, match="Guard is dead"):
        played(FS.treat, LYS, DEAD, FirstAid(kind=kind))


def test_the_dead_take_no_more_damage():
    with pytest.raises(Refusal, match="Guard is dead"):
        played(FS.damage, DEAD, Damage(rank=3, impact=8, type="Blunt"))


def test_an_attack_on_an_area_is_refused_before_any_die_if_its_last_target_is_dead():
    with pytest.raises(Refusal, match="Guard is dead"):
        played(deeds.attack_area, FS, ERIAN, [LYS, DEAD], Attack())


def test_a_small_action_on_someone_needs_the_same_place():
    with pytest.raises(OutOfReach, match="Lys is 5 m from Erian, and that needs the same place"):
        FS.act(at(ERIAN, 0), Action(action=FS.turns.small_actions[0]), at(LYS, 5))


@pytest.mark.parametrize(
    ("options", "target"), [({"weapon": "Rapier"}, None), ({"amount": 2}, ERIAN), ({}, LYS)]
)
def test_a_stance_takes_no_weapon_amount_or_other_target(options, target):
    with pytest.raises(Refusal, match="To aim, leave out the target, weapon and amount"):
        FS.act(ERIAN, Action(action="aim", **options), target)


@pytest.mark.parametrize("boost", [-1, 101])
def test_a_boost_out_of_all_range_is_refused(boost):
    with pytest.raises(Refusal, match="The boost must be from 0 to 100"):
        CHAOS.accept(Check(boost=boost))


def test_a_gm_cannot_use_another_games_options():
    erian = CHAOS.create("Erian")
    with pytest.raises(Refusal, match="Chaos has no “wound” option"):
        played(CHAOS.heal, erian, Healing(wound="1"))
    with pytest.raises(Refusal, match="Chaos has no “location” option"):
        played(CHAOS.set_condition, erian, Condition(condition="Unconscious", location="head"))


def opposed(faces, *, is_hidden=False):
    """Each side rolls a d6 against 4."""
    game = Grit()
    erian, guard = game.create("Erian"), game.create("Guard", npc=True).but(hidden=is_hidden)
    return played(deeds.oppose, game, erian, Check(), guard, Check(), faces=faces)


@pytest.mark.parametrize(
    ("faces", "headline", "is_tied"),
    [
        ([6, 5], "Erian beats Guard", False),
        ([5, 5], "Erian loses to Guard", True),
        ([4, 5], "Erian loses to Guard", False),
        ([1, 5], "Erian loses to Guard", False),
        ([1, 1], "Erian fails, and so does Guard", False),
    ],
)
def test_the_defender_wins_a_tie_but_two_failures_are_no_tie(faces, headline, is_tied):
    result = opposed(faces)
    assert result.headline == headline
    assert (Tied(is_secret=False) in result.facts) is is_tied


def test_players_do_not_learn_that_a_hidden_npc_failed_too_or_only_tied():
    assert opposed([1, 1], is_hidden=True).headline == "Erian loses to Guard"
    assert opposed([5, 5], is_hidden=True).steps[-1].audience is Audience.GMS


def test_a_bonus_for_the_next_roll_outlasts_an_action_that_is_lost():
    helped = ERIAN.with_state(
        reminders={"Helped": None}, effects={"Helped": Effect(until="roll")}, stunned=True
    )
    result = played(FS.roll, helped.but(in_fight=True), Check(skill="Observe"))
    assert result.is_lost
    assert "Helped" in result.character.state.effects
