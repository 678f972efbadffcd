"""A source of suggestions, and what most of them need."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any

from bot.engine import involve, knowledge, lookup
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.common import telling
from rules import Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.core.model import Character

MOST = 25

Filled = Mapping[str, Any]  # The command's other options, as typed so far.


@dataclass(frozen=True)
class Suggester:
    suggest: Callable[[Context, str, Filled], list[Choice] | Awaitable[list[Choice]]]
    takes_several: bool = False  # Its value is a list, with commas between.

    async def offers(self, context: Context, typed: str, filled: Filled) -> list[Choice]:
        try:
            found = self.suggest(context, typed, filled)
            return await found if isawaitable(found) else found
        except Refusal:  # Such as a target who isn't there. Autocomplete has nowhere to say it.
            return []


def narrow(typed: str, offers: Iterable[Choice]) -> list[Choice]:
    by_value = {offer.value: offer for offer in offers}
    return [by_value[value] for value in names.containing(typed, by_value)[:MOST]]


def offer_seats(context: Context, typed: str, seats: Iterable[AnySeat]) -> list[Choice]:
    by_name: dict[str, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_name[seat.character.name].append(seat)
    found = names.containing(typed, by_name) or names.containing(typed.rpartition(" (")[0] or typed, by_name)
    return [_seat(context, seat) for name in found[:MOST] for seat in by_name[name]][:MOST]


def _seat(context: Context, seat: AnySeat) -> Choice:
    name = lookup.full_name(context, seat)
    if seat.id in context.table.seats:
        return choices.explained(name, telling.public_state(context.game, seat.character))
    return choices.explained(name, lookup.whereabouts(context, seat))


def actor(context: Context, filled: Filled) -> AnySeat | None:
    """Of several, the first."""
    with suppress(Refusal):
        named = filled.get("character")
        return involve.doer(
            context,
            lookup.full_name(context, involve.several_own(context, named, only_here=True)[0])
            if named
            else None,
        )
    return None


def acting(context: Context, filled: Filled) -> Character:
    """The actor's character, or else a blank one."""
    seat = actor(context, filled)
    return knowledge.known(context, seat, in_private=True) if seat else context.game.create("Nobody")


def by_label(typed: str, offers: Iterable[Choice]) -> list[Choice]:
    """For values that are only numbers, which people look for by their words."""
    labelled = {offer.label: offer for offer in offers}
    return [labelled[label] for label in names.containing(typed, labelled)]
