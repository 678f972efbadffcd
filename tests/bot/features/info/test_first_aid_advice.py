"""/status names /treat, but only while first aid would help."""

import pytest

HARM = {
    "fading-suns": ("damage", {"rank": 2, "impact": 1, "type": "Blunt", "ignore_armour": True}),
    "tristat": ("condition", {"condition": "Bleeding"}),
    "chaos": ("damage", {"amount": "4"}),
    "d20": ("damage", {"amount": "4"}),
}


@pytest.mark.parametrize("system", HARM)
async def test_it_is_named_from_the_wound_until_the_treatment(blank, system):
    game = blank
    game.die.fallback = lambda sides: 2 if system == "tristat" else sides
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian")
    assert "For first aid" not in await game.do(game.ann, "status")
    command, options = HARM[system]
    await game.do(game.gm, command, target="Erian", **options)
    assert "/treat target:Erian" in await game.do(game.ann, "status")
    await game.do(game.ann, "treat", target="Erian", modifier=9)
    assert "For first aid" not in await game.do(game.ann, "status")


async def test_players_are_not_told_whether_it_would_help_a_hidden_npc(game):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await game.do(game.gm, "condition", target="Guard", condition="Bleed")
    assert "/treat" not in await game.do(game.ann, "status", character="Guard")
    assert "/treat" in await game.do(game.gm, "status", character="Guard")
