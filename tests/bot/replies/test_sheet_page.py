"""The sheet to keep."""

import re

import pytest

from tests.support.browser import PHONE, offline_page
from tests.support.games import OUR_SYSTEMS

MARKUP = "<b onclick=x>Hi</b>"


async def page_of(game, who, **options):
    seen = await game.do(who, "character sheet", format="html", **options)
    assert seen.private
    return (await game.file(seen)).decode()


@pytest.mark.parametrize("system", [*OUR_SYSTEMS, "d20"])
async def test_it_needs_nothing_else_and_keeps_text_as_text(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="<i>Erian")
    await blank.do(blank.ann, "item add", item=MARKUP)
    page = await page_of(blank, blank.ann)
    assert ("&lt;i&gt;Erian" in page, "&lt;b onclick=x&gt;Hi" in page) == (True, True)
    assert ("<i>Erian" in page, MARKUP in page) == (False, False)
    links = re.findall(r"""(?:src|href)=["']?(.{5})""", page)
    assert set(links) == {"data:"}


async def test_a_hidden_npcs_is_for_the_gm_alone(game):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes, Sorcery 7")
    assert "Sorcery" in await page_of(game, game.gm, character="Guard")
    await game.refuse(game.ann, "character sheet", "is hidden", format="html", character="Guard")


@pytest.mark.browser
@pytest.mark.parametrize("things", [0, 45])
async def test_it_prints_on_one_sheet_and_fits_a_phone(game, things):
    game.die.fallback = lambda sides: sides
    for number in range(things):
        await game.do(game.ann, "item add", item=f"A keepsake from the long road no. {number}")
        await game.do(
            game.gm,
            "character set",
            character="Erian",
            sheet=f"skill Lore of world {chr(65 + number % 26)}{chr(97 + number // 26)} 3",
        )
    for _ in range(things // 3):
        await game.do(game.gm, "damage", target="Erian", rank=1, impact=2, type="Piercing", ignore_armour=True)
    html = await page_of(game, game.ann)
    async with offline_page(PHONE) as page:
        await page.set_content(html)
        assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper))) == 1
