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
    """A suggester makes an option's suggestions from what is typed in it and in the other options."""

    suggest: Callable[[Context, str, Filled], list[Choice] | Awaitable[list[Choice]]]
    takes_several: bool = False  # Its value is a list, with commas between.

    async def offers(self, context: Context, typed: str, filled: Filled) -> list[Choice]:
        """Give the suggestions, or none if making them meets a refusal."""
        try:
            found = self.suggest(context, typed, filled)
            return await found if isawaitable(found) else found
        except Refusal:  # Such as a target who isn't there. Autocomplete has nowhere to say it.
            return []


def narrow(typed: str, offers: Iterable[Choice]) -> list[Choice]:
    """Keep the offers whose values hold what was typed. Of two with one value, the later is kept."""
    by_value = {offer.value: offer for offer in offers}
    return [by_value[value] for value in names.containing(typed, by_value)[:MOST]]


def offer_seats(context: Context, typed: str, seats: Iterable[AnySeat]) -> list[Choice]:
    """Offer the characters whose names hold what was typed, each with their state or whereabouts."""
    by_name: dict[str, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_name[seat.character.name].append(seat)
    found = names.containing(typed, by_name)
    if not found:
        # A full name can end with something in brackets, which isn't part of the character's own.
        before_brackets, _, _ = typed.rpartition(" (")
        found = names.containing(before_brackets or typed, by_name)
    offers = []
    for name in found[:MOST]:
        offers += [_seat(context, seat) for seat in by_name[name]]
    return offers[:MOST]


def _seat(context: Context, seat: AnySeat) -> Choice:
    name = lookup.full_name(context, seat)
    if seat.id in context.table.seats:
        return choices.explained(name, telling.public_state(context.game, seat.character))
    return choices.explained(name, lookup.whereabouts(context, seat))


def actor(context: Context, filled: Filled) -> AnySeat | None:
    """Give who would do the command, or the first of several. Give None if it would be refused."""
    named = filled.get("character")
    with suppress(Refusal):
        if not named:
            return involve.doer(context, None)
        first = involve.several_own(context, named, only_here=True)[0]
        return involve.doer(context, lookup.full_name(context, first))
    return None


def acting(context: Context, filled: Filled) -> Character:
    """Give the actor's character as the caller knows it, or else a blank one."""
    seat = actor(context, filled)
    if seat is None:
        return context.game.create("Nobody")
    return knowledge.known(context, seat, in_private=True)


def by_label(typed: str, offers: Iterable[Choice]) -> list[Choice]:
    """Keep the offers whose labels hold what was typed. It is for values that are only numbers."""
    labelled = {offer.label: offer for offer in offers}
    return [labelled[label] for label in names.containing(typed, labelled)]
