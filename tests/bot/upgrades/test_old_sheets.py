"""Old sheets, drafts, names, fights and saved rolls keep their meaning."""

from copy import deepcopy

import pytest

from bot.engine.records import Draft
from bot.upgrades import old_characters, old_fights, old_names, old_rolls
from rules import TriStat
from rules.core.model import MOST_COUNTED


def upgraded(state=None, **sheet):
    character = {"sheet": sheet, "state": state or {}}
    old_characters.upgrade_character(character)
    return character


def spare(name, count):
    return {"name": name, "used_as": None, "count": count}


def test_claws_stay_on_the_sheet_and_are_still_the_first_weapon():
    character = upgraded(weapons=["Claws", "Knife"])
    assert character["sheet"] == {
        "natural_weapons": ["Claws"],
        "pack": [{"name": "Knife", "used_as": "weapon"}],
    }
    assert character["state"] == {"last_weapon": "Claws"}


def test_the_usual_weapon_is_left_alone_where_it_would_not_change():
    assert upgraded(weapons=["Knife", "Claws"], armour=["Jerkin"])["state"] == {}
    assert upgraded({"last_weapon": "Knife"}, weapons=["Claws", "Knife"])["state"] == {"last_weapon": "Knife"}


def test_a_mental_attack_is_no_thing_and_a_spare_pistol_is_like_the_first():
    dread, pistol = {"type": "Mental", "damage": 5}, {"type": "Ranged", "damage": 10}
    sheet = upgraded(attacks={"Dread": dread, "Pistol": pistol}, items={"pistol": 2})["sheet"]
    assert sheet["natural_attacks"] == {"Dread": dread}
    assert sheet["pack"][1:] == [spare("Pistol", 2) | {"attack": pistol}]


@pytest.mark.parametrize(
    ("items", "name", "pack"),
    [
        ({}, "Coins", [spare("Coins", 30)]),
        ({"Arrows": 2}, "arrows", [spare("Arrows", 32)]),
        ({"Coins": MOST_COUNTED - 30}, "Coins", [spare("Coins", MOST_COUNTED)]),
    ],
)
def test_a_counter_of_money_or_of_an_item_goes_into_the_pack(items, name, pack):
    assert upgraded(items=items, counters={name: {"value": 30}})["sheet"] == {"counters": {}, "pack": pack}


@pytest.mark.parametrize(
    ("items", "counters"),
    [
        ({}, {"Hunger": {"value": 3}}),
        ({}, {"Coins": {"value": 3, "most": 10}}),
        ({"XP": 1}, {"XP": {"value": 3}}),
        ({"Coins": MOST_COUNTED}, {"Coins": {"value": 1}}),
    ],
)
def test_any_other_counter_stays_one(items, counters):
    assert upgraded(items=items, counters=dict(counters))["sheet"]["counters"] == counters


@pytest.mark.parametrize(
    ("entry", "value", "now"),
    [
        ("counter Coins", "30", "item Coins"),
        ("counter Coins", None, "item Coins"),
        ("counter Coins", "3/10", "counter Coins"),
        ("counter Hunger", "3", "counter Hunger"),
    ],
)
def test_money_in_a_draft_becomes_an_item_unless_it_has_a_maximum(entry, value, now):
    game = TriStat()
    assert old_characters.draft(game, game.create("Erian"), Draft(changes={entry: value})).changes == {
        now: value
    }


def test_a_file_of_version_3_is_left_as_it_is():
    file = {"version": 3, "seats": [{"character": {"sheet": {"pack": [spare("Rope", 1)]}, "state": {}}}]}
    before = deepcopy(file)
    old_characters.upgrade_table_file(file)
    assert file == before


@pytest.mark.parametrize(("version", "taken"), [(1, {1: 1, 2: 1}), (2, {2: 1})])
def test_in_release_1_everyone_up_to_the_current_place_had_had_their_turn(version, taken):
    slots = [{"who": who, "place": [who]} for who in (1, 2, 3)]
    file = {"combat": {"fight": {"slots": slots, "place": [2], "taken": {2: 1}}}}
    old_fights.upgrade_table_file(file, version)
    assert file["fights"][0]["order"]["taken"] == taken


def test_a_fight_keeps_its_id_if_it_had_one():
    assert [old_fights.key(key) for key in ("combat", "combat:77")] == ["fight:0", "fight:77"]


def test_each_of_three_names_that_are_now_alike_gets_its_own_number():
    assert old_names.told_apart(["O'Hara", "O’Hara", "OHara"]) == ["O'Hara", "O’Hara 2", "OHara 3"]


def test_a_name_of_the_greatest_length_makes_room_for_its_number():
    _, second = old_names.told_apart(["a" * 60, "A" * 60])
    assert second.endswith("A 2")
    assert len(second) <= 60


@pytest.mark.parametrize(
    ("roll", "now"),
    [
        ("1d4+1 exploding barrel", "1d4+1 # exploding barrel"),
        ("2d6 for luck", "2d6 for luck"),
        ("2d6 + Body", "2d6 + Body"),
        ("2d6 #to hit; 1d4+1 exploding barrel", "2d6 #to hit;1d4+1 # exploding barrel"),
    ],
)
def test_words_after_saved_dice_get_a_hash_only_where_they_now_need_one(roll, now):
    assert old_rolls.converted({"mine": roll}) == {"mine": now}
