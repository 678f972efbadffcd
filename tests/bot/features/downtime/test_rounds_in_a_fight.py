"""Rounds that a GM lets pass in the middle of someone's turn."""


async def test_the_holder_has_not_acted_in_the_new_round(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", modifier=-20, dice=[2, 3])
    assert "has acted" in await game.do(game.gm, "fight order")
    await game.do(game.gm, "time", rounds=2)
    order = await game.do(game.gm, "fight order")
    assert ("Round 3" in order, "has acted" in order) == (True, False)
