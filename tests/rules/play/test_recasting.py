"""Carrying a character from one game's rules to another's."""

from itertools import permutations

import pytest

from rules import Condition, Damage, FadingSuns, TriStat, load_game
from rules.play import recasting, samples
from rules.play.new_names import NewNames
from tests.support.dice import played
from tests.support.games import GAMES, LANTERN, lantern

GAME = load_game(LANTERN)


def test_a_statistic_that_is_gone_stays_as_a_skill_and_one_past_its_limit_stays():
    new = load_game(lantern("Armour = { start = 0 }", "", " - target.Armour", "", "most = 5", "most = 3"))
    found = recasting.recast(GAME, new, GAME.create("Erian", "Might 5, Armour 2"))
    sheet = found.character.sheet
    assert (sheet.stats["Might"], sheet.skills["Armour"], found.losses) == (5, 2, [])


@pytest.mark.parametrize(
    ("more", "left", "losses"),
    [('[renamed]\nBlood = "Life"', 7, []), ("", 10, ["the 3 Blood that they had lost no longer counts"])],
)
def test_lost_points_follow_a_meter_only_if_the_file_says_that_it_is_renamed(more, left, losses):
    new = load_game(lantern("Blood", "Life", more=more))
    hurt = played(GAME.damage, GAME.create("Erian", ""), Damage(amount="3")).character
    found = recasting.recast(GAME, new, hurt)
    assert (new.harm.left(found.character, "Life"), found.losses) == (left, losses)


@pytest.mark.parametrize(("old", "new"), list(permutations(GAMES, 2)))
def test_anyone_can_be_played_in_any_other_system_and_keeps_their_things(old, new):
    old, new = GAMES[old](), GAMES[new]()
    before = old.edit(samples.character(old), "item Rope 2, note Owes a debt")
    after = recasting.recast(old, new, before).character
    assert recasting.fits(new, after)
    assert "Owes a debt" in after.sheet.notes
    assert ("Rope", 2) in [(thing.name, thing.count) for thing in after.sheet.pack]


def test_what_the_new_game_cannot_read_becomes_a_note_and_is_told():
    old = FadingSuns()
    found = recasting.recast(old, GAME, old.create("Erian", "Strength 5/7, Shoot 6"))
    assert found.character.sheet.notes == ("In Fading Suns: Strength 5/7",)
    assert (found.character.sheet.skills["Shoot"], found.losses) == (6, ["Strength 5/7 becomes a note"])


def test_a_talent_keeps_its_level_in_another_system():
    old = TriStat()
    found = recasting.recast(old, GAME, old.create("Erian", "attribute Flight 3"))
    assert found.character.sheet.traits == {"trait": {"Flight": 3}}


@pytest.mark.parametrize(
    ("text", "name"),
    [(LANTERN, "Might"), (lantern("Might", "Power", more='[renamed]\nMight = "Power"'), "Power")],
)
def test_a_character_made_under_a_rename_that_was_undone_keeps_their_figures(text, name):
    renamed = load_game(lantern("Might", "Brawn", more='[renamed]\nMight = "Brawn"'))
    game = load_game(text)
    sheet = recasting.recast(game, game, renamed.create("Erian", "Brawn 4")).character.sheet
    assert (sheet.stats[name], sheet.skills) == (4, {})
    assert recasting.renames(renamed, game) == {"Brawn": name}


@pytest.mark.parametrize("lasting", ["false", "true"])
def test_an_injury_keeps_its_name_when_a_condition_of_that_name_is_renamed(lasting):
    row = ('effect = "Might -1"', f'effect = "Might -1", lasting = {lasting}')
    old = load_game(lantern(*row, more='[conditions]\n"Cracked ribs" = "tests -2"'))
    new = load_game(lantern(*row, more='[conditions]\nSore = "tests -2"'))
    new_names = NewNames.between(old, new, {"condition": {"Cracked ribs": "Sore"}})
    erian = old.create("Erian", "")
    injured = played(old.damage, erian, Damage(amount="10"), faces=[5]).character
    given_it = played(old.set_condition, erian, Condition(condition="Cracked ribs")).character
    assert list(recasting.recast(old, new, injured, new_names).character.state.reminders) == ["Cracked ribs"]
    assert list(recasting.recast(old, new, given_it, new_names).character.state.reminders) == ["Sore"]
