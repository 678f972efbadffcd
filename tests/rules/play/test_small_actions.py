"""Holds and dropped weapons, helping, and the edges of using an item."""

import pytest

from rules import Action, Attack, Chaos, Check, Condition, Dice, FadingSuns, Refusal, chances, load_game
from rules.core.ground import Landmark, Position, Spot
from rules.core.requests import Use
from rules.game import bonds, dropping
from rules.play import acting, contests, definitions, stakes, using
from tests.support.dice import played
from tests.support.games import LANTERN

FS = FadingSuns()
ERIAN, LYS = FS.create("Erian", "Charm 6, Fight 8"), FS.create("Lys", "Charm 4")
CHARM = Check(skill="Charm")
PLACES = (Landmark(name="Gate", spot=Spot(0)), Landmark(name="Yard", spot=Spot(10), cover=1))


def at(character, metres):
    return character.but(position=Position(Spot(metres), PLACES), in_fight=True)


def disarmed():
    guard = FS.create("Guard", "weapon Knife, weapon Club")
    return dropping.drop(FS, dropping.drop(FS, guard, "Knife"), "Club")


def grappling():
    return played(FS.attack, ERIAN, LYS, Attack(move="Grapple"), faces=[5, 5]).characters


def quick(character):
    return {action.action for action in acting.quick_actions(FS, character)}


def test_the_holder_is_offered_letting_go_and_the_held_an_escape():
    holder, held = grappling()
    shared = {"escape", "let go"}
    assert quick(holder) & shared == {"let go"}
    assert quick(held) & shared == {"escape"}
    assert quick(ERIAN) & shared == set()


def test_the_dead_are_offered_nothing_and_pick_nothing_up():
    dead = disarmed().with_state(dead=True)
    assert quick(dead) == set()
    with pytest.raises(Refusal, match="Guard is dead and can't act"):
        played(acting.act, FS, dead, Action(action="pick up"), dead)


def test_one_with_no_actions_left_is_offered_nothing():
    assert quick(at(disarmed(), 0).with_state(actions=3)) == set()


def test_an_escape_is_made_with_the_games_own_manoeuvre_for_it():
    game = load_game(
        LANTERN + '[moves]\nBreakout = "unarmed, escape, modifier +5"\nEscape = "sets Unconscious"'
    )
    erian, lys = game.create("Erian"), game.create("Lys")
    holder, held = played(game.attack, erian, lys, Attack(move="Grapple"), faces=[6, 6]).characters
    result = played(acting.act, game, held, Action(action="escape"), holder, faces=[6, 6])
    assert not bonds.is_in_a_hold(result.characters[0])


def test_picking_up_concerns_whoever_has_dropped_that_weapon():
    assert acting.is_concerned(Action(action="pick up", weapon="Knife"), ERIAN, disarmed())
    assert not acting.is_concerned(Action(action="pick up", weapon="Axe"), ERIAN, disarmed())


@pytest.mark.parametrize("action", [Action(action="let go", weapon="Knife"), Action(action="let go", amount=1)])
def test_letting_go_takes_no_weapon_or_amount(action):
    holder, held = grappling()
    with pytest.raises(Refusal, match="To let go, leave out that option"):
        played(acting.act, FS, holder, action, held)


def test_taking_one_dropped_weapon_leaves_the_other_lying():
    erian, guard = played(
        acting.act, FS, ERIAN, Action(action="pick up", weapon="Knife"), disarmed()
    ).characters
    assert erian.sheet.in_use("weapon") == ("Knife",)
    assert guard.state.dropped == {"Club": 1}


def test_help_needs_the_same_place():
    with pytest.raises(Refusal, match="10 m"):
        played(contests.assist, FS, at(ERIAN, 0), at(LYS, 10), CHARM)


def test_help_is_refused_before_the_roll_if_there_is_no_room_for_it():
    burdened = LYS.with_state(reminders={f"Worry {number}": None for number in range(20)})
    with pytest.raises(Refusal, match="20"):
        played(contests.assist, FS, ERIAN, burdened, CHARM)


