"""What goes into a test, an attack and initiative in a game from a file."""

import pytest

from rules import Attack, Check, Condition, Modifier, Plain, Refusal, load_game
from rules.facts.details import Side
from rules.facts.metered import DamageWorked
from rules.facts.rolls import Rolled
from tests.support.dice import played
from tests.support.games import HEADING, LANTERN, lantern

GAME = load_game(LANTERN)
ERIAN = GAME.create("Erian", "Might 3, Brawl 1, attack Cudgel 1d6")
THUG = GAME.create("Thug", "Armour 1", npc=True)  # Guard 8, and Blood 10.
OIL = '[meters.Oil]\nmaximum = "5"\nspend = true\n'
BOOSTED = load_game(
    lantern("[test]", '[test]\nboost = { meter = "Oil", cost = 2, gives = 3, most = 2 }', more=OIL)
)
ROLL = "2d6 + statistic + skill + modifier"
DAMAGE = "weapon + Might - target.Armour"


def changed(*swaps, more=""):
    return load_game(lantern(*swaps, more=more))


def with_attack(lines, *swaps, more=""):
    return changed("[attack]", f"[attack]\n{lines}", *swaps, more=more)


def rolled(game, faces=(3, 3), **options):
    return played(game.roll, ERIAN, Check(**options), faces=faces)


def attacked(game, faces, target=THUG, **options):
    return played(game.attack, ERIAN, target, Attack(**options), faces=faces)


def damages(result):
    return [fact for fact in result.facts if isinstance(fact, DamageWorked)]


def test_only_a_game_with_a_test_has_tests():
    assert (GAME.checks.exist, Plain().checks.exist) == (True, False)


def test_a_figure_that_is_not_rolled_is_not_offered():
    game = changed("Armour = { start = 0 }", "Armour = { start = 0, rolled = false }")
    assert {choice.value for choice in game.choices("skill", ERIAN)} == {"Brawl", "Might", "Nerve"}
    assert [choice.value for choice in game.choices("stat", ERIAN)] == ["Might", "Nerve"]


def test_the_boosts_on_offer_are_those_that_can_be_paid_for():
    assert BOOSTED.checks.bets(ERIAN, Check()) == {0: "+0 · free", 1: "+3 · 2 Oil", 2: "+6 · 4 Oil"}
    assert BOOSTED.checks.bets(ERIAN.lose("Oil", 2), Check()) == {0: "+0 · free", 1: "+3 · 2 Oil"}
    assert [BOOSTED.checks.price_of_bet(bet) for bet in (0, 2)] == [{}, {"Oil": 4}]


def test_a_boost_past_the_most_is_refused():
    with pytest.raises(Refusal, match=r"The boost .* 0 to 2"):
        rolled(BOOSTED, [], boost=3)


def test_a_game_with_no_boost_refuses_one():
    with pytest.raises(Refusal, match="no “boost” option"):
        rolled(GAME, [], boost=1)


def test_two_statistics_can_be_rolled_together():
    assert rolled(GAME, skill="Might", stat="Nerve").roll.terms == "Nerve +2 · Might +3 vs Goal 8"


def test_a_skill_stands_in_for_a_statistic_only_where_the_roll_has_no_skill():
    only_statistic = changed(ROLL, "2d6 + statistic")
    assert rolled(only_statistic, skill="4").rolled.total == 10
    assert rolled(only_statistic, skill="Brawl").rolled.total == 9  # With its Might of 3.
    assert rolled(GAME, skill="4").rolled.total == 10


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        ("+ 2", "Base +2"),
        ("- 2", "Penalty −2"),
        ("+ Might / 2", "Might ÷ 2 +1"),
        ("+ (Might + Nerve + Guard) * 1000", "(Might + Nerve + Guard) × 1000 +13000"),
        ("+ (Might + Nerve + Armour) * 1000", "Might, Nerve and Armour +5000"),
    ],
)
def test_a_term_is_named_by_its_formula_or_if_that_is_long_by_its_figures(term, shown):
    assert rolled(changed(ROLL, f"2d6 {term}")).roll.terms == f"{shown} vs Goal 8"


