"""Suggesting each Ante or boost, with its chance."""

import asyncio
from dataclasses import fields
from typing import Any

from bot.engine import involve, knowledge
from bot.engine.context import Context
from bot.features.odds import command as odds
from bot.interactions.autocomplete.suggester import Filled, Suggester, acting
from rules import Attack, Check
from rules.basics.choices import Choice
from rules.core.model import Character
from rules.core.requests import Use
from rules.dice.odds import percent
from rules.play import stakes, using


async def _bets_on_a_use(context: Context, name: str, filled: Filled) -> list[stakes.Stake]:
    """List the bets on a power or an item. The chances are of the user's own roll, before anyone resists."""
    game = context.game
    user = acting(context, filled)
    ability = using.find(game, user, name)
    if not game.checks.is_rolled(ability):
        return []
    request = Use(name=name, modifier=filled.get("modifier"))
    roller, check = game.checks.rolling_for(game.turns.ready(user), ability, request)
    every_bet = await asyncio.to_thread(stakes.of_each_bet, game, roller, check)
    allowed = using.bets(game, user, request)
    return [stake for stake in every_bet if stake.bet in allowed]


async def _bets_on_a_roll(context: Context, attack: bool | None, filled: Filled) -> list[stakes.Stake]:
    """List the bets on a test or an attack. A test has none until its skill or statistic is given."""
    game = context.game
    names_a_test = bool(filled.get("skill") or filled.get("stat"))
    if attack is None:
        attack = not names_a_test
    if not (attack or names_a_test):
        return []
    given = _options_of(Attack if attack else Check, filled)
    request = odds.request_for(game, given, attack=attack)
    victim = _victim(context, filled) if attack else None
    character, _ = odds.at_next_roll(game, acting(context, filled), request)
    if victim and isinstance(request, Attack):
        character, _ = odds.within_reach(game, character, victim, request)
    return await asyncio.to_thread(stakes.of_each_bet, game, character, request, victim)


def _options_of(kind: type[Attack | Check], filled: Filled) -> dict[str, Any]:
    """Give the options that have been filled in for this kind of request, apart from its bet."""
    wanted = {field.name for field in fields(kind)} - {"ante", "boost"}
    return {name: value for name, value in filled.items() if name in wanted and value != ""}


def _victim(context: Context, filled: Filled) -> Character | None:
    """Give the first of the targets, if any. Of a hidden one, only where they stand is used."""
    if not filled.get("target"):
        return None
    first = involve.several(context, filled["target"])[0]
    victim = knowledge.known(context, first, in_private=True)
    if knowledge.may_know(context, victim):
        return victim
    return context.game.bystander(victim, in_place_of=victim) if victim.position else None


def _whose_odds(context: Context, filled: Filled) -> str:
    """Say what the chances are of, such as “for Erian on Guard”."""
    words = f"for {acting(context, filled).name}"
    for option in ("use", "name", "skill", "stat"):
        if filled.get(option):
            return f"{words} at {filled[option]}"
    if filled.get("target"):
        return f"{words} on {filled['target']}"
    return words


def bets(option: str, *, attack: bool | None) -> Suggester:
    """Suggest each Ante or boost with its chance. `attack` is None where the other options decide."""

    async def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        if context.game.checks.bet_option != option:
            return []
        ability = filled.get("use") or filled.get("name")
        if ability:
            possible = await _bets_on_a_use(context, ability, filled)
        else:
            possible = await _bets_on_a_roll(context, attack, filled)
        digits = typed.strip("+ ").replace("−", "-")
        matching = [stake for stake in possible if str(stake.bet).startswith(digits)]
        # Android keeps suggestions after the other options have changed, so each says what it was for.
        whose = _whose_odds(context, filled)
        offers = []
        for stake in matching or possible:
            offers.append(Choice(str(stake.bet), f"{stake.label} · {percent(stake.chance)} {whose}"))
        return offers

    return Suggester(suggest)
