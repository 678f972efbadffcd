"""Rolls that even the roller doesn't see."""

import pytest

from tests.support.discord import reading
from tests.support.games import GAMES


@pytest.mark.parametrize(
    ("system", "skill"), [("fading-suns", "Observe"), ("tristat", "Mind"), ("chaos", "Search")]
)
async def test_only_a_gm_sees_it_until_it_is_revealed_once(blank, system, skill):
    game = blank
    await game.refuse(game.ann, "roll", "no GM", skill="5", blind=True)
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet=GAMES[system]().rules.example)
    seen = await game.do(game.ann, "roll", skill=skill, blind=True, dice=[5, 6])
    assert (seen.private, seen.aside, seen.text) == (False, None, "Erian makes a blind roll\n#3")
    hers = [
        await game.press(game.ann, seen, "Details"),
        await game.press(game.ann, seen, "Reveal"),
        await game.do(game.ann, "recap", entry="3"),
        await game.file(await game.do(game.ann, "table log")),
        await game.file(await game.do(game.ann, "privacy export")),
    ]
    assert not [words for words in ("succeeds", "5 + 6", "× d6") if words in str(hers)]
    assert b'"thrown": [' not in hers[-1]  # The raw dice.
    await game.restart()
    assert "succeeds" in await game.press(game.gm, seen, "Details")
    revealed = await game.press(game.gm, seen, "Reveal")
    assert (revealed.private, f"Revealed: Erian succeeds at {skill}" in revealed) == (False, True)
    assert "revealed already" in await game.press(game.gm, seen, "Reveal")


async def test_a_blind_call_shows_the_gm_all_the_results_and_reveals_them_together(game):
    call = await game.do(game.gm, "call", skill="Observe", blind=True)
    first = await game.press(game.ann, await game.press(game.ann, call, "Roll"), "+0", dice=[6, 5])
    second = await game.do(game.bob, "roll", skill="Observe", dice=[1, 2])
    assert (first.title, second.title) == ("Erian makes a blind roll", "Lys makes a blind roll")
    (notice,) = [message for message in game.channel.history() if message.id == call.message.id]
    assert reading(notice).count("rolled") == 2
    assert (await game.press(game.ann, notice, "Results")).refused
    results = await game.press(game.gm, notice, "Results")
    assert [results.private, "Erian succeeds" in results, "Lys fails" in results] == [True] * 3
    assert "Lys fails" in await game.press(game.gm, results, "Reveal")
    assert (await game.press(game.gm, first, "Reveal")).refused


async def test_revealing_keeps_a_hidden_npcs_figures_and_nothing_taken_back_is_revealed(game):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes, Observe 9")
    seen = await game.do(
        game.ann, "roll", skill="Sneak", against="Guard: Observe", blind=True, dice=[5, 5, 3, 4]
    )
    assert "Observe +9" not in await game.press(game.gm, seen, "Reveal")
    await game.do(game.gm, "fight start")
    seen = await game.do(game.ann, "roll", skill="Sneak", blind=True, dice=[5, 5])
    assert "succeeds" not in await game.do(game.gm, "undo")
    assert (await game.press(game.gm, seen, "Reveal")).refused


async def test_one_made_in_a_private_thread_cannot_be_revealed_outside_it(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "roll", character="Guard", skill="Sneak", blind=True, dice=[5, 5], at=cellar)
    assert "no blind roll" in await game.press(game.gm, await game.do(game.gm, "recap", entry="5"), "Reveal")


async def test_fate_would_give_it_away(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.refuse(blank.ann, "roll", "Fate", stat="Body", blind=True, fate=True)
    await blank.do(blank.gm, "call", skill="Body", blind=True)
    await blank.refuse(blank.ann, "roll", "Fate", skill="Body", fate=True)


async def test_an_offstage_npcs_cannot_be_revealed(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    seen = await game.do(game.gm, "roll", character="Spy", skill="Sneak", blind=True, dice=[5, 5])
    assert "Reveal" not in seen.buttons + (await game.do(game.gm, "recap", entry="6")).buttons
