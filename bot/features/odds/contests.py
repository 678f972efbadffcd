"""The odds of an opposed test, and of a challenge."""

import asyncio
from fractions import Fraction
from itertools import cycle, islice

from bot.engine import knowledge, permissions
from bot.engine.call_records import Challenge
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.rolls import challenges, opposing
from rules import Check, Line, Refusal
from rules.basics import names
from rules.core.model import Character
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.game import deeds, effects
from rules.game.game import Game
from rules.play import contests


def _known_opponent(context: Context, seat: AnySeat) -> Character:
    character = knowledge.known(context, seat, in_private=True)
    if not knowledge.may_know(context, character):
        raise Refusal(f"{character.name} is hidden, so there are no odds against them.")
    return character


async def of_opposed(context: Context, character: Character, check: Check, against: str) -> Reply:
    """Tell in private how often a test would beat someone's, at each bet."""
    seat, skill = opposing.opponent(context, against)
    defender = _known_opponent(context, seat)
    defence = contests.check_against(check, skill)
    return await asyncio.to_thread(_opposed, context.game, character, check, defender, defence)


def _opposed(game: Game, character: Character, check: Check, defender: Character, defence: Check) -> Reply:
    deeds.oppose(game, character, check, defender, defence, trial_dice())  # It refuses what /roll would.
    theirs = contests.standings(game, defender, defence, reaction=True)
    by_bet = {}
    chart = []
    for bet, label in game.checks.bets(character, check).items():
        ours = contests.standings(game, character, game.checks.with_bet(check, bet), reaction=False)
        by_bet[bet] = contests.chance_to_beat(ours, theirs)
        chart.append((label, by_bet[bet]))
    lines = [Line(percent(chance), label) for label, chance in chart]
    lines.append(Line("", f"{defender.name} makes the usual bet, and wins a tie."))
    title = f"{character.name} beats {defender.name} {percent(by_bet[game.checks.bet_of(check)])} of the time"
    return Reply(Story(title, tuple(lines)), private=True, chart=tuple(chart))


async def of_open_challenge(context: Context, name: str, skills: str | None) -> Reply:
    """Tell in private the chance of winning a challenge from where it stands, perhaps with only some skills."""
    call = challenges.named(context, name)
    waiting = context.table.to_answer(call)
    if call.challenge is None or not waiting:
        raise Refusal(f"Nobody is able to go on with {call.subject} just now.")
    everyone = context.table.to_answer(call.but(challenge=call.challenge.but(gone=())))
    challenge = call.challenge
    if skills:
        challenge = challenge.but(skills=challenges.skills_named(context, skills, everyone))
    return await _of_challenge(context, f"{call.subject} is won", challenge, call.check, waiting, everyone)


async def of_planned_challenge(context: Context, terms: challenges.Terms) -> Reply:
    """Tell a GM in private the chance that a party would win a challenge on these terms."""
    permissions.require_gm(context, "plan a challenge")
    seats, challenge = challenges.planned(context, terms)
    return await _of_challenge(context, "The party wins", challenge, terms.check, seats, seats)


async def _of_challenge(
    context: Context, deed: str, challenge: Challenge, terms: Check, first: list[AnySeat], later: list[AnySeat]
) -> Reply:
    game = context.game
    seat = context.table.everyone.get(challenge.rival.who) if challenge.rival else None
    is_known = seat and (context.is_gm or seat.id in context.table.seats)
    rival = _known_opponent(context, seat) if seat and is_known and not game.down(seat.character) else None
    order = [*first, *islice(cycle(later), challenge.tries)][: challenge.tries - challenge.tried]
    rollers = [_known_opponent(context, seat) for seat in order]
    return await asyncio.to_thread(_challenge, game, deed, challenge, terms, rollers, rival)


def _challenge(
    game: Game, deed: str, challenge: Challenge, terms: Check, rollers: list[Character], rival: Character | None
) -> Reply:
    skills: dict[str, str] = {}
    ours: dict[str, contests.Measures] = {}
    theirs: dict[str, contests.Measures] = {}
    checks: dict[str, Check] = {}
    for character in rollers:
        if character.name in skills:
            continue
        ways = contests.ways_to_roll(game, character, challenge.skills, terms)
        skill = skills[character.name] = contests.best_way(game, character, ways)
        checks[character.name] = ways[skill]
        ours[character.name] = contests.measures(game, effects.after(character, "roll"), ways[skill])
        theirs[character.name] = _try_of_rival(game, challenge, rival, ways[skill])

    next_to_go, *others = rollers
    helped = contests.with_help(game, next_to_go, challenge.help)
    next_try = contests.measures(game, helped, checks[next_to_go.name])
    party = contests.Side(challenge.progress, [next_try, *(ours[character.name] for character in others)])
    other = None
    if challenge.rival:
        other = contests.Side(challenge.rival.progress, [theirs[character.name] for character in rollers])
    chance = contests.chance_of_winning(challenge.need, party, other)

    lines = [Line(name, skill) for name, skill in skills.items()]
    tries = names.counted(len(rollers), "try", "tries")
    lines.append(
        Line("", f"That is with {tries} taken in turn, those skills, the usual bets and no further help.")
    )
    if not challenge.skills:
        lines.append(Line("", "Those are their best. For the ones that would fit, list them in “skill”."))
    return Reply(Story(f"{deed} {percent(chance)} of the time", tuple(lines)), private=True)


def _try_of_rival(game: Game, challenge: Challenge, rival: Character | None, last: Check) -> contests.Measures:
    if rival is None or challenge.rival is None:
        return {0: Fraction(1)}
    return contests.measures(game, rival, contests.check_against(last, challenge.rival.skill))
