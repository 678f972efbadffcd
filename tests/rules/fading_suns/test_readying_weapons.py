"""The attacks and small actions that a fighter is offered, and which weapon they tend."""

import pytest

from rules import Action, Attack, FadingSuns, Line, Refusal
from rules.basics.errors import Remedy
from rules.core.model import Bond, Effect
from rules.facts.ranked import SlowToStand
from rules.fading_suns.character import Wound
from rules.fading_suns.house import House
from tests.support.dice import played

GAME = FadingSuns()
COUNTING_ROUNDS = FadingSuns(House(ammunition=True))
GUARD = GAME.create("Guard")
TWO_GUNS = "weapon Derringer, weapon Medium Revolver"


def both_fired(more=""):
    erian = GAME.create("Erian", f"{TWO_GUNS}, {more}")
    return erian.with_weapon("Derringer", fired=1).with_weapon("Medium Revolver", fired=1)


def tended(character, action, weapon=None, game=GAME):
    (event,) = game.act(character, Action(action=action, weapon=weapon)).events
    return event.weapon


def offered(character):
    return [action.action for action in GAME.turns.useful_actions(character)]


def held(character):
    grip = Effect(bond=Bond(kind="held", token=1))
    return character.with_state(reminders={"Grappled": None}, effects={"Grappled": grip})


def test_the_weapon_in_hand_is_listed_first():
    erian = GAME.create("Erian", TWO_GUNS).with_state(last_weapon="Medium Revolver")
    assert [arm.name for arm in GAME.attacks.arms(erian)] == ["Medium Revolver", "Derringer"]


def test_the_menu_of_attacks_has_bursts_and_marks_an_area():
    options = GAME.attacks.options(GAME.create("Erian", "weapon SMG, weapon Flamegun"))
    assert [(option.label, option.attack) for option in options] == [
        ("SMG · (5) 12, 20/20 shots", Attack(weapon="SMG")),
        ("Burst with SMG · 3 shots, +1 Rank", Attack(weapon="SMG", burst=True)),
        ("Flamegun · (5) 10, 10/10 shots, area", Attack(weapon="Flamegun")),
        ("Unarmed · (1) 8", Attack(weapon="Unarmed")),
    ]


def test_someone_is_armed_with_a_weapon_that_they_lack_and_never_with_their_hands():
    assert GAME.attacks.armed(GUARD, Attack(weapon="Knife")).sheet.weapons == ("Knife",)
    assert GAME.attacks.armed(GUARD, Attack(weapon="Unarmed")) == GUARD


def test_a_fighter_clears_a_jam_first_and_wastes_no_action_on_a_wreck():
    jammed = GAME.create("Erian", "weapon Light Autofeed").with_weapon("Light Autofeed", jammed=True)
    assert GAME.attacks.preparation(jammed, Attack()) == Action(action="unjam", weapon="Light Autofeed")
    wrecked = GAME.create("Erian", "weapon Assault Laser").with_weapon("Assault Laser", wrecked=True, fired=20)
    assert GAME.attacks.preparation(wrecked, Attack()) is None


@pytest.mark.parametrize(
    ("wear", "has_gone_off"), [({"fired": 1}, True), ({"jammed": True}, False), ({"wrecked": True}, False)]
)
def test_a_gun_that_jams_or_burns_out_sends_nothing_on_its_way(wear, has_gone_off):
    erian = GAME.create("Erian", "weapon Rocketeer").with_weapon("Rocketeer", **wear)
    assert GAME.attacks.has_gone_off(erian, Attack()) is has_gone_off


def test_a_wrecked_laser_does_not_cool():
    erian = GAME.create("Erian", "weapon Assault Laser")
    for wear, cooled_to in [({"burn_out": 2}, 1), ({"burn_out": 2, "wrecked": True}, 2), ({"fired": 1}, 0)]:
        after = played(GAME.end_round, erian.with_weapon("Assault Laser", **wear)).character
        assert after.state.weapon("Assault Laser").burn_out == cooled_to


def test_an_empty_gun_points_to_reloading_only_if_there_is_something_to_load():
    erian = GAME.create("Erian", "weapon Derringer").with_weapon("Derringer", fired=4)
    with pytest.raises(Refusal, match=r"Erian's Derringer is empty\.") as refused:
        played(GAME.attack, erian, GUARD, Attack())
    assert refused.value.remedy is Remedy.RELOAD
    with pytest.raises(Refusal, match=r"is empty, and they have no \.32 Rounds"):
        played(COUNTING_ROUNDS.attack, erian, GUARD, Attack())


def test_reloading_is_for_the_gun_in_hand_unless_another_is_named():
    erian = both_fired().with_state(last_weapon="Medium Revolver")
    assert tended(erian, "reload") == "Medium Revolver"
    assert tended(erian, "reload", "Derringer") == "Derringer"


def test_reloading_passes_over_a_gun_that_there_are_no_rounds_for():
    assert tended(both_fired("item 13mm Rounds ×5"), "reload", game=COUNTING_ROUNDS) == "Medium Revolver"


def test_a_jam_can_be_cleared_with_no_rounds_to_spare():
    jammed = GAME.create("Erian", "weapon Light Autofeed").with_weapon("Light Autofeed", jammed=True)
    assert Action(action="unjam", weapon="Light Autofeed") in COUNTING_ROUNDS.turns.useful_actions(jammed)


def test_reloading_is_refused_for_a_gun_that_they_lack_and_for_bare_hands():
    with pytest.raises(Refusal, match="Guard isn't carrying the Shotgun"):
        tended(GUARD, "reload", "Shotgun")
    with pytest.raises(Refusal, match="Guard's Unarmed needs no reloading"):
        tended(GUARD, "reload")


def test_someone_on_fire_is_offered_putting_it_out_first():
    assert offered(GUARD.with_wounds(Wound(burning=True))) == ["extinguish", "dodge"]


def test_dodging_is_offered_only_where_it_would_help():
    assert offered(GUARD.with_state(dodging=True)) == []
    assert offered(held(GUARD)) == []
    assert offered(GAME.create("Lump", "Dodge 0")) == []


@pytest.mark.parametrize("action", ["stand", "dodge"])
def test_someone_who_is_held_can_neither_stand_nor_dodge(action):
    with pytest.raises(Refusal, match=f"Guard can't {action}: they are held"):
        GAME.act(held(GUARD.with_state(prone=True)), Action(action=action))


def test_standing_is_said_to_be_slow_only_on_a_bad_leg():
    prone, stand = GUARD.with_state(prone=True), Action(action="stand")
    assert GAME.act(prone, stand).facts == ()
    assert GAME.act(prone.with_state(lost=("left leg",)), stand).facts == (SlowToStand(GUARD.who, 2),)


def test_dodging_shows_until_the_next_turn_and_ends_without_news():
    dodger = GAME.act(GUARD, Action(action="dodge")).character
    assert GAME.summary(dodger) == ["Unhurt", "Dodging"]
    next_turn = GAME.turns.start_turn(dodger)
    assert (next_turn.events, GAME.summary(next_turn.character)) == ((), ["Unhurt"])


def test_a_turn_shows_a_guns_shots_and_a_blades_damage():
    assert GAME.turns.notes(both_fired()) == [Line("Derringer", "3/4 shots")]
    assert GAME.turns.notes(GAME.create("Lys", "weapon Knife")) == [Line("Knife", "(2) 11")]
