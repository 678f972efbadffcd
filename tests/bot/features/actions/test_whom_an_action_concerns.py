"""Whose weapon is picked up, who may take it, and who acts."""

import pytest

from tests.support.discord import reading


async def disarm(game, name):
    by = "Lys" if name == "Guard" else "Guard"
    await game.do(game.gm, "attack", character=by, target=name, move="Disarm", modifier=20, dice=[4, 4])


async def test_ones_own_weapon_is_meant_first_and_then_someone_elses(game):
    await disarm(game, "Erian")
    await disarm(game, "Lys")
    assert (await game.do(game.ann, "act", action="pick up")).title == "Erian picks up the Medium Revolver"
    assert (await game.do(game.ann, "act", action="pick up")).title == "Erian picks up Lys's Knife"


async def test_a_weapon_in_the_fight_is_meant_before_one_outside_it(game):
    await disarm(game, "Lys")
    await disarm(game, "Guard")
    turn = await game.do(game.gm, "fight start", who="Erian, Guard")
    assert [label for label in turn.buttons if label.startswith("Pick up")] == ["Pick up Light Autofeed"]
    assert (await game.do(game.ann, "act", action="pick up")).title == "Erian picks up Guard's Light Autofeed"
    assert (await game.do(game.ann, "act", action="pick up")).title == "Erian picks up Lys's Knife"


async def test_with_pvp_off_a_player_can_take_an_npcs_weapon_and_not_another_players(game):
    await disarm(game, "Lys")
    await disarm(game, "Guard")
    await game.do(game.gm, "table rule", name="pvp", value="off")
    await game.refuse(game.ann, "act", "pvp is off", action="pick up", target="Lys")
    await game.do(game.ann, "act", action="pick up", target="Guard")


async def test_with_sheets_locked_a_player_can_pick_up_only_their_own(game):
    await disarm(game, "Erian")
    await disarm(game, "Guard")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    await game.refuse(game.ann, "act", "lock_sheets is on", action="pick up", target="Guard")
    await game.do(game.ann, "act", action="pick up")


async def test_someone_with_a_secret_can_still_help_another_and_pick_things_up(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="weapon Rapier", at=thread)
    await disarm(game, "Guard")
    await game.do(game.gm, "condition", target="Lys", condition="Burning")
    await game.do(game.ann, "act", action="extinguish", target="Lys")
    assert "Burning" not in await game.do(game.bob, "status")
    assert (await game.do(game.ann, "act", action="pick up")).title == "Erian picks up Guard's Light Autofeed"


async def test_a_shared_button_is_for_the_holder_whom_its_presser_is_playing(game):
    await game.do(game.ann, "character create", name="Page")
    turn = await game.do(game.gm, "fight start", mode="sides")
    assert (await game.press(game.ann, turn, "Dodge")).title.startswith("Page ")
    assert "Erian players' side · Unhurt\n" in reading(game.tracker())


@pytest.fixture
async def shade(game):
    await game.do(game.gm, "npc add", name="Shade", sheet="weapon Medium Revolver", hidden=True)
    return game


async def test_options_that_hold_a_hidden_npcs_figures_are_answered_in_private_first(shade):
    game = shade
    plain = await game.do(game.gm, "attack", character="Shade", target="Lys", dice=[1, 2])
    modified = await game.do(game.gm, "attack", character="Shade", target="Lys", modifier=1, dice=[1, 2])
    reloaded = await game.do(game.gm, "act", character="Shade", action="reload", weapon="Medium Revolver")
    timed = await game.do(game.gm, "condition", target="Shade", condition="Blinded", value=2)
    assert [bool(seen.aside) for seen in (plain, modified, reloaded, timed)] == [False, True, True, True]


async def test_healing_a_hidden_npc_does_not_tell_whether_it_had_lost_anything(shade):
    game = shade
    needless = await game.do(game.gm, "heal", target="Shade")
    await game.do(game.gm, "condition", target="Shade", condition="Pain", value=2)
    needed = await game.do(game.gm, "heal", target="Shade")
    assert needless.buttons == needed.buttons == ["Details"]
    assert needless.text.count("Shade Unhurt") == needed.text.count("Shade Unhurt") <= 1


async def test_a_condition_keeps_its_first_spelling_when_its_effect_is_changed(game):
    await game.do(game.gm, "condition", target="Guard", condition="Sea Fog", effect="tests -1")
    await game.do(game.gm, "condition", target="Lys", condition="sea fog", effect="tests -2")
    assert "Sea Fog tests −2" in await game.do(game.bob, "status")


async def test_three_hits_are_told_with_their_sums_and_four_in_brief(shade):
    game = shade
    game.die.fallback = lambda sides: 5
    hit = {"rank": 1, "impact": 9, "type": "Blunt"}
    three = await game.do(game.gm, "damage", target="Erian, Lys, Shade", **hit)
    four = await game.do(game.gm, "damage", target="everyone", **hit)
    assert ("On Erian" in three, "On Shade" in three, "On Erian" in four) == (True, True, False)
