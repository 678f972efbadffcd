"""Looting many things at once, money, and spending experience."""

import pytest

from tests.support.games import GAMES


@pytest.fixture(params=GAMES)
async def won(request, blank):
    """Two pirates lie dead, each with a Map and 20 Coins. `ended` is the reply that ended the fight."""
    game = blank
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "table setup", system=request.param)
    await game.do(game.ann, "character create", name="Erian", sheet="counter Coins 5")
    await game.do(game.gm, "npc add", name="Pirate", count=2, sheet="item Map, counter Coins 20, XP 3")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Pirate*", condition="Dead")
    game.ended = await game.do(game.gm, "fight end")
    return game


@pytest.mark.slow
async def test_the_loot_button_takes_some_or_all_and_is_one_undo(won):
    game, start = won, won.state()
    panel = await game.press(game.ann, game.ended, "Loot")
    assert (panel.private, panel.menu("Take…")) == (True, ["Map ×2", "Coins ×40"])
    assert "Erian Coins 5 → 45" in await game.choose(game.ann, panel, "Take…", "Coins")
    assert "Erian Map 0 → 2" in await game.press(game.ann, panel, "Take all")
    assert "Nothing is left" in await game.press(game.ann, panel, "Take all")
    assert "Erian Map 2 → 0" in await game.do(game.gm, "undo")
    await game.do(game.gm, "undo")
    assert game.state() == start
    assert "Gone with them Map ×2 · Coins ×40" in await game.press(game.gm, game.ended, "Clear")


@pytest.mark.slow
async def test_a_command_takes_from_a_group(won):
    game, pirates = won, {"from": "Pirate*"}
    await game.refuse(game.ann, "item take", "A count goes with one", item="Map", count=1, **pirates)
    assert "Erian has 25 Coins" in await game.do(game.ann, "item take", item="coins", **{"from": "Pirate 1"})
    assert "Erian Map 0 → 2" in await game.do(game.ann, "item take", item="map", **pirates)
    assert "Erian Coins 25 → 45" in await game.do(game.ann, "item take", item="all", **pirates)
    await game.refuse(game.ann, "item take", "nothing like that left", item="all", **pirates)


@pytest.mark.slow
async def test_money_goes_to_the_purse_that_is_there(won):
    game = won
    assert "Erian has 55 Coins" in await game.do(game.gm, "item add", item="coins", count=50, character="Erian")
    await game.refuse(game.ann, "item give", "no purse", item="Coins", count=20, to="table")
    await game.do(game.gm, "counter", name="Coins", value=90, target="table")
    paid = await game.do(game.ann, "item give", item="Coins", count=20, to="table")
    assert "Erian has 35 Coins\nThe table has 110 Coins" in paid
    await game.refuse(game.ann, "item give", "only 35", item="Coins", count=36, to="table")
    await game.refuse(game.ann, "item take", "the table has 110", item="Coins", count=111, **{"from": "table"})
    assert "Erian has 145" in await game.do(game.ann, "item take", item="Coins", count=110, **{"from": "table"})


@pytest.mark.parametrize(
    ("system", "weak", "strong"), [("tristat", "ranged 10", "ranged 25"), ("chaos", "stun 1d6", "stun 5d6")]
)
async def test_a_looted_attack_keeps_its_figures_beside_one_of_its_name(blank, system, weak, strong):
    game = blank
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet=f"attack Gun {weak}")
    await game.do(game.bob, "character create", name="Lys")
    for name, figures in (("Boss", strong), ("Mook", weak), ("Heir", strong)):
        await game.do(game.gm, "npc add", name=name, sheet=f"attack Gun {figures}")
        await game.do(game.gm, "item take", item="Gun", character="Erian", **{"from": name})
    for item in ("Gun", "Gun 2"):
        await game.do(game.ann, "item give", item=item, to="Lys")
    sheet = str((await game.do(game.bob, "character edit")).result.modal)
    assert f"attack Gun {weak}" in sheet
    assert f"attack Gun 2 {strong}" in sheet
    assert "unchanged" in await game.do(game.bob, "character set", sheet=f"attack Gun 2 {strong}")
    assert await game.offers(game.ann, "item give", "item") == ["Gun · has 1", "Gun 2 · has 1"]


@pytest.mark.slow
async def test_experience_is_counted_from_the_first_award(game):
    # Erian has spent 3 points, on Shoot 6.
    award = await game.do(game.gm, "counter", name="XP", change=4, target="Erian")
    assert "0 → 4 · 4 to spend" in award
    await game.do(game.gm, "heal", target="Erian")
    assert "6 points of 7" in await game.do(game.ann, "character set", sheet="Shoot 9")
    assert "Spend 1 point" in await game.do(game.ann, "help")
    assert "2 over the budget of 7" in await game.do(game.ann, "character set", sheet="Dodge 6")
    assert "4 → 9 · 3 to spend" in await game.do(game.gm, "counter", name="XP", change=5, target="Erian")
    await game.do(game.gm, "table rule", name="point_budget", value="40")
    assert "9 points of 49, so 40 to spend" in await game.do(game.ann, "character build")


async def test_a_gm_can_make_a_captive_outside_a_fight(game):
    assert "until a GM clears it" in await game.do(
        game.gm, "condition", target="Guard", condition="surrendered"
    )
    await game.do(game.ann, "item take", item="Synthsilk", **{"from": "Guard"})


async def test_looting_keeps_to_the_rules_of_taking_and_a_button_gives_nothing_away(game):
    await game.do(game.gm, "npc add", name="Shade", hidden=True)
    await game.do(game.gm, "fight start", who="Erian, Guard")
    await game.do(game.gm, "condition", target="Guard, Lys, Shade", condition="Unconscious")
    await game.refuse(game.ann, "item take", "who has fallen", item="all", **{"from": "Guard, Lys"})
    ended = await game.do(game.gm, "fight end")
    anns, bobs = [await game.press(player, ended, "Loot") for player in (game.ann, game.bob)]
    assert "Lys is unconscious" in await game.press(game.bob, bobs, "Take all")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    assert "lock_sheets" in await game.press(game.ann, anns, "Take all")
    await game.do(game.gm, "fight start", who="Erian, Guard, Shade")
    assert "Nothing is left" in await game.press(game.ann, ended, "Loot")
    await game.do(game.gm, "fight leave", character="Guard")
    assert "Loot" in (await game.do(game.gm, "fight end")).buttons  # Though Shade carries nothing.


def test_experience_that_came_with_a_sheet_counts_as_spent():
    game = GAMES["fading-suns"]()
    before, after = (game.create("Erian", f"Shoot 6, XP {total}") for total in (2, 6))
    assert game.sheets.unspent(game.sheets.with_experience(before, after)) == 4


async def test_a_number_in_a_things_name_is_kept_apart_from_its_count(game):
    await game.do(game.gm, "condition", target="Guard", condition="surrendered")
    await game.do(game.gm, "item add", item="Key 2", character="Guard")
    assert "Key 2: 0 → 1" in await game.do(game.ann, "item take", item="all", **{"from": "Guard"})


async def test_a_borrower_who_is_down_loots_with_the_borrowed_character(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    ended = await game.do(game.gm, "fight end")
    await game.do(game.bob, "away", days=2, lend_to=game.ann)
    panel = await game.press(game.ann, ended, "Loot")
    assert "Lys loots Guard" in await game.press(game.ann, panel, "Take all")
