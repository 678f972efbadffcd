"""Exports of scenes and in several parts, what an import may claim, and tables whose channels are deleted."""

import json
from secrets import token_hex

import discord
import pytest

from bot.sandbox.opening import open_table
from tests.support.discord import markup, reading, smaller_uploads
from tests.support.discord_api import Channel
from tests.support.stage import ANN

DAY = 24 * 3600


async def exported(game, who=None, **options):
    return "campaign.json", await game.file(await game.do(who or game.gm, "table export", **options))


async def log(game, who, **options):
    return (await game.file(await game.do(who, "table log", **options))).decode()


def manager(game):
    role = game.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return game.guild.add_member(game.env.create_user("admin"), roles=[role])


def move_on(game, name="new"):
    game.channel = game.guild.create_text_channel(name)


@pytest.mark.slow
async def test_a_private_fight_stays_private_until_a_gm_gives_it_a_thread(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "say", text="Zanzibar", at=cellar)
    await game.do(game.gm, "call", skill="Sneak", who="Erian", at=cellar)
    file, heard = await exported(game), len(cellar.history(viewer=game.gm))
    move_on(game)
    await game.do(game.gm, "table import", file=file)
    await game.do(game.gm, "table remind", hours=1)
    await game.env.advance_time(DAY)
    assert [message.embeds[0].title for message in game.channel.history(viewer=game.bob)] == [
        "A campaign of Fading Suns moves in",
        "Reminders come after 1 hour",
    ]
    assert len(cellar.history(viewer=game.gm)) == heard
    await game.refuse(game.bob, "fight order", "no fight")
    assert [("Zanzibar" in await log(game, who)) for who in (game.gm, game.ann, game.bob)] == [
        True,
        True,
        False,
    ]

    assert await game.offers(game.gm, "table link", "scene") == ["cellar · private"]
    assert await game.offers(game.ann, "table link", "scene") == []
    await game.refuse(game.gm, "table link", "needs a private thread", scene="cellar", at=await game.thread())
    vault = await game.thread("vault", private=True)
    await game.refuse(game.ann, "table link", "Only a GM", scene="cellar", at=vault)
    placed = await game.do(game.gm, "table link", scene="cellar", at=vault)
    assert "Erian to act" in reading(game.tracker(vault))
    assert "calls for Sneak" in "".join(map(reading, vault.history(viewer=game.ann)))
    assert "Guard to act" in await game.press(game.ann, placed, "End turn")
    assert "Zanzibar" not in await log(game, game.gm)
    assert "Zanzibar" in await log(game, game.gm, at=vault)


async def test_a_public_threads_fight_goes_on_in_the_channel_until_it_is_placed(game):
    await game.do(game.gm, "fight start", mode="sides", at=await game.thread("docks"))
    file = await exported(game)
    move_on(game)
    await game.do(game.gm, "table import", file=file)
    await game.do(game.ann, "fight next")
    file = await exported(game)  # It remembers its scene through another move.
    move_on(game, "newer")
    await game.do(game.gm, "table import", file=file)
    await game.do(game.bob, "fight next")
    quay = await game.thread("quay")
    await game.do(game.gm, "table link", scene="docks", at=quay)
    assert "Guard to act" in reading(game.tracker(quay))
    assert "Taken back" in await game.do(game.gm, "undo", at=quay)
    assert "Lys to act" in reading(game.tracker(quay))


async def test_a_table_that_is_deleted_and_imported_again_finds_its_threads(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    file = await exported(game)
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=file)
    assert "Guard to act" in await game.do(game.ann, "fight next", at=cellar)
    assert "Guard to act" in reading(game.tracker(cellar))


async def test_a_players_scene_holds_only_what_its_exporter_may_read(game):
    cellar = await game.thread("cellar", private=True)
    await game.bot.get_channel(cellar.id).add_user(discord.Object(game.bob.id))
    await game.do(game.ann, "roll", skill="Sneak", hidden=True, note="Xanadu", dice=[3, 4], at=cellar)
    await game.do(game.bob, "say", text="Zanzibar", at=cellar)
    await game.refuse(game.bob, "table export", "Only a GM")
    scene = await exported(game, game.bob, at=cellar)
    assert (b"Zanzibar" in scene[1], b"Xanadu" in scene[1], b"[6,3]" in scene[1]) == (True, False, False)
    assert b"Guard" not in scene[1]
    await game.refuse(game.bob, "table import", "private thread", file=scene)
    assert "Left out" in await game.do(game.gm, "table export")
    await game.do(game.gm, "narrate", text="I see you.", at=cellar)
    assert b"Zanzibar" in (await exported(game))[1]


def as_file(data):
    return "a.json", json.dumps(data).encode()


