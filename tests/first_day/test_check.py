"""/table check, against each thing that can be wrong."""

import re

import pytest
from discord import Permissions

from tests.support.discord_api import GUILD, TOKEN, WEBHOOK_TOKEN, Channel, Refused
from tests.support.loopback import GM
from tests.support.stage import ANN, text

pytestmark = pytest.mark.slow

THREAD = 101


async def check(discord, at=100):
    """Gives its reply's text, once it is seen to have left nothing of its own behind."""
    discord.tells_of_pins = True
    before, hooks = list(discord.posted(at)), dict(discord.webhooks)
    reply = await discord.do("table check", at=at)
    if "❌ Delete" not in text(reply) and "❌ History" not in text(reply):
        assert (discord.posted(at), discord.channels[at].pins, discord.webhooks) == (before, [], hooks)
    return reply["embeds"][0]["title"] + "\n" + reply["embeds"][0]["description"]


def failures(result):
    return re.findall(r"❌ (\w+)", result)


async def test_it_tries_everything_and_ends_with_a_report_that_holds_no_secret(discord):
    discord.channels[100].permissions |= Permissions.manage_threads.flag
    assert "reply, message, edit, pin, file, history, webhook, thread, delete" in await check(discord)
    (thread,) = [channel for channel in discord.channels.values() if channel.parent]
    assert (thread.deleted, len(thread.messages), discord.refused) == (True, 1, [])

    panel = list(discord.messages.values())[-1]
    form = await discord.ask(discord.use(panel, panel["components"][0]["components"][0]["custom_id"]))
    await discord.ask(discord.submit(form["custom_id"], {"text": ""}, opened_from=panel))
    assert (panel["embeds"][0]["title"], panel["components"]) == ("Everything works here", [])
    report = panel["embeds"][0]["description"].split("```")[1]
    assert "webhook ok, thread ok, delete ok, button ok, form ok" in report
    for secret in (TOKEN, WEBHOOK_TOKEN, GUILD, GM, "table", "user"):
        assert str(secret) not in report


async def test_it_starts_no_thread_that_it_could_not_delete_and_uses_one_that_is_open(discord):
    result = await check(discord)
    assert (failures(result), "thread not tried" in result, len(discord.channels)) == ([], True, 1)
    discord.channels[THREAD] = Channel(parent=100)
    await discord.invite_bot_to(THREAD)
    assert "thread ok" in await check(discord)
    assert (len(discord.channels[THREAD].messages), discord.posted(THREAD)) == (1, [])


async def test_it_leaves_the_webhook_that_posts_use(discord):
    await discord.do("say", user=ANN, text="One")
    assert (failures(await check(discord)), len(discord.webhooks)) == ([], 1)


async def test_in_a_thread_everything_is_tried_there(discord):
    discord.channels[THREAD] = Channel(parent=100)
    assert failures(await check(discord, THREAD)) == []
    assert len(discord.channels[THREAD].messages) >= 4


@pytest.mark.parametrize(
    ("permission", "failed"),
    [
        ("View Channel", ["Message", "Webhook"]),
        ("Send Messages", ["Message"]),
        ("Embed Links", ["Message"]),
        ("Pin Messages", ["Pin"]),
        ("Attach Files", ["File"]),
        ("Read Message History", ["History"]),
        ("Manage Webhooks", ["Webhook"]),
        ("Send Messages in Threads", ["Thread"]),
    ],
)
async def test_each_missing_permission_is_named(discord, permission, failed):
    discord.channels[100].deny(**{permission.lower().replace(" ", "_"): True})
    result = await check(discord)
    assert (failures(result), f"Give the bot {permission} here" in result) == (failed, True)


@pytest.mark.parametrize(
    ("request_meant", "refusal", "failed", "advice"),
    [
        ("POST /100/messages", (400, 200000), "Message", "AutoMod"),
        ("POST /100/messages", (404, 10003), "Message", "channel is gone"),
        ("POST /100/messages", (503, 0), "Message", "discordstatus.com"),
        ("PATCH /100/messages/*", (404, 10008), "Edit", "moderation bot"),
        ("PUT /pins/*", (400, 30003), "Pin", "Unpin one"),
        ("POST /100/webhooks", (400, 30007), "Webhook", "Integrations"),
        ("POST /100/webhooks", (400, 30058), "Webhook", "This server has all the webhooks"),
        ("GET /100/webhooks", (403, 60003), "Webhook", "two-factor"),
        (WEBHOOK_TOKEN, (502, 0), "Webhook", "discordstatus.com"),
        ("POST /threads", (400, 160006), "Thread", "Close one"),
        (f"DELETE {WEBHOOK_TOKEN}/messages/*", (400, 12345), "Delete", "error 12345"),
    ],
)
async def test_each_refusal_gets_its_own_advice(discord, request_meant, refusal, failed, advice):
    discord.channels[100].permissions |= Permissions.manage_threads.flag
    discord.faults[request_meant] = Refused(*refusal, "No")
    result = await check(discord)
    assert (failures(result), advice in result) == ([failed], True)
    assert f"{failed.lower()} error {refusal[1] or refusal[0]}" in result


@pytest.mark.parametrize(
    ("state", "advice"),
    [
        ({"private": True, "bot_is_in_it": False}, "@mention the bot"),
        ({"locked": True}, "Unlock it"),
        ({"retry_after": 60}, "rate limiting"),
    ],
)
async def test_a_thread_that_keeps_the_bot_out_is_explained(discord, state, advice):
    discord.channels[THREAD] = Channel(parent=100, **state)
    assert advice in await check(discord, THREAD)


async def test_a_server_that_has_only_the_commands_is_told_to_invite_the_bot(stage):
    stage.bot_is_member = False
    async with stage.started():
        assert "isn't a member of this server" in await check(stage)
        assert stage.query("SELECT * FROM tables") == []


async def test_at_a_table_it_is_for_a_gm(discord):
    assert "Only a GM" in (await discord.ask(discord.command("table check", user=ANN)))["content"]