def test_a_goal_is_typed_as_a_name_or_as_a_number():
    game = changed("[test]", "[test]\ngoals = { Hard = 10 }")
    assert [rolled(game, goal=goal).roll.terms for goal in ("hard", "7")] == ["vs Hard 10", "vs Goal 7"]


def test_a_goal_that_only_shapes_the_dice_is_not_held_against_their_total():
    outcomes = 'outcomes = [{ name = "Success", when = "total >= 1", success = true }]'
    game = load_game(f'{HEADING}[test]\nroll = "2d10t(goal)"\ngoal = "7"\n{outcomes}')
    result = played(game.roll, game.create("Pat"), Check(), faces=[7, 2])
    assert (result.success, result.rolled.goal) == (True, ())


@pytest.mark.parametrize(("faces", "rung"), [([4, 5], "Fair"), ([5, 5], "Great")])
def test_a_total_is_called_by_the_highest_rung_that_it_reaches(faces, rung):
    game = changed("[test]", "[test]\nladder = true\ngoals = { Fair = 6, Great = 10 }")
    assert rolled(game, faces).rolled.quality == rung


def test_hit_is_a_special_name_only_for_a_test():
    game = changed('"Success"', '"Hit"')
    assert rolled(game, [4, 4]).rolled.special == "Hit"
    assert attacked(game, [2, 2, 1]).rolled.special == ""


def test_what_follows_a_test_is_not_put_under_the_rollers_name():
    result = rolled(changed("[test]", "[test]\nafter = [{ change = { Blood = -1 } }]"))
    assert result.character.state.spent == {"Blood": 1}
    assert not any(isinstance(fact, Side) for fact in result.facts)


def test_an_attack_pays_for_its_boost_and_its_weapon_or_is_refused_before_the_dice():
    erian = BOOSTED.edit(ERIAN, "attack Hex 2 cost 3")
    paid, _ = played(BOOSTED.attack, erian, THUG, Attack(weapon="Hex", boost=1), faces=[1, 1]).characters
    assert paid.state.spent == {"Oil": 5}
    with pytest.raises(Refusal, match="That takes 7 Oil, and Erian has 5"):
        played(BOOSTED.attack, erian, THUG, Attack(weapon="Hex", boost=2))


def test_a_weapon_with_no_cost_tells_of_no_payment():
    assert attacked(BOOSTED, [1, 1]).facts == attacked(GAME, [1, 1]).facts


def test_damage_keeps_the_attackers_own_terms_apart_from_the_targets():
    warded = played(GAME.set_condition, THUG, Condition(condition="Warded", effect="protection +2")).character
    (damage,) = damages(attacked(GAME, [2, 2, 4], warded))
    assert damage.own == (Modifier("Might", 3),)
    assert damage.others == (Modifier("Armour", -1), Modifier("Warded", -2))
    assert (damage.working, damage.amount, damage.are_dice_own) == ("1d6 (4)", 4, True)


def test_dice_that_come_from_the_target_are_not_the_attackers_own():
    (damage,) = damages(attacked(changed(DAMAGE, "weapon - (target.Armour)d4"), [2, 2, 4, 1]))
    assert (damage.amount, damage.are_dice_own) == (3, False)


def test_nothing_in_a_backlash_is_its_dealers_own():
    _, backlash = damages(attacked(changed('"Success",', '"Success", backlash = "Might",'), [2, 2, 1]))
    assert (backlash.own, backlash.others) == ((), (Modifier("Might", 3),))
    assert (backlash.working, backlash.are_dice_own) == ("", False)


