"""Holds in which one of the two, or both, are outside the fight."""


async def grapple(game):
    await game.do(game.gm, "attack", character="Guard", target="Lys", move="Grapple", modifier=20, dice=[4, 4])


async def test_a_hold_between_two_bystanders_outlasts_the_fight(game):
    await grapple(game)
    await game.do(game.gm, "fight start", who="Erian")
    assert "no longer held" not in await game.do(game.gm, "fight end")
    assert "Held by Guard" in await game.do(game.bob, "status")


async def test_a_fighter_whom_an_outsider_holds_is_said_to_be_free_however_their_fight_ends(game):
    tavern = await game.thread("tavern")
    await game.do(game.gm, "roll", skill="Observe", character="Guard", dice=[3, 4], at=tavern)
    await game.do(
        game.gm, "attack", character="Guard", target="Lys", move="Grapple", modifier=20, dice=[4, 4], at=tavern
    )
    await game.do(game.gm, "fight start", who="Erian, Lys")
    assert (await game.do(game.gm, "fight end")).text.count("Lys is no longer held") == 1
    await game.do(game.gm, "undo")
    assert (await game.do(game.bob, "fight leave")).text.count("Lys is no longer held") == 1
    assert "Holds" not in await game.do(game.gm, "status", character="Guard")


async def test_a_fights_end_says_that_it_frees_a_fighter(game):
    await game.do(game.gm, "fight start")
    await grapple(game)
    assert (await game.do(game.gm, "fight end")).text.count("Lys is no longer held") == 1
