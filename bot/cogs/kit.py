"""The /item and /counter commands."""

import re
from typing import Literal

from discord import Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.features.kit import counters, items, purses, shop
from bot.features.kit.counter_changes import CounterChange
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog
from rules.basics import parsing

_OWN = ("An item, weapon or armour", offer.belongings)
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_COUNT = "How many. By default 1"
_Purse = Literal["own", "table"]


class Kit(DispatchingCog):
    """This cog has the commands for what characters carry and count."""

    item = app_commands.Group(name="item", description="What characters carry")

    @item.command(description="Gain an item, a weapon or armour")
    @options(
        item=("Anything. One with stats can be used", offer.new_item),
        count=_COUNT,
        character=("Who gets it, if not your active character. It can be several", offer.several_own),
    )
    async def add(self, interaction: Interaction, item: str, count: int | None, character: str | None) -> None:
        await self.serve(interaction, jobs.play(items.add, item, count, character))

    @item.command(description="Hand something to someone else")
    @options(item=_OWN, to=("Who gets it, or table for its purse", offer.anyone), count=_COUNT)
    async def give(
        self, interaction: Interaction, item: str, to: str, count: int | None, character: str | None
    ) -> None:
        await self.serve(interaction, jobs.play(items.give, item, to, count, character))

    @item.command(description="Leave something behind")
    @options(item=_OWN, count=_COUNT)
    async def drop(self, interaction: Interaction, item: str, count: int | None, character: str | None) -> None:
        await self.serve(interaction, jobs.play(items.drop, item, count, character))

    @item.command(description="Take something from a fallen NPC. A GM takes from anyone")
    @app_commands.rename(from_="from")
    @options(
        from_=("Who has it: a name, a group such as Pirate*, or table", offer.searchable),
        item=("What they carry, or all", offer.loot),
        count=_COUNT,
    )
    async def take(
        self, interaction: Interaction, from_: str, item: str, count: int | None, character: str | None
    ) -> None:
        await self.serve(interaction, jobs.play(items.take, item, from_, count, character))

    @item.command(name="shop", description="See what is for sale. A GM opens, stocks or closes the shop")
    @app_commands.rename(is_open="open")
    @options(
        stock="GM: all, or a list such as: Knife, Rope for 2, Lantern x3 for 8, no Axe",
        is_open="GM: False closes it, and True opens it again as it was",
        currency="GM: what it is paid in, if not the game's usual money",
    )
    async def keep_shop(
        self, interaction: Interaction, stock: str | None, is_open: bool | None, currency: str | None
    ) -> None:
        if stock is None and is_open is None and currency is None:
            await self.serve(interaction, jobs.look(shop.show))
        else:
            await self.serve(interaction, jobs.play(shop.keep, stock, is_open, currency))

    @item.command(description="Buy something in the open shop")
    @options(item=("What to buy", offer.wares), count=_COUNT, purse="Whose money pays. By default your own")
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        count: int | None,
        purse: _Purse | None,
        character: str | None,
    ) -> None:
        await self.serve(interaction, jobs.play(shop.buy, item, count, purse, character))

    @item.command(description="Sell something to the open shop")
    @options(
        item=("What to sell", offer.to_sell), count=_COUNT, purse="Where the money goes. By default to you"
    )
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        count: int | None,
        purse: _Purse | None,
        character: str | None,
    ) -> None:
        await self.serve(interaction, jobs.play(shop.sell, item, count, purse, character))

    @item.command(description="Share out the table's purse among the party, or your own if it has none")
    @options(
        item=("Which money, if not the game's usual one", offer.counter),
        count="How much to share. By default all of it",
        among=("By default every player's character", offer.several),
        character=("Share this character's purse instead", offer.own),
    )
    async def share(
        self,
        interaction: Interaction,
        item: str | None,
        count: int | None,
        among: str | None,
        character: str | None,
    ) -> None:
        await self.serve(interaction, jobs.play(purses.share, item, count, among, character))

    @app_commands.command(description="Count money, XP or anything else, for characters or the table")
    @options(
        name=("Which counter. A new name starts one", offer.counter),
        change="What to add: a number, or dice such as 2d6. A minus spends",
        target=("Whose, if not your own: a name, a group such as players, or table", offer.counter_owners),
        value="Set it to this instead",
        maximum="The most that it holds, which makes the table's a clock. 0 is no limit",
        remove="Drop the counter",
        refills="It goes back to its maximum after each fight, day or rest",
    )
    async def counter(
        self,
        interaction: Interaction,
        name: str,
        change: str | None,
        target: str | None,
        value: int | None,
        maximum: int | None,
        remove: bool | None,
        refills: Literal["fight", "day", "rest", "never"] | None,
    ) -> None:
        number = parsing.integer(_THOUSANDS.sub("", change or ""))
        dice = change if number is None else None
        count = CounterChange(
            change=number, dice=dice, value=value, maximum=maximum, remove=remove or None, refills=refills
        )
        mode = jobs.look if count.only_looks else jobs.play
        await self.serve(interaction, mode(counters.counter, name, count, target))
