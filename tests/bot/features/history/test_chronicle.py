"""The digest for someone who comes back, and the record as a page."""

from bs4 import BeautifulSoup

from bot.interactions import dispatcher
from tests.support.discord import smaller_uploads


async def page(game, who, **options):
    return BeautifulSoup(
        await game.file(await game.do(who, "table log", format="html", **options)), "html.parser"
    )


async def test_a_recap_opens_with_a_digest_and_folds_bookkeeping(game):
    await game.do(game.ann, "say", text="Back soon.")
    for number in range(4):
        await game.do(game.gm, "npc add", name=f"Rat{number}")
    await game.do(game.bob, "say", text="*Look* out, it is ||the Duke||!")
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    for number in range(5):
        await game.do(game.gm, "condition", target="Erian", condition=f"Curse{number}")
    await game.do(game.gm, "call", skill="Observe")
    seen = await game.do(game.ann, "recap")
    digest = seen.message.embeds[0].description
    assert len(digest.splitlines()) <= 8
    assert len(seen.text.splitlines()) <= 16
    for words in ("and 2 more", "Curse4", "**Fell** Guard", "**Waiting on you** Erian to roll Observe"):
        assert words in digest
    assert seen.buttons == ["Roll", "Read it all"]
    whole = await game.press(game.ann, seen, "Read it all")
    assert "#6–9 4 pieces of bookkeeping" in whole
    assert "Lys says\nLook out, it is (spoiler)!" in whole
    await game.do(game.ann, "say", text="Back again.")
    await game.do(game.gm, "character set", character="Guard", sheet="Shoot 5")  # He fell before.
    await game.do(game.gm, "condition", target="Erian", condition="Mistake")
    await game.do(game.gm, "undo")
    digest = (await game.do(game.ann, "recap")).message.embeds[0].description
    assert ("Fell" in digest, digest.count("Mistake")) == (False, digest.count("Taken back"))


async def test_scenes_posts_and_rolls(game):
    thread = await game.thread("The <b>inn")
    await game.do(game.ann, "say", text="*One.*\n\nTwo ||hush|| [[d6]]", dice=[4])
    await game.do(game.bob, "say", text="Elsewhere.", at=thread)
    await game.do(game.ann, "roll", skill="Shoot", dice=[2, 5])
    await game.do(game.gm, "condition", target="Erian", condition="Mistake")
    await game.do(game.gm, "undo")
    await game.env.advance_time(24 * 3600)
    await game.do(game.gm, "narrate", text="Dawn.")
    soup = await page(game, game.bob)
    scenes = soup.select("section")
    assert [scene.h2.contents[0].strip() for scene in scenes] == ["table", "The <b>inn", "table"]
    post = scenes[0].article
    assert (post.h3.bdi.text, post.em.text, post.select_one(".spoiler").text) == ("Erian", "One.", "hush")
    quiet = {details.summary.text: details.text for details in scenes[0].select("details")}
    assert "d6 (4)" in quiet["🎲 rolled 4"]
    assert any("Shoot" in line and "Dice 2 + 5" in dice for line, dice in quiet.items())
    assert scenes[2].select_one(".narration .words").text == "Dawn."
    assert "Mistake" not in soup.text


async def test_users_text_stays_text_and_the_page_fetches_nothing(game):
    game.die.fallback = lambda sides: 3
    trick = '<script>alert(1)</script><img src=x onerror=y> ![a](https://example.com) [b](javascript:c) "&amp;'
    await game.do(game.ann, "character rename", name="<i>Erian")
    await game.do(game.ann, "say", text=trick)
    await game.do(game.ann, "roll", skill="Shoot", note=trick)
    soup = await page(game, game.bob)
    assert soup.select("script, img, link, iframe, [onerror], [src], [href^=javascript], h3 i") == []
    assert soup.text.count("<script>alert(1)</script>") == 2
    assert "url(" not in soup.style.text


async def test_it_holds_only_what_its_reader_may_see(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "say", text="Zanzibar", at=cellar)
    await game.do(game.gm, "npc add", name="Zealot", offstage=True)
    await game.do(game.ann, "roll", skill="Sneak", hidden=True, note="Xanadu", dice=[3, 3])
    secrets = ("Zanzibar", "cellar", "Zealot", "Xanadu")
    assert [word for word in secrets if word in str(await page(game, game.bob))] == []
    for_the_gm = str(await page(game, game.gm, at=cellar))
    assert all(word in for_the_gm for word in secrets)


async def test_a_long_chronicle_comes_as_several_whole_pages(game, monkeypatch):
    for number in range(8):
        await game.do(game.ann, "say", text=f"Post{number} " + "word " * 700)
    monkeypatch.setattr(dispatcher, "caller_of", smaller_uploads(30_000))
    result = (await game.do(game.bob, "table log", format="html")).result
    files = [await message.attachments[0].read() for message in (result.response, *result.followups)]
    assert len(files) > 1
    assert all(len(file) <= 30_000 and file.endswith(b"</html>") for file in files)
    assert [sum(f"Post{number}".encode() in file for file in files) for number in range(8)] == [1] * 8
