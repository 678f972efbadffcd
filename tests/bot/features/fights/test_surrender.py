"""How a surrender begins, and what ends it."""

import pytest


async def surrender(game, target, **options):
    return await game.do(game.gm, "condition", target=target, condition="Surrendered", **options)


@pytest.mark.parametrize("has_left", [False, True])
async def test_the_end_of_a_fight_frees_only_its_members_and_says_so(game, has_left):
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard" if has_left else "Lys, Guard")
    await surrender(game, "Erian", value=10)
    await surrender(game, "Lys")
    if has_left:
        await game.do(game.gm, "fight leave", character="Erian")
    told = await game.do(game.gm, "fight end")
    assert ("Lys Surrendered ends" in told, "Erian" in told) == (True, False)
    assert "Surrendered" in await game.do(game.ann, "status")
    assert "Surrendered" not in await game.do(game.bob, "status")
