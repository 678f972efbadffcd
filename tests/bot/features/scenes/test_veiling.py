"""A condition that a private thread's secret power leaves on someone whom everyone knows."""

import pytest


@pytest.fixture
async def whispers(game):
    """A private thread with a Witch, whose Hex nobody outside has heard of."""
    thread = await game.thread(private=True)
    await game.do(game.gm, "gear add", kind="power", name="Hex", stats="effect tests -2", at=thread)
    await game.do(game.gm, "npc add", name="Witch", sheet="power Hex 1", at=thread)
    game.die.fallback = lambda sides: 3
    return thread


async def test_the_thread_is_told_the_name_that_outsiders_see(game, whispers):
    hexed = await game.do(
        game.gm, "use", name="Hex", character="Witch", target="Erian", modifier=20, at=whispers
    )
    assert "Erian has Hex under the name Unseen, since outsiders see conditions" in hexed
    (state,) = [line for line in hexed.text.splitlines() if line.startswith("Erian Unhurt")]
    assert state == "Erian Unhurt · Unseen"
    assert "Hex" not in await game.do(game.bob, "status", character="Erian")


async def test_one_of_the_threads_own_npcs_bears_it_under_its_true_name(game, whispers):
    await game.do(game.gm, "npc add", name="Rat", at=whispers)
    hexed = await game.do(game.gm, "use", name="Hex", character="Witch", target="Rat", modifier=20, at=whispers)
    assert "Rat Unhurt · Hex" in hexed
    assert "Unseen" not in hexed
