"""Getting replies to Discord in time, in public or in private."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot import discord_codes
from bot.engine.caller import Waiting
from bot.engine.components import Form, TurnPage
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.replies import controls, messages, pictures
from bot.replies.clock import DiscordClock
from bot.replies.mentions import Mentions
from bot.replies.messages import Apology
from rules import Line, Refusal

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER_SECONDS = 1.5
PROGRESS_EVERY_SECONDS = 2.0
_LAST_CALL_SECONDS = 14 * 60  # Once deferred, it can be answered for 15 minutes.
CUT_OFF = "That was cut off before it could finish. Run it again, unless /recap shows that it counted."
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_DONE = "Done. The result is in the channel."
_NO_PICTURE = Line("No picture", "Discord won't take this portrait's link. Put another on the sheet.")

log = logging.getLogger(__name__)


class TooLate(Exception):
    """The interaction can no longer be answered, so its command must not be applied."""


class Delivery(Waiting):
    """A delivery answers one interaction. If that is slow, it defers by itself, and shows any progress."""

    def __init__(self, interaction: discord.Interaction, clock: DiscordClock, mentions: Mentions) -> None:
        super().__init__()
        self.interaction = interaction
        self.may_post = False  # The bot can send ordinary messages here.
        # `interaction.response` would tie the two in a cycle, which stays in memory until a collection.
        self._response = discord.InteractionResponse(interaction)
        self._pressed = interaction.message
        self._clock = clock
        self._mentions = mentions
        self._deferral: asyncio.Task[object] | None = None
        self._report: asyncio.Task[None] | None = None  # The latest of the edits that show progress.
        self._shows_progress = False
        self._shows_a_first_form = False
        # Discord would show a public answer as a reply to this, which other people see as deleted.
        self._follows_a_private_message = bool(self._pressed and self._pressed.flags.ephemeral)
        self._sent_apart = 0
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._go_on_waiting)

    def _go_on_waiting(self) -> None:
        """Defer, show the progress if only the caller would see it, and come back to do so again."""
        self._start_deferring()
        is_worth_showing = self.progress and self._follows_a_private_message and not self._shows_a_first_form
        if is_worth_showing and self._deferral and self._may_report:
            self._report = asyncio.create_task(self._show_progress(self._deferral))
        self._timer = asyncio.get_running_loop().call_later(PROGRESS_EVERY_SECONDS, self._go_on_waiting)

    @property
    def _may_report(self) -> bool:
        return self._report is None or self._report.done()

    def show(self, so_far: Story) -> None:
        if self._pressed or not self._may_report:
            return
        content = messages.message(Reply(so_far, private=True), self._mentions)
        self._shows_a_first_form = True
        if self._deferral:
            self._report = asyncio.create_task(self._show_again(self._deferral, content))
        else:  # It does all that a deferral would, and the answer replaces it in the same way.
            self._deferral = asyncio.create_task(self._respond_first(content, private=True))

    async def _show_again(self, deferral: asyncio.Task[object], content: dict[str, Any]) -> None:
        with suppress(*UNDELIVERED):
            await deferral
            await self._replace_the_thinking(content)

    async def _show_progress(self, deferral: asyncio.Task[object]) -> None:
        with suppress(*UNDELIVERED):
            await deferral
            await self.interaction.edit_original_response(content=self.progress)
            self._shows_progress = True

    def _start_deferring(self) -> None:
        if self._deferral is None and not self._response.is_done():
            self._deferral = asyncio.create_task(self._defer())
            if self._pressed is None:
                self._follows_a_private_message = True

    async def _defer(self) -> None:
        if self._pressed:  # As an update, so that a panel can still be redrawn.
            await self._response.defer()
            return
        # Always in private. In public it would show the command's options, which may be secret.
        response = await self._response.defer(ephemeral=True, thinking=True)
        self._clock.set_by(response.message_id if response else None)

    @property
    def is_running_out(self) -> bool:
        """Say whether the time in which a deferred interaction can be answered is nearly over."""
        return self._response.is_done() and self._clock.age(self.interaction.id) > _LAST_CALL_SECONDS

    async def keep_open(self) -> None:
        """Make sure that a reply can still be sent. If it looks late, Discord is asked, and not our clock."""
        if self.is_running_out:
            raise Refusal(CUT_OFF)
        if self._clock.age(self.interaction.id) > DEFER_AFTER_SECONDS:
            self._start_deferring()
        if self._deferral:
            try:
                await self._deferral
            except discord.HTTPException as error:
                if error.code in {discord_codes.UNKNOWN_INTERACTION, discord_codes.ALREADY_ANSWERED}:
                    raise TooLate from None
                raise

    def close(self) -> None:
        """Stop the timer, and let go of whatever was held until the answer had gone."""
        self._timer.cancel()
        self.afterwards.close()

    async def _stop_waiting(self) -> bool:
        """Stop the timer, and say whether the interaction was deferred and still waits for its answer."""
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
        """Close the interaction without a reply, unless it has had one."""
        if self._pressed and self.ends_its_panel and self._deferral:
            await self._close_the_panel()
            return
        with suppress(*UNDELIVERED):
            was_deferred = await self._stop_waiting()
            if was_deferred and self._pressed is None:
                await self.interaction.delete_original_response()
            elif was_deferred:
                await self._clear_progress()
            elif self._pressed and not self._response.is_done():
                await self._response.defer()

    async def _close_the_panel(self) -> None:
        with suppress(*UNDELIVERED):
            await self._update(content=_DONE, embeds=[], view=None, attachments=[])

    async def _clear_progress(self) -> None:
        if self._pressed and self._shows_progress:
            self._shows_progress = False
            with suppress(*UNDELIVERED):
                await self.interaction.edit_original_response(content=self._pressed.content or None)

    async def in_public(self, content: dict[str, Any]) -> int:
        """Send as a public reply a message that the bot can't send by itself, and give its id."""
        return await self._respond(content, private=False) or 0

    async def refuse(self, apology: Apology) -> None:
        """Tell the caller, in private, why their command did nothing."""
        await self._respond(messages.refusal(apology, self._mentions), private=True)

    async def open(self, form: Form) -> None:
        """Open a form. Discord takes none after a deferral, so then the caller is told to try again."""
        if self._deferral:
            await self.refuse(Apology("The bot was too slow to open the form. Try again."))
        else:
            await self._stop_waiting()
            await self._response.send_modal(controls.modal(form, self.interaction.id))

    async def reply(self, reply: Reply) -> int | None:
        """Send a reply and whatever goes with it, and give the id of its message."""
        try:
            return await self._reply(reply)
        except discord.HTTPException as error:
            if error.code != discord_codes.BAD_BODY or not reply.story.portrait:
                raise
        story = replace(reply.story, portrait="", lines=(*reply.story.lines, _NO_PICTURE))
        return await self._reply(replace(reply, story=story))

    async def post(self, channel: int, reply: Reply) -> int:
        """Send a public reply as an ordinary message, which needs the bot to have access there."""
        content = messages.message(reply, self._mentions)
        # If an earlier try got through after all, Discord drops one that has the same nonce.
        nonce = f"{self.interaction.id}.{self._sent_apart}"
        place = self.interaction.client.get_partial_messageable(channel)
        sent = await place.send(**content, nonce=nonce)
        self._sent_apart += 1
        return sent.id

    async def _reply(self, reply: Reply) -> int | None:
        if reply.files:
            self._start_deferring()  # The time that an upload takes counts against the deadline.
        if drawing := pictures.name_in(reply):  # Ours are small, and go with the first answer.
            reply = replace(reply, files=((drawing, await pictures.drawn(reply)),))
        # The message whose component was used is replaced, unless other people would see it than should.
        if reply.in_place and self._pressed and self._pressed.flags.ephemeral == reply.private:
            await self._replace(self._pressed, reply)
            return self._pressed.id
        sent = await self._send(reply)
        if not reply.source:  # With nothing to make it again from, its pages follow one another.
            for page in range(2, messages.count_pages(reply, self._mentions) + 1):
                await self._send(Reply(reply.story, reply.private, viewer=reply.viewer, page=page))
        return sent

    async def _replace(self, pressed: discord.Message, reply: Reply) -> None:
        content = messages.message(reply, self._mentions)
        view = content.get("view")
        # Turning a page keeps the buttons that the message was posted with.
        brings_all_its_buttons = reply.private and reply.buttons
        if view and reply.source and not brings_all_its_buttons:
            for button in _buttons_to_keep(pressed, reply):
                view.add_item(button)
        files = content.get("files", [])
        await self._update(content=None, embeds=content["embeds"], view=view, attachments=files)

    async def _update(self, **content: Any) -> None:
        """Answer by changing the message whose component was used."""
        if await self._stop_waiting():
            await self.interaction.edit_original_response(**content)
        else:
            await self._response.edit_message(**content)

    async def _send(self, reply: Reply) -> int | None:
        """Send one new message, as an ordinary one if a public answer would follow a private message."""
        if not reply.private and self._follows_a_private_message and self.may_post:
            try:
                sent = await self._post_here(reply)
            except UNDELIVERED as error:
                if getattr(error, "code", None) == discord_codes.BAD_BODY:
                    raise
                log.info("A reply can't go as an ordinary message: %s", type(error).__name__)
            else:
                await self._leave_the_private_message()
                return sent
        return await self._respond(messages.message(reply, self._mentions), private=reply.private)

    async def _post_here(self, reply: Reply) -> int:
        """Post in the interaction's channel, and try once more if Discord gives no proper answer.

        Such a request may have worked, but its nonce makes another try safe.
        """
        channel = self.interaction.channel_id or 0
        try:
            return await self.post(channel, reply)
        except (discord.DiscordServerError, aiohttp.ClientError, OSError):
            return await self.post(channel, reply)

    async def _leave_the_private_message(self) -> None:
        """Close the interaction after its reply has gone as an ordinary message."""
        is_unanswered = self._deferral is not None or not self._response.is_done()
        if self._pressed and self.ends_its_panel and is_unanswered:
            await self._close_the_panel()
        else:
            await self.say_nothing()

    async def _respond(self, content: dict[str, Any], *, private: bool) -> int | None:
        """Send a message through the interaction, however far that has got, and give the message's id."""
        was_deferred = await self._stop_waiting()
        if not self._response.is_done():
            return await self._respond_first(content, private=private)
        is_thinking = was_deferred and self._pressed is None
        if is_thinking and private:
            return await self._replace_the_thinking(content)
        return await self._follow_up(content, private=private, is_thinking=is_thinking)

    async def _respond_first(self, content: dict[str, Any], *, private: bool) -> int | None:
        response = await self._response.send_message(**content, ephemeral=private)
        self._clock.set_by(response.message_id)
        if private:
            self._follows_a_private_message = True
        return response.message_id

    async def _replace_the_thinking(self, content: dict[str, Any]) -> int:
        """Edit the private message which says that the bot is thinking into the answer."""
        edit = dict(content)
        if "files" in edit:
            edit["attachments"] = edit.pop("files")
        edit.setdefault("content", None)  # This clears any progress.
        edit.setdefault("embeds", [])
        message = await self.interaction.edit_original_response(**edit)
        return message.id

    async def _follow_up(self, content: dict[str, Any], *, private: bool, is_thinking: bool) -> int:
        """Send a further message, and take away any sign that the bot is still at work."""
        try:
            # The first message after thinking would be an edit, which stays private and pings nobody.
            if is_thinking and not self._shows_progress:
                await self.interaction.edit_original_response(content="…")
            message = await self.interaction.followup.send(**content, ephemeral=private, wait=True)
            return int(message.id)
        finally:
            if is_thinking:
                with suppress(discord.HTTPException):
                    await self.interaction.delete_original_response()
            await self._clear_progress()


def _buttons_to_keep(pressed: discord.Message, reply: Reply) -> list[discord.ui.Button[Any]]:
    """Copy a message's buttons, except those that turn its pages and those that the reply has anew."""
    new_labels = {button.label for button in reply.buttons}
    kept: list[discord.ui.Button[Any]] = []
    for item in discord.ui.View.from_message(pressed).children:
        if not isinstance(item, discord.ui.Button):
            continue
        if _turns_a_page(item) or item.label in new_labels:
            continue
        kept.append(discord.ui.Button(label=item.label, custom_id=item.custom_id, style=item.style))
    return kept


def _turns_a_page(button: discord.ui.Button[Any]) -> bool:
    action_name, _, _ = (button.custom_id or "").partition(":")
    return action_name == TurnPage.name
