"""Being away, and lending a character."""

import json

import pytest

from tests.support.discord import labels, reading
from tests.support.games import GAMES

DAY = 24 * 3600


def last(game):
    return reading([message for message in game.channel.history() if not message.is_system()][-1])


async def side_fight(game):
    return await game.do(game.gm, "fight start", mode="sides")


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("options", [{}, {"mode": "sides"}])
async def test_an_absent_players_turns_are_passed_over(blank, system, options):
    game = blank
    game.die.fallback = lambda sides: 3
    await game.do(game.gm, "table setup", system=system)
    for player, name in ((game.ann, "Erian"), (game.bob, "Lys")):
        await game.do(player, "character create", name=name)
    await game.do(game.gm, "npc add", name="Guard")
    await game.do(game.ann, "away", days=3)
    told = [await game.do(game.gm, "fight start", **options)]
    for _ in range(5):
        told.append(await game.do(game.gm, "fight next"))
        assert game.ann.id not in game.pinged()
    assert any("Erian is away, and is passed over" in seen for seen in told)
    assert not any("Erian's turn" in seen or "Erian to act" in seen for seen in told)
    assert "away" in reading(game.tracker())


async def test_leaving_with_the_turn_passes_it_and_any_action_is_a_return(game):
    await side_fight(game)
    await game.do(game.bob, "fight next")
    assert "Guard to act" in await game.do(game.ann, "away", days=3)
    await game.do(game.ann, "status")
    await game.refuse(game.ann, "attack", "no character", target="Nobody")
    assert "ann is away" in await game.do(game.bob, "recap")
    assert "ann is back" in await game.do(game.ann, "dice", roll="d6", dice=[1])
    await game.refuse(game.ann, "away", "aren't marked as away", days=0)
    assert "Erian and Lys to act" in await game.do(game.gm, "fight next")


async def test_if_everyone_is_away_the_fight_waits_and_nobody_is_reminded_until_a_return(game):
    await game.do(game.gm, "table remind", hours=12)
    await side_fight(game)
    await game.do(game.ann, "away", days=2)
    assert "so it waits" in await game.do(game.bob, "away", days=5)
    await game.refuse(game.gm, "call", "is away", skill="Observe")
    heard = len(game.channel.history())
    await game.env.advance_time(DAY + 3600)
    assert len(game.channel.history()) == heard
    await game.restart()
    await game.env.advance_time(DAY)
    assert "Round 1: Erian to act" in last(game)
    assert game.pinged() == [game.ann.id]
    await game.env.advance_time(12 * 3600)
    assert "Waiting for Erian to" in last(game)


async def test_calls_do_not_wait_for_the_absent(game):
    await game.do(game.gm, "call", skill="Sneak")
    await game.do(game.ann, "away", days=3)
    assert "Erian away" in await game.do(game.gm, "call", skill="Observe")
    assert game.pinged() == [game.bob.id]
    assert "ann is back" in await game.do(game.ann, "away", days=0)
    assert "Nothing waits on you" in await game.do(game.ann, "recap")


async def test_a_borrower_plays_but_cannot_keep_or_change_a_character_and_the_record_says_who(game):
    await game.do(game.ann, "away", days=1, lend_to=game.bob)
    assert "Erian and Lys to act" in await side_fight(game)
    assert game.pinged() == [game.bob.id]
    assert "Erian was played by bob" in await game.do(game.bob, "act", action="dodge", character="Erian")
    assert "Guard to act" in await game.do(game.bob, "fight next")
    await game.do(game.gm, "fight end")
    for command, options in [
        ("character delete", {}), ("character give", {"player": game.bob}), ("character export", {}),
        ("character set", {"sheet": "Shoot 0"}), ("character build", {}),
    ]:  # fmt: skip
        await game.refuse(game.bob, command, "only lent to you", character="Erian", **options)
    await game.env.advance_time(DAY + 1)
    await game.refuse(game.bob, "say", "isn't yours", character="Erian", text="Mine now.")


