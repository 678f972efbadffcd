"""The pages and forms of the panel on which a GM changes a game."""

import pytest

from rules import FadingSuns, Refusal, load_game
from rules.basics.errors import FileFault
from rules.files import editing, pages
from rules.files.forms import Box
from tests.rules.files.test_editing import FULL, GAME, made, page
from tests.support.games import HEADING, lantern

THINGS = load_game(
    lantern(
        more="""
        [items]
        Salve = "heal 1"
        Tonic = "heal 2"
        Balm = "heal 3"
        [prices]
        Balm = 3
        Rope = 2
        Lamp = 5
        [conditions]
        Dazzled = "attacks -2"
        """
    )
)


def renamed(game, title, was, now):
    listing = page(game, title)
    entry = editing.entries(game, listing)[was]
    return editing.with_entry(game, listing, was, [now, *(box.shown(entry) for box in listing.boxes)])


def test_only_statistics_and_skills_can_be_named_at_once():
    assert [each.title for each in pages.of(GAME) if each.can_be_named_at_once] == ["Statistics", "Skills"]


def test_only_a_game_of_ones_own_takes_a_description():
    assert [box.label for box in page(GAME, "Name").boxes] == ["Its name", "A few words on it"]
    assert [box.label for box in page(FadingSuns(), "Name").boxes] == ["Its name"]


@pytest.mark.parametrize("section", ['[test]\nroll = "1d6"\ngoal = "4"', '[meters.Life]\nmaximum = "5"'])
def test_first_aid_is_offered_only_with_both_a_test_and_a_meter(section):
    assert "First aid" not in [each.title for each in pages.of(load_game(HEADING + section))]


@pytest.mark.parametrize(("under", "when"), [("true", "total <= goal"), ("false", "total >= goal")])
def test_the_usual_outcomes_follow_the_way_that_the_test_is_rolled(under, when):
    game = load_game(f'{HEADING}[test]\nroll = "1d6"\ngoal = "4"\nunder = {under}')
    assert editing.entries(game, page(game, "Outcomes"))[0]["when"] == when


def test_a_box_is_long_past_300_characters():
    assert [Box("Text", (), longest=longest).is_long for longest in (300, 301)] == [False, True]


@pytest.mark.parametrize(("place", "choice"), [(0, "Can still act"), (1, "Can't act"), (2, "Dies")])
def test_a_levels_menu_shows_what_it_does_now(place, choice):
    levels = page(FULL, "Wound levels of Blood")
    menu = next(box for box in levels.boxes if box.label == "The character")
    assert menu.shown(editing.entries(FULL, levels)[place]) == choice


def test_a_tables_rows_are_shown_one_a_line():
    tables = page(GAME, "Tables")
    _, rows = tables.boxes
    assert rows.shown(editing.entries(GAME, tables)["Injuries"]) == "1-4: Winded\n5-6: Cracked ribs | Might -1"


def test_rows_that_move_keep_their_other_keys_and_a_new_row_has_none():
    rows = "1: The lamp goes out\n2: A scratch\n3: Winded | tests -2\n4-6: Dazed"
    edit = editing.with_entry(FULL, page(FULL, "Tables"), "Injuries", ["Injuries", "1d6", rows])
    assert edit["tables"]["Injuries"]["rows"] == [
        {"on": "1", "text": "The lamp goes out", "dead": True},
        {"on": "2", "text": "A scratch"},
        {"on": "3", "text": "Winded", "effect": "tests -2", "rounds": 2, "out": True},
        {"on": "4-6", "text": "Dazed"},
    ]


def test_a_level_is_changed_in_its_place():
    levels = page(GAME, "Wound levels of Blood")
    game = made(GAME, editing.with_entry(GAME, levels, 0, ["Sore", "3", "", "Can still act", "None"]))
    assert [level.name for level in game.rules.meters["Blood"].levels] == ["Sore", "Down"]


@pytest.mark.parametrize(
    ("place", "order"), [(0, ["Triumph", "Success", "Failure"]), (2, ["Triumph", "Failure", "Success"])]
)
def test_an_outcome_moves_up_one_place_unless_it_is_first(place, order):
    edit = editing.moved_up(GAME, page(GAME, "Outcomes"), place)
    assert [outcome["name"] for outcome in edit["test"]["outcomes"]] == order


def test_a_fault_says_where_it_is_only_if_that_is_another_page():
    fault = FileFault("It needs dice.", "test", "roll")
    here = editing.in_the_panels_words(fault, page(GAME, "The roll"), was_removed=False)
    elsewhere = editing.in_the_panels_words(fault, page(GAME, "Skills"), was_removed=False)
    assert str(here) == "It needs dice."
    assert str(elsewhere) == "The roll wouldn't work after that. It needs dice."


