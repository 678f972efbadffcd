"""Posts, their rolls, and the message menu."""

import json

import pytest

from tests.support.discord import labels, rarer, reading
from tests.support.games import GAMES


async def say(game, who, text, dice=(), **options):
    await game.do(who, "say", text=text, dice=dice, **options)
    return game.posts(options.get("at"))[-1]


async def log(game, who):
    return (await game.file(await game.do(who, "table log"))).decode()


async def test_a_post_is_an_ordinary_message_under_its_speakers_name(game):
    await game.do(game.ann, "character set", sheet="portrait https://example.com/erian.png")
    before = len(game.channel.history(viewer=game.ann))
    text = f"*He bows.*\n\n“**Well** met, <@{game.bob.id}> and @everyone.”"
    post = await say(game, game.ann, text)
    assert (post.author.display_name, post.content, post.embeds) == ("Erian", text, [])
    assert len(game.channel.history(viewer=game.ann)) == before + 1
    assert game.pinged() == []
    assert "https://example.com/erian.png" in str([request.json for request in game.env.http_requests[-3:]])


async def test_the_gm_narrates_and_voices_walk_ons_but_a_slip_makes_none(game):
    await game.do(game.gm, "narrate", text="Rain.")
    await game.submit(game.gm, await game.do(game.gm, "say", walk_on="Old: Tom"), "Evening.")
    await say(game, game.gm, "Ale?", character="Innkeeper")
    await say(game, game.gm, "Halt.", character="gua")
    assert [post.author.display_name for post in game.posts()] == ["Narrator", "Old: Tom", "Innkeeper", "Guard"]
    assert "Halt!" in await game.refuse(game.gm, "say", "walk_on", character="Gaurd", text="Halt!")
    await game.refuse(game.ann, "narrate", "Only a GM", text="I win.")
    await game.refuse(game.ann, "say", "Only a GM", walk_on="Lys", text="I yield.")
    await game.do(game.gm, "npc add", name="Zealot", offstage=True)
    await game.refuse(game.gm, "say", "is offstage", character="Zealot", text="Soon.")
    form = await game.do(game.gm, "say", character="Guard")
    await game.do(game.gm, "npc dismiss", who="Guard")
    assert "is offstage now" in await game.submit(game.gm, form, "Farewell.")


@pytest.mark.parametrize("system", GAMES)
async def test_inline_rolls_stand_apart_from_the_words_and_go_in_the_record(blank, system):
    game = blank
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet="skill Tracking 2")
    game.die.fallback = lambda sides: 3
    stat = " with Mind" if system == "tristat" else ""
    post = await say(
        game, game.ann, rf"I throw [[2d6+1]], `[[d4]]` \[[d4]] and look [[tracking{stat}]].", dice=[3, 5]
    )
    assert post.content == rf"I throw ⟦2d6+1⟧, `[[d4]]` \[[d4]] and look ⟦tracking{stat}⟧."
    (rolls,) = post.embeds
    assert rolls.footer.text == "Rolled by the bot · #3"
    for told in (rolls.description, await log(game, game.bob)):
        assert "**9** 🎲 2d6 (3, 5) + 1" in told
        assert "Tracking" in told
    assert (await say(game, game.ann, "**12** 🎲 2d6 (6, 6) ⟦2d6⟧")).embeds == []


async def test_an_inline_test_takes_terms_and_answers_an_open_call_but_no_secret_one(game):
    post = await say(game, game.ann, "[[Shoot +1 vs 14]]", dice=[3, 4])  # 7 + 6 + 1
    assert "Test 14 vs 14" in reading(post)
    await game.do(game.gm, "call", skill="Observe")
    assert "Answers the call" in reading(await say(game, game.ann, "[[Observe]]", dice=[3, 4]))
    await game.do(game.gm, "call", skill="Sneak", blind=True)
    await game.refuse(game.ann, "say", "is secret", text="[[Sneak]]")


async def test_a_hidden_npcs_figures_stay_out_of_its_posts(game, real_webhooks):
    await game.do(game.gm, "npc add", name="Boss", sheet="Shoot 9, hidden yes")
    post = await say(game, game.gm, "[[Shoot]] [[d6+Shoot]]", character="Boss", dice=[4, 4, 4])
    assert not {"9", "13", "17"} & set(reading(post).replace("+", " ").split())
    assert "17" in await game.press(game.gm, post, "Details")


