"""A challenge that can't be won, or can't go on, says so."""

import pytest

from tests.support.discord import labels, reading

HOW_TO_END_IT = "/challenge name:The wall close:True"


@pytest.mark.parametrize(("system", "most"), [("d20", 4), ("2d6-partial", 8), ("fading-suns", 24)])
async def test_a_need_beyond_the_best_rolls_gets_a_warning(blank, system, most):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Erian")
    assert "can't be won" not in await blank.do(blank.gm, "challenge", name="The gate", need=most, tries=4)
    seen = await blank.do(blank.gm, "challenge", name="The wall", need=most + 1, tries=4)
    assert f"4 tries can add at most {most}, and it needs {most + 1}" in seen
    assert HOW_TO_END_IT in seen


async def test_a_race_gets_none_since_being_ahead_wins_it(game):
    assert "can't be won" not in await game.do(
        game.gm, "challenge", name="The chase", need=50, tries=2, against="Guard"
    )


async def as_it_stands(game, seen):
    await game.env.settle()
    return next(message for message in game.channel.history() if message.id == seen.message.id)


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("condition", {"target": "Erian", "condition": "Dead"}, "Everyone in it is down"),
        ("character delete", {"character": "Erian"}, "Nobody who was in it is still at the table"),
    ],
)
async def test_with_nobody_to_roll_it_is_paused_until_that_is_undone(game, command, options, why):
    challenge = await game.do(game.gm, "challenge", name="The wall", need=6, tries=4, who="Erian")
    await game.do(game.gm, command, **options)
    paused = reading(await as_it_stands(game, challenge))
    assert (f"Paused {why}" in paused, HOW_TO_END_IT in paused) == (True, True)
    await game.do(game.gm, "undo")
    resumed = await as_it_stands(game, challenge)
    assert ("Paused" in reading(resumed), labels(resumed)) == (False, ["Roll"])


async def test_it_is_paused_while_its_players_are_away_and_not_once_called_off(game):
    challenge = await game.do(game.gm, "challenge", name="The wall", need=6, tries=4, who="Erian")
    await game.do(game.ann, "away", days=3)
    assert "Paused Everyone in it is away." in reading(await as_it_stands(game, challenge))
    await game.do(game.gm, "challenge", name="The wall", close=True)
    assert "Paused" not in reading(await as_it_stands(game, challenge))


async def climb(game, challenge, dice):
    panel = await game.press(game.ann, challenge, "Roll")
    return await game.press(game.ann, panel, "Roll", dice=dice)


async def test_it_says_so_once_the_tries_that_are_left_are_too_few(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    challenge = await blank.do(blank.gm, "challenge", name="The wall", need=3, tries=4, skills="Climb")
    assert "can't be won" not in await climb(blank, challenge, [2])
    seen = await climb(blank, challenge, [2])
    for text in (seen.text, reading(await as_it_stands(blank, challenge))):
        assert "It can't be won ⚠️ 2 tries can add at most 2, and it needs 3." in text
        assert HOW_TO_END_IT in text


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_race_says_so_unless_that_would_tell_a_hidden_rivals_lead(blank, hidden):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "npc add", name="Thief", hidden=hidden)
    race = await blank.do(blank.gm, "challenge", name="Up", need=5, tries=2, skills="Climb", against="Thief")
    assert ("can't be won" in await climb(blank, race, [2, 19])) is not hidden
