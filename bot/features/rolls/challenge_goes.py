"""A go at a challenge: choosing a skill and a bet, and then rolling or helping."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from zlib import crc32

from bot.engine import involve, jobs, knowledge
from bot.engine.call_records import Call, Challenge
from bot.engine.components import MOST_CHOICES, Button, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import CallAnswer, Passage, Story
from bot.features.common import groups, prices, telling
from bot.features.fights import prompts
from bot.features.rolls import answering, calls, notices
from bot.features.rolls.notices import OfferSkills
from rules import Check, Line, Refusal, Result
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.basics.errors import TooManyWays
from rules.core.model import Character
from rules.core.steps import tone_of
from rules.dice.odds import percent
from rules.facts.details import Side
from rules.game.game import Game
from rules.play import contests, stakes
from rules.sheets.renaming import Renames
from rules.wording import lines as wording


@dataclass(frozen=True)
class ChooseSkill(ComponentAction):
    """It offers the bets on a skill, which its menu gives as a checksum."""

    name = "challengeskill"
    call: int
    who: int
    to_help: bool
    chosen: tuple[str, ...] = entered(())


@dataclass(frozen=True)
class TakeAGo(ComponentAction):
    name = "challengego"
    ends_its_panel = True
    call: int
    who: int
    to_help: bool
    goes: int  # How many they had had when it was offered.
    skill: int  # A checksum of its name, which may not fit in an id.
    bet: int
    price: str = prices.FREE  # A checksum of what the button showed.


@dataclass(frozen=True)
class _Go:
    """It is one character's chance to roll or to help."""

    call: Call
    challenge: Challenge
    seat: AnySeat
    to_help: bool

    @property
    def bonus(self) -> int:
        return 0 if self.to_help else self.challenge.help


def _checksum(skill: str) -> int:
    return crc32(skill.encode())


def _in_a_sentence(skill: str) -> str:
    check = contests.check_of(skill, Check())
    return f"{check.skill} ({check.stat})" if check.stat else skill


def _go(context: Context, number: int, who: int | None, *, to_help: bool) -> _Go:
    """Give the go that a press is for, or refuse it with whom the challenge is waiting for."""
    table = context.table
    call = table.calls.get(number)
    if call is None or call.challenge is None or call.closed or not knowledge.can_see(context, call.channel):
        raise Refusal("That challenge is over, so the button did nothing.")
    waiting = table.to_answer(call)
    theirs = [seat for seat in answering.theirs_first(context, waiting) if who in {None, seat.id}]
    if not theirs:
        raise Refusal(
            f"It isn't your go. {call.subject} waits for {groups.listing(waiting) or 'nobody who is here'}."
        )
    if to_help and len(waiting) == 1:
        raise Refusal("Everyone else has had their go, so there is nobody to help. Press Roll.")
    if to_help and call.challenge.help >= context.game.rules.rulings.most_help:
        raise Refusal("The next try has all the help that one roll can have. Press Roll.")
    return _Go(call, call.challenge, theirs[0], to_help)


def _ways(context: Context, go: _Go) -> dict[str, Check]:
    known = knowledge.known(context, go.seat)
    return contests.ways_to_roll(context.game, known, go.challenge.skills, go.call.check)


def _way_chosen(context: Context, go: _Go, checksum: int | str) -> tuple[str, Check]:
    ways = _ways(context, go)
    for skill, check in ways.items():
        if str(_checksum(skill)) == str(checksum):
            return skill, check
    for was, now in context.game.rules.renamed.items():
        as_they_were = map(Renames({now: was}).in_words, ways)
        if any(str(_checksum(skill)) == str(checksum) for skill in as_they_were):
            raise Refusal(
                f"The rules have changed, and {was} is called {now} now. Press Roll on the challenge again."
            )
    raise Refusal(f"{go.seat.character.name} can no longer roll that. Press Roll on the challenge again.")


def _skill_choices(game: Game, character: Character, ways: dict[str, Check]) -> tuple[Choice, ...]:
    """Offer the likeliest skills first, each with its chance at the usual bet."""
    chances: dict[str, Fraction] = {}
    for skill, check in ways.items():
        with suppress(TooManyWays):
            chances[skill], _ = stakes.chance_of_success(game, character, check, reaction=True)
    offers = []
    for skill in sorted(ways, key=lambda skill: -chances.get(skill, 0))[:MOST_CHOICES]:
        label = choices.explained(skill, percent(chances[skill])).label if skill in chances else skill
        offers.append(Choice(str(_checksum(skill)), label))
    return tuple(offers)


@handles(OfferSkills, jobs.look)
async def _offer_skills(context: Context, press: OfferSkills) -> Reply:
    panel = await _panel(context, _go(context, press.call, press.who, to_help=press.to_help), chosen=None)
    return replace(panel, in_place=press.who is not None)


@handles(ChooseSkill, jobs.look)
async def _choose_skill(context: Context, press: ChooseSkill) -> Reply:
    go = _go(context, press.call, press.who, to_help=press.to_help)
    panel = await _panel(context, go, chosen=next(iter(press.chosen), None))
    return replace(panel, in_place=True)


