"""The bot's one webhook in each channel. Their tokens are asked of Discord, and kept only in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot import discord_codes

_MOST_KEPT = 2000
_NAME = "Woundkeeper"
NAME_FOR_CHECKS = "Woundkeeper check"
_LONGEST_NAME = 80
_BANNED_IN_NAMES = ("clyde", "discord")


class NoAnswer(aiohttp.ClientError):
    """Discord failed or hung up, perhaps after doing what was asked."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


def is_reserved(name: str) -> bool:
    """Say whether a name is one that Discord keeps for mentions."""
    return name.casefold() in {"everyone", "here"}


def takes_name(name: str) -> bool:
    """Say whether Discord lets a webhook's message go under this name."""
    is_banned = is_reserved(name) or any(word in name.casefold() for word in _BANNED_IN_NAMES)
    return len(name) <= _LONGEST_NAME and not is_banned


def thread(channel: int, parent: int | None) -> Any:
    """Give what discord.py takes as a webhook's `thread`, for a message in this place."""
    return discord.Object(channel) if parent else discord.utils.MISSING


async def _only_once(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Turn the failures after which discord.py would repeat a request into `NoAnswer`.

    A webhook's message has no nonce, so a repeat could post it twice.
    """
    try:
        response = await handler(request)
    except OSError as error:
        raise NoAnswer(type(error).__name__) from None
    if response.status >= 500:
        response.release()
        raise NoAnswer(f"Error {response.status}", response.status)
    return response


class Webhooks:
    """This finds or makes each channel's webhook, and remembers the latest of them."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session = aiohttp.ClientSession(middlewares=[_only_once])
        self._known: OrderedDict[int, discord.Webhook] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        """Close the connections that the webhooks send through."""
        await self._session.close()

    async def find(self, channel: int) -> discord.Webhook | None:
        """Give the bot's webhook in a channel, or None if it has none. Discord is asked unless it is known."""
        # By id, since the channel of an archived thread or a late guild may not be in the cache.
        if channel not in self._known:
            for hook in await self._client.http.channel_webhooks(channel):
                if self._is_for_our_posts(hook):
                    self._keep(channel, int(hook["id"]), hook["token"])
                    break
        return self._known.get(channel)

    def _is_for_our_posts(self, hook: Mapping[str, Any]) -> bool:
        maker, bot = hook.get("user"), self._client.user
        is_ours = maker and bot and int(maker["id"]) == bot.id
        return bool(is_ours and hook.get("token") and hook.get("name") != NAME_FOR_CHECKS)

    async def find_or_make(self, channel: int) -> discord.Webhook:
        """Give the bot's webhook in a channel, and make it first if there is none."""
        # A channel's threads share its webhook, and two of them mustn't each make one.
        async with self._locks.setdefault(channel, asyncio.Lock()):
            if await self.find(channel) is None:
                hook = await self._client.http.create_webhook(channel, name=_NAME)
                self._keep(channel, int(hook["id"]), hook["token"])
            return self._known[channel]

    async def send(
        self, channel: int, parent: int | None, content: dict[str, Any]
    ) -> tuple[discord.Webhook, discord.Message]:
        """Send a message, and give it with the webhook that sent it.

        It is tried once more if the webhook has gone, or without its buttons if Discord refuses those.
        """
        home = parent or channel
        content = content | {"thread": thread(channel, parent)}
        hook = await self.find_or_make(home)
        try:
            return hook, await hook.send(**content, wait=True)
        except discord.HTTPException as error:
            # It has been deleted, or moved away from the thread's channel.
            if error.code in {discord_codes.UNKNOWN_WEBHOOK, discord_codes.UNKNOWN_CHANNEL}:
                self.forget(home)
                hook = await self.find_or_make(home)
            elif error.code == discord_codes.BAD_BODY and "components" in error.text:
                content.pop("view", None)  # The tracker has the same buttons.
            else:
                raise
        for file in content.get("files", ()):
            file.reset()
        return hook, await hook.send(**content, wait=True)

    async def make_for_a_check(self, channel: int) -> discord.Webhook:
        """Make a webhook that no post uses, so that it can be deleted afterwards."""
        hook = await self._client.http.create_webhook(channel, name=NAME_FOR_CHECKS)
        return self._usable(int(hook["id"]), hook["token"])

    def _usable(self, number: int, token: str) -> discord.Webhook:
        return discord.Webhook.partial(number, token, session=self._session, client=self._client)

    def _keep(self, channel: int, number: int, token: str) -> None:
        self._known[channel] = self._usable(number, token)
        if len(self._known) > _MOST_KEPT:
            self._known.popitem(last=False)

    def forget(self, channel: int) -> None:
        """Forget a channel's webhook, so that Discord is asked the next time."""
        self._known.pop(channel, None)
