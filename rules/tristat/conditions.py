"""Tri-Stat's conditions, and what time does to a character."""

from rules.basics import names
from rules.core.requests import Condition, Downtime
from rules.core.steps import Result, about
from rules.dice.roller import Dice
from rules.tristat.character import Character, Derived, Game
from rules.tristat.harm import last_check

FLAGS = {"Bleeding": "bleeding", "Knocked out": "knocked_out", "Insane": "insane", "Catatonic": "catatonic"}
COUNTS = {"Permanent injury": "injuries", "Permanent insanity": "insanities"}
_RATES: dict[str, Derived] = {"Health": "Healing", "Energy": "Recharge", "Psyche": "Recovery"}


def end_round(game: Game, character: Character, dice: Dice) -> Result[Character]:
    if not character.state.bleeding:
        return Result((character,))
    after = character.lose("Health", 1)
    after, steps = last_check(game.house, after, dice, mental=False) or (after, [])
    if after.state.dead:
        news = "bleeds to death"
    elif after.disabled == character.disabled:
        news = "bleeds"
    else:
        news = f"bleeds, and is {after.disabled}"
    return Result((after,), news, (about(character, "Bleeding", "1 Health"), *steps))


def pass_time(character: Character, downtime: Downtime) -> Result[Character]:
    state, derived = character.state, character.derived
    after = character.with_state(knocked_out=False, insane=False)
    for pool, rate in _RATES.items():
        if pool != "Health" or not state.bleeding:
            after = after.lose(pool, -derived[rate] * downtime.duration)
    news = {"recovers": after.state != state, "is still Bleeding, and regains no Health": state.bleeding}
    return Result((after,), ", ".join(names.those_true(news)))


def set_condition(game: Game, character: Character, request: Condition, dice: Dice) -> Result[Character]:
    if field := COUNTS.get(request.condition):
        count = getattr(character.state, field) + 1 if request.value is None else request.value
        return Result((character.with_state(**{field: count}),))
    return Result((character.with_state(**{FLAGS[request.condition]: request.value != 0}),))
