"""Being away, and lending a character."""

import json

import pytest

from rules import SYSTEMS
from tests.support.discord import labels, reading

DAY = 24 * 3600


def last(game):
    return reading([message for message in game.channel.history() if not message.is_system()][-1])


async def side_fight(game):
    return await game.do(game.gm, "fight start", mode="sides")


@pytest.mark.parametrize("system", SYSTEMS)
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
    assert "Away ann" in await game.do(game.bob, "recap")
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
    assert "Erian is played by bob" in await game.do(game.bob, "act", action="dodge", character="Erian")
    assert "Guard to act" in await game.do(game.bob, "fight next")
    await game.do(game.gm, "fight end")
    for command, options in [
        ("character delete", {}), ("character give", {"player": game.bob}), ("character export", {}),
        ("character set", {"sheet": "Shoot 0"}), ("character build", {}),
    ]:  # fmt: skip
        await game.refuse(game.bob, command, "only lent to you", character="Erian", **options)
    await game.env.advance_time(DAY + 1)
    await game.refuse(game.bob, "say", "isn't yours", character="Erian", text="Mine now.")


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