async def a_players_scene(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "say", text="Zanzibar", at=cellar)
    return cellar, json.loads((await exported(game, game.ann, at=cellar))[1])


async def test_a_scenes_file_puts_no_words_in_anyones_mouth_outside_its_thread(game):
    cellar, scene = await a_players_scene(game)
    await game.do(game.gm, "narrate", text="Thunder.")
    await game.refuse(game.ann, "table import", "already", file=as_file(scene), at=cellar)
    scene["journal"][0] |= {"actor": game.bob.id, "actor_name": "bob"}
    await game.do(game.ann, "table import", file=as_file(scene), at=cellar)
    await game.refuse(game.ann, "table import", "already", file=as_file(scene), at=cellar)
    recap = await game.do(game.bob, "recap")
    assert ("Thunder" in recap, "Zanzibar" in recap, "Zanzibar" in await log(game, game.bob)) == (
        True,
        False,
        False,
    )
    assert (await log(game, game.ann, at=cellar)).count("Zanzibar") == 2


async def test_players_can_bring_in_only_so_much_of_private_scenes(game, monkeypatch):
    monkeypatch.setattr("bot.features.campaigns.table_import.MOST_ENTRIES_FROM_PLAYERS", 3)
    cellar, scene = await a_players_scene(game)
    other_system = as_file(scene | {"system": "chaos"})
    await game.refuse(game.ann, "table import", "another system", file=other_system, at=cellar)
    first, second = (as_file(scene | {"journal": [scene["journal"][0] | {"at": at}] * 2}) for at in (1, 2))
    await game.do(game.ann, "table import", file=first, at=cellar)
    await game.refuse(game.ann, "table import", "A GM can import it", file=second, at=cellar)
    await game.do(game.gm, "table import", file=second, at=cellar)


async def test_a_file_cannot_let_a_gm_into_a_scene_that_had_none(game):
    cellar, _ = await a_players_scene(game)
    await game.do(game.ann, "away", days=1, at=cellar)
    campaign = (await exported(game))[1]
    assert str(cellar.id).encode() not in campaign
    for name in ("Erian", "Lys", "Guard"):
        await game.do(game.gm, "character delete", character=name)
    forged = {"scenes": {cellar.id: {"private": True, "with_gm": True, "members": [game.gm.id]}}, "journal": []}
    await game.do(game.gm, "table import", file=as_file(json.loads(campaign) | forged))
    assert b"Zanzibar" not in (await exported(game))[1]


async def test_a_file_that_has_lost_its_scenes_does_not_make_them_public(game):
    await game.insist(game.gm, "fight start", who="everyone", at=await game.thread(private=True))
    campaign = json.loads((await exported(game))[1])
    move_on(game)
    await game.refuse(game.gm, "table import", "private entries", file=as_file(campaign | {"scenes": {}}))


async def test_a_file_cannot_name_someone_who_could_not_exist(game):
    campaign = json.loads((await exported(game))[1])
    move_on(game)
    for story in ({"about": [-1]}, {"lines": [{"says": "", "people": [2**63]}]}):
        campaign["journal"][0]["story"] = {"title": "x"} | story
        await game.refuse(game.bob, "table import", "isn't a sound", file=as_file(campaign))


async def test_a_table_named_after_anothers_id_is_not_taken_for_it(game):
    junk = await game.thread(f"junk {game.channel.id}", under=game.guild.create_text_channel("other"))
    await game.do(game.bob, "table setup", at=junk)
    admin = manager(game)
    (offer,) = await admin.autocomplete(game.channel, "table delete", "table", "junk")
    await game.refuse(admin, "table delete", "Did you mean", table=junk.name, confirm=True)
    assert f"/table export table:{junk.id}" in await game.do(admin, "table delete", table=offer["value"])
    await game.do(admin, "table delete", table=offer["value"], confirm=True)
    assert game.query("SELECT id FROM tables") == [(game.channel.id,)]


async def test_a_blind_roll_can_be_revealed_after_an_import_that_renumbers_it(game):
    await game.do(game.ann, "roll", skill="Sneak", blind=True, dice=[5, 5])
    await game.do(game.gm, "condition", target="Lys", condition="Prone")
    await game.do(game.gm, "undo")
    file = await exported(game)
    move_on(game)
    await game.do(game.gm, "table setup")
    await game.do(game.gm, "table import", file=file)
    assert "Entry #7" in await game.do(game.bob, "recap", entry="8")
    assert "Revealed: Erian succeeds" in await game.press(
        game.gm, await game.do(game.gm, "recap", entry="6"), "Reveal"
    )
    revealed = await game.do(game.bob, "recap", entry="6")
    assert ("It has been revealed" in revealed, revealed.buttons) == (True, [])


