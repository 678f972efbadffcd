"""Where a map's dots and cards go."""

import random
from itertools import combinations, pairwise
from math import dist

import pytest

from bot.replies.pictures import map_layout
from rules.core.ground import Spot
from tests.support.pixels import Box

SMALL = (100, 72)


def in_a_line(count):
    return [Spot(10 * place) for place in range(count)]


def arranged(spots, sizes=None, places=None):
    """The layout, and a box for each card."""
    sizes = sizes or [SMALL] * len(spots)
    layout = map_layout.arrange(spots, sizes, len(spots) if places is None else places)
    corners_and_sizes = zip(layout.corners, sizes, strict=True)
    return layout, [Box(x, y, x + width, y + height) for (x, y), (width, height) in corners_and_sizes]


def runs_down(layout):
    (first_x, first_y), (last_x, last_y) = layout.dots[0], layout.dots[-1]
    return abs(last_y - first_y) > abs(last_x - first_x)


def end_of_stem(dot, card):
    return map_layout.nearest_point(dot, (card.left, card.top), (card.width, card.height))


def hidden_stems(layout, cards):
    """How many lines from a dot to its card pass well behind another card."""
    hidden = 0
    for (x, y), card in zip(layout.dots, cards, strict=True):
        to_x, to_y = end_of_stem((x, y), card)
        points = [(x + (to_x - x) * step / 30, y + (to_y - y) * step / 30) for step in range(30)]
        others = [other.grown(-6) for other in cards if other != card]
        hidden += any(other.holds(Box(*point, *point)) for other in others for point in points)
    return hidden


def stems(layout, cards):
    return [dist(dot, end_of_stem(dot, card)) for dot, card in zip(layout.dots, cards, strict=True)]


def skirmish(case, count):
    chance = random.Random(case)
    spots = [Spot(chance.uniform(0, 40), chance.uniform(0, 40)) for _ in range(count)]
    return spots, [(chance.randint(90, 240), chance.choice([72, 134, 196])) for _ in spots]


@pytest.mark.parametrize(
    ("spots", "places", "is_turned"), [(4, 4, False), (5, 5, True), (8, 4, False), (9, 2, True)]
)
def test_a_line_runs_down_the_page_with_over_four_places_or_eight_spots(spots, places, is_turned):
    layout, _ = arranged(in_a_line(spots), places=places)
    assert runs_down(layout) is is_turned
    assert layout.dots == sorted(layout.dots)


@pytest.mark.parametrize(("breadth", "is_turned"), [(10, False), (9.9, True)])
def test_a_crowded_plane_is_turned_only_if_it_is_over_four_times_as_long_as_broad(breadth, is_turned):
    spots = in_a_line(5)
    spots[2] = Spot(20, breadth)
    layout, _ = arranged(spots)
    assert runs_down(layout) is is_turned
    assert not map_layout.is_a_line(layout.dots)


def test_north_is_up_and_east_is_right_with_the_whole_in_the_middle():
    layout, _ = arranged([Spot(100, 100), Spot(110, 130)])
    (west, south), (east, north) = layout.dots
    assert south - north == pytest.approx(3 * (east - west), abs=3)
    assert west < east
    assert west + east == pytest.approx(720, abs=1)


@pytest.mark.parametrize("width", [100, 328])
def test_cards_take_turns_on_the_two_sides_of_a_long_line_level_with_their_dots(width):
    layout, cards = arranged(in_a_line(5), [(width, 72)] * 5)
    assert [card.right < 360 for card in cards] == [True, False, True, False, True]
    assert [card.left > 360 for card in cards] == [False, True, False, True, False]
    assert [card.y for card in cards] == [y for _, y in layout.dots]


