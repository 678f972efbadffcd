"""A group's verdict, challenges, helping, and a defender's own bet."""

import json

import pytest

from tests.support.discord import reading
from tests.support.games import EVERY_GAME

pytestmark = pytest.mark.slow

PASS, FAIL = [5, 5], [1, 2]


async def message_of(game, seen, at=None):
    await game.env.settle()
    return next(message for message in (at or game.channel).history() if message.id == seen.message.id)


async def bets_for(game, who, on, skill="Charm", button="Roll"):
    panel = await game.press(who, on, button)
    return await game.choose(who, panel, "Skill", skill)


async def go(game, who, on, dice, skill="Charm", button="Roll", bet="+0"):
    return await game.press(who, await bets_for(game, who, on, skill, button), bet, dice=dice)


async def test_a_group_has_its_verdict_when_the_answers_are_in(game):
    await game.refuse(game.gm, "call", "only 2 can roll", skill="Sneak", need=3)
    call = await game.do(game.gm, "call", skill="Sneak", need=2)
    assert "group" not in await game.do(game.ann, "roll", skill="Sneak", dice=PASS)
    last = await game.do(game.bob, "roll", skill="Sneak", dice=FAIL)
    assert "The group fails with 1 success, where it needed 2" in last
    await game.do(game.gm, "undo")
    await game.do(game.bob, "roll", skill="Sneak", dice=PASS)
    assert "The group succeeds" in reading(await message_of(game, call))


async def test_closing_it_gives_the_verdict_too(game):
    await game.do(game.gm, "call", skill="Sneak", need=1)
    await game.do(game.ann, "roll", skill="Sneak", dice=PASS)
    assert "The group succeeds" in await game.do(game.gm, "call", skill="Sneak", close=True)


@pytest.mark.parametrize(
    ("of_call", "of_roll"), [({"hidden": True}, {}), ({"blind": True}, {}), ({}, {"hidden": True})]
)
async def test_a_verdict_never_gives_a_secret_answer_away(game, of_call, of_roll):
    call = await game.do(game.gm, "call", skill="Sneak", need=2, **of_call)
    await game.do(game.ann, "roll", skill="Sneak", dice=FAIL, **of_roll)
    last = await game.do(game.bob, "roll", skill="Sneak", dice=PASS)
    message = await message_of(game, call)
    log = await game.file(await game.do(game.bob, "table log"))
    assert "group" not in f"{last} {last.aside and reading(last.aside)} {reading(message)} {log}"
    assert (await game.press(game.bob, message, "Results")).refused
    assert (await game.press(game.gm, message, "Results")).text.count("The group fails") == 1


async def test_a_challenge_is_one_message_whose_clock_fills(game):
    challenge = await game.do(game.gm, "challenge", name="Sway the Count", need=9, tries=4)
    assert (challenge.buttons, set(game.pinged())) == (["Roll", "Help"], {game.ann.id, game.bob.id})
    first = await go(game, game.ann, challenge, [6, 5], bet="+1")
    assert first.title == "Sway the Count: Erian adds 4 with Charm"
    assert "It isn't your go. Sway the Count waits for Lys" in await game.press(game.ann, challenge, "Roll")
    await go(game, game.bob, first, FAIL)
    assert game.pinged() == [game.ann.id]
    assert "The party 4/9" in reading(await message_of(game, challenge))

    await go(game, game.bob, challenge, PASS, button="Help")
    helped = await go(game, game.ann, challenge, [5, 6], bet="+2")
    assert ("Help +2" in helped, helped.title) == (
        True,
        "Sway the Count: Erian adds 5 with Charm, and it is won",
    )
    assert "Sway the Count: won" in reading(await message_of(game, challenge))
    await game.do(game.gm, "undo")
    assert "the next has +2 from help" in reading(await message_of(game, challenge))


async def test_a_stale_or_doubled_press_rolls_nothing(game):
    challenge = await game.do(game.gm, "challenge", name="Climb", need=9, tries=2, who="Erian")
    panel, another = [await bets_for(game, game.ann, challenge) for _ in range(2)]
    await game.press(game.ann, panel, "+0", dice=FAIL)
    before = game.everything()
    for stale in (panel, another):
        assert "has had that go" in await game.press(game.ann, stale, "+0")
    assert game.everything() == before
    late = await bets_for(game, game.ann, challenge)
    assert "it is lost" in await go(game, game.ann, challenge, PASS)
    assert "is over" in await game.press(game.ann, late, "+0")


