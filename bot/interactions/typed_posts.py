"""Where ordinary messages come in, if the host lets the bot read them.

One with no prefix is looked at and forgotten. Nothing here stores or logs a message's text.
"""

import logging
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.engine import jobs
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.engine.runner import Repeated
from bot.features.posts import typed
from bot.features.posts.typed import Typed
from bot.interactions.callers import writer_of
from bot.interactions.dispatcher import Dispatcher
from bot.replies import controls
from bot.replies.delivery import UNDELIVERED
from rules import Refusal

_MOST_REMEMBERED = 200
_SECONDS_SHOWN = 600
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)
_NOT_POSTED = "That wasn't posted, and nothing was rolled."

log = logging.getLogger(__name__)

# Why each of the latest messages wasn't posted, by its id and its writer's. A reason may hold a secret.
_faults: OrderedDict[tuple[int, int], Exception] = OrderedDict()


@dataclass(frozen=True)
class AskWhy(ComponentAction):
    name = "why"
    message: int


@handles(AskWhy, jobs.look)
def _tell_why(context: Context, press: AskWhy) -> Reply:
    fault = _faults.get((press.message, context.caller.user))
    if fault is None:
        raise Refusal(
            "Only its writer is told, and only for a while. Sending the text with /say tells why too."
        )
    raise fault


class TypedPosts(commands.Cog):
    """This cog makes posts of the messages that have a prefix."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Post a person's message if it has one of their prefixes. It stays as it is if anything goes wrong."""
        if message.author.bot or message.webhook_id or message.type not in _WRITTEN or not message.content:
            return
        caller = writer_of(message)
        if caller is None:
            return
        written, runner = _as_typed(message), self._dispatcher.runner
        if not await runner.read(caller, lambda context: typed.is_a_post(context, written)):
            return
        try:
            await self._dispatcher.play_unasked(caller, lambda context: typed.post(context, written))
        except Repeated:
            log.info("Message %s was delivered again, and ignored", message.id)
        except Refusal as refusal:
            await _say_that_it_failed(message, refusal)
        except Exception:
            log.exception("A typed post failed")
            await _say_that_it_failed(
                message, Refusal("The bot went wrong. Try again, and tell its host if it goes on.")
            )


def _as_typed(message: discord.Message) -> Typed:
    return Typed(
        id=message.id,
        text=message.content,
        files=tuple(attachment.filename[:200] for attachment in message.attachments),
        replies_to=message.reference.message_id if message.reference else None,
        obstacle=_obstacle(message),
        is_to_stay=message.id == message.channel.id,
    )


def _obstacle(message: discord.Message) -> str:
    """Say why a post would lose some of the message, if it would."""
    if message.stickers or message.poll:
        return "A post can't carry a sticker or a poll."
    if not (message.attachments and message.guild):
        return ""
    limit = message.guild.filesize_limit
    if sum(attachment.size for attachment in message.attachments) > limit:
        return f"A post can carry {limit // 2**20} MiB of files here. Send those in a message of their own."
    own = message.channel.permissions_for(message.guild.me)
    if not (own.attach_files and own.read_message_history):
        return "To carry files, the bot needs Attach Files and Read Message History here."
    return ""


async def _say_that_it_failed(message: discord.Message, refusal: Refusal) -> None:
    """Only a button can lead to a private answer."""
    _faults[message.id, message.author.id] = refusal.with_traceback(None)
    if len(_faults) > _MOST_REMEMBERED:
        _faults.popitem(last=False)
    view = controls.view(menus=(), buttons=[Button("Why?", AskWhy(message.id), primary=True)])
    only_its_writer = discord.AllowedMentions(everyone=False, roles=False, users=[message.author])
    with suppress(*UNDELIVERED):
        text = f"{message.author.mention} {_NOT_POSTED}"
        await message.channel.send(
            text, view=view, allowed_mentions=only_its_writer, delete_after=_SECONDS_SHOWN
        )
