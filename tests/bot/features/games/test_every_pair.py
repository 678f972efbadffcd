"""Nothing can be renamed to a name that anything else has, whatever the kinds of the two."""

import pytest

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.downtime_records import Shop
from bot.engine.gate import Gate
from bot.engine.records import RulesDraft, Setup
from bot.engine.table import Table
from bot.features.games import changing
from bot.storage.queries import StoredTable
from rules import Plain, Refusal
from rules.core.model import Counter, Homebrew
from rules.files import editing, pages
from rules.play.trade import Ware
from tests.bot.features.games.test_unseen_scenes import ANN, D20, GM, HOME

RENAMED = [
    ("Items", "Healing Draught"),
    ("Prices", "Dagger"),
    ("Powers", "Fire Burst"),
    ("Traits", "Keen"),
    ("Manoeuvres", "Shove"),
    ("Conditions", "Prone"),
    ("Meters", "Mana"),
    ("Rulings", "currency"),
]
IN_THE_RULES = {
    "Salve": "An item",
    "Close Wounds": "A power",
    "Brave": "A trait",
    "Grapple": "A manoeuvre",
    "Blinded": "A condition",
    "Unconscious": "condition",
    "Surrendered": "condition",
    "Aiming": "A condition",
    "Grappled": "A condition",
    "Health": "A meter",
    "Bloodied": "A wound level",
    "XP": "A counter",
    "Coin": "Money",
}
AT_THE_TABLE = {
    "Pebbles": "A thing that someone carries",
    "Flail": "A thing that someone carries",
    "Fangs": "natural weapon",
    "Favour": "A counter",
    "Doom": "A counter",
    "Cursed": "A condition",
    "Kite": "Something in a shop",
    "Venom": "An item",
}
ADDED = {
    "traits": {"Keen": "effect tests +1", "Brave": "effect tests +1"},
    "moves": {"Shove": "modifier -1, strike"},
    "conditions": {"Blinded": "tests -4"},
    "prices": {"Salve": 3},
    "items": {"Salve": "heal Health 1"},
}
CHANGES = D20.rules.changes | {key: D20.rules.changes.get(key, {}) | more for key, more in ADDED.items()}
GAME = Plain(changes=CHANGES)


@pytest.fixture
def context():
    table = Table(StoredTable(HOME, exists=True, records={}))
    venom = Homebrew(kind="item", name="Venom", stats="damage 1d6", price=2)
    table.setup = Setup(system=GAME.key, changes=CHANGES, gear=(venom,))
    table.gms = (GM,)
    table.props = table.props.but(counters={"Doom": Counter(most=6)})
    table.put_shop(0, Shop(wares={"Kite": Ware(price=1)}))
    sheet = "item Pebbles 2, attack Flail 1d6, attack Fangs 1d4, counter Favour 3, Coins 30, Gold 5"
    table.add(GAME.create("Erian", sheet).with_state(reminders={"Cursed": 2}), ANN)
    return Context(Caller(GM, "gm", 1, 0, HOME), table, None, None, Gate())


async def rename(context, title, entry, name):
    """Do what the panel does with a form that has a new name in it, and then what Finish does."""
    page = next(page for page in pages.of(GAME) if page.title == title)
    standing = editing.entries(GAME, page)[entry]
    typed = [name]
    if page.asks_for_a_name:
        typed += [box.shown(standing) for box in page.boxes]
    changes = editing.with_entry(GAME, page, entry, typed)
    new_names = editing.renamed_by(page, entry, typed)
    await changing.plan(context, RulesDraft(system=GAME.key, changes=changes, new_names=new_names.by_kind))


@pytest.mark.slow
@pytest.mark.parametrize(("title", "entry"), RENAMED)
async def test_no_kind_can_take_the_name_of_any_other(context, title, entry):
    await rename(context, title, entry, "Unheard")
    for name, kind in (IN_THE_RULES | AT_THE_TABLE).items():
        if (entry, name) == ("currency", "Coin"):  # That is its own name.
            continue
        with pytest.raises(Refusal, match=f"There is a|{kind}|Something with a price"):
            await rename(context, title, entry, name)


async def add(context, section, name):
    entry = {"meters": {"maximum": "5"}, "prices": 1, "conditions": "tests -1"}.get(section, "effect tests +1")
    changes = CHANGES | {section: CHANGES[section] | {name: entry}}
    await changing.plan(context, RulesDraft(system=GAME.key, changes=changes))


@pytest.mark.parametrize(
    ("section", "refused", "allowed"),
    [
        ("meters", ["Favour", "Doom", "Gold", "Pebbles", "Kite"], ["Cursed"]),
        ("items", ["Favour", "Gold", "Fangs"], ["Pebbles", "Kite", "Venom"]),
        ("prices", ["Favour"], ["Pebbles", "Flail"]),
        ("powers", ["Pebbles", "Venom", "Gold"], ["Cursed"]),
        ("conditions", [], ["Cursed"]),
    ],
)
async def test_an_addition_may_define_what_is_at_the_table_but_not_hide_it(context, section, refused, allowed):
    for name in refused:
        with pytest.raises(Refusal, match=f"is called {name} already, so the rules can't add"):
            await add(context, section, name)
    for name in allowed:
        await add(context, section, name)
