"""Tests against someone, who may want to choose a bet of their own first."""

from contextlib import suppress
from dataclasses import replace

from bot.engine import involve, knowledge, lookup, permissions
from bot.engine.call_records import Casting, Contest
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import telling
from bot.features.fights import turns
from bot.features.rolls import calls, notices
from rules import Check, Line, Refusal, Result, Roll
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import TooManyWays
from rules.core.model import Character, Homebrew
from rules.core.requests import Use
from rules.core.steps import Mark, Step, named
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.facts.details import Side
from rules.game import deeds
from rules.play import contests, using
from rules.sheets import ability_text
from rules.wording import lines as wording


def opponent(context: Context, text: str) -> tuple[AnySeat, str]:
    """Read “Name” or “Name: skill”, and give the opponent and their skill, which may be empty."""
    name, colon, skill = text.rpartition(":")
    if not colon or lookup.named(context, text):
        return involve.anyone(context, text), ""
    return involve.anyone(context, name.strip()), skill.strip()


def oppose(context: Context, seat: AnySeat, check: Check, against: str, note: str, *, is_secret: bool) -> Reply:
    """Roll against someone. If their player wants a bet of their own, the result waits for that."""
    game = context.game
    defender, skill = opponent(context, against)
    defence = contests.check_against(check, skill)
    if is_secret or not wants_a_bet(context, defender, defence):
        result = deeds.oppose(game, seat.character, check, defender.character, defence, context.dice)
        return turns.reply_to_deed(
            context, [seat], telling.keep_and_tell(context, result, defender, seat, note)
        )

    deeds.oppose(game, seat.character, check, defender.character, defence, trial_dice())  # It refuses now.
    _require_none_waiting(context, seat, defender)
    holds = _chances_to_hold(context, seat, check, defender, defence)
    first = game.roll(seat.character, check, context.dice)
    if first.is_lost:
        return turns.reply_to_deed(context, [seat], telling.keep_and_tell(context, first, seat, note=note))
    context.table.put(seat, first.character)
    title = f"{seat.character.name} rolls against {defender.character.name}"
    contest = _contest(seat, first).but(holds=holds)
    return _await_the_defender(context, seat, contest, defender, defence, Story(title, note=note))


def await_resistance(
    context: Context, user: AnySeat, target: AnySeat, attempt: using.Attempt, request: Use, note: str
) -> Reply:
    """Keep what a power or an item has cost, and leave the rest until its target has chosen a bet."""
    ability, paid = attempt.ability, attempt.paid or attempt.test
    told = telling.keep_and_tell(context, paid, user, note=note)
    title = f"{user.character.name} uses {ability.name} on {target.character.name}"
    casting = Casting(gear=Homebrew(kind=ability.kind, name=ability.name, stats=str(ability)), request=request)
    contest = _contest(user, attempt.test).but(casting=casting)
    defence = Check(skill=ability.resist)
    return _await_the_defender(context, user, contest, target, defence, replace(told, title=title))


def _contest(seat: AnySeat, first: Result[Character]) -> Contest:
    _, *steps = wording.steps([Side(first.character.who, first.facts)])
    return Contest(who=seat.id, success=first.success, standing=first.standing, steps=tuple(steps))


def _chances_to_hold(
    context: Context, seat: AnySeat, check: Check, defender: AnySeat, defence: Check
) -> dict[int, str]:
    """Give the defender's chance at each bet. There are none against a hidden NPC, or for too many dice."""
    game, found = context.game, {}
    if not seat.character.hidden:
        with suppress(TooManyWays):
            theirs = contests.standings(game, knowledge.known(context, seat), check, reaction=False)
            for bet in game.checks.bets(defender.character, defence):
                ours = contests.standings(
                    game, defender.character, game.checks.with_bet(defence, bet), reaction=True
                )
                found[bet] = percent(1 - contests.chance_to_beat(theirs, ours))
    return found


def bets_to_hold(
    context: Context, contest: Contest, defender: AnySeat, defence: Check
) -> tuple[dict[int, str], Line]:
    """Give the defender's bets, with a line on what they are for. Anyone else can make only the usual one."""
    labels = {}
    for bet, label in context.game.checks.bets(defender.character, defence).items():
        if bet == 0 or permissions.controls(context, defender):
            labels[bet] = f"{label} · {contest.holds[bet]}" if bet in contest.holds else label
    advice = "If both succeed, the better success wins."
    if contest.casting:
        advice = f"This resists {contest.casting.gear.name}, whose roll has succeeded. The better success wins."
    if contest.holds:
        advice += " Each bet shows the chance of holding out."
    return labels, Line("", advice)


