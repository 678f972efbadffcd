"""Fighters for whom nobody chooses: their weapons, their blasts and their mock fights."""

import random

import pytest

from rules import Action, Attack, Condition, Damage, Dice, FadingSuns, TriStat
from rules.core.ground import Landmark, Position, Spot
from rules.facts.details import Scattered
from rules.game import bonds, dropping
from rules.play import blasts, reuse, scatter, tactics
from rules.play.blasts import NOBODY, Crowd
from rules.play.mock_fight import Fighter, MockFight
from tests.support.dice import played

FS = FadingSuns()
PLACES = (Landmark(name="Gate", spot=Spot(0)),)


def fighter(name, sheet="", at=None):
    position = None if at is None else Position(Spot(at), PLACES)
    return FS.create(name, sheet).but(position=position, in_fight=True)


def with_effect(game, character, effect, name="Charm", **more):
    return played(game.set_condition, character, Condition(condition=name, effect=effect, **more)).character


def threes():
    return Dice(lambda sides: min(3, sides))


@pytest.mark.parametrize(
    ("way", "landing"), [(1, Spot(6.2, 9.6)), (2, Spot(9.8, 14.4)), (3, Spot(5.6, 13.8)), (4, Spot(10.4, 10.2))]
)
def test_a_miss_strays_from_the_line_of_the_throw(way, landing):
    # The throw is 10 m, by 6 and 8. It strays 2 + 1 m, which is 1.8 and 2.4.
    assert played(scatter.roll, Spot(2, 4), Spot(8, 12), faces=[way, 1])[0] == landing


def test_a_stray_catches_the_living_within_three_metres_but_not_those_it_missed():
    landing, aim = Spot(12), Spot(10)
    assert scatter.catches(fighter("Lys", at=15), landing, aim)
    assert not scatter.catches(fighter("Lys", at=15.1), landing, aim)
    assert not scatter.catches(fighter("Lys", at=10), landing, aim)
    assert not scatter.catches(fighter("Lys", at=12).with_state(dead=True), landing, aim)


def has_scattered(results):
    return any(isinstance(fact, Scattered) for result in results for fact in result.facts)


def test_a_blast_strays_only_if_it_misses_everyone():
    gunner = fighter("Erian", "Shoot 6, weapon Flamegun", at=0)
    guard = fighter("Guard", at=3)
    shrouded = with_effect(FS, fighter("Thief", at=3), "to be hit -20")
    one_hit = blasts.fire(FS, gunner, guard, Attack(), threes(), Crowd(others=[shrouded]))
    assert [result.success for result in one_hit] == [True, False]
    assert not has_scattered(one_hit)
    assert has_scattered(blasts.fire(FS, gunner, shrouded, Attack(), threes(), NOBODY))


@pytest.mark.parametrize(
    ("sheet", "attack", "picks_it_up"),
    [
        ("weapon Knife", Attack(), True),
        ("weapon Knife", Attack(move="Trip"), False),
        ("weapon Knife, weapon Club", Attack(), False),
        ("weapon Knife, weapon Club", Attack(weapon="Knife"), True),
        ("weapon Knife, weapon Club", Attack(weapon="Club"), False),
    ],
)
def test_a_dropped_weapon_is_picked_up_only_if_it_is_needed(sheet, attack, picks_it_up):
    guard = dropping.drop(FS, fighter("Guard", sheet), "Knife")
    expected = Action(action="pick up", weapon="Knife") if picks_it_up else None
    assert tactics.preparation(FS, guard, attack) == expected


def test_one_with_a_second_knife_in_hand_leaves_the_first_lying():
    guard = dropping.throw(FS, fighter("Guard", "weapon Knife, item Knife 1"), "Knife", fighter("Lys"))
    assert tactics.preparation(FS, guard, Attack(weapon="Knife")) is None


def test_a_named_weapon_is_never_changed_for_another():
    game = TriStat()
    guard = game.create("Guard", "attack Club close 3, spare attack Sword close 5")
    assert tactics.chosen(game, guard, game.create("Lys"), Attack(weapon="Sword")) == Attack(weapon="Sword")


def test_only_one_who_is_out_of_reach_closes_in():
    lys = fighter("Lys", at=5)
    assert tactics.would_close_in(FS, fighter("Guard", "weapon Knife", at=0), lys, Attack())
    assert not tactics.would_close_in(FS, fighter("Guard", "weapon Derringer", at=0), lys, Attack())


def test_a_dropped_flamegun_is_picked_up_before_it_is_fired():
    gunner = fighter("Erian", "Shoot 6, weapon Flamegun", at=0)
    lys = fighter("Lys", at=3)
    gunner = dropping.drop(FS, gunner, "Flamegun")
    (result,) = tactics.press_the_attack(FS, gunner, lys, Attack(weapon="Flamegun"), threes())
    assert result.character.sheet.in_use("weapon") == ("Flamegun",)


def test_one_whose_other_weapon_covers_an_area_hits_only_their_target():
    gunner = fighter("Erian", "Shoot 6, weapon Derringer, weapon Flamegun", at=0)
    crowd = Crowd(others=[fighter("Thief", at=3)])
    assert len(tactics.press_the_attack(FS, gunner, fighter("Lys", at=3), Attack(), threes(), crowd)) == 1


def test_attackers_take_their_targets_in_turn():
    targets = [fighter("Lys"), fighter("Erian")]
    assert [tactics.spread(FS, turn, targets, fighter("Guard"), Attack()) for turn in range(3)] == [0, 1, 0]


def mock_fight(game, party, foes, dice, attacks=None):
    fighters = [Fighter(each, "party", 0) for each in party] + [Fighter(each, "foes", 1) for each in foes]
    return MockFight(game, fighters, dice, attacks)


