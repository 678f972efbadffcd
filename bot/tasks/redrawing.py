"""Keeping something in Discord up to date, with no edits that cross or pile up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

import discord

K = TypeVar("K", bound=Hashable)

_LAST_EDITS_SECONDS = 2

log = logging.getLogger(__name__)


class Redrawer(Generic[K]):
    """Each key is drawn by one task. Whatever changes during a drawing makes one more between them."""

    def __init__(self, draw: Callable[[K], Awaitable[None]], pause_seconds: float = 0) -> None:
        """After each drawing of a key, it pauses before any next one."""
        self._pause_seconds = pause_seconds
        self._draw = draw
        self._stale: set[K] = set()
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._closed = asyncio.Event()

    def redraw(self, key: K) -> None:
        """Have something drawn soon, without waiting for it."""
        self._stale.add(key)
        if key not in self._tasks and not self._closed.is_set():
            self._tasks[key] = asyncio.create_task(self._draw_while_stale(key))

    async def _draw_while_stale(self, key: K) -> None:
        try:
            while key in self._stale:
                self._stale.remove(key)
                try:
                    await self._draw(key)
                except discord.RateLimited as limit:  # discord.py sits out the shorter limits itself.
                    self._stale.add(key)
                    await asyncio.sleep(limit.retry_after)
                else:
                    await self._pause()
        except Exception:
            log.exception("A message couldn't be redrawn")
        finally:
            del self._tasks[key]

    async def _pause(self) -> None:
        if self._pause_seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), self._pause_seconds)

    async def close(self) -> None:
        """Start no more drawings, wait a moment for those under way, and then cut them off."""
        self._closed.set()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=_LAST_EDITS_SECONDS)
        for task in self._tasks.values():
            task.cancel()
