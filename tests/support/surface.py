"""What a release promises to keep, as lines. One that ends in * is required."""

from discord import AppCommandType

import rules
from bot import cli
from bot.settings import Settings
from rules.files import ready
from tests.support.commands import leaves


def command_lines(bot):
    for name, command in leaves(bot):
        yield name
        for option in command["options"]:
            yield f"{name} {option['name']}:{option['type']}{'*' if option['required'] else ''}"
            yield from (f"{name} {option['name']}={choice['value']}" for choice in option.get("choices", ()))
    yield from (command.name for command in bot.tree.get_commands(type=AppCommandType.message))


def flag_lines(parser=None, name="woundkeeper"):
    yield name
    for action in (parser or cli._parser())._actions:
        if action.dest == "command":
            for subcommand, its_parser in action.choices.items():
                yield from flag_lines(its_parser, f"{name} {subcommand}")
            continue
        for flag in action.option_strings or [action.dest.upper()]:
            yield f"{name} {flag}{'*' if action.required else ''}"
        # It takes a file's path too, so the parser has no list of the games.
        choices = ready.titles() if action.dest == "system" else action.choices
        for choice in choices or ():
            yield f"{name} {action.option_strings[0]}={choice}"


def setting_lines():
    for name, field in Settings.model_fields.items():
        assert not field.is_required()
        variable = field.validation_alias or Settings.model_config["env_prefix"] + name.upper()
        yield f"{variable} {name}" if field.default_factory else f"{variable} {name}={field.default}"


def public_names():
    return [name for name in rules.__all__ if hasattr(rules, name)]
