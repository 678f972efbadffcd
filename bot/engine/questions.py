"""Asking the caller what they meant. The command is run again from its start once they have answered."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine.caller import Caller
from bot.engine.components import MOST_CHOICES, ComponentAction, Menu, Options, entered
from bot.engine.reply import Answer
from rules import Refusal
from rules.basics.choices import Choice

_MOST_WAITING = 1000
_LIFE_SECONDS = 15 * 60

Work = Callable[[Caller], Awaitable[Answer]]


class Question(Refusal):
    """A command that could mean several things has changed nothing, and asks which."""

    def __init__(self, text: str, choices: Sequence[Choice], most: int) -> None:
        super().__init__(text)
        self.choices = tuple(choices[:MOST_CHOICES])
        self.most = most


class Asked(Refusal):
    """A question whose command has been kept, with the menu that answers it."""

    def __init__(self, text: str, menu: Menu) -> None:
        super().__init__(text)
        self.menu = menu


@dataclass(frozen=True)
class AnswerQuestion(ComponentAction):
    """Run a waiting command again, with what was chosen from its menu."""

    name = "meant"
    ends_its_panel = True
    question: int  # The interaction that raised it.
    chosen: tuple[str, ...] = entered(())


def ask(caller: Caller, text: str, choices: Sequence[Choice], most: int = 1) -> tuple[str, ...]:
    """Give the values that the caller has chosen. If they haven't yet, raise the question."""
    offered = {choice.value for choice in choices}
    answer = caller.answers.get(text, ())
    if not answer or not offered.issuperset(answer):
        raise Question(text, choices, most)
    return answer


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
            raise Asked(str(question), self._keep(question, caller, work)) from None

    def _keep(self, question: Question, caller: Caller, work: Work) -> Menu:
        """Keep a command until its question is answered, and give the menu that answers it."""
        self._waiting[caller.interaction] = _Waiting(
            question_text=str(question), user=caller.user, at=caller.now, answers=caller.answers, work=work
        )
        self._forget_old(caller.now)
        options = Options("Choose…", question.choices, most=question.most)
        return Menu(options, AnswerQuestion(caller.interaction))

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
        answers = {**waiting.answers, waiting.question_text: answer.chosen}
        return await self.run(replace(caller, answers=answers), waiting.work)
