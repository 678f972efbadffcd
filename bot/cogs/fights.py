"""The /fight commands."""

from discord import Interaction, app_commands

from bot.cogs.options import options
from bot.features.fights import commands
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog

_WHO = ("Who, if not your active character", offer.own)


class Fights(DispatchingCog):
    group = app_commands.Group(name="fight", description="Turn order", guild_only=True)

    @group.command(description="GM: start a fight")
    @options(
        who=("Names with commas between them. By default everyone able to fight", offer.several),
        mode=("How turns go. “sides” lets players act in any order", offer.mode),
    )
    async def start(self, interaction: Interaction, who: str | None, mode: str | None) -> None:
        await self.dispatcher.play(interaction, commands.start, who, mode)

    @group.command(description="Join the fight")
    @options(character=_WHO, initiative="GM: their place in the order. Also moves someone who is in it")
    async def join(self, interaction: Interaction, character: str | None, initiative: int | None) -> None:
        await self.dispatcher.play(interaction, commands.join, character, initiative)

    @group.command(description="Leave the fight")
    @options(character=_WHO)
    async def leave(self, interaction: Interaction, character: str | None) -> None:
        await self.dispatcher.play(interaction, commands.leave, character)

    @group.command(description="End your turn. A GM ends anyone's")
    @options(character=("In a fight by sides, end only this character's turn", offer.own))
    async def next(self, interaction: Interaction, character: str | None) -> None:
        await self.dispatcher.play(interaction, commands.next_turn, character)

    @group.command(description="Show the turn order, and who is still to act")
    @options()
    async def order(self, interaction: Interaction, page: int | None) -> None:
        await self.dispatcher.look(interaction, commands.order, page)

    @group.command(description="GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, commands.end)
