"""What is made of each column and row of a spreadsheet, and of a character's file."""

import json

import pytest

from bot.features.characters import character_files, columns, proxies
from bot.features.characters.columns import Kind
from rules import FadingSuns, Refusal, TriStat
from tests.support.workbooks import xlsx

SUNS, TRISTAT = FadingSuns(), TriStat()
FACE = "https://example.com/face.png"


def read(text, game=SUNS):
    return character_files.read(game, text.encode())


def only_character(text, game=SUNS):
    (character,) = read(text, game).characters
    return character


def export_of(character, **more):
    heading = {"format": "woundkeeper-character", "version": 3, "system": "tristat"}
    return json.dumps(heading | {"character": {"name": "Ash", "sheet": {}, "state": {}} | character} | more)


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("Picture", [FACE, FACE], Kind.PORTRAIT),
        ("Picture", [FACE, "A tall man"], Kind.TEXT),
        ("Website", [FACE, FACE], Kind.TEXT),
        ("Type", ["pc", "npc"], Kind.TYPE),
        ("Type", ["npc", "Undead"], Kind.TEXT),
        ("Role", ["companion", "minion"], Kind.TEXT),
        ("Juggling", ["3", "some"], Kind.SKILL),
        ("Juggling", ["3", "some", "lots"], Kind.TEXT),
        ("Height", ["2", "1.75"], Kind.TEXT),
        ("Max Speed", ["3", "4"], Kind.SKILL),
        ("weapon", ["Knife"], Kind.KEYWORD),
        ("counter Hunger", ["3"], Kind.FIGURE),
    ],
)
def test_a_column_is_known_by_its_heading_and_all_its_cells(heading, cells, kind):
    rows = [["Ash", cell] for cell in cells]
    assert columns.understood(SUNS, ["Name", heading], rows)[1].kind is kind


def test_the_four_headings_of_rpg_sage_are_enough_to_know_its_roster():
    assert only_character("type,name,alias,token\npc,Mira,mi,").prefix == "mi::"


@pytest.mark.parametrize(("cells", "counter"), [("2,6", "2/6"), (",6", "6/6"), ("2,", "2")])
def test_a_pair_of_columns_makes_a_counter_of_whichever_cells_are_filled(cells, counter):
    assert str(only_character(f"Name,Ammo,Max Ammo\nAsh,{cells}").sheet.counters["Ammo"]) == counter


def test_what_is_left_of_a_pool_needs_no_maximum_beside_it():
    ash = only_character("Name,Health,Max Health\nAsh,30,", TRISTAT)
    assert ash.sheet.counters == {}
    assert ash.state.spent == {"Health": 10}  # Body 4 and Soul 4 give 40.


def test_a_pools_maximum_can_stand_alone():
    assert TRISTAT.harm.maximum(only_character("Name,Max Health\nAsh,65", TRISTAT), "Health") == 65


def test_more_left_than_the_maximum_is_refused_by_its_cell():
    with pytest.raises(Refusal, match="row 2, column Health"):
        read("Name,Health,Max Health\nAsh,66,65", TRISTAT)


def test_a_counter_with_a_fraction_is_refused():
    with pytest.raises(Refusal, match="in row 2, column XP has to be a whole number"):
        read("Name,XP\nAsh,2.5")


def test_a_bad_column_of_armour_gets_no_advice_on_attacks():
    with pytest.raises(Refusal, match="column armour") as refused:
        read("Name,armour\nAsh,Flak Vest 99999", TRISTAT)
    assert "Give each attack whole" not in str(refused.value)


def test_a_spreadsheet_has_up_to_200_characters():
    rows = "Name\n" + "".join(f"Extra {number}\n" for number in range(200))
    assert len(read(rows).characters) == 200
    with pytest.raises(Refusal, match="from 1 to 200 characters"):
        read(rows + "Ash")


def test_a_lone_character_may_be_called_total():
    assert only_character("Name,Shoot\nTotal,4").name == "Total"


def test_a_row_holds_4000_characters():
    def row_of(length):
        return "Name,Player\nAsh," + "x" * (length - len("Ash"))

    assert only_character(row_of(4000)).name == "Ash"
    with pytest.raises(Refusal, match="Row 2 is over the 4,000 characters"):
        read(row_of(4001))


def test_a_note_for_the_gms_holds_1000_characters():
    assert read("Name,GM Note\nAsh," + "x" * 1000).gm_notes == {"Ash": "x" * 1000}
    with pytest.raises(Refusal, match="in row 2, column GM Note"):
        read("Name,GM Note\nAsh," + "x" * 1001)


def test_a_csv_holds_1_mib():
    def padded_to(size):
        empty_rows = (" " * 100_000 + "\n") * 11
        return f"Name\nAsh\n{empty_rows}"[:size]

    assert only_character(padded_to(2**20)).name == "Ash"
    with pytest.raises(Refusal, match="limit is 1 MiB"):
        read(padded_to(2**20 + 1))


def test_hidden_makes_an_npc_of_a_row_that_says_more_besides():
    ash = only_character("Name,Shoot,hidden\nAsh,4,yes")
    assert (ash.npc, ash.hidden) == (True, True)


@pytest.mark.parametrize(("cells", "times"), [("no,no", 1), ("yes,no", 0), ("no,yes", 0)])
def test_a_doubtful_entry_is_told_once_and_never_of_a_secret_npc(cells, times):
    roster = read(f"Name,Sheet,hidden,Offstage\nAsh,Telepathy 2,{cells}\nBirch,Telepathy 2,{cells}", TRISTAT)
    assert sum("“Telepathy 2” was read as a skill" in note for note in roster.notes) == times


def test_a_workbook_may_hold_more_than_was_read_and_a_csv_does_not():
    def hide(book):
        book.active.row_dimensions[3].hidden = True

    roster = character_files.read(SUNS, xlsx([["Name"], ["Ash"], ["Birch"]], then=hide))
    assert roster.notes == ["Its hidden rows and columns were left out."]
    assert roster.has_unread_parts
    assert not read("Name\nAsh").has_unread_parts


@pytest.mark.parametrize(
    ("is_npc", "was_offstage", "waiting"), [(True, True, {"Ash"}), (True, False, set()), (False, True, set())]
)
def test_only_an_npc_who_was_exported_from_offstage_arrives_there(is_npc, was_offstage, waiting):
    assert read(export_of({"npc": is_npc}, offstage=was_offstage), TRISTAT).offstage == waiting


def test_a_number_in_quotation_marks_has_the_same_limit():
    with pytest.raises(Refusal, match="over the limit of 1,000,000,000"):
        read(export_of({"state": {"spent": {"Health": "1000000001"}}}), TRISTAT)


@pytest.mark.parametrize(
    "other", [{"format": "woundkeeper-table", "tuppers": []}, {"members": []}, {"uuid": "abc"}, ["tuppers"]]
)
def test_json_that_shares_a_word_with_a_proxy_bots_export_is_not_taken_for_one(other):
    assert proxies.read(json.dumps(other)) is None
