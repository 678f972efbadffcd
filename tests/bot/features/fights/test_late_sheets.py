"""A blank sheet that is filled in during a fight brings its own initiative, and no new roll."""

import json

from tests.bot.features.characters.test_builder import fill, opened, step


def initiatives(game):
    ((text,),) = game.query("SELECT data FROM records WHERE key LIKE 'fight:%'")
    stored = json.loads(text)
    return [turn["initiative"] for turn in stored.get("data", stored)["order"]["slots"]]


async def begin(game, system, dice=()):
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Mira")
    await game.do(game.gm, "fight start", dice=dice)


async def test_in_chaos_they_get_a_turn_at_their_init_and_at_every_ten_below(blank):
    await begin(blank, "chaos")
    assert "Initiative is now 25" in await blank.do(blank.ann, "character set", sheet="INIT 25")
    assert initiatives(blank) == [25, 15, 5]
    await blank.do(blank.gm, "undo")
    assert initiatives(blank) == [10]


async def test_an_init_that_a_gm_has_set_stays(blank):
    await begin(blank, "chaos")
    await blank.do(blank.gm, "fight join", character="Mira", initiative=25)
    await blank.do(blank.ann, "character set", sheet="INIT 25")
    assert initiatives(blank) == [25, 15, 5]


async def test_the_die_stays_and_only_the_first_sheet_counts(blank):
    await begin(blank, "d20", dice=[7])
    await blank.do(blank.ann, "character set", sheet="Agility 3")
    assert initiatives(blank) == [7 + 3]
    await blank.do(blank.gm, "character set", character="Mira", sheet="Agility 4")
    assert initiatives(blank) == [7 + 3]


async def test_the_builder_does_the_same(blank):
    panel = await opened(blank)
    await blank.do(blank.gm, "fight start")
    panel = await fill(blank, await step(blank, panel, 2), "Physical", a="6")
    assert "only a GM can change the sheet" in await blank.press(blank.ann, panel, "Finish")
