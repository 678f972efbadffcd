"""What players do with their characters."""

from typing import Literal

from discord import Interaction, app_commands

from bot.cogs.options import Bet, anywhere, bets, options
from bot.engine import jobs
from bot.features.abilities import command as abilities
from bot.features.actions import commands, moving
from bot.features.attacks import command
from bot.features.rolls import checks, free_dice
from bot.interactions import autocomplete as offer
from bot.interactions.dispatcher import DispatchingCog
from rules import Action, Attack, Check, FirstAid
from rules.core.requests import Use


class Actions(DispatchingCog):
    """This cog has the commands for tests, attacks, powers and other deeds."""

    @anywhere
    @app_commands.command(description="Make a test, with your Pain and other modifiers applied")
    @options(
        **bets(attack=False),
        limb=("Fading Suns: the limb it needs, in case that is broken", offer.of_system("limb")),
        blind="Only the GMs see the result, until one of them reveals it",
        against=("Opposed by a character, and perhaps their skill (Guard 2: Observe)", offer.against),
        help=("Whom you help. A success adds to their next roll", offer.anyone),
    )
    async def roll(
        self,
        interaction: Interaction,
        skill: str | None,
        goal: str | None,
        ante: Bet | None,
        stat: str | None,
        modifier: int | None,
        limb: str | None,
        against: str | None,
        boost: Bet | None,
        fate: bool | None,
        character: str | None,
        hidden: bool | None,
        note: str | None,
        blind: bool | None,
        help: str | None,
    ) -> None:
        check = Check(
            skill=skill, stat=stat, goal=goal, ante=ante, modifier=modifier, limb=limb, boost=boost, fate=fate
        )
        await self.serve(
            interaction, jobs.play(checks.roll, check, against, character, hidden, note, blind, help)
        )

    @app_commands.command(description="Roll to hit, and resolve everything that follows")
    @options(
        **bets(attack=True),
        target=(
            "Whom to attack. For a volley or an area, several names or a group such as players",
            offer.targets,
        ),
        location=("Fading Suns: a called shot, at a penalty", offer.of_system("location")),
        character=("Who attacks, if not you. Several, such as Pirate*, make a volley", offer.several_own),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None,
        ante: Bet | None,
        range: str | None,
        burst: bool | None,
        goal: str | None,
        modifier: int | None,
        boost: Bet | None,
        fate: bool | None,
        character: str | None,
        note: str | None,
        location: str | None,
        move: str | None,
    ) -> None:
        attack = Attack(
            move=move,
            location=location,
            weapon=weapon,
            goal=goal,
            ante=ante,
            range=range,
            burst=burst,
            modifier=modifier,
            boost=boost,
            fate=fate,
        )
        await self.serve(interaction, jobs.play(command.attack, target, attack, character, note))

    @app_commands.command(
        description="A small action, such as aim, parry, take cover, reload, pick up, escape or surrender"
    )
    @options(
        action=("What to do", offer.action),
        amount="Tri-Stat: the points of a boost or of soaking. Chaos: the points of Luck",
        target=("Whose fire to put out or weapon to pick up, if not your own", offer.anyone),
        weapon=("By default the one that needs it", offer.weapon_to_act_on),
    )
    async def act(
        self,
        interaction: Interaction,
        action: str,
        target: str | None,
        weapon: str | None,
        character: str | None,
        amount: int | None,
    ) -> None:
        request = Action(action=action, weapon=weapon, amount=amount)
        await self.serve(interaction, jobs.play(commands.act, request, target, character))

    @app_commands.command(description="Go to a place or a character, in a fight that has ground")
    @options(
        to=("A place, a character, a dropped weapon, or a spot in metres such as 35", offer.destination),
        metres="Go only so far",
        character=("Who goes, if not you. Several, such as Pirate*, go together", offer.several_own),
    )
    async def move(self, interaction: Interaction, to: str, metres: int | None, character: str | None) -> None:
        await self.serve(interaction, jobs.play(moving.move, to, metres, character))

    @app_commands.command(description="Give first aid, or shorten someone's healing with surgery or care")
    @options(
        target=("Whom to treat", offer.anyone),
        wound=(
            "Fading Suns: by default the one that bleeds most, or for surgery the slowest to heal",
            offer.wound,
        ),
        boost="Points added to the roll: Energy in Tri-Stat, Luck in Chaos",
        kind="First aid by default. Surgery and care shorten healing at a risk, and show their odds first",
    )
    async def treat(
        self,
        interaction: Interaction,
        target: str,
        wound: str | None,
        modifier: int | None,
        character: str | None,
        boost: Bet | None,
        kind: Literal["first aid", "surgery", "care"] | None,
    ) -> None:
        aid = FirstAid(wound=wound, modifier=modifier, boost=boost, kind=kind)
        await self.serve(interaction, jobs.play(commands.treat, target, aid, character))

    @app_commands.command(description="Use a power or an item: pay for it, roll, and apply it")
    @options(
        **bets(attack=False),
        name=("One of your powers or items", offer.ability),
        target=("On whom, if not yourself. Several, if it covers an area", offer.use_target),
    )
    async def use(
        self,
        interaction: Interaction,
        name: str,
        target: str | None,
        ante: Bet | None,
        boost: Bet | None,
        modifier: int | None,
        fate: bool | None,
        character: str | None,
        note: str | None,
    ) -> None:
        request = Use(name=name, ante=ante, boost=boost, modifier=modifier, fate=fate)
        await self.serve(interaction, jobs.play(abilities.use, request, target, character, note))

    @app_commands.command(description="Spend from a pool: Wyrd, Energy, Fate, Chaos or Luck")
    @options(pool=("What to spend", offer.spendable), amount="How much, at least 1")
    async def spend(
        self, interaction: Interaction, pool: str, amount: int, character: str | None, note: str | None
    ) -> None:
        await self.serve(interaction, jobs.play(commands.spend, pool, amount, character, note))

    @anywhere
    @app_commands.command(description="Roll any dice, such as 2d6+3 or 4d6kh3")
    @options(
        roll=("A dice expression, or the name of one that you saved", offer.saved_roll),
        save="Keep this roll under a name",
        forget="Drop the saved roll of this name",
    )
    async def dice(
        self, interaction: Interaction, roll: str, hidden: bool | None, save: str | None, forget: bool | None
    ) -> None:
        await self.serve(interaction, jobs.play(free_dice.roll, roll, hidden, save, forget))
