"""Rolling what a post has between double square brackets."""

from dataclasses import replace

from bot.engine import lookup, prose
from bot.engine.context import Context
from bot.engine.questions import Question
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import command as attacks
from bot.features.common import remedies, telling
from bot.features.posts import inline_requests
from bot.features.posts.inline_requests import Written
from bot.features.rolls import answering, free_dice
from bot.storage import queries
from rules import Check, Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.core.steps import Mark
from rules.sheets import syntax

MOST_ROLLS = 10


async def roll(context: Context, words: str, seat: AnySeat | None) -> Reply:
    """Make a post's rolls in turn, and give them as a reply with no title. One bad roll refuses them all."""
    reply = Reply(Story(""))
    found = prose.rolls_in(words)
    if not found:
        return reply
    saved = await queries.saved_rolls(context.database, context.caller.user)
    total = 0
    for text, is_a_spoiler in found:
        speaker = context.table.seats[seat.id] if seat else None  # As the last roll left them.
        try:
            one, count = await _roll_one(context, text, saved, speaker)
        except Refusal as refusal:
            why = remedies.with_advice(refusal)
            if isinstance(refusal, Question):
                why += " A post can't ask, so use a command for it."
            raise Refusal(f"Nothing was posted, since [[{text[:60]}]] can't be rolled. {why}") from None
        total += count
        if total > MOST_ROLLS:
            raise Refusal(f"Nothing was posted, since a post can have at most {MOST_ROLLS} rolls.")
        reply = _joined(reply, replace(one, story=one.story.as_a_spoiler()) if is_a_spoiler else one)
    return reply


def _joined(earlier: Reply, later: Reply) -> Reply:
    was, now = earlier.story, later.story
    states = {line.about: line for line in (*was.states, *now.states)}
    story = replace(
        was,
        lines=was.lines + now.lines,
        states=tuple(states.values()),
        appendix=was.appendix + now.appendix,
        answers=was.answers + now.answers,
    )
    ping = tuple(dict.fromkeys(earlier.ping + later.ping))
    return Reply(story, buttons=later.buttons or earlier.buttons, ping=ping)


async def _roll_one(
    context: Context, text: str, saved: dict[str, str], seat: AnySeat | None
) -> tuple[Reply, int]:
    """Roll what is in one pair of brackets. Give its reply, and how many rolls it counts as."""
    if not names.exact(text, saved):
        test = inline_requests.as_a_test(text)
        if seat and _is_a_skill(context, seat, test.subject):
            return Reply(_roll_test(context, seat, inline_requests.check(context.game, test))), 1
        if attack := inline_requests.as_an_attack(text):
            return await _attack(context, seat, attack), 1
    story = _roll_dice(context, text, saved, seat)
    return Reply(story), len(story.lines)


def _is_a_skill(context: Context, seat: AnySeat, text: str) -> bool:
    is_called_one = syntax.SheetEntry(text).after("skill")
    return bool(is_called_one) or context.game.sheets.value_of(seat.character, text) is not None


async def _attack(context: Context, seat: AnySeat | None, written: Written) -> Reply:
    if seat is None:
        raise Refusal("Only a character can attack, so post as one.")
    request = inline_requests.attack(context.game, written)
    reply = await attacks.attack(context, written.subject, request, lookup.full_name(context, seat), note=None)
    return replace(reply, story=_under_its_title(reply.story))


def _under_its_title(story: Story) -> Story:
    """A post has a title of its own, so that of a roll becomes its first line."""
    return replace(story, lines=(Line(story.title, about=story.about, mark=Mark.DICE), *story.lines))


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
    return _under_its_title(story)


def _roll_dice(context: Context, text: str, saved: dict[str, str], seat: AnySeat | None) -> Story:
    could_be_dice = any(letter.isdigit() or letter == "%" for letter in inline_requests.as_a_test(text).subject)
    is_a_saved_roll = names.exact(inline_requests.as_a_test(text).subject, saved)
    if not (could_be_dice or is_a_saved_roll or names.exact(text, [*saved, *context.game.rules.tables])):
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
    # This refuses a slip, and names what was meant.
    skill = context.game.checks.skill_name(seat.character, inline_requests.as_a_test(text).subject)
    return (
        f"It is neither dice nor on {seat.character.name}'s sheet. To test it all the same, write "
        f"[[skill {skill}]]. To keep it as text, put a backslash before it."
    )
