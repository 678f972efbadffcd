"""The odds of an opposed test, and of a challenge."""

import asyncio
from fractions import Fraction
from itertools import cycle, islice

from bot.engine import knowledge, permissions
from bot.engine.call_records import Challenge, Rival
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
    lines.append(Line("", f"{defender.name} makes the usual bet."))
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
    rival = _rival_who_rolls(context, challenge.rival) if challenge.rival else None
    order = [*first, *islice(cycle(later), challenge.tries)][: challenge.tries - challenge.tried]
    rollers = [_known_opponent(context, seat) for seat in order]
    return await asyncio.to_thread(_challenge, game, deed, challenge, terms, rollers, rival)


def _rival_who_rolls(context: Context, rival: Rival) -> Character | None:
    """Give the rival as the caller knows them, or None if they are out of the race."""
    # A GM who is planning can name one who is still offstage.
    seat = (
        context.table.everyone[rival.who]
        if rival.who in context.involved
        else context.table.seats.get(rival.who)
    )
    if seat is None:
        permissions.require_gm(context, "know the odds against a rival who has left")
        return None
    character = _known_opponent(context, seat)
    return None if context.game.down(character) else character


def _challenge(
    game: Game, deed: str, challenge: Challenge, terms: Check, rollers: list[Character], rival: Character | None
) -> Reply:
    skills: dict[str, str] = {}
    later: dict[str, contests.Measures] = {}  # Each one's tries, once any help that they have has been used.
    theirs: dict[str, contests.Measures] = {}
    tries = []
    for character in rollers:
        name = character.name
        if name in skills:
            tries.append(later[name])
            continue
        ways = contests.ways_to_roll(game, character, challenge.skills, terms)
        skills[name] = contests.best_way(game, character, ways)
        check = ways[skills[name]]
        helped = contests.with_help(game, character, 0 if tries else challenge.help)
        tries.append(contests.measures(game, helped, check))
        later[name] = contests.measures(game, effects.after(character, "roll"), check)
        theirs[name] = _try_of_rival(game, challenge, rival, check)

    party = contests.Side(challenge.progress, tries)
    other = None
    if challenge.rival:
        other = contests.Side(challenge.rival.progress, [theirs[character.name] for character in rollers])
    chance = contests.chance_of_winning(challenge.need, party, other)

    lines = [Line(name, skill) for name, skill in skills.items()]
    so_many = names.counted(len(rollers), "try", "tries")
    lines.append(
        Line("", f"That is with {so_many} taken in turn, those skills, the usual bets and no further help.")
    )
    if not challenge.skills:
        lines.append(Line("", "Those are their best. For the ones that would fit, list them in “skill”."))
    return Reply(Story(f"{deed} {percent(chance)} of the time", tuple(lines)), private=True)


def _try_of_rival(game: Game, challenge: Challenge, rival: Character | None, last: Check) -> contests.Measures:
    if rival is None or challenge.rival is None:
        return {0: Fraction(1)}
    return contests.measures(game, rival, contests.check_against(last, challenge.rival.skill))
