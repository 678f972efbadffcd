"""Getting replies to Discord in time, in public or in private."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.engine.components import Form, TurnPage
from bot.engine.reply import Reply
from bot.replies import charts, controls, messages

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER_SECONDS = 1.5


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
            await self._interaction.response.send_modal(controls.modal(form))

    async def reply(self, reply: Reply) -> int | None:
        """Send a reply and whatever goes with it, and give the id of its message."""
        if reply.chart:
            reply = replace(
                reply, files=((messages.CHART, await asyncio.to_thread(charts.chart, reply.chart)),)
            )
        if reply.in_place and (pressed := self._replaceable(reply)):
            await self._replace(pressed, reply)
            return pressed.id
        sent = await self._send(messages.message(reply), private=reply.private)
        if not reply.source:  # With nothing to make it again from, its pages follow one another.
            for page in range(2, messages.count_pages(reply) + 1):
                following = Reply(reply.story, reply.private, viewer=reply.viewer, page=page)
                await self._send(messages.message(following), private=reply.private)
        return sent

    def _replaceable(self, reply: Reply) -> discord.Message | None:
        """The message whose component was used, unless other people would see it than should."""
        pressed = self._interaction.message
        if self._deferral or pressed is None or pressed.flags.ephemeral != reply.private:
            return None
        return pressed

    async def _replace(self, pressed: discord.Message, reply: Reply) -> None:
        await self._stop_waiting()
        content = messages.message(reply)
        view = content.get("view")
        if (
            view and reply.source and not reply.buttons
        ):  # Turning a page keeps the buttons that it was posted with.
            for item in discord.ui.View.from_message(pressed).children:
                if isinstance(item, discord.ui.Button) and not (item.custom_id or "").startswith(
                    f"{TurnPage.name}:"
                ):
                    view.add_item(
                        discord.ui.Button(label=item.label, custom_id=item.custom_id, style=item.style)
                    )
        await self._interaction.response.edit_message(embeds=content["embeds"], view=view)

    async def _send(self, content: dict[str, Any], *, private: bool) -> int | None:
        interaction, thinking = self._interaction, await self._stop_waiting()
        if not interaction.response.is_done():
            return (await interaction.response.send_message(**content, ephemeral=private)).message_id
        # The first message after deferring is an edit: it can't change who sees it, and it pings nobody.
        placeholder = thinking and (private != self._likely_private or "allowed_mentions" in content)
        if placeholder:
            await interaction.edit_original_response(content="…")
        sent = await interaction.followup.send(**content, ephemeral=private, wait=True)
        if placeholder:
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()
        return int(sent.id)
