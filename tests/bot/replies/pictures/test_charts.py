"""The bar chart of chances."""

from fractions import Fraction

import pytest

from bot.replies.pictures import charts, style
from tests.support.pixels import Picture


def test_each_chance_has_its_label_and_its_figure_over_its_bar():
    picture = Picture(charts.draw([("Hit", Fraction(3, 4)), ("Kill", Fraction(1, 8))]))
    first, second = picture.patches(style.ACCENT)
    for label, figure, bar in [("Hit", "75.0%", first), ("Kill", "12.5%", second)]:
        assert picture.text(label).is_level_with(picture.text(figure))
        assert picture.text(label).is_left_of(picture.text(figure))
        assert picture.text(label).is_above(bar)
    assert first.is_above(picture.text("Kill"))
    assert picture.box.holds(picture.drawn().grown(10))


def test_a_bar_is_as_long_as_its_chance():
    picture = Picture(charts.draw([("Act", Fraction(1)), ("Hit", Fraction(1, 4))]))
    certain, quarter = picture.patches(style.ACCENT)
    (rest,) = picture.patches(style.CARD, thickness=5)
    assert quarter.width == pytest.approx(certain.width / 4, abs=2)
    assert (rest.left, rest.right) == (quarter.right, certain.right)


def test_a_remote_chance_has_a_sliver_and_no_chance_has_none():
    picture = Picture(charts.draw([("Kill", Fraction(1, 100_000)), ("Maim", Fraction(0))]))
    (sliver,) = picture.patches(style.ACCENT)
    assert 2 <= sliver.width <= 4
    assert sliver.is_above(picture.text("Maim"))
