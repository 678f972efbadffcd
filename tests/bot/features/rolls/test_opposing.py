"""Who is rolled against, and when the result waits for their bet."""

from tests.bot.features.rolls.test_call_messages import lines, play_with_oil
from tests.bot.features.rolls.test_contests import FAIL, PASS, message_of
from tests.support.discord import reading

ONLY_THE_BET = "on its terms, so only their bet counts"
LEFT_TO_THE_ROLLER = "Their player is away, so whoever rolled can press Roll for the usual bet."


async def test_a_colon_gives_the_opponents_skill_unless_it_is_in_their_name(game):
    seen = await game.do(game.ann, "roll", skill="Charm", against="Guard: Shoot", dice=PASS + FAIL)
    assert "Shoot" in seen
    await game.do(game.gm, "npc add", name="Unit: Seven", hidden=False)
    seen = await game.do(game.ann, "roll", skill="Charm", against="Unit: Seven", dice=PASS + FAIL)
    assert seen.title == "Erian beats Unit: Seven"


async def test_nobody_waits_for_a_player_who_has_not_asked_or_for_a_bare_number(game):
    seen = await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=PASS + FAIL)
    assert seen.title == "Erian beats Lys"
    await game.do(game.bob, "character set", own_bet=True)
    seen = await game.do(game.ann, "roll", skill="Charm", against="Lys: 3", dice=PASS + FAIL)
    assert seen.title == "Erian beats Lys"


async def test_nobody_waits_for_a_player_who_has_nothing_left_to_bet(blank):
    await play_with_oil(blank)
    await blank.do(blank.bob, "character set", own_bet=True)
    await blank.do(blank.bob, "spend", pool="Oil", amount=1)
    seen = await blank.do(blank.ann, "roll", skill="Brawl", against="Lys", dice=PASS + FAIL)
    assert seen.title == "Erian beats Lys"


async def test_a_sealed_roll_is_paid_for_at_once(blank):
    await play_with_oil(blank)
    await blank.do(blank.bob, "character set", own_bet=True)
    await blank.do(blank.ann, "roll", skill="Brawl", against="Lys", boost=1, dice=PASS)
    assert "Oil 0/1" in await blank.do(blank.ann, "party")


async def test_two_can_wait_for_one_defender_who_is_told_if_their_own_terms_are_left_out(game):
    await game.do(game.bob, "character set", own_bet=True)
    await game.do(game.gm, "call", skill="Sneak")
    await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=[6, 5])
    await game.do(game.gm, "roll", character="Guard", skill="Impress", against="Lys", dice=PASS)

    answer = await game.do(game.bob, "roll", skill="Charm", dice=FAIL)
    assert ONLY_THE_BET not in answer
    told = lines(answer)
    assert told[told.index("Erian") + 1] == "✅ Test 14 vs 12: Good"  # 6 + 5, and Charm 3.
    assert ONLY_THE_BET in await game.do(game.bob, "roll", skill="Impress", modifier=3, dice=FAIL)


async def test_the_roller_is_told_that_they_can_finish_only_while_the_defender_is_away(game):
    await game.do(game.bob, "character set", own_bet=True)
    first = await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=PASS)
    await game.do(game.bob, "away", days=2)
    message = await message_of(game, first)
    assert LEFT_TO_THE_ROLLER in reading(message)
    await game.press(game.ann, await game.press(game.ann, message, "Roll"), "+0", dice=FAIL)
    assert LEFT_TO_THE_ROLLER not in reading(await message_of(game, first))
