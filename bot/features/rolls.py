"""Tests, alone or against someone."""

import re
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features import blind_rolls, calls, telling
from bot.features.fights import turns
from rules import Check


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
    seat = context.acting(character) if against else context.roller(character, check)
    roller = seat.character.name if seat else context.caller.name
    if seat is None:
        result = context.game.roll(context.game.create(roller), check, context.dice)
        reply = Reply(replace(telling.told(result, note), about=()))
    elif against:
        reply = turns.acted(context, [seat], _oppose(context, seat, check, against, note))
    elif call := calls.answered_by(context, seat, check):
        return calls.answer(context, call, seat, check, hidden=bool(hidden), blind=bool(blind), note=note)
    else:
        result = context.game.roll(seat.character, check, context.dice)
        reply = turns.acted(context, [seat], telling.apply(context, result, seat, note=note))
    if blind:
        return blind_rolls.blinded(context, reply, roller)
    return replace(reply, story=telling.hidden_roll(reply.story, roller)) if hidden else reply


def _oppose(context: Context, seat: AnySeat, check: Check, against: str, note: str) -> Story:
    defender, skill = _opponent(context, against)
    if found := re.fullmatch(r"(.+) with (\w+)", skill, re.IGNORECASE):
        defence = Check(skill=found[1], stat=found[2], goal=check.goal)
    elif skill:
        defence = Check(skill=skill, goal=check.goal)
    else:
        defence = Check(skill=check.skill, stat=check.stat, goal=check.goal)
    result = context.game.oppose(seat.character, check, defender.character, defence, context.dice)
    return telling.apply(context, result, defender, seat, note)


def _opponent(context: Context, text: str) -> tuple[AnySeat, str]:
    name, colon, skill = text.rpartition(":")
    if not colon or context.named(text):
        return context.find(text), ""
    return context.find(name.strip()), skill.strip()
