"""The rolls and details that an attack and its hit tell of."""

import pytest

from rules import Attack, Check, Condition, Damage, FadingSuns, Refusal
from rules.basics.audience import Audience
from rules.facts.details import Suffering
from rules.facts.outcomes import Shielded, Suffered
from rules.facts.ranked import CountedAsRanged, Jolted, PickedUp, Rating, WeaponCondition, WeaponUsed, Wounded
from rules.facts.rolls import Rolled, RollKind
from rules.fading_suns.character import MOST_WOUNDS, Wound
from rules.fading_suns.house import House
from tests.support.dice import played

GAME = FadingSuns()
GUARD = GAME.create("Guard")
ERIAN = GAME.create("Erian", "weapon Derringer")
MISSES = (1, 2)


def hit(kind, rank, impact, faces, target=GUARD, game=GAME, **options):
    return played(game.damage, target, Damage(type=kind, rank=rank, impact=impact, **options), faces=faces)


def rolls(result, kind):
    return [fact for fact in result.facts if isinstance(fact, Rolled) and fact.kind is kind]


def test_a_miss_with_a_new_weapon_tells_of_picking_it_up_and_of_the_shots_left():
    result = played(GAME.attack, ERIAN, GUARD, Attack(weapon="Shotgun"), faces=MISSES)
    assert result.facts == (
        PickedUp("Shotgun"),
        result.rolled,
        WeaponUsed(ERIAN.who, "Shotgun", Rating(8, 10), WeaponCondition(shots_left=6, shots=7)),
    )


def test_an_attack_on_someone_at_the_limit_of_wounds_is_refused_before_any_die():
    with pytest.raises(Refusal, match="limit of 100 wounds"):
        played(GAME.attack, ERIAN, GUARD.with_wounds(*[Wound(pain=1)] * MOST_WOUNDS), Attack())


@pytest.mark.parametrize(("dodging", "audience"), [(False, Audience.EVERYONE), (True, Audience.GMS)])
def test_the_goal_to_hit_a_hidden_npc_is_a_secret_once_their_dodge_is_in_it(dodging, audience):
    lurker = GUARD.but(npc=True, hidden=True).with_state(dodging=dodging)
    assert played(GAME.attack, ERIAN, lurker, Attack(), faces=MISSES).rolled.goal_audience is audience


def test_an_attack_has_no_ante_to_move_if_the_house_says_so():
    assert list(GAME.checks.bets(ERIAN, Attack())) == [-2, -1, 0, 1, 2, 3]
    assert list(FadingSuns(House(ante_damage=False)).checks.bets(ERIAN, Attack())) == [0]


@pytest.mark.parametrize(("faces", "is_a_blunder"), [((1, 1), True), ((1, 2), False)])
def test_only_double_one_is_a_blunder(faces, is_a_blunder):
    assert played(GAME.roll, GUARD, Check(skill="Observe"), faces=faces).rolled.is_a_blunder is is_a_blunder


@pytest.mark.parametrize(
    ("doubles", "faces", "double"), [(True, (6, 6), 6), (True, (5, 6), 0), (False, (6, 6), 0)]
)
def test_a_shock_test_tells_of_a_double_only_where_that_decides_it(doubles, faces, double):
    result = hit("Blunt", 1, 9, faces, game=FadingSuns(House(shock_doubles=doubles)))
    assert rolls(result, RollKind.SHOCK)[0].double == double


def test_a_shock_test_that_meets_only_its_lesser_goal_has_failed():
    # 3 and Vitality 5 misses Bleed at 11, and meets Dead at 11 - 6.
    (shock,) = rolls(hit("Piercing", 2, 11, (1, 2)), RollKind.SHOCK)
    assert (shock.success, shock.lesser_goals) == (False, (("Dead", 5, True),))


@pytest.mark.parametrize(("rank", "level", "step"), [(1, "Scratched", 1), (3, "Injured", 3)])
def test_a_wound_tells_its_place_among_the_five_levels_and_lands_where_it_was_aimed(rank, level, step):
    result = hit("Laser", rank, 5, (5, 6), location="right leg")
    assert Wounded(GUARD.who, level, "Laser", Rating(rank, 5), 3, step, 5, "right leg") in result.facts
    assert result.character.state.wounds[0].location == "right leg"


def test_a_hit_that_leaves_no_wound_tells_its_impact():
    assert Jolted(GUARD.who, "Poison", 7) in hit("Poison", None, 7, (5, 6)).facts


def test_a_bone_broken_in_the_head_tells_the_d10_and_the_fractured_skull():
    result = played(GAME.set_condition, GUARD, Condition(condition="Broken Bone"), faces=(1, 3, 4))
    (location,) = rolls(result, RollKind.LOCATION)
    assert (location.natural, location.special) == (1, "head")
    assert Suffering(GUARD.who, (Suffered("a fractured skull"), Suffered("Unconscious"))) in result.facts


@pytest.mark.parametrize("hidden", [False, True])
def test_a_shield_is_said_to_stop_a_hit_unless_its_bearer_is_hidden(hidden):
    knight = GAME.create("Knight", "shield 5", npc=True).but(hidden=hidden)
    (event,) = hit("Laser", 3, 9, (), knight).events
    assert (Shielded() in event.outcome) is not hidden


def test_a_gm_is_told_that_a_hit_counted_as_ranged_only_if_they_did_not_say():
    knight = GAME.create("Knight", "shield 5")
    told = CountedAsRanged(knight.who)
    assert told in hit("Laser", 3, 9, (), knight).facts
    assert told not in hit("Laser", 3, 9, (), knight, source="ranged").facts
    assert told not in played(GAME.damage, knight, Damage(weapon="Derringer")).facts


@pytest.mark.parametrize(("level", "rank"), [("Scratched", 1), ("Injured", 3), ("Eviscerated", 5)])
def test_a_typical_hit_gives_a_human_that_level_at_the_middle_impact_of_its_type(level, rank):
    # The Axe has 8, between the Flamberge's 7 and the Broadsword's 9.
    typical = FadingSuns.wound_tables(GAME).typical_hit("Hacking", level)
    assert typical == Damage(type="Hacking", rank=rank, impact=8)


def test_a_row_is_the_tables_own_if_it_is_changed_or_its_type_is_made_like_another():
    game = FadingSuns(
        changes={"wounds": {"Blunt": {"Mauled": {"shock": "Dead"}}, "Laser": {"like": "Burning"}}}
    )
    assert game.rules.is_own_row("Blunt", "Mauled")
    assert game.rules.is_own_row("Laser", "Mauled")
    assert not game.rules.is_own_row("Blunt", "Injured")


def test_a_weapon_in_the_game_file_cannot_inflict_nonsense():
    with pytest.raises(Refusal, match=r"weapons\.Knife\.on_wound"):
        FadingSuns(changes={"weapons": {"Knife": {"on_wound": "gibbers"}}})
