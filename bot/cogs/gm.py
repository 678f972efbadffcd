"""The GM's tools."""

from typing import Literal

from discord import Interaction, app_commands

from bot.cogs.options import options
from bot.engine import jobs
from bot.features.actions import gm
from bot.features.downtime.command import Time, pass_time
from bot.features.history import undo
from bot.features.rolls import calls, challenges
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog
from rules import Check, Condition, Damage, Healing

_TARGETS = (
    "A name, several with commas between them, or a group: Pirate*, players, npcs, everyone",
    offer.several,
)


class GameMaster(DispatchingCog):
    """This cog has the GM's commands for harm, healing, time, undoing, calls and challenges."""

    @app_commands.command(description="GM: deal a hit with no attack roll")
    @options(
        target=_TARGETS,
        weapon=(
            "Fading Suns: the weapon that does it",
            offer.if_it_has(Damage, "weapon", offer.of_system("weapon")),
        ),
        rank="Fading Suns: the Damage Rank",
        impact="Fading Suns: the Impact",
        type=("The kind of wound or damage", offer.of_system("type")),
        amount="Tri-Stat and Chaos: a number, or dice",
        source=("Fading Suns: ranged, melee or psychic", offer.of_system("source")),
        ignore_armour="Armour doesn't count against it",
    )
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None,
        rank: int | None,
        impact: int | None,
        type: str | None,
        amount: str | None,
        location: str | None,
        source: str | None,
        ignore_armour: bool | None,
    ) -> None:
        damage = Damage(
            weapon=weapon,
            rank=rank,
            impact=impact,
            type=type,
            amount=amount,
            location=location,
            source=source,
            ignore_armour=ignore_armour,
        )
        await self.serve(interaction, jobs.play(gm.damage, target, damage))

    @app_commands.command(description="GM: heal a wound or part of one, a pool, or everything")
    @options(
        target=_TARGETS,
        pool=("The pool to refill. In Fading Suns, also DMG, Pain or Bleed alone", offer.pool),
        amount="A number, or dice. By default all of it",
        hours="Chaos: makes it a stimulant that lasts this long",
    )
    async def heal(
        self,
        interaction: Interaction,
        target: str,
        wound: str | None,
        pool: str | None,
        amount: str | None,
        hours: int | None,
    ) -> None:
        healing = Healing(wound=wound, pool=pool, amount=amount, hours=hours)
        await self.serve(interaction, jobs.play(gm.heal, target, healing))

    @app_commands.command(description="GM: set or clear a condition, or leave a reminder")
    @options(
        target=_TARGETS,
        condition=("A condition. Any other name makes a reminder, or takes an effect", offer.condition),
        effect=("What it does, such as: to be hit -2. The table remembers. “none” forgets", offer.effect),
        value="0 clears it. Otherwise its amount, or how many rounds or own turns a reminder lasts",
        lasts="How long it goes on, such as 6 hours, 2 days or 3 rounds",
    )
    async def condition(
        self,
        interaction: Interaction,
        target: str,
        condition: str,
        value: int | None,
        location: str | None,
        effect: str | None,
        lasts: str | None,
    ) -> None:
        request = Condition(condition=condition, value=value, location=location, effect=effect, lasts=lasts)
        await self.serve(interaction, jobs.play(gm.condition, target, request))

    @app_commands.command(description="GM: let game time pass, or name the date")
    @options(
        rounds="Rounds, up to 100",
        hours="Hours",
        days="Days",
        rest="The time is spent resting, which some meters and counters need",
        until="Rest until the party's wounds have mended, or those of whoever is named in “who”",
        date="What the date is now, such as 3 May 4996, Harvest Eve, Day 12 or 14:00",
        who=("Only for these, such as half of a split party. By default this scene", offer.several),
    )
    async def time(
        self,
        interaction: Interaction,
        rounds: int | None,
        hours: int | None,
        days: int | None,
        rest: bool | None,
        who: str | None,
        until: Literal["healed"] | None,
        date: str | None,
    ) -> None:
        time = Time(rounds=rounds, hours=hours, days=days, rest=rest, until=until, date=date)
        job = jobs.play(pass_time, time, who)
        if time.is_heavy:
            job = job.heavy()
        await self.serve(interaction, job)

    @app_commands.command(description="GM: take back this scene's last change")
    @options(
        entry=("An older change, by its number", offer.entries(undoable=True)),
        redo="Put back the last thing undone",
    )
    async def undo(self, interaction: Interaction, entry: str | None, redo: bool | None) -> None:
        await self.serve(interaction, jobs.play(undo.undo, entry, redo))

    @app_commands.command(description="GM: ask for a test, which each player answers by button")
    @options(
        skill=("The skill or statistic to test", offer.of_system("skill")),
        who=("By default every player's active character", offer.several),
        hidden="Only the roller and the GMs see each result",
        blind="Only the GMs see each result, until one of them reveals it",
        close="Stop waiting for the open call of this skill",
        need="How many must succeed for the group to",
    )
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        stat: str | None,
        goal: str | None,
        modifier: int | None,
        who: str | None,
        hidden: bool | None,
        close: bool | None,
        blind: bool | None,
        need: int | None,
    ) -> None:
        check = Check(skill=skill, stat=stat, goal=goal, modifier=modifier)
        await self.serve(interaction, jobs.play(calls.call, check, who, hidden, close, blind, need))

    @app_commands.command(
        description="GM: set the party something that takes several rolls, or a race or chase"
    )
    @options(
        name=("What they are trying to do", offer.challenge),
        need="What their successes must add up to. In Fading Suns each adds its Ante, which is usually 3",
        tries="How many rolls they have between them",
        against=("Makes it a race with an NPC, and perhaps their skill (Thief: Vigor)", offer.against),
        skills="The only skills that will do, with commas between them",
        who=("By default every player's active character", offer.several),
        close="Call off the open challenge of this name",
    )
    async def challenge(
        self,
        interaction: Interaction,
        name: str,
        need: int | None,
        tries: int | None,
        against: str | None,
        skills: str | None,
        goal: str | None,
        modifier: int | None,
        who: str | None,
        close: bool | None,
    ) -> None:
        terms = challenges.Terms(
            need=need, tries=tries, against=against, skills=skills, goal=goal, modifier=modifier, who=who
        )
        await self.serve(interaction, jobs.play(challenges.challenge, name, terms, close))
