"""Dropping, giving, taking, sharing and selling: what is within reach, and what is told."""

import pytest

from bot.features.kit import items
from rules import FadingSuns

MENU = "Choose…"


@pytest.mark.parametrize(
    ("sheet", "name", "words"),
    [
        ("item Rope", "Rope", "has 1 Rope left"),
        ("item Rope 2", "Rope", "has Rope ×2"),
        ("Firebirds 1", "Firebirds", "has 1 Firebirds"),
    ],
)
def test_only_the_last_of_a_thing_is_said_to_be_left(sheet, name, words):
    game = FadingSuns()
    assert items.has_left(game, game.create("Mira", sheet), name).text == words


async def test_a_weapon_on_the_ground_is_not_dropped_given_or_sold(game):
    await game.do(game.gm, "item shop", stock="Rope for 2")
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "attack", target="Guard", move="Disarm", dice=[6, 6])
    gun = {"item": "Light Autofeed", "character": "Guard"}
    for command, options in (("item drop", {}), ("item give", {"to": "Lys"}), ("item sell", {})):
        await game.refuse(game.gm, command, "Guard's Light Autofeed is lying on the ground", **gun, **options)


async def test_the_sell_menu_leaves_out_what_lies_on_the_ground(game):
    shop = await game.do(game.gm, "item shop", stock="Light Autofeed for 10")
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "attack", target="Guard", move="Disarm", dice=[6, 6])
    await game.do(game.gm, "item add", item="Light Autofeed", character="Guard")
    menu = await game.choose(game.gm, await game.press(game.gm, shop, "Sell"), MENU, "Guard")
    assert "Light Autofeed (in use) · 5 Firebirds" in menu.menu(MENU)


async def test_things_that_their_player_does_not_know_of_are_not_parted_with(game):
    await game.do(
        game.gm, "item add", item="Seal", count=4, character="Lys", at=await game.thread(private=True)
    )
    await game.do(game.bob, "item add", item="Seal")
    await game.do(game.gm, "item shop", stock="Seal for 10")
    await game.do(game.gm, "counter", name="Seal", value=0, target="table")
    ways = [
        ("item drop", {}),
        ("item sell", {}),
        ("item give", {"to": "Erian"}),
        ("item give", {"to": "table"}),
    ]
    for command, options in ways:
        await game.refuse(game.bob, command, "Lys has only 1 Seal", item="Seal", count=2, **options)


async def test_a_thing_handed_over_in_private_is_as_secret_as_it_was(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "item add", item="Rope")
    await game.do(game.ann, "item add", item="Seal", at=thread)
    await game.do(game.gm, "npc add", name="Monk", sheet="item Relic", at=thread)
    for item in ("Rope", "Seal"):
        await game.do(game.ann, "item give", item=item, to="Lys", at=thread)
    await game.do(game.gm, "item give", item="Relic", character="Monk", to="Lys", at=thread)
    assert "Items Rope\n" in await game.do(game.bob, "status")


async def test_a_player_takes_and_shares_only_within_reach(game):
    await game.do(game.ann, "item add", item="Firebirds", count=10)
    await game.do(game.gm, "fight start", places="Gate 0, Yard 20")
    await game.refuse(game.ann, "item share", "handing something over", character="Erian", among="Guard")
    await game.do(game.gm, "condition", target="Guard", condition="Unconscious")
    suit = {"item": "Synthsilk", "from": "Guard"}
    await game.refuse(game.ann, "item take", "taking something", **suit)
    await game.do(game.gm, "item take", character="Erian", **suit)


async def test_taking_from_a_group_passes_over_those_who_stand(game):
    await game.do(game.gm, "npc add", name="Pirate", count=2, sheet="item Map")
    await game.do(game.gm, "condition", target="Pirate 1", condition="Dead")
    assert "Erian takes Map from Pirate 1" in await game.do(
        game.ann, "item take", item="Map", **{"from": "Pirate*"}
    )


async def test_sharing_says_each_only_of_several_and_tells_what_is_left_over(game):
    await game.do(game.gm, "counter", name="Firebirds", value=10, target="table")
    halves = await game.do(game.ann, "item share", count=7)
    assert halves.title == "Erian and Lys get 3 Firebirds each, from the table"
    assert "Left over 1, which stays where it was" in halves
    assert (await game.do(game.ann, "item share", among="Lys")).title == "Lys gets 4 Firebirds, from the table"

    await game.do(game.gm, "npc add", name="Spy", count=2, sheet="Firebirds 8", hidden=True)
    unseen = await game.do(game.gm, "item share", character="Spy 1", among="Spy 2")
    assert unseen.title == "Spy 1 shares something out"


async def test_first_money_for_a_known_thing_sold_in_private_is_known_everywhere(game):
    await game.do(game.gm, "item shop", stock="Knife for 10")
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    await game.do(game.ann, "item sell", item="Knife", character="Lys", at=await game.thread(private=True))
    assert "Firebirds 5" in await game.do(game.bob, "status")


async def test_a_shop_is_closed_once_and_with_nothing_else_said(game):
    await game.refuse(game.gm, "item shop", "none to close", open=False)
    opened = await game.do(game.gm, "item shop", stock="Rope for 2")
    assert "To say how many, use /item buy" in opened
    assert "With no stats Lantern." in await game.do(game.gm, "item shop", stock="Lantern for 8")
    await game.refuse(game.gm, "item shop", "leave the other options out", open=False, stock="Knife")
    await game.do(game.gm, "item shop", open=False)
    await game.refuse(game.gm, "item shop", "none to close", open=False)
    secret = await game.do(game.gm, "item shop", stock="Rope for 2", at=await game.thread(private=True))
    assert "This shop is known only in this thread." in secret


async def test_the_menu_offers_each_purse_that_holds_the_price(game):
    await game.do(game.gm, "counter", name="Firebirds", value=8, target="table")
    shop = await game.do(game.gm, "item shop", stock="Lantern for 8, Cart for 9")
    assert (await game.choose(game.ann, shop, "Buy…", "Lantern")).buttons == ["Pay from the table's 8"]
    assert "Erian has 0, which is 9 short" in await game.choose(game.ann, shop, "Buy…", "Cart")
    await game.refuse(game.ann, "item buy", "The count", item="Lantern", count=-1, purse="table")


async def test_a_sale_tells_what_each_kind_fetched_or_what_is_left_of_one(game):
    await game.do(game.bob, "character set", sheet="item Rope 3, item Lantern 2, item Cart")
    shop = await game.do(game.gm, "item shop", stock="Rope for 4, Lantern for 8, Cart for 10")

    async def sell(*things):
        asked = await game.choose(game.bob, await game.press(game.bob, shop, "Sell"), MENU, *things)
        return await game.press(game.bob, asked, "Sell, and keep")

    assert "\nRope ×3 for 6\nLantern ×2 for 8\n" in await sell("Rope", "Lantern")
    assert "Lys has no Cart left" in await sell("Cart")
    assert "Erian sells Medium Revolver" in await game.do(game.ann, "item sell", item="revolver")
