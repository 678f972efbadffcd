"""Suggesting powers, items and counters."""

from contextlib import suppress

from bot.engine import involve, knowledge, lookup
from bot.engine.context import Context
from bot.features.common import telling
from bot.features.kit import counters, items
from bot.interactions.autocomplete.characters import several_own, target
from bot.interactions.autocomplete.suggester import MOST, Filled, Suggester, acting, actor, narrow, offer_seats
from rules import Refusal
from rules.basics import choices
from rules.basics.choices import Choice
from rules.core import packs
from rules.core.model import XP, Character
from rules.play import belongings as held
from rules.play import using


@Suggester
def ability(context: Context, typed: str, filled: Filled) -> list[Choice]:
    user = acting(context, filled)
    return narrow(typed, (telling.ability_choice(user, known) for known in using.usable(context.game, user)))


@Suggester
async def use_target(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Enemies first for what harms, and friends for anything else."""
    user = actor(context, filled)
    with suppress(Refusal):
        if user and using.find(context.game, user.character, filled.get("name") or "").is_hostile:
            return await target.offers(context, typed, filled)
    living = [seat for seat in context.table.seats.values() if not seat.character.state.dead]
    return offer_seats(context, typed, sorted(living, key=lambda seat: user is None or seat.side != user.side))


def _held(context: Context, typed: str, character: Character) -> list[Choice]:
    counts = packs.counts(character)
    return narrow(typed, (choices.explained(name, f"has {count}") for name, count in counts.items()))


@Suggester
def belongings(context: Context, typed: str, filled: Filled) -> list[Choice]:
    return _held(context, typed, acting(context, filled))


@Suggester
def searchable(context: Context, typed: str, filled: Filled) -> list[Choice]:
    seats = [seat for seat in lookup.cast(context) if items.may_search(context, seat)]
    return offer_seats(context, typed, sorted(seats, key=lambda seat: not context.game.down(seat.character)))


@Suggester
def loot(context: Context, typed: str, filled: Filled) -> list[Choice]:
    seats = involve.several(context, filled.get("from_") or "", only_here=True)
    counts = held.counts_on_all(
        items.as_known(context, seat) for seat in seats if items.may_search(context, seat)
    )
    offers = [choices.explained(name, f"has {count}") for name, count in counts.items()]
    return narrow(typed, [*offers, choices.explained("all", "everything there")] if offers else [])


@Suggester
def new_item(context: Context, typed: str, filled: Filled) -> list[Choice]:
    game, character = context.game, acting(context, filled)
    defined = [
        choices.explained(gear.name, gear.stats)
        for gear in (*game.rules.bundled, *game.rules.gear)
        if gear.kind == "item"
    ]
    return narrow(typed, [*choices.plain(character.sheet.items), *defined, *game.choices("item", character)])


@Suggester
def counter(context: Context, typed: str, filled: Filled) -> list[Choice]:
    players = [
        knowledge.known(context, seat) for seat in context.table.seats.values() if seat.owner is not None
    ]
    used = [name for character in players for name in counters.countable(character)]
    tables = [
        choices.explained(name, f"the table's: {count}") for name, count in context.table.props.counters.items()
    ]
    own = [
        choices.explained(name, str(count)) for name, count in counters.countable(acting(context, {})).items()
    ]
    return narrow(typed, [*choices.plain([*used, XP]), *tables, *own])


async def _counter_owners(context: Context, typed: str, filled: Filled) -> list[Choice]:
    word = f"the {counters.TABLE}" if lookup.named(context, counters.TABLE) else counters.TABLE
    table = narrow(typed, [choices.explained(word, "the table's own")])
    return (await several_own.offers(context, typed, filled))[: MOST - len(table)] + table


counter_owners = Suggester(_counter_owners, takes_several=True)
