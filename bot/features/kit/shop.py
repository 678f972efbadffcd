"""A GM's shop: opening it, showing it, and buying and selling there."""

import re
from dataclasses import dataclass, replace

from bot.engine import components, involve, jobs, knowledge, permissions, sheet_secrets
from bot.engine.components import Button, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.downtime_records import Shop
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.fights import presses
from bot.features.kit import items, namesakes, purses
from rules import Line, Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.basics.errors import within
from rules.basics.models import label
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character, Thing
from rules.core.steps import about
from rules.play import belongings, trade


@dataclass(frozen=True)
class ShowShop(ComponentAction):
    name = "shop"
    page: int = 0


@dataclass(frozen=True)
class ChooseWare(ComponentAction):
    """It asks whether to buy the thing that was chosen, and from which purse."""

    name = "shopbuy"
    chosen: tuple[str, ...] = entered(())


@dataclass(frozen=True)
class OfferToSell(ComponentAction):
    """It asks its presser which of their things to sell. A public message can't list those."""

    name = "shopsell"


@dataclass(frozen=True)
class OpenShop:
    """It is the shop that is open where a command is given."""

    scene: int
    shop: Shop
    currency: str
    prices: dict[str, int]  # Of each ware that is for sale.
    is_seen_outside: bool  # It is the table's shop, and this is a secret scene.


def open_here(context: Context) -> OpenShop:
    """Give this private scene's own shop if that is open, or else the table's. Refuse if neither is."""
    table = context.table
    for scene in (table.scene_of_own_shop, 0):
        shop = table.shops.get(scene)
        if shop and shop.is_open:
            currency = shop.currency or context.game.currency
            prices = trade.on_sale(context.game, shop.wares)
            return OpenShop(scene, shop, currency, prices, is_seen_outside=scene != table.scene_of_own_shop)
    raise Refusal("No shop is open. A GM opens one with /item shop stock:all, or with a list of things.")


def offers(here: OpenShop) -> list[Choice]:
    """Offer each thing that a shop has left, with its terms."""
    in_stock = [name for name in here.prices if here.shop.wares[name].count != 0]
    return [choices.explained(name, _terms(here, name)) for name in in_stock]


def _terms(here: OpenShop, name: str) -> str:
    count = here.shop.wares[name].count
    if count == 0:
        return "sold out"
    price = f"{here.prices[name]:,} {here.currency}"
    return price if count is None else f"{price}, {count:,} left"


def _examples(context: Context) -> list[Character]:
    """List those whose weapons' figures are known to everyone here."""
    table = context.table
    return [table.known(seat) for seat in table.seats.values() if not seat.character.hidden]


# Opening and showing it


def keep(context: Context, stock: str | None, is_open: bool | None, currency: str | None) -> Reply:
    """Open, change or close this place's shop. New stock adds to an open one, and replaces a closed one's."""
    permissions.require_gm(context, "open or stock a shop")
    table = context.table
    scene = table.scene_of_own_shop
    old = table.shops.get(scene)
    if is_open is False:
        if stock or currency:
            raise Refusal("To close the shop, leave the other options out.")
        if old is None or not old.is_open:
            raise Refusal("No shop has been opened here, so there is none to close.")
        table.put_shop(scene, old.but(is_open=False))
        again = Pointer("To open it again as it was, use", command="/item shop open:True")
        return Reply(Story("The shop is closed", (again,)))

    shop = old.but(is_open=True) if old and (old.is_open or not stock) else Shop()
    stocked_already = shop.wares
    shop = shop.but(wares=trade.restocked(context.game, stocked_already, stock or ""))
    if currency:
        shop = shop.but(currency=trade.require_money(context.game, label(currency)))
    if not shop.wares and old and old.is_open:
        raise Refusal("That would leave nothing for sale. To close the shop, give open:False.")
    if not shop.wares:
        raise Refusal("A shop needs stock: all, or a list such as Knife, Rope for 2, Lantern x3 for 8.")
    if money := names.singular_or_plural(shop.currency or context.game.currency, shop.wares):
        raise Refusal(f"{money} is what this shop is paid in, so it can't be for sale there.")
    table.put_shop(scene, shop)

    reply = show(context)
    new = [name for name in shop.wares if name not in stocked_already]
    examples = _examples(context)
    if plain := [name for name in new if trade.is_only_a_record(context.game, name, examples)]:
        note = Line("With no stats", f"{names.listing(plain, most=10)}. The bot only counts those")
        return replace(reply, story=replace(reply.story, lines=(note, *reply.story.lines)))
    return reply


