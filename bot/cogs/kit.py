"""The /item and /counter commands."""

import re

from discord import Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.features.kit import counters, items
from bot.features.kit.counters import CounterChange
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog
from rules.basics import parsing

_OWN = ("An item, weapon or armour", offer.belongings)
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_COUNT = "How many. By default 1"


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

    @app_commands.command(description="Count money, XP or anything else, for characters or the table")
    @options(
        name=("Which counter. A new name starts one", offer.counter),
        change="What to add: a number, or dice such as 2d6. A minus spends",
        target=("Whose, if not your own: a name, a group such as players, or table", offer.counter_owners),
        value="Set it to this instead",
        maximum="The most that it holds, which makes the table's a clock. 0 is no limit",
        remove="Drop the counter",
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
    ) -> None:
        number = parsing.integer(_THOUSANDS.sub("", change or ""))
        dice = change if number is None else None
        count = CounterChange(change=number, dice=dice, value=value, maximum=maximum, remove=remove or None)
        mode = jobs.look if count.only_looks else jobs.play
        await self.serve(interaction, mode(counters.counter, name, count, target))
