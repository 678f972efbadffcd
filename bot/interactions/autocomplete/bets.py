"""Suggesting each Ante or boost, with its chance."""

from dataclasses import fields

from bot.engine import involve, knowledge
from bot.engine.context import Context
from bot.features.odds import command as odds
from bot.interactions.autocomplete.suggester import Filled, Suggester, acting
from rules import Attack, Check
from rules.basics.choices import Choice
from rules.core.requests import Use
from rules.dice.odds import percent
from rules.play import stakes, using


def _bets_on_a_use(context: Context, name: str, filled: Filled) -> list[stakes.Stake]:
    """The chances are of the user's own roll, before anyone resists."""
    game, user = context.game, acting(context, filled)
    found = using.find(game, user, name)
    if not game.checks.is_rolled(found):
        return []
    return stakes.of_each_bet(
        game,
        *game.checks.rolling_for(
            game.turns.ready(user), found, Use(name=name, modifier=filled.get("modifier"))
        ),
    )


def _bets_on_a_roll(context: Context, attack: bool | None, filled: Filled) -> list[stakes.Stake]:
    game = context.game
    names_a_test = bool(filled.get("skill") or filled.get("stat"))
    attacking = not names_a_test if attack is None else attack
    if not (attacking or names_a_test):
        return []
    wanted = {field.name for field in fields(Attack if attacking else Check)} - {"ante", "boost"}
    given = {name: value for name, value in filled.items() if name in wanted and value != ""}
    request = odds.request_for(game, given, attack=attacking)
    victim = None
    if attacking and filled.get("target"):
        victim = knowledge.known(context, involve.several(context, filled["target"])[0], in_private=True)
    if victim and not knowledge.may_know(context, victim):
        victim = None
    character, _ = odds.at_next_roll(game, acting(context, filled), request)
    return stakes.of_each_bet(game, character, request, victim)


def _whose_odds(context: Context, filled: Filled) -> str:
    """Such as “for Erian on Guard”."""
    words = f"for {acting(context, filled).name}"
    if subject := filled.get("use") or filled.get("name") or filled.get("skill") or filled.get("stat"):
        return f"{words} at {subject}"
    return f"{words} on {filled['target']}" if filled.get("target") else words


def bets(option: str, *, attack: bool | None) -> Suggester:
    """Each Ante or boost with its chance. `attack` is None where the other options decide."""

    def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        game = context.game
        if game.checks.bet_option != option:
            return []
        if used := filled.get("use") or filled.get("name"):
            stakes = _bets_on_a_use(context, used, filled)
        else:
            stakes = _bets_on_a_roll(context, attack, filled)
        digits = typed.strip("+ ").replace("−", "-")
        matching = [stake for stake in stakes if str(stake.bet).startswith(digits)]
        # Android keeps suggestions after the other options have changed, so each says what it was for.
        whose = _whose_odds(context, filled)
        return [
            Choice(str(stake.bet), f"{stake.label} · {percent(stake.chance)} {whose}")
            for stake in matching or stakes
        ]

    return Suggester(suggest)
