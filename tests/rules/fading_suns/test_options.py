"""Called shots, area weapons, and the house rules for our biggest rulings."""

import pytest

from rules import Attack, Check, Condition, Damage, Dice, Downtime, FadingSuns, Refusal
from rules.core.steps import Modifier
from rules.dice.roller import trial_dice
from rules.game import deeds
from tests.support.dice import played

GAME = FadingSuns()


def housed(**rules):
    return FadingSuns(FadingSuns.house_type(**rules), in_fight=True)


def test_a_called_shot_is_at_a_penalty_and_takes_the_place_of_the_d10():
    ann, foe = GAME.create("Ann", "Melee 9, weapon Axe"), GAME.create("Foe")
    # Axe (4) 8 is Mauled on the Hacking table, where a failed Shock Test costs the limb.
    result = played(GAME.attack, ann, foe, Attack(location="left arm"), faces=[2, 3, 1, 2, 6, 5])
    assert (
        Modifier("Called shot (left arm)", -2) in result.rolled.modifiers,
        result.characters[1].state.lost,
    ) == (
        True,
        ("left arm",),
    )
    assert not played(GAME.attack, ann, foe, Attack(location="head"), faces=[2, 4]).success
    with pytest.raises(Refusal, match="has lost the left arm"):
        played(GAME.attack, ann, result.characters[1], Attack(location="left arm"))


def test_an_area_weapon_makes_one_roll_and_spends_one_shot():
    game = housed()
    ann, standing = game.create("Ann", "Shoot 3, weapon Flamegun"), game.create("Up")
    prone = played(
        game.set_condition, game.create("Down", "armour Ceramsteel"), Condition(condition="prone")
    ).character
    # The Flamegun's Goal is 10. A 5 and Shoot 3 reaches it only with +3 for a prone target.
    results = played(deeds.attack_area, game, ann, [standing, prone], Attack(), faces=[2, 3])
    assert [result.ending for result in results] == ["Miss", "No wound"]
    after = results[-1].characters[0].state
    assert (after.weapon("Flamegun").fired, after.actions) == (1, 1)


def test_actions_a_round():
    game = housed(actions=1)
    ann = played(game.roll, game.create("Ann"), Check(skill="3"), faces=[3, 4]).character
    with pytest.raises(Refusal, match="their one action"):
        played(game.roll, ann, Check(skill="3"))


def test_rolled_initiative():
    ann = GAME.create("Ann", "Melee 7")
    assert played(
        lambda dice: housed(initiative="rolled").turns.initiative(ann, "order", dice, None), faces=[4]
    ).turns == (11,)


def test_healing_days():
    game = housed(healing_days=5)
    hurt = played(
        game.damage, game.create("Ann"), Damage(rank=1, impact=1, type="Blunt"), faces=[3, 4]
    ).character
    # Rank 1, and twice as long untreated.
    days = [len(game.pass_time(hurt, Downtime(duration=24 * n)).character.state.wounds) for n in (9, 10)]
    assert days == [1, 0]


def test_wyrd_per_day_counts_hours_across_commands():
    game = housed(wyrd_per_day=2)
    ann = deeds.spend(game, game.create("Ann", "Wyrd 9"), "Wyrd", 5, trial_dice()).character
    for left in (4, 6, 6, 8):
        ann = game.pass_time(ann, Downtime(duration=12)).character
        assert game.harm.left(ann, "Wyrd") == left


@pytest.mark.parametrize(
    ("on", "weapon", "ante", "rank"),
    [
        (False, "Club", 0, 2),
        (True, "Club", 0, 3),
        (True, "Club", -2, 1),
        (True, "Derringer", 0, 4),
        (True, "Derringer", 1, 5),
    ],
)
def test_with_rank_damage_a_vorox_hits_harder_in_melee(on, weapon, ante, rank):
    game = housed(rank_damage=on)
    vorox = game.create("Vorox", f"species Vorox, Melee 9, Shoot 9, weapon {weapon}")
    result = game.attack(vorox, game.create("Wall", "Vitality +9/+9"), Attack(ante=ante), Dice(lambda sides: 5))
    assert result.characters[1].state.total_dmg == rank
