"""A counter never turns into a thing that has stats."""

import pytest

from bot.engine.records import Props
from bot.features.kit import items, purses
from rules import Refusal
from rules.core.model import Counter, Homebrew
from rules.play import belongings
from tests.bot.features.games.test_unseen_scenes import THEIRS, context  # noqa: F401
from tests.bot.features.kit.test_own_currency import sheet_of, table  # noqa: F401
from tests.support.games import READY

GRACE = Homebrew(kind="item", name="Grace", stats="heal 2, used up")


@pytest.mark.parametrize("system", READY)
def test_a_dose_and_a_counter_of_its_name_stay_apart(system):
    game = READY[system]()
    erian = game.create("Erian", "item Grace").with_sheet(homebrew=(GRACE,))
    lys = belongings.hand_over(game, erian, game.create("Lys", "counter Grace 5"), "Grace", 1).taker
    assert (lys.sheet.items["Grace"], lys.sheet.counters["Grace"].value) == (1, 5)
    assert game.sheets.with_fields(lys, game.sheets.fields(lys)) == lys
    assert game.sheets.read(lys, "item Grace 1").character == lys


def test_a_counter_is_not_handed_over_under_the_name_of_a_secret_item(table):  # noqa: F811
    table.table.put_props_of(THEIRS, Props(gear=(GRACE,)))
    table.table.props = table.table.props.but(counters={"Grace": Counter(value=4)})
    table.table.add(table.game.create("Lys", "counter Grace 5"), 13)
    for attempt in (
        lambda: items.give(table, "Grace", "Erian", 1, "Lys"),
        lambda: items.take(table, "Grace", "table", 1, "Erian"),
        lambda: purses.share(table, "Grace", 2, None, "Lys"),
        lambda: purses.share(table, "Grace", 2, None, None),
    ):
        with pytest.raises(Refusal, match=r"^Grace is a counter, and not a thing\.$"):
            attempt()


def test_nobody_is_said_to_carry_a_counter_that_they_gave_away(table):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Renown 5"), 13)
    lines = items.give(table, "Renown", "Erian", 5, "Lys").story.lines
    assert lines[-1].text == "has no Renown left"
