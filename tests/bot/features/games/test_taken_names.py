"""The panel and a file refuse a name that is taken. `test_every_pair.py` goes through all the kinds."""

import pytest

from tests.bot.features.games.test_editor import finish, go_to, send
from tests.bot.features.games.test_what_follows import change
from tests.support.games import HEADING, lantern


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    sheet = "item Pebbles 2, attack Flail 1d6, attack Fangs 1d4, counter Favour 3, Coins 30, Gold 5"
    await blank.do(blank.ann, "character create", name="Erian", sheet=sheet)
    return blank


async def add(game, title, *typed):
    return await send(game, await game.press(game.gm, await go_to(game, title), "Add"), *typed)


@pytest.mark.parametrize(("title", "entry"), [("Meters", "Mana"), ("Rulings", "currency")])
async def test_finish_refuses_a_name_that_is_at_the_table(game, title, entry):
    told = await game.press(game.gm, await change(game, title, entry, "Favour"), "Finish")
    assert told.refused
    assert "A counter is called Favour" in told


async def test_money_joins_money(game):
    await finish(game, await change(game, "Rulings", "currency", "Gold"))
    assert "Gold 35" in await game.do(game.ann, "character sheet")


async def test_a_refusal_does_not_say_what_has_the_name_in_a_thread_that_the_gm_is_not_in(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="counter Treason 2", at=thread)
    told = await game.press(game.gm, await change(game, "Items", "Healing Draught", "Treason"), "Finish")
    assert "Something at the table is called Treason" in told


async def test_a_built_in_condition_cannot_be_added_on_the_panel(game):
    for name in ("Unconscious", "dead", "Surrendered"):
        assert "rules of its own" in await add(game, "Conditions", name, "tests -1")


async def test_a_built_in_condition_cannot_be_listed_in_a_file(game):
    for name in ("Stunned", "prone", "Surrendered"):
        text = f'{HEADING}based_on = "fading-suns"\n[conditions]\n{name} = "tests -1"'
        await game.refuse(game.gm, "game import", "rules of its own", file=("g.toml", text.encode()))


async def test_a_condition_and_a_wound_level_cannot_share_a_name(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    text = lantern(more='[conditions]\nSoaked = "tests -1"')
    await blank.do(blank.gm, "game import", file=("g.toml", text.encode()))
    assert "A wound level is called Hurt" in await change(blank, "Conditions", "Soaked", "Hurt")
    assert "A wound level is called Hurt" in await add(blank, "Conditions", "Hurt", "tests -1")
    assert "A condition is called Soaked" in await change(blank, "Wound levels of Blood", "Hurt", "Soaked")


async def test_a_new_meter_waits_until_a_counter_of_its_name_is_gone(game):
    panel = await add(game, "Meters", "Favour")
    told = await game.press(game.gm, panel, "Finish")
    assert "A counter is called Favour already, so the rules can't add a meter" in told
    await game.do(game.gm, "counter", target="Erian", name="Favour", remove=True)
    assert (await finish(game, panel)).title == "The rules are changed"


async def test_a_file_or_another_system_cannot_add_a_meter_over_a_counter(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    for name in ("Blood", "Health"):
        await blank.do(blank.gm, "counter", target="table", name=name, maximum=6)
    await blank.refuse(
        blank.gm, "game import", "A counter is called Blood", file=("g.toml", lantern().encode())
    )
    await blank.refuse(blank.gm, "table setup", "A counter is called Health", system="d20")