@pytest.mark.parametrize(
    ("roll", "why"),
    [("Obsrve", "Did you mean Observe"), ("2d", "2d"), ("", "can't be"), ("d6]] [[" * 10 + "d6", "at most 10")],
)
async def test_a_bad_roll_is_named_nothing_is_posted_and_the_text_comes_back(game, roll, why):
    game.die.fallback = lambda sides: 1
    refusal = await game.refuse(game.ann, "say", why, text=f"A long tale [[{roll}]].")
    assert game.posts() == []
    form = await game.press(game.ann, refusal, "Reopen with my text")
    assert f"A long tale [[{roll}]]." in json.dumps(form.result.modal)
    await game.submit(game.ann, form, "A long tale.")
    assert [post.content for post in game.posts()] == ["A long tale."]


async def test_a_long_post_is_split_between_paragraphs_and_an_edit_keeps_its_place(game):
    paragraphs = [f"{letter * 9} " * 89 + "end." for letter in "abcd"]
    await say(game, game.ann, "\n\n".join(paragraphs))
    assert [post.content for post in game.posts()] == ["\n\n".join(paragraphs[:2]), "\n\n".join(paragraphs[2:])]
    await game.submit(game.ann, await game.use_menu(game.ann, "Edit post", game.posts()[1]), "Short.")
    assert [post.content for post in game.posts()] == ["Short."]
    await game.submit(
        game.ann, await game.use_menu(game.ann, "Edit post", game.posts()[0]), "\n\n".join(paragraphs)
    )
    (post,) = game.posts()
    assert f"{post.content}\n\n{post.embeds[0].description}" == "\n\n".join(paragraphs)


async def test_no_edit_or_deletion_rolls_again_or_hides_a_roll(game):
    post = await say(game, game.ann, "I leep [[2d6]].", dice=[1, 1])
    rolls = post.embeds[0].description
    await game.restart()
    form = await game.use_menu(game.ann, "Edit post", post)
    assert "rolls nothing" in await game.submit(game.ann, form, "I leap [[2d6]] [[2d6]].")
    await game.submit(game.ann, await game.use_menu(game.ann, "Edit post", post), "I stay put.")
    assert (game.posts()[0].content, game.posts()[0].embeds[0].description) == ("I stay put.", rolls)
    assert "edited" in await log(game, game.bob)
    deleted = await game.use_menu(game.ann, "Delete post", post)
    assert await game.file(deleted) == b"I stay put."
    assert (game.posts()[0].content, game.posts()[0].embeds[0].description) == (
        "*Its words were deleted or moved.*",
        rolls,
    )
    record = await log(game, game.bob)
    assert ("2d6 (1, 1)" in record, "leep" in record, "stay put" in record) == (True, False, False)


async def test_only_the_writer_mends_a_post_and_anyone_can_ask_who_that_is(game):
    post = await say(game, game.gm, "I am rich.", character="Erian")
    assert (await game.use_menu(game.bob, "Who wrote this", post)).title == "gm wrote it"
    for command in ("Edit post", "Delete post"):
        assert "only its writer" in await game.use_menu(game.ann, command, post)
    await game.use_menu(game.gm, "Delete post", post)
    assert game.posts() == []
    assert "Erian says" not in await log(game, game.bob)
    chat = await game.bob.send(game.channel, "Hello")
    assert "isn't a post" in await game.use_menu(game.bob, "Edit post", chat)


async def test_an_ordinary_message_is_added_by_its_author_or_a_gm_and_stays_its_authors_data(game):
    chat = await game.ann.send(game.channel, "Zanzibar *burns* [[d6]].")
    assert "Only a GM" in await game.use_menu(game.bob, "Add to the record", chat)
    assert (await game.use_menu(game.gm, "Add to the record", chat)).private
    assert "already" in await game.use_menu(game.ann, "Add to the record", chat)
    assert (await log(game, game.bob)).count("Zanzibar") == 1
    assert b"Zanzibar" in await game.file(await game.do(game.ann, "privacy export"))
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Zanzibar" not in str(game.query("SELECT * FROM journal"))


