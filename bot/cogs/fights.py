"""The /fight commands."""

from discord import Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.features.fights import commands, joining, regrounding
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog

_WHO = ("Who, if not your active character. It can be several, such as Pirate*", offer.several_own)


class Fights(DispatchingCog):
    """This cog has the commands that start and end fights, and move through their turns."""

    group = app_commands.Group(name="fight", description="Turn order")

    @group.command(description="GM: start a fight")
    @options(
        who=("Names or groups, such as: players, Pirate*. By default everyone able to fight", offer.several),
        mode=("How turns go. “sides” lets players act in any order", offer.mode),
        encounter=("An entry in your bestiary, added fresh to fight the party", offer.bestiary),
    )
    async def start(
        self,
        interaction: Interaction,
        who: str | None,
        mode: str | None,
        encounter: str | None,
        places: str | None,
        distance: int | None,
    ) -> None:
        await self.serve(interaction, jobs.play(joining.start, who, mode, encounter, places, distance))

    @group.command(description="See the map. A GM can change its places, or put anyone anywhere")
    @options(
        places="Places to add or change, such as: Bridge 30, Yard 20 heavy cover",
        remove=("Places to take away, or “all”", offer.place),
        who=("Whom to put somewhere", offer.several),
    )
    async def ground(
        self,
        interaction: Interaction,
        places: str | None,
        distance: int | None,
        remove: str | None,
        who: str | None,
        at: str | None,
    ) -> None:
        changes = places, distance, remove, who, at
        if all(change is None for change in changes):
            await self.serve(interaction, jobs.look(regrounding.show))
        else:
            await self.serve(interaction, jobs.play(regrounding.change, *changes))

    @group.command(description="Join the fight")
    @options(character=_WHO, initiative="GM: their place in the order. Also moves someone who is in it")
    async def join(
        self,
        interaction: Interaction,
        character: str | None,
        initiative: int | None,
        side: str | None,
        at: str | None,
    ) -> None:
        await self.serve(interaction, jobs.play(joining.join, character, initiative, side, at))

    @group.command(description="Leave the fight")
    @options(character=_WHO)
    async def leave(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, jobs.play(joining.leave, character))

    @group.command(description="End your turn. A GM ends anyone's")
    @options(character=("In a fight by sides, end only these characters' turns", offer.several_own))
    async def next(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, jobs.play(commands.next_turn, character))

    @group.command(description="Put off your turn until later in the round")
    @options(after=("Whose turn to act after. By default the round's last", offer.several))
    async def delay(self, interaction: Interaction, after: str | None, character: str | None) -> None:
        await self.serve(interaction, jobs.play(commands.delay, after, character))

    @group.command(description="Show the turn order, and who is still to act")
    @options()
    async def order(self, interaction: Interaction, page: int | None, private: bool | None) -> None:
        await self.serve(interaction, jobs.look(commands.order, page).in_private(private))

    @group.command(description="GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        await self.serve(interaction, jobs.play(commands.end))
