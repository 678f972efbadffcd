"""Where every interaction comes in: who is calling, how often, and the one handler for what goes wrong."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from functools import partial
from keyword import iskeyword
from typing import Any

import discord
from discord.ext import commands

from bot.engine.caller import Caller
from bot.engine.components import Form
from bot.engine.context import Context
from bot.engine.handlers import Handlers
from bot.engine.jobs import Job
from bot.engine.questions import Asked
from bot.engine.reply import Answer, Redirection, Reply, TooSoon, Unsent
from bot.engine.runner import Command, Repeated, Runner
from bot.features.common import remedies
from bot.interactions import autocomplete, labels
from bot.interactions.autocomplete import Filled, Suggester
from bot.interactions.callers import caller_of
from bot.interactions.rate_limit import RateLimit
from bot.replies.clock import DiscordClock
from bot.replies.courier import Courier
from bot.replies.delivery import CUT_OFF, UNDELIVERED, Delivery, TooLate
from bot.replies.dressing import dressed
from bot.replies.embeds import clip, length
from bot.replies.mentions import Mentions
from bot.replies.messages import Apology
from rules import Refusal
from rules.basics.choices import SEPARATOR, Choice

_FINISH_SECONDS = 20
_LONGEST_SUGGESTION = 100  # Discord's limit is the same for a label and for a value.
_SAVED_ALL_THE_SAME = "That was done and saved, but the reply failed. /recap shows what happened."

log = logging.getLogger(__name__)


def explain(error: Exception) -> Apology:
    """Give what to tell the player. Anything but a refusal is a fault of ours, and is logged."""
    match error:
        case Asked():
            return Apology(str(error), error.buttons, menus=error.menus)
        case Redirection():
            return Apology(remedies.with_advice(error), error.buttons)
        case Unsent():
            form = error.form.id if error.form else None
            return explain(error.cause).giving_back(error.typed, form)
        case TooSoon():
            return Apology(str(error), until=error.until)
        case Refusal():
            return Apology(remedies.with_advice(error))
    _log_fault(error)
    return Apology("The bot went wrong, and nothing changed. Try again, and tell the bot's host if it goes on.")


def _log_fault(error: Exception) -> None:
    if isinstance(error, UNDELIVERED):
        log.warning("Discord didn't take a request: %s", error)
    else:
        log.error("A command failed", exc_info=error)


def _fitted_label(choice: Choice) -> str:
    """Cut a label to Discord's limit. If that leaves too little to know its value by, give the value alone."""
    label = clip(choice.label, _LONGEST_SUGGESTION)
    known_by = choice.value + SEPARATOR
    if choice.label.startswith(known_by) and not label.startswith(known_by):
        return choice.value
    return label


def _fitted(offers: list[Choice]) -> list[Choice]:
    """Keep as many suggestions as Discord takes, of those whose values it takes."""
    fitting = [offer for offer in offers if 1 <= length(offer.value) <= _LONGEST_SUGGESTION]
    return [Choice(offer.value, _fitted_label(offer)) for offer in fitting[: autocomplete.MOST]]


def _typed_so_far(interaction: discord.Interaction) -> Filled:
    given = {}
    for name, value in interaction.namespace:
        # An option that is a Python keyword has an underscore after its name in the code.
        parameter = f"{name}_" if iskeyword(name) else name
        given[parameter] = value
    return given


async def _apologise(delivery: Delivery, apology: Apology) -> None:
    delivery.is_being_answered = True
    try:
        await delivery.refuse(apology)
    except UNDELIVERED as error:
        log.warning("Discord didn't take a refusal: %s", error)


async def _post_instead(delivery: Delivery, channel: int, reply: Reply) -> int | None:
    """Send a reply that failed as an ordinary message. Give None if it is private, or if that fails too."""
    if reply.private:
        return None
    try:
        return await delivery.post(channel, reply)
    except Exception as error:
        _log_fault(error)
        return None


