"""Which names are taken at a table, and what a GM is told of a private thread that isn't theirs."""

import pytest

from bot.engine.call_records import Call
from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.downtime_records import Shop
from bot.engine.gate import Gate
from bot.engine.records import OFFSTAGE, Props, RulesDraft, Scene, Setup
from bot.engine.table import Table
from bot.features.common import taken_names
from bot.features.games import changing, open_calls, telling
from bot.storage.queries import StoredTable
from rules import Check, Refusal
from rules.core.model import MOST_GEAR, Counter, Homebrew
from rules.play import clashes
from rules.play.new_names import NewNames
from rules.play.trade import Ware
from tests.support.games import READY

D20 = READY["d20"]()
GM, ANN, HOME, MINE, THEIRS = 11, 12, 100, 200, 300


@pytest.fixture
def context():
    """The GM has played in one private thread, and not in the other."""
    table = Table(StoredTable(HOME, exists=True, records={}))
    table.setup = Setup(system=D20.key, changes=D20.rules.changes)
    table.gms = (GM,)
    table.put_scene(MINE, Scene(parent=HOME, private=True, members=(GM,)))
    table.put_scene(THEIRS, Scene(parent=HOME, private=True, members=(ANN,)))
    return Context(Caller(GM, "gm", 1, 0, HOME), table, None, None, Gate())


@pytest.fixture
def crowded(context):
    """A table with a name of every kind."""
    table = context.table
    venom = Homebrew(kind="item", name="Venom", stats="damage 1d6")
    table.setup = table.setup.but(gear=(venom,), effects={"Hex": "tests -1"})
    table.props = table.props.but(counters={"Doom": Counter(value=1), "Silver": Counter(value=1, most=6)})
    table.put_shop(0, Shop(wares={"Kite": Ware(price=1)}, currency="Shells"))
    table.put_props_of(MINE, Props(counters={"Alarm": Counter(value=1)}))
    table.put_props_of(THEIRS, Props(counters={"Treason": Counter(value=1)}))
    erian = D20.create("Erian", "item Pebbles 2, item Gold 5, attack Fangs 1d4")
    table.add(erian.with_state(reminders={"Cursed": 2}), ANN)
    for scene, thing in ((OFFSTAGE, "Mask"), (MINE, "Key"), (THEIRS, "Letter")):
        table.add(D20.create(f"Spy {scene}", f"item {thing} 1", npc=True), None, scene=scene)
    return context


@pytest.mark.parametrize(
    ("name", "holder"),
    [
        ("Venom", "An item"),
        ("Hex", "A condition"),
        ("Doom", "A counter"),
        ("Silver", "A counter"),
        ("Kite", "Something in a shop"),
        ("Shells", "Money"),
        ("Alarm", "A counter"),
        ("Treason", "Something at the table"),
        ("Pebbles", "A thing that someone carries"),
        ("Gold", "Money"),
        ("Fangs", "Someone's power, trait or natural weapon"),
        ("Cursed", "A condition"),
        ("Mask", "A thing that someone carries"),
        ("Key", "A thing that someone carries"),
        ("Letter", "Something at the table"),
    ],
)
def test_a_refusal_says_what_has_the_name_if_the_gm_may_know(crowded, name, holder):
    with pytest.raises(Refusal, match=f"^{holder} is called {name} already, so give Bow another name"):
        taken_names.require_free(crowded, NewNames({"item": {"Bow": name}}), {})


def test_money_can_take_the_name_of_other_money_and_of_nothing_else(crowded):
    taken_names.require_free(crowded, NewNames(money={"Coins": "Gold"}), {})
    with pytest.raises(Refusal, match="A counter is called Doom already"):
        taken_names.require_free(crowded, NewNames(money={"Coins": "Doom"}), {})


def test_a_name_that_is_being_given_up_is_free(crowded):
    taken_names.require_free(crowded, NewNames({"item": {"Bow": "Shells"}}, {"Shells": "Beads"}), {})


async def test_a_meter_cannot_take_a_counters_name(crowded):
    changes = D20.rules.changes
    meters = {"Health": changes["meters"]["Health"], "Doom": changes["meters"]["Mana"]}
    draft = RulesDraft(system=D20.key, changes=changes | {"meters": meters, "renamed": {"Mana": "Doom"}})
    with pytest.raises(Refusal, match="A counter is called Doom already, so give Mana another name"):
        await changing.plan(crowded, draft)


async def test_the_preview_names_nobody_and_nothing_of_another_gms_thread(context):
    table = context.table
    table.put_shop(THEIRS, Shop(wares={"Mace": Ware()}))
    table.add(D20.create("Ally", npc=True), None, scene=MINE)
    table.add(D20.create("Traitor", npc=True), None, scene=THEIRS)
    changes = D20.rules.changes | {"prices": {"Club": 1}, "derived": {"Defence": "12"}}
    plan = await changing.plan(context, RulesDraft(system=D20.key, changes=changes))
    told = {line.label: line.text for line in telling.to_the_gm(context, plan)}
    assert told["Another GM's shop"] == "loses some of its stock"
    assert told["Ally"] == "Defence 10 → Defence 12"
    assert "Traitor" not in told


def test_a_call_that_ends_in_another_gms_thread_is_not_named(context):
    ending = [
        Call(id=channel, check=Check(), subject=subject, who=(), channel=channel)
        for channel, subject in ((MINE, "Climb"), (THEIRS, "Sneak"))
    ]
    lines = open_calls.to_the_gm(context, ending, dict.fromkeys((MINE, THEIRS), "these rules have no tests"))
    assert [line.text for line in lines] == [
        "the call for Climb, since these rules have no tests",
        "one in another GM's private thread",
    ]


def test_a_file_can_fill_the_tables_gear_and_no_more(context):
    gear = tuple(Homebrew(kind="item", name=f"Salve {number}", stats="heal 1") for number in range(MOST_GEAR))
    draft = RulesDraft(system=D20.key, changes=D20.rules.changes, gear=gear)
    assert len(changing.setup_for(context, draft).gear) == MOST_GEAR
    context.table.setup = context.table.setup.but(gear=(Homebrew(kind="item", name="Tonic", stats="heal 1"),))
    with pytest.raises(Refusal, match="pieces of its own gear"):
        changing.setup_for(context, draft)


def test_only_a_draft_of_the_very_same_rules_changes_nothing(context):
    same = RulesDraft(system=D20.key, changes=D20.rules.changes)
    assert changing.changes_nothing(context, same)
    assert not changing.changes_nothing(context, same.but(house={"pvp": False}))


def test_several_clashes_are_told_at_once(crowded):
    wanted = ["Venom", "Hex", "Doom", "Kite", "Pebbles", "Fangs", "Cursed"]
    renamed = {f"Bow {place}": name for place, name in enumerate(wanted)}
    with pytest.raises(Refusal, match=r"Venom.*Hex.*Doom.*Kite.*Pebbles.*That leaves 2 other names to change"):
        taken_names.require_free(crowded, NewNames({"item": renamed}), {})


def test_the_advice_on_several_additions_is_given_once(crowded):
    meters = [clashes.Taken(name, clashes.METER) for name in ("Doom", "Pebbles")]
    with pytest.raises(Refusal, match=r"Doom.*Pebbles") as refused:
        taken_names.require_free(crowded, NewNames(), {}, meters)
    assert str(refused.value).count("use another name") == 1
