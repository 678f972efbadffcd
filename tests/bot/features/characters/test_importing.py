"""Who arrives from a file, where, and what the table is told of it."""

import json

from tests.bot.features.games.test_editor import finish
from tests.bot.features.games.test_what_follows import change
from tests.support.discord import reading


async def bring_in(game, who, text, **options):
    return await game.do(who, "character import", file=("upload", text.encode()), **options)


async def exported(game, who, **options):
    return (await game.file(await game.do(who, "character export", **options))).decode()


def in_public(game):
    return "\n".join(reading(message) for message in game.channel.history(viewer=game.bob))


async def test_players_hear_only_of_those_who_arrive_on_stage(game):
    seen = await bring_in(game, game.gm, "Name,NPC,Offstage,Juggling\nCook,yes,no,\nSpy,yes,yes,4")
    assert (seen.title, seen.private) == ("Imported Cook", False)
    assert "Spy" not in in_public(game)
    assert "Juggling" not in in_public(game)


async def test_how_the_columns_were_read_is_secret_if_any_npc_is_hidden(game):
    await bring_in(game, game.gm, "Name,NPC,hidden,Juggling\nCook,yes,no,\nSpy,yes,yes,4")
    assert "Juggling" not in in_public(game)


async def test_someone_offstage_is_meant_only_by_a_gms_file_that_says_so_or_replaces(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    file = ("spy.json", (await exported(game, game.gm, character="Spy")).encode())
    assert json.loads(file[1])["offstage"]
    await game.refuse(game.gm, "character import", "Spy is here already", file=file)
    assert "Spy has a new sheet" in await bring_in(game, game.gm, "Name,NPC,Shoot\nSpy,yes,7", replace=True)
    assert "has that sheet already" in await bring_in(game, game.gm, "Name,NPC,Shoot\nSpy,yes,7", replace=True)

    await bring_in(game, game.ann, "Name\nSpy", replace=True)
    assert (await game.do(game.bob, "party")).title == "3 player characters and 1 NPC"


async def test_a_gms_newcomer_may_have_the_name_of_someone_offstage(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    await bring_in(game, game.gm, "Name,NPC\nSpy,yes")
    assert (await game.do(game.bob, "party")).title == "2 player characters and 2 NPCs"


async def test_a_player_brings_in_no_xp_and_no_notes_for_the_gms(game):
    assert "Ash has 0 XP here, since only a GM changes it" in await bring_in(game, game.ann, "Name,XP\nAsh,5")
    assert "XP here" not in await bring_in(game, game.ann, "Name\nBirch")
    file = ("a.csv", b"Name,GM Note\nCedar,Trust her")
    await game.refuse(game.ann, "character import", "Only a GM can import notes that only GMs see", file=file)


async def test_handing_over_is_advised_only_if_a_players_character_has_a_player_named(game):
    assert "/character give" in await bring_in(game, game.gm, "Name,Player\nAsh,Sam\nBirch,")
    assert "/character give" not in await bring_in(game, game.gm, "Name,NPC,Player\nCook,yes,GM\nDell,no,")


async def test_a_new_sheet_keeps_the_counters_prefix_and_hiding_that_the_file_lacks(game):
    await game.do(game.gm, "character set", character="Guard", sheet="prefix G:, counter Hunger 2")
    await bring_in(game, game.gm, "Name,NPC,Shoot\nGuard,yes,7", replace=True)
    sheet = await game.do(game.ann, "character sheet", character="Guard")
    assert "Hunger 2" in sheet
    assert "Prefix G:" in sheet

    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await bring_in(game, game.gm, "Name,NPC,Shoot\nGuard,yes,8", replace=True)
    await game.refuse(game.ann, "character sheet", "Guard is hidden", character="Guard")


async def test_under_locked_sheets_a_files_own_gear_waits_for_approval(game):
    await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="heal 2, used up")
    await game.do(game.ann, "character set", sheet="item Tonic, item Stun Grenade")
    mira = (await exported(game, game.ann)).replace("Erian", "Mira")
    await game.do(game.gm, "gear remove", name="Tonic")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")

    assert "Waiting for a GM's approval ⚠️ Tonic: heal 2, used up" in await bring_in(game, game.bob, mira)
    waiting = await exported(game, game.bob)
    assert [gear["name"] for gear in json.loads(waiting)["character"]["sheet"]["homebrew"]] == ["Stun Grenade"]
    asked = await game.press(game.bob, await game.do(game.bob, "character build"), "Finish")
    assert "Tonic heal 2, used up" in asked


async def test_an_old_file_arrives_with_a_renamed_item_under_its_new_name(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await finish(blank, await change(blank, "Items", "Healing Draught", "Tonic"))
    seen = await bring_in(blank, blank.ann, "Name,Items\nAsh,Healing Draught x2")
    assert "Tonic ×2" in seen
    assert "Draught" not in seen


async def test_a_proxy_bots_export_tells_of_each_portrait_and_prefix_that_will_not_do(game):
    tuppers = [
        {"name": "Erian", "brackets": ["e:", ""], "avatar_url": "https://example.com/face.png"},
        {"name": "Mira", "brackets": ["m,", ""], "avatar_url": "a drawing"},
        {"name": "Pip"},
    ]
    asked = await game.attempt(
        game.gm, "character import", file=("a.json", json.dumps({"tuppers": tuppers}).encode())
    )
    asked = await game.choose(game.gm, asked, "Choose…", "Erian", "Mira", "Pip")
    seen = await game.press(game.gm, asked, "As NPCs")
    assert "Mira's portrait is no link that the bot can use, and was left out." in seen
    assert seen.text.count("portrait is no link") == 1
    assert "Mira has no prefix here" in seen
    assert "A character has one prefix" not in seen