def test_shops_follow_a_new_name_only_for_a_thing_that_was_there():
    items = page(THINGS, "Items")
    assert editing.renamed_by(items, "Salve", ["Cream", "heal 1"]).by_kind == {"item": {"Salve": "Cream"}}
    assert editing.renamed_by(items, None, ["Cream", "heal 1"]).by_kind == {}
    assert editing.renamed_by(page(THINGS, "Derived values"), "Guard", ["Parry", "6"]).by_kind == {}


def test_a_name_with_new_capitals_is_the_same_figure():
    edit = editing.with_names(GAME, page(GAME, "Statistics"), "Might, Nerve, ARMOUR")
    assert edit["statistics"]["ARMOUR"] == {"start": 0}
    assert edit["attack"]["damage"] == "weapon + Might - target.ARMOUR"


def test_a_new_skill_takes_the_first_ones_limits_but_not_its_statistic():
    edit = editing.with_names(FULL, page(FULL, "Skills"), "Brawl, Physic, Sneak")
    assert edit["skills"]["Sneak"] == {"start": 0, "least": 0, "most": 4}


def test_a_removed_statistic_leaves_the_ready_sheets():
    game = load_game(f'{HEADING}[statistics]\nWits = 1\nLuck = 1\n[starters]\nLys = "Wits 2, Luck 3"')
    assert editing.without_entry(game, page(game, "Statistics"), "Luck")["starters"] == {"Lys": "Wits 2"}


def test_a_level_follows_its_renamed_table():
    game = made(GAME, renamed(GAME, "Tables", "Injuries", "Scars"))
    assert game.rules.meters["Blood"].levels[1].table == "Scars"


def test_an_attack_that_uses_the_tests_outcomes_follows_their_new_names():
    game = load_game(lantern("[attack]", '[attack]\nafter = [{ outcome = "Triumph", drops = true }]'))
    edit = editing.with_entry(game, page(game, "Outcomes"), 0, ["Glory", "total >= 12", "Yes"])
    assert edit["attack"]["after"][0]["outcome"] == "Glory"


def test_a_ready_sheet_keeps_its_count_of_a_renamed_item():
    game = load_game(lantern(more='[items]\nSalve = "heal 1"\n[starters]\nLys = "item Salve x2"'))
    assert renamed(game, "Items", "Salve", "Cream")["starters"] == {"Lys": "item Cream x2"}


@pytest.mark.parametrize(
    ("title", "was", "now", "what"),
    [
        ("Meters", "Blood", "Salve", "An item"),
        ("Items", "Salve", "Blood", "A meter"),
        ("Conditions", "Dazzled", "Rope", "Something with a price"),
        ("Items", "Balm", "Rope", "Something with a price"),
        ("Prices", "Balm", "Salve", "An item"),
    ],
)
def test_a_new_name_that_something_else_has_is_refused(title, was, now, what):
    with pytest.raises(Refusal, match=f"^{what} is called {now} already, so give {was} another name"):
        renamed(THINGS, title, was, now)


def test_an_item_and_a_price_can_be_paired_from_either_side():
    assert list(renamed(THINGS, "Items", "Salve", "Rope")["items"]) == ["Rope", "Tonic", "Balm"]
    assert renamed(THINGS, "Prices", "Rope", "Salve")["prices"] == {"Balm": 3, "Salve": 2, "Lamp": 5}


def test_the_currency_cannot_take_an_items_name():
    with pytest.raises(Refusal, match="An item is called Salve already"):
        editing.with_entry(THINGS, page(THINGS, "Rulings"), "currency", ["Salve"])


def test_a_weapon_cannot_be_renamed_by_its_price():
    game = FadingSuns(changes={"weapons": {"Musket": FadingSuns.file["weapons"]["Shotgun"]}})
    priced = made(game, editing.with_entry(game, page(game, "Prices"), None, ["Musket", "50"]))
    with pytest.raises(Refusal, match="Musket can't be renamed here"):
        renamed(priced, "Prices", "Musket", "Long Gun")


@pytest.mark.parametrize("key", [None, "Dazzled"])
def test_a_condition_cannot_take_a_built_in_name(key):
    with pytest.raises(Refusal, match="Unconscious is a condition with rules of its own"):
        editing.with_entry(THINGS, page(THINGS, "Conditions"), key, ["Unconscious", "tests -1"])


def test_only_a_condition_is_kept_from_a_built_in_conditions_name():
    assert list(renamed(GAME, "Tables", "Injuries", "Dead")["tables"]) == ["Dead"]
