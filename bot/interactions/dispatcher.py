"""Where every interaction comes in: who is calling, how often, and the one handler for what goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from keyword import iskeyword
from typing import Any, Concatenate, ParamSpec

import discord
from discord.ext import commands

from bot.engine.caller import Caller, Waiting
from bot.engine.components import Form
from bot.engine.context import Context
from bot.engine.questions import Asked
from bot.engine.reply import Answer, Redirection, Reply, Unsent
from bot.engine.runner import Repeated, Runner
from bot.features import remedies
from bot.interactions import autocomplete, labels
from bot.interactions.autocomplete import Filled, Source
from bot.interactions.rate_limit import RateLimit
from bot.replies import clock, messages
from bot.replies.clock import DiscordClock
from bot.replies.courier import Courier
from bot.replies.delivery import CUT_OFF, UNDELIVERED, Delivery, TooLate
from bot.replies.embeds import clip, length
from rules import Refusal
from rules.core.choices import SEPARATOR, Choice

P = ParamSpec("P")

_FINISH_SECONDS = 20
_SAVED_ALL_THE_SAME = "That was done and saved, but the reply failed. /recap shows what happened."

log = logging.getLogger(__name__)


def caller_of(interaction: discord.Interaction, delivery: Delivery | None = None) -> Caller:
    channel, permissions, own = interaction.channel, interaction.permissions, interaction.app_permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        user=interaction.user.id,
        name=interaction.user.display_name,
        interaction=interaction.id,
        now=clock.now(),
        channel=interaction.channel_id or 0,
        guild=interaction.guild_id,
        parent=thread.parent_id if thread else None,
        place_name=getattr(channel, "name", None) or "",
        in_forum=bool(thread and isinstance(thread.parent, discord.ForumChannel)),
        in_private_thread=bool(thread and thread.is_private()),
        manages_server=permissions.manage_guild or permissions.administrator,
        upload_limit=interaction.filesize_limit,
        bot_is_member=interaction.client.get_guild(interaction.guild_id or 0) is not None,
        bot_lacks=_lacking(own, in_thread=thread is not None),
        bot_has_webhooks=own.manage_webhooks,
        on_private_message=bool(interaction.message and interaction.message.flags.ephemeral),
        waiting=delivery or Waiting(),
    )


def _lacking(permissions: discord.Permissions, *, in_thread: bool) -> tuple[str, ...]:
    needed = {"View Channel": permissions.view_channel, "Embed Links": permissions.embed_links}
    if in_thread:
        needed["Send Messages in Threads"] = permissions.send_messages_in_threads
    else:
        needed["Send Messages"] = permissions.send_messages
    return tuple(name for name, granted in needed.items() if not granted)


def explain(error: Exception) -> str:
    """What to tell the player. Anything but a refusal is a fault of ours, and is logged."""
    if isinstance(error, Refusal):
        return remedies.with_advice(error)
    _log_fault(error)
    return "The bot went wrong, and nothing changed. Try again, and tell the bot's host if it goes on."


def _log_fault(error: Exception) -> None:
    if isinstance(error, UNDELIVERED):
        log.warning("Discord didn't take a request: %s", error)
    else:
        log.error("A command failed", exc_info=error)


def _fitted_label(choice: Choice) -> str:
    """Cut to Discord's limit. Where that would leave too little to know its value by, the value alone."""
    label = clip(choice.label, 100)
    known_by = choice.value + SEPARATOR
    return choice.value if choice.label.startswith(known_by) and not label.startswith(known_by) else label


async def _apologise(delivery: Delivery, content: dict[str, Any]) -> None:
    delivery.is_being_answered = True
    try:
        await delivery.refuse(content)
    except UNDELIVERED as error:
        log.warning("Discord didn't take a refusal: %s", error)


async def _post(delivery: Delivery, channel: int, reply: Reply) -> int | None:
    try:
        return await delivery.post(channel, reply)
    except Exception as error:
        _log_fault(error)
        return None


