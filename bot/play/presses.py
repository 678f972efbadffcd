"""What each button and form does. An id is a name here and then numbers, joined by colons.

Buttons stay on old messages for years, so these names and their numbers must never change.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.play import calls, characters, combat, fights, lookups, privacy, recap, setup
from bot.play.referee import Referee
from bot.play.scene import Caller
from bot.play.story import Form, Reply
from rules import Refusal

_LOOKS: dict[str, Callable[..., Any]] = {
    "status": lookups.status_of,
    "sheet": lookups.sheet_of,
    "party": lookups.party,
    "order": fights.order,
    "recap": recap.recap,
    "entry": recap.as_posted,
    "whole": recap.numbered_in_full,
    "details": recap.details,
    "edit": characters.edit_pressed,
    "call": calls.offer,
    "aim": combat.aim_pressed,
}
_PLAYS: dict[str, Callable[..., Any]] = {
    "end": fights.end_turn_pressed,
    "act": combat.act_pressed,
    "strike": combat.strike_pressed,
    "answer": calls.answer_pressed,
    "rewrite": characters.rewrite,
    "say": characters.speak,
}


async def press(referee: Referee, caller: Caller, action: str, *typed: str) -> Reply | Form:
    """`typed` is what a form holds."""
    name, _, rest = action.partition(":")
    if name == "page":
        page, _, source = rest.partition(":")
        reply = await press(referee, caller, source)
        return replace(reply, page=int(page)) if isinstance(reply, Reply) else reply
    numbers = [int(number) for number in rest.split(":") if number]
    if name in _LOOKS:
        outcome: Reply | Form = await referee.look(caller, lambda scene: _LOOKS[name](scene, *numbers))
        return outcome
    if name in _PLAYS:
        return await referee.play(caller, lambda scene: _PLAYS[name](scene, *numbers, *typed))
    if name == "droptable":
        return await setup.delete(referee, caller, True, *numbers)
    if name == "forgetme":
        return await privacy.delete(referee, caller, True)
    raise Refusal("This bot doesn't know that button. It may be from a newer version.")
