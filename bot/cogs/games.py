"""The /game commands."""

from discord import Attachment, Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.engine.caller import Upload
from bot.features.games import editor, files, wounds
from bot.features.games.wounds import WoundChange
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog


class Games(DispatchingCog):
    """This cog has the commands with which a GM changes the rules, or brings another game."""

    game = app_commands.Group(name="game", description="This table's own rules")

    @game.command(description="GM: change the game, or make your own, by menus")
    async def edit(self, interaction: Interaction) -> None:
        await self.serve(interaction, jobs.look(editor.open_panel))

    @game.command(
        name="wounds", description="GM, in Fading Suns: replace a row of a wound table, or make a type"
    )
    @options(
        type=("The type of damage. With no more than this, its table is shown", offer.of_system("type")),
        level=("The row to replace", offer.wound_level),
        automatic="What always follows, such as: Stunned, Pain +1. Or none",
        shock="What follows a failed Shock Test, such as: Limb Loss, Dead (-6). Or none",
        like=("Give the type all of this one's table", offer.of_system("type")),
        reset="Go back to the rulebook's row, or with no level to its whole table",
    )
    async def change_wounds(
        self,
        interaction: Interaction,
        type: str | None,
        level: str | None,
        automatic: str | None,
        shock: str | None,
        like: str | None,
        reset: bool | None,
    ) -> None:
        wanted = WoundChange(type=type, level=level, automatic=automatic, shock=shock, like=like, reset=reset)
        if wanted.only_looks:
            await self.serve(interaction, jobs.look(wounds.show, wanted))
        else:
            await self.serve(interaction, jobs.play(wounds.change, wanted))

    @game.command(description="GM: get this table's rules as a file, to change or hand on")
    async def export(self, interaction: Interaction) -> None:
        await self.serve(interaction, jobs.look(files.export))

    @game.command(name="import", description="GM: load a game's file. Every character is kept")
    @options(file="A game file, such as one from /game export")
    async def bring_in(self, interaction: Interaction, file: Attachment) -> None:
        upload = Upload(file.filename, file.size, file.read)
        await self.serve(interaction, jobs.on_runner(files.bring_in, upload))
