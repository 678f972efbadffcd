"""The bot in this process, against the strict Discord."""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta

import discord as library
import pytest
import yarl

from bot.app import create_bot
from tests.support.discord import settings_for
from tests.support.discord_api import TOKEN
from tests.support.loopback import Loopback

ANN, BOB, DAY = 501, 502, 24 * 3600


class Stage(Loopback):
    """With the bot in this process, so that its clock can be moved with Discord's, or set wrong."""

    host_ahead = 0

    def on_roll(self):
        pass

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.ahead + self.host_ahead)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.settings.database)) as connection, connection:
            return connection.execute(sql, values).fetchall()

    def die(self, sides):
        self.on_roll()
        return min(sides, 4)

    @asynccontextmanager
    async def started(self):
        self.connected.clear()
        async with create_bot(self.settings, self.die, edit_pause=0) as self.bot:
            self.bot._connection.guild_ready_timeout = 0.01
            await self.bot.login(TOKEN)
            running = asyncio.create_task(self.bot.connect())
            await asyncio.wait_for(self.bot.wait_until_ready(), 30)
            yield
        await running

    async def seat(self, at=100):
        await self.do("table setup", at=at, system="tristat")
        for user, name in ((ANN, "Erian"), (BOB, "Lys")):
            await self.do("character create", at=at, user=user, name=name, sheet="Body 7")

    async def settled(self):
        """Wait until the bot has sent all that follows its answers."""
        async with asyncio.timeout(30):
            while self.bot.dispatcher._in_hand:  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    async def review(self):
        await self.bot.get_cog("Housekeeping")._daily()


@pytest.fixture
async def stage(tmp_path, monkeypatch):
    async with Stage() as stage:
        stage.settings = settings_for(tmp_path)
        monkeypatch.setattr(library.http.Route, "BASE", f"http://127.0.0.1:{stage.port}")
        monkeypatch.setattr(library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(stage.gateway))
        monkeypatch.setattr(library.utils, "utcnow", stage.now)
        yield stage


@pytest.fixture
async def discord(stage, caplog):
    async with stage.started():
        await stage.seat()
        yield stage
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


def text(message):
    return json.dumps(message, ensure_ascii=False, default=repr)
