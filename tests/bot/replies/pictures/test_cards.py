"""The picture of one character: what is written beside the figure, and where."""

from itertools import pairwise

import pytest

from bot.engine.cards import Card
from bot.engine.maps import Hurt
from bot.replies.pictures import cards, figures
from bot.replies.pictures.style import DARK
from rules.core.vitals import Gauge, Site, Threshold, Vitals
from tests.support.pixels import Box, Picture

YELLOW, BLOOD, GREEN = "#ffe066", "#ff5a6a", "#4cc47a"
BESIDE_THE_FIGURE = 280
CONDITIONS = ("Prone", "Stunned", "Blinded", "Deafened", "Grappled", "Poisoned", "Frightened", "Slowed")


def card_of(words=(), **vitals):
    return Picture(cards.draw(Card("Erian", Vitals(**vitals), words, Hurt.NOT)))


def right_side(picture):
    return picture.box._replace(left=BESIDE_THE_FIGURE)


def has_a_margin(picture):
    return picture.box.holds(picture.drawn().grown(8))


def is_in_order(boxes):
    return all(upper.is_above(lower) for upper, lower in pairwise(boxes))


def test_with_nothing_to_tell_a_card_is_the_whole_figure_alone():
    picture = card_of()
    assert picture.drawn().height == pytest.approx(figures.HEIGHT, abs=15)
    assert has_a_margin(picture)
    assert not picture.drawn(right_side(picture))
    assert picture.patches(DARK.card, right_side(picture)) == []
    assert "R" not in picture


@pytest.mark.parametrize("vitals", [{"wounds": (Site("Hurt", "head", 2),)}, {"lost": ("left arm",)}])
def test_a_wounded_figures_right_and_left_are_marked_by_its_feet(vitals):
    picture = card_of(**vitals)
    right, left = picture.text("R"), picture.texts("L")[-1]
    legs = picture.drawn(Box(0, right.top - 40, BESIDE_THE_FIGURE, right.top - 10))
    assert right.is_level_with(left)
    assert right.is_left_of(legs)
    assert legs.is_left_of(left)
    assert left.right < BESIDE_THE_FIGURE


def test_conditions_come_first_and_then_gauges_figures_lost_limbs_and_wounds():
    picture = card_of(
        ("Prone", "Stunned"),
        gauges=(Gauge("Health", 12, 20),),
        figures=(("Pain", "37"),),
        lost=("left arm",),
        wounds=(Site("Injured", "head", 3),),
    )
    assert is_in_order(
        [picture.text(text) for text in ("Prone · Stunned", "Health", "Pain", "Lost", "Injured")]
    )
    assert picture.text("Pain").is_level_with(picture.text("37"))
    assert picture.text("Lost").is_level_with(picture.text("left arm"))
    assert picture.text("37").right == pytest.approx(picture.text("12/20").right, abs=3)


def test_conditions_take_two_lines_and_then_are_cut_short():
    picture = card_of(CONDITIONS)
    assert picture.text("Prone · Stunned · Blinded").is_above(picture.text("Deafened · Grappled"))
    assert picture.text("Deafened").is_above(picture.text("…").moved(0, 12))
    assert "Slowed" not in picture
    assert has_a_margin(picture)


def test_a_listed_wound_has_its_disc_then_its_level_then_its_location():
    picture = card_of(wounds=(Site("Hurt", "head", 2),))
    (disc,) = picture.patches(YELLOW, right_side(picture), thickness=5)
    level, location = picture.text("Hurt"), picture.text("head")
    assert disc.is_level_with(level)
    assert disc.is_left_of(level)
    assert level.grown(4).is_left_of(location)
    assert level.bottom == pytest.approx(location.bottom, abs=1)
    assert disc.width > 25


def test_a_rule_parts_the_wounds_from_what_is_above_them():
    picture = card_of(figures=(("Pain", "2"),), wounds=(Site("Hurt", "head", 2),))
    pain, wound = picture.text("Pain"), picture.text("Hurt")
    between = right_side(picture)._replace(top=pain.bottom + 4, bottom=wound.top - 6)
    assert picture.around(DARK.card, between).width > 350


def test_a_long_location_is_cut_short_at_the_margin():
    picture = card_of(wounds=(Site("Hurt", "little finger of the third left forelimb", 2),))
    assert "little finger" in picture
    assert picture.box.holds(picture.text("…").grown(20))


def test_a_wounds_badges_are_explained_under_its_level():
    picture = card_of(wounds=(Site("Hurt", "head", 2, bleeds=True, is_treated=True),))
    drop = picture.patches(BLOOD, right_side(picture), thickness=5)[0]
    cross = picture.patches(GREEN, right_side(picture), thickness=3)[0]
    row = [drop, picture.text("bleeding"), cross, picture.text("treated")]
    assert all(first.grown(4).is_left_of(second) for first, second in pairwise(row))
    assert all(picture.text("Hurt").is_above(box) for box in row)
    assert all(box.top < cross.y < box.bottom for box in row)
    assert picture.patches(YELLOW, right_side(picture), thickness=5)[0].is_left_of(drop)


def test_three_badges_leave_no_room_for_their_words():
    picture = card_of(wounds=(Site("Hurt", "head", 2, bleeds=True, burns=True, is_treated=True),))
    assert picture.patches(GREEN, right_side(picture), thickness=5)
    assert "bleeding" not in picture


def test_a_wound_with_no_badges_takes_less_room_than_one_with():
    plain, bleeding = Site("Maimed", "head", 4), Site("Injured", "torso", 3, bleeds=True)
    picture = card_of(wounds=(plain, bleeding, Site("Hurt", "torso", 2)))
    first, second, third = (picture.text(level).top for level in ("Maimed", "Injured", "Hurt"))
    assert second - first < third - second


def test_four_wounds_are_all_listed():
    picture = card_of(wounds=(Site("Hurt", "torso", 2),) * 4)
    assert len(picture.texts("Hurt")) == 4
    assert "more" not in picture


def test_of_more_than_four_wounds_the_lightest_are_only_counted():
    picture = card_of(wounds=(Site("Grazed", "head", 1),) * 2 + (Site("Hurt", "torso", 2),) * 4)
    last, count = picture.texts("Hurt")[-1], picture.text("and 2 more")
    assert "Grazed" not in picture
    assert last.is_above(count)
    assert count.left == pytest.approx(last.left, abs=3)


def test_a_card_grows_to_hold_all_that_it_tells():
    thresholds = tuple(Threshold(at, "Close to the very end") for at in range(3))
    picture = card_of(
        CONDITIONS,
        gauges=(Gauge("Health", 12, 20, thresholds),),
        figures=(("Pain", "2"), ("Bleed test", "8")),
        lost=("left arm", "left leg"),
        wounds=(Site("Hurt", "torso", 2, bleeds=True),) * 5,
    )
    assert 8 <= picture.box.bottom - picture.text("and 1 more").bottom <= 40


def test_a_card_is_no_taller_than_it_needs_to_be():
    four_plain_wounds = card_of(wounds=(Site("Hurt", "torso", 2),) * 4, figures=(("Pain", "2"),) * 2)
    assert four_plain_wounds.box == card_of().box
