"""What each component's action does. A feature marks its function with one of these decorators."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from pydantic import ValidationError

from bot.engine.caller import Caller
from bot.engine.components import ComponentAction, Entered, Form, Reopen, TurnPage
from bot.engine.context import Context
from bot.engine.questions import AnswerQuestion
from bot.engine.reply import Answer, Redirection, Reply
from bot.engine.runner import Runner
from rules import Refusal

A = TypeVar("A", bound=ComponentAction)
Look = Callable[[Context, A], Answer | Awaitable[Answer]]
Play = Callable[[Context, A], Reply | Awaitable[Reply]]
Run = Callable[[Runner, Caller, A], Awaitable[Answer]]

HANDLERS: dict[str, Callable[[Runner, Caller, str, Entered], Awaitable[Answer]]] = {}
_FORMS: dict[str, Callable[[Context, str, Entered], Form]] = {}


async def _out_of_date(runner: Runner, caller: Caller) -> Refusal:
    """The one answer to a component that the bot no longer knows."""
    fresh = await runner.read(caller, runner.fresh_buttons)
    instead = "Here are fresh ones." if fresh else "/help gives your next step."
    return Redirection(f"That button is out of date, so it did nothing. {instead}", fresh)


def runs(kind: type[A]) -> Callable[[Run[A]], None]:
    """For a handler that needs the runner itself, such as one that reaches several tables."""

    def register(handler: Run[A]) -> None:
        async def read_and_run(runner: Runner, caller: Caller, text: str, entered: Entered) -> Answer:
            try:
                action = kind.read(text, entered)
            except ValidationError:
                raise await _out_of_date(runner, caller) from None
            caller.waiting.ends_its_panel = kind.ends_its_panel
            return await handler(runner, caller, action)

        if kind.name in HANDLERS:
            raise ValueError(f"Two actions are called {kind.name}.")
        HANDLERS[kind.name] = read_and_run

    return register


def looks(kind: type[A]) -> Callable[[Look[A]], None]:
    """For a handler that changes nothing."""

    def register(handler: Look[A]) -> None:
        @runs(kind)
        async def _look(runner: Runner, caller: Caller, action: A) -> Answer:
            return await runner.look(caller, lambda context: handler(context, action))

    return register


def plays(kind: type[A]) -> Callable[[Play[A]], None]:
    """For a handler that goes in the journal."""

    def register(handler: Play[A]) -> None:
        @runs(kind)
        async def _play(runner: Runner, caller: Caller, action: A) -> Answer:
            return await runner.play(caller, lambda context: handler(context, action))

    return register


def keeps(kind: type[A]) -> Callable[[Play[A]], None]:
    """For a handler that changes only what is the caller's own, and so stays out of the journal."""

    def register(handler: Play[A]) -> None:
        @runs(kind)
        async def _keep(runner: Runner, caller: Caller, action: A) -> Answer:
            return await runner.keep(caller, lambda context: handler(context, action))

    return register


def reopens(kind: type[A]) -> Callable[[Callable[[Context, A], Form]], Callable[[Context, A], Form]]:
    """For the function that makes a form from its action, with whatever that holds typed in already."""

    def register(make_form: Callable[[Context, A], Form]) -> Callable[[Context, A], Form]:
        _FORMS[kind.name] = lambda context, text, entered: make_form(context, kind.read(text, entered))
        return make_form

    return register


def can_reopen(form: str) -> bool:
    return form.partition(":")[0] in _FORMS


async def _reopen(runner: Runner, caller: Caller, text: str, entered: Entered) -> Answer:
    form = Reopen.read(text, {}).form
    if not can_reopen(form):
        raise await _out_of_date(runner, caller)
    return await runner.look(caller, lambda context: _FORMS[form.partition(":")[0]](context, form, entered))


HANDLERS[Reopen.name] = _reopen  # What was typed is the form's, and not this action's own.


async def handle(runner: Runner, caller: Caller, custom_id: str, entered: Entered) -> Answer:
    name = custom_id.partition(":")[0]
    if name not in HANDLERS:
        raise await _out_of_date(runner, caller)
    return await HANDLERS[name](runner, caller, custom_id, entered)


@runs(TurnPage)
async def _turn_page(runner: Runner, caller: Caller, action: TurnPage) -> Answer:
    answer = await handle(runner, replace(caller, wants_privacy=caller.on_private_message), action.source, {})
    return replace(answer, page=action.page, in_place=True) if isinstance(answer, Reply) else answer


@runs(AnswerQuestion)
async def _answer_question(runner: Runner, caller: Caller, action: AnswerQuestion) -> Answer:
    return await runner.questions.resume(caller, action)
