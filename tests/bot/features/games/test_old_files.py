"""A character's file from before a rename arrives under the table's present names."""

import pytest

from tests.bot.features.games.test_editor import finish
from tests.bot.features.games.test_what_follows import SHEET, change, sheet


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet=SHEET)
    return blank


async def export(game):
    return ("erian.json", await game.file(await game.do(game.ann, "character export")))


async def rename(game):
    await change(game, "Items", "Healing Draught", "Grog")
    await change(game, "Powers", "Fire Burst", "Zap")
    await change(game, "Powers", "Close Wounds", "Knit")
    await finish(game, await change(game, "Rulings", "currency", "Marks"))


async def test_an_old_export_doubles_nothing_and_brings_no_old_name_back(game):
    file = await export(game)
    await rename(game)
    assert "has that sheet already" in await game.do(game.ann, "character import", file=file, replace=True)


async def test_a_spreadsheet_gets_the_new_names_and_their_stats(game):
    await rename(game)
    await game.do(game.bob, "character import", file=("di.csv", b"Name,Items,Coins\nDi,Healing Draught 2,5"))
    seen = await sheet(game, character="Di")
    assert ("Grog ×2" in seen, "heal" in seen, "Marks" in seen, "Coins" in seen) == (True, True, True, False)


async def test_a_secret_in_an_old_export_stays_one(game):
    await game.do(game.ann, "character set", sheet="power Close Wounds 1", at=await game.thread(private=True))
    file = await export(game)
    await game.do(game.ann, "character delete", character="Erian")
    await rename(game)
    thread = await game.thread(private=True)
    await game.do(game.ann, "character import", file=file, at=thread)
    assert "Knit" in await sheet(game, at=thread)
    assert "Knit" not in await game.do(game.bob, "character sheet", character="Erian")


async def test_an_old_name_that_they_have_again_stays(game):
    await rename(game)
    await game.do(game.ann, "character set", sheet="item Coins 3")
    told = await game.do(game.ann, "character import", file=await export(game), replace=True)
    assert "has that sheet already" in told


async def test_a_recap_tells_no_loss_or_gain_of_what_was_only_renamed(game):
    await game.do(game.gm, "item add", item="Coins", count=12, character="Erian")
    await game.do(game.ann, "say", text="Here.")
    await rename(game)
    recap = await game.do(game.ann, "recap")
    assert "The rules are changed" in recap
    digest, _, entries = recap.text.partition("What happened")
    assert "→" not in digest
    assert "Healing Draught → Grog" in entries