async def test_a_borrowers_open_panel_does_nothing_once_the_loan_is_over(game):
    await game.do(game.ann, "away", days=1, lend_to=game.bob)
    panel = await game.press(game.bob, await game.do(game.gm, "fight start"), "Attack")
    await game.do(game.ann, "away", days=0)
    assert "isn't yours" in await game.press(game.bob, panel, "Roll")


async def test_bad_absences(game):
    await game.refuse(game.ann, "away", "0 to 90", days=91)
    await game.refuse(game.ann, "away", "another person", days=1, lend_to=game.ann)
    await game.refuse(game.gm, "away", "no character of your own", days=1, lend_to=game.ann)
    await game.do(game.bob, "away", days=1)
    await game.refuse(game.ann, "away", "away too", days=1, lend_to=game.bob)


async def test_an_absence_is_exported_and_erased(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    data = await game.file(await game.do(game.gm, "table export"))
    other = game.guild.create_text_channel("other")
    await game.do(game.gm, "table import", at=other, file=("campaign.json", data))
    assert "Erian" in await game.do(game.bob, "roll", skill="Sneak", character="Erian", at=other, dice=[3, 3])
    mine = json.loads(await game.file(await game.do(game.ann, "privacy export")))
    assert mine["tables"][0]["away"]["borrower"] == game.bob.id
    for leaver in (game.bob, game.ann):
        await game.do(leaver, "privacy delete", confirm=True)
        kept = [game.query(f"SELECT * FROM {name}") for name in ("records", "journal", "reminders")]
        assert str(leaver.id) not in str(kept)


async def test_going_away_leaves_the_backlog_to_be_read(game):
    await game.do(game.gm, "narrate", text="The duke is dead.")
    await game.do(game.ann, "away", days=2)
    await game.do(game.ann, "away", days=0)
    assert "The duke is dead." in await game.do(game.ann, "recap")


async def test_going_away_tells_the_channel_nothing_of_a_private_threads_fight(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "character create", name="Tam")
    await game.do(game.gm, "condition", target="Tam", condition="Bleed", value=3, at=cellar)
    await game.do(game.gm, "fight start", who="Erian, Tam", mode="sides", at=cellar)
    await game.do(game.gm, "fight next", character="Tam", at=cellar)
    seen = await game.do(game.ann, "away", days=1)
    assert ("Tam" in seen, "ound" in seen) == (False, False)
    assert "Next turn" in labels(cellar.history(viewer=game.gm)[-1])
    await game.do(game.gm, "away", days=1)
    assert "fight" not in await game.do(game.bob, "away", days=1)


async def test_a_volley_pings_the_borrower(game):
    game.die.fallback = lambda sides: min(sides, 5)
    await game.do(game.gm, "npc add", name="Thug", count=2, sheet="Fight 9")
    await game.do(game.bob, "away", days=1, lend_to=game.ann)
    await game.do(game.gm, "attack", character="Thug*", target="Lys")
    assert game.pinged() == [game.ann.id]


@pytest.mark.parametrize("plays_there", [False, True])
async def test_a_loan_holds_in_a_private_thread_only_if_the_borrower_plays_there(game, plays_there):
    cellar = await game.thread(private=True)
    if plays_there:
        await game.do(game.ann, "roll", skill="Sneak", dice=[3, 4], at=cellar)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    answer = await game.attempt(game.gm, "fight start", who="Lys, Guard", mode="sides", at=cellar)
    if not plays_there:
        await game.press(game.gm, answer, "Go on without them")
    assert (game.ann.id in game.pinged()) == plays_there


async def test_the_end_of_a_loan_is_told_and_its_owner_sees_what_was_spent(game):
    await game.do(game.ann, "counter", name="Coins", value=300)
    await game.do(game.ann, "away", days=7, lend_to=game.bob)
    await game.do(game.bob, "counter", name="Coins", change=-200, target="Erian")
    back = int(game.env.now().timestamp()) + 7 * 24 * 3600
    assert f"ann is away, and is back <t:{back}:R>" in await game.do(game.bob, "party")
    assert "Erian Coins 300 → 100, by bob" in await game.do(game.ann, "recap")
    await game.attempt(game.ann, "say", text="I'm here.")
    assert ("loan is over" in last(game), game.pinged()) == (True, [game.bob.id])


@pytest.mark.parametrize(("command", "options"), [("away", {"days": 2}), ("privacy delete", {"confirm": True})])
async def test_the_gm_is_told_when_a_borrower_goes_and_calls_stop_waiting(game, command, options):
    await game.do(game.gm, "call", skill="Observe", who="Erian")
    await game.do(game.ann, "away", days=7, lend_to=game.bob)
    await game.do(game.bob, command, **options)
    assert "Nobody is playing Erian now" in last(game)
    assert "Still waiting" not in await game.do(game.gm, "recap")


async def test_a_lender_who_leaves_for_good_takes_none_of_the_borrowers_words(game):
    await game.do(game.ann, "away", days=7, lend_to=game.bob)
    await game.attempt(game.bob, "say", character="Erian", text="Borrowed words")
    await game.do(game.ann, "privacy delete", confirm=True)
    recap = await game.do(game.bob, "recap", count=5)
    assert ("Borrowed words" in recap, "Erian" in recap) == (True, False)
    assert "Your post is deleted" in await game.use_menu(game.bob, "Delete post", game.posts()[-1])


async def test_reminders_start_again_for_an_owner_who_comes_back(game):
    await game.do(game.gm, "table remind", hours=24)
    await game.do(game.gm, "fight start", who="Erian, Guard")
    await game.do(game.ann, "away", days=4, lend_to=game.bob)
    for _ in range(5):
        await game.env.advance_time(DAY + 1)
    assert (last(game).startswith(f"<@{game.ann.id}>"), "Waiting for Erian" in last(game)) == (True, True)


async def test_with_reminders_on_the_gm_hears_of_a_calls_last_answer(game):
    await game.do(game.gm, "table remind", hours=24)
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4])
    assert "Still waiting for Lys to roll Observe" in await game.do(game.gm, "recap")
    await game.do(game.bob, "roll", skill="Observe", dice=[3, 4])
    assert last(game) == f"<@{game.gm.id}>\nThe call for Observe is answered"


