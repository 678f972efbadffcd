"""What a change of rules does to a table's shops."""

from dataclasses import dataclass

from bot.engine.downtime_records import Shop
from rules import Line
from rules.basics import names
from rules.core.steps import Mark
from rules.game.game import Game
from rules.play import recasting, trade
from rules.play.new_names import NewNames
from rules.play.trade import Ware

_MOST_NAMED = 10


@dataclass(frozen=True)
class Restock:
    """It is a shop under the new rules, and what it has lost by them."""

    shop: Shop | None  # None if nothing is left to sell.
    gone: list[str]  # These can't be sold any more.
    without_stats: list[str]  # These are still sold, and no longer do anything.

    def lines(self, heading: str) -> list[Line]:
        """Say what it has lost, if anything."""
        parts = []
        if self.gone:
            parts.append(f"no longer sells {names.listing(self.gone, most=_MOST_NAMED)}")
        if self.shop is None:
            parts.append("closes, with nothing left to sell")
        if self.without_stats:
            parts.append(f"sells {names.listing(self.without_stats, most=_MOST_NAMED)} with no stats")
        return [Line(heading, " · ".join(parts), mark=Mark.WARNING)] if parts else []


def carried_over(old: Game, new: Game, shop: Shop, new_names: NewNames) -> Restock:
    """Give a shop with the new names, and without the wares that the new rules leave with no price."""
    currency = shop.currency and new_names.of_thing(shop.currency)
    paid_in = currency or new.rules.rulings.currency
    wares = {}
    for name, ware in shop.wares.items():
        wares[new_names.of_thing(name)] = _with_what_was_sold(old, new, name, ware, new_names)
    still_priced = trade.on_sale(new, wares)

    gone, without_stats = [], []
    for was in trade.on_sale(old, shop.wares):
        now = new_names.of_thing(was)
        if now not in still_priced or names.singular_or_plural(now, [paid_in]):
            gone.append(was)
            wares.pop(now, None)
        elif trade.is_only_a_record(new, now, ()) and not trade.is_only_a_record(old, was, ()):
            without_stats.append(now)
    left = shop.but(wares=wares, currency=currency) if wares else None
    return Restock(left, gone, without_stats)


def _with_what_was_sold(old: Game, new: Game, name: str, ware: Ware, new_names: NewNames) -> Ware:
    """A weapon on the shelf changes with the rules, as it would on a sheet."""
    carried = ware.but(last_sold="")
    for seller in trade.last_sellers(old, name, ware):
        for thing in recasting.recast(old, new, seller, new_names).character.sheet.pack:
            carried = trade.after_a_sale(new, carried, thing)
    return carried
