"""“Me” stands for the caller's character."""


async def test_me_is_the_callers_character_unless_someone_is_called_that(game):
    await game.do(game.gm, "npc add", name="Mercenary", sheet="Vitality 3")
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    assert "themselves" in (await game.do(game.ann, "treat", target="me", dice=[3, 4])).title
    assert (await game.do(game.bob, "status", character="Me")).title == "Lys"
    await game.do(game.gm, "npc add", name="Me", sheet="Vitality 3")
    assert (await game.do(game.bob, "status", character="me")).title == "Me"
