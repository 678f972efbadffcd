"""A bot with every kind of control that the sandbox draws, which says back what it was given."""

import discord
from discord.ext import commands

FRUIT = ("Apple", "Pear", "Red plum")


def _menu(most, **more):
    options = [discord.SelectOption(label=fruit, value=fruit.lower()) for fruit in FRUIT]
    return discord.ui.Select(options=options, max_values=most, placeholder="Fruit", **more)


class Order(discord.ui.Modal, title="Order"):
    name = discord.ui.Label(text="Name", component=discord.ui.TextInput(default="Ann"))
    fruit = discord.ui.Label(text="Fruit", component=_menu(1))

    async def on_submit(self, interaction):
        await interaction.response.send_message(
            f"{self.name.component.value} wants {self.fruit.component.values}"
        )


class MenuBot(commands.Bot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        @self.tree.command(description="Pick some fruit")
        async def pick(interaction: discord.Interaction, most: int):
            menu = _menu(most)
            menu.callback = lambda chosen: chosen.response.edit_message(content=f"Picked {menu.values}")
            await interaction.response.send_message("Pick", view=discord.ui.View(timeout=None).add_item(menu))

        @self.tree.command(description="Order some fruit")
        async def order(interaction: discord.Interaction):
            await interaction.response.send_modal(Order())

        await self.tree.sync()