class Dispatcher:
    """The dispatcher runs each interaction's job once, and sees that it gets an answer."""

    def __init__(
        self, runner: Runner, handlers: Handlers, courier: Courier, mentions: Mentions, per_minute: int
    ) -> None:
        self.runner = runner
        self.handlers = handlers
        self.courier = courier
        self._mentions = mentions
        self._rate_limit = RateLimit(per_minute)
        self._in_hand: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False
        self._clock = DiscordClock()

    async def serve(
        self,
        interaction: discord.Interaction,
        job: Job,
        refusal: Callable[[Exception], Apology] = explain,
    ) -> None:
        """Run a job for an interaction, and answer it. `refusal` words why the job wasn't done."""
        if interaction.id in self._in_hand:
            return
        self._in_hand[interaction.id] = asyncio.current_task()
        delivery = Delivery(interaction, self._clock, self._mentions)
        self.runner.gate.quick.add(delivery)
        try:
            self._admit(interaction.user.id)
            caller = caller_of(interaction, delivery)
            with self.courier.answering(caller, delivery):
                delivery.may_post = caller.bot_may_post and not caller.bot_is_uninvited
                answer = await self.runner.questions.run(caller, partial(job.run, self.runner))
                await self._deliver(caller, delivery, answer)
                if delivery.has_errands:
                    delivery.afterwards.close()  # Errands may be slow, and need no place at the gate.
                    await self.courier.follow_up(caller.interaction)
        except Repeated:
            log.info("Interaction %s was delivered again, and ignored", interaction.id)
        except TooLate:
            log.warning("Interaction %s came too late to be answered, so it wasn't applied", interaction.id)
        except asyncio.CancelledError:
            log.warning("Interaction %s was cut off, since the bot is stopping", interaction.id)
            await _apologise(delivery, Apology(CUT_OFF))
            raise
        except Exception as error:
            await _apologise(delivery, refusal(error))
        finally:
            self.runner.gate.quick.discard(delivery)
            delivery.close()
            del self._in_hand[interaction.id]

    async def play_unasked(self, caller: Caller, command: Command[Reply]) -> None:
        """Run a command that came as no interaction, and so has no answer. Its errands follow by themselves."""
        if caller.interaction in self._in_hand:
            raise Repeated
        self._in_hand[caller.interaction] = asyncio.current_task()
        try:
            self._admit(caller.user)
            await self.runner.play(caller, command)
        finally:
            caller.waiting.afterwards.close()
            del self._in_hand[caller.interaction]

    def _admit(self, user: int) -> None:
        if self._closing:
            raise Refusal("The bot is restarting, so nothing changed. Try again in a moment.")
        self._rate_limit.count(user)

    async def _deliver(self, caller: Caller, delivery: Delivery, answer: Answer) -> None:
        if isinstance(answer, Form):
            await delivery.open(answer)
            return
        delivery.is_being_answered = True
        replies = [answer] if isinstance(answer, Reply) else answer
        is_any_saved = any(reply.saved for reply in replies)
        for reply in replies:
            if reply.is_posted:  # An errand sends it.
                await delivery.think()
                continue
            try:
                ready = await dressed(reply, delivery.interaction, self.runner.database)
                message = await delivery.reply(ready)
            except Exception as error:
                if not is_any_saved:
                    raise
                # The change stands, so the table must hear of it some other way.
                _log_fault(error)
                message = await _post_instead(delivery, caller.channel, reply)
                if reply.saved:
                    await _apologise(delivery, Apology(_SAVED_ALL_THE_SAME))
            if message and reply.saved:
                self.runner.note_message(caller.interaction, message)

    async def refuse(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer with an error that came before any job could be run."""
        await _apologise(Delivery(interaction, self._clock, self._mentions), explain(error))

    async def values_of(
        self, interaction: discord.Interaction, given: Filled, suggesters: Mapping[str, Suggester]
    ) -> Filled:
        """Give a command's options, with any suggestion's label replaced by its value."""
        if not labels.any_in(given):
            return given
        caller = caller_of(interaction)
        return await self.runner.read(caller, lambda context: labels.values_of(context, given, suggesters))

    async def suggest(
        self, interaction: discord.Interaction, option: str, suggesters: Mapping[str, Suggester]
    ) -> list[Choice]:
        """Give the suggestions for the option that is being typed, within Discord's limits."""

        async def offers(context: Context) -> list[Choice]:
            filled = await labels.values_of(context, _typed_so_far(interaction), suggesters)
            typed = str(filled.get(option, ""))
            return await suggesters[option].offers(context, typed, filled)

        found: list[Choice] = await self.runner.read(caller_of(interaction), offers)
        return _fitted(found)

    async def close(self) -> None:
        """Turn new commands away, and finish those in hand. Long work is cut off, as a crash would."""
        self._closing = True
        in_hand = [task for task in self._in_hand.values() if task]
        if not in_hand:
            return
        _, unfinished = await asyncio.wait(in_hand, timeout=_FINISH_SECONDS)
        for task in unfinished:
            task.cancel()
        if unfinished:  # Each needs a moment to say that it was cut off.
            await asyncio.wait(unfinished, timeout=3)


class DispatchingCog(commands.Cog):
    """This is the base of the cogs whose input goes through the dispatcher."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    async def serve(self, interaction: discord.Interaction, job: Job) -> None:
        """Run a job for an interaction, and answer it."""
        await self.dispatcher.serve(interaction, job)

    def message_menu(self) -> list[discord.app_commands.ContextMenu]:
        """List the cog's commands for a message's menu, which it can't declare as it does the others."""
        return []
