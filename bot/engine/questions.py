"""Asking the caller what they meant. The command is run again from its start once they have answered."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from bot.engine.caller import Caller
from bot.engine.components import MOST_CHOICES, Button, ComponentAction, Menu, Options, entered
from bot.engine.reply import Answer
from rules import Refusal
from rules.basics.choices import Choice

_MOST_WAITING = 1000
_LIFE_SECONDS = 15 * 60

Work = Callable[[Caller], Awaitable[Answer]]


class Question(Refusal):
    """A command that could mean several things has changed nothing, and asks which."""

    def __init__(self, text: str, choices: Sequence[Choice], most: int, *, as_buttons: bool = False) -> None:
        super().__init__(text)
        self.as_buttons = as_buttons
        self.choices = tuple(choices[:MOST_CHOICES])
        self.most = most


class Asked(Refusal):
    """A question whose command has been kept, with the menu or the buttons that answer it."""

    def __init__(self, text: str, menus: Sequence[Menu] = (), buttons: tuple[Button, ...] = ()) -> None:
        super().__init__(text)
        self.menus = menus
        self.buttons = buttons


@dataclass(frozen=True)
class AnswerQuestion(ComponentAction):
    """Run a waiting command again, with what was chosen from its menu."""

    name = "meant"
    ends_its_panel = True
    question: int  # The interaction that raised it.
    pressed: str | None = None  # A button's value. A menu's come as `chosen`.
    chosen: tuple[str, ...] = entered(())


def ask(
    caller: Caller, text: str, choices: Sequence[Choice], most: int = 1, *, as_buttons: bool = False
) -> tuple[str, ...]:
    """Give the values that the caller has chosen. If they haven't yet, raise the question."""
    offered = {choice.value for choice in choices}
    answer = caller.answers.get(text, ())
    if not answer or not offered.issuperset(answer):
        raise Question(text, choices, most, as_buttons=as_buttons)
    caller.unasked.discard(text)
    return answer


def require_all_asked(caller: Caller) -> None:
    """Refuse a command that was run again with an answer, and then didn't ask. It now means something else."""
    if caller.unasked:
        raise Refusal("The table has changed since that question, so nothing was done. Give the command again.")


def ask_among_many(caller: Caller, text: str, choices: Sequence[Choice], most: int = 1) -> tuple[str, ...]:
    """Do as `ask` does. Of more choices than a menu holds, first ask which part of the alphabet is meant."""
    while len(choices) > MOST_CHOICES:
        in_order = sorted(choices, key=lambda choice: choice.label.casefold())
        size = max(MOST_CHOICES, ceil(len(in_order) / MOST_CHOICES))
        runs = [in_order[start : start + size] for start in range(0, len(in_order), size)]
        offers = [
            Choice(str(place), f"{run[0].label[:45]} … {run[-1].label[:45]}") for place, run in enumerate(runs)
        ]
        (place,) = ask(caller, f"{text} There are {len(choices)}, so first choose a part of the list.", offers)
        choices = runs[int(place)]
    return ask(caller, text, choices, min(most, len(choices)))


@dataclass(frozen=True)
class _Waiting:
    question_text: str
    user: int
    at: int
    answers: Mapping[str, tuple[str, ...]]  # To the questions before this one.
    work: Work


class Questions:
    """Keeps the commands that wait for an answer, only in memory: one that is lost has changed nothing."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[int, _Waiting] = OrderedDict()

    async def run(self, caller: Caller, work: Work) -> Answer:
        """Run a command, and keep it if it has something to ask."""
        try:
            return await work(caller)
        except Question as question:
            self._keep(question, caller, work)
            raise _asked(question, caller) from None

    def _keep(self, question: Question, caller: Caller, work: Work) -> None:
        """Keep a command until its question is answered."""
        self._waiting[caller.interaction] = _Waiting(
            question_text=str(question), user=caller.user, at=caller.now, answers=caller.answers, work=work
        )
        self._forget_old(caller.now)

    def _forget_old(self, now: int) -> None:
        while self._waiting:
            oldest = next(iter(self._waiting.values()))
            if len(self._waiting) <= _MOST_WAITING and now - oldest.at < _LIFE_SECONDS:
                break
            self._waiting.popitem(last=False)

    async def resume(self, caller: Caller, answer: AnswerQuestion) -> Answer:
        """Run again the command that asked. A question can be answered only once."""
        waiting = self._waiting.pop(answer.question, None)
        if waiting is None or waiting.user != caller.user or caller.now - waiting.at > _LIFE_SECONDS:
            raise Refusal("That question has been answered, or is out of date. Give the command again.")
        answers = {
            **waiting.answers,
            waiting.question_text: (answer.pressed,) if answer.pressed else answer.chosen,
        }
        return await self.run(replace(caller, answers=answers, unasked={waiting.question_text}), waiting.work)


def _asked(question: Question, caller: Caller) -> Asked:
    text = str(question)
    if caller.unasked:  # Or it would look as if the answer hadn't arrived.
        text = f"That has changed since, so nothing was done. {text}"
    if question.as_buttons:
        buttons = [
            Button(choice.label, AnswerQuestion(caller.interaction, choice.value))
            for choice in question.choices
        ]
        return Asked(text, buttons=tuple(buttons))
    options = Options("Choose…", question.choices, most=question.most)
    return Asked(text, menus=[Menu(options, AnswerQuestion(caller.interaction))])
