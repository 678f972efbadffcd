"""Buttons, menus and forms, which are known by their ids alone and so outlive restarts."""

from dataclasses import replace
from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.engine import jobs
from bot.engine.caller import Caller
from bot.engine.components import Entered, Reopen
from bot.engine.reply import Answer
from bot.engine.runner import Runner
from bot.interactions.dispatcher import DispatchingCog, explain
from bot.replies import controls, drafts
from bot.replies.messages import Apology
from rules import Refusal


def _entered(interaction: Interaction, data: dict[str, Any]) -> Entered:
    """Give what was filled in on a form, picked from a menu, or kept in a refusal for reopening its form."""
    if interaction.type is InteractionType.modal_submit:
        return _entered_in_form(data)
    if "values" in data:
        return {"chosen": data["values"]}
    action_name, _, _ = data["custom_id"].partition(":")
    if action_name == Reopen.name and interaction.message:
        return drafts.read(interaction.message)
    return {}


def _entered_in_form(data: dict[str, Any]) -> Entered:
    entered = {}
    for label in data["components"]:
        part = label["component"]
        # A box of text has one value, and a menu or a box for files has a list.
        entered[part["custom_id"]] = part["values"] if "values" in part else part["value"]
    return entered


class Components(DispatchingCog):
    """This cog takes every button, menu and form."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Run the handler that a component's id names. A refused form gives back what was typed in it."""
        if interaction.type not in {InteractionType.component, InteractionType.modal_submit}:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        is_a_form = interaction.type is InteractionType.modal_submit
        action = data["custom_id"]
        if is_a_form:
            action = controls.action_of_form(action)
        entered = _entered(interaction, data)
        handlers = self.dispatcher.handlers
        can_reopen = is_a_form and handlers.can_reopen(action)
        labels: dict[str, str] = {}

        async def handle(runner: Runner, caller: Caller) -> Answer:
            try:
                return await handlers.handle(runner, caller, action, entered)
            except Refusal:
                if can_reopen:
                    labels.update(await handlers.labels_in(runner, caller, action))
                raise

        def refusal(error: Exception) -> Apology:
            apology = explain(error)
            has_controls = apology.menus or apology.buttons
            if can_reopen and not has_controls:
                return replace(apology.giving_back(entered, action), labels=labels)
            return apology

        await self.dispatcher.serve(interaction, jobs.on_runner(handle), refusal)
