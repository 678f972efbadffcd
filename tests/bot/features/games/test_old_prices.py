"""Buttons that were drawn before the price of what they do was changed."""

import pytest

from tests.support.games import lantern

OIL = '[meters.Oil]\nmaximum = "5"\nspend = true\n[test.boost]\nmeter = "Oil"\ncost = {}\ngives = 1\nmost = 1'


async def import_with_cost(game, cost):
    file = ("game.toml", lantern(more=OIL.format(cost)).encode())
    return await game.do(game.gm, "game import", file=file)


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await import_with_cost(blank, 1)
    await blank.do(blank.ann, "character create", name="Erian")
    return blank


async def assert_refused_once_dearer(game, panel, label):
    await game.press(game.gm, await import_with_cost(game, 3), "Use these rules")
    before = game.state()
    assert "The rules have changed, and that costs 3 Oil now" in await game.press(game.ann, panel, label)
    assert game.state() == before


@pytest.mark.parametrize(
    ("command", "options"),
    [("call", {"skill": "Brawl"}), ("challenge", {"name": "Ford", "need": 2, "tries": 4, "skills": "Brawl"})],
)
async def test_a_bet_spends_no_more_than_it_showed(game, command, options):
    panel = await game.press(game.ann, await game.do(game.gm, command, **options), "Roll")
    await assert_refused_once_dearer(game, panel, panel.buttons[1])


async def test_an_attack_spends_no_more_than_its_panel_showed(game):
    await game.do(game.gm, "npc add", name="Guard")
    turn = await game.do(game.gm, "fight start", dice=[6, 1])
    panel = await game.press(game.ann, turn, "Attack")
    panel = await game.choose(game.ann, panel, "Boost", "Boost +1")
    await assert_refused_once_dearer(game, panel, panel.buttons[0])


async def test_a_bet_adds_what_it_showed(game):
    panel = await game.press(game.ann, await game.do(game.gm, "call", skill="Brawl"), "Roll")
    file = ("game.toml", lantern(more=OIL.format(1).replace("gives = 1", "gives = 2")).encode())
    await game.press(game.gm, await game.do(game.gm, "game import", file=file), "Use these rules")
    before = game.state()
    assert "costs 1 Oil now, with a boost of +2" in await game.press(game.ann, panel, panel.buttons[1])
    assert game.state() == before