@pytest.mark.parametrize("metres", [(0, 1, 2, 3, 4, 100), (0, 96, 97, 98, 99, 100)])
def test_cards_that_crowd_one_end_of_a_long_line_keep_their_order_and_do_not_lengthen_the_page(metres):
    layout, cards = arranged([Spot(each) for each in metres], [(200, 200)] * 6)
    for side in (cards[::2], cards[1::2]):
        assert all(upper.grown(6).is_above(lower) for upper, lower in pairwise(side))
    assert layout.height <= 3 * 200 + 4 * 12  # Three cards, with a gap round each.
    assert layout.dots[-1][1] - layout.dots[0][1] > 0.75 * layout.height


@pytest.mark.parametrize(
    ("dot", "nearest"),
    [
        ((150, 20), (150, 200)),
        ((150, 400), (150, 260)),
        ((20, 230), (100, 230)),
        ((400, 230), (220, 230)),
        # A stem keeps 10 pixels clear of a rounded corner.
        ((100, 20), (110, 200)),
        ((220, 400), (210, 260)),
        ((20, 20), (100, 210)),
        ((400, 400), (220, 250)),
    ],
)
def test_a_stem_meets_its_card_at_the_nearest_straight_edge(dot, nearest):
    assert map_layout.nearest_point(dot, (100, 200), (120, 60)) == nearest


@pytest.mark.parametrize(
    ("dots", "is_a_line"), [([(1, 5), (9, 5)], True), ([(5, 1), (5, 9)], True), ([(1, 1), (9, 5)], False)]
)
def test_dots_are_a_line_if_they_share_a_row_or_a_column(dots, is_a_line):
    assert map_layout.is_a_line(dots) is is_a_line


@pytest.mark.parametrize("spots", [in_a_line(2), in_a_line(4), [Spot(0, 0), Spot(0, 10), Spot(0, 20)]])
@pytest.mark.parametrize("size", [SMALL, (60, 160), (200, 40)])
def test_cards_stand_close_to_their_dots_and_clear_of_the_line(spots, size):
    layout, cards = arranged(spots, [size] * len(spots))
    line = Box(*min(layout.dots), *max(layout.dots)).grown(9)
    assert not any(card.overlaps(line) for card in cards)
    assert max(stems(layout, cards)) <= 30


def test_a_lone_card_is_centred_on_its_dot_and_the_page_is_cut_to_them():
    layout, (card,) = arranged([Spot(0)], [(240, 72)])
    ((x, y),) = layout.dots
    assert card.x == pytest.approx(x, abs=6)
    assert Box(0, 0, 720, layout.height).holds(Box(x, y, x, y).grown(20))
    assert layout.height < 72 + 80


def test_a_small_plane_fills_the_page_and_is_no_taller_than_it_is_wide():
    layout, _ = arranged([Spot(0, 0), Spot(5, 10)])
    (_, south), (_, north) = layout.dots
    assert south - north > 300
    assert layout.height < 560


@pytest.mark.parametrize("case", range(10))
def test_in_a_skirmish_each_card_is_near_its_dot_with_its_stem_in_sight(case):
    layout, cards = arranged(*skirmish(case, 7))
    assert hidden_stems(layout, cards) == 0
    assert max(stems(layout, cards)) <= 110
    assert not any(one.grown(6).overlaps(other) for one, other in combinations(cards, 2))
    assert all(Box(0, 0, 720, layout.height).holds(card) for card in cards)


def test_in_a_huddle_far_from_one_other_a_stem_is_seldom_hidden():
    hidden = 0
    for case in range(20):
        spots, sizes = skirmish(case, 3)
        layout, cards = arranged([*spots, Spot(200, 200)], [*sizes, SMALL])
        hidden += hidden_stems(layout, cards)
    assert hidden <= 2  # Of 80. Only a few layouts are tried, so there may be no clear one among them.


@pytest.mark.parametrize("case", range(3))
def test_a_sparse_map_is_not_stretched_for_nothing(case):
    spots, _ = skirmish(case, 4)
    layout, _ = arranged(spots)
    assert layout.height < 560