def show(context: Context, page: int = 0) -> Reply:
    """Show one page of what the shop has, with a menu to buy from and a button to sell."""
    here = open_here(context)
    wares = list(here.prices)
    shown = components.page(wares, page)
    lines: list[Passage] = [Line(name, _terms(here, name)) for name in shown]
    if here.scene:
        lines.append(Line("", "This shop is known only in this thread."))
    lines.append(Pointer("To say how many, use", command="/item buy /item sell"))
    for_sale = tuple(offer for offer in offers(here) if offer.value in shown)
    menus = (Menu(Options("Buy…", for_sale), ChooseWare()),) if for_sale else ()
    buttons = [Button("Sell…", OfferToSell()), *components.page_turner("More", wares, page, ShowShop)]
    return Reply(Story("The shop is open", tuple(lines)), menus=menus, buttons=tuple(buttons))


@handles(ShowShop, jobs.look)
def _turn_the_page(context: Context, press: ShowShop) -> Reply:
    return replace(show(context, press.page), private=True)


# Buying and selling


def customer(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back, or refuse a player whose character can't trade just now."""
    if seat.character.in_fight and not context.is_gm:
        raise Refusal(f"{seat.character.name} is in a fight, and can trade once it is over.")
    return items.able(context, seat)


def _ware(context: Context, here: OpenShop, item: str) -> str:
    return trade.named(context.game, item, here.prices) or names.find(item, here.prices, "thing in the shop")


def _with_count(context: Context, here: OpenShop, name: str, change: int, sold: Thing | None = None) -> None:
    """Move a ware's count, unless it has none or the sale is secret, and keep a sold weapon's figures."""
    ware = here.shop.wares.get(name)
    if ware is None:
        return
    if ware.count is not None and not here.is_seen_outside:
        ware = ware.but(count=min(ware.count + change, MOST_COUNTED))
    if sold:
        ware = trade.after_a_sale(context.game, ware, sold)
    context.table.put_shop(here.scene, here.shop.but(wares=here.shop.wares | {name: ware}))


def buy(context: Context, item: str, count: int | None, purse: str | None, character: str | None) -> Reply:
    """Have a character buy from the shop, with their own money or the table's."""
    here = open_here(context)
    seat = customer(context, involve.doer(context, character))
    paying = purses.chosen(context, seat, here.currency, is_the_tables=purse == "table")
    return _buy(context, here, seat, item, 1 if count is None else count, paying)


def _still_on_offer(here: OpenShop, chosen: str) -> str:
    """Give the ware that was chosen from a menu. If the menu is out of date, offer the shop as it is now."""
    fresh = (Button("Show the shop", ShowShop(), primary=True),)
    name = names.exact(chosen, here.prices)
    if name is None:
        raise Redirection(f"The shop has changed since that message, and no longer lists {chosen}.", fresh)
    if here.shop.wares[name].count == 0:
        raise Redirection(f"The shop has no {name} left.", fresh)
    return name


@handles(ChooseWare, jobs.play)
def _buy_by_menu(context: Context, press: ChooseWare) -> Reply:
    here = open_here(context)
    name = _still_on_offer(here, next(iter(press.chosen), ""))
    price = here.prices[name]
    seat = customer(context, presses.whoever_does_it(context, "Who buys it?"))
    by_value = {"own": purses.of_character(context, seat, here.currency)}
    if tables := purses.of_table(context, here.currency):
        by_value["table"] = tables
    if all(purse.holds < price for purse in by_value.values()):
        by_value["own"].require(price, "That costs")

    # The price is in the question, so an answer to an old one is asked again.
    question = f"{seat.character.name} buys {name} for {price:,} {here.currency}?"
    offered = []
    for value, purse in by_value.items():
        if purse.holds >= price:
            whose = "the table's" if value == "table" else "their own"
            offered.append(Choice(value, f"Pay from {whose} {purse.holds:,}"))
    return _buy(context, here, seat, name, 1, by_value[context.ask_by_buttons(question, offered)])


def _buy(context: Context, here: OpenShop, seat: AnySeat, item: str, count: int, purse: purses.Purse) -> Reply:
    name = _ware(context, here, item)
    in_stock = here.shop.wares[name].count
    within("The count", count, 1, MOST_COUNTED)
    if in_stock is not None and count > in_stock:
        raise Refusal(f"The shop has {in_stock or 'no'} {name} left.")
    if in_stock is not None and here.is_seen_outside:
        raise Refusal(
            f"Everyone can see how many {name} the shop has, so one can't be bought in secret. "
            "Buy it in the open, or ask a GM to open a shop here."
        )
    cost = here.prices[name] * count
    purse.require(cost, "That costs")

    left = purse.change(-cost)
    seat = involve.numbered(context, seat.id)
    game = context.game
    examples = _examples(context) + trade.last_sellers(game, name, here.shop.wares[name])
    with_it, their_name, _ = trade.supplied(game, knowledge.known(context, seat), name, count, examples)
    seat = namesakes.make_way(context, seat, packs.new(with_it, their_name))
    after, their_name, spare = trade.supplied(game, seat.character, name, count, examples)
    known = knowledge.known(context, context.table.put(seat, after))
    _with_count(context, here, name, -count)
    title = f"{known.name} buys {items.so_many(context.game, name, count)} for {cost:,} {purse.currency}"
    lines = [items.has_now(game, known, their_name, spare=spare), *items.figures(game, known, their_name), left]
    return told(context, seat, title, "buys something", lines)


def price_paid(context: Context, here: OpenShop, name: str) -> int | None:
    """Give the price on which the shop reckons what it pays for a thing: its own, or else the usual one."""
    # A weapon whose figures differ from its bearer's own of that name has been given a number.
    for text in (name, re.sub(r" \d+$", "", name)):
        for known in (here.prices, trade.prices(context.game)):
            if found := trade.named(context.game, text, known):
                return known[found]
    return None


def sell(context: Context, item: str, count: int | None, purse: str | None, character: str | None) -> Reply:
    """Have a character sell to the shop. The money goes to their own purse or the table's."""
    game = context.game
    here = open_here(context)
    seat = customer(context, involve.doer(context, character))
    paid = purses.chosen(context, seat, here.currency, is_the_tables=purse == "table")
    known = items.as_known(context, seat)
    name = trade.named(game, item, packs.counts(known)) or belongings.find(game, known, item)
    count = 1 if count is None else count
    belongings.require_enough(known, name, count)
    items.require_to_hand(known, name, count)
    price = None if names.exact(name, [paid.currency]) else price_paid(context, here, name)
    if price is None:
        raise Refusal(
            f"The shop has no price for {name}. A GM gives it one with /item shop stock:{name} for 10."
        )
    takings = trade.fetches(game, price, count)
    if not takings:
        raise Refusal(
            f"The shop pays {game.rules.rulings.resale}% of {price * count:,}, which comes to nothing."
        )

    after = hand_in(context, seat, name, count)
    title = f"{after.name} sells {items.so_many(context.game, name, count)} for {takings:,} {paid.currency}"
    lines = [items.has_left(context.game, after, name), paid.change(takings)]
    return told(context, seat, title, "sells something", lines)


def hand_in(context: Context, seat: AnySeat, name: str, count: int) -> Character:
    """Move things from a seller's pack to the shop's shelf, and give the seller as they are then known."""
    here = open_here(context)
    without_them, sold = belongings.take_out(context.game, seat.character, name, count)
    is_a_secret = seat.scene is not None or sheet_secrets.scene_of(seat, name) is not None
    on_the_shelf = None if is_a_secret and here.is_seen_outside else sold[0]
    _with_count(context, here, trade.named(context.game, name, here.prices) or name, count, on_the_shelf)
    return knowledge.known(context, context.table.put(seat, without_them))


def told(context: Context, seat: AnySeat, title: str, cover: str, lines: list[Line]) -> Reply:
    """Tell of a trade. Of a hidden NPC's, players read only the `cover`."""
    character = seat.character
    if character.hidden:
        lines = [about(character, title, ""), *lines]
    return items.credited(context, seat, items.told(title, f"{character.name} {cover}", lines, [seat]))
