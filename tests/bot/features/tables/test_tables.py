import discord

from tests.support.discord import smaller_uploads


def admin_of(game):
    role = game.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return game.guild.add_member(game.env.create_user("admin"), roles=[role])


async def test_setup_makes_a_gm_in_public_and_warns_of_the_danger(blank):
    await blank.refuse(blank.ann, "table show", "no table")
    seen = await blank.do(blank.gm, "table setup")
    assert not seen.private
    assert "Run by gm" in seen
    assert "GM gm\n" in await blank.do(blank.ann, "table show")
    assert "83.8%" in seen
    await blank.refuse(blank.gm, "undo", "nothing to take back")


async def test_the_system_changes_only_while_there_are_no_characters(game):
    await game.refuse(game.gm, "table setup", "no characters", system="chaos")


async def test_manage_server_changes_gms_and_nothing_else(game):
    admin = admin_of(game)
    await game.refuse(admin, "heal", "Only a GM", target="Erian")
    await game.do(admin, "table gm", member=game.ann)
    await game.do(game.ann, "table gm", member=game.gm, remove=True)
    await game.refuse(game.gm, "time", "Only a GM", hours=1)
    await game.refuse(game.ann, "undo", "can't be undone", entry="6")


async def test_house_rules_show_and_count(game):
    await game.do(game.gm, "table rule", name="attack", value="10")
    await game.refuse(game.gm, "table rule", "less than or equal to 10", name="vitality_bonus", value="11")
    await game.refuse(game.gm, "table rule", "no house rule", name="difficulty", value="1")
    assert "attack_goal 10" in await game.do(game.ann, "table show")
    assert "at Goal 10" in await game.do(game.ann, "rule", topic="Attacks")
    assert "At this table: 10" in await game.do(game.ann, "rule", topic="attack_goal")
    assert "91.7%" in (await game.do(game.ann, "odds", target="Guard")).title
    assert await game.offers(game.gm, "table rule", "value", name="slug_table") == ["Piercing", "Explosive"]


async def test_own_gear_works_everywhere_and_its_removal_breaks_no_sheet(game):
    await game.do(
        game.gm, "gear add", kind="weapon", name="Glankesh", stats="damage (3) 12, type Hacking, rate 2"
    )
    await game.do(game.ann, "character equip", item="glank")
    assert (await game.offers(game.bob, "attack", "weapon", "glan"))[0].startswith("Glankesh · (3) 12 Hacking")
    assert "This table's own" in await game.do(game.bob, "rule", topic="Glankesh")
    await game.do(game.bob, "odds", target="Guard", weapon="Glankesh")
    await game.do(game.gm, "damage", target="Guard", weapon="Glankesh", dice=[6, 6])
    await game.do(game.gm, "gear add", kind="weapon", name="glankesh", stats="damage (2) 12, type Hacking")
    await game.do(game.gm, "gear remove", name="Glankesh")
    await game.restart()
    assert "(2) 12" in await game.do(game.ann, "attack", target="Guard", weapon="Glankesh", dice=[5, 5])
    await game.refuse(game.bob, "character equip", "no weapon or armour", item="Glankesh")


async def test_threads_share_their_parents_table_until_the_gm_parts_them(game):
    thread = await game.thread()
    assert (await game.do(game.ann, "status", at=thread)).title == "Erian"
    await game.refuse(game.ann, "table setup", "Only a GM", at=thread)
    await game.do(game.gm, "table setup", system="chaos", at=thread)
    await game.do(game.ann, "character create", name="Zed", at=thread)
    assert [(await game.do(game.ann, "status", at=place)).title for place in (thread, game.channel)] == [
        "Zed",
        "Erian",
    ]


async def test_posts_of_a_forum_share_a_table(blank):
    forum = blank.guild.create_forum_channel("scenes")
    await blank.env.settle()
    first, second = await blank.thread("one", under=forum), await blank.thread("two", under=forum)
    await blank.do(blank.ann, "character create", name="Erian", at=first)
    await blank.do(blank.gm, "table setup", at=first)
    await blank.do(blank.gm, "condition", target="Erian", condition="Pain", at=second)
    await blank.do(blank.gm, "table setup", at=second)
    await blank.refuse(blank.ann, "status", "no character", at=second)


async def test_linking(game):
    chat = game.guild.create_text_channel("ooc")
    await game.refuse(game.ann, "table link", "Only a GM", channel=game.channel, at=chat)
    await game.do(game.gm, "table link", channel=game.channel, at=chat)
    await game.do(game.ann, "character set", sheet="Shoot 7", at=chat)
    assert "Shoot 7" in await game.do(game.ann, "character sheet")
    await game.refuse(game.gm, "table link", "table of its own", channel=chat)
    await game.refuse(game.ann, "table link", "Only a GM", at=chat)
    await game.do(game.gm, "table link", at=chat)
    await game.refuse(game.ann, "status", "no character", at=chat)


async def test_delete_asks_first(game):
    stale = await game.do(game.gm, "table delete")
    await game.do(game.ann, "say", text="Wait!")
    assert "nothing was deleted" in await game.press(game.gm, stale, "Delete")
    await game.press(game.gm, await game.do(game.gm, "table delete"), "Delete")
    assert game.everything() == ([], [(0,)])
    assert b"Wait!" not in b"".join(
        file.read_bytes() for file in game.settings.database.parent.glob("test.db*")
    )


async def test_a_long_log_is_split_to_fit(game, monkeypatch):
    for number in range(12):
        await game.do(game.ann, "say", text=f"Speech {number}. " + "word " * 100)
    monkeypatch.setattr("bot.interactions.dispatcher.caller_of", smaller_uploads(4000))
    seen = await game.do(game.bob, "table log")
    parts = [await message.attachments[0].read() for message in (seen.message, *seen.result.followups)]
    assert len(parts) > 2
    assert all(len(part) <= 4000 for part in parts)
    assert all(f"> Speech {number}.".encode() in b"".join(parts) for number in range(12))


async def test_the_log_compares_dice_with_the_expected_spread(game):
    await game.do(game.ann, "dice", roll="60d6", dice=[1, 2, 3, 4, 5, 6] * 10)
    # Chi-squared is 11.4 on 5 degrees of freedom, which tables put between 5% (11.07) and 2.5% (12.83).
    await game.do(
        game.bob, "dice", roll="60d6", dice=[1] * 19 + [2] * 6 + [3] * 6 + [4] * 9 + [5] * 10 + [6] * 10
    )
    log = (await game.file(await game.do(game.ann, "table log"))).decode()
    assert "| Rolled | 10 | 10 | 10 | 10 | 10 | 10 |\n\nExpected: 10.0 of each. Average 3.50" in log
    assert "about 4% of the time" in log
