"""The odds of a test or an attack, worked out by the rules that would play it."""

import asyncio
from collections import defaultdict
from dataclasses import fields
from fractions import Fraction
from typing import Any, TypeVar

from bot.engine import involve, knowledge, permissions
from bot.engine.context import Context
from bot.engine.records import PARTY
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.abilities import command as abilities
from bot.features.attacks import areas, strikes
from bot.features.odds import contests, forecast
from bot.features.rolls import checks
from bot.features.rolls.challenges import Terms
from rules import Attack, Check, Dice, Line, Refusal, chances
from rules.core.ground import Ground, in_metres
from rules.core.model import Character
from rules.core.requests import Bettable, Use
from rules.dice.odds import MOST_BRANCHES, percent
from rules.facts.metered import HitBack
from rules.game import moves, reaching
from rules.game.game import Game
from rules.play import samples, stakes, tactics

R = TypeVar("R", Attack, Check, Use)


def at_next_roll(game: Game, character: Character, request: Bettable) -> tuple[Character, list[Line]]:
    """Give the character as they will be when they can next make this roll, and any note on when that is."""
    if isinstance(request, Attack):
        character = game.attacks.armed(character, request)
    ready = game.turns.ready(character)
    try:
        stakes.chance_of_success(game, ready, request)
    except Refusal:
        ready = game.turns.ready(game.turns.between_fights(character))
        return ready, [Line("", "These odds are for next round.")]
    if ready != character:
        return ready, [Line("", "These odds are for after the lost action.")]
    return ready, []


def within_reach(
    game: Game, attacker: Character, target: Character, attack: Attack
) -> tuple[Character, list[Line]]:
    """Give the attacker where they can make a melee attack from, and a note on that or on the range."""
    metres = reaching.metres_between(attacker, target)
    if metres is None:
        return attacker, []
    if metres and game.attacks.arm(attacker, attack).reach == "melee":
        note = f"{target.name} is {in_metres(metres)} away. These odds are for after closing in"
        closer, is_later = tactics.beside_the_target(game, attacker, target, attack)
        return closer, [Line("", f"{note}, in a later turn." if is_later else f"{note}.")]
    return attacker, strikes.range_lines(game, attacker, target, attack)


def request_for(game: Game, options: dict[str, Any], *, attack: bool) -> Bettable:
    """Make an attack or a test of a command's options. Refuse any that it or the game doesn't take."""
    if attack:
        return _request(game, Attack, options, "an attack")
    return _request(game, Check, options, "a test")


def _request(game: Game, kind: type[R], options: dict[str, Any], what: str) -> R:
    """Make one kind of request. /odds takes the options of every kind, and one roll can't use them all."""
    given = _given(options)
    taken = {field.name for field in fields(kind)}
    strays = sorted(given.keys() - taken)
    if strays:
        raise _stray_option(strays[0], what)
    request = kind(**given)
    game.accept(request)
    return request


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _refuse_any(options: dict[str, Any], what: str) -> None:
    if strays := list(_given(options)):
        raise _stray_option(strays[0], what)


def _stray_option(name: str, what: str) -> Refusal:
    return Refusal(f"“{name}” doesn't go with {what}. Ask about one at a time.")


async def odds(
    context: Context,
    /,
    target: str | None,
    character: str | None,
    encounter: str | None = None,
    use: str | None = None,
    distance: int | None = None,
    against: str | None = None,
    challenge: str | None = None,
    need: int | None = None,
    tries: int | None = None,
    **options: Any,
) -> Reply:
    """Tell in private the odds of a challenge, an encounter, a power or item, an attack or a test."""
    of_a_fight = {"target": target, "encounter": encounter, "use": use, "distance": distance}
    if challenge:
        skills = options.pop("skill")
        _refuse_any(
            {**of_a_fight, "against": against, "need": need, "tries": tries, **options}, "an open challenge"
        )
        return await contests.of_open_challenge(context, challenge, skills)
    if need is not None or tries is not None:
        skills, goal, modifier = options.pop("skill"), options.pop("goal"), options.pop("modifier")
        _refuse_any(of_a_fight | options, "a challenge")
        terms = Terms(
            need=need, tries=tries, against=against, skills=skills, goal=goal, modifier=modifier, who=character
        )
        return await contests.of_planned_challenge(context, terms)
    if against:
        _refuse_any(of_a_fight, "an opposed test")
        check = _request(context.game, Check, options, "an opposed test")
        known = knowledge.known(context, involve.doer(context, character), in_private=True)
        ready, _ = await asyncio.to_thread(at_next_roll, context.game, known, check)
        return await contests.of_opposed(context, ready, check, against)
    if encounter:
        permissions.require_gm(context, "forecast an encounter")
        _refuse_any({"target": target, "use": use, **options}, "an encounter")
        return await forecast.forecast(context, encounter, character, distance)
    if distance is not None:
        raise Refusal("“distance” goes with an encounter. For one attack, give a target or a range.")

    game = context.game
    victim = _known_target(context, target, character) if target else None
    if use:
        seat = involve.doer(context, character)
        user = knowledge.known(context, seat, in_private=True)
        wanted = _request(game, Use, {"name": use, **options}, "a power or item")
        return await asyncio.to_thread(abilities.report, game, user, victim or user, wanted)

    is_a_test = victim is None and (options["skill"] or options["stat"])
    request = request_for(game, options, attack=not is_a_test)
    roller = _known_roller(context, character, request)
    if victim and isinstance(request, Attack):
        roller = _where_they_would_come_on(context, character, roller, victim, request)
    return await asyncio.to_thread(report, game, roller, request, victim)