async def test_undoing_a_departure_says_that_the_absence_stands(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "away", days=5)
    assert "Who is away hasn't changed" in await game.do(game.gm, "undo")


async def test_a_borrower_outside_a_private_thread_cannot_reach_its_fight(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", at=await game.thread(private=True))
    assert "fight" not in await game.do(game.ann, "away", days=7)
    await game.do(game.ann, "away", days=7, lend_to=game.bob)
    await game.refuse(game.bob, "fight order", "no fight")
    # A refusal to play her in the open would give the fight away.
    rolled = await game.do(game.bob, "roll", skill="Observe", character="Erian", dice=[3, 4])
    assert "action" not in str(rolled).lower()


async def test_staying_away_for_longer_keeps_the_loan_and_xp_shows_on_return(game):
    await game.do(game.ann, "away", days=2, lend_to=game.bob)
    assert "Erian still on loan" in await game.do(game.ann, "away", days=5)
    await game.do(game.bob, "roll", skill="Observe", character="Erian", dice=[3, 4])
    assert (await game.do(game.gm, "counter", name="XP", change=2, target="Erian")).title == "XP of Erian: +2"
    assert "Erian XP 0 → 2, by gm" in await game.do(game.ann, "recap")
    await game.do(game.gm, "privacy delete", confirm=True)  # The loan is none of the GM's data.
    await game.do(game.bob, "roll", skill="Observe", character="Erian", dice=[3, 4])


async def test_the_end_of_an_absence_leaves_a_fights_buttons_at_the_bottom(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "away", days=1)
    await game.env.advance_time(DAY + 1)
    assert ("time away is over" in last(game), "Attack" in labels(game.channel.history()[-1])) == (True, True)
