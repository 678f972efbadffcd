"""Suggesting the game's own words."""

import re
from collections.abc import Callable, Iterable

from bot.engine import involve
from bot.engine.context import Context
from bot.features.info import looking
from bot.interactions.autocomplete.suggester import Filled, Suggester, acting, by_label, narrow
from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.core.turn_order import SIDES
from rules.sheets import effect_text


def of_system(subject: Subject) -> Suggester:
    """What the table's system offers to the character who is acting."""
    return Suggester(
        lambda context, typed, filled: narrow(typed, context.game.choices(subject, acting(context, filled)))
    )


def if_it_has(kind: type, option: str, source: Suggester) -> Suggester:
    """Nothing is offered for an option that the table's system would refuse."""

    async def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        return await source.offers(context, typed, filled) if context.game.has(kind, option) else []

    return Suggester(suggest)


def _listed(values: Callable[[Context], Iterable[str]]) -> Suggester:
    return Suggester(lambda context, typed, filled: narrow(typed, choices.plain(values(context))))


@Suggester
def condition(context: Context, typed: str, filled: Filled) -> list[Choice]:
    meanings = context.table.props.effects if context.is_gm else {}
    own = [choices.explained(name, effect) for name, effect in reversed(meanings.items())]
    borne = {name for seat in context.table.seats.values() for name in seat.character.state.reminders}
    return narrow(typed, [*choices.plain([*context.game.harm.conditions, *sorted(borne)]), *own])


@Suggester
def effect(context: Context, typed: str, filled: Filled) -> list[Choice]:
    # On a phone, Enter takes the first suggestion, which must not replace what was typed out.
    if any(letter.isdigit() for letter in typed):
        return [Choice(typed, typed)]
    return narrow(typed, choices.plain(re.split(", | or ", effect_text.EXAMPLES)))


pool = _listed(lambda context: context.game.harm.pools)
spendable = _listed(lambda context: context.game.harm.spendable)
topic = _listed(looking.topics)
gear = _listed(lambda context: (gear.name for gear in context.table.props.gear))


@Suggester
def mode(context: Context, typed: str, filled: Filled) -> list[Choice]:
    sides = choices.explained(SIDES, "all the players, then the GM's side")
    return narrow(typed, [*choices.plain(context.game.turns.modes), sides])


@Suggester
def house_rule(context: Context, typed: str, filled: Filled) -> list[Choice]:
    house = context.game.house
    rules = type(house).model_fields
    return narrow(
        typed, (choices.explained(name, f"now {house.shown(name)}", house.meaning(name)) for name in rules)
    )


@Suggester
def house_value(context: Context, typed: str, filled: Filled) -> list[Choice]:
    house = context.game.house
    return narrow(typed, choices.plain(house.values(house.named(filled.get("name") or ""))))


@Suggester
def wound(context: Context, typed: str, filled: Filled) -> list[Choice]:
    patient = involve.anyone(context, filled.get("target") or "").character
    return by_label(typed, context.game.choices("wound", patient))
