"""NPCs that players can't know of. test_twin_tables.py tries the same at random."""

import json

import pytest

from tests.support.discord import reading


@pytest.fixture
async def ambush(game):
    added = await game.do(game.gm, "npc add", name="Zealot", like="Zealot", count=3, offstage=True)
    assert (added.private, added.result.followups) == (True, [])
    return game


def public(game):
    return "\n".join(map(reading, game.channel.history(viewer=game.bob)))


async def test_a_gm_works_on_them_in_private_and_players_learn_nothing(ambush):
    game = ambush
    await game.do(game.gm, "fight start")
    before = public(game)
    for command, options in [
        ("character set", {"character": "Zealot 1", "sheet": "Shoot 7"}),
        ("condition", {"target": "Zealot*", "condition": "Dazed"}),
        ("roll", {"character": "Zealot 2", "skill": "Sneak", "dice": [3, 3]}),
        ("status", {"character": "Zealot 1"}),
        ("npc list", {}),
        ("npc remove", {"who": "Zealot 3"}),
        ("undo", {}),
    ]:
        seen = await game.do(game.gm, command, **options)
        assert (seen.private, "Zealot" in seen) == (True, True), command
    assert public(game) == before
    await game.restart()
    told = [
        await game.do(game.bob, "party"),
        await game.do(game.bob, "recap", count=3),
        await game.do(game.bob, "table show"),
        await game.refuse(game.bob, "status", "no character", character="Zealo 1"),
        await game.refuse(game.bob, "attack", "takes in nobody", target="offstage"),
        await game.refuse(game.bob, "recap", "no entry", entry="5"),
        await game.file(await game.do(game.bob, "table log")),
        await game.file(await game.do(game.bob, "privacy export")),
        await game.offers(game.bob, "npc reveal", "who"),
        await game.offers(game.bob, "npc add", "like", "Zealot 1"),
    ]
    assert "Zealot" not in str(told)
    assert ["1 NPC" in told[0], told[1].title, "Characters 3" in told[2]] == [True, "The last 3 things", True]
    assert "Zealot 1 · offstage" in await game.offers(game.gm, "status", "character", "z")
    assert "Zealot" in (await game.file(await game.do(game.gm, "table log"))).decode()


async def test_nothing_on_stage_changes_in_a_command_that_involves_them(ambush):
    game = ambush
    await game.refuse(game.gm, "condition", "/npc reveal", target="Lys, Zealot 1", condition="Dazed")
    await game.refuse(game.gm, "attack", "/npc reveal", character="Guard", target="Zealot 1")
    await game.refuse(game.gm, "call", "/npc reveal", skill="Observe", who="Zealot 1")
    await game.refuse(game.gm, "time", "stands still offstage", hours=1, who="Lys, Zealot 1")
    await game.refuse(game.gm, "character give", "/npc reveal", character="Zealot 1", player=game.ann)
    assert "Zealot" not in await game.do(game.gm, "condition", target="everyone", condition="Dazed")
    copy = await game.do(game.gm, "npc add", name="Pilgrim", like="Zealot 1")
    assert copy.aside  # Its options name one of them.


async def test_their_names_and_numbers_stay_free_on_stage(ambush):
    game = ambush
    made = await game.do(game.bob, "character create", name="Zealot 1")
    assert made.message.components[0]["components"][0]["custom_id"] == "build:4"
    assert (await game.do(game.gm, "npc reveal", who="offstage")).title == "Zealot 2–4 appear"


async def test_they_are_revealed_into_the_fight_here_and_undo_sends_them_back(ambush):
    game = ambush
    await game.do(game.gm, "character set", character="Zealot 1", sheet="hidden yes")
    await game.do(game.gm, "condition", target="Zealot*", condition="Pain", value=2)
    await game.do(game.gm, "fight start")
    before = game.state()
    seen = await game.do(game.gm, "npc reveal", who="Zealot*")
    assert (seen.private, seen.title) == (False, "Zealot 1–3 join the fight")
    assert "Zealot 1 is unhurt. The rest have Pain 2." in reading(game.tracker())
    await game.do(game.gm, "undo")
    assert game.state() == before
    assert "appears" in await game.do(game.gm, "npc reveal", who="Zealot 2", at=await game.thread())


