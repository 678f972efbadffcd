"""The odds of a test or an attack, worked out by the rules that would play it."""

import asyncio
from dataclasses import fields
from typing import Any, TypeVar

from bot.engine import involve, knowledge, permissions
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.abilities import command as abilities
from bot.features.odds import forecast
from bot.features.rolls import checks
from rules import Attack, Check, Line, Refusal, chances
from rules.core.model import Character
from rules.core.requests import Bettable, Use
from rules.dice.odds import percent
from rules.game.game import Game
from rules.play import stakes

R = TypeVar("R", Attack, Check, Use)


def at_next_roll(game: Game, character: Character, request: Bettable) -> tuple[Character, list[Line]]:
    """The character as they will be when they can next make this roll, and a word on when that is."""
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


def request_for(game: Game, options: dict[str, Any], *, attack: bool) -> Bettable:
    return _request(game, Attack, options, "an attack") if attack else _request(game, Check, options, "a test")


def _request(game: Game, kind: type[R], options: dict[str, Any], what: str) -> R:
    """/odds takes the options of every kind of roll, and one roll can't use them all."""
    given = {name: value for name, value in options.items() if value is not None}
    if strays := sorted(given.keys() - {field.name for field in fields(kind)}):
        raise Refusal(f"“{strays[0]}” doesn't go with {what}. Ask about one at a time.")
    request = kind(**given)
    game.accept(request)
    return request


async def odds(
    context: Context,
    /,
    target: str | None,
    character: str | None,
    encounter: str | None = None,
    use: str | None = None,
    **options: Any,
) -> Reply:
    if encounter:
        permissions.require_gm(context, "forecast an encounter")
        given = {"target": target, "use": use, **options}
        if strays := [name for name, value in given.items() if value is not None]:
            raise Refusal(f"“{strays[0]}” doesn't go with an encounter. Ask about one at a time.")
        return await forecast.forecast(context, encounter, character)
    game = context.game
    victim = knowledge.known(context, involve.anyone(context, target), in_private=True) if target else None
    if victim and not knowledge.may_know(context, victim):
        raise Refusal(f"{victim.name} is hidden, so there are no odds against them. Leave the target out.")
    if use:
        user = knowledge.known(context, involve.doer(context, character), in_private=True)
        wanted = _request(game, Use, {"name": use, **options}, "a power or item")
        return await asyncio.to_thread(abilities.report, game, user, victim or user, wanted)
    request = request_for(game, options, attack=bool(victim) or not (options["skill"] or options["stat"]))
    seat = (
        checks.roller(context, character, request)
        if isinstance(request, Check)
        else involve.doer(context, character)
    )
    roller = knowledge.known(context, seat, in_private=True) if seat else game.create(context.caller.name)
    return await asyncio.to_thread(report, game, roller, request, victim)


def report(game: Game, character: Character, request: Bettable, target: Character | None) -> Reply:
    character, notes = at_next_roll(game, character, request)
    chance, roll = stakes.chance_of_success(game, character, request, target)
    if target and isinstance(request, Attack):
        outcomes = chances(lambda dice: game.attack(character, target, request, dice).ending)
        rows = [(ending, outcomes[ending]) for ending in game.harm.endings if ending in outcomes]
        title = f"{character.name} hits {target.name} {percent(chance)} of the time"
        notes.append(Line("", "Each attack is counted once, under the worst that it leaves the target."))
    else:
        rows = [(stake.label, stake.chance) for stake in stakes.of_each_bet(game, character, request)]
        verb = "succeeds" if isinstance(request, Check) else "hits an ordinary target"
        title = f"{character.name} {verb} {percent(chance)} of the time"
    subject = game.attacks.weapon_name(character, request) if isinstance(request, Attack) else "Roll"
    terms = roll.terms_summed
    lines = (Line(subject, terms), *(Line(percent(share), label) for label, share in rows), *notes)
    return Reply(Story(title, lines), private=True, chart=tuple(rows))
