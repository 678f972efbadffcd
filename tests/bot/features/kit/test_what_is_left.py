"""Parting with some of a thing says how many are left."""


async def test_the_last_of_a_thing_is_counted(game):
    await game.do(game.ann, "item add", item="Pebble", count=2)
    assert "Erian has 1 Pebble left" in await game.do(game.ann, "item drop", item="Pebble", count=1)
    await game.do(game.ann, "item add", item="Pebble")
    assert "Erian has 1 Pebble left" in await game.do(game.ann, "item give", item="Pebble", to="Lys", count=1)