async def test_a_campaign_too_large_for_one_file_comes_as_several_that_import_as_one(game, monkeypatch):
    words = [token_hex(900) for _ in range(12)]
    for text in words:
        await game.do(game.ann, "say", text=text)
    with monkeypatch.context() as patch:
        patch.setattr("bot.interactions.dispatcher.caller_of", smaller_uploads(6000))
        exports = [(await game.do(game.gm, "table export")).result for _ in range(2)]
    files, others = [
        [
            (m.attachments[0].filename, await m.attachments[0].read())
            for m in (result.response, *result.followups)
        ]
        for result in exports
    ]
    assert [name for name, _ in files] == [
        f"campaign-{n}-of-{len(files)}.json.gz" for n in range(1, len(files) + 1)
    ]
    assert (len(files) > 2, max(len(data) for _, data in files) <= 6000) == (True, True)

    def options(parts):
        return {f"file{number if number > 1 else ''}": part for number, part in enumerate(parts, 1)}

    move_on(game)
    for parts, why in [
        (files[1:], "left out part 1"),
        (files[:-1], f"left out part {len(files)}"),
        ([*files, files[1]], "the same part"),
        ([*files[:-1], others[-1]], "different exports"),
    ]:
        await game.refuse(game.gm, "table import", why, **options(parts))
    assert "a journal of 16" in await game.do(game.gm, "table import", **options(files[::-1]))
    record = await log(game, game.bob)
    assert sorted(words, key=record.index) == words


async def test_imported_entries_are_marked_and_their_text_stays_text(game):
    campaign = json.loads((await exported(game))[1])
    link = "x**](https://evil.example) [**y"
    rows = [
        {"says": "", "label": link, "link": [1, 2, 3]},
        {"says": "", "command": f"/a\n\n[{link}](https://evil.example)"},
    ]
    forged = {
        "number": 9,
        "actor": game.bob.id,
        "actor_name": "bob",
        "story": {"title": "I confess", "lines": rows},
    }
    campaign["journal"].append(campaign["journal"][0] | forged)
    move_on(game)
    await game.do(game.ann, "table import", file=("a.json", json.dumps(campaign).encode()))
    record = await log(game, game.bob)
    assert ("#9, imported)" in record, "](https://evil" in record) == (True, False)
    assert "I confess (imported)" in await game.do(game.bob, "recap", count=2)
    in_full = markup((await game.do(game.bob, "recap", entry="9")).message)
    assert [
        line for line in in_full.splitlines() if "](https://evil" in line and not line.startswith("`")
    ] == []
    assert "I confess (imported)" in await log(game, game.bob, format="html")
    tables = json.loads(await game.file(await game.do(game.bob, "privacy export")))["tables"]
    marks = {(table["channel"], entry.get("imported")) for table in tables for entry in table["journal"]}
    assert marks == {(tables[0]["channel"], None), (str(game.channel.id), True)}


async def test_a_file_cannot_make_the_bot_post_in_a_channel_that_it_names(discord):
    await discord.do("table remind", hours=1)
    await discord.do("fight start")
    await discord.do("away", days=1)
    campaign = json.loads((await discord.do("table export"))["files"]["campaign.json"])
    campaign["scenes"]["777"] = {"private": True, "with_gm": True, "gone": False, "moved_to": 778}
    for record in (*campaign["fights"], *campaign["away"].values()):
        record["channel"] = 777
    discord.channels[777], discord.channels[778] = Channel(), Channel()
    await discord.do("table import", at=200, file=("a.json", json.dumps(campaign).encode()))
    await discord.do("fight next", at=200)
    await discord.do("recap", at=200)
    assert discord.posted(777) + discord.posted(778) == []


@pytest.mark.slow
async def test_an_import_leaves_room_for_play_and_manage_server_can_clear_it_away(start):
    async with start(mib_per_server=1) as game:
        await game.do(game.gm, "table setup")
        await game.do(game.gm, "npc add", name="Guard")
        table = json.loads((await exported(game))[1])
        table["journal"][0]["story"]["note"] = "word " * 400
        file = ("a.json", json.dumps(table | {"gms": [], "journal": table["journal"][:1] * 200}).encode())
        first, second = (game.guild.create_text_channel(name) for name in ("junk", "more-junk"))
        await game.do(game.bob, "table import", file=file, at=first)
        await game.refuse(game.bob, "table import", "kept for play", file=file, at=second)
        for _ in range(20):
            await game.do(game.gm, "narrate", text="word " * 700)

        admin = manager(game)
        listed = (await game.do(admin, "table show", server=True)).text.splitlines()
        assert [line.split()[0] for line in listed[1:3]] == ["junk", "table"]
        assert "junk" not in await game.do(game.ann, "table show", server=True)
        await game.refuse(game.ann, "table delete", "no table", table="junk")
        await game.refuse(game.gm, "table delete", "Only a GM", table="junk")
        await game.refuse(admin, "table export", "Only a GM", table="junk")
        asked = await game.do(admin, "table delete", table="junk")
        assert "junk is deleted" in await game.press(admin, asked, "Delete")
        await game.do(game.gm, "party")
        ((usage,),) = game.query("SELECT size FROM usage")
        assert game.query("SELECT size FROM table_sizes") == [(usage,)]


