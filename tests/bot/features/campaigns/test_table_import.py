"""Where a file may be imported, and what its record becomes there."""

import json

from bot.features.campaigns import table_import
from tests.support.discord import reading
from tests.support.pictures import portrait
from tests.support.record import as_file, exported, move_in, move_on, table_of


async def a_players_scene(game, text="Hush."):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "say", text=text, at=cellar)
    return cellar, await exported(game, game.ann, at=cellar)


def told_again(scene, *times):
    return as_file(scene | {"journal": [scene["journal"][0] | {"at": at} for at in times]})


async def tables_of(game, who):
    data = json.loads(await game.file(await game.do(who, "privacy export")))
    return [int(table["channel"]) for table in data["tables"]]


async def test_a_table_with_characters_takes_no_campaign_even_in_a_private_thread(game):
    campaign = as_file(await exported(game))
    await game.refuse(game.gm, "table import", "has characters or a fight", file=("a.json", b"Never read"))
    cellar = await game.thread(private=True)
    await game.refuse(game.gm, "table import", "has characters or a fight", file=campaign, at=cellar)


async def test_an_import_is_no_way_to_take_over_a_table_with_secrets(blank):
    game = blank
    await game.do(game.gm, "table setup")
    campaign = as_file(await exported(game) | {"journal": []})
    await game.do(game.gm, "dice", roll="d6", hidden=True, dice=[3])
    await game.do(game.gm, "table gm", member=game.gm, remove=True)
    await game.refuse(game.ann, "table import", "has lost its GM, and holds secrets", file=campaign)


async def test_an_import_lists_the_scenes_that_wait_and_calls_again_for_rolls(game):
    await game.do(game.gm, "narrate", text="Gulls.", at=await game.thread("docks"))
    await game.do(game.gm, "call", skill="Observe")
    await move_in(game, await exported(game))
    for_the_gm = "\n".join(map(reading, game.channel.history(viewer=game.gm)))
    for_bob = "\n".join(map(reading, game.channel.history(viewer=game.bob)))
    assert "docks has no fight or call" in for_the_gm
    assert "docks" not in for_bob
    assert "calls for Observe" in for_bob
    assert game.query("SELECT guild FROM tables WHERE id = ?", game.channel.id) == [(game.guild.id,)]


async def test_a_portrait_comes_back_from_the_file_after_its_table_was_deleted(game):
    await game.do(game.ann, "character set", portrait=portrait(size=(8, 8)))
    campaign = await exported(game)
    await game.do(game.gm, "table delete", confirm=True)
    await move_in(game, campaign)
    assert len(campaign["pictures"]) == 1
    assert (await exported(game))["pictures"] == campaign["pictures"]


async def test_whoever_a_file_knows_as_an_owner_an_actor_or_an_author_can_find_their_data(game):
    cy = game.guild.add_member(game.env.create_user("cy"))
    campaign = await exported(game)
    message = {"title": "cy writes", "speech": True, "author": cy.id}
    added_by_bob = campaign["journal"][0] | {"actor": game.bob.id, "story": message, "concerns": {}}
    await move_in(game, campaign | {"seats": campaign["seats"][:1], "active": {}, "journal": [added_by_bob]})
    for who in (game.ann, game.bob, cy):
        assert game.channel.id in await tables_of(game, who)


async def test_imported_characters_and_their_history_follow_the_numbers_that_a_table_has_used(game):
    campaign = await exported(game)
    undo = {"title": "Taken back", "reversal": {"entry": 4, "of": 4}}
    campaign["journal"].append(campaign["journal"][0] | {"number": 5, "story": undo})
    move_on(game)
    await game.do(game.gm, "table setup")
    await game.do(game.gm, "npc add", name="Rat")
    await game.do(game.gm, "npc remove", who="Rat")
    await game.do(game.gm, "table import", file=as_file(campaign))
    # Three entries and one character came before.
    assert (await table_of(game)).named("Erian").id == 2
    entries = {entry["number"]: entry for entry in (await exported(game))["journal"]}
    (concern,) = entries[5]["concerns"]["characters"]
    assert (concern["name"], concern["character"]) == ("Erian", 2)
    assert entries[8]["story"]["reversal"]["entry"] == 7


async def test_a_player_can_bring_in_entries_up_to_the_limit(game, monkeypatch):
    monkeypatch.setattr(table_import, "MOST_ENTRIES_FROM_PLAYERS", 2)
    cellar, scene = await a_players_scene(game)
    await game.do(game.ann, "table import", file=told_again(scene, 1, 2), at=cellar)
    await game.refuse(game.ann, "table import", "A GM can import it", file=told_again(scene, 3), at=cellar)


async def test_the_size_of_a_players_scene_is_added_to_that_of_the_earlier_ones(game, monkeypatch):
    monkeypatch.setattr(table_import, "MOST_MIB_FROM_PLAYERS", 0.005)  # That is 5,242 bytes.
    cellar, scene = await a_players_scene(game, "word " * 600)
    await game.do(game.ann, "table import", file=told_again(scene, 1), at=cellar)
    await game.refuse(game.ann, "table import", "A GM can import it", file=told_again(scene, 2), at=cellar)


async def test_a_scene_needs_a_table_to_come_to(game):
    _, scene = await a_players_scene(game)
    move_on(game)
    vault = await game.thread(private=True)
    await game.refuse(game.ann, "table import", "has no table yet", file=as_file(scene), at=vault)
