"""The command tree as Discord is sent it."""

from discord import AppCommandType


def tree(bot):
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands(type=AppCommandType.chat_input)]


def leaves(bot):
    return leaves_of(tree(bot))


def leaves_of(commands):
    for command in commands:
        subcommands = [option for option in command.get("options", ()) if option["type"] == 1]
        yield from [(f"{command['name']} {sub['name']}", sub) for sub in subcommands] or [
            (command["name"], command)
        ]