async def test_in_a_race_the_rival_rolls_after_each_try(game):
    race = await game.do(
        game.gm, "challenge", name="Chase", need=6, against="Guard: Vigor", skills="Vigor, Sneak"
    )
    assert (await game.press(game.ann, race, "Roll")).menu("Skill") == ["Vigor · 27.8%", "Sneak · 27.8%"]
    assert "Guard 3/6" in await go(game, game.ann, race, PASS + PASS, "Vigor")
    assert "it is lost" in await go(game, game.bob, race, FAIL + PASS, "Sneak")


async def test_a_hidden_rival_shows_only_who_leads(game):
    await game.do(game.gm, "npc add", name="Spy", sheet="Presence 5/5", hidden=True)
    race = await game.do(game.gm, "challenge", name="Debate", need=9, against="Spy")
    seen = await go(game, game.ann, race, PASS + PASS)
    assert ("Spy is ahead" in seen, "5/9" in seen, "Superb" in seen) == (True, False, False)
    await game.refuse(game.ann, "odds", "Spy is hidden", challenge="Debate")
    await game.do(game.gm, "npc dismiss", who="Spy")
    assert "Their rival is ahead, and has left" in reading(await message_of(game, race))
    await game.refuse(game.ann, "odds", "Only a GM", challenge="Debate")
    await game.do(game.gm, "npc add", name="Lurker", offstage=True)
    await game.refuse(game.gm, "challenge", "/npc reveal", name="Hunt", need=3, against="Lurker")


async def test_it_passes_over_the_absent_and_follows_a_loan(game):
    challenge = await game.do(game.gm, "challenge", name="Climb", need=20, tries=9)
    await game.do(game.bob, "away", days=3)
    await go(game, game.ann, challenge, PASS)
    await go(game, game.ann, challenge, PASS)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    assert "Lys was played by ann" in await go(game, game.ann, challenge, PASS)


async def test_it_gets_reminders_and_waits_in_the_recap(game):
    await game.do(game.gm, "table remind", hours=12)
    challenge = await game.do(game.gm, "challenge", name="Climb", need=20, tries=9)
    await go(game, game.ann, challenge, PASS)
    assert "Waiting on you Lys to have a go at Climb" in await game.do(game.bob, "recap")
    await game.env.advance_time(13 * 3600)
    assert "Waiting for Lys to have a go at Climb" in reading(game.channel.history()[-1])
    await game.do(game.gm, "challenge", name="climb", close=True)
    assert game.query("SELECT * FROM reminders") == []


async def test_one_in_a_private_thread_is_unknown_outside(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "challenge", name="Poison the well", need=5, tries=3, who="Erian", at=thread)
    assert await game.offers(game.bob, "odds", "challenge") == []
    assert "well" not in await game.refuse(game.bob, "odds", "open challenge", challenge="Poison")
    assert "well" not in await game.do(game.ann, "help")


async def test_it_goes_on_after_an_import_and_an_erasure(game):
    race = await game.do(game.gm, "challenge", name="Chase", need=9, against="Guard")
    await go(game, game.bob, race, PASS + FAIL)
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    await game.do(game.bob, "privacy delete", confirm=True)
    seen = await go(game, game.ann, await game.do(game.ann, "recap"), PASS + PASS)
    assert ("The party 6/9" in seen, "Guard 3/9" in seen) == (True, True)
    assert b"Lys" not in await game.file(await game.do(game.gm, "table export"))


@pytest.mark.slow
@pytest.mark.parametrize("system", EVERY_GAME)
async def test_every_game_plays_a_race_to_its_end(blank, system):
    blank.die.fallback = lambda sides: (sides + 1) // 2
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(
        blank.ann, "character create", name="Erian", sheet=EVERY_GAME[system]().rules.starters["Erian"]
    )
    await blank.do(blank.gm, "npc add", name="Guard", like="Guard")
    race = await blank.do(blank.gm, "challenge", name="Chase", need=30, tries=1, against="Guard")
    assert "% of the time" in await blank.do(blank.ann, "odds", challenge="Chase")
    panel = await bets_for(blank, blank.ann, race, skill="")
    assert ", and it is " in (await blank.press(blank.ann, panel, panel.buttons[0])).title


