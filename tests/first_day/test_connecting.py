"""From a clone to a running bot, and each thing that can stop that."""

import asyncio
import logging
import os
import pty
import ssl
import stat
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from bot import invitations
from bot.hosting import faults
from bot.hosting.first_run import ask_for_token
from bot.settings import Settings
from bot.storage.files import HostError
from tests.support.discord_api import TOKEN, Refused
from tests.support.loopback import ROOT, Loopback
from tests.support.stage import text

pytestmark = pytest.mark.slow

PROMPT = "It won't show: "
SYNC = "PUT /applications/1/commands"


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor
        self.shown = ""
        os.set_blocking(descriptor, False)

    async def until(self, words, times=1):
        async with asyncio.timeout(60):
            while self.shown.count(words) < times:
                await asyncio.sleep(0.02)
                with suppress(OSError):
                    self.shown += os.read(self._descriptor, 65536).decode()

    def type(self, words):
        os.write(self._descriptor, f"{words}\n".encode())

    async def paste(self, words):
        """Gives what is shown in answer, up to the next prompt or the start of the bot."""
        prompts, before = self.shown.count(PROMPT), len(self.shown)
        self.type(words)
        if TOKEN in words:
            await self.until("Invite the bot")
        else:
            await self.until(PROMPT, prompts + 1)
        return self.shown[before:]


@asynccontextmanager
async def first_run(discord, folder):
    ours, theirs = pty.openpty()
    settings = {"PYTHONPATH": str(ROOT), "WOUNDKEEPER_DATABASE": str(folder / "bot.db")}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.support.loopback_bot", str(discord.port), cwd=folder, env=settings,
        stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True,
    )  # fmt: skip
    try:
        terminal = Terminal(ours)
        await terminal.until(PROMPT)
        yield terminal
    finally:
        process.kill()
        await process.wait()
        os.close(ours)
        os.close(theirs)


async def test_a_host_with_no_token_is_walked_to_a_working_table(tmp_path):
    (tmp_path / ".env").write_text((ROOT / ".env.example").read_text())
    async with Loopback() as discord, first_run(discord, tmp_path) as terminal:
        assert "Press Reset Token" in terminal.shown
        assert "Nothing came through" in await terminal.paste("")
        assert "Client Secret" in await terminal.paste("aB3_" * 8)
        assert "rejected that token" in await terminal.paste("an.old.token")
        discord.faults["/users/@me"] = Refused(503, 0, "Service Unavailable")
        assert "discordstatus.com" in await terminal.paste("the.other.token")
        assert "DISCORD_TOKEN=\n" in (tmp_path / ".env").read_text()

        said = await terminal.paste(f' "Bot {TOKEN}" ')
        assert ("Public Bot is on" in said, "oauth2/authorize?client_id=1&" in said) == (True, True)
        await discord.connected.wait()
        assert "This table plays" in text(await discord.do("table setup"))
    assert not [token for token in (TOKEN, "an.old.token", "aB3_") if token in terminal.shown]
    saved = tmp_path / ".env"
    assert saved.read_text() == (ROOT / ".env.example").read_text().replace("TOKEN=", f"TOKEN={TOKEN}")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    installs = {
        kind: one["oauth2_install_params"]
        for kind, one in discord.application["integration_types_config"].items()
    }
    assert installs["0"] == {
        "scopes": ["applications.commands", "bot"],
        "permissions": invitations.permissions(Settings.model_construct()).value,
    }
    assert installs["1"]["scopes"] == ["applications.commands"]


async def test_a_token_that_has_been_reset_is_asked_for_again_and_a_private_bot_stays_private(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=an.old.token")
    async with Loopback() as discord:
        discord.application |= {"bot_public": False, "integration_types_config": {"0": {}}}
        async with first_run(discord, tmp_path) as terminal:
            assert "wrong or has been reset" in terminal.shown
            assert "Public Bot is off" in await terminal.paste(TOKEN)
    assert (tmp_path / ".env").read_text().split() == [f"DISCORD_TOKEN={TOKEN}"]
    assert (discord.refused, discord.syncs) == ([401], 1)


async def test_a_token_that_is_pasted_again_during_the_check_is_not_shown(tmp_path):
    async with Loopback() as discord, first_run(discord, tmp_path) as terminal:
        discord.faults["/users/@me"] = Refused(502, 0, "Bad Gateway")  # discord.py waits, and tries again.
        terminal.type(TOKEN)
        await terminal.until("Checking it")
        await terminal.paste(TOKEN)
    assert TOKEN not in terminal.shown


def test_nobody_is_sent_to_reset_a_token_that_could_not_be_saved(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root, who can write anywhere.
    with pytest.raises(HostError, match="can't read or write"):
        ask_for_token(with_steps=True)
    assert capsys.readouterr().out == ""


async def test_a_token_that_is_reset_while_the_bot_runs_is_named(tmp_path):
    async with Loopback() as discord, discord.running(tmp_path) as process:
        await discord.do("help")
        await discord.close_gateway(4004)
        assert await process.wait() == 2
    assert "The token was reset" in (tmp_path / "bot.log").read_text()


async def test_a_discord_that_is_down_is_named(tmp_path):
    async with Loopback() as discord:
        discord.faults["/users/@me"] = Refused(503, 0, "Service Unavailable")
        assert await (await discord.launch(tmp_path)).wait() == 1
    assert "discordstatus.com" in (tmp_path / "bot.log").read_text()


@pytest.mark.parametrize(
    ("system", "advice"), [("darwin", "Install Certificates"), ("linux", "ca-certificates")]
)
def test_a_python_without_certificates_is_told_how_to_get_them(monkeypatch, system, advice):
    monkeypatch.setattr(faults.sys, "platform", system)
    with pytest.raises(HostError, match=advice):
        faults.in_words(ssl.SSLCertVerificationError())


async def test_commands_are_synced_only_when_they_differ_from_discords(stage):
    for expected in (1, 1):
        async with stage.started():
            assert (stage.syncs, "</table setup:7" in text(await stage.do("help"))) == (expected, True)
    stage.commands[0]["version"] = "changed by another program"
    async with stage.started():
        assert stage.syncs == 2


async def test_the_bot_runs_while_syncing_is_throttled_and_syncs_afterwards(stage, caplog, monkeypatch):
    monkeypatch.setattr("bot.interactions.syncing._USUAL_WAIT_SECONDS", 0.2)
    stage.faults[SYNC] = Refused(400, 30034, "Max number of daily application command creates has been reached")
    async with stage.started():
        await stage.until(lambda: stage.syncs)
    assert "throttling" in caplog.text
    stage.commands, stage.faults[SYNC] = [], Refused(429, 0, "You are being rate limited.", retry_after=90)
    caplog.set_level(logging.WARNING)
    async with stage.started():
        assert "`/table setup`" in text(await stage.do("help"))
    assert "in about 90 s" in caplog.text
