"""A forecast's reused attacks, die for die against the plain simulation."""

import random

import pytest

from rules import Condition, Damage, Dice, FadingSuns
from rules.core.ground import Position
from rules.fading_suns.character import State
from rules.game.game import Game
from rules.play import reuse
from rules.play.mock_fight import Fighter, MockFight
from rules.sheets import ground_text

GROUND = ground_text.landmarks("Gate 0, Yard 15 cover, Wall 40/10 heavy cover")
CONDITIONS = [
    Condition(condition="Stunned"),
    Condition(condition="Burning"),
    Condition(condition="Blessed", effect="+2 attacks, +1 damage", value=2),
    Condition(condition="Warded", effect="+2 protection"),
    Condition(condition="Mending", effect="heal 1 a round"),
]


def rolling(case):
    chance = random.Random(case)
    return Dice(lambda sides: chance.randint(1, sides))


def some_fighters(case):
    chance = random.Random(case)
    usual = FadingSuns()
    house = usual.house.but(vitality_bonus=chance.choice([0, 2]), ammunition=chance.random() < 0.3)
    game = Game(usual.system, usual.rules.but(house=house))
    has_ground = case % 2
    fighters = []
    for group, side in enumerate(["party", "party", "foes", "foes"]):
        weapon = chance.choice(list(game.rules.weapons))
        sheet = chance.choice(list(game.rules.templates.values()))
        sheet = chance.choice(
            [sheet, f"weapon {weapon}, {sheet}", f"weapon {weapon}, End 5/8, Shoot 7, Melee 7"]
        )
        for number in range(chance.randint(1, 2)):
            character = game.create(f"Fighter {group}{number}", sheet, npc=group > 0)
            if chance.random() < 0.3:
                character = game.set_condition(character, chance.choice(CONDITIONS), rolling(case)).character
            if chance.random() < 0.3:
                character = game.damage(
                    character, Damage(type="Blunt", rank=3, impact=6), rolling(case)
                ).character
            if has_ground:
                character = character.but(position=Position(chance.choice(GROUND).spot, GROUND))
            fighters.append(Fighter(character, side, group))
    return game, fighters


def played(game, fighters, case, attacks):
    dice = rolling(case)
    fight = MockFight(game, fighters, dice, attacks)
    turns = len(list(fight.turns()))
    return turns, dice.thrown, [game.attacks.aspects.condensed(each) for each in fight.characters]


def compare(case, fights):
    game, fighters = some_fighters(case)
    attacks = reuse.attacks_for(game)
    for fight in range(fights):
        assert played(game, fighters, fight, attacks) == played(game, fighters, fight, None), fight


@pytest.mark.slow
@pytest.mark.parametrize("case", range(12))
def test_the_same_dice_give_the_same_fight(case):
    compare(case, fights=8)


@pytest.mark.slow
@pytest.mark.parametrize("case", range(12, 42))
def test_the_same_dice_give_the_same_fight_once_much_is_remembered(case):
    compare(case, fights=25)


def test_every_field_of_a_state_has_been_thought_about():
    """A new one has to go in `FadingSunsAspects` or `ReusedAttacks`, unless no attack reads or changes it."""
    in_an_aspect = {
        "spent",
        "reminders",
        "effects",
        "last_weapon",
        "dropped",
        "dropped_at",
        "moved",
        "held_back",
    }
    in_an_aspect |= {"wounds", "lost", "prone", "stunned", "bleed_rounds", "dodging", "actions", "weapons"}
    in_an_aspect |= {"ammunition"}
    never_so_for_one_who_stands = {"dead", "unconscious"}
    not_in_a_fight = {"hours_into_day", "waits", "hours_rested", "points_before_xp"}
    assert set(State.model_fields) == in_an_aspect | never_so_for_one_who_stands | not_in_a_fight
