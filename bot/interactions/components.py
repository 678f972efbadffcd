"""Buttons and forms, which are known by their ids alone and so outlive restarts."""

from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.interactions.dispatcher import DispatchingCog
from bot.interactions.presses import press


class Components(DispatchingCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {InteractionType.component, InteractionType.modal_submit}:
            data: dict[str, Any] = dict(interaction.data or {})
            action = data["custom_id"]
            typed = [label["component"]["value"] for label in data.get("components", ())]
            await self.dispatcher.serve(
                interaction,
                lambda caller: press(self.dispatcher.runner, caller, action, *typed),
                paging=action.startswith("page:"),
            )
