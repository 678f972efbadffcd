"""The outcome of each trial of /table check, and what the trials leave behind."""

import pytest
from discord import Permissions

from bot.features.tables.checkup import NO_THREAD_TO_TRY, NOT_TRIED, WORKS, Trial
from bot.interactions.callers import caller_of
from bot.replies.trials import Trials
from tests.support.discord_api import WEBHOOK_TOKEN, Channel, Refused


@pytest.fixture
def check(stage, receive, hooks):
    """Gives the outcomes of the trials that didn't simply work. The bot starts with every permission."""
    stage.tells_of_pins = True
    stage.channels[100].permissions |= Permissions.manage_threads.flag

    async def run():
        interaction = await receive(stage.command("table check"))
        outcomes = await Trials(interaction, caller_of(interaction), hooks).run()
        return {trial: outcome for trial, outcome in outcomes.items() if outcome != WORKS}

    return run


async def test_a_check_that_passes_leaves_no_message_pin_thread_or_webhook(stage, check):
    assert await check() == {}
    assert (stage.messages, stage.channels[100].pins, stage.webhooks) == ({}, [], {})
    assert [place.deleted for place in stage.channels.values() if place.parent] == [True]


@pytest.mark.parametrize(
    ("request_meant", "status", "code", "outcomes"),
    [
        ("PATCH /100/messages/*", 403, 50013, {Trial.EDIT: 50013}),
        ("PUT /pins/*", 400, 30003, {Trial.PIN: 30003}),
        ("DELETE /pins/*", 503, 0, {Trial.PIN: 503}),
        (WEBHOOK_TOKEN, 502, 0, {Trial.WEBHOOK: 502}),
        (f"DELETE {WEBHOOK_TOKEN}/messages/*", 403, 50013, {Trial.DELETE: 50013}),
        (f"DELETE {WEBHOOK_TOKEN}/messages/*", 404, 10008, {}),  # Someone else was quicker.
    ],
)
async def test_a_refusal_fails_only_its_own_trial_with_its_code_or_else_its_status(
    stage, check, request_meant, status, code, outcomes
):
    stage.faults[request_meant] = Refused(status, code, "No")
    assert await check() == outcomes


async def test_without_a_first_message_only_the_webhook_is_tried(stage, check):
    stage.channels[100].deny(send_messages=True)
    not_tried = dict.fromkeys([Trial.EDIT, Trial.PIN, Trial.HISTORY, Trial.FILE, Trial.THREAD], NOT_TRIED)
    assert await check() == {Trial.MESSAGE: 50013, **not_tried}


async def test_history_can_be_read_even_if_the_checks_own_message_is_the_last(stage, check):
    stage.tells_of_pins = False
    assert await check() == {}


async def test_a_players_reply_and_the_notice_of_another_pin_are_not_deleted(stage, check, monkeypatch):
    make = stage.new_message

    def with_others_after_the_first(channel, body):
        monkeypatch.setattr(stage, "new_message", make)
        first = make(channel, body)
        make(
            channel,
            {
                "type": 19,
                "content": "Hm?",
                "message_reference": {"message_id": first["id"], "channel_id": "100"},
            },
        )
        make(
            channel,
            {"type": 6, "content": "A pin", "message_reference": {"message_id": "5", "channel_id": "100"}},
        )
        return first

    monkeypatch.setattr(stage, "new_message", with_others_after_the_first)
    assert await check() == {}
    assert [message["content"] for message in stage.posted(100)] == ["Hm?", "A pin"]


async def test_no_private_or_locked_thread_is_borrowed_for_the_trial(stage, check):
    stage.channels[100].deny(manage_threads=True)
    stage.channels[101] = Channel(parent=100, private=True)
    stage.channels[102] = Channel(parent=100, locked=True)
    await stage.invite_bot_to(101)
    await stage.invite_bot_to(102)
    assert await check() == {Trial.THREAD: NO_THREAD_TO_TRY}

    stage.channels[103] = Channel(parent=100)
    await stage.invite_bot_to(103)
    assert await check() == {}
    assert [len(stage.channels[thread].messages) for thread in (101, 102, 103)] == [0, 0, 1]


async def test_a_webhook_that_was_deleted_since_the_last_post_does_not_fail_the_check(stage, check, hooks):
    await hooks.find_or_make(100)
    stage.webhooks.clear()
    assert await check() == {}
