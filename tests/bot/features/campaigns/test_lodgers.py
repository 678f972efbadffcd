"""A public scene's fight and calls go on in the channel of an import, until the scene has a place."""

import pytest

from tests.support.discord import reading
from tests.support.record import as_file, exported, table_of


async def import_again(game):
    campaign = await exported(game)
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=as_file(campaign))


@pytest.fixture
async def tavern(game):
    """Lys fights Rat in this thread, and Erian fights Guard in the channel."""
    thread = await game.thread("tavern")
    await game.do(game.gm, "npc add", name="Rat", like="Guard")
    await game.do(game.gm, "fight start", who="Lys, Rat", mode="sides", at=thread)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    return thread


async def place_of_fight(game, name):
    table = await table_of(game)
    return table.fight_joined_by(table.named(name)).channel


async def test_playing_in_the_old_thread_brings_its_fight_and_calls_back(game, tavern):
    await game.do(game.gm, "call", skill="Observe", who="Lys", at=tavern)
    await game.do(game.gm, "call", skill="Sneak", who="Erian")
    await import_again(game)
    assert "Lys to act" in await game.do(game.gm, "fight order", at=tavern)
    assert "Rat to act" in await game.do(game.gm, "fight next", at=tavern)
    assert "Rat to act" in reading(game.tracker(tavern))
    assert "Erian to act" in reading(game.tracker())
    assert [call.channel for call in (await table_of(game)).calls.values()] == [tavern.id, game.channel.id]
    await game.do(game.gm, "undo", at=tavern)
    assert "Lys to act" in reading(game.tracker(tavern))


async def test_a_scene_can_be_placed_in_its_own_old_thread(game, tavern):
    await import_again(game)
    assert "tavern goes on here" in await game.do(game.gm, "table link", scene="tavern", at=tavern)
    assert await place_of_fight(game, "Lys") == tavern.id
    assert await game.offers(game.gm, "table link", "scene") == []


async def test_the_first_command_in_the_old_thread_may_be_given_backstage(game, tavern):
    await import_again(game)
    await game.do(game.gm, "npc add", name="Spy", offstage=True, at=tavern)
    assert await place_of_fight(game, "Lys") == tavern.id


async def test_a_challenge_comes_back_too_and_the_move_is_nothing_to_undo(game, tavern):
    await game.do(game.gm, "challenge", name="Bar the door", need=9, tries=4, who="Lys", at=tavern)
    await import_again(game)
    moved = await game.do(game.bob, "dice", roll="1d6", dice=[3], at=tavern)
    assert [call.channel for call in (await table_of(game)).calls.values()] == [tavern.id]
    await game.refuse(game.gm, "undo", "changed nothing", entry=str(moved.entry), at=tavern)
