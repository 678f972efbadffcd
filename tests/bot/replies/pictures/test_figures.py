"""The figure of a character, and the marks on it."""

from itertools import pairwise

import pytest
from PIL import Image

from bot.engine.cards import Card
from bot.engine.maps import Hurt
from bot.replies.pictures import figures
from bot.replies.pictures.style import DARK
from rules.core.vitals import Gauge, Site, Vitals
from tests.support.pixels import Box, Picture, canvas

FRAME = Box(30, 20, 30 + figures.WIDTH, 20 + figures.HEIGHT)
# The figure faces the reader.
PARTS = {
    "head": Box(90, 0, 160, 78),
    "torso": Box(86, 80, 164, 218),
    "right arm": Box(0, 80, 86, 250),
    "left arm": Box(164, 80, 250, 250),
    "right leg": Box(60, 220, 125, 400),
    "left leg": Box(125, 220, 190, 400),
}
WHITE, YELLOW, ORANGE = "#ffffff", "#ffe066", "#ff9838"  # The discs of the three lightest levels.
BADGES = {"bleeds": "#ff5a6a", "burns": DARK.fire, "is_broken": DARK.text, "is_treated": "#4cc47a"}


def part(name):
    return PARTS[name].moved(FRAME.left, FRAME.top)


def figure(hurt=Hurt.NOT, scale=1, **vitals):
    image = canvas(320, 440)
    figures.draw(image, Card("Erian", Vitals(**vitals), (), hurt), (FRAME.left, FRAME.top), DARK, scale)
    return Picture(image)


def alone(mark, ground=DARK.body):
    image = Image.new("RGB", (80, 80), ground)
    figures.put(image, mark, (40, 40))
    return Picture(image)


def share_emptied(picture):
    """How far down the figure its first thick part is."""
    highest = min(patch.top for patch in picture.patches(DARK.body, thickness=15))
    return (highest - FRAME.top) / FRAME.height


def test_an_unhurt_figure_has_a_solid_head_torso_and_limbs():
    picture = figure()
    for name in PARTS:
        assert picture.colour_at(part(name).x, part(name).y) == DARK.body, name
    assert FRAME.holds(picture.drawn())


def test_a_lost_leg_is_a_stump_and_dots_down_to_where_its_foot_was():
    whole, maimed = figure(), figure(lost=("left leg",))
    below_the_hips = part("left leg")._replace(top=part("left leg").top + 1)
    stump, *dots = maimed.patches(DARK.body, below_the_hips)
    leg = whole.around(DARK.body, below_the_hips)
    assert stump.width > 30
    assert len(dots) >= 5
    assert all(leg.holds(dot) and dot.width < 10 for dot in dots)
    assert all(upper.x <= lower.x for upper, lower in pairwise(dots))
    assert dots[-1].y == pytest.approx(leg.bottom, abs=20)
    assert maimed.patches(DARK.body, part("right leg")) == whole.patches(DARK.body, part("right leg"))


def test_the_dead_are_drawn_dim():
    picture = figure(Hurt.DEAD)
    assert picture.colour_at(part("torso").x, part("torso").y) == DARK.card
    assert not picture.around(DARK.body)


@pytest.mark.parametrize(("left", "emptied"), [(20, 0), (25, 0), (12, 0.4), (5, 0.75)])
def test_a_figure_empties_from_the_top_with_its_meter(left, emptied):
    assert share_emptied(figure(gauges=(Gauge("Health", left, 20),))) == pytest.approx(emptied, abs=0.03)


def test_a_spent_meter_leaves_only_the_outline():
    picture = figure(gauges=(Gauge("Health", -5, 20),))
    assert picture.patches(DARK.body, thickness=15) == []
    assert picture.drawn() == figure().drawn()


def test_with_no_figures_to_go_by_the_badly_hurt_are_emptier_than_the_hurt():
    assert 0.2 < share_emptied(figure(Hurt.SOME)) < 0.5 < share_emptied(figure(Hurt.BADLY))


@pytest.mark.parametrize(
    "vitals",
    [
        {"gauges": (Gauge("Total DMG", 1, 4, limit="Vitality"),)},
        {"gauges": (Gauge("Health", 0, 0),)},
        {"wounds": (Site("Hurt", "left leg", 2),)},
    ],
)
def test_a_figure_stays_full_where_harm_is_not_points_lost(vitals):
    assert share_emptied(figure(Hurt.BADLY, **vitals)) < 0.05


@pytest.mark.parametrize("location", PARTS)
def test_a_wound_is_marked_where_it_landed(location):
    picture = figure(wounds=(Site("Hurt", location, 2),))
    (disc,) = picture.patches(YELLOW)
    assert part(location).holds(disc)


def test_a_wound_in_a_part_that_the_figure_lacks_is_marked_on_the_torso():
    assert part("torso").holds(figure(wounds=(Site("Hurt", "tail", 2),)).around(YELLOW))


@pytest.mark.parametrize("scale", [1, 0.33])
def test_a_graver_wound_is_larger(scale):
    picture = figure(scale=scale, wounds=(Site("Hurt", "left leg", 2), Site("Injured", "head", 3)))
    assert picture.around(YELLOW).width < picture.around(ORANGE).width