def wants_a_bet(context: Context, defender: AnySeat, defence: Check) -> bool:
    """Say whether their player has asked to choose, has a choice, and can be asked without telling a secret."""
    table = context.table
    if not (defender.own_bet and defender.owner) or permissions.plays(context, defender):
        return False
    if context.involved or not calls.is_seen_here(context, defender):
        return False
    if table.players_at(context.caller.channel).is_unattended(defender):
        return False
    subject = defence.skill or defence.stat
    if subject is None or parsing.integer(subject) is not None:
        return False
    return len(context.game.checks.bets(defender.character, defence)) > 1 and calls.make_room(context)


def _require_none_waiting(context: Context, seat: AnySeat, defender: AnySeat) -> None:
    for call in calls.open_here(context):
        if call.contest and call.contest.who == seat.id and defender in context.table.to_answer(call):
            roller, other = seat.character.name, defender.character.name
            raise Refusal(f"{other} has yet to answer {roller}'s last roll. A GM can press Roll for them.")


def _await_the_defender(
    context: Context, seat: AnySeat, contest: Contest, defender: AnySeat, defence: Check, story: Story
) -> Reply:
    table = context.table
    subject = context.game.checks.skill_name(defender.character, defence.skill or defence.stat or "")
    call = calls.begin(context, defence, subject, [defender]).but(contest=contest)
    table.put_call(call)

    waiting = named(defender.character, f"chooses a bet for {subject}. The first roll is sealed until then")
    story = replace(
        story,
        lines=(replace(waiting, mark=Mark.PENDING), *story.lines),
        appendix=tuple(map(_sealed, contest.steps)),
        about=telling.names_of([seat, defender]),
        call=call.id,
    )
    reply = turns.reply_to_deed(context, [seat], story)
    context.invite_players_of([defender])
    ping = table.players_at(call.channel).to_ping([defender])
    buttons = (*notices.roll_buttons(table, call), *reply.buttons)
    return replace(reply, buttons=buttons, ping=tuple(dict.fromkeys([*ping, *reply.ping])))


def let_lapse(context: Context, reply: Reply) -> Reply:
    """Close each waiting contest that a command has overtaken, or it could be answered weeks later."""
    table = context.table
    for call in table.calls.values():
        if call.contest is None or call.closed or call.answers:
            continue
        roller = table.seat(call.contest.who)
        is_over = roller is None or roller.character.state.dead or not table.to_answer(call)
        defender = call.who[0]
        if is_over or table.calendar.hour_of(defender) > table.before.calendar.hour_of(defender):
            table.put_call(call.but(closed=True))
    return reply


def _sealed(step: Step) -> Step:
    """Give a step of which players can read nothing, not even its verdict."""
    if isinstance(step, Roll):
        remark = names.joined(step.outcome, step.remark)
        return replace(step, audience=Audience.GMS, outcome="", remark=remark, is_a_blunder=False)
    return replace(step, audience=Audience.GMS, cover=None)


def finish(
    context: Context, contest: Contest, defender: AnySeat, defence: Check, note: str
) -> tuple[Result[Character], Story]:
    """Make the defender's roll, and tell both."""
    seat = context.table.seat(contest.who)
    if seat is None:
        raise Refusal("Whoever made that roll is no longer at this table.")
    roller = involve.seat(context, seat).character
    first = Result((roller,), success=contest.success, standing=contest.standing)
    if casting := contest.casting:
        attempt = using.Attempt(ability_text.of(casting.gear), first, Result((roller,)))
        result = using.reach(context.game, attempt, defender.character, casting.request, defence, context.dice)
    else:
        result = deeds.resist(context.game, first, defender.character, defence, context.dice)
    story = telling.keep_and_tell(context, result, defender, seat, note)
    # They may have been renamed since.
    unsealed = [replace(step, about=(roller.name,)) for step in contest.steps]
    labels = [line.label if isinstance(line, Line) and not line.text else "" for line in story.lines]
    after_the_heading = labels.index(roller.name) + 1
    lines = (*story.lines[:after_the_heading], *unsealed, *story.lines[after_the_heading:])
    return result, replace(story, lines=lines)
