"""The recap says who did what, when and where, without misleading."""


async def test_ones_own_post_in_an_imported_scene_does_not_read_as_borrowed(game):
    plot = await game.thread("plot", private=True)
    await game.do(game.ann, "say", text="Psst.", at=plot)
    data = await game.file(await game.do(game.ann, "table export", at=plot))
    fresh = await game.thread("fresh", private=True)
    await game.do(game.ann, "table import", at=fresh, file=("scene.json", data))
    assert "Erian says (imported)" in await game.do(game.ann, "recap", count=5, at=fresh)


async def test_what_a_borrower_did_is_told_in_the_past(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.do(game.bob, "roll", skill="Observe", character="Erian", dice=[3, 4])
    recap = await game.do(game.ann, "recap")
    assert "Erian was played by bob" in recap
    assert "is played" not in recap


async def test_two_fights_are_named_by_their_places(game):
    await game.do(game.gm, "npc add", name="Wolf")
    await game.do(game.gm, "fight start", who="Erian, Guard")
    assert "Fight Round 1" in await game.do(game.ann, "recap")
    await game.do(game.gm, "fight start", who="Lys, Wolf", at=await game.thread("docks"))
    recap = await game.do(game.ann, "recap")
    assert "Fight in #table Round 1" in recap
    assert "Fight in #docks Round 1" in recap
