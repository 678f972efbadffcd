"""Near names, lists, lengths of time and faults, as they are matched and written."""

import pytest

from rules.basics import names, spans
from rules.basics.errors import FileFault


def test_the_start_of_a_name_can_end_before_a_number_or_after_it_but_not_inside_it():
    assert names.match("Guard", ["Guard 10"]) == "Guard 10"
    assert names.match("Guard 10", ["Guard 10 Elite"]) == "Guard 10 Elite"
    assert names.match("Guard 1", ["Guard 10"]) is None


def test_the_longest_name_in_a_sentence_is_the_one_meant():
    assert names.among_words("I fire my heavy laser", ["Laser", "Heavy Laser", "Knife"]) == "Heavy Laser"


@pytest.mark.parametrize("typed", ["Iwts", "Wtis", "Wist"])
def test_two_neighbouring_letters_swapped_in_a_short_name_are_a_slip(typed):
    assert names.near_miss(typed, ["Calm", "Wits"]) == "Wits"


def test_letters_that_are_further_out_of_place_are_another_name():
    assert names.near_miss("Stiw", ["Wits"]) is None


def test_a_long_list_counts_the_names_that_it_leaves_out():
    assert names.listing("ABCDE", most=3) == "A, B, C and 2 more"
    assert names.listing("ABC", most=3) == "A, B and C"


@pytest.mark.parametrize(
    ("hours", "text"), [(0, "0 hours"), (1, "1 hour"), (24, "1 day"), (51, "2 days and 3 hours")]
)
def test_hours_are_written_in_full(hours, text):
    assert spans.exactly(hours) == text


@pytest.mark.parametrize(
    ("cause", "told"), [("No dice", "No dice."), ("No dice.", "No dice."), ("No dice?", "No dice?")]
)
def test_a_fault_in_a_file_ends_with_just_one_stop(cause, told):
    assert str(FileFault(cause, "test", "roll")) == f"Can't use test.roll. {told}"
