"""Those who are new to a private thread, and those who stay outside it."""

import pytest

from tests.support.discord import reading


@pytest.fixture
async def crypt(game):
    """Ann has played there, and Bob hasn't."""
    thread = await game.thread("crypt", private=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=thread)
    return thread


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("call", {"skill": "Observe"}),
        ("challenge", {"name": "Climb", "need": 3, "tries": 4, "skills": "Vigor"}),
        ("fight start", {}),
    ],
)
async def test_a_word_for_several_asks_before_it_brings_anyone_in(game, crypt, command, options):
    before = game.everything()
    asked = await game.attempt(game.gm, command, who="players", at=crypt, **options)
    assert "pings whoever plays Lys into this private thread" in asked
    assert game.everything() == before
    await game.press(game.gm, asked, "Bring them in")
    assert game.bob.id in game.pinged()


async def test_someone_who_is_named_beside_a_group_is_brought_in_unasked(game, crypt):
    assert "Lys" in await game.do(game.gm, "fight start", who="npcs, Lys", at=crypt)
    assert game.bob.id in game.pinged()


async def test_a_loan_holds_for_a_borrower_whom_the_fight_has_just_pinged_in(game):
    attic = await game.thread("attic", private=True)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    started = await game.do(game.gm, "fight start", who="Erian, Lys, Guard", mode="sides", at=attic)
    assert "passed over" not in started
    assert "Lys was played by ann" in await game.do(game.ann, "act", action="dodge", character="Lys", at=attic)


async def test_an_undo_out_of_sight_is_told_as_a_correction(game, crypt):
    await game.do(game.gm, "condition", target="Lys", condition="Stunned", at=crypt)
    await game.do(game.gm, "undo", at=crypt)
    assert "Out of your sight, a correction" in reading(game.channel.history()[-1])


async def test_a_call_waits_for_a_borrowed_character_whose_borrower_it_pings_in(game):
    attic = await game.thread("attic", private=True)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    called = await game.do(game.gm, "call", skill="Observe", who="Erian, Lys", at=attic)
    assert called.text.count("to roll") == 2
    assert "away" not in called


async def test_naming_only_a_borrowed_character_asks_before_it_brings_the_borrower_in(game):
    attic = await game.thread("attic", private=True)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    asked = await game.attempt(game.gm, "call", skill="Observe", who="Lys", at=attic)
    assert asked.buttons == ["Bring them in", "Go on without them"]
    assert "to roll" in await game.press(game.gm, asked, "Bring them in")
    assert game.pinged() == [game.ann.id]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("call", {"skill": "Observe"}),
        ("challenge", {"name": "Climb", "need": 3, "tries": 4}),
        ("fight start", {}),
    ],
)
async def test_a_borrower_is_asked_about_though_nobody_is_named(game, crypt, command, options):
    game.die.fallback = lambda sides: 3
    await game.do(game.gm, "npc add", name="Ghoul", sheet="Wits 1/1", at=crypt)
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    asked = await game.attempt(game.gm, command, at=crypt, **options)
    assert "whoever has borrowed Erian" in asked
    await game.press(game.gm, asked, "Bring them in")
    assert game.bob.id in game.pinged()


async def test_the_new_owner_of_a_character_given_away_in_secret_is_told_so(game, crypt):
    await game.do(game.ann, "character give", player=game.bob, at=crypt)
    assert "Erian has a new player" in reading(game.channel.last_message)


async def test_they_are_told_too_when_the_gift_is_undone(game, crypt):
    await game.do(game.ann, "character give", player=game.bob, at=crypt)
    await game.do(game.gm, "undo", at=crypt)
    told = reading(game.channel.history()[-1])
    assert ("a correction" in told, f"<@{game.bob.id}>" in told) == (True, True)
