"""What /privacy delete takes, and what it leaves for everyone else."""

import json
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.support.loopback import Loopback
from tests.support.rulebook import FIXTURES

CAMPAIGN = FIXTURES / "v1" / "fading-suns-table.json"


def traces(database, *words):
    stored = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    stored = stored.replace(b"/character create name:Erian", b"")  # The bot's own example.
    return [word for word in words if word.encode() in stored]


async def log_for(game, who):
    return (await game.file(await game.do(who, "table log"))).decode().replace("*", "").replace("\\", "")


async def leave(game, who):
    return await game.do(who, "privacy delete", confirm=True)


@pytest.mark.parametrize("how", ["privacy delete", "table gm"])
@pytest.mark.parametrize("secret", ["npc", "roll"])
async def test_only_manage_server_names_the_next_gm_of_a_table_with_secrets(game, how, secret):
    if secret == "npc":
        await game.do(game.gm, "npc add", name="Boss", hidden=True)
    else:
        await game.do(game.bob, "roll", skill="Sneak", hidden=True, dice=[3, 4])
    if how == "privacy delete":
        warning = await game.do(game.gm, how)
        await game.press(game.gm, warning, "Delete")
    else:
        warning = await game.do(game.gm, how, member=game.gm, remove=True)
    assert "no GM" in warning
    assert "Manage Server" in warning

    await game.refuse(game.ann, "table setup", "Manage Server")
    await game.refuse(game.ann, "table gm", "GM", member=game.ann)
    await game.refuse(game.ann, "table setup", "Manage Server", shared=True, at=await game.thread())
    role = game.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    await game.do(
        game.guild.add_member(game.env.create_user("admin"), roles=[role]), "table gm", member=game.ann
    )
    await game.do(game.ann, "time", hours=1)


async def test_a_table_with_no_secrets_is_anyones_to_take(game):
    assert "no GM" in await leave(game, game.gm)
    assert "Run by ann" in await game.do(game.ann, "table setup")


async def test_a_name_that_is_also_a_word_goes_only_where_it_is_a_name(game):
    await game.do(game.ann, "character rename", name="Will")
    await game.do(game.bob, "roll", skill="Will", dice=[6, 6], note="Will it hold?")
    await game.do(game.bob, "say", text="Will the duke see us?")
    await game.do(game.gm, "call", skill="Will")
    await game.do(game.bob, "attack", target="Will", dice=[1, 2])
    await leave(game, game.ann)
    log = await log_for(game, game.bob)
    for words in (
        "Lys succeeds at Will",
        "Will it hold?",
        "Will the duke",
        "calls for Will",
        "misses [deleted]",
    ):
        assert words in log
    assert log.count("[deleted]") == 1


async def test_a_death_in_the_round_that_the_leaver_closed_stays_and_can_be_undone(game):
    await game.do(game.gm, "condition", target="Lys", condition="Bleed", value=3)
    await game.do(game.gm, "condition", target="Lys", condition="Unconscious")
    await game.do(game.gm, "fight start", who="Erian")
    assert "Lys is dead" in await game.do(game.ann, "fight next", dice=[1, 1])
    await leave(game, game.ann)
    assert "Lys is dead" in await game.do(game.bob, "recap")
    assert "Lys is dead" in await log_for(game, game.bob)
    assert "Lys is dead" in (await game.do(game.gm, "undo")).title
    assert "Unconscious" in await game.do(game.bob, "status")
    assert "The fight begins" in (await game.do(game.gm, "undo")).title
    assert traces(game.settings.database, "Erian") == []


async def test_entry_numbers_are_never_reused(game):
    assert "#5" in await game.do(game.ann, "dice", roll="5")
    await leave(game, game.ann)
    await game.restart()
    assert "#6" in await game.do(game.bob, "dice", roll="6")


async def test_no_portrait_or_healers_name_remains(game):
    await game.do(game.gm, "character set", character="Erian", sheet="portrait https://example.com/face.png")
    await game.do(game.gm, "say", character="Erian", text="Hold still.")
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    await game.do(game.ann, "treat", target="Lys", dice=[1, 2])
    await game.do(game.gm, "condition", target="Lys", condition="Stunned")
    await leave(game, game.ann)
    assert traces(game.settings.database, "face.png", "Erian", '"ann"') == []
    for _ in range(3):
        await game.do(game.gm, "undo")
    assert "Unhurt" in await game.do(game.bob, "status")


