"""Each of the source's statistics shows in a roll, a meter or the order of turns."""

import pytest

from rules import Attack, Chaos, Check, Damage, Dice, Downtime, FirstAid, Healing, Refusal
from rules.core.requests import Use
from rules.core.turn_order import TurnOrder
from rules.dice.roller import trial_dice
from rules.game import deeds
from rules.play import using
from tests.support.dice import played

game = Chaos()
plain = game.create("Pat")
gunner = game.create("Zed", "attack Laser physical 8, attack Cosh stun 8")


def hurt(target, amount, kind="physical"):
    return played(game.damage, target, Damage(amount=str(amount), type=kind)).character


def roll(character, faces=(3, 3), **options):
    return played(game.roll, character, Check(**options), faces=faces)


def cast(caster, amount):
    return deeds.spend(game, caster, "XM", amount, trial_dice()).character


def use(name, user, target):
    return using.use(game, user, target, Use(name=name), Dice(lambda sides: 4)).characters[-1]


def after_hours(character, hours, rest=None):
    return game.pass_time(character, Downtime(duration=hours, rest=rest)).character


@pytest.mark.parametrize(
    ("amount", "kind", "why"),
    [(20, "physical", "unconscious"), (21, "physical", "dead"), (20, "stun", "unconscious")],
)
def test_an_empty_meter_stops_a_character_acting(amount, kind, why):
    fallen = hurt(gunner, amount, kind)
    with pytest.raises(Refusal, match=why):
        roll(fallen)
    with pytest.raises(Refusal, match=why):
        played(game.attack, fallen, plain, Attack())


def test_a_day_wakes_someone_at_no_dm_and_never_the_dead():
    assert game.down(after_hours(hurt(plain, 20), 23)) == "unconscious"
    assert game.down(after_hours(hurt(plain, 20), 24)) is None
    assert game.down(after_hours(hurt(plain, 21), 1000)) == "dead"


@pytest.mark.parametrize(("name", "restored"), [("Healing Foam", 6), ("Knit Flesh", 8)])
def test_equipment_and_spells_restore_dm_at_once(name, restored):
    healer = game.create("Lys", "XM 10, item Healing Foam 1, power Knit Flesh 1")
    healed = use(name, healer, hurt(plain, 20))
    assert (game.down(healed), game.harm.left(healed, "DM")) == (None, restored)


def test_an_attacks_kind_chooses_the_meter():
    def lost_to(weapon):
        return played(game.attack, gunner, plain, Attack(weapon=weapon), faces=(6, 6)).characters[1].state.spent

    assert lost_to("Laser") == {"DM": 8}
    assert lost_to("Cosh") == {"SM": 8}


def test_stun_wounds_and_then_kills_someone_with_no_sm():
    senseless = hurt(plain, 20, "stun")
    assert game.harm.left(senseless, "DM") == 20
    assert game.harm.left(hurt(senseless, 8, "stun"), "DM") == 12
    assert game.down(hurt(senseless, 21, "stun")) == "dead"


def test_only_rest_wakes_the_stunned_for_good():
    senseless = hurt(plain, 20, "stun")
    assert game.down(after_hours(senseless, 1000)) == "unconscious"
    assert game.down(after_hours(senseless, 1, rest=True)) is None


def test_a_spell_spends_xm_and_stuns_its_caster():
    healer = game.create("Lys", "XM 7, power Knit Flesh 1")
    patient = hurt(plain, 15)
    healer, patient = using.use(game, healer, patient, Use(name="Knit Flesh"), Dice(lambda sides: 4)).characters
    assert healer.state.spent == {"XM": 4, "SM": 2}
    with pytest.raises(Refusal, match="takes 4 XM, and Lys has 3"):
        use("Knit Flesh", healer, patient)


def test_a_drained_caster_cannot_act_until_xm_is_replenished():
    drained = cast(game.create("Mage", "XM 4"), 4)
    with pytest.raises(Refusal, match="unconscious"):
        roll(drained)
    friend = game.create("Lys", "item Chaos Crystal 1")
    assert roll(use("Chaos Crystal", friend, drained), (3, 4)).success


def test_higher_init_acts_earlier_and_more_often():
    fighters = [game.create("Slow", "INIT 8"), game.create("Quick", "INIT 23"), game.create("Fair", "INIT 12")]
    order = TurnOrder(mode="order")
    for number, fighter in enumerate(fighters):
        order = order.join(number, game.turns.initiative(fighter, "order", trial_dice(), None).turns)
    turns = [fighters[turn.who].name for turn in order.waiting]
    assert turns == ["Quick", "Quick", "Fair", "Slow", "Quick", "Fair"]


@pytest.mark.parametrize(("dodge", "damage"), [(0, 8), (1, 8), (2, 4), (3, 4), (4, 0)])
def test_a_higher_dodge_softens_the_same_shot_and_then_spoils_it(dodge, damage):
    target = game.create("Pat", f"Dodge {dodge}")
    _, after = played(game.attack, gunner, target, Attack(weapon="Laser"), faces=(5, 5)).characters
    assert game.harm.left(after, "DM") == 20 - damage


def test_luck_is_split_over_a_roll_an_attack_and_first_aid_until_it_is_gone():
    # Each throw is one short without its point of Luck.
    rolled = roll(gunner, boost=1)
    attacked = played(game.attack, rolled.character, plain, Attack(boost=1), faces=(4, 4))
    treated = played(game.treat, *attacked.characters, FirstAid(boost=1), faces=(3, 3))
    assert [rolled.success, attacked.success, treated.success] == [True, True, True]
    with pytest.raises(Refusal, match="takes 1 Luck, and Zed has 0"):
        roll(treated.characters[0], boost=1)


def test_luck_returns_when_the_gm_says_and_not_with_time():
    unlucky = roll(plain, boost=3).character
    with pytest.raises(Refusal, match="takes 1 Luck"):
        roll(after_hours(unlucky, 1000, rest=True), boost=1)
    refilled = played(game.heal, unlucky, Healing(pool="Luck")).character
    assert roll(refilled, (2, 2), boost=3).success


@pytest.mark.parametrize(
    ("rule", "value", "faces", "succeeds"),
    [("goal", "6", (3, 3), True), ("goal", "8", (3, 4), False), ("dice", "3d6", (2, 2, 3), True)],
)
def test_the_gm_picks_the_dice_and_the_goal(rule, value, faces, succeeds):
    table = Chaos(game.house.setting(rule, value))
    assert played(table.roll, plain, Check(), faces=faces).success is succeeds