async def _panel(context: Context, go: _Go, chosen: str | None) -> Reply:
    """Give the menu of skills, and the bets once one of them is chosen. An only one is chosen already."""
    game, call, seat = context.game, go.call, go.seat
    character = contests.with_help(game, seat.character, go.bonus)
    offers = await asyncio.to_thread(_skill_choices, game, character, _ways(context, go))
    if not offers:
        raise Refusal(f"{character.name} has no skill that can be rolled for that.")
    if len(offers) == 1:
        chosen = offers[0].value

    deed = "helps" if go.to_help else "tries"
    advice = "Choose the skill that fits what you do."
    buttons = []
    if chosen:
        skill, check = _way_chosen(context, go, chosen)
        deed += f" with {_in_a_sentence(skill)}"
        bets = await answering.labelled_bets(game, character, check)
        advice = "Press a bet to roll." if len(bets) > 1 else "Press Roll."
        goes = go.challenge.goes.get(seat.id, 0)
        for bet, label in bets.items():
            price = prices.of_bet(game, bet)
            action = TakeAGo(call.id, seat.id, go.to_help, goes, _checksum(skill), bet, price)
            buttons.append(Button(label, action, primary=bet == 0))
    theirs = answering.theirs_first(context, context.table.to_answer(call))
    if len(theirs) > 1:
        following = answering.after(seat, theirs)
        buttons.append(
            Button(f"For {following.character.name} instead", OfferSkills(call.id, go.to_help, following.id))
        )
    if go.to_help:
        advice += " Helping takes your go and no try, and a success adds to the next try."

    options = Options("Skill", offers, chosen=(chosen,) if chosen else ())
    menu = Menu(options, ChooseSkill(call.id, seat.id, go.to_help))
    lines = (*notices.clocks(context.table, go.challenge), Line("", advice))
    story = Story(f"{call.subject}: {character.name} {deed}", lines)
    return Reply(story, private=True, menus=(menu,), buttons=tuple(buttons))


@handles(TakeAGo, jobs.play)
def _take_a_go(context: Context, press: TakeAGo) -> Reply:
    game = context.game
    go = _go(context, press.call, press.who, to_help=press.to_help)
    seat = involve.seat(context, go.seat)
    if press.goes != go.challenge.goes.get(seat.id, 0):
        raise Refusal(
            f"{seat.character.name} has had that go, so the button did nothing. Press Roll for another."
        )
    skill, check = _way_chosen(context, go, press.skill)
    prices.require_bet_as_shown(press.price, game, press.bet)
    if press.bet not in game.checks.bets(seat.character, check):
        raise Refusal(f"{seat.character.name} can no longer make that bet. Press Roll on the challenge again.")

    skill = _in_a_sentence(skill)
    check = game.checks.with_bet(check, press.bet)
    result = contests.roll_with_help(game, seat.character, check, go.bonus, context.dice)
    story = telling.keep_and_tell(context, result, seat)
    challenge = go.challenge.after_a_go(seat.id)
    if go.to_help:
        challenge = challenge.but(help=contests.with_more_help(game, challenge.help, result))
        gain = challenge.help - go.challenge.help
        deed = f"helps with {skill}" if gain else f"is no help with {skill}"
    else:
        gain = contests.measure_of(game, result)
        challenge = challenge.but(progress=challenge.progress + gain, tried=challenge.tried + 1, help=0)
        deed = f"adds {gain} with {skill}" if gain else f"fails at {skill}"
        if challenge.progress < challenge.need:
            challenge, story = _with_the_rivals_try(context, challenge, check, story)
    return _reply(context, go, challenge, story, deed, result)


def _with_the_rivals_try(
    context: Context, challenge: Challenge, last: Check, story: Story
) -> tuple[Challenge, Story]:
    """Roll for any rival who is still here and able."""
    game, rival = context.game, challenge.rival
    seat = context.table.seats.get(rival.who) if rival else None
    if rival is None or seat is None or game.down(seat.character):
        return challenge, story
    check = contests.check_against(last, rival.skill)
    result = game.roll(seat.character, check, context.dice, reaction=True)
    told = telling.keep_and_tell(context, result, seat)
    lines = (*story.lines, *wording.steps([Side(seat.character.who, result.facts)]))
    rival = rival.but(progress=rival.progress + contests.measure_of(game, result))
    story = replace(story, lines=lines, states=story.states + told.states, about=story.about + told.about)
    return challenge.but(rival=rival), story


def _reply(
    context: Context, go: _Go, challenge: Challenge, story: Story, deed: str, result: Result[Character]
) -> Reply:
    """Keep the challenge as it now is, and tell of the go. Once everyone has had one, all are pinged again."""
    table, seat = context.table, go.seat
    was_the_last = len(table.to_answer(go.call)) == 1
    answer = f"{'✅' if result.success else '❌'} {deed}"
    call = go.call.but(
        challenge=challenge, answers=go.call.answers | {seat.id: answer}, closed=challenge.is_over
    )
    table.put_call(call)

    lines: list[Passage] = [*story.lines, *notices.clocks(table, challenge)]
    title, tone = f"{call.subject}: {seat.character.name} {deed}", story.tone
    if challenge.is_over:
        title, tone = f"{title}, and it is {notices.standing_of(call, challenge)}", tone_of(challenge.is_won)
    elif waiting := table.to_answer(call):
        lines.append(Line("To go", names.listing(telling.names_of(waiting)), about=telling.names_of(waiting)))
        lines += notices.why_hopeless(table, call)
    else:
        lines += notices.why_paused(table, call)
    answered = CallAnswer(call.id, seat.character.name, deed)
    story = replace(story, title=title, lines=tuple(lines), tone=tone, answers=(answered,))

    ping: tuple[int, ...] = ()
    if was_the_last:
        players = table.players_at(call.channel).people(calls.expected(table, call))
        ping = prompts.to_tell(table, call.channel, players)
    others = tuple(person for person in ping if person != context.caller.user)
    return Reply(
        telling.crediting(context, seat, story), buttons=notices.roll_buttons(table, call), ping=others
    )
