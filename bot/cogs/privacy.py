"""The /privacy commands."""

from discord import Interaction, app_commands

from bot.cogs.options import anywhere, options
from bot.engine import jobs
from bot.features.privacy import commands, exporting
from bot.interactions.dispatcher import DispatchingCog


class Privacy(DispatchingCog):
    """This cog has the commands with which a person gets or deletes their own data."""

    # Saved rolls are kept wherever they are made, so this has to be there too.
    group = anywhere(app_commands.Group(name="privacy", description="Your own data"))

    @group.command(description="Get everything that the bot holds of yours")
    async def export(self, interaction: Interaction) -> None:
        await self.serve(interaction, jobs.on_runner(exporting.export))

    @group.command(description="Delete your data at every table")
    @options()
    async def delete(self, interaction: Interaction, confirm: bool | None) -> None:
        await self.serve(interaction, jobs.on_runner(commands.delete, confirm))
