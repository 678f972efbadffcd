"""The shop's Sell button, which sells several kinds of thing as one step."""

from dataclasses import dataclass

from bot.engine import involve, jobs, questions
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features.fights import presses
from bot.features.kit import items, purses, shop
from bot.features.kit.shop import OfferToSell, OpenShop
from rules import Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.core import packs
from rules.core.steps import about
from rules.game.game import Game
from rules.play import trade


@dataclass(frozen=True)
class _Lot:
    """It is as many of one kind of thing as the menu would sell."""

    name: str
    count: int
    takings: int
    remark: str  # It says whether they are spares or in use, and may be empty.

    def words(self, game: Game) -> str:
        words = items.so_many(game, self.name, self.count)
        return f"{words} ({self.remark})" if self.remark else words


@handles(OfferToSell, jobs.play)
def _sell_by_menu(context: Context, press: OfferToSell) -> Reply:
    here = shop.open_here(context)
    seat = shop.customer(context, presses.whoever_does_it(context, "Who sells?"))
    lots = _chosen_lots(context, here, seat)
    takings = sum(lot.takings for lot in lots)
    purse = _chosen_purse(context, here, seat, lots)

    lines = []
    for lot in lots:
        after = shop.hand_in(context, involve.numbered(context, seat.id), lot.name, lot.count)
        if len(lots) == 1:
            lines.append(items.has_left(context.game, after, lot.name))
        else:
            lines.append(
                about(after, "", f"{items.so_many(context.game, lot.name, lot.count)} for {lot.takings:,}")
            )
    lines.append(purse.change(takings))
    sold = names.listing([items.so_many(context.game, lot.name, lot.count) for lot in lots], most=2)
    title = f"{seat.character.name} sells {sold} for {takings:,} {purse.currency}"
    return shop.told(context, seat, title, "sells something", lines)


def _lots(context: Context, here: OpenShop, seat: AnySeat) -> list[_Lot]:
    """List what they carry that the shop would pay for. Of a thing in use, any spares go and it stays."""
    known = items.as_known(context, seat)
    money = purses.of_character(context, seat, here.currency).currency
    lying = packs.lying(known)
    lots = []
    for name, held in packs.counts(known).items():
        price = shop.price_paid(context, here, name)
        if price is None or names.exact(name, [money]):
            continue
        count = held - lying.get(name, 0)
        remark = ""
        if packs.is_in_use(known, name):
            spares = known.sheet.items.get(name, 0) - lying.get(name, 0)
            remark = "spare" if spares else "in use"
            count = spares or count
        if takings := trade.fetches(context.game, price, count):
            lots.append(_Lot(name, count, takings, remark))
    return lots


def _chosen_lots(context: Context, here: OpenShop, seat: AnySeat) -> list[_Lot]:
    seller = seat.character.name
    lots = _lots(context, here, seat)
    if not lots:
        raise Refusal(f"{seller} carries nothing that the shop would pay for.")
    offers = []
    for lot in lots:
        label = choices.explained(lot.words(context.game), f"{lot.takings:,} {here.currency}").label
        offers.append(Choice(lot.name, label))
    chosen = questions.ask_among_many(context.caller, f"What does {seller} sell?", offers, MOST_CHOICES)
    return [lot for lot in lots if lot.name in chosen]


def _chosen_purse(context: Context, here: OpenShop, seat: AnySeat, lots: list[_Lot]) -> purses.Purse:
    """Ask whether to sell, and into which purse."""
    by_value = {"own": purses.of_character(context, seat, here.currency)}
    offered = [Choice("own", "Sell, and keep the money")]
    if tables := purses.of_table(context, here.currency):
        by_value["table"] = tables
        offered.append(Choice("table", "Sell, for the table's purse"))
    # The counts and the price are in the question, so an answer to an old one is asked again.
    goods = names.listing([lot.words(context.game) for lot in lots], most=len(lots))
    takings = sum(lot.takings for lot in lots)
    question = f"{seat.character.name} sells {goods} for {takings:,} {here.currency}?"
    return by_value[context.ask_by_buttons(question, offered)]
