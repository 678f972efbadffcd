"""What is drawn on a map: its cards, its line, its scale and its key."""

from itertools import pairwise

import pytest

from bot.engine.maps import Hurt, Map, Station, Token
from bot.replies.pictures import maps, style
from rules.core.ground import Spot
from tests.support.pixels import Box, Picture

BLUE, ORANGE, RED = "#8ec5ff", "#ffb45e", "#c4162a"


def fighter(name="Erian", side=0, hurt=Hurt.NOT, *, has_the_turn=False):
    return Token("", name, side, hurt, has_the_turn)


def gate(*fighters, cover=0, name="Gate"):
    return Station(Spot(0), name, cover, fighters)


def drawn(*stations):
    return Picture(maps.draw(Map(stations, ("party", "foes", "Beasts"))))


def cards_on(picture):
    return [patch for patch in picture.patches(style.CARD, thickness=3) if patch.width > 30]


def dots_on(picture):
    return sorted(picture.patches(style.TEXT, thickness=7))


def test_a_card_holds_its_name_then_its_metres_then_a_row_for_each_fighter():
    picture = drawn(gate(fighter("Erian"), fighter("Guardsman", side=1)))
    (card,) = cards_on(picture)
    circle, square = picture.around(BLUE, card), picture.around(ORANGE, card)
    rows = [picture.text("Gate"), picture.text("0 m"), circle, square]
    assert all(upper.is_above(lower) for upper, lower in pairwise(rows))
    for token, name in [(circle, picture.text("Erian")), (square, picture.text("Guardsman"))]:
        assert token.is_level_with(name)
        assert token.grown(10).is_left_of(name)
        assert card.holds(name.grown(6))
    assert all(card.holds(row.grown(6)) for row in rows)
    assert circle.width > 40


@pytest.mark.parametrize(("count", "names"), [(8, 8), (9, 0)])
def test_up_to_eight_fighters_are_named(count, names):
    assert len(drawn(gate(*[fighter()] * count)).texts("Erian")) == names


@pytest.mark.parametrize(("count", "rows"), [(9, [5, 4]), (20, [5, 5, 5, 5]), (21, [10, 10, 1])])
def test_a_crowd_stands_five_to_a_row_and_over_twenty_stand_ten(count, rows):
    picture = drawn(gate(*[fighter()] * count))
    (card,) = cards_on(picture)
    tops = [token.top for token in picture.patches(BLUE, card)]
    assert [tops.count(top) for top in sorted(set(tops))] == rows
    assert card.holds(picture.around(BLUE, card).grown(6))


def test_cover_is_named_and_is_a_wall_that_is_thicker_if_it_is_heavy():
    walls = []
    for cover, remark in enumerate(["0 m", "0 m, cover", "0 m, heavy cover"]):
        picture = drawn(gate(cover=cover))
        (card,) = cards_on(picture)
        assert card.holds(picture.text(remark))
        beside_it = Box(card.left - 10, int(card.y), card.left + 1, int(card.y) + 1)
        walls.append(sum(wall.width for wall in picture.patches(style.MUTED, beside_it)))
    assert 0 == walls[0] < walls[1] < walls[2]


@pytest.mark.parametrize(("count", "is_measured"), [(12, True), (13, False)])
def test_on_a_plane_up_to_twelve_cards_give_their_metres(count, is_measured):
    others = [Station(Spot(10 * (place % 4), 10 * (place // 4)), "X", 0, ()) for place in range(count - 1)]
    picture = drawn(*others, Station(Spot(35, 25), "X", 0, ()))
    assert ("35/25 m" in picture) is is_measured


def test_on_a_line_every_card_gives_its_metres():
    assert "84 m" in drawn(*[Station(Spot(7 * place), "X", 0, ()) for place in range(13)])


def test_a_line_joins_its_dots_and_a_places_dot_is_the_larger():
    picture = drawn(gate(), Station(Spot(40), "", 0, (fighter(),)))
    place, in_the_open = dots_on(picture)
    assert place.width > in_the_open.width
    between = Box(place.right + 10, place.top, in_the_open.left - 10, place.bottom)
    assert picture.around(style.RULE, between).width == between.width


def test_a_stem_joins_a_dot_to_its_card():
    picture = drawn(gate(name="The Old North Gate"))
    (card,), (dot,) = cards_on(picture), dots_on(picture)
    edge = card.bottom + 1 if card.is_above(dot) else card.top - 2
    assert picture.colour_at(dot.x, edge) == style.TEXT


# The two dots are 500 pixels apart, and the bar may take 240.
@pytest.mark.parametrize(("apart", "bar"), [(30, 10), (45, 20), (12, 5), (1, 0.2), (1500, 500)])
def test_the_scale_is_the_longest_round_length_that_fits_in_a_third_of_the_width(apart, bar):
    picture = drawn(gate(), Station(Spot(apart), "Tower", 0, ()))
    first, second = dots_on(picture)
    label = picture.texts(f"{bar} m")[-1]
    scale = picture.around(style.MUTED, Box(0, label.top - 6, label.left - 4, label.bottom + 6))
    assert scale.width == pytest.approx((second.x - first.x) * bar / apart, abs=4)
    assert all(box.is_above(scale) for box in [*cards_on(picture), first])


def test_the_scale_is_a_level_bar_with_a_post_at_each_end():
    picture = drawn(gate(), Station(Spot(35), "Tower", 0, ()))
    label = picture.text("10 m")
    scale = picture.around(style.MUTED, Box(0, label.top - 6, label.left - 4, label.bottom + 6))
    posts = picture.patches(style.MUTED, scale._replace(bottom=scale.bottom - 4))
    assert [post.width for post in posts] == [3, 3]
    assert picture.patches(style.MUTED, scale._replace(top=scale.bottom - 2))[0].width > scale.width - 4


def test_the_key_has_only_the_marks_that_the_map_uses():
    picture = drawn(gate(fighter(side=1)))
    assert [word for word in ("party", "foes", "to act", "hurt", "down", "dead") if word in picture] == ["foes"]


def test_each_mark_in_the_key_comes_just_before_its_meaning():
    picture = drawn(gate(fighter(has_the_turn=True), fighter(side=1, hurt=Hurt.BADLY)))
    (card,) = cards_on(picture)
    for meaning, colour in [("party", BLUE), ("foes", ORANGE), ("to act", "white"), ("badly hurt", RED)]:
        words = picture.text(meaning)
        mark = picture.around(
            colour, Box(max(0, words.left - 42), words.top - 12, words.left, words.bottom + 12)
        )
        assert mark.width >= 20, meaning
        assert mark.is_level_with(words)
        assert card.is_above(mark)
    assert picture.box.holds(picture.drawn().grown(6))


def test_a_long_key_goes_on_to_a_second_line():
    everyone = [fighter(side=hurt % 3, hurt=hurt, has_the_turn=hurt is Hurt.NOT) for hurt in Hurt]
    picture = drawn(gate(*everyone), Station(Spot(35), "Tower", 0, ()))
    assert picture.text("10 m").is_above(picture.text("party"))
    assert picture.text("party").is_level_with(picture.text("to act"))
    assert picture.text("party").is_above(picture.text("badly hurt"))
    assert picture.text("badly hurt").is_left_of(picture.text("dead"))
    assert picture.box.holds(picture.drawn().grown(6))
