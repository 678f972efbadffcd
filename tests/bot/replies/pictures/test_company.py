"""The picture of everyone at a table, with its clocks."""

from dataclasses import replace

import pytest

from bot.engine.cards import Card, Company
from bot.engine.maps import Hurt
from bot.replies.pictures import company
from bot.replies.pictures.style import DARK
from rules.core.steps import Pool
from rules.core.vitals import Gauge, Site, Vitals
from tests.support.pixels import Picture

HEALTH = Gauge("Health", 12, 20)
GRAZE, CUT = Site("Grazed", "head", 1), Site("Injured", "torso", 3)
LONG_NAME = "Erian Li Halan of Midian and of Kish and of all the lands between"
CONDITIONS = ("Prone", "Stunned", "Blinded", "Deafened", "Grappled", "Poisoned", "Frightened", "Slowed")
FEW, MANY = 1, 9


def erian(hurt=Hurt.NOT, words=(), **vitals):
    return Card("Erian", Vitals(**vitals), words, hurt)


def drawn(*cards, clocks=()):
    return Picture(company.draw(Company(cards, clocks)))


def first_of(count, card):
    """The rest of the company only make up its number."""
    return drawn(card, *[Card("Lys", Vitals(), ("Aiming",), Hurt.NOT)] * (count - 1))


def bars(picture, ink=DARK.text):
    return [patch for patch in picture.patches(ink, thickness=7) if patch.width > 20]


def test_eight_stand_two_to_a_row_each_with_a_figure_before_their_name():
    picture = drawn(*[erian()] * 8)
    names = picture.texts("Erian")
    assert (len({name.left for name in names}), len({name.top for name in names}), len(names)) == (2, 4, 8)
    for name in names:
        before_it = name._replace(left=name.left - 96, right=name.left - 4, bottom=name.top + 140)
        assert picture.drawn(before_it).height > 100
        assert picture.drawn(before_it).grown(8).is_left_of(name)
    assert picture.box.holds(picture.drawn().grown(8))


def test_nine_stand_three_to_a_row_with_no_figures():
    picture = drawn(*[erian()] * 9)
    names = picture.texts("Erian")
    assert (len({name.left for name in names}), len({name.top for name in names}), len(names)) == (3, 3, 9)
    assert picture.patches(DARK.body, thickness=7) == []


@pytest.mark.parametrize("count", [FEW, MANY])
def test_a_meter_has_its_bar_under_the_name_then_its_figures_then_any_conditions(count):
    picture = first_of(count, erian(Hurt.SOME, ("Prone",), gauges=(HEALTH,)))
    (bar,) = bars(picture)
    assert picture.text("Erian").is_above(bar)
    assert bar.is_above(picture.text("Health 12/20"))
    assert picture.text("Health 12/20").is_above(picture.text("Prone"))
    assert "Hurt" not in picture


@pytest.mark.parametrize("count", [FEW, MANY])
def test_a_bar_stands_in_for_how_someone_looks(count):
    assert "Hurt" not in first_of(count, erian(Hurt.SOME, gauges=(HEALTH,)))


@pytest.mark.parametrize("count", [2, MANY])
def test_long_names_and_conditions_stay_in_their_own_column(count):
    picture = first_of(count, replace(erian(words=CONDITIONS), name=LONG_NAME))
    end_of_the_name, end_of_the_conditions = picture.texts("…")
    neighbour = picture.texts("Lys")[0]
    assert end_of_the_name.grown(8).is_left_of(neighbour)
    assert end_of_the_conditions.grown(8).is_left_of(neighbour)
    assert picture.text("Prone").is_above(end_of_the_conditions)


@pytest.mark.parametrize("count", [2, MANY])
def test_full_bars_reach_neither_each_other_nor_the_edge(count):
    picture = drawn(*[erian(gauges=(Gauge("Health", 20, 20),))] * count)
    assert len(bars(picture)) == count
    assert all(picture.box.holds(bar.grown(8)) for bar in bars(picture))


@pytest.mark.parametrize("count", [FEW, MANY])
def test_the_name_of_someone_who_is_down_is_dimmed(count):
    up, down = first_of(count, erian(Hurt.BADLY)), first_of(count, erian(Hurt.DOWN))
    assert down.brightness(down.text("Erian")) < up.brightness(up.text("Erian")) - 10


@pytest.mark.parametrize("count", [FEW, MANY])
def test_the_dead_have_no_bar(count):
    picture = first_of(count, erian(Hurt.DEAD, gauges=(HEALTH,)))
    assert picture.text("Erian").is_above(picture.text("Dead"))
    assert bars(picture) == []
    assert "Health" not in picture


@pytest.mark.parametrize("count", [FEW, MANY])
def test_with_no_figures_someone_is_known_by_their_gravest_wound_until_they_are_down(count):
    up, down = (first_of(count, erian(hurt, wounds=(GRAZE, CUT))) for hurt in (Hurt.BADLY, Hurt.DOWN))
    assert ("Injured" in up, "Grazed" in up) == (True, False)
    assert ("Down" in down, "Injured" in down) == (True, False)


def test_one_bleeding_wound_among_others_is_told_before_the_conditions():
    assert "Bleeding · Prone" in drawn(erian(words=("Prone",), wounds=(GRAZE, CUT._replace(bleeds=True))))
    assert "Bleeding" not in drawn(erian(words=("Prone",), wounds=(GRAZE, CUT)))


def test_in_a_large_company_no_damage_is_a_word_and_not_an_empty_bar():
    no_damage = Gauge("Total DMG", 0, 6, limit="Vitality")
    picture = first_of(MANY, erian(gauges=(no_damage,), figures=(("Pain", "0"),)))
    assert "Unhurt" in picture
    assert "DMG" not in picture


def test_in_a_large_company_a_wound_is_told_with_the_conditions_unless_they_are_down():
    assert "Injured · Prone" in first_of(MANY, erian(Hurt.SOME, ("Prone",), wounds=(CUT,)))
    down = first_of(MANY, erian(Hurt.DOWN, ("Prone",), wounds=(CUT,)))
    assert ("Prone" in down, "Down" in down, "Injured" in down) == (True, False, False)


def test_in_a_large_company_conditions_stand_in_for_being_unhurt():
    assert "Unhurt" not in first_of(MANY, erian(words=("Prone",)))


def test_clocks_come_under_everyone_each_with_its_name_and_count_over_its_segments():
    picture = drawn(erian(), clocks=(Pool("Alarm", 1, 4), Pool("Ritual", 3, 3)))
    alarm, *ritual = bars(picture, DARK.fire)
    assert len(ritual) == 3
    assert picture.text("Unhurt").is_above(picture.text("Alarm"))
    assert picture.text("Alarm").is_level_with(picture.text("1/4"))
    assert picture.text("Alarm").is_above(alarm)
    assert alarm.is_above(picture.text("Ritual"))
    assert picture.text("3/3").right == pytest.approx(ritual[-1].right, abs=8)
    assert picture.box.holds(picture.drawn().grown(10))


def test_a_clocks_long_name_stops_short_of_its_count():
    picture = drawn(erian(), clocks=(Pool(LONG_NAME, 1, 4),))
    assert picture.text("…").grown(8).is_left_of(picture.text("1/4"))
