"""The recap says who did what, when and where, without misleading."""


async def test_ones_own_post_in_an_imported_scene_does_not_read_as_borrowed(game):
    plot = await game.thread("plot", private=True)
    await game.do(game.ann, "say", text="Psst.", at=plot)
    data = await game.file(await game.do(game.ann, "table export", at=plot))
    fresh = await game.thread("fresh", private=True)
    await game.do(game.ann, "table import", at=fresh, file=("scene.json", data))
    assert "Erian says (imported)" in await game.do(game.ann, "recap", count=5, at=fresh)
