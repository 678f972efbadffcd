"""A public scene's fight and calls go on in the channel of an import, until the scene has a place."""

import pytest

from bot.engine import lookup
from bot.features.fights.tracker import tracker
from tests.support.discord import reading
from tests.support.record import as_file, context_of, exported, table_of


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


async def test_a_gm_is_asked_which_of_two_fights_to_move_on_or_end(game, tavern):
    await import_again(game)
    asked = await game.refuse(game.gm, "fight next", "Which do you mean?")
    assert asked.menu("Choose…") == ["#table: Erian and Guard", "tavern: Lys and Rat"]
    await game.choose(game.gm, asked, "Choose…", "tavern: Lys")
    assert "Rat to act" in await game.do(game.bob, "fight order")
    assert "Erian to act" in await game.do(game.gm, "fight order")

    asked = await game.refuse(game.gm, "fight end", "Which do you mean?")
    await game.choose(game.gm, asked, "Choose…", "#table: Erian")
    assert "Rat to act" in await game.do(game.gm, "fight order")


async def test_a_player_and_a_button_keep_to_their_own_fight_and_undo_to_the_last_change(game, tavern):
    await import_again(game)
    prompt = await game.do(game.bob, "fight next")
    assert "Rat to act" in prompt
    assert "Round 2: Lys to act" in await game.press(game.gm, prompt, "End turn")
    assert "Rat to act" in await game.do(game.gm, "undo")
    assert "Round 1: Erian to act" in await game.do(game.ann, "fight order")
    assert "End turn" not in (await game.do(game.gm, "dice", roll="1d6", dice=[3])).buttons


async def test_time_keeps_to_the_channels_own_fight(game, tavern):
    await import_again(game)
    assert "Not for Lys and Rat" in await game.do(game.gm, "time", rounds=1)


async def test_the_table_tells_two_fights_apart_by_who_is_in_them(game, tavern):
    await import_again(game)
    assert "Fight round 1 (Lys and Rat) · round 1 (Erian and Guard)" in await game.do(game.gm, "table show")


async def test_two_fights_in_one_channel_name_their_scenes_and_time_asks_which(game):
    await game.do(game.gm, "fight start", who="Lys", at=await game.thread("tavern"))
    await game.do(game.gm, "fight start", who="Erian, Guard", at=await game.thread("cellar"))
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    asked = await game.refuse(game.gm, "time", "Which do you mean?", rounds=1)
    passed = await game.choose(game.gm, asked, "Choose…", "tavern: Lys")
    assert "Not for Erian and Guard, whose fight keeps its own time" in passed
    await game.env.advance_time(2)
    shown = "\n".join(reading(message) for message in game.channel.history())
    assert ("📌 tavern · Round 2" in shown, "📌 cellar · Round 1" in shown) == (True, True)


async def test_a_scene_without_a_name_is_called_what_the_gms_list_calls_it(game, tavern):
    await import_again(game)
    context = await context_of(game, game.gm)
    table = context.table
    scene = table.scenes.by_channel[tavern.id]
    table.put_scene(tavern.id, scene.but(name=""))
    name = f"Unnamed from #{scene.first_entry}"
    fight = table.fight_joined_by(table.named("Lys"))
    assert tracker(table, fight).story.title.startswith(f"📌 {name} · Round 1")
    assert lookup.scene_name(context, fight) == name


async def test_a_recap_names_the_scene_of_a_fight_that_lodges(game, tavern):
    await import_again(game)
    assert "Fight in tavern Round 1: Lys to act" in await game.do(game.gm, "recap")


async def test_an_imported_call_shows_its_answers_after_the_import_is_undone_and_put_back(game):
    await game.do(game.gm, "call", skill="Observe")
    campaign = await exported(game)
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table setup")
    await game.do(game.gm, "table import", file=as_file(campaign))
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", redo=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[6, 5])
    shown = [reading(message) for message in game.channel.history() if "⏳" in reading(message)]
    assert shown[-1].count("to roll") == 1


async def test_a_fight_that_is_ended_as_it_comes_home_is_put_back_there(game):
    docks = await game.thread("docks")
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Erian, Guard", at=docks)
    await import_again(game)
    await game.do(game.gm, "fight end", at=docks)
    await game.do(game.gm, "undo", at=docks)
    assert "round 1 in #docks" in await game.do(game.gm, "table show")


@pytest.mark.parametrize(("is_placed", "where"), [(True, "round 1 in #docks\n"), (False, "round 1\n")])
async def test_a_fight_that_is_ended_while_it_lodges_is_put_back_with_its_scene(game, is_placed, where):
    docks = await game.thread("docks")
    await game.do(game.gm, "fight start", who="Erian, Guard", at=docks)
    await import_again(game)
    ended = await game.do(game.gm, "fight end")
    if is_placed:
        await game.do(game.bob, "roll", skill="Observe", dice=[3, 4], at=docks)
    await game.do(game.gm, "undo", entry=ended.text.rpartition("#")[2])
    assert where in (await game.do(game.gm, "table show")).text
