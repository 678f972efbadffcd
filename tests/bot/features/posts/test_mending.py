"""Changing a post, deleting it, and adding an ordinary message to the record."""

from tests.support.record import change_callers, exported, log_of

NO_VOICE = "You can't send messages here"


async def say(game, who, text, **options):
    await game.do(who, "say", text=text, **options)
    return game.posts()[-1]


async def edit(game, post, text):
    return await game.submit(game.ann, await game.use_menu(game.ann, "Edit post", post), text)


async def delete_in_discord(game, message):
    await game.bot.get_channel(game.channel.id).get_partial_message(message.id).delete()
    await game.env.settle()


async def test_anyone_can_learn_whose_post_it_is_and_whether_its_words_have_changed(game):
    post = await say(game, game.ann, "I leep.")
    await edit(game, post, "I leep.")
    unchanged = await game.use_menu(game.bob, "Who wrote this", post)
    assert "Their account is ann" in unchanged
    assert "edited" not in unchanged
    await edit(game, post, "I leap.")
    assert "It has been edited since." in await game.use_menu(game.bob, "Who wrote this", post)


async def test_the_writer_is_told_that_rolls_stand_only_if_there_are_some(game):
    plain = await say(game, game.ann, "I leep.")
    assert "rolls" not in await edit(game, plain, "I leap.")
    assert "rolls" not in await game.use_menu(game.ann, "Delete post", plain)
    rolled = await say(game, game.ann, "I leep [[d6]].", dice=[3])
    assert "Nothing is rolled again." in await edit(game, rolled, "I leap [[d6]].")
    assert "That takes back no roll." in await game.use_menu(game.ann, "Delete post", rolled)


async def test_an_edit_hides_no_roll_that_it_leaves_in_the_open(game):
    post = await say(game, game.ann, "I leep [[d6]] ||[[d8]]||", dice=[3, 7])
    rolls = post.embeds[0].description
    await edit(game, post, "I leap [[d6]] ||[[d8]]||")
    assert not rolls.startswith("||")
    assert game.posts()[-1].embeds[0].description == rolls


async def test_someone_who_may_not_send_messages_can_neither_post_nor_change_a_post(game, monkeypatch):
    post = await say(game, game.ann, "Hello.")
    form = await game.use_menu(game.ann, "Edit post", post)
    change_callers(monkeypatch, may_speak=False)
    await game.refuse(game.ann, "say", NO_VOICE, text="Again.")
    assert NO_VOICE in await game.submit(game.ann, form, "Goodbye.")
    for command in ("Edit post", "Change speaker"):
        assert NO_VOICE in await game.use_menu(game.ann, command, post)
    assert [post.content for post in game.posts()] == ["Hello."]


async def test_a_gm_is_offered_the_narrator_then_their_own_then_npcs_and_last_the_players(game):
    await game.do(game.gm, "character create", name="Tam")
    walk_on = await say(game, game.gm, "Ale?", walk_on="Innkeeper")
    asked = await game.use_menu(game.gm, "Change speaker", walk_on)
    assert asked.menu("Choose…") == ["Narrator", "Tam", "Guard", "Erian", "Lys"]
    await game.choose(game.gm, asked, "Choose…", "Narrator")
    asked = await game.use_menu(game.gm, "Change speaker", game.posts()[-1])
    assert asked.menu("Choose…") == ["Tam", "Guard", "Erian", "Lys"]


async def test_a_player_is_offered_only_their_own_and_the_post_keeps_its_time(game):
    post = await say(game, game.ann, "Mine.")
    await game.do(game.ann, "character create", name="Edda")
    asked = await game.use_menu(game.ann, "Change speaker", post)
    assert asked.menu("Choose…") == ["Edda"]
    await game.choose(game.ann, asked, "Choose…", "Edda")
    first, _, again = (await exported(game))["journal"][4:]
    assert again["story"]["sent_at"] == first["at"]


async def test_a_message_that_is_added_again_after_an_edit_replaces_its_old_words(game):
    chat = await game.ann.send(game.channel, "Zanzibar")
    await game.use_menu(game.ann, "Add to the record", chat)
    again = await game.use_menu(game.ann, "Add to the record", chat)
    assert "That message is in the record already, as #5." in again
    await game.ann.edit(chat, "Xanadu")
    await game.use_menu(game.ann, "Add to the record", chat)
    log = await log_of(game, game.bob)
    assert "Xanadu" in log
    assert "Zanzibar" not in log


async def test_a_channel_with_no_table_has_no_record_to_add_to(blank):
    chat = await blank.ann.send(blank.channel, "Hello.")
    assert "has no table yet" in await blank.use_menu(blank.ann, "Add to the record", chat)


async def test_deleting_one_message_of_a_long_post_takes_the_rest_and_its_words(game):
    await say(game, game.ann, "Zanzibar " * 200 + "\n\n" + "Xanadu " * 200)
    first, _ = game.posts()
    await delete_in_discord(game, first)
    assert game.posts() == []
    assert "Xanadu" not in await log_of(game, game.gm)
    assert game.query("SELECT * FROM errands") == []


async def test_a_message_that_was_added_leaves_the_record_when_it_is_deleted(game):
    chat = await game.ann.send(game.channel, "Zanzibar")
    await game.use_menu(game.ann, "Add to the record", chat)
    await delete_in_discord(game, chat)
    assert "Zanzibar" not in await log_of(game, game.gm)
    assert game.query("SELECT * FROM posted") == []
