"""A command that has asked something waits for a while, and only so many wait."""

import pytest

from bot.engine import questions
from bot.engine.caller import Caller
from bot.engine.questions import AnswerQuestion, Asked, Question, Questions
from rules import Refusal
from rules.basics.choices import Choice

QUARTER_OF_AN_HOUR = 15 * 60


def caller(interaction=1, now=0):
    return Caller(2, "ann", interaction, now, channel=10)


def rats(count):
    return [Choice(str(number), f"Rat {number}") for number in range(count)]


async def which_rat(caller):
    return questions.ask(caller, "Which?", rats(2))


async def ask(waiting, interaction, now=0):
    with pytest.raises(Asked, match=r"^Which\?$"):
        await waiting.run(caller(interaction, now), which_rat)


async def answer(waiting, interaction, now=0):
    return await waiting.resume(caller(now=now), AnswerQuestion(interaction, "1"))


async def test_a_question_can_be_answered_for_a_quarter_of_an_hour():
    waiting = Questions()
    await ask(waiting, 1)
    await ask(waiting, 2)
    assert await answer(waiting, 1, now=QUARTER_OF_AN_HOUR) == ("1",)
    with pytest.raises(Refusal, match="out of date"):
        await answer(waiting, 2, now=QUARTER_OF_AN_HOUR + 1)


async def test_only_the_latest_thousand_questions_are_kept():
    waiting = Questions()
    for interaction in range(1, 1002):
        await ask(waiting, interaction)
    assert await answer(waiting, 2) == ("1",)
    with pytest.raises(Refusal, match="out of date"):
        await answer(waiting, 1)


@pytest.mark.parametrize(("count", "offered", "most"), [(25, 25, 3), (2, 2, 2), (26, 2, 1)])
def test_a_list_is_asked_in_parts_only_if_no_menu_holds_it(count, offered, most):
    with pytest.raises(Question) as asked:
        questions.ask_among_many(caller(), "Which?", rats(count), most=3)
    assert (len(asked.value.choices), asked.value.most) == (offered, most)
