"""Where every interaction comes in: who is calling, how often, and the one handler for what goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord
from discord.ext import commands

from bot.engine.caller import Caller
from bot.engine.components import Form
from bot.engine.context import Context
from bot.engine.reply import Answer, Reply
from bot.engine.runner import Repeated, Runner
from bot.features import remedies
from bot.interactions import autocomplete, labels
from bot.interactions.autocomplete import Filled, Source
from bot.interactions.rate_limit import RateLimit
from bot.replies.delivery import Delivery
from bot.replies.embeds import clip, length
from rules import Refusal
from rules.core.choices import SEPARATOR, Choice

P = ParamSpec("P")

log = logging.getLogger(__name__)
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        user=interaction.user.id,
        name=interaction.user.display_name,
        interaction=interaction.id,
        now=int(discord.utils.utcnow().timestamp()),
        channel=interaction.channel_id or 0,
        guild=interaction.guild_id,
        parent=thread.parent_id if thread else None,
        in_forum=bool(thread and isinstance(thread.parent, discord.ForumChannel)),
        in_private_thread=bool(thread and thread.is_private()),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        upload_limit=interaction.filesize_limit,
    )


def explain(error: Exception, *, changed: bool = False) -> str:
    """What to tell the player. Anything but a refusal is a fault of ours, and is logged."""
    if isinstance(error, Refusal):
        return remedies.with_advice(error)
    if isinstance(error, _UNDELIVERED):
        log.warning("Discord didn't take a request: %s", error)
    else:
        log.error("A command failed", exc_info=error)
    if changed:
        return "That was done and saved, but the reply failed. /recap shows what happened."
    return (
        "Something went wrong in the bot, and nothing changed. Try again, "
        "and tell the bot's host if it goes on."
    )


def _fitted_label(choice: Choice) -> str:
    """Cut to Discord's limit. Where that would leave too little to know its value by, the value alone."""
    label = clip(choice.label, 100)
    known_by = choice.value + SEPARATOR
    return choice.value if choice.label.startswith(known_by) and not label.startswith(known_by) else label


class Dispatcher:
    def __init__(self, runner: Runner, per_minute: int) -> None:
        self.runner = runner
        self._rate_limit = RateLimit(per_minute)
        self._in_hand: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False

    async def play(
        self,
        interaction: discord.Interaction,
        command: Callable[Concatenate[Context, P], Reply | Awaitable[Reply]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command that goes in the journal."""
        await self.serve(
            interaction,
            lambda caller: self.runner.play(caller, lambda context: command(context, *args, **kwargs)),
        )

    async def look(
        self,
        interaction: discord.Interaction,
        command: Callable[Concatenate[Context, P], Answer | Awaitable[Answer]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command that changes nothing."""
        await self.serve(
            interaction,
            lambda caller: self.runner.look(caller, lambda context: command(context, *args, **kwargs)),
            private=True,
        )

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Answer]],
        *,
        private: bool = False,
    ) -> None:
        """`private` is a guess at the reply, for deferring. The reply itself decides who sees it."""
        if interaction.id in self._in_hand:
            return
        self._in_hand[interaction.id] = asyncio.current_task()
        delivery, changed = Delivery(interaction, private=private), False
        try:
            if self._closing:
                raise Refusal("The bot is restarting, so nothing changed. Try again in a moment.")
            self._rate_limit.count(interaction.user.id)
            answer = await work(caller_of(interaction))
            if isinstance(answer, Form):
                await delivery.open(answer)
                return
            replies = [answer] if isinstance(answer, Reply) else answer
            changed = any(reply.saved for reply in replies)
            for reply in replies:
                message = await delivery.reply(reply)
                if message and reply.saved:
                    self.runner.note_message(interaction.id, message)
        except Repeated:
            log.info("Interaction %s was delivered again, and ignored", interaction.id)
            delivery.abandon()
        except Exception as error:
            await self.apologise(delivery, explain(error, changed=changed))
        finally:
            del self._in_hand[interaction.id]

    async def apologise(self, delivery: Delivery, text: str) -> None:
        try:
            await delivery.refuse(text)
        except _UNDELIVERED as error:
            log.warning("Discord didn't take a refusal: %s", error)

    async def values_of(
        self, interaction: discord.Interaction, given: Filled, sources: Mapping[str, Source]
    ) -> Filled:
        """A command's options, with any suggestion's label replaced by its value."""
        if not labels.any_in(given, sources):
            return given
        return await self.runner.read(
            caller_of(interaction), lambda context: labels.values_of(context, given, sources)
        )

    async def suggest(
        self, interaction: discord.Interaction, option: str, sources: Mapping[str, Source]
    ) -> list[Choice]:
        async def offers(context: Context) -> list[Choice]:
            filled = await labels.values_of(context, dict(iter(interaction.namespace)), sources)
            return await sources[option].offers(context, str(filled.get(option, "")), filled)

        found: list[Choice] = await self.runner.read(caller_of(interaction), offers)
        fitting = [choice for choice in found if 1 <= length(choice.value) <= 100]
        return [Choice(choice.value, _fitted_label(choice)) for choice in fitting[: autocomplete.MOST]]

    async def close(self) -> None:
        """Turn new commands away, and finish those in hand."""
        self._closing = True
        if in_hand := [task for task in self._in_hand.values() if task]:
            await asyncio.wait(in_hand, timeout=20)


class DispatchingCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
