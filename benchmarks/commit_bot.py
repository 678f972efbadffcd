"""The yardstick with one synced commit before its embed: the least that a bot which loses nothing can do."""

import os

import aiosqlite
import discord
from discord.ext import commands

from tests.support.loopback_bot import point_at_loopback

SETUP = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (text)"


class CommittingBot(commands.Bot):
    async def setup_hook(self):
        self.database = await aiosqlite.connect("bot.db", isolation_level=None)
        await self.database.executescript(SETUP)

    async def close(self):
        await super().close()
        await self.database.close()


bot = CommittingBot(commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None)


@bot.tree.command()
async def attack(interaction: discord.Interaction, target: str):
    await bot.database.execute_fetchall("INSERT INTO log VALUES (?)", [target])
    await interaction.response.send_message(
        embed=discord.Embed(title=f"Erian hits {target}", description="Injured")
    )


point_at_loopback()
bot.run(os.environ["DISCORD_TOKEN"])
