"""Numbering NPCs, and telling of a group of them in few words."""

import pytest

from bot.engine.records import Seat
from bot.features.common import groups, numbering
from rules import FadingSuns
from rules.basics.names import LONGEST_NAME
from rules.wording.phrases import Said

GAME = FadingSuns()
STUNNED, PRONE, NOTHING = Said(("Stunned",)), Said(("Prone",)), Said()


def seated(*names):
    return [
        Seat(id=1 + place, system=GAME.key, character=GAME.create(name)) for place, name in enumerate(names)
    ]


def pirates(count):
    return seated(*(f"Pirate {number + 1}" for number in range(count)))


def test_a_listing_names_three_and_counts_the_rest():
    assert groups.listing(seated("Al", "Bo", "Cy", "Di", "Ed")) == "Al, Bo, Cy and 2 more"


@pytest.mark.parametrize(
    ("of_each", "text"),
    [
        ([STUNNED, PRONE, STUNNED], "Pirate 2 is Prone. The rest are Stunned."),
        ([STUNNED, PRONE], "Pirate 1 is Stunned. Pirate 2 is Prone."),
        ([STUNNED, STUNNED, NOTHING], "Pirate 1 and 2 are Stunned."),
        ([STUNNED, STUNNED, STUNNED, NOTHING], "Pirate 1 to 3 are Stunned."),
        ([NOTHING, NOTHING, PRONE], "Pirate 3 is Prone."),
    ],
)
def test_those_who_are_alike_share_a_sentence(of_each, text):
    assert groups.in_sentences(pirates(len(of_each)), of_each) == text


def test_a_group_of_three_has_one_line_of_state():
    (line,) = groups.states(GAME, pirates(3))
    assert (line.label, line.about) == ("Pirate 1–3", ("Pirate 1", "Pirate 2", "Pirate 3"))


def test_a_long_name_is_cut_to_make_room_for_its_number():
    assert next(numbering.numbered("P" * LONGEST_NAME, set())) == "P" * (LONGEST_NAME - 2) + " 1"


def test_a_numbered_name_is_given_only_once():
    taken = set()
    assert [numbering.free("Rat", None, taken) for _ in range(3)] == ["Rat", "Rat 2", "Rat 3"]
