"""A volley in which some have a weapon that covers an area."""

import pytest

from bot.features.attacks import volley_odds

HOLDING_BACK = "Burner can't fire on an area where a friend stands"


@pytest.fixture
async def game(game):
    await game.do(game.gm, "npc add", name="Burner", sheet="Shoot 6, weapon Flamegun, weapon Light Autofeed")
    return game


async def foes_turn(game, places="Gate 0, Yard 5"):
    await game.do(game.gm, "fight start", places=places, mode="sides")
    return await game.do(game.gm, "fight next")


async def test_one_whose_flame_would_catch_a_friend_takes_another_weapon_or_holds_back(game):
    turn = await foes_turn(game)
    await game.do(game.gm, "fight ground", who="Guard", place="Gate")
    panel = await game.press(game.gm, turn, "Attack with all")
    assert HOLDING_BACK in panel
    volley = await game.press(game.gm, panel, "Roll", dice=[1, 2, 1, 2])
    assert (HOLDING_BACK in volley, "Burner misses Lys" in volley) == (True, True)
    assert "Burner misses Lys" in await game.press(game.gm, volley, "Details")


async def test_the_panel_warns_of_those_who_would_all_have_to_hold_a_named_weapon_back(game):
    await game.do(game.gm, "character set", character="Guard", sheet="weapon Flamegun")
    turn = await foes_turn(game)
    await game.do(game.gm, "fight ground", who="Guard", place="Gate")
    panel = await game.press(game.gm, turn, "Attack with all")
    panel = await game.choose(game.gm, panel, "Weapon", "Flamegun")
    assert HOLDING_BACK in panel


@pytest.mark.slow
async def test_the_panel_lists_those_who_may_be_caught_as_far_as_it_has_room(game, monkeypatch):
    monkeypatch.setattr(volley_odds, "MOST_TARGETS", 2)
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.gm, "fight start", places="Gate 0, Yard 5", mode="sides")
    turn = await game.do(game.gm, "fight next")
    panel = await game.choose(game.gm, await game.press(game.gm, turn, "Attack with all"), "Targets", "Erian")
    assert panel.text.count("may be caught · Hit about") == 1


async def test_a_flame_catches_all_in_the_place_and_each_is_told_how_they_stand(game):
    await foes_turn(game)
    game.die.fallback = lambda sides: 5
    volley = await game.do(game.gm, "attack", character="Burner*", target="Erian")
    assert volley.title.startswith("Burner attacks: 2 hits")
    assert "\nLys " in volley
    assert "can't fire" not in volley


async def test_whoever_a_miss_lands_on_is_counted_apart_from_the_hits(game):
    await foes_turn(game, "Gate 4, Shed 0, Yard 14")
    await game.do(game.gm, "fight ground", who="Lys", place="Shed")
    game.die.fallback = lambda sides: 6
    # It lands 2 m and two tenths of 10 m long.
    volley = await game.do(game.gm, "attack", character="Burner*", target="Erian", dice=[1, 2, 2, 2])
    assert volley.title.startswith("Burner attacks: no hits, 1 caught by a miss")
    assert game.pinged() == [game.bob.id]


async def test_those_who_can_go_no_further_are_named(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.gm, "npc add", name="Mut", like="Mutate", count=2)
    await game.do(game.gm, "fight start", distance=60)
    await game.do(game.gm, "move", character="Mut*", to="Erian")
    volley = await game.do(game.gm, "attack", character="Mut*", target="Erian")
    assert "No further this round Mut 1 and Mut 2" in volley
