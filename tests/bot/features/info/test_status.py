"""What /status tells a player about their wounds and their things."""

import pytest

from bot.features.info import cards
from rules import Damage, FadingSuns
from rules.dice.roller import Dice
from tests.support.games import GAMES


async def wound(game, target):
    await game.do(game.gm, "damage", target=target, rank=2, impact=1, type="Blunt", ignore_armour=True)


async def test_first_aid_is_offered_for_a_wound_that_it_would_halve_and_says_what_it_saved(game):
    game.die.fallback = lambda sides: 6
    await wound(game, "Erian")
    status = await game.do(game.ann, "status")
    assert ("heals in 8 days, or 4 days if treated" in status, "Bleed" in status) == (True, False)
    assert "/treat target:Erian" in await game.do(game.bob, "help")
    treated = await game.press(game.ann, await game.do(game.gm, "fight start"), "Treat Erian")
    assert ("It heals 4 days sooner" in treated, "Treat Erian" in treated.buttons) == (True, False)
    assert "heals in 4 days\n" in await game.do(game.ann, "status")


async def test_someone_who_bleeds_is_treated_before_someone_who_is_worse_hurt(game):
    game.die.fallback = lambda sides: 6
    await wound(game, "Erian")
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    assert "/treat target:Lys" in await game.do(game.ann, "help")


async def test_the_time_saved_on_a_hidden_npc_is_not_told(game):
    game.die.fallback = lambda sides: 6
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await wound(game, "Guard")
    treated = await game.do(game.bob, "treat", target="Guard")
    assert ("is treated" in treated, "sooner" in treated) == (True, False)


async def test_small_print_explains_only_the_figures_that_a_character_has(game):
    game.die.fallback = lambda sides: 6
    meanings = ["Pain comes off", "A failed Bleed test", "any new wound may kill"]

    async def explained():
        status = await game.do(game.ann, "status")
        return [meaning for meaning in meanings if meaning in status]

    assert await explained() == []
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    await wound(game, "Erian")
    assert await explained() == meanings[:1]
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    assert await explained() == meanings[:2]
    await wound(game, "Erian")
    assert await explained() == meanings


def test_the_figure_numbers_wounds_as_the_text_does_and_not_for_onlookers():
    game = FadingSuns()
    character = game.create("Mira", "")
    for rank in (2, 3):
        hit = Damage(rank=rank, impact=1, type="Blunt")
        character = game.damage(character, hit, Dice(lambda sides: 6)).character
    own = cards.of(game, character, with_figures=True).vitals.wounds
    assert [(site.number, site.step) for site in own] == [(1, 2), (2, 3)]
    seen = cards.of(game, character, with_figures=False).vitals.wounds
    assert [site.number for site in seen] == [0, 0]


async def test_spares_of_a_weapon_in_hand_are_called_spares(game):
    await game.do(game.ann, "character set", sheet="weapon Broadsword, item Rope")
    await game.do(game.gm, "item add", item="Broadsword", count=2, character="Erian")
    assert "Items Rope\nSpares Broadsword ×2\n" in await game.do(game.ann, "status")


async def test_a_dropped_weapon_is_not_among_the_items(game):
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "attack", target="Guard", move="Disarm", dice=[6, 6])
    status = await game.do(game.ann, "status", character="Guard")
    assert (status.text.count("Light Autofeed"), "Items" in status) == (1, False)


@pytest.mark.parametrize("system", GAMES)
async def test_a_condition_is_told_once(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.gm, "npc add", name="Guard")
    seen = await blank.do(blank.gm, "condition", target="Guard", condition="Dead")
    assert (seen.title, seen.text.lower().count("dead")) == ("Guard is dead", 1)


async def test_a_condition_that_brings_nothing_else_is_only_a_title(game):
    seen = await game.do(game.gm, "condition", target="Guard", condition="Stunned")
    assert seen.text.count("Stunned") == 1