def test_a_fight_that_nobody_can_win_stops_after_thirty_rounds():
    game = TriStat()
    erian = with_effect(game, game.create("Erian"), "tests -1", value=2)
    fight = mock_fight(game, [erian], [game.create("Guard")], Dice(lambda sides: 1))
    assert len(list(fight.turns())) == 60
    assert fight.round == 30
    assert fight.characters[0].state.reminders == {}


def test_a_fight_with_one_side_has_no_rounds():
    fight = mock_fight(FS, [fighter("Erian")], [], threes())
    assert list(fight.turns()) == []


def test_a_fight_ends_with_the_turn_that_fells_the_last_foe():
    party = [fighter(name, "Shoot 10, weapon Blaster Rifle") for name in ("Erian", "Lys")]
    fight = mock_fight(FS, party, [fighter("Guard")], threes())
    standing = [fight.sides_standing for _ in fight.turns()]
    assert standing.count({"party"}) == 1


def test_a_hold_ends_in_a_mock_fight_when_the_holder_falls():
    guard, lys = fighter("Guard", "Fight 8"), fighter("Lys")
    guard, lys = played(FS.attack, guard, lys, Attack(move="Grapple"), faces=[5, 5]).characters
    erian = fighter("Erian", "Shoot 10, weapon Blaster Rifle")
    fight = mock_fight(FS, [erian, lys], [guard], threes())
    list(fight.turns())
    assert fight.sides_standing == {"party"}
    assert not bonds.is_in_a_hold(fight.characters[1])


def test_nobody_in_a_mock_fight_flames_a_place_where_a_friend_stands():
    erian = fighter("Erian", "Shoot 10, weapon Flamegun", at=0)
    lys = with_effect(FS, fighter("Lys", at=3), "attacks -20")
    guard = with_effect(FS, fighter("Guard", at=3), "attacks -20")
    fight = mock_fight(FS, [erian, lys], [guard], threes())
    turns = fight.turns()
    for _ in range(3):
        next(turns)
    assert fight.characters[0].state.last_weapon != "Flamegun"


def parrying(character):
    return FS.act(character, Action(action="parry")).character


def test_a_remembered_miss_leaves_an_opening_as_the_rules_would():
    attacks = reuse.attacks_for(FS)
    lys = parrying(fighter("Lys", "Melee 8, weapon Rapier"))
    for name in ("Guard", "Thief"):
        attacker = fighter(name, "weapon Knife")
        _, after = attacks.attack(attacker, lys, threes(), NOBODY)
        assert bonds.is_tied_to(after, attacker)


def test_a_remembered_blast_still_catches_everyone_there():
    gunner = fighter("Erian", "Shoot 10, weapon Flamegun, weapon Knife", at=0)
    guard, thief = fighter("Guard", at=3), fighter("Thief", at=3)
    changed = reuse.attacks_for(FS).attack(gunner, guard, threes(), Crowd(others=[guard, thief]))
    assert {each.name for each in changed} == {"Erian", "Guard", "Thief"}


def test_a_blast_is_aimed_anew_when_a_friend_has_moved():
    attacks = reuse.attacks_for(FS)
    gunner = fighter("Erian", "weapon Flamegun", at=0)
    foes = [fighter("Guard", at=3), fighter("Thief", at=6)]
    assert attacks.within_reach(gunner, foes, Crowd([fighter("Lys", at=3)], foes)) == [1]
    assert attacks.within_reach(gunner, foes, Crowd([fighter("Lys", at=6)], foes)) == [0]


@pytest.mark.parametrize("effect", ["heal 1 and tests +1", "harm 1", "tests -1"])
def test_remembered_attacks_end_a_fight_just_as_the_rules_do(effect):
    def ending(attacks, number):
        chance = random.Random(number)
        dice = Dice(lambda sides: chance.randint(1, sides))
        fight = mock_fight(FS, [erian], [guard], dice, attacks)
        list(fight.turns())
        return fight.sides_standing, fight.round, dice.thrown

    erian = with_effect(FS, fighter("Erian", "Melee 6, weapon Knife"), effect)
    guard = fighter("Guard", "Melee 6, weapon Club")
    remembered = reuse.attacks_for(FS)
    for number in range(3):
        assert ending(remembered, number) == ending(None, number)


@pytest.mark.parametrize(("effect", "is_kept"), [("heal 1 and tests -1", True), ("tests -1", False)])
def test_wounds_are_kept_one_by_one_only_for_someone_who_heals(effect, is_kept):
    hit = Damage(rank=2, impact=1, type="Piercing")
    erian = with_effect(FS, fighter("Erian"), effect)
    for _ in range(2):
        erian = FS.damage(erian, hit, threes()).character
    assert (reuse.attacks_for(FS).prepared(erian) == erian) == is_kept


def test_a_parry_in_a_mock_fight_ends_with_ones_next_turn():
    lys = with_effect(FS, parrying(fighter("Lys", "weapon Rapier")), "attacks -20")
    guard = with_effect(FS, fighter("Guard"), "attacks -20")
    fight = mock_fight(FS, [lys], [guard], threes())
    turns = fight.turns()
    next(turns)
    next(turns)
    assert "Parrying" not in fight.characters[0].state.effects


def test_a_volley_passes_over_the_fallen_to_the_next_in_line():
    targets = [fighter("Lys").with_state(dead=True), fighter("Erian"), fighter("Pat")]
    assert [tactics.spread(FS, turn, targets, fighter("Guard"), Attack()) for turn in range(3)] == [1, 1, 2]
