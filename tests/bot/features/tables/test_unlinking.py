"""Taking a channel away from the table that it shares."""

import pytest

from tests.support.discord import reading

pytestmark = pytest.mark.slow


@pytest.fixture
async def chat(game):
    """A second channel, which shares the table."""
    chat = game.guild.create_text_channel("chat")
    await game.do(game.gm, "table link", channel=game.channel, at=chat)
    return chat


async def test_neither_a_tables_own_channel_nor_its_thread_can_be_unlinked(game, chat):
    await game.refuse(game.gm, "table link", "This channel isn't linked")
    await game.refuse(game.gm, "table link", "This channel isn't linked", at=await game.thread())


async def test_the_gm_of_another_table_cannot_take_a_linked_channel(game, chat):
    rival = game.guild.create_text_channel("rival")
    await game.do(game.bob, "table setup", at=rival)
    await game.refuse(game.bob, "table link", "Only a GM can take this channel away", channel=rival, at=chat)


async def test_a_thread_of_a_table_with_no_gm_can_be_linked_elsewhere(blank):
    await blank.do(blank.ann, "character create", name="Erian")
    other = blank.guild.create_text_channel("other")
    await blank.do(blank.gm, "table setup", system="chaos", at=other)
    thread = await blank.thread()
    await blank.do(blank.gm, "table link", channel=other, at=thread)
    assert (await blank.do(blank.gm, "table show", at=thread)).title == "This table plays Chaos"


async def test_an_unlinked_channels_calls_move_home_and_a_private_one_waits_for_a_place(game, chat):
    aside = await game.thread("aside", private=True, under=chat)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=chat)
    await game.do(game.gm, "call", skill="Sneak", who="Erian", at=aside)
    await game.do(game.gm, "table link", at=chat)

    calls = game.query(
        "SELECT data ->> '$.data.channel', data ->> '$.data.closed' FROM records WHERE key LIKE 'call:%'"
        " ORDER BY key"
    )
    assert [(int(channel), bool(closed)) for channel, closed in calls] == [
        (game.channel.id, False),
        (aside.id, False),
    ]
    crypt = await game.thread("crypt", private=True)
    assert "The scene aside goes on here" in await game.do(game.gm, "table link", scene="aside", at=crypt)


@pytest.mark.parametrize("way", ["unlinked", "its channel is unlinked", "its own table", "another table"])
async def test_a_private_fight_waits_for_a_place_however_its_thread_leaves_the_table(game, way):
    game.die.fallback = lambda sides: 3
    chat = game.guild.create_text_channel("chat")
    aside = await game.thread("aside", private=True, under=chat)
    await game.do(game.gm, "table link", channel=game.channel, at=aside if way == "unlinked" else chat)
    await game.do(game.gm, "npc add", name="Assassin", at=aside)
    await game.do(game.gm, "fight start", who="Erian, Assassin", at=aside)

    if way == "its own table":
        await game.do(game.gm, "table setup", at=aside)
    elif way == "another table":
        other = game.guild.create_text_channel("other")
        await game.do(game.gm, "table setup", at=other)
        await game.do(game.gm, "table link", channel=other, at=aside)
    else:
        await game.do(game.gm, "table link", at=aside if way == "unlinked" else chat)

    assert "Assassin" not in await game.do(game.bob, "recap")
    assert not [message for message in game.channel.history() if "Assassin" in reading(message)]
    crypt = await game.thread("crypt", private=True)
    await game.do(game.gm, "table link", scene="aside", at=crypt)
    assert "Assassin" in await game.do(game.gm, "fight order", at=crypt)


async def test_a_public_fight_and_call_lodge_in_the_channel_while_their_thread_has_its_own_table(game):
    tavern = await game.thread("tavern")
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Erian, Guard", at=tavern)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=tavern)
    await game.do(game.gm, "table setup", at=tavern)
    posted = "\n".join(reading(message) for message in game.channel.history())
    assert ("Erian's turn" in posted, "Observe" in posted) == (True, True)
    assert "Guard" not in await game.do(game.gm, "fight order")

    await game.do(game.gm, "table delete", confirm=True, at=tavern)
    await game.do(game.gm, "table link", scene="tavern", at=tavern)
    assert "Guard" in await game.do(game.gm, "fight order", at=tavern)


