"""Setting a challenge, and how each go moves its clocks."""

import pytest

from tests.bot.features.rolls.test_call_messages import highlighted, lines
from tests.bot.features.rolls.test_contests import FAIL, PASS, bets_for, go, message_of
from tests.support.discord import reading

HIT, MISS = [19], [2]


@pytest.fixture
async def d20(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "npc add", name="Thief", hidden=False)
    return blank


async def climb(game, who, challenge, dice, button="Roll"):
    return await game.press(who, await game.press(who, challenge, button), "Roll", dice=dice)


async def test_terms_that_cannot_be_played_are_refused(game):
    terms = {"name": "Chase", "need": 6, "tries": 4}
    await game.refuse(game.ann, "challenge", "Only a GM can set a challenge", **terms)
    await game.refuse(game.gm, "challenge", "Bananas", goal="Bananas", **terms)
    await game.refuse(game.gm, "challenge", "Bananas", against="Guard: Vigor with Bananas", **terms)
    await game.refuse(game.gm, "challenge", "isn't of the party", who="Erian", against="Lys", **terms)
    await game.refuse(game.gm, "challenge", "isn't of the party", who="Erian, Guard", against="Guard", **terms)
    await game.refuse(game.gm, "challenge", "The number of skills", skills="Charm," * 26, **terms)


async def test_each_go_says_who_is_next_and_only_the_last_pings(game):
    challenge = await game.do(game.gm, "challenge", name="Sway", need=4, tries=4, skills="Charm, Impress")
    assert "Terms Charm or Impress" in lines(challenge)
    assert "Tries 4 of 4 left" in lines(challenge)
    assert highlighted(await bets_for(game, game.ann, challenge)) == ["+0"]

    first = await go(game, game.ann, challenge, PASS)
    assert "Tries 3 of 4 left" in lines(first)
    assert "To go Lys" in lines(first)
    assert game.pinged() == []
    await go(game, game.bob, challenge, FAIL)
    assert game.pinged() == [game.ann.id]

    last = await go(game, game.ann, challenge, PASS)  # 3 and 3 are more than the 4 that it needs.
    assert "The party 4/4" in last
    assert "Tries" not in last


async def test_the_card_says_when_its_lines_leave_out_earlier_goes(game):
    challenge = await game.do(game.gm, "challenge", name="Sway", need=4, tries=4, skills="Charm, Impress")
    await go(game, game.ann, challenge, PASS)
    await go(game, game.bob, challenge, FAIL)
    assert "last go" not in reading(await message_of(game, challenge))
    await go(game, game.ann, challenge, PASS)
    assert "Only each one's last go is shown" in reading(await message_of(game, challenge))


async def test_a_gms_panel_turns_to_the_next_character_in_place(game):
    challenge = await game.do(game.gm, "challenge", name="Sway", need=6, tries=2)
    first = await game.press(game.gm, challenge, "Roll")
    second = await game.press(game.gm, first, "For Lys")
    assert second.message.id == first.message.id


async def test_help_adds_up_to_its_limit_and_a_failure_adds_none(d20):
    await d20.do(d20.gm, "npc add", name="Porter", count=4, hidden=False)
    terms = {"need": 2, "tries": 4, "skills": "Climb", "who": "Porter*, Erian"}
    wall = await d20.do(d20.gm, "challenge", name="Wall", **terms)
    assert (await climb(d20, d20.gm, wall, HIT, "Help")).title == "Wall: Porter 1 helps with Climb"
    assert (await climb(d20, d20.gm, wall, MISS, "Help")).title == "Wall: Porter 2 is no help with Climb"
    assert "the next has +4 from help" in await climb(d20, d20.gm, wall, HIT, "Help")
    assert "all the help that one roll can have" in await d20.press(d20.ann, wall, "Help")
    assert (await climb(d20, d20.ann, wall, HIT)).title == "Wall: Erian adds 1 with Climb"


async def test_a_rival_rolls_their_own_skill_but_not_once_the_race_is_won(d20):
    await d20.do(d20.gm, "character set", character="Thief", sheet="Sneak 10")
    race = await d20.do(d20.gm, "challenge", name="Up", need=2, skills="Climb", against="Thief: Sneak")
    assert "Thief 1/2" in await climb(d20, d20.ann, race, HIT + MISS)  # 2 and Sneak 10 meet 12.
    assert (await climb(d20, d20.ann, race, HIT)).title == "Up: Erian adds 1 with Climb, and it is won"


async def test_it_is_hopeless_once_the_tries_left_cannot_add_what_it_lacks(d20):
    wall = await d20.do(d20.gm, "challenge", name="Wall", need=3, tries=4, skills="Climb")
    assert "can't be won" not in await climb(d20, d20.ann, wall, HIT)
    assert "can't be won" not in await climb(d20, d20.ann, wall, MISS)
    await climb(d20, d20.ann, wall, MISS)
    assert "1 try can add at most 1, and it needs 2 more." in reading(await message_of(d20, wall))
    await d20.do(d20.gm, "challenge", name="Wall", close=True)
    assert "can't be won" not in reading(await message_of(d20, wall))


async def test_a_race_is_hopeless_once_the_party_cannot_get_ahead_unless_the_lead_is_secret(d20):
    race = await d20.do(d20.gm, "challenge", name="Up", need=5, tries=2, skills="Climb", against="Thief")
    assert "1 try can add at most 1, and it needs 2." in await climb(d20, d20.ann, race, MISS + HIT)
    await d20.do(d20.gm, "character set", character="Thief", sheet="hidden yes")
    assert "can't be won" not in reading(await message_of(d20, race))


async def test_someone_in_a_challenge_can_help_a_friend_who_is_not(game):
    await game.do(game.gm, "challenge", name="Sway", need=6, tries=2, who="Erian")
    assert "Lys has +2" in await game.do(game.ann, "roll", skill="Charm", help="Lys", dice=PASS)
