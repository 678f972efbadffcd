"""The three ways in which a command is run, whether it was typed or pressed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.reply import Answer, Reply
from bot.engine.runner import Command, Runner

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    """A command with its options, which waits only for a caller."""

    run: Callable[[Runner, Caller], Awaitable[Answer]]

    def in_private(self, is_wanted: bool | None) -> "Job":
        """Give the job as answered only to its caller, if that is what they asked for."""
        return Job(lambda runner, caller: self.run(runner, replace(caller, wants_privacy=bool(is_wanted))))

    def heavy(self) -> "Job":
        """Give the job as one that first waits for a place at the gate for heavy work."""

        async def in_its_turn(runner: Runner, caller: Caller) -> Answer:
            await runner.gate.admit(caller)
            return await self.run(runner, caller)

        return Job(in_its_turn)


class Mode(Generic[T]):
    """One way to run a command. Call it with a feature's function and that function's options."""

    def __init__(self, run: Callable[[Runner, Caller, Command[T]], Awaitable[Answer]]) -> None:
        self._run = run

    def __call__(
        self, command: Callable[Concatenate[Context, P], T | Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> Job:
        def with_its_options(context: Context) -> T | Awaitable[T]:
            return command(context, *args, **kwargs)

        return Job(lambda runner, caller: self._run(runner, caller, with_its_options))


look: Mode[Answer] = Mode(Runner.look)  # It changes nothing.
play: Mode[Reply] = Mode(Runner.play)  # It goes in the journal.
keep: Mode[Reply] = Mode(Runner.keep)  # It changes only what is the caller's own, and stays out of the journal.


def on_runner(
    work: Callable[Concatenate[Runner, Caller, P], Awaitable[Answer]], /, *args: P.args, **kwargs: P.kwargs
) -> Job:
    """Make a job of work that needs the runner itself, such as work that reaches several tables."""
    return Job(lambda runner, caller: work(runner, caller, *args, **kwargs))
