"""Playing a game that is only a file. The expected figures are worked by hand from Lantern's."""

from fractions import Fraction

import pytest

from rules import (
    Attack,
    Check,
    Condition,
    Damage,
    Dice,
    Downtime,
    FirstAid,
    Healing,
    Line,
    Plain,
    Refusal,
    Roll,
    chances,
    load_game,
)
from rules.core.requests import Use
from rules.facts.signs import Flag
from rules.game import deeds, timekeeping
from rules.play import using
from tests.support.dice import played
from tests.support.games import HEADING, LANTERN, lantern

GAME = load_game(LANTERN)
ERIAN = GAME.create("Erian", "Might 3, Brawl 1, attack Cudgel 1d6")
THUG = GAME.create("Thug", "Nerve 3, Armour 1", npc=True)
OIL = (
    '\n[meters.Oil]\nmaximum = "4"\nspend = true\nlevels = [{ name = "Dark", at = "0", table = "Injuries" }]\n'
)


def rolled(game, character, faces, **options):
    return played(game.roll, character, Check(**options), faces=faces)


def in_public(result):
    steps = filter(None, (step.public() for step in result.steps))
    told = [step.sentence if isinstance(step, Line) else f"{step.dice} {step.terms}" for step in steps]
    return " | ".join([result.headline, *told])


@pytest.mark.parametrize(
    ("faces", "headline"),
    [([4, 4], "succeeds at Brawl: Triumph"), ([1, 3], "succeeds at Brawl"), ([1, 2], "fails at Brawl")],
)
def test_the_first_outcome_that_holds_is_the_result(faces, headline):
    assert rolled(GAME, ERIAN, faces, skill="brawl").headline == f"Erian {headline}"


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({"skill": "Brawl", "modifier": -2}, "Might +3 · Brawl +1 · Modifier −2 vs Goal 8"),
        ({"skill": "Brawl", "stat": "Nerve", "goal": "11"}, "Nerve +2 · Brawl +1 vs Goal 11"),
        ({"skill": "Nerve"}, "Nerve +2 vs Goal 8"),
        ({"skill": "Guard"}, "Guard +8 vs Goal 8"),
        ({"skill": "Juggling"}, "vs Goal 8"),
    ],
)
def test_what_goes_into_a_test(options, terms):
    assert rolled(GAME, ERIAN, [3, 3], **options).roll.terms == terms


def test_a_hit_a_wound_a_fall_and_the_recovery():
    hit = played(GAME.attack, ERIAN, THUG, Attack(), faces=[2, 3, 4])  # 9 meets Guard 9, for 4 + 3 − 1.
    hurt = hit.characters[1]
    assert (hit.headline, GAME.summary(hurt)) == ("Erian hits Thug: 6 Blood lost, Hurt", ["Blood 4/10", "Hurt"])
    assert rolled(GAME, hurt, [3, 3], skill="Might").roll.terms == "Might +2 · Hurt −1 vs Goal 8"

    down = played(GAME.attack, ERIAN, hurt, Attack(), faces=[6, 6, 6, 5]).characters[1]
    assert (GAME.summary(down), GAME.down(down)) == (["Blood 0/10", "Down"], "down")
    assert list(down.state.effects) == ["Cracked ribs"]
    played(GAME.damage, down, Damage(amount="3"))  # They have reached it already, so no table is rolled.

    almost_a_day = GAME.pass_time(down, Downtime(duration=23)).character
    a_day = GAME.pass_time(almost_a_day, Downtime(duration=1))
    assert (GAME.down(almost_a_day), a_day.headline) == ("down", "is doing better, is no longer Down")
    terms = rolled(GAME, a_day.character, [3, 3], skill="Brawl").roll.terms
    assert terms == "Might +2 · Cracked ribs −1 · Hurt −1 vs Goal 8"
    assert GAME.pass_time(a_day.character, Downtime(duration=4 * 24)).character == THUG


def test_bare_hands_are_a_weapon_of_0():
    punch = played(GAME.attack, ERIAN, THUG, Attack(weapon="unarmed"), faces=[6, 6])
    assert punch.headline == "Erian hits Thug: 2 Blood lost"
    assert GAME.attacks.weapon_name(punch.characters[0], Attack()) == "Cudgel"


def test_the_odds_of_an_attack():
    # 2d6 + 4 meets 9 on 30 throws in 36. 1d6 + 2 then leaves 5 or less on a 3 or more.
    assert chances(lambda dice: GAME.attack(ERIAN, THUG, Attack(), dice).ending) == {
        "Miss": Fraction(1, 6),
        "Slightly hurt": Fraction(5, 6) * Fraction(2, 6),
        "Hurt": Fraction(5, 6) * Fraction(4, 6),
    }


def test_healing_everything_takes_injuries_but_not_lasting_ones():
    lasting = load_game(lantern('effect = "Might -1"', 'effect = "Might -1", lasting = true'))
    for game, left in ((GAME, []), (lasting, ["Cracked ribs"])):
        down = played(game.damage, THUG, Damage(amount="10"), faces=[6]).character
        assert list(played(game.heal, down, Healing()).character.state.reminders) == left


