"""The pictures of /status and /party."""

import io

import pytest
from PIL import Image

from bot.replies.pictures import gauges, style
from tests.support.games import OUR_SYSTEMS

INJURY = {"rank": 3, "impact": 9, "type": "Piercing", "ignore_armour": True, "dice": [6, 6]}


def description(seen):
    (picture,) = seen.message.attachments
    return picture.description


async def test_a_wound_is_described_where_it_landed_until_it_is_undone(game):
    unhurt = await game.file(await game.do(game.ann, "status"))
    await game.do(game.gm, "damage", target="Erian", location="left arm", **INJURY)
    seen = await game.do(game.ann, "status")
    assert "Injured in the left arm, bleeding" in description(seen)
    assert "Total DMG 3 against Vitality" in description(seen)
    assert all(words in seen for words in ("Injured", "left arm", "Bleed 2", "Total DMG 3", "Bleed test"))
    assert await game.file(seen) != unhurt
    await game.do(game.gm, "undo")
    assert await game.file(await game.do(game.ann, "status")) == unhurt


@pytest.mark.slow
@pytest.mark.parametrize("system", [*OUR_SYSTEMS, "d20"])
@pytest.mark.parametrize("command", ["status", "party"])
async def test_a_picture_comes_with_the_first_reply(blank, system, command):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Эриан 龍")
    seen = await blank.do(blank.ann, command)
    assert not seen.result.deferred
    assert seen.message.embeds[0].image.url.endswith("state.jpg")
    assert Image.open(io.BytesIO(await blank.file(seen))).format == "JPEG"
    assert description(seen)


@pytest.mark.parametrize(("command", "options"), [("status", {"character": "Guard"}), ("party", {})])
async def test_a_hidden_npcs_figures_leave_no_mark_on_a_picture(game, command, options):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await game.do(game.gm, "damage", target="Guard", **INJURY)
    before = await game.do(game.ann, command, **options)
    await game.do(game.gm, "character set", character="Guard", sheet="Endurance 6/9")
    await game.do(game.gm, "condition", target="Guard", condition="Pain", value=4)
    after = await game.do(game.ann, command, **options)
    assert await game.file(after) == await game.file(before)
    assert description(after) == description(before)


@pytest.mark.parametrize("most", [3, 4, 8, 12])
def test_a_clock_has_a_segment_for_each_step(most):
    image = Image.new("RGB", (600, 20), "#00ff00")
    gauges.clock(image, (0, 0, 599, 19), 2, most, style.DARK)
    across = "".join(" " if image.getpixel((x, 10)) == (0, 255, 0) else "x" for x in range(600))
    assert len(across.split()) == most


async def test_the_partys_text_says_where_each_mark_is(game):
    await game.do(game.gm, "damage", target="Guard", location="left arm", **INJURY)
    assert "Guard: Injured in the left arm" in await game.do(game.ann, "party")


async def test_a_lost_limb_comes_first_among_what_a_hit_did(game):
    game.die.fallback = lambda sides: 2
    blow = {"rank": 3, "impact": 30, "type": "Hacking", "ignore_armour": True, "location": "right arm"}
    hit = await game.do(game.gm, "damage", target="Guard", **blow)
    assert hit.text.splitlines()[2].startswith("Loses the right arm, ")


async def test_the_dead_do_not_bleed_and_the_text_tells_of_their_lost_limbs(game):
    game.die.fallback = lambda sides: 2
    blow = {"rank": 3, "impact": 30, "type": "Hacking", "ignore_armour": True, "location": "right arm"}
    await game.do(game.gm, "damage", target="Guard", **blow)
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    seen = await game.do(game.ann, "status", character="Guard")
    assert ("Lost right arm" in seen, "bleeding" in description(seen)) == (True, False)
    assert "right arm lost" in await game.do(game.ann, "party")