def test_a_disc_has_a_red_rim_and_a_dark_gap_round_that():
    picture = alone(figures.wound_mark(0, 2, DARK, 19))
    face, rim, gap = (picture.around(colour) for colour in (YELLOW, DARK.blood, DARK.ground))
    assert rim.holds(face.grown(1))
    assert gap.holds(rim.grown(1))
    assert (rim.x, rim.y, rim.width) == pytest.approx((40, 40, 38), abs=2)


@pytest.mark.parametrize("number", [1, 9, 10, 20])
def test_a_wounds_number_fits_on_its_disc(number):
    picture = alone(figures.wound_mark(number, 2, DARK, 19))
    assert picture.around(YELLOW).holds(picture.around("#1e1f22").grown(3))


def test_a_wound_with_no_number_has_a_blank_disc():
    assert not alone(figures.wound_mark(0, 2, DARK, 19)).around("#1e1f22")


@pytest.mark.parametrize("state", BADGES)
def test_a_wound_has_only_the_badge_for_its_state_at_the_edge_of_its_disc(state):
    disc = figure(wounds=(Site("Hurt", "torso", 2),)).around(YELLOW)
    picture = figure(wounds=(Site("Hurt", "torso", 2, **{state: True}),))
    assert [name for name, colour in BADGES.items() if picture.around(colour)] == [state]
    assert disc.grown(22).holds(picture.around(BADGES[state]))


def test_blood_drips_below_a_wound_and_flame_rises_above_it():
    disc = figure(wounds=(Site("Hurt", "torso", 2),)).around(YELLOW)
    picture = figure(wounds=(Site("Hurt", "torso", 2, bleeds=True, burns=True),))
    assert picture.around(BADGES["burns"]).y < disc.y < picture.around(BADGES["bleeds"]).y


def test_a_badge_has_a_dark_ground_so_that_it_shows_on_anything():
    picture = alone(figures.icon("treated", DARK))
    assert picture.around(DARK.ground).holds(picture.around(BADGES["is_treated"]).grown(2))


def test_the_badge_for_treatment_is_an_even_cross():
    cross = alone(figures.icon("treated", DARK)).around(BADGES["is_treated"])
    assert cross.width == cross.height > 15


def test_the_badge_for_bleeding_is_a_drop_with_its_point_up():
    picture = alone(figures.icon("bleeding", DARK))
    drop = picture.around(BADGES["bleeds"])
    tip = picture.around(BADGES["bleeds"], drop._replace(bottom=drop.top + 4))
    assert drop.height > 1.4 * drop.width
    assert tip.width < drop.width / 2


def test_the_badge_for_a_break_is_two_halves_of_a_bone():
    lower, upper = sorted(alone(figures.icon("broken", DARK)).patches(DARK.text))
    assert min(lower.width, lower.height, upper.width, upper.height) >= 10


def test_two_wounds_in_a_limb_have_a_disc_each_with_the_graver_above():
    picture = figure(wounds=(Site("Hurt", "left leg", 2), Site("Injured", "left leg", 3)))
    assert picture.around(ORANGE).is_above(picture.around(YELLOW))
    assert not picture.around(DARK.text)


def test_wounds_with_no_room_of_their_own_are_counted_under_the_last_disc():
    grazes = (Site("Grazed", "left leg", 1),) * 2
    picture = figure(wounds=(*grazes, Site("Hurt", "left leg", 2), Site("Injured", "left leg", 3)))
    last, count = picture.around(YELLOW), picture.around(DARK.text)
    assert not picture.around(WHITE)
    assert last.is_above(count)
    assert count.x == pytest.approx(last.x, abs=8)


def test_the_count_is_of_the_wounds_that_have_no_disc():
    # Where an arm is lost, nothing is behind the count.
    picture = figure(wounds=(Site("Hurt", "left arm", 2),) * 5, lost=("left arm",))
    assert "+3" in picture


def test_a_shared_disc_bleeds_if_any_of_its_wounds_does_and_is_treated_only_if_all_are():
    treated, bleeding = Site("Injured", "head", 3, is_treated=True), Site("Hurt", "head", 2, bleeds=True)
    picture = figure(wounds=(treated, bleeding))
    assert picture.around(BADGES["bleeds"])
    assert not picture.around(BADGES["is_treated"])
    assert figure(wounds=(treated, treated)).around(BADGES["is_treated"])


def test_a_small_figure_has_discs_with_no_badges():
    picture = figure(scale=0.33, wounds=(Site("Injured", "torso", 3, bleeds=True),))
    assert picture.around(ORANGE)
    assert not picture.around(BADGES["bleeds"])


@pytest.mark.parametrize("state", ["bleeds", "burns"])
def test_a_wound_that_bleeds_or_burns_comes_before_others_of_its_level_but_after_a_graver(state):
    quiet, urgent, grave = (
        Site("Hurt", "head", 2),
        Site("Hurt", "torso", 2, **{state: True}),
        Site("Injured", "head", 3),
    )
    card = Card("Erian", Vitals(wounds=(quiet, urgent, grave)), (), Hurt.SOME)
    assert figures.gravest_first(card) == [grave, urgent, quiet]
