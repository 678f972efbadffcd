"""A player's first page of /help leads from four commands."""

import re

import pytest

from tests.support.discord import markup
from tests.support.games import GAMES

EVERYDAY = ["roll", "say", "status"]


async def commands_named(game):
    seen = await game.do(game.ann, "help")
    return re.findall(r"</([a-z ]+):\d+>", markup(seen.message))


@pytest.mark.parametrize("system", GAMES)
async def test_a_player_is_shown_four_commands_and_no_more_in_a_fight(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    assert await commands_named(blank) == ["character create", *EVERYDAY]
    await blank.do(blank.ann, "character create", name="Mira", sheet=GAMES[system]().rules.example)
    assert await commands_named(blank) == EVERYDAY
    blank.die.fallback = lambda sides: 1
    await blank.do(blank.gm, "fight start")
    assert await commands_named(blank) == EVERYDAY
    assert (await blank.do(blank.ann, "help")).title == "Round 1: Mira's turn"


async def test_a_player_who_is_hurt_or_down_is_led_to_status(game):
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    assert await commands_named(game) == ["treat", "status", "roll", "say"]
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    assert await commands_named(game) == ["status", "treat"]


@pytest.mark.parametrize("own_is_down", [False, True])
async def test_a_borrower_is_told_of_the_borrowed_characters_turn(game, own_is_down):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    if own_is_down:
        await game.do(game.gm, "condition", target="Lys", condition="Unconscious")
    await game.do(game.gm, "fight start", who="Erian")
    seen = await game.do(game.bob, "help")
    assert ("Erian's turn" in seen.title, "/fight join" in seen) == (True, False)


async def test_first_aid_is_not_suggested_to_someone_who_would_be_refused(game):
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    await game.do(game.ann, "treat", target="Erian", modifier=-12, dice=[2, 3])
    assert "Give Erian first aid" not in await game.do(game.ann, "help")
    assert "/treat target:Erian" in await game.do(game.bob, "help")


async def test_no_treatment_is_suggested_for_someone_who_is_down_but_unhurt(game):
    await game.do(game.gm, "condition", target="Erian", condition="Surrendered")
    assert await commands_named(game) == ["status"]


async def test_a_blank_sheet_is_named(game):
    await game.do(game.ann, "character create", name="Pip")
    assert "Fill in Pip's sheet" in await game.do(game.ann, "help")


@pytest.mark.parametrize("patient", ["Erian", "Lys"])
async def test_whoever_fails_to_stop_a_bleed_is_told_that_someone_else_can_try(game, patient):
    await game.do(game.gm, "condition", target=patient, condition="Bleed")
    await game.do(game.ann, "treat", target=patient, modifier=-12, dice=[2, 3])
    assert f"someone who hasn't just failed, use /treat target:{patient}" in await game.do(game.ann, "help")


@pytest.mark.parametrize("condition", ["Unconscious", "Dead"])
async def test_a_borrower_whose_own_character_has_fallen_is_led_to_the_borrowed_one(game, condition):
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    await game.do(game.gm, "condition", target="Erian", condition=condition)
    await game.do(game.gm, "call", skill="Observe", who="Lys")
    seen = await game.do(game.ann, "help")
    assert seen.title == f"Erian is {condition.lower()}"
    assert "You can still play Lys" in seen
    assert "Answer the GM's call /roll skill:Observe character:Lys" in seen
    assert ("/treat target:Erian character:Lys" in seen) == (condition == "Unconscious")
