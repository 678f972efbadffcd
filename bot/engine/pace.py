"""Long work, done a little at a time so that other tables' commands go on meanwhile.

A thread wouldn't do: it would keep the interpreter's lock for 5 ms at each of a reply's dozens of steps.
"""

from collections.abc import AsyncIterator, Sequence
from time import perf_counter
from typing import TypeVar

from bot.engine.caller import Waiting
from bot.engine.gate import Gate

T = TypeVar("T")

_WORK_SECONDS = 0.0015


class Pace:
    """Times one long loop's rests. `doing` and `total` are for the progress that its caller is shown."""

    def __init__(self, gate: Gate, waiting: Waiting, doing: str, total: int) -> None:
        self._gate = gate
        self._waiting = waiting
        self._doing = doing
        self._total = max(1, total)
        self._rest_at = perf_counter() + _WORK_SECONDS

    async def reach(self, done: int) -> None:
        """Await this between small steps. When it is time to, it rests, and notes how far the work has come."""
        if perf_counter() > self._rest_at:
            self._waiting.progress = f"{self._doing}… {100 * done // self._total}%"
            await self._gate.give_way(self._waiting)
            self._rest_at = perf_counter() + _WORK_SECONDS


async def paced(pace: Pace, items: Sequence[T]) -> AsyncIterator[T]:
    """Go through the items, resting between them when it is time to."""
    for done, item in enumerate(items):
        await pace.reach(done)
        yield item
