"""Whoever had been let into a private scene is let into its new thread, and nobody else."""

import pytest

from tests.support.discord_api import Channel
from tests.support.stage import ANN, BOB, text

OLD_TABLE, OLD_THREAD, NEW_TABLE, NEW_THREAD = 100, 111, 200, 211


async def move(stage):
    """Export the campaign, import it elsewhere, and give the text of the reply that places its scene."""
    reply = await stage.do("table export")
    await stage.do("table import", at=NEW_TABLE, file=reply["files"].copy().popitem())
    return text((await stage.do("table link", at=NEW_THREAD, scene="cellar"))["embeds"])


@pytest.mark.parametrize("was_pinged_in", [True, False])
async def test_a_secret_fight_is_known_after_a_move_to_those_who_knew_of_it(stage, was_pinged_in):
    stage.die = lambda sides: 1
    async with stage.started():
        stage.channels[OLD_THREAD] = Channel(parent=OLD_TABLE, private=True, name="cellar")
        stage.channels[NEW_THREAD] = Channel(parent=NEW_TABLE, private=True, name="cellar")
        await stage.do("table setup", system="d20")
        await stage.do("character create", user=BOB if was_pinged_in else ANN, name="Xanthe")
        await stage.do("npc add", name="Foe", like="Guard")
        await stage.do("fight start", at=OLD_THREAD, who="Xanthe, Foe")
        if not was_pinged_in:
            await stage.do("character give", user=ANN, player={"member": BOB})

        placed = await move(stage)

        assert (f"user{BOB}" in placed) == was_pinged_in
        assert not any(f"<@{BOB}>" in (sent.get("content") or "") for sent in stage.posted(NEW_THREAD))
        order = await stage.ask(stage.command("fight order", user=BOB, at=NEW_TABLE))
        assert ("Xanthe" in text(order)) == was_pinged_in