async def test_attacking_with_them_or_naming_them_for_a_fight_reveals_them(ambush):
    game = ambush
    await game.refuse(game.gm, "attack", "no character", character="Zealot 1", target="Nobody")
    seen = await game.do(game.gm, "attack", character="Zealot 1", target="Lys", dice=[1, 2])
    assert (seen.private, seen.title, "Revealed Zealot 1" in seen) == (False, "Zealot 1 misses Lys", True)
    assert not (await game.do(game.gm, "fight start", who="players, Zealot 2")).private
    assert (await game.do(game.gm, "fight join", character="Zealot 3")).title == "Zealot 3 joins the fight"
    assert (await game.do(game.bob, "party")).text.count("Zealot") == 3


async def test_the_dismissed_keep_their_wounds_and_time_stands_still_for_them(game):
    await game.do(game.gm, "condition", target="Guard", condition="Burning")
    await game.do(game.gm, "fight start", who="Guard")
    await game.do(game.gm, "fight join", character="Lys")
    dismissed = await game.do(game.gm, "npc dismiss", who="npcs")
    assert (dismissed.title, "Next turn" in dismissed.buttons) == ("Guard leaves the scene", True)
    await game.do(game.gm, "time", rounds=3)
    await game.refuse(game.gm, "npc dismiss", "offstage already", who="Guard")
    await game.refuse(game.gm, "npc remove", "not an NPC", who="Lys")
    assert "Burning" in await game.do(game.gm, "npc reveal", who="Guard")


async def test_ending_a_fight_offers_to_clear_away_its_fallen_foes(game):
    await game.do(game.gm, "npc add", name="Rat", count=3)
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.gm, "fight start", who="players, Rat*, Squire")
    await game.do(game.gm, "condition", target="Rat 1, Rat 2, Squire, Guard, Lys", condition="Unconscious")
    ended = await game.do(game.gm, "fight end")
    assert "Only a GM" in await game.press(game.ann, ended, "Clear away")
    assert (await game.press(game.gm, ended, "Clear away")).title == "Rat 1 and Rat 2 are removed"
    assert (await game.press(game.gm, ended, "Clear away")).refused


async def test_an_export_keeps_them_and_their_history_offstage(ambush):
    game, elsewhere = ambush, ambush.guild.create_text_channel("new")
    data = await game.file(await game.do(game.gm, "table export"))
    assert len(json.loads(data)["offstage"]) == 3
    assert "3 characters" in await game.do(game.gm, "table import", at=elsewhere, file=("campaign.json", data))
    assert "Zealot" not in await game.do(game.bob, "recap", count=20, at=elsewhere)
    assert "Zealot 3" in await game.do(game.gm, "npc list", at=elsewhere)


async def test_a_table_that_loses_its_gm_keeps_them_from_whoever_would_take_it(ambush):
    await ambush.do(ambush.gm, "privacy delete", confirm=True)
    await ambush.refuse(ambush.bob, "table setup", "holds secrets")


async def test_a_player_is_told_only_that_it_is_a_gms_command(ambush):
    for command, options in [
        *((f"npc {verb}", {"who": "Zealot*"}) for verb in ("reveal", "dismiss", "remove")),
        ("npc list", {}),
        ("bestiary save", {"who": "Zealot*"}),
        ("bestiary list", {}),
        ("bestiary forget", {"name": "Zealots"}),
        ("bestiary export", {}),
        ("bestiary import", {"file": ("b.json", b"{")}),
        ("odds", {"encounter": "Zealot*"}),
        ("fight start", {"encounter": "Zealots"}),
    ]:
        assert "Zealot" not in await ambush.refuse(ambush.bob, command, "Only a GM", **options)
