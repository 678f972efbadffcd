"""A fighter's token on a map."""

import pytest
from PIL import ImageDraw

from bot.engine.maps import Hurt, Token
from bot.replies.pictures import style, tokens
from tests.support.pixels import Box, Picture, canvas

BLUE, ORANGE, GREEN, RED = "#8ec5ff", "#ffb45e", "#9be3a4", "#c4162a"
PARTY, FOES, OTHERS = range(3)
X, Y = 60, 48
ITS_SQUARE = Box(X, Y, X + 1, Y + 1).grown(tokens.PITCH // 2 + 1)


def token(side=PARTY, hurt=Hurt.NOT, *, has_the_turn=False, tag=""):
    image = canvas(120, 96)
    tokens.draw(ImageDraw.Draw(image), Token(tag, "", side, hurt, has_the_turn), X, Y)
    return Picture(image)


def share_filled(picture, colour):
    """How much of the box round a shape the shape takes."""
    box = picture.around(colour)
    inside = [picture.colour_at(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)]
    return inside.count(colour) / len(inside)


def test_the_party_are_circles_the_foes_squares_and_others_another_shape():
    assert share_filled(token(PARTY), BLUE) == pytest.approx(3.14 / 4, abs=0.02)
    assert share_filled(token(FOES), ORANGE) == 1
    assert share_filled(token(OTHERS), GREEN) == pytest.approx(3 / 4, abs=0.02)  # A hexagon.


@pytest.mark.parametrize(("side", "colour"), [(PARTY, BLUE), (FOES, ORANGE)])
def test_a_token_is_centred_on_its_point(side, colour):
    shape = token(side).around(colour)
    assert (shape.x, shape.y) == (X + 0.5, Y + 0.5)


def test_whoever_has_the_turn_has_a_white_ring_set_off_by_a_black_one():
    picture = token(has_the_turn=True)
    assert picture.around("black").holds(picture.around(BLUE).grown(1))
    assert picture.around("white").holds(picture.around("black").grown(1))
    assert ITS_SQUARE.holds(picture.around("white"))
    assert not token().around("white")


@pytest.mark.parametrize(("hurt", "falls"), [(Hurt.DOWN, False), (Hurt.DEAD, True)])
def test_the_down_are_hollow_with_one_stroke_through_them_and_the_dead_have_two(hurt, falls):
    picture = token(hurt=hurt)
    for along in (-20, -10, 10, 20):
        assert picture.colour_at(X + along, Y - along) == style.RULE
        assert (picture.colour_at(X + along, Y + along) == style.RULE) is falls
    assert picture.colour_at(X, Y - 15) == style.BACKGROUND
    assert picture.colour_at(X, Y - 23) == style.RULE


@pytest.mark.parametrize(("hurt", "ink", "marks"), [(Hurt.SOME, RED, 1), (Hurt.BADLY, "white", 2)])
def test_the_hurt_have_one_mark_at_their_top_right_and_the_badly_hurt_two(hurt, ink, marks):
    picture = token(hurt=hurt)
    badge = picture.around(ink)
    through_the_strokes = Box(badge.left + 4, int(badge.y) - 3, badge.right - 4, int(badge.y) - 2)
    assert len(picture.patches(ink, through_the_strokes)) == marks
    assert badge.width > 20
    assert badge.left > X
    assert badge.bottom < Y
    assert ITS_SQUARE.holds(badge)


def test_a_short_tag_is_written_large_in_the_middle():
    letters = token(tag="H").around("black")
    assert letters.height >= 17
    assert (letters.x, letters.y) == pytest.approx((X, Y), abs=1.5)


@pytest.mark.parametrize("tag", ["Gu1", "Wo12", "P400", "MM"])
def test_a_long_tag_shrinks_to_fit_its_token(tag):
    picture = token(FOES, tag=tag)
    assert picture.drawn() == token(FOES).drawn()
    assert picture.around(ORANGE).holds(picture.around("black").grown(1))
