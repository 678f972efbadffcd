"""What each option is for and how it autocompletes, said once for all the commands that have it."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

import discord
from discord import app_commands

from bot.engine.caller import Person
from bot.interactions import autocomplete as offer
from bot.interactions.autocomplete import Suggester, of_system
from bot.interactions.dispatcher import DispatchingCog
from bot.storage.queries import Place
from rules import Refusal
from rules.basics import parsing
from rules.basics.choices import SEPARATOR

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
OptionHelp = str | tuple[str, Suggester]

_USUAL: dict[str, OptionHelp] = {
    "character": ("Who does it, if not your active character", offer.own),
    "skill": ("A skill's name, or a number", of_system("skill")),
    "stat": ("A statistic's name, or a number", of_system("stat")),
    "goal": ("The number to reach, or its name", of_system("goal")),
    "modifier": "Added to the roll",
    "fate": "Tri-Stat: if the roll fails, spend 1 Fate and roll again",
    "weapon": ("By default the last one used, or the first carried", of_system("weapon")),
    "move": ("A manoeuvre, such as Disarm, Trip, Feint, Grapple or Riposte", of_system("move")),
    "range": (
        "Fading Suns: a band, or metres. By default the ground gives it, or else Short",
        of_system("range"),
    ),
    "burst": "Fading Suns: 3 shots for +1 Damage Rank",
    "wound": ("Fading Suns: which wound, by its number", offer.wound),
    "location": ("Fading Suns: where it lands, in place of the d10", of_system("location")),
    "hidden": "Only you and the GMs see the result",
    "side": ("Whom they fight beside: party, foes, or a new side's name", offer.side),
    "places": "Its ground, in metres, such as: Gate 0, Yard 20 cover, Wall 60 heavy cover, Tower 60/25",
    "distance": "The metres between two places, Near and Far",
    "at": ("GM: the place on the ground to put them at, or its metres", offer.place),
    "note": "A few words to go with it",
    "private": "Only you see the reply",
    "page": "Which page, if there are several",
    "confirm": "Go ahead without asking again",
}


class _Bet(app_commands.Transformer):
    """A bet is a whole number given as text, since Android won't send a suggestion's label as a number."""

    async def transform(self, interaction: discord.Interaction, text: str) -> int:
        value, _, _rest_of_label = text.partition(SEPARATOR)
        number = parsing.integer(value.strip())
        if number is None:
            raise Refusal(f"A bet is a whole number, such as 1, and not “{text[:60]}”.")
        return number


class _PlaceForATable(app_commands.Transformer):
    """This takes a channel or a thread, and gives its id with its parent's.

    discord.py's own list of types has categories in it, and a type that Discord's stable API lacks.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text news forum voice stage_voice public_thread private_thread news_thread"
        return [discord.ChannelType[kind] for kind in kinds.split()]

    async def transform(
        self,
        interaction: discord.Interaction,
        channel: app_commands.AppCommandChannel | app_commands.AppCommandThread,
    ) -> Place:
        if isinstance(channel, app_commands.AppCommandThread):
            return channel.id, channel.parent_id
        return channel.id, None


Bet: TypeAlias = app_commands.Transform[int, _Bet]
PlaceForATable: TypeAlias = app_commands.Transform[Place, _PlaceForATable]


def anywhere(command: T) -> T:
    """Let people add a command to their own accounts, and so use it in any server or DM."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def person(user: discord.User | discord.Member) -> Person:
    """Describe a Discord user as the engine knows people."""
    return Person(user.id, user.display_name, user.bot, is_member=isinstance(user, discord.Member))


def bets(*, attack: bool | None) -> dict[str, OptionHelp]:
    """Describe the “ante” and “boost” options. `attack` is None where the other options decide."""
    return {
        "ante": ("Fading Suns: steps to raise or lower the Ante", offer.bets("ante", attack=attack)),
        "boost": (
            "Points added to the roll: Energy in Tri-Stat, Luck in Chaos, or what your game spends",
            offer.bets("boost", attack=attack),
        ),
    }


def options(**own: OptionHelp) -> Callable[[F], F]:
    """Describe all of a command's options. Those not given here are described as usual."""

    def decorate(command: F) -> F:
        _cog, _interaction, *parameters = inspect.signature(command).parameters.values()
        strays = own.keys() - {parameter.name for parameter in parameters}
        if strays:
            raise TypeError(f"{command.__name__} has no option {min(strays)}")
        suggesters: dict[str, Suggester] = {}

        @wraps(command)
        async def with_values(cog: DispatchingCog, interaction: discord.Interaction, **given: Any) -> None:
            values = await cog.dispatcher.values_of(interaction, given, suggesters)
            await command(cog, interaction, **values)

        for parameter in parameters:
            option = own.get(parameter.name) or _USUAL[parameter.name]
            if isinstance(option, str):
                description = option
            else:
                description, suggester = option
                suggesters[parameter.name] = suggester
                completer = _completer(parameter, suggesters)
                app_commands.autocomplete(**{parameter.name: completer})(with_values)
            app_commands.describe(**{parameter.name: description})(with_values)
        return cast(F, with_values)

    return decorate


def _completer(parameter: inspect.Parameter, suggesters: Mapping[str, Suggester]) -> Any:
    """Make the callback that discord.py asks for one option's suggestions."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        command = cast(app_commands.Command[DispatchingCog, Any, Any], interaction.command)
        dispatcher = cast(DispatchingCog, command.binding).dispatcher
        offers = await dispatcher.suggest(interaction, parameter.name, suggesters)
        return [app_commands.Choice(name=offer.label, value=offer.value) for offer in offers]

    return complete
