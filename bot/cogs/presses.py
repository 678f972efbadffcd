"""Buttons and forms, which are known by their ids alone and so outlive restarts."""

from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.cogs.desk import DeskCog
from bot.play.presses import press


class Presses(DeskCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {InteractionType.component, InteractionType.modal_submit}:
            data: dict[str, Any] = dict(interaction.data or {})
            action = data["custom_id"]
            typed = [label["component"]["value"] for label in data.get("components", ())]
            await self.desk.serve(
                interaction,
                lambda caller: press(self.desk.referee, caller, action, *typed),
                paging=action.startswith("page:"),
            )
