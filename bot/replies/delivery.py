"""Getting replies to Discord in time, in public or in private."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.engine.reply import Button, Form, Reply
from bot.replies import charts, embeds, messages

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER_SECONDS = 1.5

log = logging.getLogger(__name__)


class Delivery:
    """The answer to one interaction. It defers by itself if the answer is slow in coming."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._likely_private = private
        self._deferral: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(
            self._interaction.response.defer(ephemeral=self._likely_private, thinking=True)
        )

    def abandon(self) -> None:
        self._timer.cancel()

    async def _stop_waiting(self) -> bool:
        """Whether Discord is showing that the bot is thinking."""
        self._timer.cancel()
        deferral, self._deferral = self._deferral, None
        if deferral:
            await deferral
        return deferral is not None

    async def refuse(self, text: str) -> None:
        await self._send(messages.refusal(text), private=True)

    async def open(self, form: Form) -> None:
        if self._deferral:
            await self.refuse("The bot was too slow to open the form. Try again.")
        else:
            await self._stop_waiting()
            await self._interaction.response.send_modal(messages.modal(form))

    async def reply(self, reply: Reply) -> int | None:
        """Send a reply and whatever goes with it, and give the id of its message."""
        if reply.chart:
            reply = replace(
                reply, files=((messages.CHART, await asyncio.to_thread(charts.chart, reply.chart)),)
            )
        if reply.aside:
            await self.reply(Reply(reply.aside, private=True))
        sent = await self._send(messages.message(reply), private=reply.private)
        if not reply.source:  # With nothing to make it again from, its pages follow one another.
            for page in range(2, len(embeds.pages(reply.story)) + 1):
                await self._send(
                    messages.message(Reply(reply.story, reply.private, page=page)), private=reply.private
                )
        for channel, message, content in reply.edits:
            await self._redraw(channel, message, content)
        return sent

    async def turn_page(self, reply: Reply) -> None:
        pressed = self._interaction.message
        if self._deferral or pressed is None or pressed.flags.ephemeral != reply.private:
            await self.reply(reply)
            return
        await self._stop_waiting()
        posted = discord.ui.View.from_message(pressed).children
        kept = tuple(
            Button(item.label or "", item.custom_id, item.style is discord.ButtonStyle.primary)
            for item in posted
            if isinstance(item, discord.ui.Button) and item.custom_id and not item.custom_id.startswith("page:")
        )
        content = messages.message(replace(reply, buttons=reply.buttons or kept))
        await self._interaction.response.edit_message(embeds=content["embeds"], view=content.get("view"))

    async def _send(self, content: dict[str, Any], *, private: bool) -> int | None:
        interaction, thinking = self._interaction, await self._stop_waiting()
        if not interaction.response.is_done():
            return (await interaction.response.send_message(**content, ephemeral=private)).message_id
        # The first message after deferring is an edit: it can't change who sees it, and it pings nobody.
        aside = thinking and (private != self._likely_private or "allowed_mentions" in content)
        if aside:
            await interaction.edit_original_response(content="…")
        sent = await interaction.followup.send(**content, ephemeral=private, wait=True)
        if aside:
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()
        return int(sent.id)

    async def _redraw(self, channel: int, message: int, reply: Reply) -> None:
        content = messages.message(reply)
        posted = self._interaction.client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await posted.edit(embeds=content["embeds"], view=content.get("view"))
        except discord.HTTPException as error:
            log.info("Message %s can't be updated: %s", message, error)
