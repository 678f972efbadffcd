"""What someone is told when their first aid fails."""

import pytest


@pytest.mark.parametrize(("modifier", "fails"), [(-20, True), (20, False)])
async def test_a_failure_outside_a_fight_says_how_to_try_again(game, modifier, fails):
    game.die.fallback = lambda sides: 5
    await game.do(game.gm, "damage", target="Erian", rank=3, impact=4, type="Hacking")
    await game.attempt(game.gm, "condition", target="Erian", condition="Stunned", value=0)
    told = await game.do(game.ann, "treat", target="Erian", modifier=modifier)
    assert ("For another try, a GM uses" in told) == fails


async def test_the_offer_of_care_says_that_first_aid_can_still_be_tried(game):
    game.die.fallback = lambda sides: 5
    await game.do(game.gm, "damage", target="Erian", rank=2, impact=4, type="Blunt")
    await game.attempt(game.gm, "condition", target="Erian", condition="Stunned", value=0)
    await game.do(game.ann, "treat", target="Erian", modifier=-20)
    assert "First aid is safe" in await game.attempt(game.ann, "treat", target="Erian", kind="care")


async def test_an_offer_that_has_changed_says_why_it_is_made_again(game):
    game.die.fallback = lambda sides: 5
    await game.do(game.gm, "damage", target="Erian", rank=2, impact=4, type="Blunt")
    offer = await game.attempt(game.bob, "treat", target="Erian", kind="care")
    assert "has changed since" not in offer
    await game.do(game.gm, "table rule", name="healing_days", value="5")
    assert "That has changed since, so nothing was done." in await game.press(game.bob, offer, "Give care")
