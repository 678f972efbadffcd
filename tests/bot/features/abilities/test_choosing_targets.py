"""Whom a power or an item is offered for, whom it reaches, and what is said of it."""

import pytest


@pytest.fixture
async def game(game):
    """Erian also has a power, and a grenade that covers an area."""
    lance = "stat Will, cost 1, damage (3) 8, type Blunt"
    await game.do(game.gm, "gear add", kind="power", name="Mind Lance", stats=lance)
    await game.do(game.ann, "character set", sheet="power Mind Lance 6, Wyrd 2, item Stun Grenade 3")
    await game.do(game.gm, "npc add", name="Thug")
    return game


def targets(panel):
    return [label.partition(" · ")[0] for label in panel.menu("Target")]


async def test_the_panel_offers_the_nearest_enemy_first_and_only_an_area_catches_others(game):
    turn = await game.do(game.gm, "fight start", places="Gate 0, Yard 5, Wall 15")
    await game.do(game.gm, "fight ground", who="Thug, Lys", place="Yard")
    lance = await game.press(game.ann, turn, "Use")
    assert targets(lance) == ["Thug", "Guard", "Erian", "Lys"]
    assert "also catches" not in lance
    grenade = await game.choose(game.ann, lance, "Power or item", "Stun Grenade")
    assert "It also catches ⚠️ Lys" in grenade
    assert "For several targets" not in await game.choose(game.ann, grenade, "Target", "Guard")
    used = await game.do(game.ann, "use", name="Mind Lance", target="Thug", dice=[1, 2])
    assert "Lys" not in used


async def test_with_no_ground_the_panel_says_how_to_aim_an_area_at_several(game):
    lance = await game.press(game.ann, await game.do(game.gm, "fight start"), "Use")
    assert "For several targets" not in lance
    grenade = await game.choose(game.ann, lance, "Power or item", "Stun Grenade")
    assert "For several targets, use /use name:Stun Grenade" in grenade


async def test_with_no_target_those_in_the_fight_come_first_and_the_user_always_has_room(game):
    await game.do(game.gm, "fight start", who="Erian, Thug")
    asked = await game.attempt(game.ann, "use", name="Mind Lance")
    assert asked.menu("Choose…") == ["Thug", "Guard", "Lys", "Erian"]
    await game.do(game.gm, "npc add", name="Rat", count=20)
    await game.do(game.gm, "npc add", name="Bat", count=5)
    offered = (await game.attempt(game.ann, "use", name="Mind Lance")).menu("Choose…")
    assert (len(offered), offered[-1]) == (25, "Erian")


async def test_what_helps_an_area_is_for_the_friends_there_who_need_it(game):
    await game.do(game.gm, "gear add", kind="item", name="Mist", stats="heal 6, area")
    await game.do(game.ann, "item add", item="Mist")
    await game.do(game.gm, "fight start", places="Yard 0")
    await game.refuse(game.ann, "use", "No friend there has any need of Mist.", name="Mist", target="Yard")
    game.die.fallback = lambda sides: 5
    await game.do(game.gm, "damage", target="Lys, Thug", rank=1, impact=9, type="Blunt")
    used = await game.do(game.ann, "use", name="Mist", target="Yard")
    assert used.title.startswith("Erian uses Mist on Lys")
    assert "Thug" not in used


async def test_a_grenade_at_a_place_catches_its_thrower_even_if_nobody_else_is_there(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", distance=10)
    await game.refuse(game.ann, "use", "would catch friends: Erian.", name="Stun Grenade", target="Near")


async def test_the_odds_of_a_use_give_its_range_and_each_ending(game):
    await game.do(game.gm, "fight start", places="Gate 0, Yard 10 cover")
    odds = await game.do(game.ann, "odds", use="Stun Grenade", target="Guard")
    # 2d6 + 3, less 2 for the cover, meets 10 on a 9: 10 throws in 36.
    assert odds.title == "Erian's Stun Grenade works on Guard 27.8% of the time"
    assert "Range 10 m · Cover at Yard\n72.2% Fails\n" in odds


async def test_one_roll_is_told_for_all_and_a_first_wound_needs_no_totals(game):
    frag = "skill Fight, goal 10, damage (1) 9, type Blunt, area"
    await game.do(game.gm, "gear add", kind="item", name="Frag", stats=frag)
    await game.do(game.ann, "item add", item="Frag")
    game.die.fallback = lambda sides: 5
    used = await game.do(game.ann, "use", name="Frag", target="Thug, Lys")
    assert used.text.count("Test 13 vs 10") == 1
    assert "Total DMG" not in used


async def test_each_targets_line_has_only_what_is_new(game):
    await game.do(game.gm, "gear add", kind="item", name="Smoke", stats="effect tests -1, rounds 2, area")
    await game.do(game.ann, "item add", item="Smoke")
    await game.do(game.gm, "condition", target="Thug", condition="Blinded")
    used = await game.do(game.ann, "use", name="Smoke", target="Thug, Guard")
    assert "\nThug Smoke" in used
    assert "Blinded" not in used


async def test_someone_offstage_stays_there_unless_all_their_targets_are_on_stage(game):
    await game.do(game.gm, "gear add", kind="item", name="Smoke", stats="effect tests -1, rounds 2, area")
    await game.do(game.gm, "npc add", name="Lurker", count=2, sheet="item Smoke", offstage=True)
    await game.attempt(game.gm, "use", character="Lurker 1", name="Smoke", target="Thug, Lurker 2")
    await game.refuse(game.ann, "status", "Lurker", character="Lurker 1")


async def test_what_helps_is_offered_for_its_user_and_then_their_side(game):
    await game.do(game.gm, "gear add", kind="item", name="Balm", stats="heal 6")
    await game.do(game.ann, "item add", item="Balm")
    panel = await game.press(game.ann, await game.do(game.gm, "fight start"), "Use")
    panel = await game.choose(game.ann, panel, "Power or item", "Balm")
    assert targets(panel) == ["Erian", "Lys", "Guard", "Thug"]
