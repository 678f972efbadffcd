"""Sending Discord the commands, and waiting when it says to."""

import asyncio
import logging
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands

from bot.interactions.syncing import CommandSync
from bot.replies.mentions import Mentions
from bot.storage.files import HostError
from tests.support.session import Session

MENTION = "</dice:7>"


class Client(discord.Client):
    """It never logs in, and answers the two requests about commands by itself."""

    application_id = 1
    application = None

    def __init__(self):
        super().__init__(intents=discord.Intents.none())
        self.application = SimpleNamespace(user_integration_config=object())
        self.http = SimpleNamespace(get_global_commands=self.fetch, bulk_upsert_global_commands=self.store)
        self.tree = app_commands.CommandTree(self)
        self.stored = []
        self.syncs = 0
        self.refusals = []

        @self.tree.command(description="Roll dice")
        @app_commands.allowed_installs(guilds=True, users=True)
        @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        async def dice(interaction: discord.Interaction):
            pass

    async def fetch(self, application):
        return self.stored

    async def store(self, application, commands):
        if self.refusals:
            raise self.refusals.pop(0)
        self.syncs += 1
        self.stored = [command | {"id": "7", "version": str(self.syncs)} for command in commands]
        return self.stored


def refusal(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason="No"), {"code": code, "message": "No"})


@pytest.fixture
def client():
    return Client()


@pytest.fixture
async def database(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        yield session.database


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each wait, none of which takes any time."""
    waits = []
    real_sleep = asyncio.sleep

    async def sleep(seconds):
        if seconds >= 1:
            waits.append(seconds)
        await real_sleep(0)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return waits


async def test_the_commands_are_sent_once_and_can_be_tapped_after_every_start(client, database, caplog):
    caplog.set_level(logging.INFO, logger="bot.interactions")
    for _ in range(2):
        mentions = Mentions()
        await CommandSync(client.tree, database, mentions).start()
        assert mentions.of_line("dice") == MENTION
    assert client.syncs == 1
    assert caplog.messages == ["1 commands are synced", "The commands are as Discord has them"]


@pytest.mark.parametrize(
    ("allowed", "installs", "places"), [(object(), [0, 1], [0, 1, 2]), (None, [0], [0, 1])]
)
async def test_commands_are_for_own_accounts_only_if_the_application_allows_it(
    client, database, allowed, installs, places
):
    client.application.user_integration_config = allowed
    await CommandSync(client.tree, database, Mentions()).start()
    (command,) = client.stored
    assert (command["integration_types"], command["contexts"]) == (installs, places)


async def test_a_throttled_sync_is_tried_until_it_works(client, database, waits, caplog):
    client.refusals = [discord.RateLimited(90), refusal(400, 30034), refusal(429, 0), refusal(400, 50035)]
    mentions, before = Mentions(), asyncio.all_tasks()
    await CommandSync(client.tree, database, mentions).start()
    assert mentions.of_line("dice") == "`/dice`"

    await asyncio.gather(*asyncio.all_tasks() - before)
    assert waits == [90, 3600, 3600, 3600]
    assert mentions.of_line("dice") == MENTION
    *throttled, refused = caplog.messages
    assert [message.rpartition("in about ")[2] for message in throttled] == ["90 s", "3600 s", "3600 s"]
    assert refused.startswith("The commands still aren't synced: Discord refused the bot's commands")


async def test_a_refusal_at_the_start_stops_the_bot(client, database):
    client.refusals = [refusal(400, 50035)]
    with pytest.raises(HostError, match="Discord refused the bot's commands"):
        await CommandSync(client.tree, database, Mentions()).start()


async def test_stopping_gives_up_a_sync_that_is_waiting(client, database, waits):
    client.refusals = [discord.RateLimited(90)]
    sync, before = CommandSync(client.tree, database, Mentions()), asyncio.all_tasks()
    await sync.start()
    sync.close()
    await asyncio.gather(*asyncio.all_tasks() - before, return_exceptions=True)
    assert client.syncs == 0
