"""What an export holds, and what it leaves out."""

from random import Random

import pytest

from bot.features.campaigns import table_export
from bot.features.history.log import Log
from rules import Refusal
from tests.support.discord import reading
from tests.support.record import change_callers, context_of, exported


async def test_a_player_gets_no_campaign(game):
    with pytest.raises(Refusal, match="Only a GM can export the table"):
        await table_export.campaign(await context_of(game, game.ann))


async def test_a_scene_with_no_gm_is_in_the_export_of_one_who_played_in_it_before_becoming_a_gm(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "say", text="Zanzibar", at=cellar)
    await game.do(game.gm, "table gm", member=game.ann)
    assert "Zanzibar" in str(await exported(game, game.ann))
    assert str(cellar.id) not in str(await exported(game, game.gm))


async def test_a_scene_that_was_placed_is_known_only_by_its_new_thread(game):
    docks, quay = await game.thread("docks"), await game.thread("quay")
    await game.do(game.ann, "say", text="Gulls.", at=docks)
    await game.delete(docks)
    await game.do(game.gm, "table link", scene="docks", at=quay)
    campaign = await exported(game)
    assert campaign["journal"][4]["channel"] == quay.id
    assert set(campaign["scenes"]) == {str(game.channel.id), str(quay.id)}
    assert campaign["whereabouts"] == {"1": quay.id}
    log = Log(await context_of(game, game.bob))
    places = {entry.number: entry.channel async for entry, _ in log.newest_first()}
    assert places[5] == quay.id


async def test_words_that_discord_refused_are_not_in_the_gms_export(game):
    await game.do(game.ann, "say", text="First.")
    game.env.inject_error("POST", "/webhooks/*", status=400, code=200000, times=1)
    await game.attempt(game.ann, "say", text="Zanzibar")
    assert b"Zanzibar" in await game.file(await game.do(game.ann, "privacy export"))
    assert "Zanzibar" not in str(await exported(game))


async def test_a_players_scene_says_whom_it_names_and_nothing_of_what_was_done_to_them(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2], at=cellar)
    await game.use_menu(game.ann, "Add to the record", await game.ann.send(cellar, "Hush."), at=cellar)
    attack, message = (await exported(game, game.ann, at=cellar))["journal"]
    assert sorted(attack["concerns"]["characters"], key=lambda concern: concern["character"]) == [
        {"name": "Erian", "character": 1, "owner": game.ann.id},
        {"name": "Guard", "character": 3},
    ]
    assert message["concerns"] == {"people": {str(game.ann.id): "ann"}}


async def test_how_much_of_a_secret_thing_was_gained_in_the_open_is_exported(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "narrate", text="A shelf.", at=cellar)
    await game.do(game.ann, "item add", item="Hemlock", count=5, at=cellar)
    await game.do(game.ann, "item add", item="Hemlock", count=2)
    erian = (await exported(game))["seats"][0]
    assert list(erian["secrets"].values()) == [cellar.id]
    assert list(erian["told"].values()) == [2]


async def test_an_export_warns_if_it_has_more_files_than_an_import_takes(game, monkeypatch):
    for number in range(3):
        await game.do(game.ann, "say", text=Random(number).randbytes(900).hex())
    change_callers(monkeypatch, upload_limit=3000)
    count = 1 + len((await game.do(game.gm, "table export")).result.followups)
    monkeypatch.setattr(table_export, "MOST_PARTS", count)
    assert f"Keep all {count} files" in await game.do(game.gm, "table export")
    monkeypatch.setattr(table_export, "MOST_PARTS", count - 1)
    last = (await game.do(game.gm, "table export")).result.followups[-1]
    assert f"An import takes at most {count - 1} files" in reading(last)
