"""A copy of a sheet gives away nothing that a private thread has put on it, unless the GM agrees."""

import pytest


@pytest.fixture
async def cellar(game):
    thread = await game.thread("cellar", private=True)
    await game.do(game.ann, "character set", sheet="note Diary")
    for name in ("Erian", "Guard"):
        await game.do(game.gm, "character set", character=name, sheet="note Plot, item Ruby", at=thread)
    return thread


@pytest.mark.parametrize("who", ["Erian", "Guard"])
async def test_an_entry_saved_in_the_open_has_no_secret_and_no_players_note(game, cellar, who):
    await game.do(game.gm, "bestiary save", who=who, name="Saved")
    await game.do(game.gm, "npc add", name="Copy", like="Saved")
    sheet = await game.do(game.bob, "character sheet", character="Copy")
    assert [word for word in ("Plot", "Ruby", "Diary") if word in sheet] == []


@pytest.mark.parametrize(("answer", "shown"), [("Leave the secrets out", []), ("Save them too", ["Ruby"])])
async def test_saving_in_the_thread_asks_first(game, cellar, answer, shown):
    asked = await game.refuse(
        game.gm, "bestiary save", "only in this thread", who="Erian", name="Saved", at=cellar
    )
    await game.press(game.gm, asked, answer)
    await game.do(game.gm, "npc add", name="Copy", like="Saved")
    sheet = await game.do(game.bob, "character sheet", character="Copy")
    assert [word for word in ("Plot", "Ruby", "Diary") if word in sheet] == shown


async def test_a_copy_that_goes_offstage_leaves_the_threads_secrets_behind(game, cellar):
    assert "Ruby" not in await game.do(game.gm, "npc add", name="Copy", like="Guard", offstage=True, at=cellar)


@pytest.fixture
async def lair(game):
    thread = await game.thread("lair", private=True)
    await game.do(game.gm, "npc add", name="Assassin", sheet="note Plot", at=thread)
    return thread


async def test_saving_a_threads_npc_asks_first(game, lair):
    await game.refuse(game.gm, "bestiary save", "Only a private thread", who="Assassin", at=lair)
    asked = await game.refuse(game.gm, "bestiary save", "Only a private thread", who="Assassin")
    assert "It is empty" in await game.do(game.gm, "bestiary list")
    await game.press(game.gm, asked, "Save all the same")
    assert "Assassin" in await game.do(game.gm, "bestiary list")


async def test_copying_a_threads_npc_asks_unless_the_copy_stays_there(game, lair):
    await game.do(game.gm, "npc add", name="Twin", like="Assassin", at=lair)
    copy = {"name": "Copy", "like": "Assassin"}
    await game.refuse(game.gm, "npc add", "Only a private thread", **copy, offstage=True, at=lair)
    asked = await game.refuse(game.gm, "npc add", "Only a private thread", **copy)
    await game.press(game.gm, asked, "Copy all the same")
    assert "Plot" in await game.do(game.bob, "character sheet", character="Copy")
