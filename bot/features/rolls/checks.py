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
from bot.features.rolls import answering, blind_rolls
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
    """Make a test, alone or against someone. If a call is waiting for that test, it answers the call."""
    note = telling.checked_note(note)
    if blind:
        blind_rolls.require_possible(context, check)
        check = replace(check, blind=True)
    seat: AnySeat | None
    if against:
        seat = involve.doer(context, character)
    else:
        seat = roller(context, character, check)
    if seat is None:
        reply = Reply(_with_no_character(context, check, note))
    elif against:
        story = _oppose(context, seat, check, against, note)
        reply = turns.reply_to_deed(context, [seat], story)
    elif call := answering.answered_by(context, seat, check):
        return answering.answer(context, call, seat, check, hidden=bool(hidden), blind=bool(blind), note=note)
    else:
        result = context.game.roll(seat.character, check, context.dice)
        story = telling.keep_and_tell(context, result, seat, note=note)
        reply = turns.reply_to_deed(context, [seat], story)
    if seat and _gives_figures(check):
        reply = telling.with_figures_of([seat], reply)
    if blind:
        return blind_rolls.blinded(context, reply, seat)
    if hidden:
        return replace(reply, story=telling.hidden_roll(context, reply.story, seat))
    return reply


def roller(context: Context, name: str | None, check: Check) -> AnySeat | None:
    """Involve whoever makes a test. Give None for one of plain numbers by a caller who has no character."""
    if name is None and lookup.default_actor(context) is None:
        given = [text for text in (check.skill, check.stat) if text is not None]
        if all(parsing.integer(text) is not None for text in given):
            return None
    return involve.doer(context, name)


def _gives_figures(check: Check) -> bool:
    """Say whether the command's options have numbers in them, which may tell of the roller's sheet."""
    has_a_number = any(parsing.integer(text) is not None for text in (check.skill, check.stat))
    return has_a_number or bool(check.modifier or check.boost or check.ante)


def _with_no_character(context: Context, check: Check, note: str) -> Story:
    """The rules need a character, who borrows the caller's name. The story is about the person."""
    stand_in = context.game.create(context.caller.name)
    result = context.game.roll(stand_in, check, context.dice)
    about = (context.caller.user,)
    steps = tuple(replace(step, about=about) for step in result.steps)
    return Story(result.headline, steps, result.tone, note=note, about=about)


def _oppose(context: Context, seat: AnySeat, check: Check, against: str, note: str) -> Story:
    defender, skill = _opponent(context, against)
    if found := re.fullmatch(r"(?P<skill>.+) with (?P<stat>\w+)", skill, re.IGNORECASE):
        defence = Check(skill=found["skill"], stat=found["stat"], goal=check.goal)
    elif skill:
        defence = Check(skill=skill, goal=check.goal)
    else:
        defence = Check(skill=check.skill, stat=check.stat, goal=check.goal)
    defence = replace(defence, blind=check.blind)
    result = deeds.oppose(context.game, seat.character, check, defender.character, defence, context.dice)
    return telling.keep_and_tell(context, result, defender, seat, note)


def _opponent(context: Context, text: str) -> tuple[AnySeat, str]:
    """Read “Name” or “Name: skill”, and give the defender and their skill, which may be empty."""
    name, colon, skill = text.rpartition(":")
    if not colon or lookup.named(context, text):
        return involve.anyone(context, text), ""
    return involve.anyone(context, name.strip()), skill.strip()
