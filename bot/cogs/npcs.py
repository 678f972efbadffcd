"""The /npc and /bestiary commands."""

from discord import Attachment, Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.engine.caller import Upload
from bot.features.bestiary import commands as bestiaries
from bot.features.npcs import adding, commands
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog

_WHO = "A name, several with commas between them, or a group such as Pirate*"


class Npcs(DispatchingCog):
    """This cog has the commands for a table's NPCs and for a GM's bestiary."""

    npc = app_commands.Group(name="npc", description="The GM's characters")
    bestiary = app_commands.Group(name="bestiary", description="A GM's own NPCs, for any table")

    @npc.command(description="GM: add one NPC, or several alike")
    @options(
        name="What they are called. Copies are numbered",
        count="How many, up to 25",
        sheet="Sheet entries, with commas between them",
        like=("A ready NPC, an entry in your bestiary, or a character to copy", offer.like),
        hidden="Players see only their wound levels and conditions",
        offstage="Players don't learn of them until you reveal them",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: int | None,
        sheet: str | None,
        like: str | None,
        hidden: bool | None,
        side: str | None,
        offstage: bool | None,
    ) -> None:
        job = jobs.play(adding.add_npcs, name, count, sheet, like, hidden, side, offstage)
        await self.serve(interaction, job)

    @npc.command(description="GM: bring offstage NPCs on, into the fight if there is one here")
    @options(who=(_WHO, offer.offstage_npcs))
    async def reveal(self, interaction: Interaction, who: str, at: str | None) -> None:
        await self.serve(interaction, jobs.play(commands.reveal, who, at))

    @npc.command(description="GM: send NPCs offstage, with their wounds")
    @options(who=(_WHO, offer.npcs_on_stage))
    async def dismiss(self, interaction: Interaction, who: str) -> None:
        await self.serve(interaction, jobs.play(commands.dismiss, who))

    @npc.command(description="GM: delete NPCs")
    @options(who=(_WHO, offer.npcs))
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.serve(interaction, jobs.play(commands.remove, who))

    @npc.command(name="list", description="GM: see every NPC, on stage and off, in private")
    @options()
    async def list_npcs(self, interaction: Interaction, page: int | None) -> None:
        await self.serve(interaction, jobs.look(commands.listing, page))

    @bestiary.command(description="GM: keep one NPC, or several as an encounter")
    @options(who=(_WHO, offer.npcs), name="What to call the entry. By default, after the first of them")
    async def save(self, interaction: Interaction, who: str, name: str | None, places: str | None) -> None:
        await self.serve(interaction, jobs.keep(bestiaries.save, who, name, places))

    @bestiary.command(name="list", description="GM: see your entries for this table's system")
    @options()
    async def list_entries(self, interaction: Interaction, page: int | None) -> None:
        await self.serve(interaction, jobs.look(bestiaries.listing, page))

    @bestiary.command(description="GM: drop an entry")
    @options(name=("The entry", offer.bestiary))
    async def forget(self, interaction: Interaction, name: str) -> None:
        await self.serve(interaction, jobs.keep(bestiaries.forget, name))

    @bestiary.command(description="GM: get your bestiary as a file")
    @options(name=("Only this entry", offer.bestiary))
    async def export(self, interaction: Interaction, name: str | None) -> None:
        await self.serve(interaction, jobs.look(bestiaries.export, name))

    @bestiary.command(name="import", description="GM: add a file's entries to your bestiary")
    @options(file="A file from /bestiary export")
    async def bring_in(self, interaction: Interaction, file: Attachment) -> None:
        upload = Upload(file.filename, file.size, file.read)
        await self.serve(interaction, jobs.keep(bestiaries.bring_in, upload).heavy())
