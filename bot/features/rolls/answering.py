"""Answering a GM's call, with its Roll button or with /roll."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine import involve, jobs, knowledge, permissions
from bot.engine.call_records import Call
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles, handles_on_runner
from bot.engine.records import AnySeat
from bot.engine.reply import Answer, Reply
from bot.engine.runner import Runner
from bot.engine.story import CallAnswer, Story
from bot.features.common import prices, telling
from bot.features.rolls import blind_rolls, calls, notices, opposing, verdicts
from bot.features.rolls.notices import OfferBets
from rules import Check, Line, Refusal, Result, Roll
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import TooManyWays
from rules.core.model import Character
from rules.core.steps import total
from rules.dice.odds import percent
from rules.facts.events import Checked
from rules.game.game import Game
from rules.play import stakes
from rules.wording import headlines

_ROLLED = "🎲 rolled"


@dataclass(frozen=True)
class AnswerCall(ComponentAction):
    name = "answer"
    ends_its_panel = True
    call: int
    who: int
    bet: int
    price: str = prices.FREE  # A checksum of what the button showed.


def _owed(context: Context, number: int) -> tuple[Call, list[AnySeat]]:
    """Give a call, and those who owe it a roll and are the caller's to roll for."""
    call = context.table.calls.get(number)
    if call is None or call.closed or call.challenge or not knowledge.can_see(context, call.channel):
        raise Refusal("That call is over, so the button did nothing.")
    seats = theirs_first(context, context.table.to_answer(call))
    roller = context.table.seat(call.contest.who) if call.contest else None
    if roller and permissions.controls(context, roller) and notices.is_left_to_the_roller(context.table, call):
        seats = context.table.to_answer(call)
    if not seats:
        raise Refusal("This call isn't waiting for you: you have answered it, weren't asked, or can't act.")
    return call, seats


def theirs_first(context: Context, seats: list[AnySeat]) -> list[AnySeat]:
    """Keep those whom the caller controls: first any whom they play, then NPCs, then other people's."""
    controlled = [seat for seat in seats if permissions.controls(context, seat)]
    return sorted(controlled, key=lambda seat: (not permissions.plays(context, seat), seat.owner is not None))


async def labelled_bets(game: Game, character: Character, check: Check) -> dict[int, str]:
    """Give the bets on a test that takes no action, each with its chance if that can be worked out.

    An only one is no bet to the player, so it is just called Roll.
    """
    labels = game.checks.bets(character, check)
    is_no_choice = len(labels) == 1
    if is_no_choice:
        labels = dict.fromkeys(labels, "Roll")
    with suppress(TooManyWays):
        for stake in await asyncio.to_thread(stakes.of_each_bet, game, character, check, reaction=True):
            label = "Roll" if is_no_choice else stake.label
            labels[stake.bet] = f"{label} · {percent(stake.chance)}"
    return labels


@handles_on_runner(OfferBets)
async def _roll_or_offer_bets(runner: Runner, caller: Caller, press: OfferBets) -> Answer:
    only_answer = await runner.read(caller, lambda context: _only_answer(context, press))
    if only_answer:
        return await runner.play(caller, lambda context: _answer_with_bet(context, only_answer))
    return await runner.look(caller, lambda context: _offer_bets(context, press))


def _only_answer(context: Context, press: OfferBets) -> AnswerCall | None:
    """Give the answer that a press on a call's Roll means, if its presser has nothing to choose."""
    call, seats = _owed(context, press.call)
    if press.who is not None or len(seats) > 1:
        return None
    (seat,) = seats
    # A slip of the thumb mustn't take another player's roll from them.
    if seat.owner is not None and not permissions.plays(context, seat):
        return None
    bets = list(context.game.checks.bets(seat.character, call.check))
    if len(bets) > 1:
        return None
    return AnswerCall(call.id, seat.id, bets[0], prices.of_bet(context.game, bets[0]))


async def _offer_bets(context: Context, press: OfferBets) -> Reply:
    call, seats = _owed(context, press.call)
    seat = next((seat for seat in seats if seat.id == press.who), seats[0])
    labels = await labelled_bets(context.game, seat.character, call.check)
    terms = Line("Terms", notices.terms_of(call) or "as usual")
    if call.contest:
        labels, terms = opposing.bets_to_hold(context, call.contest, seat, call.check)
    buttons = []
    for bet, label in labels.items():
        action = AnswerCall(call.id, seat.id, bet, prices.of_bet(context.game, bet))
        buttons.append(Button(label, action, primary=bet == 0))
    title = f"{call.subject} for {seat.character.name}"
    if len(buttons) > 1:
        title += ": choose your bet"
    if len(seats) > 1:
        other = after(seat, seats)
        buttons.append(Button(f"For {other.character.name} instead", OfferBets(call.id, other.id)))
    story = Story(title, (terms,))
    return Reply(story, private=True, buttons=tuple(buttons), in_place=press.who is not None)