async def test_the_odds_of_a_challenge_and_of_an_opposed_test(game):
    # Charm 3 passes 10 times in 36, and both tries have to.
    assert "7.7% of the time" in await game.do(game.gm, "odds", need=6, tries=2, skill="Charm")
    challenge = await game.do(game.gm, "challenge", name="Sway", need=6, tries=2, skills="Charm")
    await game.press(game.ann, await game.press(game.ann, challenge, "Roll"), "+0", dice=PASS)
    assert "Sway is won 27.8% of the time" in await game.do(game.bob, "odds", challenge="Sway")
    # Of 1,296 falls: 10 × 26 where only Erian passes, and 35 where both do and his is the higher.
    assert "Erian beats Guard 22.8%" in await game.do(game.ann, "odds", skill="Charm", against="Guard")


async def test_a_helpers_roll_adds_to_anothers(game):
    assert "Lys has +2 on their next roll" in await game.do(
        game.ann, "roll", skill="Charm", help="Lys", dice=PASS
    )
    assert "succeeds" in await game.do(game.bob, "roll", skill="Charm", dice=[3, 4])
    assert "fails" in await game.do(game.bob, "roll", skill="Charm", dice=[3, 4])
    await game.refuse(game.ann, "roll", "can't be hidden", skill="Charm", help="Lys", hidden=True)


async def test_a_player_who_wants_their_own_bet_makes_it_before_seeing_the_roll(game):
    await game.do(game.bob, "character set", own_bet=True)
    first = await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=[6, 5])
    assert game.pinged() == [game.bob.id]
    details = await game.press(game.bob, first, "Details")
    seen = f"{first} {details} {await game.do(game.bob, 'recap', entry=str(first.entry))}"
    assert ("Good" in seen, "6 + 5" in seen) == (False, False)
    await game.refuse(game.ann, "roll", "has yet to answer", skill="Charm", against="Lys")
    assert (await game.press(game.ann, first, "Roll")).refused

    await game.refuse(game.bob, "roll", "can't be secret", skill="Charm", hidden=True)
    bets = await game.press(game.bob, first, "Roll")
    assert "+0 · Good · 77.2%" in bets.buttons  # Erian would win 295 times in 1,296.
    result = await game.press(game.bob, bets, "+1", dice=[5, 6])
    assert (result.title, "6 + 5" in result, "Excellent" in result) == ("Erian loses to Lys", True, True)
    assert (await game.press(game.bob, bets, "+1")).refused


async def test_the_usual_bet_is_made_at_once_where_asking_would_tell_or_stall(game):
    await game.do(game.bob, "character set", own_bet=True)
    roll = {"skill": "Charm", "against": "Lys", "dice": PASS + FAIL}
    await game.do(game.ann, "roll", hidden=True, **roll)
    assert "beats" in await game.do(game.ann, "roll", at=await game.thread(private=True), **roll)
    await game.do(game.bob, "away", days=2)
    assert "beats" in await game.do(game.ann, "roll", **roll)


async def test_a_sealed_roll_survives_an_export_and_goes_with_its_roller(game):
    await game.do(game.bob, "character set", own_bet=True)
    await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=PASS)
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    assert "Erian beats Lys" in await game.do(game.bob, "roll", skill="Charm", dice=FAIL)
    await game.do(game.gm, "undo")
    await game.do(game.ann, "privacy delete", confirm=True)
    after = await game.file(await game.do(game.gm, "table export"))
    assert (b"Erian" in after, json.loads(after)["calls"][0]["contest"]["steps"]) == (False, [])
    assert "Nothing waits on you" in await game.do(game.bob, "recap")


async def test_whoever_rolled_can_finish_with_the_usual_bet_if_the_defender_goes_away(game):
    await game.do(game.bob, "character set", own_bet=True)
    first = await game.do(game.ann, "roll", skill="Charm", against="Lys", dice=PASS)
    await game.do(game.bob, "away", days=2)
    bets = await game.press(game.ann, await message_of(game, first), "Roll")
    assert len(bets.buttons) == 1
    assert "Erian beats Lys" in await game.press(game.ann, bets, "+0", dice=FAIL)


