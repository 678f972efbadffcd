"""The bot's slash commands, as it described them to Discord."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from discord import AppCommandOptionType
from discord.app_commands import AppCommand, AppCommandGroup, Argument


@dataclass(frozen=True)
class Command:
    name: str  # With its group, as in "fight start".
    description: str
    options: dict[str, Argument]


def by_name(synced: Iterable[AppCommand]) -> dict[str, Command]:
    slash_commands = [top for top in synced if top.type.name == "chat_input"]
    return {command.name: command for top in slash_commands for command in _leaves(top, top.name)}


def _leaves(node: AppCommand | AppCommandGroup, name: str) -> Iterator[Command]:
    subcommands = [child for child in node.options if isinstance(child, AppCommandGroup)]
    for subcommand in subcommands:
        yield from _leaves(subcommand, f"{name} {subcommand.name}")
    if not subcommands:
        options = {child.name: child for child in node.options if isinstance(child, Argument)}
        yield Command(name, node.description, options)


def takes_a_file(option: Argument) -> bool:
    return option.type is AppCommandOptionType.attachment
