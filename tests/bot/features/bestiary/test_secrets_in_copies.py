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