def _known_target(context: Context, name: str, roller: str | None) -> Character:
    """Give the target as the caller knows them. Refuse a hidden one. A place means its first enemy."""
    if there := areas.at_place_named(context, name):
        own_side = involve.doer(context, roller).side
        seat = max(there, key=lambda seat: seat.side != own_side)
    else:
        seat = involve.anyone(context, name)
    target = knowledge.known(context, seat, in_private=True)
    if not knowledge.may_know(context, target):
        raise Refusal(f"{target.name} is hidden, so there are no odds against them. Leave the target out.")
    return target


def _where_they_would_come_on(
    context: Context, name: str | None, attacker: Character, target: Character, attack: Attack
) -> Character:
    """Give an attacker who isn't known here where they would strike from, if there is ground."""
    seat, position = involve.doer(context, name), target.position
    if seat.id in context.table.seats or position is None:
        return attacker
    start = Ground(landmarks=position.landmarks).start_of(is_of_the_party=seat.side == PARTY)
    attacker = attacker.but(position=position.at(start))
    return reaching.near_enough(
        attacker, target, lambda one: reaching.reaches(context.game, one, target, attack)
    )


def _known_roller(context: Context, name: str | None, request: Bettable) -> Character:
    """Give who would roll, as the caller knows them. A test that needs nobody gets a blank character."""
    if isinstance(request, Check):
        seat = checks.roller(context, name, request)
    else:
        seat = involve.doer(context, name)
    if seat is None:
        return context.game.create(context.caller.name)
    return knowledge.known(context, seat, in_private=True)


def report(game: Game, character: Character, request: Bettable, target: Character | None) -> Reply:
    """Tell a roll's odds in private: of each ending for an attack on a target, and otherwise at each bet."""
    character, notes = at_next_roll(game, character, request)
    if target and isinstance(request, Attack) and character.position:
        character, of_the_ground = within_reach(game, character, target, request)
        notes = of_the_ground + notes
    chance, roll = stakes.chance_of_success(game, character, request, target)
    if target and isinstance(request, Attack):
        is_by_bet = False
        chart, hit_back = _endings(game, character, target, request)
        if hit_back:
            notes.append(Line(percent(hit_back), f"{character.name} is hit back"))
        deed = (
            f"succeeds with {moves.find(game, request.move).name} on {target.name}"
            if request.move
            else f"hits {target.name}"
        )
        notes.append(Line("", "Each attack is counted once, under the worst that it leaves the target."))
    else:
        chart = [(stake.label, stake.chance) for stake in stakes.of_each_bet(game, character, request)]
        is_by_bet = len(chart) > 1
        if isinstance(request, Check) and game.rules.is_all_its_own:
            is_by_bet = False
            notes += [Line("With a boost", f"{label}: {percent(share)}") for label, share in chart[1:]]
            chart = list(samples.of_outcomes(game, character, request).items())
        deed = "succeeds" if isinstance(request, Check) else "hits an ordinary target"

    title = f"{character.name} {deed} {percent(chance)} of the time"
    if isinstance(request, Attack):
        subject = strikes.means_of(game, character, request)
    else:
        subject = "Roll"
    lines = [Line(subject, roll.terms_summed)]
    if is_by_bet:
        lines.append(Line("With each bet"))
    for label, share in chart:
        lines.append(Line(percent(share), label))
    lines += notes
    return Reply(Story(title, tuple(lines)), private=True, chart=tuple(chart))


def _endings(
    game: Game, attacker: Character, target: Character, attack: Attack
) -> tuple[list[tuple[str, Fraction]], Fraction]:
    """List each ending of an attack with its chance, mildest first, and give the chance of being hit back."""

    def play(dice: Dice) -> tuple[str, bool]:
        result = game.attack(attacker, target, attack, dice)
        return result.ending, any(isinstance(fact, HitBack) for fact in result.facts)

    by_ending: dict[str, Fraction] = defaultdict(Fraction)
    hit_back = Fraction()
    for (ending, is_hit_back), chance in chances(play, most=MOST_BRANCHES).items():
        by_ending[ending] += chance
        if is_hit_back:
            hit_back += chance
    return [(ending, by_ending[ending]) for ending in game.endings if ending in by_ending], hit_back
