"""Nothing can be renamed to a name that anything else has, whatever the kinds of the two."""

import pytest

from tests.bot.features.games.test_editor import finish, go_to, send
from tests.bot.features.games.test_what_follows import change
from tests.support.games import HEADING, lantern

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


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    sheet = "item Pebbles 2, attack Flail 1d6, attack Fangs 1d4, counter Favour 3, Coins 30, Gold 5"
    await blank.do(blank.ann, "character create", name="Erian", sheet=sheet)
    return blank


async def add(game, title, *typed):
    return await send(game, await game.press(game.gm, await go_to(game, title), "Add"), *typed)


@pytest.mark.parametrize(("title", "entry"), RENAMED)
async def test_no_kind_can_take_the_name_of_any_other(game, title, entry):
    await add(game, "Traits", "Keen", "effect tests +1")
    await add(game, "Traits", "Brave", "effect tests +1")
    await add(game, "Manoeuvres", "Shove", "modifier -1, strike")
    await add(game, "Conditions", "Blinded", "tests -4")
    await add(game, "Prices", "Salve", "3")
    await finish(game, await add(game, "Items", "Salve", "heal Health 1"))
    await game.do(game.gm, "counter", target="table", name="Doom", maximum=6)
    await game.do(game.gm, "condition", target="Erian", condition="Cursed")
    await game.do(game.gm, "item shop", stock="Kite for 1")
    await game.do(game.gm, "gear add", kind="item", name="Venom", stats="damage 1d6", price=2)

    for name, kind in (IN_THE_RULES | AT_THE_TABLE).items():
        if (entry, name) == ("currency", "Coin"):  # That is its own name.
            continue
        told = await change(game, title, entry, name)
        if not told.refused:
            told = await game.press(game.gm, told, "Finish")
            await game.press(game.gm, await game.do(game.gm, "game edit"), "Discard changes")
        assert told.refused, name
        is_on_the_same_page = "There is a" in told
        assert is_on_the_same_page or kind in told or "Something with a price" in told, name


async def test_money_joins_money(game):
    await finish(game, await change(game, "Rulings", "currency", "Gold"))
    assert "Gold 35" in await game.do(game.ann, "character sheet")


async def test_a_refusal_does_not_say_what_has_the_name_in_a_thread_that_the_gm_is_not_in(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="counter Treason 2", at=thread)
    told = await game.press(game.gm, await change(game, "Items", "Healing Draught", "Treason"), "Finish")
    assert "Something at the table is called Treason" in told


@pytest.mark.parametrize("name", ["Unconscious", "dead", "Surrendered"])
async def test_a_built_in_condition_cannot_be_added_on_the_panel(game, name):
    assert "rules of its own" in await add(game, "Conditions", name, "tests -1")


@pytest.mark.parametrize("name", ["Stunned", "prone", "Surrendered"])
async def test_a_built_in_condition_cannot_be_listed_in_a_file(game, name):
    text = f'{HEADING}based_on = "fading-suns"\n[conditions]\n{name} = "tests -1"'
    await game.refuse(game.gm, "game import", "rules of its own", file=("g.toml", text.encode()))


async def test_a_condition_and_a_wound_level_cannot_share_a_name(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    text = lantern(more='[conditions]\nSoaked = "tests -1"')
    await blank.do(blank.gm, "game import", file=("g.toml", text.encode()))
    assert "A wound level is called Hurt" in await change(blank, "Conditions", "Soaked", "Hurt")
    assert "A wound level is called Hurt" in await add(blank, "Conditions", "Hurt", "tests -1")
    assert "A condition is called Soaked" in await change(blank, "Wound levels of Blood", "Hurt", "Soaked")