async def test_manage_server_reaches_no_other_servers_table(game):
    other = game.env.create_guild()
    role = other.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    stranger = other.add_member(game.env.create_user("stranger"), roles=[role])
    options = {"table": str(game.channel.id), "at": other.create_text_channel("general")}
    await game.refuse(stranger, "table delete", "no table", confirm=True, **options)


@pytest.mark.slow
async def test_a_table_whose_channel_is_deleted_can_be_exported_or_moved(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "narrate", text="Zanzibar", at=cellar)
    await game.do(game.gm, "fight start", mode="sides")
    await game.delete(game.channel)
    move_on(game)
    await game.env.advance_time(29 * DAY)
    assert f"it goes <t:{int(game.env.now().timestamp()) + DAY}:R>" in await game.do(
        game.gm, "table show", server=True
    )
    assert await game.offers(game.gm, "table export", "table") == [
        "table · Fading Suns · its channel is deleted"
    ]
    await game.refuse(game.ann, "table export", "Only a GM", table="table")
    await game.refuse(game.ann, "table link", "Only a GM", table="table")
    assert b"Zanzibar" in (await exported(game, table="table"))[1]

    moved = await game.do(game.gm, "table link", table="table")
    await game.env.advance_time(60 * DAY)
    assert "Lys to act" in await game.press(game.ann, moved, "End turn")
    assert "Lys to act" in reading(game.tracker())
    await game.refuse(game.gm, "table link", "isn't linked")
    assert "Zanzibar" not in await log(game, game.bob)
    await game.do(game.gm, "table link", scene="cellar", at=await game.thread(private=True))
    for title in ("Round 1: Lys to act", "The fight begins"):
        assert title in (await game.do(game.gm, "undo")).title


@pytest.mark.slow
@pytest.mark.parametrize("linked", [False, True])
async def test_it_goes_after_30_days_unless_another_channel_still_uses_it(game, linked):
    chat = game.guild.create_text_channel("chat")
    if linked:
        await game.do(game.gm, "table link", channel=game.channel, at=chat)
    await game.delete(game.channel)
    await game.env.advance_time(31 * DAY)
    assert (bool(game.state()), bool(game.query("SELECT * FROM usage"))) == (linked, linked)
    if linked:
        await game.refuse(game.gm, "table link", "only channel", at=chat)


async def test_a_deletion_while_the_bot_was_down_is_noticed_but_a_closed_door_is_none(stage):
    async with stage.started():
        for table in (100, 101):
            await stage.do("table setup", at=table)
    stage.channels[100].deleted = True
    stage.channels[101].deny(view_channel=True)
    async with stage.started():
        await stage.bot.get_cog("DeletedChannels")._daily()
    assert stage.query("SELECT id FROM channels WHERE deleted_at IS NOT NULL") == [(100,)]


async def test_a_private_thread_that_was_deleted_while_the_bot_was_down_can_still_be_exported(stage):
    stage.channels[101] = Channel(parent=100, private=True)
    async with stage.started():
        await stage.seat()
        await stage.do("roll", at=101, user=ANN, skill="Body", note="Zanzibar")
    stage.channels[101].deleted = True
    async with stage.started():
        await stage.bot.get_cog("DeletedChannels")._daily()
        assert b"Zanzibar" in (await stage.do("table export", user=ANN))["files"]["scene.json"]


async def test_the_readmes_fight_is_exported_imported_and_played_on():
    async with open_table("fading-suns", seed=1) as table:
        gm, player, thread = table.people["GM"], table.people["Player-1"], table.places[1]

        async def do(person, line, at=table.channel, file=None):
            await table.command(person, at, line, lambda name: (name, file))
            return [message for message in at.history(viewer=person) if message.embeds and not message.pinned][
                -1
            ]

        await do(gm, "/fight start mode:sides")
        await do(player, "/attack target:Guard")
        order = reading(await do(gm, "/fight order"))
        data = await (await do(gm, "/table export")).attachments[0].read()
        await do(gm, "/table setup", thread)
        await do(gm, "/table import file:campaign.json", thread, data)
        assert reading(await do(gm, "/fight order", thread)) == order
        await do(gm, "/heal target:Guard", thread)
        assert "Guard" in (await do(player, "/attack target:Guard", thread)).embeds[0].title
        assert "Lys to act" in reading(await do(player, "/fight next", thread))
