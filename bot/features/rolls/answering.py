"""Answering a GM's call, with its Roll button or with /roll."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine import involve, jobs, knowledge, permissions
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat, Call
from bot.engine.reply import Reply
from bot.engine.story import CallAnswer, Story
from bot.features.common import telling
from bot.features.rolls import blind_rolls, calls
from bot.features.rolls.calls import OfferBets
from rules import Check, Line, Refusal, Roll
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import TooManyWays
from rules.core.steps import total
from rules.dice.odds import percent
from rules.facts.events import Checked
from rules.play import stakes
from rules.wording import headlines


@dataclass(frozen=True)
class AnswerCall(ComponentAction):
    name = "answer"
    ends_its_panel = True
    call: int
    who: int
    bet: int


def _owed(context: Context, number: int) -> tuple[Call, list[AnySeat]]:
    """Give a call, and those who owe it a roll and are the caller's to roll for.

    Those whom the caller plays come first, and after that NPCs come before other people's characters.
    """
    call = context.table.calls.get(number)
    if call is None or call.closed or not knowledge.can_see(context, call.channel):
        raise Refusal("That call is over, so the button did nothing.")
    seats = [seat for seat in context.table.to_answer(call) if permissions.controls(context, seat)]
    if not seats:
        raise Refusal("This call isn't waiting for you: you have answered it, weren't asked, or can't act.")
    return call, sorted(seats, key=lambda seat: (not permissions.plays(context, seat), seat.owner is not None))


@handles(OfferBets, jobs.look)
async def _offer_bets(context: Context, press: OfferBets) -> Reply:
    call, seats = _owed(context, press.call)
    seat = seats[0]
    labels = context.game.checks.bets(seat.character, call.check)
    with suppress(TooManyWays):
        found = await asyncio.to_thread(
            stakes.of_each_bet, context.game, seat.character, call.check, reaction=True
        )
        for stake in found:
            labels[stake.bet] = f"{stake.label} · {percent(stake.chance)}"
    buttons = []
    for bet, label in labels.items():
        buttons.append(Button(label, AnswerCall(call.id, seat.id, bet), primary=bet == 0))
    terms = Line("Terms", calls.terms_of(call) or "as usual")
    title = f"{call.subject} for {seat.character.name}"
    if len(buttons) > 1:
        title += ": choose your bet"
    story = Story(title, (terms,))
    return Reply(story, private=True, buttons=tuple(buttons))


@handles(AnswerCall, jobs.play)
def _answer_call(context: Context, press: AnswerCall) -> Reply:
    call, seats = _owed(context, press.call)
    seat = involve.numbered(context, press.who)
    if seat not in seats:
        raise Refusal(f"{seat.character.name} has answered that call already.")
    if press.bet not in context.game.checks.bets(seat.character, call.check):
        raise Refusal(f"{seat.character.name} can no longer make that bet. Press Roll again.")
    return answer(context, call, seat, context.game.checks.with_bet(call.check, press.bet))


def answered_by(context: Context, seat: AnySeat, check: Check) -> Call | None:
    """Give the oldest call that this roll would answer, or None if it would answer none."""
    waiting = [call for call in calls.open_here(context) if seat in context.table.to_answer(call)]
    text = check.skill or check.stat
    if not waiting or text is None or parsing.integer(text) is not None:
        return None
    subjects = [call.subject for call in waiting]
    subject = names.exact(text, subjects)
    if not subject:
        skill = context.game.checks.skill_name(seat.character, text)
        subject = names.exact(skill, subjects)
    for call in waiting:
        if call.subject == subject:
            return call
    return None


def answer(
    context: Context,
    call: Call,
    seat: AnySeat,
    own: Check,
    *,
    hidden: bool = False,
    blind: bool = False,
    note: str = "",
) -> Reply:
    """Roll for a call, and note the answer in it. The bet is the player's own, and the terms are the call's."""
    context.game.accept(own)
    blind = blind or call.blind
    if blind:
        blind_rolls.require_possible(context, own)
        own = replace(own, blind=True)
    # The GM sets the terms. Any other option, such as a bet, is the player's own.
    asked = call.check
    check = replace(own, skill=asked.skill, stat=asked.stat, goal=asked.goal, modifier=asked.modifier)
    result = context.game.roll(seat.character, check, context.dice, reaction=True)
    hidden = hidden or call.hidden
    if hidden or blind or result.roll is None:
        outcome = "🎲 rolled"
    else:
        outcome = _outcome(result.roll)
    context.table.put_call(call.but(answers=call.answers | {seat.id: outcome}))

    story = telling.keep_and_tell(context, result, seat, note=note)
    how = "on the GM's terms"
    if terms := calls.terms_of(call):
        how += f": {terms}"
    (checked,) = (event for event in result.events if isinstance(event, Checked))
    answered = CallAnswer(call.id, seat.character.name, headlines.how_a_check_went(checked))
    story = replace(story, lines=(*story.lines, Line("Answers the call", how)), answers=(answered,))
    story = telling.crediting(context, seat, story)
    if blind:
        return blind_rolls.blinded(context, Reply(story), seat)
    if hidden:
        story = telling.hidden_roll(context, story, seat)
    return Reply(story)


def _outcome(roll: Roll) -> str:
    symbol = "✅" if roll.success else "❌"
    outcome = f"{symbol} {roll.outcome}"
    if roll.audience is Audience.EVERYONE:
        against = f" vs {total(roll.goal)}" if roll.goal else ""
        outcome += f" ({roll.total}{against})"
    return outcome
