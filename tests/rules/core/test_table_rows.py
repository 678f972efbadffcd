"""The rows of a game's tables, and what is said of a fault in a game's file."""

import pytest

from rules import Chaos, FadingSuns, Refusal, TriStat
from rules.basics.errors import FileFault
from rules.core import paths, spelling
from rules.core.random_tables import Consequence, RandomTable, Row

LONG_TEXT = "The blow glances off the helmet, and leaves a ringing that goes on for hours"


def fault_in(system, changes):
    with pytest.raises(FileFault) as refused:
        system(changes=changes)
    return refused.value


def omens(roll, *spans, **more):
    rows = [{"on": span, "text": "Crows"} | more for span in spans]
    return {"tables": {"Omens": {"roll": roll, "rows": rows}}}


def test_a_name_alone_stays_as_a_condition():
    assert Consequence(name="Shaken").results == ["Shaken"]


@pytest.mark.parametrize(
    ("does", "told"),
    [
        ({"dead": True}, "dies"),
        ({"out": True}, "knocked out"),
        ({"sets": "Stunned"}, "Stunned"),
        ({"drops": True}, "drops a weapon"),
    ],
)
def test_the_name_of_something_else_that_befalls_them_does_not(does, told):
    assert Consequence(name="Head blow", **does).results == [told]


def test_a_row_that_is_on_no_range_is_refused_at_that_row():
    fault = fault_in(FadingSuns, omens("1d6", "1-3", "high"))
    assert fault.path == ("tables", "Omens", "rows", 1, "on")
    assert "“high” is no range" in fault.why


def test_a_long_row_needs_a_name_only_if_it_leaves_a_condition():
    assert Row(on="1", text=LONG_TEXT).text == LONG_TEXT
    assert Row(on="1", text=LONG_TEXT, rounds=2, name="Dazed").condition == "Dazed"
    with pytest.raises(ValueError, match="so it needs a name"):
        Row(on="1", text=LONG_TEXT, rounds=2)


@pytest.mark.parametrize(("total", "text"), [(-5, "Low"), (3, "Low"), (4, "High"), (99, "High")])
def test_a_total_beyond_either_end_takes_the_row_at_that_end(total, text):
    table = RandomTable(roll="1d6", rows=[Row(on="4-6", text="High"), Row(on="1-3", text="Low")])
    assert table.row_for(total).text == text


@pytest.mark.parametrize(("roll", "instead"), [("1d6 - 1", "0-5"), ("1d7 - 2", "-1 to 5")])
def test_a_row_that_starts_too_high_is_offered_a_range_that_works(roll, instead):
    assert fault_in(FadingSuns, omens(roll, "1-5")).instead == instead


@pytest.mark.parametrize(
    ("first", "second", "instead"), [("1-4", "3-6", "5-6"), ("1-6", "3-4", None), ("1+", "3-4", None)]
)
def test_an_overlapping_row_is_offered_what_is_left_of_it_if_anything_is(first, second, instead):
    fault = fault_in(FadingSuns, omens("1d6", first, second))
    assert (fault.why, fault.instead) == (f"The rows for {first} and {second} overlap.", instead)


def test_only_a_game_of_ones_own_has_rows_that_change_figures():
    fault = fault_in(FadingSuns, omens("1d6", "1-6", change={"Wits": -1}))
    assert fault.path == ("tables", "Omens", "rows", 0, "change")


def test_a_circle_of_formulas_is_blamed_on_the_one_that_the_table_wrote():
    # Shock is worked out from Health in the game's own file.
    fault = fault_in(TriStat, {"meters": {"Health": {"maximum": "Shock * 5"}}})
    assert fault.path == ("meters", "Health", "maximum")


def test_a_section_that_a_table_cannot_change_is_refused():
    with pytest.raises(Refusal, match="There is no key called “aliases”"):
        Chaos.spelt({"aliases": {"hp": "DM"}})


def test_a_number_will_do_for_a_formula_but_a_list_will_not():
    assert spelling.spelt(0, str) == "0"
    assert spelling.spelt([1], str) == [1]


def test_a_part_of_a_file_is_written_for_a_reader():
    meter = {"maximum": "Might * 5", "returns": {"amount": 1, "every": "day"}}
    assert paths.in_words(meter) == "maximum Might * 5, returns (amount 1, every day)"
    levels = [{"name": "Hurt", "out": False, "effect": ""}, {"name": "Down", "out": True}]
    assert paths.in_words(levels) == "Hurt, not out, effect none; Down, out"


def test_a_tables_rules_equal_no_other_tables():
    rules = Chaos().rules
    assert rules == Chaos().rules
    assert rules != Chaos(changes={"name": "Order"}).rules
