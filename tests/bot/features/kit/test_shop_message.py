"""Selling from the shop's message, and using one that is out of date."""

import pytest

MENU = "Choose…"


@pytest.fixture
async def market(game):
    await game.do(game.gm, "counter", name="Firebirds", value=50, target="table")
    for item, count in (("Rope", 3), ("Lantern", 2), ("Pebble", 1), ("Firebirds", 20)):
        await game.do(game.bob, "item add", item=item, count=count)
    game.shop = await game.do(game.gm, "item shop", stock="Rope x1 for 4, Lantern x1 for 8, Knife for 10")
    return game


async def test_several_kinds_are_sold_as_one_step_after_a_question(market):
    before = market.state()
    menu = await market.press(market.bob, market.shop, "Sell")
    assert menu.private
    assert sorted(menu.menu(MENU)) == [
        "Knife (in use) · 5 Firebirds",
        "Lantern ×2 · 8 Firebirds",
        "Rope ×3 · 6 Firebirds",
    ]
    asked = await market.choose(market.bob, menu, MENU, "Rope", "Lantern")
    assert ("for 14 Firebirds?" in asked, market.state()) == (True, before)
    assert "Lys has 34 Firebirds" in await market.press(market.bob, asked, "Sell, and keep")
    shop = await market.do(market.ann, "item shop")
    assert ("4 Firebirds, 4 left" in shop, "8 Firebirds, 3 left" in shop) == (True, True)
    await market.do(market.gm, "undo")
    assert sorted(market.state()) == sorted(before)


async def test_spares_are_sold_and_the_one_in_hand_stays(market):
    await market.do(market.bob, "item add", item="Knife", count=2)
    menu = await market.press(market.bob, market.shop, "Sell")
    asked = await market.choose(market.bob, menu, MENU, "Knife ×2 (spare)")
    sold = await market.press(market.bob, asked, "Sell, for the table")
    assert ("Lys has 1 Knife left" in sold, "The table has 60" in sold) == (True, True)


async def test_an_answer_to_an_old_price_is_asked_again(market):
    menu = await market.press(market.bob, market.shop, "Sell")
    asked = await market.choose(market.bob, menu, MENU, "Rope")
    await market.do(market.gm, "item shop", stock="Rope for 2")
    assert "for 3 Firebirds?" in await market.press(market.bob, asked, "Sell, and keep")


async def test_someone_with_nothing_to_sell_or_in_a_fight_is_told_so(market):
    await market.do(market.ann, "item drop", item="Medium Revolver")
    assert "Erian carries nothing" in await market.press(market.ann, market.shop, "Sell")
    await market.do(market.gm, "fight start")
    assert "is in a fight" in await market.press(market.bob, market.shop, "Sell")


async def test_what_a_hidden_npc_sells_is_not_told(market):
    await market.do(market.gm, "character set", character="Guard", sheet="hidden yes, item Rope")
    who = await market.press(market.gm, market.shop, "Sell")
    menu = await market.choose(market.gm, who, MENU, "Guard")
    asked = await market.choose(market.gm, menu, MENU, "Rope", "Light Autofeed")
    await market.press(market.gm, asked, "Sell, and keep")
    recap = await market.do(market.ann, "recap")
    assert ("Guard sells something" in recap, "Autofeed" in recap) == (True, False)


@pytest.mark.parametrize(
    ("stock", "why"),
    [("Rope x0 for 4", "has no Rope left"), ("no Rope, Rope Ladder for 4", "no longer lists Rope")],
)
async def test_an_old_menu_offers_the_fresh_shop(market, stock, why):
    await market.do(market.gm, "item shop", stock=stock)
    refusal = await market.choose(market.bob, market.shop, "Buy…", "Rope")
    assert (why in refusal, refusal.buttons) == (True, ["Show the shop"])
    fresh = await market.press(market.bob, refusal, "Show the shop")
    assert fresh.private
    assert not [offer for offer in fresh.menu("Buy…") if offer.startswith("Rope ·")]
