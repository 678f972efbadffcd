"""What each component's action does. A feature marks its function with `handles`, and `wiring.py` lists it."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from bot.engine import jobs
from bot.engine.caller import Caller
from bot.engine.components import ComponentAction, Entered, Form, PickMore, Reopen, TurnPage
from bot.engine.context import Context
from bot.engine.jobs import Job, Mode
from bot.engine.questions import AnswerQuestion
from bot.engine.reply import Answer, Redirection, Reply
from bot.engine.runner import Runner
from rules import Refusal

A = TypeVar("A", bound=ComponentAction)
T = TypeVar("T")


@dataclass(frozen=True)
class Handler(Generic[A]):
    """Makes the job that is run for one kind of action."""

    kind: type[A]
    job_for: Callable[[A], Job]


def handles(
    kind: type[A], mode: Mode[T], *, heavy: bool = False
) -> Callable[[Callable[[Context, A], T | Awaitable[T]]], Handler[A]]:
    """Mark the function that is run, in this mode, when a component of this kind is used."""

    def as_handler(command: Callable[[Context, A], T | Awaitable[T]]) -> Handler[A]:
        if heavy:
            return Handler(kind, lambda action: mode(command, action).heavy())
        return Handler(kind, lambda action: mode(command, action))

    return as_handler


def handles_on_runner(
    kind: type[A],
) -> Callable[[Callable[[Runner, Caller, A], Awaitable[Answer]]], Handler[A]]:
    """Mark the function that is run when a component of this kind is used. It is given the runner itself."""

    def as_handler(work: Callable[[Runner, Caller, A], Awaitable[Answer]]) -> Handler[A]:
        return Handler(kind, lambda action: jobs.on_runner(work, action))

    return as_handler


@dataclass(frozen=True)
class FormMaker(Generic[A]):
    """It is called just as the function that it marks."""

    kind: type[A]
    make: Callable[[Context, A], Form]

    def __call__(self, context: Context, action: A) -> Form:
        return self.make(context, action)


def reopens(kind: type[A]) -> Callable[[Callable[[Context, A], Form]], FormMaker[A]]:
    """Mark the function that makes a form, so that one that was refused can come back with what was typed."""
    return lambda make: FormMaker(kind, make)


class Handlers:
    """Everything that has been marked in some modules, by the names of the actions."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self._handlers: dict[str, Handler[Any]] = {}
        self._forms: dict[str, FormMaker[Any]] = {}
        self.add(handles_on_runner(TurnPage)(self._turn_page))
        self.add(handles_on_runner(PickMore)(self._pick_more))
        self.add(handles_on_runner(AnswerQuestion)(_answer_question))
        for module in modules:
            for value in vars(module).values():
                if isinstance(value, Handler):
                    self.add(value)
                elif isinstance(value, FormMaker):
                    self._forms[value.kind.name] = value

    def add(self, handler: Handler[Any]) -> None:
        """List one more handler."""
        if handler.kind.name in self._handlers:
            raise ValueError(f"Two actions are called {handler.kind.name}.")
        self._handlers[handler.kind.name] = handler

    @property
    def names(self) -> list[str]:
        """The name of every action that can be handled."""
        return [*self._handlers, Reopen.name]

    def can_reopen(self, form: str) -> bool:
        """Say whether the form with this id can be opened again."""
        return _name_in(form) in self._forms

    async def handle(self, runner: Runner, caller: Caller, custom_id: str, entered: Entered) -> Answer:
        """Do what a component's id stands for, with whatever was chosen or typed in it."""
        if _name_in(custom_id) == Reopen.name:
            return await self._reopen(runner, caller, Reopen.read(custom_id, {}).form, entered)
        handler = self._handlers.get(_name_in(custom_id))
        if handler is None:
            raise await _out_of_date(runner, caller)
        try:
            action = handler.kind.read(custom_id, entered)
        except ValidationError:
            raise await _out_of_date(runner, caller) from None
        caller.waiting.ends_its_panel = action.ends_its_panel
        return await handler.job_for(action).run(runner, caller)

    async def _reopen(self, runner: Runner, caller: Caller, form: str, typed: Entered) -> Answer:
        maker = self._forms.get(_name_in(form))
        if maker is None:
            raise await _out_of_date(runner, caller)
        return await runner.look(caller, lambda context: maker(context, maker.kind.read(form, typed)))

    async def labels_in(self, runner: Runner, caller: Caller, form: str) -> dict[str, str]:
        """Give the label of each box of a form, which Discord doesn't send back. A stale form has none."""
        maker = self._forms[_name_in(form)]
        try:
            made = await runner.read(caller, lambda context: maker(context, maker.kind.read(form, {})))
        except (Refusal, ValidationError):
            return {}
        return {name: part.label for name, part in made.parts.items()}

    async def _pick_more(self, runner: Runner, caller: Caller, action: PickMore) -> Answer:
        return await self.handle(runner, caller, next(iter(action.chosen), ""), {})

    async def _turn_page(self, runner: Runner, caller: Caller, action: TurnPage) -> Answer:
        """Make the reply again, and show another page of it in its place."""
        caller = replace(caller, wants_privacy=caller.on_private_message)
        answer = await self.handle(runner, caller, action.source, {})
        if isinstance(answer, Reply):
            return replace(answer, page=action.page, in_place=True)
        return answer


def _name_in(custom_id: str) -> str:
    return custom_id.partition(":")[0]


async def _answer_question(runner: Runner, caller: Caller, action: AnswerQuestion) -> Answer:
    return await runner.questions.resume(caller, action)


async def _out_of_date(runner: Runner, caller: Caller) -> Refusal:
    """Give the one answer to a component that the bot no longer knows."""
    fresh = await runner.read(caller, runner.fresh_buttons)
    instead = "Here are fresh ones." if fresh else "/help gives your next step."
    return Redirection(f"That button is out of date, so it did nothing. {instead}", fresh)
