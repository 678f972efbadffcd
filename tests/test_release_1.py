"""What version 1 stored and exported still opens.

The fixtures hold one scene in each system. Mid-fight, Erian is hurt, has hit the Guard and owes a called roll.
The Guard is Blinded, and Shade is hidden. In the database the tables are channels 100 to 102.

posted.db has more tables, at one of which the hidden Shade has attacked and been attacked.
"""

import json
import shutil

import pytest

from tests.support.loopback import GM, Loopback
from tests.support.rulebook import FIXTURES, assert_holds, assert_holds_entries, fights_in

V1 = FIXTURES / "v1"
PLAYER = 501
# Erian's state, then the Guard's.
HURTS = {
    "fading-suns": ("Pain 1 · Bleed 2 · Total DMG 3", "Total DMG 4 · Unconscious · Blinded (2 turns)"),
    "tristat": ("Health 66/75", "Health 32/45 · Blinded (2 turns)"),
    "chaos": ("DM 15/20", "DM 15/20 · SM 20/20 · Blinded (2 rounds)"),
}


def shown(reply):
    return json.dumps(reply, ensure_ascii=False, default=len)  # A picture is bytes.


async def test_the_database_plays_on(tmp_path):
    shutil.copy(V1 / "bot.db", tmp_path)
    async with Loopback() as discord, discord.running(tmp_path):
        for channel, (erian, guard) in enumerate(HURTS.values(), 100):

            async def do(command, channel=channel, **options):
                return shown(await discord.do(command, at=channel, **options))

            assert erian in await do("status", user=PLAYER)
            assert guard in await do("party")
            assert "pvp" in await do("table show")
            assert "rolls 13" in await do("dice", user=PLAYER, roll="luck")
            recap = await do("recap", count=20)
            for words in ("This table plays", "Très bien", "Deafened (taken back)", "The GM calls for"):
                assert words in recap

            assert "Juggling" in await do("character sheet", user=PLAYER)
            assert "Round 1" in await do("fight next", user=PLAYER)

            while "The fight begins" not in await do("undo"):
                pass
            assert erian not in await do("status", user=PLAYER)


async def test_what_it_kept_from_players_is_still_kept(tmp_path):
    shutil.copy(V1 / "posted.db", tmp_path / "bot.db")
    secrets = ("Dodging +2", "Shoot +9")
    async with Loopback() as discord, discord.running(tmp_path):
        for user, known in ((GM, secrets), (PLAYER, ())):
            told = shown([await discord.do("recap", entry=entry, user=user, at=213) for entry in ("6", "7")])
            assert ("Shade" in told, tuple(secret for secret in secrets if secret in told)) == (True, known)
        assert "Stiffsynth" not in told


@pytest.mark.parametrize(
    ("name", "roll", "said"),
    [
        ("2W6", "1d4+1", "1d4 (4) + 1"),
        ("barrel", "1d4+1 exploding barrel", "exploding barrel"),
        ("keg", "1 # 1d4+1 exploding keg #2", "exploding keg"),
    ],
)
async def test_what_it_let_people_save_still_rolls(stage, name, roll, said):
    shutil.copy(V1 / "bot.db", stage.settings.database)
    stage.query("INSERT INTO saved_rolls VALUES (?, ?, ?)", PLAYER, name, roll)
    async with stage.started():
        rolled = shown(await stage.do("dice", user=PLAYER, roll=name))
    assert ("rolls 5" in rolled, said in rolled) == (True, True)


async def test_names_that_only_it_told_apart_can_each_be_reached(stage):
    shutil.copy(V1 / "bot.db", stage.settings.database)
    file = (V1 / "tristat-table.json").read_text()
    for old, new in (('"Erian"', '"Jean-Luc"'), ('"Guard"', '"Jean–Luc"')):
        stage.query("UPDATE records SET data = replace(data, ?, ?)", old, new)
        file = file.replace(old, new)
    for name, roll in (("a-b", "1"), ("a–b", "2")):
        stage.query("INSERT INTO saved_rolls VALUES (?, ?, ?)", PLAYER, name, roll)
    async with stage.started():
        await stage.do("table import", at=200, file=("campaign.json", file.encode()))
        for at in (101, 200):
            for name, hurt in zip(("Jean-Luc", "Jean-Luc 2"), ("Health 66/75", "Health 32/45"), strict=True):
                assert hurt in shown(await stage.do("status", at=at, character=name))
        assert "rolls 2" in shown(await stage.do("dice", user=PLAYER, roll="a-b 2"))


@pytest.mark.parametrize("system", HURTS)
async def test_a_campaign_comes_in_and_goes_out_whole(blank, system):
    data = (V1 / f"{system}-table.json").read_bytes()
    await blank.do(blank.gm, "table import", file=("campaign.json", data))
    assert HURTS[system][1] in await blank.do(blank.gm, "party")

    old = json.loads(data)
    new = json.loads(await blank.file(await blank.do(blank.gm, "table export")))
    assert set(old.pop("gms")) <= set(new["gms"])
    assert "moves in" in new["journal"].pop()["story"]["title"]
    assert_holds_entries(new["journal"], old.pop("journal"), blank.channel.id)
    # These say where it is now, and in which format.
    (fight,) = old["fights"] = fights_in(old)
    del old["version"], fight["turn"], fight["channel"], old["calls"][0]["channel"]
    assert_holds(new, old)


@pytest.mark.parametrize("system", HURTS)
async def test_a_character_comes_in_and_goes_out_whole(blank, system):
    data = (V1 / f"{system}-character.json").read_bytes()
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character import", file=("erian.json", data))
    assert HURTS[system][0] in await blank.do(blank.ann, "status")
    new = json.loads(await blank.file(await blank.do(blank.ann, "character export")))
    assert_holds(new["character"], json.loads(data)["character"])
