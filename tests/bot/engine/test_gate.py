"""Heavy jobs wait their turn, and long work gives way to other commands."""

import asyncio
from itertools import count

from bot.engine import pace
from bot.engine.caller import Caller, Waiting
from bot.engine.gate import MOST_RUNNING, Gate


def caller(person):
    return Caller(person, "", 1, 0, channel=10)


async def arrive(gate, someone):
    """Give their admission, once it has got as far as it can."""
    admission = asyncio.create_task(gate.admit(someone))
    await asyncio.sleep(0)
    return admission


async def test_a_job_waits_until_a_running_one_has_been_answered():
    gate, running, late = Gate(), [caller(person) for person in range(MOST_RUNNING)], caller(9)
    for each in running:
        await gate.admit(each)
    gate.quick.add(late.waiting)
    admission = await arrive(gate, late)
    assert not admission.done()
    assert late.waiting.progress == "You are number 1 in the queue for long commands…"
    assert not gate.quick

    running[0].waiting.afterwards.close()
    assert late.waiting.progress == "Starting…"
    await admission


async def test_a_second_job_waits_for_the_answer_that_is_on_its_way():
    gate, first = Gate(), caller(1)
    await gate.admit(first)
    first.waiting.is_being_answered = True
    admission = await arrive(gate, caller(1))
    assert not admission.done()
    first.waiting.afterwards.close()
    await admission


async def test_long_work_lets_others_run_and_no_longer_counts_as_quick(monkeypatch):
    monkeypatch.setattr(pace, "perf_counter", count().__next__)  # Each look at the clock is a second later.
    gate, waiting, ran = Gate(), Waiting(), []
    gate.quick.add(waiting)
    asyncio.get_running_loop().call_soon(ran.append, "another command")
    await pace.Pace(gate, waiting, "Reading", total=4).reach(1)
    assert ran == ["another command"]
    assert waiting.progress == "Reading… 25%"
    assert not gate.quick
