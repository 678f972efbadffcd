"""What an undo tells the table, and whom."""

from tests.support.record import as_file, exported, move_in


def titles(seen):
    return [embed.title for embed in seen.message.embeds]


async def test_taking_back_a_post_says_how_to_put_it_back_and_nothing_else_does(game):
    await game.do(game.gm, "narrate", text="Rain.")
    assert "The post is deleted. If that was a slip, use /undo redo:True" in await game.do(game.gm, "undo")
    assert "slip" not in await game.do(game.gm, "undo", redo=True)
    other = await game.do(game.gm, "undo", entry="4")
    assert "slip" not in other
    assert "Its history" not in other


async def test_taking_back_an_import_says_that_its_history_stays(game):
    campaign = await exported(game)
    await move_in(game, campaign | {"seats": [], "active": {}, "journal": []})
    await game.do(game.gm, "table import", file=as_file(campaign))
    assert "Its history stays in the record" in await game.do(game.gm, "undo")
    assert "Its history" not in await game.do(game.gm, "undo", redo=True)


async def test_a_redo_posts_nothing_that_never_left_discord(game):
    await game.use_menu(game.ann, "Add to the record", await game.ann.send(game.channel, "Hello."))
    assert "The message stays in Discord" in await game.do(game.gm, "undo", entry="5")
    await game.do(game.gm, "undo", redo=True)
    assert game.posts() == []
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "say", text="I peer. [[Observe]]", dice=[5, 5])
    (post,) = game.posts()
    assert "Actions 3 left" in await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", redo=True)
    assert [each.id for each in game.posts()] == [post.id]


async def test_what_its_writer_has_erased_cannot_be_put_back(game):
    await game.do(game.ann, "say", text="Zanzibar")
    await game.do(game.gm, "undo", entry="5")
    await game.do(game.ann, "privacy delete", confirm=True)
    await game.refuse(game.gm, "undo", "someone has deleted their data", redo=True)


async def test_a_gm_hears_what_was_undone_in_a_private_thread_only_once_a_gm_has_played_there(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2], at=cellar)
    assert (await game.do(game.gm, "undo", entry="5")).title == "Taken back: something done in a private thread"
    await game.do(game.gm, "narrate", text="I see you.", at=cellar)
    miss = await game.do(game.ann, "attack", target="Guard", dice=[1, 2], at=cellar)
    from_outside = await game.do(game.gm, "undo", entry=str(miss.entry))
    assert (from_outside.title, from_outside.private) == (f"Taken back: {miss.title}", True)
    assert not (await game.do(game.gm, "undo", redo=True, at=cellar)).private


async def test_a_turn_is_told_again_only_if_its_holder_has_changed(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    assert titles(await game.do(game.gm, "undo"))[1:] == ["Round 1: Erian to act"]
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    assert titles(await game.do(game.gm, "undo"))[1:] == []


async def test_an_undo_that_has_nothing_to_do_with_a_threads_fight_tells_of_no_turn(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=await game.thread("docks"))
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    assert "to act" not in await game.do(game.gm, "undo")


async def test_an_undo_says_who_has_left_the_table_and_who_only_the_scene(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    await game.do(game.gm, "npc add", name="Wolf")
    assert "Wolf is no longer at the table" in await game.do(game.gm, "undo")
    await game.do(game.gm, "npc reveal", who="Spy")
    assert "Spy is gone from the scene" in await game.do(game.gm, "undo")
    await game.do(game.gm, "character rename", character="Guard", name="Sentry")
    assert "no longer" not in await game.do(game.gm, "undo")


async def test_a_hidden_npcs_state_is_shown_only_if_the_entry_showed_it(game):
    await game.do(game.gm, "npc add", name="Boss", sheet="weapon Light Autofeed", hidden=True)
    await game.do(game.gm, "condition", target="Boss, Lys", condition="Prone")
    undone = await game.do(game.gm, "undo")
    assert "Boss Unhurt" in undone
    assert "Lys Unhurt" in undone
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "attack", character="Boss", target="Lys")
    assert "Boss Unhurt" not in await game.do(game.gm, "undo")
