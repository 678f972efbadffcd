"""When a reminder that couldn't be sent is tried again, and when it is given up."""

import asyncio
import logging

import pytest
from discord import RateLimited

from bot.replies import clock
from bot.replies.mentions import Mentions
from bot.storage.writes import Write
from bot.tasks.nudging import Nudging
from tests.support.discord import reading
from tests.support.session import Session

HOUR = 3600


def reminders(place):
    return [reading(message).splitlines()[1] for message in place.history() if "aiting for" in reading(message)]


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]


def fail_the_next_message(game, error):
    async def fail(*given, **named):
        del game.bot.http.send_message
        raise error

    game.bot.http.send_message = fail


async def start_a_fight(game, at=None):
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard", mode="sides", at=at)
    await game.do(game.gm, "table remind", hours=1)


async def test_a_reminder_outlives_a_restart_and_asks_for_the_turn_while_anyone_has_yet_to_act(game):
    await start_a_fight(game)
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    await game.restart()
    await game.env.advance_time(HOUR + 1)
    assert reminders(game.channel) == ["Waiting for Erian and Lys to take their turn"]


async def test_a_rate_limit_is_waited_out(game):
    await start_a_fight(game)
    fail_the_next_message(game, RateLimited(600))
    await game.env.advance_time(HOUR + 590)
    assert reminders(game.channel) == []
    await game.env.advance_time(20)
    assert len(reminders(game.channel)) == 1


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (OSError("No route"), "A nudge is put off for 120 s"),
        (ValueError("Odd"), "Reminders are put off for 120 s"),
    ],
)
async def test_any_other_failure_is_logged_and_tried_again_in_two_minutes(game, caplog, error, logged):
    await start_a_fight(game)
    fail_the_next_message(game, error)
    await game.env.advance_time(HOUR + 110)
    assert reminders(game.channel) == []
    assert [warning.partition(":")[0] for warning in warnings(caplog)] == [logged]
    await game.env.advance_time(20)
    assert len(reminders(game.channel)) == 1


@pytest.mark.parametrize(("private", "code"), [(False, 50001), (True, 50013)])
async def test_a_refusal_that_no_invitation_would_mend_ends_the_reminders(game, private, code):
    await start_a_fight(game, at=await game.thread(private=private))
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=code)
    await game.env.advance_time(HOUR + 1)
    assert game.query("SELECT * FROM reminders") == []


async def test_a_stored_reminder_of_a_turn_that_is_over_is_dropped(blank):
    await blank.do(blank.gm, "table setup")
    stale = (blank.channel.id, "turn:1", int(blank.env.now().timestamp()) + HOUR)
    await blank.bot.dispatcher.runner.database.write([(Write.PUT_NUDGE, stale)])
    await blank.restart()
    await blank.env.advance_time(HOUR + 1)
    assert blank.query("SELECT * FROM reminders") == []
    assert reminders(blank.channel) == []


async def test_no_alarm_outlives_the_bot_however_often_it_was_brought_forward(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        before = asyncio.all_tasks()
        nudging = Nudging(None, session.runner, Mentions())
        nudging.wake_at(clock.now() + 2 * HOUR)
        nudging.wake_at(clock.now() + HOUR)
        await nudging.cog_unload()
        assert [task for task in asyncio.all_tasks() - before if not task.cancelling()] == []
