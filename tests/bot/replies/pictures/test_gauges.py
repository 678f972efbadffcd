"""Bars: meters with their thresholds, damage against its limit, and clocks."""

import pytest

from bot.replies.pictures import gauges, style
from bot.replies.pictures.style import DARK
from rules.core.vitals import Gauge, Threshold
from tests.support.pixels import Box, Picture, canvas

BAR = Box(100, 40, 400, 60)
REELING, DEAD = Threshold(5, "Reeling"), Threshold(-10, "Dead")


def bar_of(gauge):
    image = canvas(height=100)
    gauges.bar(image, BAR, gauge, DARK)
    return Picture(image)


def clock_of(value, most):
    image = canvas(height=100)
    gauges.clock(image, BAR, value, most, DARK)
    return Picture(image)


def damage(value, vitality):
    return Gauge("Total DMG", value, vitality, limit="Vitality")


def test_a_clock_lights_a_segment_for_each_point_from_the_left():
    picture = clock_of(2, 6)
    lit, dark = picture.patches(DARK.fire), picture.patches(DARK.card)
    assert [segment.left for segment in lit] == [100, 150]
    assert [segment.left for segment in dark] == [200, 250, 300, 350]


def test_a_clock_whose_segments_would_be_under_three_pixels_is_one_bar():
    assert len(clock_of(50, 100).patches(DARK.fire)) == 50
    assert clock_of(50, 101).patches(DARK.fire) == [BAR._replace(right=100 + 149)]  # 300 * 50/101


@pytest.mark.parametrize(("value", "pixels"), [(500, 150), (1000, 300), (1500, 300), (1, 3)])
def test_a_meter_is_filled_in_proportion_with_a_sliver_at_least_and_never_past_its_end(value, pixels):
    assert bar_of(Gauge("Health", value, 1000)).around(DARK.text) == BAR._replace(right=BAR.left + pixels)


@pytest.mark.parametrize("value", [0, -4])
def test_a_spent_meter_is_an_empty_track(value):
    assert bar_of(Gauge("Health", value, 20)).patches(DARK.card) == [BAR]


def test_a_meter_with_a_threshold_below_zero_starts_from_there():
    picture = bar_of(Gauge("Health", 12, 20, (REELING, DEAD)))
    # From −10 to 20, a point is 10 pixels.
    assert picture.around(DARK.text).right == BAR.left + 220
    assert [tick.x for tick in picture.patches(DARK.fire)] == [BAR.left, BAR.left + 150]


@pytest.mark.parametrize(("value", "is_red"), [(6, False), (5, True), (4, True)])
def test_a_meter_turns_red_at_its_first_threshold(value, is_red):
    picture = bar_of(Gauge("Health", value, 20, (REELING, DEAD)))
    assert bool(picture.around(DARK.blood)) is is_red
    assert bool(picture.around(DARK.text)) is not is_red


def test_a_full_meter_is_not_red_and_a_threshold_above_it_is_marked_at_its_end():
    picture = bar_of(Gauge("Health", 4, 4, (REELING,)))
    assert not picture.around(DARK.blood)
    assert picture.around(DARK.fire).x == BAR.right


def test_a_tick_stands_out_above_and_below_its_bar_with_a_gap_on_each_side():
    picture = bar_of(Gauge("Health", 20, 20, (REELING,)))
    tick = picture.around(DARK.fire)
    before, after = picture.patches(DARK.text)
    assert tick.top < BAR.top < BAR.bottom < tick.bottom
    assert before.right < tick.left < tick.right < after.left


def test_damage_has_a_red_segment_for_each_point_and_an_empty_one_for_each_to_go():
    picture = bar_of(damage(2, 6))
    assert (len(picture.patches(DARK.blood)), len(picture.patches(DARK.card))) == (2, 4)
    assert BAR.right - 4 <= picture.around(DARK.fire).right <= BAR.right


def test_damage_past_vitality_runs_on_beyond_the_tick():
    picture = bar_of(damage(6, 4))
    tick = picture.around(DARK.fire)
    assert [segment.is_left_of(tick) for segment in picture.patches(DARK.blood)] == [True] * 4 + [False] * 2


def test_damage_whose_segments_would_be_under_three_pixels_is_one_bar():
    assert len(bar_of(damage(50, 100)).patches(DARK.blood)) == 50
    assert bar_of(damage(50, 101)).patches(DARK.blood) == [BAR._replace(right=100 + 149)]  # 300 * 50/101


def test_a_thresholds_name_starts_at_its_tick():
    [[(start, name)]] = gauges.rows_of_names([(200, "5: Reeling")], 100, 400)
    assert name == "5: Reeling"
    assert 196 <= start <= 200


def test_names_at_the_ends_of_a_bar_stay_under_it():
    rows = gauges.rows_of_names([(400, "9: Hurt"), (100, "0: Out")], 100, 400)
    assert rows == [[(100, "0: Out"), (400 - style.width_of("9: Hurt", 22), "9: Hurt")]]


def test_a_name_that_would_touch_another_goes_on_the_next_row():
    end_of_the_first = 100 + style.width_of("0: Out", 22)
    assert len(gauges.rows_of_names([(100, "0: Out"), (end_of_the_first + 4, "5: Hurt")], 100, 400)) == 2
    assert len(gauges.rows_of_names([(100, "0: Out"), (end_of_the_first + 20, "5: Hurt")], 100, 400)) == 1


def test_a_name_longer_than_its_bar_is_cut_short():
    [[(_, name)]] = gauges.rows_of_names([(100, "0: Out of the fight until dawn tomorrow")], 100, 400)
    assert name.endswith("…")
    assert style.width_of(name, 22) <= 300


def test_a_gauge_has_its_name_and_figures_over_its_bar_and_its_thresholds_under():
    image = canvas()
    end = gauges.draw(image, Gauge("Health", 12, 20, (REELING, DEAD)), (100, 20), 500, DARK)
    picture = Picture(image)
    name, figures, track = (
        picture.text("Health"),
        picture.text("12/20"),
        picture.patches(DARK.card, thickness=5)[0],
    )
    assert name.is_level_with(figures)
    assert figures.right == pytest.approx(500, abs=3)
    assert figures.is_above(track)
    assert track.is_above(picture.text("−10: Dead"))
    assert picture.text("−10: Dead").is_left_of(picture.text("5: Reeling"))
    assert picture.drawn().bottom < end


@pytest.mark.parametrize("right", [390, 400])
def test_a_long_name_stops_short_of_a_gauges_figures(right):
    image = canvas()
    gauges.draw(image, Gauge("Willingness to fill in all the little bills", 12, 20), (100, 20), right, DARK)
    picture = Picture(image)
    assert picture.text("…").grown(8).is_left_of(picture.text("12/20"))
