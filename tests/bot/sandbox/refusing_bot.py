"""A bot that refuses in private, with plain text and a menu of ways to go on."""

import discord
from discord.ext import commands

QUESTION = "Which guard do you mean?"
GUARDS = ("Gate guard", "Tower guard", "Night guard")


class RefusingBot(commands.Bot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        @self.tree.command(description="Hail some guards")
        async def hail(interaction: discord.Interaction, most: int):
            options = [discord.SelectOption(label=guard) for guard in GUARDS]
            menu = discord.ui.Select(options=options, max_values=most)

            async def answer(choice):
                await choice.response.edit_message(content=f"Hailed {' and '.join(menu.values)}", view=None)

            menu.callback = answer
            view = discord.ui.View(timeout=None).add_item(menu)
            await interaction.response.send_message(QUESTION, view=view, ephemeral=True)

        await self.tree.sync()
