"""Suggesting powers, items and counters."""

from collections.abc import Mapping
from contextlib import suppress

from bot.engine import involve, knowledge, lookup
from bot.engine.context import Context
from bot.features.common import telling
from bot.features.kit import counters, items, shop
from bot.interactions.autocomplete.characters import several_own, target
from bot.interactions.autocomplete.suggester import MOST, Filled, Suggester, acting, actor, narrow, offer_seats
from rules import Refusal
from rules.basics import choices
from rules.basics.choices import Choice
from rules.core import packs
from rules.core.model import XP
from rules.play import belongings as held
from rules.play import trade, using


@Suggester
def ability(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the powers and items that the actor can use."""
    user = acting(context, filled)
    offers = [telling.ability_choice(user, known) for known in using.usable(context.game, user)]
    return narrow(typed, offers)


@Suggester
async def use_target(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest enemies first for what harms, and friends first for anything else."""
    user = actor(context, filled)
    with suppress(Refusal):
        if user and using.find(context.game, user.character, filled.get("name") or "").is_hostile:
            return await target.offers(context, typed, filled)
    living = [seat for seat in context.table.seats.values() if not seat.character.state.dead]
    if user:
        living.sort(key=lambda seat: seat.side != user.side)
    return offer_seats(context, typed, living)


def _with_counts(counts: Mapping[str, int]) -> list[Choice]:
    return [choices.explained(name, f"has {count}") for name, count in counts.items()]


@Suggester
def belongings(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest what the actor carries."""
    counts = packs.counts(acting(context, filled))
    return narrow(typed, _with_counts(counts))


@Suggester
def searchable(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest those from whom the caller may take things, the fallen first."""
    seats = [seat for seat in lookup.cast(context) if items.may_search(context, seat)]
    seats.sort(key=lambda seat: not context.game.down(seat.character))
    return offer_seats(context, typed, seats)


@Suggester
def loot(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest what can be taken from those who are named in the “from” option."""
    seats = involve.several(context, filled.get("from_") or "", only_here=True)
    searched = [items.as_known(context, seat) for seat in seats if items.may_search(context, seat)]
    offers = _with_counts(held.counts_on_all(searched))
    if offers:
        offers.append(choices.explained("all", "everything there"))
    return narrow(typed, offers)


@Suggester
def new_item(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the actor's own items, then those that have stats, then the game's other gear."""
    game = context.game
    character = acting(context, filled)
    offers = choices.plain(character.sheet.items)
    for gear in (*game.rules.bundled, *game.rules.gear):
        if gear.kind == "item":
            offers.append(choices.explained(gear.name, gear.stats))
    offers += game.choices("item", character)
    return narrow(typed, offers)


@Suggester
def counter(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the counters that are in use, with the counts of the table's and of the caller's own."""
    offers = []
    for seat in context.table.seats.values():
        if seat.owner is not None:
            character = knowledge.known(context, seat)
            offers += choices.plain(counters.countable(context.game, character))
    offers += choices.plain([XP])
    for name, count in context.table.props.counters.items():
        offers.append(choices.explained(name, f"the table's: {count}"))
    for name, own_count in counters.countable(context.game, acting(context, {})).items():
        offers.append(choices.explained(name, str(own_count)))
    return narrow(typed, offers)


async def _counter_owners(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the caller's characters, and the table itself."""
    word = counters.TABLE
    if lookup.named(context, word):
        word = f"the {word}"
    table = narrow(typed, [choices.explained(word, "the table's own")])
    characters = await several_own.offers(context, typed, filled)
    return characters[: MOST - len(table)] + table


counter_owners = Suggester(_counter_owners, takes_several=True)


@Suggester
def wares(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest what the open shop has, with its prices."""
    return narrow(typed, shop.offers(shop.open_here(context)))


@Suggester
def to_sell(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest those of the actor's things that the open shop has a price for, with what one would fetch."""
    here = shop.open_here(context)
    offers = []
    for name, count in packs.counts(acting(context, filled)).items():
        if price := shop.price_paid(context, here, name):
            takings = trade.fetches(context.game, price, 1)
            fetches = f"{takings:,} {here.currency} each" if takings else "sell several at once"
            offers.append(choices.explained(name, fetches, f"has {count}"))
    return narrow(typed, offers)
