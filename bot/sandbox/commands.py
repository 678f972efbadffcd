"""The bot's slash commands, as it described them to Discord."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from discord import AppCommandOptionType
from discord.app_commands import AppCommand, AppCommandGroup, Argument


@dataclass(frozen=True)
class Command:
    """This is a slash command that can be run, with its options by name."""

    name: str  # With its group, as in "fight start".
    description: str
    options: dict[str, Argument]


def by_name(synced: Iterable[AppCommand]) -> dict[str, Command]:
    """Give every slash command by its whole name. Groups and the message menu's commands aren't among them."""
    found = {}
    for top in synced:
        if top.type.name == "chat_input":
            for command in _leaves(top, top.name):
                found[command.name] = command
    return found


def _leaves(node: AppCommand | AppCommandGroup, name: str) -> Iterator[Command]:
    """Yield every command in a group, or the command itself if it is no group."""
    subcommands = [child for child in node.options if isinstance(child, AppCommandGroup)]
    for subcommand in subcommands:
        yield from _leaves(subcommand, f"{name} {subcommand.name}")
    if not subcommands:
        options = {child.name: child for child in node.options if isinstance(child, Argument)}
        yield Command(name, node.description, options)


def takes_a_file(option: Argument) -> bool:
    """Say whether an option's value is an attachment."""
    return option.type is AppCommandOptionType.attachment