@pytest.mark.parametrize(
    ("test", "dice", "terms"),
    [
        ('roll = "(statistic + modifier)d6kh1"\ngoal = "5"', [5, 1], "(from Might +3, Hurt −1) vs Goal 5"),
        (
            'roll = "1d20"\ngoal = "statistic + 9 + modifier"\nunder = true',
            [11],
            "vs Might 3 · Base +9 · Hurt −1",
        ),
        ('roll = "1d20"\ngoal = "statistic + 9"\nunder = true', [11], "vs Might 3 · Base +9 · Hurt −1"),
        ('roll = "1d20"\ngoal = "10"', [11], "Hurt −1 vs Goal 10"),
    ],
)
def test_the_modifier_goes_where_the_game_puts_it_or_else_where_it_belongs(test, dice, terms):
    start, end = LANTERN.index('roll = "2d6'), LANTERN.index("[attack]")
    game = load_game(f"{LANTERN[:start]}{test}\n{LANTERN[end:]}")
    result = rolled(game, ERIAN.lose("Blood", 8), dice, skill="Might")
    assert (result.roll.terms, result.success) == (terms, True)


def test_a_typed_goal_leaves_a_wound_on_the_goal():
    game = load_game(lantern(" + modifier", "", 'goal = "8"', 'goal = "8 - modifier"'))
    assert rolled(game, ERIAN.lose("Blood", 8), [3, 3], goal="5").roll.terms == "vs Goal 5 · Hurt +1"


def test_other_dice_and_matching_faces():
    game = load_game(
        f'{HEADING}[test]\nroll = "3d6"\nbeside = {{ Foe = "1d20" }}\n'
        'outcomes = [{ name = "Pair", when = "matching >= 2 and Foe <= 10", success = true }]'
    )
    # Three dice all differ on 120 throws in 216.
    odds = chances(lambda dice: game.roll(game.create("Pat"), Check(), dice).success)
    assert odds[True] == Fraction(96, 216) / 2


def test_the_better_outcome_wins_an_opposed_test_and_the_defender_takes_a_tie():
    def wins(*faces):
        return played(
            deeds.oppose, GAME, ERIAN, Check(skill="Nerve"), THUG, Check(skill="Might"), faces=faces
        ).success

    assert [wins(4, 4, 4, 3), wins(4, 4, 4, 4), wins(1, 1, 1, 2)] == [True, False, False]


def test_overflow_death_and_a_meter_that_returns_after_a_fight():
    poise = '\n[meters.Poise]\nmaximum = "3"\noverflow = "Blood"\n'
    poise += 'returns = { amount = "maximum", every = "fight" }\n'
    dead = '  { name = "Gone", at = "-Might", dead = true },\n]\n\n[test]'
    game = load_game(lantern("]\n\n[test]", dead, more=poise))
    hurt = played(game.damage, THUG, Damage(amount="5", type="poise")).character
    assert hurt.state.spent == {"Poise": 3, "Blood": 2}
    assert timekeeping.after_fight(game, hurt).state.spent == {"Blood": 2}
    killed = played(game.damage, THUG, Damage(amount="500"))
    assert (killed.ending, killed.character.state.spent) == ("Dead", {"Blood": 12})


def test_a_level_can_bleed_and_can_take_actions():
    game = load_game(lantern('"tests -1"', '"harm 1, actions -1"'))
    hurt = THUG.lose("Blood", 5).but(in_fight=True)
    assert played(game.end_round, hurt).character.state.spent == {"Blood": 6}
    with pytest.raises(Refusal, match="no actions: Hurt −1"):
        played(game.attack, hurt, ERIAN, Attack())


def test_spending_reaches_levels_and_rolls_their_table_once():
    boost = 'goal = "8"\nboost = { meter = "Oil", cost = 2, gives = 3, most = 2 }'
    game = load_game(lantern('goal = "8"', boost, more=f'{OIL}[powers]\nFlare = "cost 4, damage 1, area"'))
    boosted = rolled(game, ERIAN, [1, 1, 6], boost=2)
    assert (boosted.roll.total, list(boosted.character.state.effects)) == (8, ["Cracked ribs"])
    with pytest.raises(Refusal, match="That takes 2 Oil, and Erian has 0"):
        rolled(game, boosted.character, [], boost=1)

    caster, others = game.edit(ERIAN, "power Flare 1"), [THUG, THUG.but(name="Other")]
    results = played(using.use_on_each, game, caster, others, Use(name="Flare"), faces=[5])
    assert [list(result.characters[0].state.effects) for result in results] == [["Cracked ribs"]] * 2


def test_a_partial_success_hits_back():
    price = '{ name = "At a price", when = "total >= goal", success = true, backlash = "target.Might" }'
    game = load_game(lantern('{ name = "Success", when = "total >= goal", success = true }', price))
    result = played(game.attack, ERIAN, THUG, Attack(), faces=[2, 3, 1])
    assert [character.state.spent for character in result.characters] == [{"Blood": 2}, {"Blood": 3}]


