"""Each place hears of its own challenge when a change of rules calls that off."""

import pytest

from tests.bot.features.games.test_editor import finish
from tests.bot.features.games.test_what_follows import TWO_D6, change_the_roll, game  # noqa: F401
from tests.support.discord import reading

pytestmark = pytest.mark.slow

TERMS = {"need": 5, "tries": 4, "skills": "Climb", "goal": "20", "who": "Erian"}


@pytest.mark.parametrize("private", [False, True])
async def test_a_thread_is_told_of_its_own_and_of_an_undo(game, private):  # noqa: F811
    thread = await game.thread(private=private)
    await game.do(game.gm, "challenge", name="Heist", at=thread, **TERMS)
    assert ("Heist" in await finish(game, await change_the_roll(game, TWO_D6))) != private
    assert "Heist is called off" in reading(thread.history()[-1])
    await game.do(game.gm, "undo")
    assert "Heist is open again" in reading(thread.history()[-1])


async def test_the_channel_is_told_of_its_own_from_a_private_thread(game):  # noqa: F811
    thread = await game.thread(private=True)
    await game.do(game.gm, "challenge", name="Storm", **TERMS)
    await game.do(game.gm, "challenge", name="Heist", at=thread, **TERMS)
    file = b'format = "woundkeeper-game"\nversion = 1\nbased_on = "tristat"\n'
    preview = await game.do(game.gm, "game import", file=("other.toml", file), at=thread)
    assert "Heist" in await game.press(game.gm, preview, "Use these rules")
    told = "\n".join(reading(message) for message in game.channel.history())
    assert ("the challenge Storm, since" in told, "Heist" in told) == (True, False)
    assert told.count("This table plays Tri-Stat") == 1


async def test_a_preview_that_did_not_warn_of_a_challenge_ends_none(game):  # noqa: F811
    preview = await game.press(game.gm, await change_the_roll(game, TWO_D6), "Finish")
    await game.do(game.gm, "challenge", name="Late", **TERMS)
    refused = await game.press(game.gm, preview, "Use these rules")
    assert "nothing was changed" in refused
    again = await game.press(game.gm, refused, "Read it again")
    assert "the challenge Late" in again
    assert "The rules are changed" in await game.press(game.gm, again, "Use these rules")
