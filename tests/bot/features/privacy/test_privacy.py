import json

DAY = 24 * 3600


async def test_export_holds_a_persons_own_data(game):
    await game.do(game.ann, "dice", roll="1d1", save="Mine", dice=[1])
    await game.do(game.bob, "say", text="Not hers.")
    seen = await game.do(game.ann, "privacy export")
    data = json.loads(await game.file(seen))
    (table,) = data["tables"]
    assert (seen.private, data["saved_rolls"], len(table["journal"])) == (True, {"Mine": "1d1"}, 2)
    assert [character["name"] for character in table["characters"]] == ["Erian"]


async def test_delete_reaches_the_journal_and_leaves_the_game_working(game):
    await game.do(game.ann, "dice", roll="1d1", save="Zanzibar", dice=[1])
    await game.do(game.ann, "character set", sheet="Xylophone 3, portrait https://example.com/face.png")
    await game.do(game.gm, "damage", target="Erian", weapon="Knife", dice=[6, 6])
    await game.do(game.gm, "character rename", character="Erian", name="Quillon")
    await game.do(game.gm, "table gm", member=game.ann)
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.gm, "fight start")
    question = await game.do(game.ann, "privacy delete")
    assert "Quillon" in await game.do(game.bob, "party")
    await game.press(game.ann, question, "Delete")

    stored = b"".join(file.read_bytes() for file in game.settings.database.parent.glob("test.db*"))
    stored = stored.replace(b"/character create name:Erian", b"")  # The bot's own example.
    traces = ("Erian", "Quillon", "Xylophone", "Zanzibar", "face.png", str(game.ann.id))
    assert [trace for trace in traces if trace.encode() in stored] == []
    assert game.query("SELECT * FROM journal WHERE actor = ?", game.ann.id) == []
    assert "[deleted] is hit" in await game.do(game.bob, "recap", count=20)
    assert "Lys is next" in await game.do(game.gm, "fight order")
    assert "Lys's turn" in await game.do(game.gm, "fight next")
    await game.do(game.bob, "roll", skill="Observe", dice=[3, 3])
    assert "Lys Unhurt" in await game.do(game.gm, "undo", entry="10")
    await game.do(game.gm, "table export")


async def test_a_server_that_removed_the_bot_is_purged_after_30_days(game):
    await game.bot.get_guild(game.guild.id).leave()
    await game.env.settle()
    await game.env.advance_time(29 * DAY)
    assert game.state()
    await game.restart()
    await game.env.advance_time(2 * DAY)
    assert game.everything() == ([], [(0,)])


async def test_an_outage_is_not_a_removal(game):
    game.bot._connection.parse_guild_delete({"id": str(game.guild.id), "unavailable": True})
    await game.env.advance_time(32 * DAY)
    assert game.state()
    assert game.query("SELECT * FROM departures") == []


async def test_export_leaves_out_what_others_did_that_only_names_the_person(game):
    async def her_entries():
        data = json.loads(await game.file(await game.do(game.ann, "privacy export")))
        return data["tables"][0]["journal"]

    before = await her_entries()
    await game.do(game.gm, "table gm", member=game.ann)
    await game.do(game.gm, "character give", character="Guard", player=game.ann)
    assert await her_entries() == before


async def test_a_players_notes_do_not_outlive_them_in_a_copy(game):
    await game.do(game.ann, "character set", sheet="note My own words")
    await game.do(game.gm, "npc add", name="Double", like="Erian")
    await game.do(game.gm, "bestiary save", who="Double")
    await game.do(game.ann, "privacy delete", confirm=True)
    for command in ("table export", "bestiary export"):
        assert b"My own words" not in await game.file(await game.do(game.gm, command))


async def test_a_copy_of_an_npc_keeps_its_notes(game):
    await game.do(game.gm, "character set", character="Guard", sheet="note Takes bribes")
    await game.do(game.gm, "npc add", name="Double", like="Guard")
    assert "Takes bribes" in await game.do(game.gm, "character sheet", character="Double")
