"""Commands that change nothing."""

from discord import Interaction, app_commands

from bot.cogs.options import Bet, anywhere, bets, options
from bot.engine import jobs
from bot.features.help.command import help
from bot.features.history import recap
from bot.features.info import looking, rulebook
from bot.features.odds import command as odds
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog


class Info(DispatchingCog):
    """This cog has the commands for looking at characters, odds, rules and what has happened."""

    @app_commands.command(
        description="A character's wounds, conditions, pools and ammunition, and what comes next"
    )
    @options(character=("Whose, if not your own", offer.anyone))
    async def status(
        self, interaction: Interaction, character: str | None, page: int | None, private: bool | None
    ) -> None:
        await self.serve(interaction, jobs.look(looking.status, character, page).in_private(private))

    @app_commands.command(description="Everyone at the table, a line each")
    @options()
    async def party(self, interaction: Interaction, page: int | None, private: bool | None) -> None:
        await self.serve(interaction, jobs.look(looking.party, page).in_private(private))

    @anywhere
    @app_commands.command(
        description="The exact chances of a test, challenge, attack or power, or a GM's forecast of a fight"
    )
    @options(
        **bets(attack=None),
        target=("Whom you would attack. Leave it out to compare bets", offer.target),
        encounter=("GM: forecast a fight with a bestiary entry, or with NPCs such as Zealot*", offer.encounter),
        character=("Who does it, if not your active character. In a forecast, who fights", offer.own),
        distance="In a forecast, the metres between the sides at the start",
        use=("A power or item that you would use", offer.ability),
        location=("Fading Suns: a called shot", offer.of_system("location")),
        against=(
            "For an opposed test or a race: whom, and perhaps their skill (Guard: Observe)",
            offer.against,
        ),
        challenge=("A challenge that is going on", offer.challenge),
        need="GM: what a challenge that you are planning would need. “skill” can then list several",
        tries="GM: the tries that it would allow",
    )
    async def odds(
        self,
        interaction: Interaction,
        target: str | None,
        weapon: str | None,
        skill: str | None,
        stat: str | None,
        goal: str | None,
        ante: Bet | None,
        range: str | None,
        burst: bool | None,
        modifier: int | None,
        boost: Bet | None,
        fate: bool | None,
        character: str | None,
        encounter: str | None,
        use: str | None,
        location: str | None,
        move: str | None,
        distance: int | None,
        against: str | None,
        challenge: str | None,
        need: int | None,
        tries: int | None,
    ) -> None:
        job = jobs.look(
            odds.odds,
            target,
            character,
            encounter,
            use,
            distance,
            against,
            challenge,
            need,
            tries,
            location=location,
            move=move,
            weapon=weapon,
            skill=skill,
            stat=stat,
            goal=goal,
            ante=ante,
            range=range,
            burst=burst,
            modifier=modifier,
            boost=boost,
            fate=fate,
        )
        if challenge or need:
            job = job.heavy()
        await self.serve(interaction, job)

    @app_commands.command(description="What happened since you last acted, and what waits on you")
    @options(
        count="Show this many of the latest entries instead",
        entry=("Show one entry in full, by its number", offer.entries(undoable=False)),
    )
    async def recap(
        self, interaction: Interaction, count: int | None, entry: str | None, page: int | None
    ) -> None:
        await self.serve(interaction, jobs.look(recap.recap, count, entry, page))

    @anywhere
    @app_commands.command(description="Look up a rule, condition, wound table, weapon or armour")
    @options(topic=("What to look up", offer.topic))
    async def rule(self, interaction: Interaction, topic: str, private: bool | None) -> None:
        await self.serve(interaction, jobs.look(rulebook.rule, topic).in_private(private))

    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    @app_commands.command(
        description="The next useful step for you at this table, and the way to every command"
    )
    async def help(self, interaction: Interaction) -> None:
        await self.serve(interaction, jobs.look(help))
