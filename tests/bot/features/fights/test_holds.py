"""Who holds whom, and what is told when a hold ends."""

import pytest


async def grapple(game, holder, held, **where):
    sure = {"move": "Grapple", "modifier": 20, "dice": [4, 4]}
    return await game.do(game.gm, "attack", character=holder, target=held, **sure, **where)


async def with_an_assassin(game):
    thread = await game.thread("whispers", private=True)
    await game.do(game.gm, "npc add", name="Assassin", at=thread)
    return thread


async def test_only_the_one_who_was_held_is_said_to_be_free_and_not_if_dead(game):
    await grapple(game, "Erian", "Guard")
    assert "Holds Guard" in await game.do(game.ann, "status")
    fallen = await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    assert [line for line in fallen.text.splitlines() if "no longer" in line] == ["Guard is no longer held"]
    assert "\nErian Unhurt · Unconscious\n" in fallen
    await grapple(game, "Lys", "Guard")
    assert "no longer held" not in await game.do(game.gm, "condition", target="Guard", condition="Dead")


async def test_the_next_turns_prompt_shows_someone_free_whom_this_turn_has_freed(game):
    await grapple(game, "Erian", "Lys")
    panel = await game.press(game.ann, await game.do(game.gm, "fight start"), "Attack")
    panel = await game.choose(game.ann, panel, "Target", "Guard")
    turn = await game.press(game.ann, panel, "Roll and end turn", dice=[1, 2])
    assert "Attack 9" in turn
    assert "Round 1: Lys's turn\nLys Unhurt\n" in turn


async def test_a_bystander_can_hold_a_fighter_and_someone_in_another_fight_cannot(game):
    await game.do(game.gm, "fight start", who="Erian")
    await grapple(game, "Guard", "Erian")
    assert "Held by Guard" in await game.do(game.ann, "status")
    await game.do(game.gm, "fight start", who="Lys", at=await game.thread())
    await game.refuse(game.bob, "attack", "Erian is in another fight", target="Erian", move="Grapple")


async def test_a_fighter_can_hold_another_in_the_same_fight(game):
    await game.do(game.gm, "fight start")
    await grapple(game, "Erian", "Guard")
    assert "Held by Erian" in await game.do(game.ann, "status", character="Guard")


async def test_each_hold_in_a_chain_from_a_secret_fight_to_a_public_one_stands(game):
    thread = await with_an_assassin(game)
    await game.do(game.gm, "fight start", who="Lys, Guard")
    await game.do(game.gm, "fight start", who="Erian, Assassin", at=thread)
    await grapple(game, "Erian", "Guard")
    assert "no longer held" not in await grapple(game, "Assassin", "Erian", at=thread)
    status = await game.do(game.ann, "status", at=thread)
    assert ("Held by Assassin" in status, "Holds Guard" in status) == (True, True)


@pytest.mark.parametrize("pair", [("Assassin", "Lys"), ("Lys", "Assassin")])
async def test_a_public_fight_ends_and_bars_a_hold_with_a_threads_npc(game, pair):
    thread = await with_an_assassin(game)
    await grapple(game, *pair, at=thread)
    started = await game.do(game.gm, "fight start", who="Lys, Guard")
    assert not [word for word in ("Grappled", "Holding", "Assassin") if word in started]
    again = {"character": pair[0], "target": pair[1], "move": "Grapple"}
    await game.refuse(game.gm, "attack", "Lys is in a fight elsewhere", **again, at=thread)


@pytest.mark.parametrize(
    ("pair", "action", "title"),
    [(("Assassin", "Lys"), "escape", "Lys gets free"), (("Lys", "Assassin"), "let go", "Lys lets go")],
)
async def test_a_hold_with_a_threads_npc_can_be_left_in_the_open(game, pair, action, title):
    thread = await with_an_assassin(game)
    await grapple(game, *pair, at=thread)
    seen = await game.do(game.bob, "act", action=action)
    assert (seen.title, "Assassin" in seen) == (title, False)
    party = await game.do(game.gm, "party", at=thread)
    assert ("Grappled" in party, "Holding" in party) == (False, False)


async def test_a_member_of_the_threads_fight_has_to_escape_there(game):
    thread = await with_an_assassin(game)
    await game.do(game.gm, "fight start", who="Erian, Assassin", at=thread)
    await grapple(game, "Assassin", "Erian", at=thread)
    await game.refuse(game.ann, "act", "only where their fight is played", action="escape")


async def test_no_refusal_tells_an_outsider_of_the_threads_fight(game):
    thread = await with_an_assassin(game)
    await game.do(game.gm, "fight start", who="Erian, Assassin", at=thread)
    await grapple(game, "Assassin", "Erian", at=thread)
    await game.do(game.ann, "character give", player=game.bob)
    await game.refuse(game.bob, "act", "can't escape just now", action="escape", character="Erian")
    await game.refuse(game.bob, "character set", "just now", sheet="Shoot 5", character="Erian")
