"""The one gate for heavy work: one job for a person, a few for the bot, and a short queue."""

import asyncio
from dataclasses import dataclass, field

from bot.engine.caller import Caller, Waiting
from rules import Refusal

MOST_RUNNING = 3
MOST_QUEUED = 10
_STEPS_TO_ARRIVE = 4  # Those of the event loop, from Discord's message to its command.
_REST_SECONDS = 0.001  # With no time at all, another command would get only one of its steps done.


@dataclass
class _Job:
    waiting: Waiting
    may_start: asyncio.Event = field(default_factory=asyncio.Event)
    is_over: asyncio.Event = field(default_factory=asyncio.Event)


class Gate:
    """Lets heavy jobs start in the order that they came."""

    def __init__(self) -> None:
        self._jobs: dict[int, _Job] = {}  # By person, the earliest first. The first few are running.
        # All long work rests in turn, so that many jobs take no more of the bot's time than one would.
        self._resting = asyncio.Lock()
        self.quick: set[Waiting] = set()  # Those who wait for an answer that should take no time.

    async def give_way(self, long_one: Waiting) -> None:
        """Pause some long work, to see whether any quick command has come, and for longer if one has."""
        self.quick.discard(long_one)
        async with self._resting:
            for _ in range(_STEPS_TO_ARRIVE):
                await asyncio.sleep(0)
            if self.quick:
                await asyncio.sleep(_REST_SECONDS)

    async def admit(self, caller: Caller) -> None:
        """Wait for room, which is the caller's until they have been answered. Never hold a table's lock.

        Refuse if they have a job already, or the queue is full.
        """
        person = caller.user
        while earlier := self._jobs.get(person):
            if not earlier.waiting.is_being_answered:
                raise Refusal(
                    "The bot is still working on your last long command, so it didn't start this one. "
                    "Try again when that has been answered."
                )
            await earlier.is_over.wait()
        if len(self._jobs) >= MOST_RUNNING + MOST_QUEUED:
            raise Refusal(
                "The bot has too many long commands waiting, so it didn't start this one. "
                "Try again in a minute. Play isn't affected."
            )
        self.quick.discard(caller.waiting)
        job = _Job(caller.waiting)
        self._jobs[person] = job
        caller.waiting.afterwards.callback(self._end, person)
        self._move_up()
        await job.may_start.wait()

    def _end(self, person: int) -> None:
        self._jobs.pop(person).is_over.set()
        self._move_up()

    def _move_up(self) -> None:
        """Start the jobs that there is room for, and tell the rest how far back they are."""
        for position, job in enumerate(self._jobs.values(), start=1):
            in_queue = position - MOST_RUNNING
            if in_queue > 0:
                job.waiting.progress = f"You are number {in_queue} in the queue for long commands…"
            elif not job.may_start.is_set():
                job.waiting.progress = "Starting…"
                job.may_start.set()
