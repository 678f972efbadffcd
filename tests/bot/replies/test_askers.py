"""A message that the bot may not send by itself goes as a reply to a command that was given there."""

from types import SimpleNamespace

import pytest
from discord import HTTPException

from bot.interactions.callers import caller_of
from bot.replies import askers
from bot.replies.clock import DiscordClock
from bot.replies.delivery import Delivery
from bot.replies.mentions import AS_CODE
from tests.support.discord_api import Refused

NEWS = {"content": "News"}


@pytest.fixture
async def asker_at(stage, receive):
    made = []

    async def asker(channel):
        interaction = await receive(stage.command("party", at=channel))
        made.append(Delivery(interaction, DiscordClock(), AS_CODE))
        return askers.Asker(caller_of(interaction), made[-1])

    yield asker
    for delivery in made:
        delivery.close()


async def test_where_the_bot_may_post_it_is_an_ordinary_message(stage, client, asker_at):
    asker = await asker_at(100)
    await askers.send(client, 100, NEWS, "key", asker)
    assert [message["content"] for message in stage.posted(100)] == ["News"]
    assert stage.answers[asker.caller.interaction] == []


async def test_where_it_lacks_the_permission_it_replies_without_trying(stage, client, asker_at):
    stage.channels[100].deny(send_messages=True)
    sent = await askers.send(client, 100, NEWS, "key", await asker_at(100))
    assert [int(message["id"]) for message in stage.posted(100)] == [sent]
    assert stage.refused == []


async def test_where_it_is_shut_out_all_the_same_it_replies(stage, client, asker_at):
    stage.faults["POST /100/messages"] = Refused(403, 50001, "Missing Access")
    await askers.send(client, 100, NEWS, "key", await asker_at(100))
    assert [message["content"] for message in stage.posted(100)] == ["News"]


async def test_a_reply_is_no_way_round_automod(stage, client, asker_at):
    stage.faults["POST /100/messages"] = Refused(400, 200000, "Blocked")
    with pytest.raises(HTTPException, match="Blocked"):
        await askers.send(client, 100, NEWS, "key", await asker_at(100))
    assert stage.messages == {}


async def test_a_command_in_another_channel_does_not_carry_it(stage, client, asker_at):
    stage.channels[100].deny(send_messages=True)
    with pytest.raises(HTTPException, match="Missing Permissions"):
        await askers.send(client, 100, NEWS, "key", await asker_at(200))
    assert stage.messages == {}


@pytest.mark.parametrize(("status", "may_pass"), [(404, False), (429, True), (499, False), (500, True)])
def test_only_throttling_and_discords_own_faults_are_worth_another_try(status, may_pass):
    error = HTTPException(SimpleNamespace(status=status, reason=""), "No")
    assert askers.may_pass(error) == may_pass
