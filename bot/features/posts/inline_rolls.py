"""Rolling what a post has between double square brackets."""

import re
from dataclasses import replace

from bot.engine import prose
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.story import Story
from bot.features.common import remedies, telling
from bot.features.rolls import answering, free_dice
from bot.storage import queries
from rules import Check, Line, Refusal
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.core.steps import Mark
from rules.sheets import syntax

MOST_ROLLS = 10

_TEST = re.compile(
    r"(?P<skill>.+?)(?: (?:with |stat:? ?)(?P<stat>\w+))?"
    r"(?: ?(?P<modifier>[+-] ?\d{1,3}))?(?: (?:vs\.?|goal:?) ?(?P<goal>.+))?",
    re.IGNORECASE,
)


async def roll(context: Context, words: str, seat: AnySeat | None) -> Story:
    """Make a post's rolls in turn, and give them as a story with no title. One bad roll refuses them all."""
    story = Story("")
    texts = prose.rolls_in(words)
    if not texts:
        return story
    saved = await queries.saved_rolls(context.database, context.caller.user)
    total = 0
    for text in texts:
        speaker = context.table.seats[seat.id] if seat else None  # As the last roll left them.
        try:
            told, count = _roll_one(context, text, saved, speaker)
        except Refusal as refusal:
            why = remedies.with_advice(refusal)
            raise Refusal(f"Nothing was posted, since [[{text[:60]}]] can't be rolled. {why}") from None
        total += count
        if total > MOST_ROLLS:
            raise Refusal(f"Nothing was posted, since a post can have at most {MOST_ROLLS} rolls.")
        story = replace(
            story,
            lines=story.lines + told.lines,
            states=told.states or story.states,
            answers=story.answers + told.answers,
        )
    return story


def _roll_one(context: Context, text: str, saved: dict[str, str], seat: AnySeat | None) -> tuple[Story, int]:
    """Roll what is in one pair of brackets. Give its story, and how many rolls it counts as."""
    if seat and not names.exact(text, saved):
        check = _read_test(context, text, seat)
        if check:
            return _roll_test(context, seat, check), 1
    story = _roll_dice(context, text, saved, seat)
    return story, len(story.lines)


def _read_test(context: Context, text: str, seat: AnySeat) -> Check | None:
    """Read a test such as “Observe” or “Sneak with Dexterity +1 vs 14”, or give None if it isn't one."""
    found = _TEST.fullmatch(parsing.plain(text))
    if found is None:
        return None
    skill = found["skill"]
    is_called_a_skill = syntax.SheetEntry(skill).after("skill")
    if not is_called_a_skill and context.game.sheets.value_of(seat.character, skill) is None:
        return None
    modifier = parsing.integer(found["modifier"])
    return Check(skill=skill, stat=found["stat"], goal=found["goal"], modifier=modifier)


def _roll_test(context: Context, seat: AnySeat, check: Check) -> Story:
    """Make a test, as the answer to a call if one asks for it. Refuse to answer a secret call."""
    call = answering.answered_by(context, seat, check)
    if call and (call.hidden or call.blind):
        raise Refusal(f"The GM's call for {call.subject} is secret. Answer it with its Roll button first.")
    if call:
        story = answering.answer(context, call, seat, check).story
    else:
        result = context.game.roll(seat.character, check, context.dice)
        story = telling.keep_and_tell(context, result, seat)
        story = telling.crediting(context, seat, story)
    outcome = Line(story.title, about=story.about, mark=Mark.DICE)
    return replace(story, lines=(outcome, *story.lines))


def _roll_dice(context: Context, text: str, saved: dict[str, str], seat: AnySeat | None) -> Story:
    could_be_dice = any(letter.isdigit() or letter == "%" for letter in text)
    if not could_be_dice and not names.exact(text, saved):
        raise Refusal(_why_unknown(context, text, seat))
    lines = free_dice.roll_text(context, text, saved, seat).lines
    return Story("", tuple(_covered_if_secret(line) for line in lines))


def _covered_if_secret(line: Line) -> Line:
    """Everyone knows that there was a roll, even if its figures are a hidden NPC's."""
    if line.audience is Audience.EVERYONE:
        return line
    return replace(line, label="Roll", text=f"{line.label}: {line.text}", cover="hidden")


def _why_unknown(context: Context, text: str, seat: AnySeat | None) -> str:
    if seat is None or not text:
        return "Write dice, such as [[2d6+1]], or a roll that you saved. A test needs a sheet and a skill."
    skill = context.game.checks.skill_name(seat.character, text)  # It refuses a slip, and names what was meant.
    return (
        f"It is neither dice nor on {seat.character.name}'s sheet. To test it all the same, write "
        f"[[skill {skill}]]. To keep it as text, put a backslash before it."
    )
