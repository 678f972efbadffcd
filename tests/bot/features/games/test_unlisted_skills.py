"""The warnings about a call or a challenge whose skill the game doesn't list."""

import pytest

from tests.bot.features.games.test_editor import go_to


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet="skill Juggling 2")
    return blank


async def test_only_a_skill_that_nobody_has_is_warned_of(game):
    assert "Nobody has Grace," in await game.do(game.gm, "call", skill="Grace")
    skills = "Sneak with Wits, Might, Juggling, Grace"
    assert "Nobody has Grace," in await game.do(
        game.gm, "challenge", name="Sway", need=9, tries=4, skills=skills
    )
    assert "Nobody has" not in await game.do(game.gm, "call", skill="Juggling")


async def test_the_warning_tells_nothing_of_a_hidden_npc(game):
    await game.do(game.gm, "npc add", name="Spy", sheet="skill Grace 3", hidden=True)
    assert "Nobody has Grace," in await game.do(game.gm, "call", skill="Grace", who="Erian, Spy")
    assert "Nobody has" not in await game.do(game.gm, "call", skill="Poise", who="Spy")


async def test_a_preview_warns_of_an_open_call_whose_skill_is_removed(game):
    await game.do(game.gm, "call", skill="Sneak")
    await game.do(game.gm, "call", skill="Juggling")
    panel = await game.choose(game.gm, await go_to(game, "Skills"), "Remove…", "Remove Sneak")
    preview = await game.press(game.gm, panel, "Finish")
    assert "These rules drop Sneak, which the call for Sneak still names" in preview
    assert "Juggling" not in preview