async def test_undo_takes_back_the_narration_just_made_and_a_characters_post_by_its_number(game):
    await game.do(game.gm, "condition", target="Erian", condition="Fog")
    form = await game.use_menu(game.gm, "Edit post", await say(game, game.gm, "Zanzibar", character="Guard"))
    assert "/undo entry:6" in await game.do(game.gm, "undo")
    assert "Zanzibar" not in await game.do(game.gm, "undo", entry="6")
    assert "taken back" in await game.submit(game.gm, form, "Back again")
    await game.do(game.gm, "narrate", text="The abbot did it.")
    assert (await game.do(game.gm, "undo")).title == "Taken back: The GM narrates"
    assert game.posts() == []
    for_bob = await log(game, game.bob) + (await game.do(game.bob, "recap", entry="9")).text
    assert ("abbot" in for_bob, "abbot" in await log(game, game.gm)) == (False, True)


async def test_a_borrower_speaks_as_their_own_and_a_posts_button_ends_only_its_speakers_turn(
    game, real_webhooks
):
    await game.do(game.bob, "away", days=1, lend_to=game.ann)
    await game.do(game.gm, "fight start", mode="sides")
    assert "Lys to act" in await game.press(game.ann, await say(game, game.ann, "Done."), "End turn")
    assert (await say(game, game.ann, "Your go.")).author.display_name == "Erian"
    await say(game, game.ann, "Aye [[d6]]", character="Lys", dice=[2])
    assert "Lys says (written by ann) · 🎲 rolled 2" in await game.do(game.bob, "recap")
    form = await game.do(game.ann, "say", character="Lys")
    await game.do(game.bob, "away", days=0)
    assert "isn't yours" in await game.submit(game.ann, form, "Too late.")


async def test_deleting_ones_data_deletes_ones_posts(game):
    await say(game, game.ann, "Mine [[d6]].", dice=[1])
    await say(game, game.bob, "Bob's.")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert [post.content for post in game.posts()] == ["Bob's."]


async def test_a_post_in_a_fight_carries_its_buttons(game, real_webhooks):
    await game.do(game.gm, "fight start", mode="sides")
    post = await say(game, game.ann, "Have at you!")
    assert "Attack" in labels(post)
    assert "Roll" in (await game.press(game.ann, post, "Attack")).buttons
    assert "Dodge" in rarer(post)
    assert (await game.press(game.ann, post, "Dodge")).title == "Erian dodges"


async def test_a_threads_post_that_lands_in_the_channel_is_taken_away_and_boxed_in_the_thread(game):
    thread = await game.thread(private=True)  # Plain simcord ignores a webhook's thread.
    await game.do(game.ann, "say", text="*Hush.*", at=thread)
    assert game.posts() == []
    assert thread.history(viewer=game.gm)[-1].embeds[0].description == "*Hush.*"


@pytest.mark.parametrize(
    ("command", "options"),
    [("status", {}), ("party", {}), ("character sheet", {}), ("rule", {"topic": "sheet"}), ("fight order", {})],
)
async def test_lookups_can_be_private(game, command, options):
    await game.do(game.gm, "fight start", mode="sides")
    assert (await game.do(game.ann, command, private=True, **options)).private
    assert not (await game.do(game.ann, command, **options)).private


async def test_a_private_lookups_pages_stay_private(game):
    for name in "ABCD":
        await game.do(game.gm, "npc add", name=name, count=20)
    heard = len(game.channel.history(viewer=game.bob))
    assert "D 20" in await game.all_pages(game.ann, await game.do(game.ann, "party", private=True))
    assert len(game.channel.history(viewer=game.bob)) == heard


async def test_with_no_leave_to_read_messages_a_prefix_does_nothing_and_says_so(game):
    assert not game.bot.intents.message_content
    assert "does nothing until" in await game.do(game.ann, "character set", sheet="prefix E:")
    await game.ann.send(game.channel, "E: Hello.")
    assert (game.posts(), game.channel.history()[-1].author.id) == ([], game.ann.id)
    assert "WOUNDKEEPER_MESSAGE_CONTENT" in await game.do(game.gm, "table check")


async def test_a_name_that_discord_keeps_for_mentions_is_blamed_for_itself(game):
    await game.do(game.gm, "say", walk_on="here", text="Boo.")
    advice = reading(game.channel.history()[-1])
    assert ("“everyone” or “here”" in advice, "clyde" in advice) == (True, False)