@pytest.mark.parametrize(("faces", "has_helped"), [([5, 5], True), ([1, 2], False)])
def test_only_a_success_is_told_as_help(faces, has_helped):
    (event,) = played(contests.assist, FS, ERIAN, LYS, CHARM, faces=faces).events
    assert event.has_helped == has_helped


@pytest.mark.parametrize(("bonus", "counted"), [(2, 2), (6, 4)])
def test_help_counts_up_to_four(bonus, counted):
    assert contests.help_on(contests.with_help(FS, LYS, bonus)) == counted


def test_no_help_counts_at_a_table_that_allows_none():
    game = FadingSuns(changes={"rulings": {"most_help": 0}})
    assert contests.with_help(game, LYS, 2) == LYS


def test_the_best_way_is_the_likelier_skill():
    ways = {"Charm": CHARM, "Fight": Check(skill="Fight")}
    assert contests.best_way(FS, ERIAN, ways) == "Fight"


def test_the_odds_of_each_bet_are_against_the_real_target():
    fog = Condition(condition="Fog", effect="to be hit -2")
    shrouded = played(FS.set_condition, LYS, fog).character
    in_the_clear = stakes.of_each_bet(FS, ERIAN, Attack(), LYS)
    in_fog = stakes.of_each_bet(FS, ERIAN, Attack(), shrouded)
    assert sum(stake.chance for stake in in_fog) < sum(stake.chance for stake in in_the_clear)


def with_item(stats, system=FadingSuns, kind="item"):
    game = system(gear=[definitions.homebrew(system(), kind, "Flask", stats)[0]])
    return game, game.create("Erian", f"{kind} Flask 2")


def test_the_dead_use_nothing():
    game, erian = with_item("effect tests +1")
    with pytest.raises(Refusal, match="Erian is dead and can't act"):
        played(using.use, game, erian.with_state(dead=True), LYS, Use(name="Flask"))


@pytest.mark.parametrize(
    ("stats", "strays"),
    [("effect tests -1, area", True), ("effect tests -1", False), ("effect tests +1, area", False)],
)
def test_only_a_harmful_item_for_an_area_goes_astray(stats, strays):
    game, erian = with_item(f"skill Fight, goal 10, {stats}")
    missed = played(using.use, game, erian, LYS, Use(name="Flask"), faces=[1, 2])
    assert using.has_gone_astray(using.find(game, erian, "Flask"), [missed]) == strays


@pytest.mark.parametrize(("metres", "penalties"), [(10, [-2]), (5, [])])
def test_cover_counts_against_a_grenade_only_if_all_have_it(metres, penalties):
    thrower = at(FS.create("Erian", "item Stun Grenade 1"), 0)
    targets = [at(LYS, 10), at(FS.create("Guard"), metres)]
    attempt = played(using.begin, FS, thrower, targets, Use(name="Stun Grenade"), faces=[1, 2])
    assert [part.value for part in attempt.test.rolled.modifiers if part.value < 0] == penalties


def test_a_use_on_someone_else_names_them():
    game, erian = with_item("effect tests +1")
    assert played(using.use, game, erian, LYS, Use(name="Flask")).events[0].target == LYS.who
    assert played(using.use, game, erian, erian, Use(name="Flask")).events[0].target is None


def test_an_item_that_only_cures_ends_the_condition():
    game, erian = with_item("cures Fever", Chaos)
    lys = played(game.set_condition, game.create("Lys"), Condition(condition="Fever")).character
    cured = using.use(game, erian, lys, Use(name="Flask"), Dice(lambda sides: 1)).characters[1]
    assert cured.state.reminders == {}


def test_a_resisted_area_has_the_same_odds_whether_or_not_its_user_stands_in_it():
    game, erian = with_item("skill Fight, goal 8, resist Charm, effect tests -1, area")

    def odds(targets):
        return chances(lambda dice: using.use_on_each(game, erian, targets, Use(name="Flask"), dice)[0].success)

    assert odds([LYS, erian]) == odds([LYS])