async def test_help_from_before_a_challenge_counts_and_within_one_it_takes_a_go(game):
    await game.do(game.ann, "roll", skill="Charm", help="Lys", dice=PASS)
    await game.do(game.gm, "challenge", name="Sway", need=6, tries=2, skills="Charm")
    assert "16.2%" in await game.do(game.ann, "odds", challenge="Sway")  # 10/36 × 21/36
    await game.refuse(game.ann, "roll", "Press Help there", skill="Charm", help="Lys")


async def test_a_gm_chooses_for_whom_to_roll_and_a_private_one_takes_only_those_there(game):
    challenge = await game.do(game.gm, "challenge", name="Sway", need=6, tries=2)
    panel = await game.press(game.gm, await game.press(game.gm, challenge, "Roll"), "For Lys")
    assert panel.title == "Sway: Lys tries"
    thread = await game.thread(private=True)
    await game.refuse(game.gm, "challenge", "Say who takes part", name="Plot", need=6, tries=2, at=thread)
    await game.do(game.ann, "roll", skill="Sneak", dice=PASS, at=thread)
    assert (await game.do(game.gm, "challenge", name="Plot", need=6, tries=2, at=thread)).buttons == ["Roll"]


async def test_a_gm_chooses_for_whom_to_answer_a_call(game):
    panel = await game.press(game.gm, await game.do(game.gm, "call", skill="Sneak"), "Roll")
    panel = await game.press(game.gm, panel, "For Lys")
    assert "Lys succeeds" in await game.press(game.gm, panel, "+0", dice=PASS)


@pytest.fixture
async def spike(game):
    """Erian's last Hex has worked, and waits for Lys's bet."""
    await game.do(game.bob, "character set", own_bet=True)
    stats = "stat Will, resist Will, damage (1) 1, type Blunt, source psychic, used up"
    await game.do(game.gm, "gear add", kind="item", name="Hex", stats=stats)
    await game.do(game.ann, "item add", item="Hex")
    return await game.do(game.ann, "use", name="Hex", target="Lys", dice=[6, 5])


async def test_a_resisted_power_is_paid_for_and_waits_for_the_bet(game, spike):
    assert (spike.title, "Hex none left" in spike, "6 + 5" in spike) == ("Erian uses Hex on Lys", True, False)
    assert game.pinged() == [game.bob.id]
    result = await game.press(game.bob, await game.press(game.bob, spike, "Roll"), "+1", dice=[6, 5])
    assert ("resisted" in result.title.lower(), result.text.count("6 + 5")) == (True, 2)
    assert "Unhurt" in await game.do(game.bob, "status")


async def test_it_works_on_one_who_fails_even_after_an_export(game, spike):
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    game.die.fallback = lambda sides: 5
    result = await game.do(game.bob, "roll", skill="Will", dice=[1, 2])
    assert ("Erian uses Hex on Lys" in result.title, "Lys fails to resist" in result) == (True, True)
    assert "Unhurt" not in await game.do(game.bob, "status")


async def test_a_power_that_fails_keeps_nobody_waiting(game):
    await game.do(game.bob, "character set", own_bet=True)
    await game.do(game.gm, "character set", character="Erian", sheet="power Thought Spike 5, Wyrd 3")
    seen = await game.do(game.ann, "use", name="Thought Spike", target="Lys", dice=[1, 2])
    assert ("Roll" in seen.buttons, "1 + 2" in seen) == (False, True)


async def test_a_hidden_npcs_power_waits_too_and_keeps_its_dice(game):
    await game.do(game.bob, "character set", own_bet=True)
    await game.do(game.gm, "npc add", name="Seer", sheet="Will 9, power Thought Spike 5, Wyrd 3", hidden=True)
    first = await game.do(game.gm, "use", name="Thought Spike", target="Lys", character="Seer", dice=[6, 5])
    game.die.fallback = lambda sides: 4
    result = await game.do(game.bob, "roll", skill="Will", dice=[1, 2])
    assert ("Lys fails to resist" in result, "6 + 5" in f"{first} {result}", "Wyrd" in first) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("command", "options"),
    [("condition", {"target": "Lys", "condition": "Unconscious"}), ("time", {"hours": 1})],
)
async def test_a_waiting_power_lapses_and_never_takes_a_later_roll(game, spike, command, options):
    await game.do(game.gm, command, **options)
    await game.do(game.gm, "heal", target="Lys")
    assert "Hex" not in await game.do(game.bob, "roll", skill="Will", dice=[1, 2])
