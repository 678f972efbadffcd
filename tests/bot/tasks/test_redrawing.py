"""A message is edited no more often than Discord allows, and always ends up as it should be."""

import asyncio

from bot.tasks.redrawing import Redrawer


async def test_changes_during_the_pause_make_one_drawing_and_closing_does_not_wait_it_out():
    state, drawn = [1], []

    async def draw(key):
        drawn.append(state[0])

    redrawer = Redrawer(draw, pause_seconds=3600)
    for state[0] in (1, 2, 3):
        redrawer.redraw("tracker")
        for _ in range(5):
            await asyncio.sleep(0)
    assert drawn == [1]
    await redrawer.close()
    assert drawn == [1, 3]
