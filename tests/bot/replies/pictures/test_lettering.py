"""How text is cut short, shared out over lines and written."""

import pytest

from bot.replies.pictures import style
from tests.support.pixels import Picture, canvas


def room_for(text):
    return style.width_of(text, 22)


def test_a_text_that_just_fits_is_left_whole():
    assert style.clipped("Watchtower", 22, room_for("Watchtower")) == "Watchtower"


def test_a_text_keeps_as_many_letters_as_fit_before_its_ellipsis():
    assert style.clipped("Watchtower", 22, room_for("Watch…")) == "Watch…"
    assert style.clipped("Watchtower", 22, room_for("Watch…") - 1) == "Watc…"


def test_a_text_keeps_its_first_letter_where_hardly_any_fits():
    assert style.clipped("Watchtower", 22, 20) == "W…"


def test_words_share_a_line_for_as_long_as_they_fit():
    words, room = ["Prone", "Dazed", "Blind"], room_for("Prone · Dazed")
    assert style.wrapped(words, 22, room, most=3) == ["Prone · Dazed", "Blind"]
    assert style.wrapped(words[:2], 22, room - 1, most=3) == ["Prone", "Dazed"]


def test_the_last_line_takes_all_the_words_that_are_left():
    assert style.wrapped(["Prone", "Dazed", "Blind"], 22, 80, most=2) == ["Prone", "Dazed · Blind"]


def test_a_text_is_written_whole_from_its_corner_and_says_where_it_ends():
    image = canvas()
    end = style.write(image, (100, 50), "Envoy", 26, style.TEXT)
    picture = Picture(image)
    written = picture.text("Envoy")
    assert written.left == pytest.approx(100, abs=3)
    assert written.top == pytest.approx(50, abs=6)
    assert written.right <= end <= written.right + 4
