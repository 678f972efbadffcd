"""The yardstick: a discord.py bot whose /attack only sends an embed."""

import os

import discord
from discord.ext import commands

from tests.support.loopback_bot import point_at_loopback

bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None)


@bot.tree.command()
async def attack(interaction: discord.Interaction, target: str):
    await interaction.response.send_message(
        embed=discord.Embed(title=f"Erian hits {target}", description="Injured")
    )


point_at_loopback()
bot.run(os.environ["DISCORD_TOKEN"])
