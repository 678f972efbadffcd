"""A bare client of the strict Discord, and waits between retries that a test ends by itself."""

import asyncio
from types import SimpleNamespace

import pytest
from discord import Client, Intents

from bot.replies import courier
from bot.replies.webhooks import Webhooks
from tests.support.discord_api import TOKEN


@pytest.fixture
async def client(stage):
    """It has no commands and no database."""
    async with Client(intents=Intents(guilds=True), guild_ready_timeout=0.001) as client:
        await client.login(TOKEN)
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 30)
        yield client
    await running


@pytest.fixture
def receive(stage, client):
    """Sends an interaction, and gives it as the client gets it."""

    async def received(sent):
        arrival = client.wait_for("interaction", timeout=30)
        await stage.deliver(sent)
        return await arrival

    return received


@pytest.fixture
async def hooks(client):
    hooks = Webhooks(client)
    yield hooks
    await hooks.close()


class Waits:
    def __init__(self):
        self.under_way = 0
        self._begun = asyncio.Queue()
        self._over = None

    async def sleep(self, seconds):
        over = asyncio.Event()
        self._begun.put_nowait((seconds, over))
        self.under_way += 1
        try:
            await over.wait()
        finally:
            self.under_way -= 1

    async def next(self):
        """Give the length of the next wait, once it has begun."""
        seconds, self._over = await asyncio.wait_for(self._begun.get(), 30)
        return seconds

    def end(self):
        self._over.set()


@pytest.fixture
def waits(monkeypatch):
    """The courier's waits. Everything else keeps the real clock."""
    waits = Waits()
    monkeypatch.setattr(courier, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": waits.sleep}))
    return waits
