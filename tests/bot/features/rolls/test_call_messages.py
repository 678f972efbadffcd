"""Making a call, what its message shows, and which rolls answer it."""

from tests.bot.features.rolls.test_contests import FAIL, PASS, message_of
from tests.support.discord import controls, labels, reading
from tests.support.games import lantern

BLUE = 1  # Discord's style for a primary button.
OIL = '[meters.Oil]\nmaximum = "1"\nspend = true\n[test.boost]\nmeter = "Oil"\ncost = 1\ngives = 1\nmost = 1'


def lines(seen):
    return seen.text.splitlines()


def highlighted(seen):
    return [control["label"].split()[0] for control in controls(seen.message) if control.get("style") == BLUE]


async def play_with_oil(game):
    """Lantern, where each has one point of Oil with which to boost a roll."""
    await game.do(game.gm, "table setup", system="plain")
    await game.do(game.gm, "game import", file=("game.toml", lantern(more=OIL).encode()))
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys")


async def test_a_call_states_all_its_terms_on_its_message_and_its_panel(game):
    options = {"stat": "Wits", "goal": "Taxing", "modifier": -1, "need": 1, "hidden": True}
    call = await game.do(game.gm, "call", skill="Observe", **options)
    terms = "Terms with Wits · Goal Taxing · modifier −1 · 1 must succeed · hidden"
    assert terms in lines(call)
    assert terms in lines(await game.press(game.ann, call, "Roll"))
    assert call.buttons == ["Roll"]

    blind = await game.do(game.gm, "call", skill="Sneak", blind=True)
    assert "Terms blind" in lines(blind)
    assert blind.buttons == ["Roll"]


async def test_a_plain_call_offers_the_usual_bet_first_and_takes_any_other(game):
    call = await game.do(game.gm, "call", skill="Sneak")
    assert "Terms" not in call
    assert "Left out" not in call
    panel = await game.press(game.ann, call, "Roll")
    assert "Terms as usual" in lines(panel)
    assert highlighted(panel) == ["+0"]
    assert (await game.press(game.ann, panel, "+1", dice=[6, 5])).title.startswith("Erian succeeds")

    await game.do(game.bob, "away", days=1)
    message = await message_of(game, call)
    assert labels(message) == []
    assert "whoever rolled" not in reading(message)


async def test_a_gm_is_offered_their_own_character_then_npcs_then_other_peoples(game):
    await game.do(game.gm, "character create", name="Sol")
    call = await game.do(game.gm, "call", skill="Sneak", who="Lys, Guard, Sol")
    first = await game.press(game.gm, call, "Roll")
    assert (first.title, first.buttons[-1]) == ("Sneak for Sol: choose your bet", "For Guard instead")
    second = await game.press(game.gm, first, "For Guard")
    assert (second.title, second.buttons[-1]) == ("Sneak for Guard: choose your bet", "For Lys instead")
    assert second.message.id == first.message.id


async def test_a_boost_that_can_no_longer_be_paid_for_is_refused(blank):
    await play_with_oil(blank)
    call = await blank.do(blank.gm, "call", skill="Brawl")
    panel = await blank.press(blank.ann, call, "Roll")
    await blank.do(blank.ann, "spend", pool="Oil", amount=1)
    assert "Erian can no longer make that bet" in await blank.press(blank.ann, panel, panel.buttons[1])


async def test_a_skills_first_letters_answer_a_call_and_a_bare_number_does_not(game):
    await game.do(game.gm, "call", skill="Sneak")
    assert "Answers the call" not in await game.do(game.ann, "roll", skill="5", dice=PASS)
    assert "Answers the call" in await game.do(game.ann, "roll", skill="snea", dice=PASS)


async def test_only_a_gm_calls_and_only_on_those_who_are_here(game):
    await game.refuse(game.ann, "call", "Only a GM can call for a test", skill="Sneak")
    await game.do(game.gm, "npc add", name="Lurker", offstage=True)
    await game.refuse(game.gm, "call", "/npc reveal", skill="Sneak", who="Erian, Lurker")


async def test_ten_calls_can_wait_and_a_paused_challenge_counts_as_one(game):
    await game.do(game.gm, "challenge", name="The wall", need=6, tries=4, who="Lys")
    await game.do(game.bob, "away", days=1)
    for _ in range(9):
        await game.do(game.gm, "call", skill="Sneak", who="Erian")
    await game.refuse(game.gm, "call", "10 calls waiting already", skill="Charm", who="Erian")
    await game.do(game.ann, "roll", skill="Sneak", dice=PASS)
    await game.do(game.gm, "call", skill="Charm", who="Erian")
    await game.do(game.gm, "challenge", name="The wall", close=True)
    await game.do(game.gm, "call", skill="Observe", who="Erian")


async def test_closing_a_call_never_ends_a_challenge(game):
    await game.do(game.gm, "challenge", name="Climb", need=6, tries=4)
    await game.refuse(game.gm, "call", "open call", skill="Climb", close=True)


async def test_a_private_thread_pings_only_those_who_are_there_or_are_named(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "roll", skill="Charm", dice=PASS, at=thread)
    await game.do(game.gm, "call", skill="Sneak", at=thread)
    assert game.pinged() == [game.ann.id]
    challenge = await game.do(game.gm, "challenge", name="Plot", need=6, tries=2, at=thread)
    assert "Left out Lys, who last played elsewhere. To call on them, use “who”." in lines(challenge)
    await game.do(game.gm, "call", skill="Observe", who="Lys", at=thread)
    assert game.pinged() == [game.bob.id]


async def test_a_table_with_reminders_tells_its_gm_once_that_a_call_is_answered(game):
    def notices():
        return "".join(map(reading, game.channel.history())).count("The call for Sneak is answered")

    await game.do(game.gm, "table remind", hours=12)
    await game.do(game.gm, "call", skill="Sneak")
    await game.do(game.ann, "roll", skill="Sneak", dice=PASS)
    assert notices() == 0
    await game.do(game.bob, "away", days=1)
    await game.env.settle()
    assert notices() == 1
    await game.do(game.ann, "roll", skill="Charm", dice=FAIL)
    assert notices() == 1


async def test_a_revealed_roll_is_erased_with_its_roller_though_they_were_renamed(game):
    seen = await game.do(game.ann, "roll", skill="Sneak", blind=True, dice=PASS)
    await game.do(game.ann, "character rename", name="Zed")
    await game.press(game.gm, seen, "Reveal")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert b"Erian" not in await game.file(await game.do(game.gm, "table export"))
