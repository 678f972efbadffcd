"""Getting replies to Discord in time, in public or in private."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.engine.caller import Waiting
from bot.engine.components import Form, TurnPage
from bot.engine.reply import Reply
from bot.replies import charts, controls, messages
from bot.replies.clock import DiscordClock
from rules import Line, Refusal

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER_SECONDS = 1.5
PROGRESS_EVERY_SECONDS = 2.0
_LAST_CALL_SECONDS = 14 * 60  # Once deferred, it can be answered for 15 minutes.
CUT_OFF = "That was cut off before it could finish. Run it again, unless /recap shows that it counted."
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_UNKNOWN_INTERACTION, _ALREADY_ANSWERED, _BAD_BODY = 10062, 40060, 50035
_NO_PICTURE = Line("No picture", "Discord won't take this portrait's link. Put another on the sheet.")


class TooLate(Exception):
    """The interaction can no longer be answered, so its command must not be applied."""


class Delivery(Waiting):
    """The answer to one interaction. If that is slow in coming, it defers by itself, and shows any progress."""

    def __init__(self, interaction: discord.Interaction, clock: DiscordClock) -> None:
        super().__init__()
        self._interaction = interaction
        # `interaction.response` would tie the two in a cycle, which stays in memory until a collection.
        self._response = discord.InteractionResponse(interaction)
        self._clock = clock
        self._deferral: asyncio.Task[None] | None = None
        self._report: asyncio.Task[None] | None = None  # The latest of the edits that show progress.
        self._shows_progress = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._go_on_waiting)

    def _go_on_waiting(self) -> None:
        self._start_deferring()
        if self.progress and self._deferral and (self._report is None or self._report.done()):
            self._report = asyncio.create_task(self._show_progress(self._deferral))
        self._timer = asyncio.get_running_loop().call_later(PROGRESS_EVERY_SECONDS, self._go_on_waiting)

    async def _show_progress(self, deferral: asyncio.Task[None]) -> None:
        with suppress(*UNDELIVERED):
            await deferral
            await self._interaction.edit_original_response(content=self.progress)
            self._shows_progress = True

    def _start_deferring(self) -> None:
        if self._deferral is None and not self._response.is_done():
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Always in private. In public it would show the command's options, which may be secret.
        response = await self._response.defer(ephemeral=True, thinking=True)
        self._clock.set_by(response.message_id if response else None)

    @property
    def is_running_out(self) -> bool:
        return self._response.is_done() and self._clock.age(self._interaction.id) > _LAST_CALL_SECONDS

    async def keep_open(self) -> None:
        """Make sure that a reply can still be sent. If it looks late, Discord is asked, and not our clock."""
        if self.is_running_out:
            raise Refusal(CUT_OFF)
        if self._clock.age(self._interaction.id) > DEFER_AFTER_SECONDS:
            self._start_deferring()
        if self._deferral:
            try:
                await self._deferral
            except discord.HTTPException as error:
                if error.code in {_UNKNOWN_INTERACTION, _ALREADY_ANSWERED}:
                    raise TooLate from None
                raise

    def close(self) -> None:
        self._timer.cancel()
        self.afterwards.close()

    async def _stop_waiting(self) -> bool:
        """Whether Discord is showing that the bot is thinking."""
        self._timer.cancel()
        deferral, self._deferral = self._deferral, None
        if self._report:
            await self._report
        if deferral:
            await deferral
        return deferral is not None

    async def think(self) -> None:
        """Defer now, for an answer that isn't a reply and so can go out even if this fails."""
        self._start_deferring()
        if self._deferral:
            with suppress(*UNDELIVERED):
                await self._deferral

    async def say_nothing(self) -> None:
        """Take away the sign that the bot is thinking, if no reply has."""
        with suppress(*UNDELIVERED):
            if await self._stop_waiting():
                await self._interaction.delete_original_response()

    async def in_public(self, content: dict[str, Any]) -> int:
        return await self._send(content, private=False) or 0

    async def refuse(self, content: dict[str, Any]) -> None:
        await self._send(content, private=True)

    async def open(self, form: Form) -> None:
        if self._deferral:
            await self.refuse(messages.refusal("The bot was too slow to open the form. Try again."))
        else:
            await self._stop_waiting()
            await self._response.send_modal(controls.modal(form))

    async def reply(self, reply: Reply) -> int | None:
        """Send a reply and whatever goes with it, and give the id of its message."""
        try:
            return await self._reply(reply)
        except discord.HTTPException as error:
            if error.code != _BAD_BODY or not reply.story.portrait:
                raise
        story = replace(reply.story, portrait="", lines=(*reply.story.lines, _NO_PICTURE))
        return await self._reply(replace(reply, story=story))

    async def post(self, channel: int, reply: Reply) -> int:
        """Send a public reply as an ordinary message, which needs the bot to have access there."""
        place = self._interaction.client.get_partial_messageable(channel)
        return (await place.send(**messages.message(reply))).id

    async def _reply(self, reply: Reply) -> int | None:
        if reply.chart:
            picture = await asyncio.to_thread(charts.chart, reply.chart)
            reply = replace(reply, files=((messages.CHART, picture),))
        if reply.files:
            self._start_deferring()  # The time that an upload takes counts against the deadline.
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
        # Turning a page keeps the buttons that the message was posted with.
        if view and reply.source and not (reply.private and reply.buttons):
            fresh = {button.label for button in reply.buttons}
            for item in discord.ui.View.from_message(pressed).children:
                if isinstance(item, discord.ui.Button) and not (_turns_a_page(item) or item.label in fresh):
                    view.add_item(
                        discord.ui.Button(label=item.label, custom_id=item.custom_id, style=item.style)
                    )
        await self._response.edit_message(content=None, embeds=content["embeds"], view=view)

    async def _send(self, content: dict[str, Any], *, private: bool) -> int | None:
        interaction, thinking = self._interaction, await self._stop_waiting()
        if not self._response.is_done():
            response = await self._response.send_message(**content, ephemeral=private)
            self._clock.set_by(response.message_id)
            return response.message_id
        if thinking and private:
            edit = {"attachments" if name == "files" else name: part for name, part in content.items()}
            edit.setdefault("content", None)  # In place of any progress.
            return (await interaction.edit_original_response(**edit)).id
        # The first message after deferring would be an edit, which stays private and pings nobody.
        try:
            if thinking and not self._shows_progress:
                await interaction.edit_original_response(content="…")
            return int((await interaction.followup.send(**content, ephemeral=private, wait=True)).id)
        finally:
            if thinking:
                with suppress(discord.HTTPException):
                    await interaction.delete_original_response()


def _turns_a_page(button: discord.ui.Button[Any]) -> bool:
    return (button.custom_id or "").partition(":")[0] == TurnPage.name
