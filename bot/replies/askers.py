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
    """An asker is a command that is still being answered, and so can be told how its errands went."""

    caller: Caller
    delivery: Delivery
    has_replied: bool = False  # From now on it can carry other messages too.
    unreached: list[Posted] = field(default_factory=list)  # Messages that couldn't be edited or deleted.


def may_pass(error: Exception) -> bool:
    """Say whether a request failed for a reason that trying again later may mend."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientError | OSError)


def cause(error: Exception) -> str:
    """Say why a request failed, but never in the error's whole text, which may hold a webhook's address."""
    if isinstance(error, discord.HTTPException):
        return error.text[:200].rstrip(".") or f"Error {error.status}"
    return "Discord couldn't be reached"


async def send(
    client: discord.Client, channel: int, content: dict[str, Any], key: str, asker: Asker | None
) -> int:
    """Send a message as the bot, and give its id. For some minutes, Discord drops another with the same key.

    Where the bot may not post, it goes as a further reply to a command that was given there.
    """
    if asker and asker.caller.channel != channel:
        asker = None  # Its replies would go to the wrong place.
    if asker and not asker.caller.bot_may_post:
        return await asker.delivery.in_public(content)
    nonce = blake2s(f"{channel} {key}".encode(), digest_size=12).hexdigest()
    try:
        message = await client.get_partial_messageable(channel).send(**content, nonce=nonce)
    except discord.HTTPException as error:
        if asker is None or error.code not in discord_codes.NO_ACCESS:
            raise
        return await asker.delivery.in_public(content)
    return int(message.id)
