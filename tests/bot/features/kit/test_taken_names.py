"""What is made in play can't take a name that is in use."""

from dataclasses import replace

import pytest

from bot.features.actions import gm
from bot.features.characters import editing
from bot.features.common import taken_names
from bot.features.kit import counters, gear
from bot.features.kit.counter_changes import CounterChange
from rules import Condition, Refusal
from rules.core.model import Homebrew
from tests.bot.features.games.test_unseen_scenes import D20, context, crowded  # noqa: F401

LEVEL = next(iter(D20.harm.levels))


@pytest.fixture
def table(crowded):  # noqa: F811
    crowded.caller = replace(crowded.caller, guild=1)
    return crowded


@pytest.mark.parametrize("name", ["Coins", "Gold", "Doom", "XP", "Mana", LEVEL, "Alarm"])
def test_an_item_cannot_take_a_name_that_is_in_use(table, name):
    with pytest.raises(Refusal, match=f"is called {name} already, so an item can't have that name"):
        gear.add(table, "item", name, "heal 1")


@pytest.mark.parametrize("name", ["Pebbles", "Kite", "Venom", "Treason"])
def test_stats_are_taken_for_a_thing_and_for_a_name_that_is_anothers_secret(table, name):
    gear.add(table, "item", name, "heal 1")
    assert table.table.props.gear[-1].name == name


@pytest.mark.parametrize(("name", "target"), [("Mana", "table"), ("Venom", "table"), ("Venom", "Erian")])
def test_a_new_counter_cannot_take_an_items_or_a_meters_name(table, name, target):
    with pytest.raises(Refusal, match="so a counter can't have that name"):
        counters.counter(table, name, CounterChange(value=2), target)


async def test_a_condition_with_an_effect_cannot_take_a_levels_name(table):
    with pytest.raises(Refusal, match=f"A wound level is called {LEVEL} already"):
        await gm.condition(table, "Erian", Condition(condition=LEVEL, effect="tests -1"))


def test_nobody_arrives_with_a_definition_of_the_money(table):
    potion = Homebrew(kind="item", name="Coins", stats="heal 1")
    with pytest.raises(Refusal, match=r"Lys can't have that Coins\. Money is called Coins already"):
        taken_names.require_free_on_sheet(table, D20.create("Lys").with_sheet(homebrew=(potion,)))


def test_an_attack_typed_on_a_sheet_cannot_take_the_moneys_name(table):
    with pytest.raises(Refusal, match="Money is called Coins already, so an attack or armour can't"):
        editing.set_entries(table, "attack Coins 1d4", "Erian")
