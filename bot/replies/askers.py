"""Reaching a channel for an errand, with the help of the command that asked for it if that is still open."""

from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any

import aiohttp
import discord

from bot import discord_codes
from bot.engine.caller import Caller
from bot.replies.delivery import Delivery
from bot.storage.queries import Posted


@dataclass
class Asker:
    """A command that is still being answered, and so can be told how its errands went."""

    caller: Caller
    delivery: Delivery
    has_replied: bool = False  # From now on it can carry other messages too.
    unreached: list[Posted] = field(default_factory=list)  # Messages that couldn't be edited or deleted.


def may_pass(error: Exception) -> bool:
    """Whether a request failed for a reason that trying again later may mend."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientError | OSError)


def cause(error: Exception) -> str:
    """Never the error's whole text, which for a connection may hold the webhook's address."""
    if isinstance(error, discord.HTTPException):
        return error.text[:200].rstrip(".") or f"Error {error.status}"
    return "Discord couldn't be reached"


async def send(
    client: discord.Client, channel: int, content: dict[str, Any], key: str, asker: Asker | None
) -> int:
    """Send a message as the bot. For some minutes, Discord drops another with the same key.

    Where the bot may not post, it goes as a further reply to a command that was given there.
    """
    reply = asker.delivery if asker and asker.caller.channel == channel else None
    if asker and reply and not asker.caller.bot_may_post:
        return await reply.in_public(content)
    nonce = blake2s(f"{channel} {key}".encode(), digest_size=12).hexdigest()
    try:
        message = await client.get_partial_messageable(channel).send(**content, nonce=nonce)
    except discord.HTTPException as error:
        if reply is None or error.code not in discord_codes.NO_ACCESS:
            raise
        return await reply.in_public(content)
    return int(message.id)
