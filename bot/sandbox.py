"""The real bot under a simulated Discord, in a browser, on a database that is thrown away."""

import asyncio
import signal
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.settings import Settings
from rules import SYSTEMS
from rules.notation.evaluate import Die

_TICK_SECONDS = 1.0


@asynccontextmanager
async def seated(system: str, die: Die | None = None) -> AsyncIterator[tuple[simcord.Env, simcord.Preview]]:
    """A GM, two players with characters, and an opponent."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    game = SYSTEMS[system]
    templates = list(game.templates)
    with tempfile.TemporaryDirectory(prefix="woundkeeper-") as folder:
        # Constructed rather than loaded, so that nothing in the environment or .env can reach it.
        bot = create_bot(Settings.model_construct(database=Path(folder) / "sandbox.db", backups_kept=0), die)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                env.backend.bot_user.name = "Woundkeeper"
                guild = env.create_guild("Woundkeeper sandbox")
                channel = guild.create_text_channel("table")
                one, two, gm = (
                    guild.add_member(env.create_user(name)) for name in ("Player-1", "Player-2", "GM")
                )
                await gm.slash(channel, "table setup", system=system)
                await one.slash(channel, "character create", name="Erian", sheet=game.example)
                await two.slash(channel, "character create", name="Ka'rel", sheet=game.templates[templates[-1]])
                await gm.slash(channel, "npc add", name=templates[1], like=templates[1])
                await one.slash(channel, "help")
                async with env.preview(channel, viewers=[one, two, gm], layout="channel") as preview:
                    yield env, preview
        finally:
            await bot.close()


async def keep_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """The simulated clock stands still unless it is moved."""
    clock = asyncio.get_running_loop().time
    last = clock()
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        with suppress(simcord.SetupError):  # Someone is in the middle of a command: catch up next time.
            now, requests = clock(), len(env.http_requests)
            await env.advance_time(now - last)
            last = now
            if len(env.http_requests) != requests:
                await preview.refresh()


async def serve(system: str, *, browser: bool) -> None:
    async with seated(system) as (env, preview):
        print(f"The sandbox is at {preview.url}")
        print("Type /attack in the message box. “Viewing as” changes who you are. Ctrl+C ends it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        clock = asyncio.create_task(keep_time(env, preview))
        closed = asyncio.create_task(preview.wait_closed())
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        try:
            await asyncio.wait([clock, closed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            clock.cancel()
            closed.cancel()
