"""Reloading from the pack."""

import pytest

from rules import Action, Attack, Dice, FadingSuns, Healing, Refusal
from rules.fading_suns.house import House
from rules.play import tactics

FS = FadingSuns()
RELOAD = Action(action="reload")


def having_fired(weapon, shots, more="", game=FS):
    return game.create("Erian", f"weapon {weapon}, {more}").with_weapon(weapon, fired=shots)


def reloaded(character, game=FS):
    after = game.act(character, RELOAD).character
    return after.state.weapon(after.sheet.weapons[0]).fired, after.sheet.items


@pytest.mark.parametrize(
    "name", ["13mm Rounds", "13mm", "13 mm ammo", "13mm bullet", "Rounds of 13mm", "Ammunition (13mm)"]
)
def test_rounds_are_known_by_any_usual_name(name):
    assert reloaded(having_fired("Medium Revolver", 4, f"item {name} ×10")) == (0, {name: 6})


@pytest.mark.parametrize(
    ("weapon", "item", "left"),
    [
        ("Derringer", ".32 ammo", 2),
        ("Shotgun", "Shotgun shells", 2),
        ("Rocketeer", "Rockets", 2),
        ("Laser Pistol", "Cells", 4),
        ("Blaster Rifle", "Fusion Cell", 4),
        ("Flamegun", "Fuel", 4),
    ],
)
def test_each_gun_takes_its_own(weapon, item, left):
    assert reloaded(having_fired(weapon, 3, f"item {item} ×5")) == (0, {item: left})


def test_too_few_load_a_part_and_then_there_are_none_even_after_healing():
    erian = FS.act(having_fired("Medium Revolver", 6, "item 13mm Rounds ×2"), RELOAD).character
    assert (erian.state.weapon("Medium Revolver").fired, erian.sheet.items) == (4, {})
    for character in (erian, FS.heal(erian, Healing(), Dice(max)).character):
        with pytest.raises(Refusal, match="has no 13mm Rounds for the Medium Revolver"):
            FS.act(character, RELOAD)
    assert RELOAD.action not in [action.action for action in FS.turns.useful_actions(erian)]


def test_someone_who_never_carried_that_calibre_reloads_freely_unless_the_house_says():
    erian = having_fired("Medium Revolver", 6, "item 11mm Rounds ×9")
    assert reloaded(erian) == (0, {"11mm Rounds": 9})
    with pytest.raises(Refusal, match="has no 13mm Rounds"):
        reloaded(erian, FadingSuns(House(ammunition=True)))


def test_a_fighter_with_an_empty_gun_and_no_rounds_takes_another_weapon():
    game = FadingSuns(House(ammunition=True))
    erian = having_fired("Medium Revolver", 6, "weapon Knife", game)
    assert tactics.chosen(game, erian, game.create("Guard"), Attack()).weapon == "Knife"