class Dispatcher:
    def __init__(self, runner: Runner, courier: Courier, per_minute: int) -> None:
        self.runner = runner
        self._courier = courier
        self._rate_limit = RateLimit(per_minute)
        self._in_hand: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False
        self._clock = DiscordClock()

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
        )

    async def look_up(
        self,
        interaction: discord.Interaction,
        private: bool | None,
        command: Callable[Concatenate[Context, P], Answer | Awaitable[Answer]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Like `look`, for a command whose caller can ask to be answered in private."""
        await self.serve(
            interaction,
            lambda caller: self.runner.look(
                replace(caller, wants_privacy=bool(private)), lambda context: command(context, *args, **kwargs)
            ),
        )

    async def keep(
        self,
        interaction: discord.Interaction,
        command: Callable[Concatenate[Context, P], Reply | Awaitable[Reply]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command that changes only what is the caller's own."""
        await self.serve(
            interaction,
            lambda caller: self.runner.keep(caller, lambda context: command(context, *args, **kwargs)),
        )

    async def serve_heavy(
        self, interaction: discord.Interaction, work: Callable[[Caller], Awaitable[Answer]]
    ) -> None:
        """Serve a command once it has a place at the gate for heavy work."""

        async def in_its_turn(caller: Caller) -> Answer:
            await self.runner.gate.admit(caller)
            return await work(caller)

        await self.serve(interaction, in_its_turn)

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Answer]],
        refusal: Callable[[str], dict[str, Any]] = messages.refusal,
    ) -> None:
        """`refusal` makes the message that says why the work wasn't done."""
        if interaction.id in self._in_hand:
            return
        self._in_hand[interaction.id] = asyncio.current_task()
        delivery = Delivery(interaction, self._clock)
        try:
            if self._closing:
                raise Refusal("The bot is restarting, so nothing changed. Try again in a moment.")
            self._rate_limit.count(interaction.user.id)
            caller = caller_of(interaction, delivery)
            with self._courier.answering(caller, delivery):
                await self._deliver(caller, delivery, await self.runner.questions.run(caller, work))
                if delivery.has_errands:
                    delivery.afterwards.close()  # Errands may be slow, and need no place at the gate.
                    await self._courier.follow_up(caller.interaction)
        except Repeated:
            log.info("Interaction %s was delivered again, and ignored", interaction.id)
        except TooLate:
            log.warning("Interaction %s came too late to be answered, so it wasn't applied", interaction.id)
        except asyncio.CancelledError:
            log.warning("Interaction %s was cut off, since the bot is stopping", interaction.id)
            await _apologise(delivery, messages.refusal(CUT_OFF))
            raise
        except Asked as asked:
            await _apologise(delivery, messages.refusal(str(asked), menus=[asked.menu]))
        except Redirection as error:
            await _apologise(delivery, messages.refusal(explain(error), error.buttons))
        except Unsent as error:
            form = error.form.id if error.form else None
            await _apologise(delivery, messages.refused_form(explain(error), form, error.typed))
        except Exception as error:
            await _apologise(delivery, refusal(explain(error)))
        finally:
            delivery.close()
            del self._in_hand[interaction.id]

    async def _deliver(self, caller: Caller, delivery: Delivery, answer: Answer) -> None:
        if isinstance(answer, Form):
            await delivery.open(answer)
            return
        delivery.is_being_answered = True
        replies = [answer] if isinstance(answer, Reply) else answer
        saved = any(reply.saved for reply in replies)
        for reply in replies:
            if reply.is_posted:  # An errand sends it.
                await delivery.think()
                continue
            try:
                message = await delivery.reply(reply)
            except Exception as error:
                if not saved:
                    raise
                # The change stands, so the table must hear of it some other way.
                _log_fault(error)
                message = None if reply.private else await _post(delivery, caller.channel, reply)
                if reply.saved:
                    await _apologise(delivery, messages.refusal(_SAVED_ALL_THE_SAME))
            if message and reply.saved:
                self.runner.note_message(caller.interaction, message)

    async def refuse(self, interaction: discord.Interaction, error: Exception) -> None:
        await _apologise(Delivery(interaction, self._clock), messages.refusal(explain(error)))

    async def values_of(
        self, interaction: discord.Interaction, given: Filled, sources: Mapping[str, Source]
    ) -> Filled:
        """A command's options, with any suggestion's label replaced by its value."""
        if not labels.any_in(given):
            return given
        return await self.runner.read(
            caller_of(interaction), lambda context: labels.values_of(context, given, sources)
        )

    async def suggest(
        self, interaction: discord.Interaction, option: str, sources: Mapping[str, Source]
    ) -> list[Choice]:
        async def offers(context: Context) -> list[Choice]:
            # An option that is a Python keyword has an underscore after its name in the code.
            given = {f"{name}_" if iskeyword(name) else name: value for name, value in interaction.namespace}
            filled = await labels.values_of(context, given, sources)
            return await sources[option].offers(context, str(filled.get(option, "")), filled)

        found: list[Choice] = await self.runner.read(caller_of(interaction), offers)
        fitting = [choice for choice in found if 1 <= length(choice.value) <= 100]
        return [Choice(choice.value, _fitted_label(choice)) for choice in fitting[: autocomplete.MOST]]

    async def close(self) -> None:
        """Turn new commands away, and finish those in hand. Long work is cut off, as a crash would."""
        self._closing = True
        if in_hand := [task for task in self._in_hand.values() if task]:
            _, unfinished = await asyncio.wait(in_hand, timeout=_FINISH_SECONDS)
            for task in unfinished:
                task.cancel()
            if unfinished:  # So that each can say so.
                await asyncio.wait(unfinished, timeout=3)


class DispatchingCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    def message_menu(self) -> list[discord.app_commands.ContextMenu]:
        """A cog can't declare these as it does its commands."""
        return []