def after(seat: AnySeat, seats: list[AnySeat]) -> AnySeat:
    """Give the next of these, going round to the first."""
    return seats[(seats.index(seat) + 1) % len(seats)]


@handles(AnswerCall, jobs.play)
def _answer_call(context: Context, press: AnswerCall) -> Reply:
    return _answer_with_bet(context, press)


def _answer_with_bet(context: Context, press: AnswerCall) -> Reply:
    call, seats = _owed(context, press.call)
    seat = involve.numbered(context, press.who)
    if seat not in seats:
        raise Refusal(f"{seat.character.name} has answered that call already.")
    prices.require_bet_as_shown(press.price, context.game, press.bet)
    is_only_the_usual = not permissions.controls(context, seat)
    if press.bet not in context.game.checks.bets(seat.character, call.check) or (
        press.bet and is_only_the_usual
    ):
        raise Refusal(f"{seat.character.name} can no longer make that bet. Press Roll again.")
    return answer(context, call, seat, context.game.checks.with_bet(call.check, press.bet))


def answered_by(context: Context, seat: AnySeat, check: Check) -> Call | None:
    """Give the oldest call that this roll would answer, or None if it would answer none."""
    waiting = [call for call in calls.open_here(context) if seat in context.table.to_answer(call)]
    waiting = [call for call in waiting if call.challenge is None]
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
    if call.contest and (hidden or blind):
        raise Refusal("That would answer a roll that was made against them in the open, so it can't be secret.")
    blind = blind or call.blind
    if blind:
        blind_rolls.require_possible(context, own)
        own = replace(own, blind=True)
    # The GM sets the terms. Any other option, such as a bet, is the player's own.
    asked = call.check
    check = replace(own, skill=asked.skill, stat=asked.stat, goal=asked.goal, modifier=asked.modifier)
    hidden = hidden or call.hidden
    if call.contest:
        result, story = opposing.finish(context, call.contest, seat, check, note)
        outcome = "❌ loses" if result.success else "✅ holds"
        how_it_went = "loses" if result.success else "holds"
        if (own.stat, own.goal, own.modifier) not in {
            (None, None, None),
            (asked.stat, asked.goal, asked.modifier),
        }:
            left_out = Line("Answers a roll against them", "on its terms, so only their bet counts")
            story = replace(story, lines=(*story.lines, left_out))
    else:
        result = context.game.roll(seat.character, check, context.dice, reaction=True)
        story = telling.keep_and_tell(context, result, seat, note=note)
        story = replace(story, lines=(*story.lines, _on_the_gms_terms(call)))
        outcome = outcome_of(result.roll) if result.roll else _ROLLED
        how_it_went = how_a_test_went(result)

    is_secret = hidden or blind
    call = call.but(answers=call.answers | {seat.id: _ROLLED if is_secret else outcome})
    if call.need:
        has_a_secret = call.has_a_secret_answer or is_secret
        call = call.but(successes=call.successes + result.success, has_a_secret_answer=has_a_secret)
    context.table.put_call(call)
    verdict = verdicts.unveiled(context.table, call) if call.blind else verdicts.of(context.table, call)
    if verdict and not verdicts.is_secret(call):
        story = replace(story, title=f"{story.title}. {verdict[0].label}")
    answered = CallAnswer(call.id, seat.character.name, how_it_went)
    story = replace(story, lines=(*story.lines, *verdict), answers=(answered,))
    if permissions.controls(context, seat):
        story = telling.crediting(context, seat, story)
    if blind:
        return blind_rolls.blinded(context, Reply(story), seat)
    if hidden:
        story = telling.hidden_roll(context, story, seat)
    return Reply(story)


def _on_the_gms_terms(call: Call) -> Line:
    how = "on the GM's terms"
    if terms := notices.terms_of(call):
        how += f": {terms}"
    return Line("Answers the call", how)


def how_a_test_went(result: Result[Character]) -> str:
    """Give a test's headline without the roller's name."""
    (checked,) = (event for event in result.events if isinstance(event, Checked))
    return headlines.how_a_check_went(checked)


def outcome_of(roll: Roll) -> str:
    """Sum up a roll for a call's message."""
    symbol = "✅" if roll.success else "❌"
    outcome = f"{symbol} {roll.outcome}"
    if roll.audience is Audience.EVERYONE:
        against = f" vs {total(roll.goal)}" if roll.goal else ""
        outcome += f" ({roll.total}{against})"
    return outcome
