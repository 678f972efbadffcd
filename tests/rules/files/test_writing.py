"""How an exported game file is laid out."""

import pytest

from rules import Plain, TriStat, load_game
from rules.files import ready, writing
from tests.support.games import HEADING


@pytest.mark.parametrize(
    "sections",
    [
        "\n[statistics]\nMight = { start = 2 }\n\n[turns]\naim = 2\n",
        '\n[meters.Life]\nmaximum = "5"\nreturns = { amount = "1", every = "day" }\n',
    ],
)
def test_a_tidy_file_is_written_as_it_was_typed(sections):
    assert writing.text_of(load_game(HEADING + sections)) == HEADING + sections


@pytest.mark.parametrize(("length", "has_a_section"), [(100, False), (101, True)])
def test_an_entry_gets_a_section_when_its_line_would_pass_100_characters(length, has_a_section):
    line = 'Thug = { about = "", sheet = "Might 3" }'
    padded = line.replace('""', f'"{"a" * (length - len(line))}"')
    text = writing.text_of(load_game(f"{HEADING}[npcs]\n{padded}"))
    assert ("[npcs.Thug]" in text) is has_a_section


def test_a_section_starts_with_its_first_key_and_an_entry_with_its_name():
    assert writing.first_line(("turns",), {"aim": 2, "parry": 1}) == "aim = 2"
    assert writing.first_line(("statistics", "Might"), {"start": 2}) == "Might = { start = 2 }"


def test_a_system_on_offer_has_no_changes_to_write():
    assert ready.game_file("tristat").system is TriStat
    assert ready.game_file("plain").system is Plain
    assert writing.text_of(ready.game_file("plain").game()) == HEADING
