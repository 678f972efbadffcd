"""The /character commands."""

from typing import Literal

from discord import Attachment, Interaction, Member, User, app_commands

from bot.cogs.options import options, person
from bot.engine import jobs
from bot.engine.caller import Upload
from bot.features.characters import (
    builder,
    character_files,
    character_import,
    creation,
    editing,
    editor,
    ownership,
    setting,
)
from bot.features.info import looking
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog
from bot.replies import sheet_page

_SHEET = "Entries with commas between them, such as: Dex 3/7, Shoot 6. Leave it out for menus instead"
_WHOSE = ("Whose, if not your active character's", offer.own)
_WHO = ("Which character, if not your active one", offer.own)


class Characters(DispatchingCog):
    """This cog has the commands that make, change and hand over characters."""

    group = app_commands.Group(name="character", description="Make and change characters")

    @group.command(description="Make a character, and start playing them")
    @options(name="What they are called", sheet=_SHEET)
    async def create(self, interaction: Interaction, name: str, sheet: str | None) -> None:
        await self.serve(interaction, jobs.play(creation.create, name, sheet))

    @group.command(description="Build or change a sheet with menus and short forms")
    @options(character=_WHOSE)
    async def build(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, jobs.look(builder.open_panel, character))

    @group.command(description="Change some entries on a sheet, or upload a portrait")
    @options(
        sheet="Entries with commas between them. /rule topic:sheet shows this game's",
        character=_WHOSE,
        portrait="A picture of them, as PNG, JPEG, WebP or GIF",
        own_bet="Be asked for your own bet when someone rolls against you",
        gm_note="GM: a note that only GMs see. Start with + to add to it. “none” drops it",
    )
    async def set(
        self,
        interaction: Interaction,
        sheet: str | None,
        character: str | None,
        portrait: Attachment | None,
        own_bet: bool | None,
        gm_note: str | None,
    ) -> None:
        upload = Upload(portrait.filename, portrait.size, portrait.read) if portrait else None
        job = jobs.on_runner(setting.set_any, character, sheet, upload, own_bet=own_bet, gm_note=gm_note)
        await self.serve(interaction, job)

    @group.command(description="Edit a whole sheet in a form")
    @options(character=_WHOSE)
    async def edit(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, jobs.look(editor.open_form, character))

    @group.command(description="Show a sheet")
    @options(
        character=("Whose, if not your own", offer.anyone),
        format="html gives one page to keep or print, with their wounds",
    )
    async def sheet(
        self,
        interaction: Interaction,
        character: str | None,
        page: int | None,
        private: bool | None,
        format: Literal["html"] | None,  # noqa: A002
    ) -> None:
        if format == "html":
            await self.serve(interaction, jobs.look(sheet_page.reply, character))
        else:
            await self.serve(interaction, jobs.look(looking.sheet, character, page).in_private(private))

    @group.command(description="Take up a weapon, or put on armour")
    @options(item=("The weapon or armour", offer.of_system("item")), character=_WHO)
    async def equip(self, interaction: Interaction, item: str, character: str | None) -> None:
        await self.serve(interaction, jobs.play(editing.equip, item, character))

    @group.command(description="Put down a weapon, or take off armour")
    @options(item=("The weapon or armour", offer.of_system("carried")), character=_WHO)
    async def unequip(self, interaction: Interaction, item: str, character: str | None) -> None:
        await self.serve(interaction, jobs.play(editing.unequip, item, character))

    @group.command(description="Choose your active character")
    @options(name=("Whom to play", offer.own))
    async def use(self, interaction: Interaction, name: str) -> None:
        await self.serve(interaction, jobs.play(ownership.use, name))

    @group.command(description="Rename a character")
    @options(name="The new name", character=_WHO)
    async def rename(self, interaction: Interaction, name: str, character: str | None) -> None:
        await self.serve(interaction, jobs.play(ownership.rename, name, character))

    @group.command(description="Hand a character to another player")
    @options(player="Who plays them from now on", character=_WHO)
    async def give(self, interaction: Interaction, player: Member | User, character: str | None) -> None:
        await self.serve(interaction, jobs.play(ownership.give, person(player), character))

    @group.command(description="Delete a character")
    @options(character=("Whom to delete", offer.own))
    async def delete(self, interaction: Interaction, character: str) -> None:
        await self.serve(interaction, jobs.play(ownership.delete, character))

    @group.command(description="Get a character as a JSON file")
    @options(character=_WHO)
    async def export(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, jobs.look(character_files.export, character))

    @group.command(name="import", description="Bring in an exported character, or a spreadsheet of many")
    @options(
        file="A CSV, .xlsx or .ods file, or an export of ours, Tupperbox's or PluralKit's",
        replace="Replace the sheets of those who are here already. Wounds stay",
    )
    async def bring_in(self, interaction: Interaction, file: Attachment, replace: bool | None) -> None:
        upload = Upload(file.filename, file.size, file.read)
        await self.serve(interaction, jobs.play(character_import.bring_in, upload, replace).heavy())
