"""Buttons, menus and forms, which are known by their ids alone and so outlive restarts."""

from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.engine import handlers
from bot.engine.components import Entered
from bot.features.fights import acting  # noqa: F401 (no command imports these handlers)
from bot.interactions.dispatcher import DispatchingCog


def _entered(data: dict[str, Any]) -> Entered:
    if "values" in data:
        return {"chosen": data["values"]}
    parts = [label["component"] for label in data.get("components", ())]
    return {part["custom_id"]: part["values"] if "values" in part else part["value"] for part in parts}


class Components(DispatchingCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {InteractionType.component, InteractionType.modal_submit}:
            data: dict[str, Any] = dict(interaction.data or {})
            runner = self.dispatcher.runner
            await self.dispatcher.serve(
                interaction, lambda caller: handlers.handle(runner, caller, data["custom_id"], _entered(data))
            )
