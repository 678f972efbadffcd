"""What version 1 stored, exported and posted still works.

The fixtures hold one scene in each system. Mid-fight, Erian is hurt, has hit the Guard and owes a called roll.
The Guard is Blinded, and Shade is hidden. In the database the tables are channels 100 to 102.

posted.json has the other buttons and the forms, as version 1 offered them at the tables in posted.db.
"""

import json
import re
import shutil

import pytest

from tests.support.loopback import Loopback
from tests.support.rulebook import FIXTURES, assert_holds, assert_holds_entries

V1 = FIXTURES / "v1"
PLAYER = 501
# Erian's state, then the Guard's.
HURTS = {
    "fading-suns": ("Pain 1 · Bleed 2 · Total DMG 3", "Total DMG 4 · Unconscious · Blinded (2 turns)"),
    "tristat": ("Health 66/75", "Health 32/45 · Blinded (2 turns)"),
    "chaos": ("DM 15/20", "DM 15/20 · SM 20/20 · Blinded (2 turns)"),
}


def shown(reply):
    return json.dumps(reply, ensure_ascii=False)


async def test_the_database_plays_on_by_its_old_buttons(tmp_path):
    shutil.copy(V1 / "bot.db", tmp_path)
    posted = json.loads((V1 / "buttons.json").read_text())
    async with Loopback() as discord, discord.running(tmp_path):
        for channel, (system, (erian, guard)) in enumerate(HURTS.items(), 100):

            async def do(command, channel=channel, **options):
                return shown(await discord.do(command, at=channel, **options))

            async def press(label, channel=channel, buttons=posted[system], **who):
                return shown((await discord.ask(discord.press(buttons[label], at=channel, **who)))["embeds"])

            assert erian in await do("status", user=PLAYER)
            assert guard in await do("status", character="Guard")
            assert "pvp" in await do("table show")
            assert "rolls 13" in await do("dice", user=PLAYER, roll="luck")
            recap = await do("recap", count=20)
            for words in ("This table plays", "Très bien", "Deafened (taken back)", "The GM calls for"):
                assert words in recap

            assert "Juggling" in await press("Sheet", user=PLAYER)
            assert "Shade" in await press("Details")
            assert "Erian" in await press("Roll", user=PLAYER)
            assert "Round 1" in await press("End turn", user=PLAYER)

            while "The fight begins" not in await do("undo"):
                pass
            assert erian not in await do("status", user=PLAYER)


async def test_its_other_buttons_and_its_forms_still_answer(tmp_path):
    shutil.copy(V1 / "posted.db", tmp_path / "bot.db")
    posted = json.loads((V1 / "posted.json").read_text())
    async with Loopback() as discord, discord.running(tmp_path):

        async def use(what, typed="", **someone_else):
            offer = posted[what]
            where = {"at": offer["channel"], "user": offer["user"]} | someone_else
            if "box" in offer:
                interaction = discord.submit(offer["id"], {offer["box"]: offer["text"] + typed}, **where)
            else:
                interaction = discord.press(offer["id"], **where)
            return shown(await discord.ask(interaction))

        for system in HURTS:
            assert re.search("Erian (hits|grazes) Guard", await use(f"strike in {system}"))
            assert "Answers the call" in await use(f"answer in {system}")
            assert "none → 2" in await use(f"edit form in {system}", "\nJuggling 2")
        await use("say form", "Stand aside")
        assert "Stand aside" in [post["content"] for post in discord.messages.values() if "webhook_id" in post]
        assert "This table is deleted" in await use("droptable")
        assert "Your data is deleted" in await use("forgetme")
        for what in posted:
            if what.startswith("page"):
                assert "Page 2 of" in await use(what), what

        # What version 1 kept from players, it still keeps.
        for what, secret in (
            ("details of a hidden goal", "Dodging +2"),
            ("details of a hidden attacker", "Shoot +9"),
        ):
            assert secret in await use(what)
            assert secret not in await use(what, user=PLAYER)
        for entry in ("6", "7"):
            told = shown(await discord.do("recap", entry=entry, user=PLAYER, at=posted[what]["channel"]))
            assert "Shade" in told
            assert not [secret for secret in ("Dodging +2", "Shoot +9", "Stiffsynth") if secret in told]


@pytest.mark.parametrize("system", HURTS)
async def test_a_campaign_comes_in_and_goes_out_whole(blank, system):
    data = (V1 / f"{system}-table.json").read_bytes()
    await blank.do(blank.gm, "table import", file=("campaign.json", data))
    assert HURTS[system][1] in await blank.do(blank.gm, "status", character="Guard")

    old = json.loads(data)
    new = json.loads(await blank.file(await blank.do(blank.gm, "table export")))
    assert set(old.pop("gms")) <= set(new["gms"])
    assert "moves in" in new["journal"].pop()["story"]["title"]
    assert_holds_entries(new["journal"], old.pop("journal"), blank.channel.id)
    # These say where it is now, and in which format.
    del old["version"], old["combat"]["turn"], old["combat"]["channel"], old["calls"][0]["channel"]
    assert_holds(new, old)


@pytest.mark.parametrize("system", HURTS)
async def test_a_character_comes_in_and_goes_out_whole(blank, system):
    data = (V1 / f"{system}-character.json").read_bytes()
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character import", file=("erian.json", data))
    assert HURTS[system][0] in await blank.do(blank.ann, "status")
    new = json.loads(await blank.file(await blank.do(blank.ann, "character export")))
    assert_holds(new["character"], json.loads(data)["character"])
