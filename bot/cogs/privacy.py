"""The /privacy commands."""

from discord import Interaction, app_commands

from bot.cogs.desk import DeskCog
from bot.cogs.options import options
from bot.play import privacy


class Privacy(DeskCog):
    group = app_commands.Group(name="privacy", description="Your own data")

    @group.command(description="Get everything that the bot holds of yours")
    async def export(self, interaction: Interaction) -> None:
        await self.desk.serve(
            interaction, lambda caller: privacy.export(self.desk.referee, caller), private=True
        )

    @group.command(description="Delete your data at every table")
    @options()
    async def delete(self, interaction: Interaction, confirm: bool | None) -> None:
        await self.desk.serve(
            interaction, lambda c: privacy.delete(self.desk.referee, c, confirm), private=True
        )