def test_first_aid_works_once_between_hits():
    game = load_game(lantern(more='[first_aid]\nskill = "Physic"\nheals = "1d4 + Nerve"'))
    treated = played(game.treat, ERIAN, THUG.lose("Blood", 9), FirstAid(), faces=[4, 4, 3]).characters[1]
    assert treated.state.spent == {"Blood": 4}
    with pytest.raises(Refusal, match="since the last hit"):
        played(game.treat, ERIAN, treated, FirstAid())


def test_a_condition_from_the_file_has_its_effect():
    game = load_game(lantern(more='[conditions]\nDazzled = "attacks -2"'))
    dazzled = played(game.set_condition, ERIAN, Condition(condition="dazzled")).character
    assert "Dazzled −2" in played(game.attack, dazzled, THUG, Attack(), faces=[1, 1]).roll.terms


@pytest.mark.parametrize(
    "swaps",
    [
        (),
        ('goal = "target.Guard"', 'roll = "(9 - target.Nerve + modifier)d6"'),
        ('goal = "target.Guard"', 'goal = "target.Guard"\nbeside = { Luck = "1d6 + target.Nerve" }'),
        ("weapon + Might - target.Armour", "max(1, weapon + Might - target.Armour)"),
        ("weapon + Might - target.Armour", "weapon + (total - goal) / 9 - target.Armour"),
    ],
)
def test_players_cannot_tell_two_hidden_targets_apart(swaps):
    game = load_game(lantern(*swaps, more='[traits]\nSlippery = "effect to be hit -1, protection +1"'))
    told = set()
    for sheet in ("Might 5, Nerve 1, Armour 1", "Might 5, Nerve 2, Armour 2, trait Slippery"):
        target = game.create("Boss", f"{sheet}, hidden yes", npc=True)
        result = game.attack(ERIAN, target, Attack(modifier=9), Dice(lambda sides: 4))
        told.add(in_public(result))
        assert game.harm.appearance(result.characters[1]) == [Flag("Slightly hurt")]
    assert len(told) == 1


def test_a_hidden_attacker_shows_only_what_they_deal():
    boss = GAME.create("Boss", "Might 4, attack Axe 1d8, hidden yes", npc=True)
    result = played(GAME.attack, boss, ERIAN, Attack(), faces=[3, 3, 2])
    assert in_public(result) == "Boss hits Erian: 6 Blood lost | Attack hit | Axe 6 Blood"
    assert isinstance(result.steps[0], Roll)


@pytest.mark.parametrize("name", ["Level", "Power", "Skill", "Attack", "Defence", "Notes", "Gold", "Total"])
def test_a_statistic_can_be_called_anything(name):
    game = load_game(f'{HEADING}[statistics]\n{name} = 1\n[derived]\nTwice = "{name} * 2"')
    pat = game.create("Pat", f"{name} 4")
    assert (pat.sheet.stats, game.sheets.value_of(pat, "twice")) == ({name: 4}, 8)
    shown = "\n".join(line.sentence for line in game.sheets.sheet(pat))
    assert game.create("Pat", shown) == game.create("Pat", game.text(pat)) == pat


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("Might 6", "from 1 to 5"),
        ("Mihgt 3", "Did you mean Might"),
        ("Guard 12", "make it 8. It is worked out as 6 \\+ Nerve"),
        ("Blood 4/10", "holds the maximum"),
        ("attack Cudgel heavy", "its dice or a number"),
        ("attack Hex 1d6 cost 2", "no meter to pay"),
        ("attack Hex 1d6 type Blud", "Did you mean Blood"),
        ("attack Cudgel 1d6 skill Brawll", "Did you mean Brawl"),
    ],
)
def test_entries_that_are_refused(entry, why):
    with pytest.raises(Refusal, match=why):
        GAME.create("Pat", entry)


def test_an_attacks_skill_can_be_called_melee():
    weapon = GAME.create("Pat", "Melee 1, attack Long Knife 1d4 + 1 skill Melee").sheet.attacks["Long Knife"]
    assert (weapon.damage, weapon.skill, weapon.ranged) == ("1d4 + 1", "Melee", False)


def test_a_plain_table_keeps_any_figure_and_rolls_nothing():
    game = Plain()
    pat = game.create("Pat", "Strength 18, Armour 3, Attack -1, Sanity 650")
    assert pat.sheet.skills == {"Strength": 18, "Armour": 3, "Attack": -1, "Sanity": 650}
    for rule, request in ((game.roll, Check(skill="Strength")), (game.damage, Damage(amount="3"))):
        with pytest.raises(Refusal, match="Plain table has no"):
            played(rule, pat, request)
    assert (
        game.down(played(game.set_condition, pat, Condition(condition="unconscious")).character)
        == "unconscious"
    )
