"""What a turn offers on the ground, and what it says of a move."""

import re

import pytest

from tests.support.discord import menus


@pytest.mark.parametrize(
    ("holder", "held", "why"), [("Guard", "Erian", "is held"), ("Erian", "Guard", "is holding someone")]
)
async def test_nobody_in_a_hold_is_offered_a_move(game, holder, held, why):
    await game.do(game.gm, "fight start", distance=20)
    turn = await game.do(game.gm, "fight ground", who="Guard", place="Near")
    await game.do(game.gm, "attack", character=holder, target=held, move="Grapple", modifier=20, dice=[4, 4])
    now = await game.do(game.ann, "fight order")
    assert "Move" not in [*now.buttons, *menus(now.message)]
    assert " m an action" not in await game.do(game.ann, "status")
    assert why in await game.choose(game.ann, turn, "Move", "Far")


async def test_a_move_from_the_turns_menu_promises_no_deed(game):
    turn = await game.do(game.gm, "fight start", distance=20)
    assert "only the move" not in await game.choose(game.ann, turn, "Move", "Far")


async def test_a_status_says_whose_turn_its_buttons_are_for(game):
    await game.do(game.gm, "fight start", distance=20)
    assert "Erian's turn" in await game.do(game.bob, "status")
    assert "Erian's turn" not in await game.do(game.ann, "status")


async def test_the_panel_gives_the_chance_for_after_closing_in(game):
    panel = await game.press(game.ann, await game.do(game.gm, "fight start", distance=8), "Attack")
    panel = await game.choose(
        game.ann, await game.choose(game.ann, panel, "Target", "Guard"), "Weapon", "Grapple"
    )
    (promised,) = re.findall(r"After closing in (Works [\d.]+%)", panel.text)
    assert f"Grapple · {promised.split()[1]}" in panel.menu("Weapon")
    moved = await game.press(game.ann, panel, "Close in")
    assert promised in await game.press(game.ann, moved, "Attack")


async def test_the_panel_promises_no_chance_for_a_later_turn(game):
    panel = await game.press(game.ann, await game.do(game.gm, "fight start", distance=40), "Attack")
    panel = await game.choose(game.ann, panel, "Target", "Guard")
    panel = await game.choose(game.ann, panel, "Weapon", "Grapple")
    assert ("has to wait for a later turn" in panel, "%" in panel) == (True, False)


async def test_the_chance_after_closing_in_allows_for_a_lost_action(game):
    await game.do(game.gm, "fight start", distance=8)
    turn = await game.do(game.gm, "condition", target="Erian", condition="Stunned")
    panel = await game.choose(game.ann, await game.press(game.ann, turn, "Attack"), "Target", "Guard")
    panel = await game.choose(game.ann, panel, "Weapon", "Grapple")
    (promised,) = re.findall(r"After closing in Works ([\d.]+%)", panel.text)
    assert promised in (await game.do(game.ann, "odds", target="Guard", move="Grapple")).title
    assert "They haven't moved yet." in await game.press(
        game.ann, panel, "Close in · this action is lost first"
    )
