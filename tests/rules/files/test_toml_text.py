"""The line, the cause and the suggestion that a faulty game file gets."""

import pytest

from rules import Refusal, load_game
from rules.files.toml_text import LineFault, TomlText
from tests.support.games import HEADING, lantern


def fault_in(text, reader=TomlText):
    with pytest.raises(LineFault) as raised:
        reader(text)
    return raised.value


def test_a_file_can_have_100_000_characters():
    longest = ("#" * 99 + "\n") * 1000
    assert TomlText(longest).sections == {}
    with pytest.raises(Refusal, match="at most 100,000 characters, and that has 100,001"):
        TomlText(longest + "#")


def test_a_line_can_have_5000_characters():
    assert TomlText("#" * 5000).sections == {}
    assert fault_in("#" * 5001).cause == "A line can have at most 5,000 characters."


def test_keys_can_be_eight_deep():
    assert list(TomlText("[a.b.c.d.e.f.g.h]").sections) == ["a"]
    assert fault_in("[a.b.c.d.e.f.g.h.i]").cause == "Keys and brackets can be at most 8 deep."


@pytest.mark.parametrize(("length", "is_shown"), [(0, False), (400, True), (401, False)])
def test_a_suggestion_is_shown_if_there_is_one_and_it_is_short(length, is_shown):
    fault = LineFault(3, "goal = 1d6", "It has dice.", "a" * length)
    assert ("A line that would work" in str(fault)) is is_shown


def test_a_phones_capitals_and_minus_signs_are_mended_except_in_text():
    text = 'story = """\nx = True\ny = −1\n"""\nnote = "z = True"\nout = True\nleast = −1'
    assert TomlText(text).sections == {
        "story": "x = True\ny = −1\n",
        "note": "z = True",
        "out": True,
        "least": -1,
    }


@pytest.mark.parametrize("last", ["rows = [\n  { on = 1 },", "rows = [\n  { on = 1 },\n\n\n"])
def test_a_list_that_is_never_closed_is_blamed_on_its_last_line(last):
    fault = fault_in(f"{HEADING}{last}")
    assert (fault.number, fault.line, fault.suggestion) == (4, "  { on = 1 },", "]")
    assert fault.cause == "The file ends before a bracket or a quotation is closed."


def test_a_curly_bracket_that_is_left_open_is_blamed_on_its_own_line():
    fault = fault_in("Might = { start = 2\nNerve = { start = 2 }\n")
    assert (fault.number, fault.suggestion) == (1, "Might = { start = 2 }")


def test_a_list_that_runs_into_the_next_key_is_blamed_there():
    fault = fault_in('tags = ["heavy"\ngoal = "8"\nroll = "2d6"\n')
    assert (fault.number, fault.line) == (2, 'goal = "8"')
    assert fault.cause == "A list isn't closed before this, or lacks a comma."


def test_an_open_bracket_in_text_is_not_blamed_for_a_later_slip():
    fault = fault_in('credit = "Ours {"\nname = Lantern\n')
    assert (fault.number, fault.suggestion) == (2, 'name = "Lantern"')


def test_a_section_with_a_space_in_its_name_is_given_quotation_marks():
    assert fault_in("[tables.Last breath]\n").suggestion == '[tables."Last breath"]'


def test_quotation_marks_inside_text_are_made_single():
    assert fault_in('credit = "The "best" game"\n').suggestion == "credit = \"The 'best' game\""


@pytest.mark.parametrize("line", ["just some words", 'name = "Lantern" game'])
def test_a_line_that_no_guess_mends_is_told_what_a_line_is(line):
    assert fault_in(f"{line}\n").cause.startswith("It can't be read. A line is a key")


def test_a_key_on_the_last_line_is_found_there():
    assert TomlText("a = 1\nb = 2\nc = 3\nd = 4").line_of(("d",)) == 4


def test_a_fault_is_found_under_a_key_in_capitals():
    fault = fault_in(f'{HEADING}[Test]\nGoal = "8"\nRoll = "5"\n', load_game)
    assert (fault.number, fault.line) == (5, 'Roll = "5"')


@pytest.mark.parametrize("lines", ["[nonsense]\na = 1", "nonsense = [\n  1,\n]"])
def test_no_line_is_suggested_for_a_whole_section_that_has_no_place(lines):
    fault = fault_in(HEADING + lines, load_game)
    assert (fault.number, fault.suggestion) == (3, "")


def test_an_examples_formula_is_suggested_without_its_own_games_figures():
    fault = fault_in(f'{HEADING}[derived]\nGuard = "6 +"\n', load_game)
    assert fault.suggestion == 'Guard = "6 + 2"'


def test_an_examples_name_is_suggested_as_it_is():
    assert fault_in(f"{HEADING}name = []\n", load_game).suggestion.startswith('name = "')
    assert fault_in(f"{HEADING}credit = []\n", load_game).suggestion == 'credit = "By our own table."'


def test_a_suggestion_that_would_be_refused_too_is_only_an_example():
    text = f'{HEADING}[meters.Life]\nmaximum = "5"\noverflow = "Life"\n'
    assert str(fault_in(text, load_game)).endswith('\nFor example: overflow = "Blood"')


def test_a_house_rule_with_a_wrong_value_is_given_its_usual_one():
    assert fault_in(f"{HEADING}[house]\npvp = 7\n", load_game).suggestion == "pvp = true"


def test_a_file_can_have_100_pieces_of_gear():
    pieces = [f'Tonic{number} = {{ kind = "item", stats = "heal 1" }}\n' for number in range(101)]
    assert len(load_game(lantern(more="[gear]\n" + "".join(pieces[:100]))).rules.gear) == 100
    with pytest.raises(Refusal, match="at most 100 pieces"):
        load_game(lantern(more="[gear]\n" + "".join(pieces)))


def test_a_file_cannot_list_a_built_in_condition():
    with pytest.raises(Refusal, match="Unconscious is a condition with rules of its own"):
        load_game(lantern(more='[conditions]\nUnconscious = "tests -1"'))
