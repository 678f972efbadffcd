"""What each button and form does. An id is a name here and then numbers, joined by colons.

Buttons stay on old messages for years, so these names and their numbers must never change.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.engine.context import Caller
from bot.engine.reply import Form, Reply
from bot.engine.runner import Runner
from bot.features import actions, calls, info, privacy, tables
from bot.features.characters import editing
from bot.features.fights import commands
from bot.features.history import recap
from rules import Refusal

_LOOKS: dict[str, Callable[..., Any]] = {
    "status": info.status_of,
    "sheet": info.sheet_of,
    "party": info.party,
    "order": commands.order,
    "recap": recap.recap,
    "entry": recap.as_posted,
    "whole": recap.numbered_in_full,
    "details": recap.details,
    "edit": editing.edit_pressed,
    "call": calls.offer,
    "aim": actions.aim_pressed,
}
_PLAYS: dict[str, Callable[..., Any]] = {
    "end": commands.end_turn_pressed,
    "act": actions.act_pressed,
    "strike": actions.strike_pressed,
    "answer": calls.answer_pressed,
    "rewrite": editing.rewrite,
    "say": editing.speak,
}


async def press(runner: Runner, caller: Caller, action: str, *typed: str) -> Reply | Form:
    """`typed` is what a form holds."""
    name, _, rest = action.partition(":")
    if name == "page":
        page, _, source = rest.partition(":")
        reply = await press(runner, caller, source)
        return replace(reply, page=int(page)) if isinstance(reply, Reply) else reply
    numbers = [int(number) for number in rest.split(":") if number]
    if name in _LOOKS:
        outcome: Reply | Form = await runner.look(caller, lambda context: _LOOKS[name](context, *numbers))
        return outcome
    if name in _PLAYS:
        return await runner.play(caller, lambda context: _PLAYS[name](context, *numbers, *typed))
    if name == "droptable":
        return await tables.delete(runner, caller, True, *numbers)
    if name == "forgetme":
        return await privacy.delete(runner, caller, True)
    raise Refusal("This bot doesn't know that button. It may be from a newer version.")
