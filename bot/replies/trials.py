"""Trying, in one place in Discord, each thing that the bot does there by itself."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot import discord_codes
from bot.engine.caller import Caller
from bot.features.tables import checkup
from bot.features.tables.checkup import NO_ANSWER, NOT_TRIED, WORKS, Outcomes, Trial
from bot.replies import webhooks
from bot.replies.delivery import UNDELIVERED

_PATIENCE_SECONDS = 20
_TEXT = "Woundkeeper is checking this place, and will delete this message."
_MOST_SEARCHED = 50  # Of the messages after ours, for Discord's notice of the pin.


class Trials:
    """These are the trials of one /table check, made where it was given."""

    def __init__(self, interaction: discord.Interaction, caller: Caller, hooks: webhooks.Webhooks) -> None:
        self._client = interaction.client
        self._permissions = interaction.app_permissions
        self._in_text_channel = isinstance(interaction.channel, discord.TextChannel)
        self._open_thread = _an_open_thread(interaction.channel)
        self._caller = caller
        self._webhooks = hooks
        self._place = self._client.get_partial_messageable(caller.channel, guild_id=caller.guild)
        self._outcomes = dict.fromkeys(Trial, NOT_TRIED)
        self._message: discord.Message  # The first, on which the next trials are made.
        self._clearing: list[Callable[[], Awaitable[object]]] = []

    async def run(self) -> Outcomes:
        """Make each trial that can be made, delete whatever they left, and give their outcomes."""
        try:
            if await self._try(Trial.MESSAGE, self._send):
                await self._try(Trial.EDIT, self._edit)
                await self._try(Trial.PIN, self._pin)
                await self._try(Trial.HISTORY, self._read_history)
                await self._try(Trial.FILE, self._send_file)
                await self._try(Trial.THREAD, self._use_a_thread)
            await self._try(Trial.WEBHOOK, self._post)
        finally:
            await self._clear_up()
        return self._outcomes

    async def _try(self, trial: Trial, attempt: Callable[[], Awaitable[int | None]]) -> bool:
        """Note a trial's outcome, and say whether it worked. An attempt that simply works gives None."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                self._outcomes[trial] = await attempt() or WORKS
        except UNDELIVERED as error:
            self._outcomes[trial] = _outcome_of(error)
        return self._outcomes[trial] == WORKS

    async def _clear_up(self) -> None:
        """Try to delete each thing that the trials made. The first failure is the outcome."""
        outcome = WORKS if self._clearing else NOT_TRIED
        for clear in reversed(self._clearing):
            await self._try(Trial.DELETE, partial(_unless_gone, clear))
            if outcome == WORKS:
                outcome = self._outcomes[Trial.DELETE]
        self._outcomes[Trial.DELETE] = outcome

    async def _send(self) -> None:
        self._message = await self._place.send(embed=discord.Embed(description=_TEXT), silent=True)
        self._clearing.append(self._message.delete)

    async def _edit(self) -> None:
        await self._message.edit(embed=discord.Embed(description=f"{_TEXT} It can edit it."))

    async def _pin(self) -> None:
        await self._message.pin()
        await self._message.unpin()

    async def _read_history(self) -> int | None:
        """Read the messages from ours on. Without the permission, Discord gives no error but an empty list."""
        since = discord.Object(self._message.id - 1)
        later = [message async for message in self._place.history(limit=_MOST_SEARCHED, after=since)]
        for message in later:
            is_of_ours = message.reference and message.reference.message_id == self._message.id
            if message.type is discord.MessageType.pins_add and is_of_ours:
                self._clearing.append(message.delete)
        return None if later else discord_codes.NO_PERMISSION

    async def _send_file(self) -> None:
        file = discord.File(io.BytesIO(_TEXT.encode()), "check.txt")
        sent = await self._place.send(file=file, silent=True)
        self._clearing.append(sent.delete)

    async def _use_a_thread(self) -> int | None:
        if self._caller.parent:  # All the other trials have been made in one.
            return None
        if not self._permissions.send_messages_in_threads:
            return discord_codes.NO_PERMISSION
        thread = await self._new_thread() or self._open_thread
        if thread is None:
            return checkup.NO_THREAD_TO_TRY
        sent = await self._client.get_partial_messageable(thread).send(_TEXT, silent=True)
        self._clearing.append(sent.delete)
        return None

    async def _new_thread(self) -> int | None:
        """Start a thread and give its id, or give None unless the bot could delete it again."""
        may_start_and_delete = self._permissions.create_public_threads and self._permissions.manage_threads
        if not (self._in_text_channel and may_start_and_delete):
            return None
        http = self._client.http
        made = await http.start_thread_with_message(
            self._caller.channel, self._message.id, name=webhooks.NAME_FOR_CHECKS, auto_archive_duration=60
        )
        self._clearing.append(partial(http.delete_channel, made["id"]))
        return int(made["id"])

    async def _post(self) -> None:
        caller = self._caller
        self._webhooks.forget(caller.home)  # Discord is asked, since it may have been deleted.
        hook = await self._webhooks.find(caller.home)
        if hook is None:
            hook = await self._webhooks.make_for_a_check(caller.home)
            self._clearing.append(partial(hook.delete, prefer_auth=False))
        thread = webhooks.thread(caller.channel, caller.parent)
        sent = await hook.send(_TEXT, thread=thread, silent=True, wait=True)
        self._clearing.append(partial(hook.delete_message, sent.id, thread=thread))


def _an_open_thread(channel: object) -> int | None:
    if not isinstance(channel, discord.TextChannel):
        return None
    for thread in channel.threads:
        if not (thread.is_private() or thread.archived or thread.locked):
            return thread.id
    return None


async def _unless_gone(clear: Callable[[], Awaitable[object]]) -> None:
    with suppress(discord.NotFound):
        await clear()


def _outcome_of(error: Exception) -> int:
    if isinstance(error, discord.HTTPException):
        return error.code or error.status
    if isinstance(error, webhooks.NoAnswer):
        return error.status or NO_ANSWER
    if isinstance(error, discord.RateLimited):
        return 429
    return NO_ANSWER
