"""What version 2 stored and exported still opens. tests/fixtures/make.py has the scene."""

import json
import shutil

import pytest

from bot.upgrades.database import prepare
from tests.support.rulebook import FIXTURES, assert_holds, assert_holds_entries, fights_in
from tests.support.stage import ANN, BOB, text

V2 = FIXTURES / "v2"
HURTS = {"fading-suns": "Total DMG 3", "tristat": "Health 66/75", "chaos": "DM 15/20"}


async def test_the_database_plays_on_and_can_be_undone(stage):
    shutil.copy(V2 / "bot.db", stage.settings.database)
    trackers = stage.query("SELECT message FROM trackers ORDER BY message")
    prepare(stage.settings.database, stage.settings.backup_folder, stage.now())
    of_a_fight = "SELECT message FROM trackers JOIN records USING (table_id) WHERE key = fight ORDER BY message"
    assert stage.query(of_a_fight) == trackers != []
    async with stage.started():
        for channel, hurt in enumerate(HURTS.values(), 100):

            async def do(command, channel=channel, **options):
                return text(await stage.do(command, at=channel, **options))

            for words in (hurt, "Salve ×2", "Coins 30", "Hunger 1/4", "XP 3"):
                assert words in await do("status", user=ANN)
            assert "Alarm 2/6" in await do("party")
            assert "to be hit −2" in await do("status", character="Pirate 2")
            assert "Zealot" in await do("npc list")
            assert "Boarders" in await do("bestiary list")
            assert "rolls 13" in await do("dice", user=ANN, roll="luck")
            recap = await do("recap", user=BOB, count=50)
            for words in ("Rain hammers", "Who goes there?", "Deafened (taken back)", "Erian to act"):
                assert words in recap
            assert "Zealot" not in recap
            while hurt in await do("status", user=ANN):
                assert "Taken back" in await do("undo")


@pytest.mark.parametrize("system", HURTS)
async def test_every_file_comes_in_and_goes_out_whole(stage, system):
    async def there_and_back(kind, at):
        data = (V2 / f"{system}-{kind}.json").read_bytes()
        await stage.do(f"{kind} import", at=at, file=("a.json", data))
        (again,) = (await stage.do(f"{kind} export", at=at))["files"].values()
        old = json.loads(data)
        del old["version"]
        return json.loads(again), old

    async with stage.started():
        await stage.do("table setup", at=101, system=system)
        assert_holds(*await there_and_back("character", at=101))
        assert_holds(*await there_and_back("bestiary", at=101))
        new, old = await there_and_back("table", at=100)
        assert HURTS[system] in text(await stage.do("status", character="Erian"))
    assert "moves in" in new["journal"].pop()["story"]["title"]
    assert_holds_entries(new["journal"], old.pop("journal"), 100)
    # These say where it is now.
    old["fights"] = fights_in(old)
    for record in old["fights"]:
        del record["id"], record["turn"]
    for record in (*old["fights"], *old["calls"], *old["away"].values()):
        record.pop("parent", None)
        del record["channel"]
    assert_holds(new, old)
