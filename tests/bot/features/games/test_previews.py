"""The preview of a change of rules tells what will differ, and nothing else."""

import pytest

from tests.bot.features.games.test_editor import go_to, send
from tests.bot.features.games.test_what_follows import change, change_the_roll
from tests.support.games import HEADING

GAME = f"""{HEADING}name = "Saltmarsh"
[statistics]
Brawn = {{ start = 1 }}
Wits = {{ start = 1 }}
[skills]
Blades = {{ start = 0, uses = "Brawn" }}
Sneak = {{ start = 0, uses = "Brawn" }}
[meters.Wind]
maximum = "8 + Brawn * 2"
[test]
roll = "1d12 + statistic + skill + modifier"
goal = "7"
[attack]
skill = "Blades"
"""


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.gm, "game import", file=("g.toml", GAME.encode()))
    await blank.do(blank.ann, "character create", name="Erian", sheet="Blades 1")
    return blank


async def test_a_name_within_another_is_not_told_as_renamed(game):
    await game.do(game.ann, "character set", sheet="skill Old Sneak 4, attack Sneak Knife 1d4 skill Sneak")
    preview = await game.press(game.gm, await change(game, "Skills", "Sneak", "Stealth"), "Finish")
    assert "change in nothing but those names" in preview


async def test_a_characters_line_has_only_the_figures_that_differ(game):
    text = GAME.replace("Wits = { start = 1 }", "").replace("Wind", "Grit")
    assert "Erian Wind 10 → Grit 10" in await game.do(game.gm, "game import", file=("g.toml", text.encode()))


async def test_the_sample_attack_differs_only_if_the_rules_for_it_do(game):
    opened = await game.press(game.gm, await go_to(game, "Skills"), "Name them all")
    preview = await game.press(game.gm, await send(game, opened, "Sneak\nBlades"), "Finish")
    assert ("in another order" in preview, "A sample attack" in preview) == (True, False)
    preview = await game.press(game.gm, await change(game, "Meters", "Wind", "Wind", "2"), "Finish")
    assert "A sample attack, after" in preview


async def test_named_goals_are_told_with_their_old_values(game):
    text = GAME.replace('goal = "7"', 'goal = "7"\ngoals = { Easy = 5, Fair = 7, Hard = 10 }')
    told = await game.do(game.gm, "game import", file=("g.toml", text.encode()))
    await game.press(game.gm, told, "Use these rules")
    panel = await change_the_roll(game, "1d12 + statistic + skill + modifier", "7", "Easy 5, Hard 3, Dire 12")
    assert "goals Hard 10 → 3, Dire 12, no Fair" in await game.press(game.gm, panel, "Finish")
