"""Calling a figure by another name wherever it is written."""

from rules.core.model import Homebrew
from rules.sheets import renaming
from rules.sheets.renaming import Renames

RENAMES = Renames({"Might": "Brawn"})


def test_an_undone_rename_leads_back_and_one_that_stands_does_not():
    assert renaming.since({"Might": "Brawn"}, {}, ["Might"]) == {"Brawn": "Might"}
    assert renaming.since({"Might": "Brawn"}, {"Might": "Brawn"}, ["Brawn"]) == {"Might": "Brawn"}


def test_a_figure_that_had_the_new_name_is_kept_as_the_old_one():
    assert RENAMES.in_keys({"Might": 3, "Brawn": 1}) == {"Brawn": 3, "Old Brawn": 1}


def test_a_manoeuvres_effect_follows_the_new_name():
    shove = Homebrew(kind="move", name="Shove", stats="effect Might -1")
    assert RENAMES.in_gear(shove).stats == "effect Brawn tests −1"


def test_a_weapons_stats_are_left_alone():
    pike = Homebrew(kind="weapon", name="Pike", stats="damage (3) 9, type Piercing, rate 2")
    assert RENAMES.in_gear(pike) == pike


def test_an_attacks_clauses_are_renamed_and_a_note_is_not():
    sheet = "attack Club 1d6 skill Might on wound {0} -1, note Has the skill Might"
    assert RENAMES.in_sheet(sheet.format("Might")) == (
        "attack Club 1d6 skill Brawn on wound Brawn -1, note Has the skill Might"
    )
