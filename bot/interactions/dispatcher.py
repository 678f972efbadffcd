"""Where every interaction comes in: who is calling, how often, and the one handler for what goes wrong."""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.context import Caller, Context
from bot.engine.reply import Form, Reply
from bot.engine.runner import Repeated, Runner
from bot.interactions import autocomplete
from bot.replies.delivery import Delivery
from bot.replies.embeds import clip, length
from rules import Refusal

P = ParamSpec("P")
Answer = Reply | Form | Sequence[Reply]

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
        return str(error)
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


class RateLimit:
    """Each person's commands in the last minute."""

    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def count(self, person: int) -> None:
        if not self._most:
            return
        now = time.monotonic()
        while self._recent and next(iter(self._recent.values()))[-1] <= now - 60:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(person, deque(maxlen=self._most))
        if len(times) == self._most and times[0] > now - 60:
            wait = int(times[0] + 61 - now)
            raise Refusal(f"That is over the limit of {self._most} commands a minute. Try again in {wait} s.")
        times.append(now)
        self._recent.move_to_end(person)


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
            interaction, lambda caller: self.runner.play(caller, lambda s: command(s, *args, **kwargs))
        )

    async def look(
        self,
        interaction: discord.Interaction,
        command: Callable[Concatenate[Context, P], Any],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command that changes nothing."""
        await self.serve(
            interaction,
            lambda caller: self.runner.look(caller, lambda s: command(s, *args, **kwargs)),
            private=True,
        )

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Answer]],
        *,
        private: bool = False,
        paging: bool = False,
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
            changed = isinstance(answer, Reply) and answer.saved
            await self._deliver(interaction, delivery, answer, paging)
        except Repeated:
            log.info("Interaction %s was delivered again, and ignored", interaction.id)
            delivery.abandon()
        except Exception as error:
            await self.apologise(delivery, explain(error, changed=changed))
        finally:
            del self._in_hand[interaction.id]

    async def _deliver(
        self, interaction: discord.Interaction, delivery: Delivery, answer: Answer, paging: bool
    ) -> None:
        if isinstance(answer, Form):
            await delivery.open(answer)
        elif not isinstance(answer, Reply):
            for part in answer:
                await delivery.reply(part)
        elif paging:
            await delivery.turn_page(answer)
        elif (message := await delivery.reply(answer)) and answer.saved:
            self.runner.note_message(interaction.id, message)

    async def apologise(self, delivery: Delivery, text: str) -> None:
        try:
            await delivery.refuse(text)
        except _UNDELIVERED as error:
            log.warning("Discord didn't take a refusal: %s", error)

    async def suggest(
        self, interaction: discord.Interaction, source: autocomplete.Source, typed: object
    ) -> list[app_commands.Choice[Any]]:
        filled = dict(iter(interaction.namespace))
        try:
            found = await self.runner.look(
                caller_of(interaction), lambda context: source(context, str(typed), filled)
            )
        except Exception as error:
            explain(error)  # Autocomplete has nowhere to say it.
            return []
        fitting = [(label, value) for label, value in found if 1 <= length(str(value)) <= 100]
        return [
            app_commands.Choice(name=clip(label, 100), value=value)
            for label, value in fitting[: autocomplete.MOST]
        ]

    async def close(self) -> None:
        """Turn new commands away, and finish those in hand."""
        self._closing = True
        if in_hand := [task for task in self._in_hand.values() if task]:
            await asyncio.wait(in_hand, timeout=20)


class DispatchingCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