async def test_an_undo_in_the_channel_reaches_a_fight_that_lodges_there(game):
    tavern = await game.thread("tavern")
    await game.do(game.gm, "fight start", who="Erian, Guard", at=tavern)
    await game.do(game.gm, "table setup", at=tavern)
    assert "The fight begins" in (await game.do(game.gm, "undo")).title


async def test_a_call_that_has_moved_shows_its_answers_on_its_new_message(game):
    tavern = await game.thread("tavern")
    await game.do(game.gm, "call", skill="Observe", who="Erian, Lys", at=tavern)
    await game.do(game.gm, "table setup", at=tavern)
    await game.restart()
    await game.do(game.ann, "roll", skill="Observe", dice=[6, 5])
    (shown,) = [reading(message) for message in game.channel.history() if "calls for" in reading(message)]
    assert shown.count("to roll") == 1


async def test_a_private_thread_that_leaves_keeps_no_tracker(game):
    aside = await game.thread("aside", private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=aside)
    await game.do(game.gm, "table setup", at=aside)
    assert not [message for message in aside.history() if "📌" in reading(message)]


@pytest.mark.parametrize("private", [False, True])
async def test_a_call_is_posted_again_where_its_scene_comes_back(game, private):
    aside = await game.thread("aside", private=private)
    await game.do(game.gm, "call", skill="Observe", who="Erian, Lys", at=aside)
    await game.do(game.gm, "table setup", at=aside)
    await game.do(game.gm, "table delete", confirm=True, at=aside)
    await game.do(game.ann, "roll", skill="Observe", dice=[6, 5], at=aside)
    shown = [reading(message) for message in aside.history() if "calls for" in reading(message)]
    assert (len(shown), shown[-1].count("to roll")) == (2, 1)
    assert not [message for message in game.channel.history() if "calls for" in reading(message)]


async def test_a_call_is_posted_again_though_the_command_that_brings_it_back_ends_it(game):
    aside = await game.thread("aside", private=True)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=aside)
    await game.do(game.gm, "table setup", at=aside)
    await game.do(game.gm, "table delete", confirm=True, at=aside)
    await game.do(game.ann, "roll", skill="Observe", dice=[6, 5], at=aside)
    latest = [message for message in aside.history() if "calls for" in reading(message)][-1]
    assert "to roll" not in reading(latest)


async def test_a_paused_challenge_is_posted_again_too(game):
    aside = await game.thread("aside", private=True)
    await game.do(game.gm, "challenge", name="Vault", need=3, tries=3, skills="Sneak", who="Erian", at=aside)
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious", at=aside)
    await game.do(game.gm, "table setup", at=aside)
    crypt = await game.thread("crypt", private=True)
    await game.do(game.gm, "table link", scene="aside", at=crypt)
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious", value=0, at=crypt)
    (shown,) = [reading(message) for message in crypt.history() if "Vault" in reading(message)]
    assert "to roll" in shown


async def test_the_old_thread_cannot_take_back_a_private_scene_that_has_a_new_one(game):
    aside = await game.thread("aside", private=True)
    await game.do(game.gm, "npc add", name="Assassin", at=aside)
    await game.do(game.gm, "table setup", at=aside)
    crypt = await game.thread("crypt", private=True)
    await game.do(game.gm, "table link", scene="aside", at=crypt)
    await game.do(game.gm, "table delete", confirm=True, at=aside)
    await game.refuse(game.ann, "roll", "goes on in another thread now", skill="Observe", at=aside)
    assert "Assassin" not in await game.do(game.ann, "party", at=aside)
    assert "Assassin" in await game.do(game.gm, "party", at=crypt)