async def test_a_gms_name_goes_from_what_they_did_to_others(game):
    zed = game.guild.add_member(game.env.create_user("Zebedee"))
    await game.do(game.gm, "table gm", member=zed)
    await game.do(zed, "table setup")
    await game.do(game.gm, "character give", character="Guard", player=zed)
    await game.do(game.gm, "character give", character="Guard", player=game.bob)
    await game.do(zed, "fight start")
    await game.do(zed, "attack", character="Erian", target="Lys", dice=[1, 2])
    await game.do(zed, "fight next")
    await game.do(game.gm, "undo")
    await game.do(zed, "dice", roll="1d1", hidden=True, dice=[1])
    await game.do(game.gm, "table gm", member=zed, remove=True)
    await leave(game, zed)
    assert traces(game.settings.database, "Zebedee", str(zed.id)) == []
    assert "Erian misses Lys" in await log_for(game, game.ann)


async def test_an_open_reader_stalls_nothing_and_the_text_goes_once_it_closes(game):
    await game.do(game.ann, "say", text="Zanzibar")
    with closing(sqlite3.connect(game.settings.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM journal").fetchone()
        assert not (await leave(game, game.ann)).result.deferred
        await game.do(game.bob, "say", text="Still here.")
    await game.env.advance_time(120)
    assert traces(game.settings.database, "Zanzibar") == []


@pytest.mark.slow
async def test_a_person_is_erased_from_a_version_1_database(tmp_path):
    shutil.copy(FIXTURES / "v1" / "bot.db", tmp_path)
    async with Loopback() as stage, stage.running(tmp_path):
        await stage.do("privacy delete", user=501, confirm=True)
        assert traces(tmp_path / "bot.db", "Erian", "user501", "Très bien", "erian.png", "Juggling") == []
        for channel in (100, 101, 102):
            log = (await stage.do("table log", at=channel))["files"]["log.md"].decode()
            for words in ("Guard joins the table", "Guard: Blinded", "The GM calls for"):
                assert words in log
            assert "s Guard" in log, "The leaver's attack on the Guard is the Guard's history too"
            for _ in range(10):
                if "The fight begins" in json.dumps(await stage.do("undo", at=channel)):
                    break
            assert "There is no fight" in (await stage.ask(stage.command("fight order", at=channel)))["content"]
            assert "Erian" not in str(await stage.do("party", at=channel))


async def test_a_table_that_has_lost_its_gm_gives_up_its_secrets_in_no_other_way(game):
    await game.do(game.gm, "npc add", name="Boss", sheet="Sorcery 7", hidden=True)
    await leave(game, game.gm)
    for command, options in [
        ("table export", {}), ("table delete", {"confirm": True}), ("undo", {}),
        ("table import", {"file": ("campaign.json", CAMPAIGN.read_bytes())}),
        ("character sheet", {"character": "Boss"}), ("character export", {"character": "Boss"}),
        ("character give", {"character": "Boss", "player": game.ann}),
    ]:  # fmt: skip
        assert (await game.attempt(game.ann, command, **options)).refused, command
    assert "Sorcery" not in await log_for(game, game.ann)


async def test_a_name_that_is_also_a_word_stays_a_word_in_version_1_history(blank):
    campaign = CAMPAIGN.read_text()
    owner = json.loads(campaign)["seats"][0]["owner"]
    campaign = json.loads(campaign.replace("Erian", "Will").replace(str(owner), str(blank.ann.id)))
    stories = [
        {"title": "Guard succeeds at Will", "note": "Will it hold?"},
        {"title": "Guard says", "lines": [{"label": "", "text": "Will the duke see us?"}], "speech": True},
        {"title": "Guard misses Will"},
    ]
    campaign["journal"] += [campaign["journal"][0] | {"story": story} for story in stories]
    await blank.do(blank.gm, "table import", file=("campaign.json", json.dumps(campaign).encode()))
    await leave(blank, blank.ann)
    log = await log_for(blank, blank.gm)
    for words in ("Guard succeeds at Will", "Will it hold?", "Will the duke", "Guard misses [deleted]"):
        assert words in log


async def history_of(game, *entries):
    return [(await game.do(game.gm, "recap", entry=str(number))).text for number in entries]


@pytest.mark.parametrize("how", ["npc dismiss", "npc remove"])
async def test_taking_anothers_name_erases_nothing_of_theirs(game, how):
    await game.do(game.gm, "npc add", name="Baron", sheet="Shoot 4, weapon Light Autofeed")
    await game.do(game.gm, "attack", character="Baron", target="Lys", dice=[1, 2])
    await game.do(game.gm, how, who="Baron")
    await game.do(game.bob, "character delete", character="Lys")
    before = await history_of(game, 5, 6, 7, 8)
    assert "(1 + 2," in before[1]
    for name in ("Baron", "Lys"):
        await game.do(game.ann, "character create", name=name)
    await leave(game, game.ann)
    assert await history_of(game, 5, 6, 7, 8) == before
    assert "Baron joins" in await game.do(game.gm, "recap", entry="5")
    await game.refuse(game.gm, "recap", "no entry", entry="9")


async def test_a_nickname_that_is_a_characters_name_erases_nothing_of_theirs(game):
    namesake = game.guild.add_member(game.env.create_user("Lys"))
    await game.do(namesake, "character create", name="Tam")
    await game.do(namesake, "dice", roll="d6", dice=[5])
    await game.do(namesake, "attack", target="Lys", dice=[1, 2])
    await leave(game, namesake)
    log = await log_for(game, game.bob)
    assert ("[deleted] misses Lys" in log, "Lys joins the table" in log, "rolls 5" in log) == (
        True,
        True,
        False,
    )


async def test_an_undo_and_a_redo_keep_no_trace_of_whom_they_were_about(game):
    zed = game.guild.add_member(game.env.create_user("Zebedee"))
    await game.do(zed, "character create", name="Quillon")
    await game.do(game.gm, "fight start", who="Quillon, Guard", mode="sides")
    await game.do(game.gm, "attack", character="Guard", target="Quillon", dice=[1, 2])
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", redo=True)
    added = await game.use_menu(game.gm, "Add to the record", await zed.send(game.channel, "Hello"))
    await game.do(game.gm, "undo", entry=added.message.embeds[0].footer.text)
    await game.do(zed, "roll", skill="3", goal="5", blind=True, note="Xanadu", dice=[3, 3])
    await game.press(game.gm, game.channel.last_message, "Reveal")
    await leave(game, zed)
    assert traces(game.settings.database, "Quillon", "Zebedee", "Xanadu", str(zed.id)) == []


async def test_the_leavers_dice_go_from_what_stays_for_others(game):
    await game.do(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2])
    await leave(game, game.ann)
    log = await log_for(game, game.bob)
    assert ("hits Guard" in log, "Dice 3 + 4" in log, "× d6" in log) == (True, False, False)
    assert game.query("SELECT DISTINCT thrown FROM journal") == [("[]",)]


async def test_the_log_can_be_had_when_the_leaver_made_the_newest_entry(game):
    await game.do(game.ann, "dice", roll="d6", dice=[1])
    await leave(game, game.ann)
    assert "Guard joins the table" in await log_for(game, game.bob)


async def test_a_leavers_post_keeps_the_roll_that_it_made_for_another_and_can_be_undone(game):
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    await game.do(game.gm, "call", skill="Observe", who="Lys")
    await game.do(game.ann, "say", character="Lys", text="Zanzibar [[Observe]]", dice=[5, 5])
    await leave(game, game.ann)
    assert (game.posts(), traces(game.settings.database, "Zanzibar")) == ([], [])
    assert "Lys succeeds at Observe" in await game.do(game.bob, "recap", entry="6")
    await game.do(game.gm, "undo")
    assert "calls for Observe" in (await game.do(game.gm, "undo")).title


async def test_a_character_who_was_given_away_stays_with_all_their_history(game):
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    await game.do(game.ann, "character give", character="Erian", player=game.bob)
    await leave(game, game.ann)
    assert "Erian misses Guard" in await log_for(game, game.bob)
    assert traces(game.settings.database, str(game.ann.id)) == []
