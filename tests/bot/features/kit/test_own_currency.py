"""A game's own currency is money, whatever it is called."""

from dataclasses import replace

import pytest

from bot.features.kit import counters, items, purses
from bot.features.kit.counter_changes import CounterChange
from rules import Refusal
from rules.core import packs
from tests.bot.features.games.test_unseen_scenes import ANN, context  # noqa: F401
from tests.support.games import READY


def paid_in(table, currency, system="d20"):
    game = READY[system]()
    changes = game.rules.changes
    rulings = changes.get("rulings", {}) | {"currency": currency}
    table.table.setup = table.table.setup.but(system=game.key, changes=changes | {"rulings": rulings})
    return table.game


@pytest.fixture
def table(context):  # noqa: F811
    context.caller = replace(context.caller, guild=1)
    context.table.add(paid_in(context, "Shells").create("Erian"), ANN)
    return context


def sheet_of(table, name):
    (seat,) = [seat for seat in table.table.seats.values() if seat.character.name == name]
    return seat.character.sheet


@pytest.mark.parametrize("system", READY)
@pytest.mark.parametrize("currency", ["Shells", "Sand Dollars"])
@pytest.mark.parametrize("entry", ["{} 1250", "{}: 1,250", "counter {} 1250"])
def test_it_goes_into_the_pack_from_a_sheet(table, system, currency, entry):
    lys = paid_in(table, currency, system).create("Lys", entry.format(currency))
    assert packs.count_of(lys, currency) == 1250


@pytest.mark.parametrize("system", READY)
def test_a_skill_of_its_name_stays_a_skill(table, system):
    game = paid_in(table, "Shells", system)
    lys = game.create("Lys", "skill Shells 2")
    assert game.create("Lys", game.sheets.text(lys)) == lys


def test_counting_it_makes_no_counter(table):
    counters.counter(table, "Shells", CounterChange(change=30), "Erian")
    assert sheet_of(table, "Erian").items["Shells"] == 30
    assert not sheet_of(table, "Erian").counters


def test_all_of_it_is_taken_from_the_fallen(table):
    thug = table.game.create("Thug", "Shells 11", npc=True)
    table.table.add(thug.with_state(dead=True), None)
    items.take(table, "Shells", "Thug", None, "Erian")
    assert sheet_of(table, "Erian").items["Shells"] == 11
    with pytest.raises(Refusal, match="Say how many Shells"):
        items.drop(table, "Shells", None, "Erian")


def test_it_is_shown_as_money_and_can_be_pasted_back(table):
    story = items.add(table, "Shells", 20, "Erian").story
    assert (story.title, story.lines[0].text) == ("Erian gets 20 Shells", "has 20 Shells")
    game = table.game
    lys = game.create("Lys", "Shells 20, item Rope 2")
    assert "Shells 20 · Rope ×2" in [line.text for line in game.sheets.sheet(lys)]
    assert game.create("Lys", "Items Shells 20 · Rope ×2") == lys


@pytest.mark.parametrize(("entry", "name"), [("item", "Shell"), ("counter", "Favour")])
def test_each_target_is_counted_under_their_own_spelling(table, entry, name):
    table.table.add(table.game.create("Lys", f"{entry} {name} 2"), 13)
    table.table.add(table.game.create("Mab", f"{entry} {name}s 5"), 14)
    reply = counters.counter(table, name, CounterChange(change=1), "Lys, Mab")
    assert [line.text for line in reply.story.lines] == ["2 → 3", "5 → 6"]


@pytest.mark.parametrize("system", READY)
@pytest.mark.parametrize(
    ("entry", "purse"), [("1 Shell", "Shells"), ("1 Coin", "Coin"), ("Credit 1", "Credit")]
)
def test_money_in_the_singular_is_money(table, system, entry, purse):
    lys = paid_in(table, "Shells", system).create("Lys", entry)
    assert packs.count_of(lys, purse) == 1


def test_the_singular_sets_the_purse_that_is_there(table):
    lys = table.game.sheets.read(table.game.create("Lys", "Coins 5"), "1 Coin").character
    assert (packs.count_of(lys, "Coins"), packs.count_of(lys, "Coin")) == (1, 0)


def test_the_advice_for_money_with_a_maximum_makes_a_purse_and_loses_nothing(table):
    counters.counter(table, "Shells", CounterChange(value=19, maximum=100), "table")
    (erian,) = [seat for seat in table.table.seats.values() if seat.character.name == "Erian"]
    for attempt in (
        lambda: purses.chosen(table, erian, "Shells", is_the_tables=True),
        lambda: items.take(table, "Shells", "table", 1, "Erian"),
    ):
        with pytest.raises(Refusal, match="/counter name:Shells maximum:0 target:table"):
            attempt()
    counters.counter(table, "Shells", CounterChange(maximum=0), "table")
    assert purses.chosen(table, erian, "Shells", is_the_tables=True).holds == 19