def test_a_manoeuvre_has_what_follows_for_the_roller_and_not_for_the_target():
    game = with_attack('after = [{ change = { Blood = -1 } }, { to = "target", change = { Blood = -2 } }]')
    result = attacked(game, [4, 4], move="Trip")
    assert [character.state.spent for character in result.characters] == [{"Blood": 1}, {}]


def test_a_level_that_follows_a_hit_takes_the_place_of_the_hits_own():
    game = with_attack('after = [{ to = "target", change = { Blood = -4 } }]')
    result = attacked(game, [2, 2, 4, 1])  # 4 + 3 − 1 leaves them Hurt, and 4 more Down.
    assert (result.headline, result.ending) == ("Erian hits Thug: 6 Blood lost, Down", "Down")


def test_a_table_that_follows_a_hit_gives_an_injury():
    _, thug = attacked(with_attack('after = [{ to = "target", table = "Injuries" }]'), [2, 2, 1, 5]).characters
    assert thug.state.is_an_injury("Cracked ribs")


@pytest.mark.parametrize(
    ("test", "added", "goal", "is_secret"),
    [
        ('roll = "1d20 + modifier"\ngoal = "10"', 0, 12, False),
        ('roll = "1d20"\ngoal = "10 + modifier"\nunder = true', 0, 8, False),
        ('roll = "1d20 - modifier"\ngoal = "10"\nunder = true', 2, 10, True),
        ('roll = "1d20 + modifier * 2"\ngoal = "10"', -4, 10, True),
        ('roll = "1d20t(goal) + modifier"\ngoal = "10"', -2, 0, True),
    ],
)
def test_a_hidden_npcs_trait_goes_on_the_goal_or_else_hides_the_roll(test, added, goal, is_secret):
    trait = '[traits]\nSlippery = "effect to be hit -2"'
    game = load_game(f'{HEADING}[meters.Life]\nmaximum = "5"\n[attack]\n{test}\n{trait}')
    boss = game.create("Boss", "trait Slippery, hidden yes", npc=True)
    roll = played(game.attack, game.create("Pat"), boss, Attack(), faces=[10]).rolled
    assert roll.total - roll.natural == added
    assert sum(part.value for part in roll.goal) == goal
    assert roll.is_secret is is_secret


@pytest.mark.parametrize(
    ("foe", "secrets"), [("target.Nerve", [False, False, True]), ("goal", [True, True, True])]
)
def test_rolls_beside_an_attack_are_hidden_if_they_tell_of_a_hidden_target(foe, secrets):
    game = with_attack(f'beside = {{ Place = "1d6", Foe = "1d6 + {foe}" }}')
    result = attacked(game, [1, 1, 1, 1], game.create("Boss", "hidden yes", npc=True))
    assert [fact.is_secret for fact in result.facts if isinstance(fact, Rolled)] == secrets


def test_initiative_is_rolled_by_the_games_formula_unless_a_gm_gives_it():
    initiative = played(lambda dice: GAME.turns.initiative(ERIAN, "order", dice, None), faces=[5])
    (roll,) = initiative.facts
    assert (initiative.turns, roll.natural, roll.modifiers) == ((7,), 5, (Modifier("Nerve", 2),))
    assert played(lambda dice: GAME.turns.initiative(ERIAN, "order", dice, 12)).turns == (12,)


@pytest.mark.parametrize(("line", "figure"), [('initiative = "Nerve"', 2), ("", 0)])
def test_initiative_with_no_dice_tells_of_no_roll(line, figure):
    game = changed('initiative = "1d6 + Nerve"', line)
    initiative = played(lambda dice: game.turns.initiative(ERIAN, "order", dice, None))
    assert (initiative.turns, initiative.facts) == ((figure,), ())


def test_speed_differs_by_sheet_only_with_a_formula():
    assert changed("[turns]", '[turns]\nspeed = "8 + Nerve"').movement.differs_by_sheet
    assert not GAME.movement.differs_by_sheet
