"""Tests, alone or against someone."""

import re
from dataclasses import replace

from bot.engine import involve, lookup
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import telling
from bot.features.fights import turns
from bot.features.rolls import blind_rolls, calls
from rules import Check
from rules.basics import parsing
from rules.game import deeds


def roll(
    context: Context,
    check: Check,
    against: str | None,
    character: str | None,
    hidden: bool | None,
    note: str | None,
    blind: bool | None = None,
) -> Reply:
    note = telling.checked_note(note)
    if blind:
        blind_rolls.require_possible(context, check)
    seat = involve.doer(context, character) if against else roller(context, character, check)
    if seat is None:
        reply = Reply(_with_no_character(context, check, note))
    elif against:
        reply = turns.acted(context, [seat], _oppose(context, seat, check, against, note))
    elif call := calls.answered_by(context, seat, check):
        return calls.answer(context, call, seat, check, hidden=bool(hidden), blind=bool(blind), note=note)
    else:
        result = context.game.roll(seat.character, check, context.dice)
        reply = turns.acted(context, [seat], telling.apply(context, result, seat, note=note))
    if seat and _gives_figures(check):
        reply = telling.with_figures_of([seat], reply)
    if blind:
        return blind_rolls.blinded(context, reply, seat)
    return replace(reply, story=telling.hidden_roll(context, reply.story, seat)) if hidden else reply


def roller(context: Context, name: str | None, check: Check) -> AnySeat | None:
    """Involve whoever makes a test. One with plain numbers needs nobody."""
    if name is None and lookup.default_actor(context) is None:
        given = [text for text in (check.skill, check.stat) if text is not None]
        if all(parsing.integer(text) is not None for text in given):
            return None
    return involve.doer(context, name)


def _gives_figures(check: Check) -> bool:
    has_a_number = any(parsing.integer(text) is not None for text in (check.skill, check.stat))
    return has_a_number or bool(check.modifier or check.boost or check.ante)


def _with_no_character(context: Context, check: Check, note: str) -> Story:
    """The rules need a character, who borrows the caller's name. The story is about the person."""
    result = context.game.roll(context.game.create(context.caller.name), check, context.dice)
    about = (context.caller.user,)
    steps = tuple(replace(step, about=about) for step in result.steps)
    return Story(result.headline, steps, result.tone, note=note, about=about)


def _oppose(context: Context, seat: AnySeat, check: Check, against: str, note: str) -> Story:
    defender, skill = _opponent(context, against)
    if found := re.fullmatch(r"(.+) with (\w+)", skill, re.IGNORECASE):
        defence = Check(skill=found[1], stat=found[2], goal=check.goal)
    elif skill:
        defence = Check(skill=skill, goal=check.goal)
    else:
        defence = Check(skill=check.skill, stat=check.stat, goal=check.goal)
    result = deeds.oppose(context.game, seat.character, check, defender.character, defence, context.dice)
    return telling.apply(context, result, defender, seat, note)


def _opponent(context: Context, text: str) -> tuple[AnySeat, str]:
    name, colon, skill = text.rpartition(":")
    if not colon or lookup.named(context, text):
        return involve.anyone(context, text), ""
    return involve.anyone(context, name.strip()), skill.strip()
