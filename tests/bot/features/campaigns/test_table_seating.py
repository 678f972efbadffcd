"""An imported campaign's characters, scenes and fights are as they were, or the file is refused."""

from copy import deepcopy

from bot.engine.records import OFFSTAGE, Draft
from bot.engine.table import FIRST_OFFSTAGE
from tests.support.record import as_file, exported, log_of, move_in, move_on, table_of

SPACESHIP = {"kind": "spaceship", "name": "Gull", "stats": "fast"}


async def refuse(game, campaign, why):
    await game.refuse(game.gm, "table import", why, file=as_file(campaign))


async def empty(game):
    for name in ("Erian", "Lys", "Guard"):
        await game.do(game.gm, "character delete", character=name)


async def test_everyone_is_where_they_were_and_plays_whom_they_did(game):
    docks, cellar = await game.thread("docks"), await game.thread("cellar", private=True)
    await game.do(game.ann, "character create", name="Edda")
    await game.do(game.ann, "character use", name="Erian")
    await game.do(game.ann, "say", text="Gulls.", at=docks)
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    await game.do(game.gm, "npc add", name="Rat", at=cellar)
    campaign = await exported(game)
    campaign["whereabouts"]["2"] = 777  # The file has no such scene.
    await move_in(game, campaign)
    table = await table_of(game)
    assert table.active(game.ann.id).character.name == "Erian"
    assert table.place_of(table.named("Erian")) == docks.id
    assert table.place_of(table.named("Lys")) == game.channel.id
    assert {seat.character.name: seat.scene for seat in table.apart.values()} == {
        "Spy": OFFSTAGE,
        "Rat": cellar.id,
    }
    assert set(table.scenes.unplaced()) == {docks.id, cellar.id}


async def test_nobody_new_takes_an_imported_number_even_if_the_file_has_lost_count(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    campaign = await exported(game) | {"serial": {}}
    move_on(game)
    await game.do(game.gm, "table setup")
    await game.do(game.gm, "npc add", name="Rat", offstage=True)
    await game.do(game.gm, "undo")
    await game.do(game.gm, "table import", file=as_file(campaign))
    await game.do(game.gm, "npc add", name="Wolf")
    await game.do(game.gm, "npc add", name="Ghost", offstage=True)
    numbers = {seat.character.name: seat.id for seat in (await table_of(game)).everyone.values()}
    assert (numbers["Guard"], numbers["Wolf"]) == (3, 4)
    assert (numbers["Spy"], numbers["Ghost"]) == (FIRST_OFFSTAGE + 2, FIRST_OFFSTAGE + 3)


async def test_a_file_with_impossible_numbers_is_refused(game):
    campaign = await exported(game)
    move_on(game)
    for number in (0, FIRST_OFFSTAGE):
        await refuse(game, campaign | {"seats": [campaign["seats"][0] | {"id": number}]}, "id is impossible")
    for serial in ({"last": 50_000_001}, {"last_offstage": 50_000_001}, {"last_entry": 100_000_001}):
        await refuse(game, campaign | {"serial": serial}, "beyond all play")
    await move_in(game, campaign | {"serial": {"last": 50_000_000, "last_entry": 100_000_000}})


async def test_a_file_that_the_game_could_not_play_is_refused(game):
    await game.do(game.gm, "fight start")
    campaign = await exported(game)
    move_on(game)
    await refuse(game, campaign | {"setup": {"effects": {"Fog": "zanzibar"}}}, "zanzibar")
    await refuse(game, campaign | {"drafts": {"1": {"gear": [SPACESHIP]}}}, "Erian isn't sound")

    odd_gear = deepcopy(campaign)
    odd_gear["seats"][1]["character"]["sheet"]["homebrew"] = [SPACESHIP]
    await refuse(game, odd_gear, "Lys isn't sound")

    namesakes = deepcopy(campaign)
    namesakes["seats"][1]["character"]["name"] = "Erian"
    await refuse(game, namesakes, "two of its characters are called Erian")

    odd_fight = deepcopy(campaign)
    odd_fight["fights"][0]["order"]["mode"] = "duel"
    await refuse(game, odd_fight, "mode of fighting")


async def test_unfinished_changes_to_a_sheet_move_with_the_campaign(game):
    draft = {"was": {"skill Shoot": "6"}, "changes": {"skill Shoot": "7"}}
    await move_in(game, await exported(game) | {"drafts": {"1": draft}})
    table = await table_of(game)
    assert table.draft_of(table.named("Erian")) == Draft(**draft)
    assert table.draft_of(table.named("Lys")) is None


async def test_a_fight_whose_scene_the_file_lacks_goes_on_in_the_channel(game):
    await game.do(game.gm, "fight start", mode="sides", at=await game.thread("docks"))
    await move_in(game, await exported(game) | {"scenes": {}})
    assert [fight.channel for fight in (await table_of(game)).fights] == [game.channel.id]


async def test_a_campaign_that_lived_in_a_private_thread_is_not_made_public_by_moving(blank):
    game = blank
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "table setup", at=cellar)
    await game.do(game.gm, "narrate", text="Zanzibar", at=cellar)
    await move_in(game, await exported(game, at=cellar))
    assert "Zanzibar" not in await log_of(game, game.bob)
    assert (await table_of(game)).scenes.unplaced()[cellar.id].private


async def test_a_thread_that_is_in_use_keeps_its_place_and_its_start_and_gains_the_files_players(game):
    docks = await game.thread("docks")
    await game.do(game.gm, "narrate", text="Gulls.", at=docks)
    campaign = await exported(game) | {"journal": []}
    campaign["scenes"][str(docks.id)] |= {"members": [game.ann.id], "with_gm": True}
    await game.do(game.gm, "call", skill="Observe")
    await empty(game)
    await game.do(game.gm, "table import", file=as_file(campaign))
    table = await table_of(game)
    scene = table.scenes.by_channel[docks.id]
    assert (scene.gone, scene.first_entry) == (False, 5)
    assert (scene.members, scene.with_gm) == ((game.ann.id,), True)
    assert not table.calls
