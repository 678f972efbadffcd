"""Undo never leaves a call or a challenge open under rules that it wasn't set for."""

import pytest

from tests.bot.features.games.test_editor import finish
from tests.bot.features.games.test_what_follows import TWO_D6, change, change_the_roll, game  # noqa: F401

STORM = {"name": "Storm", "need": 5, "tries": 4}


def number_of(seen):
    return seen.text.rpartition("#")[2].split()[0]


async def test_a_rename_stays_while_a_challenge_has_the_new_name(game):  # noqa: F811
    renamed = number_of(await finish(game, await change(game, "Skills", "Magic", "Sorcery")))
    await game.do(game.gm, "challenge", skills="Sorcery", **STORM)
    await game.refuse(game.gm, "undo", "under an open call or challenge", entry=renamed)
    await game.do(game.gm, "challenge", name="Storm", close=True)
    await game.do(game.gm, "undo", entry=renamed)
    assert "Magic 2" in await game.do(game.ann, "character sheet")


async def test_a_rename_is_undone_under_a_challenge_that_it_does_not_touch(game):  # noqa: F811
    renamed = number_of(await finish(game, await change(game, "Skills", "Magic", "Sorcery")))
    await game.do(game.gm, "challenge", skills="Climb", **STORM)
    assert "Taken back" in await game.do(game.gm, "undo", entry=renamed)


@pytest.mark.parametrize(("goal", "is_refused"), [("20", True), ("Hard", False)])
async def test_a_challenge_opens_again_only_if_its_goal_still_has_its_meaning(game, goal, is_refused):  # noqa: F811
    await game.do(game.gm, "challenge", skills="Climb", goal=goal, **STORM)
    closed = number_of(await game.do(game.gm, "challenge", name="Storm", close=True))
    await finish(game, await change_the_roll(game, TWO_D6))
    assert (await game.attempt(game.gm, "undo", entry=closed)).refused == is_refused
