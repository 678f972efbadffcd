"""Buttons, menus and forms, which are known by their ids alone and so outlive restarts."""

from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.engine import jobs
from bot.engine.components import Entered, Reopen
from bot.interactions.dispatcher import DispatchingCog, explain
from bot.replies import controls, drafts
from bot.replies.messages import Apology


def _entered(interaction: Interaction, data: dict[str, Any]) -> Entered:
    if interaction.type is InteractionType.modal_submit:
        parts = [label["component"] for label in data["components"]]
        return {part["custom_id"]: part["values"] if "values" in part else part["value"] for part in parts}
    if "values" in data:
        return {"chosen": data["values"]}
    if data["custom_id"].partition(":")[0] == Reopen.name and interaction.message:
        return drafts.read(interaction.message)
    return {}


class Components(DispatchingCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in {InteractionType.component, InteractionType.modal_submit}:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        is_a_form = interaction.type is InteractionType.modal_submit
        action = controls.action_of_form(data["custom_id"]) if is_a_form else data["custom_id"]
        entered = _entered(interaction, data)
        handlers = self.dispatcher.handlers

        def refusal(error: Exception) -> Apology:
            apology = explain(error)
            if is_a_form and handlers.can_reopen(action) and not (apology.menus or apology.buttons):
                return apology.giving_back(entered, action)
            return apology

        await self.dispatcher.serve(interaction, jobs.on_runner(handlers.handle, action, entered), refusal)
