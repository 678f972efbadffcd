"""Release 1's commands, flags, settings and public names remain. Optional ones may be added."""

import pytest

import rules
from bot import cli
from bot.settings import Settings
from tests.support.commands import leaves
from tests.support.rulebook import FIXTURES


def assert_only_added(now, snapshot):
    """A line that ends in * is required, so nothing that was released may gain one."""
    released = set((FIXTURES / "v1" / snapshot).read_text().splitlines())
    assert released - set(now) == set()
    added = set(now) - released
    assert not [line for line in added if line.endswith("*") and line.rpartition(" ")[0] in released]


def command_lines(bot):
    for name, command in leaves(bot):
        yield name
        for option in command["options"]:
            yield f"{name} {option['name']}:{option['type']}{'*' if option['required'] else ''}"


def flag_lines(parser, name):
    yield name
    for action in parser._actions:
        if action.dest == "command":
            for subcommand, its_parser in action.choices.items():
                yield from flag_lines(its_parser, f"{name} {subcommand}")
            continue
        for flag in action.option_strings or [action.dest.upper()]:
            yield f"{name} {flag}{'*' if action.required else ''}"
        for choice in action.choices or ():
            yield f"{name} {action.option_strings[0]}={choice}"


async def test_commands_and_options(blank):
    assert_only_added(list(command_lines(blank.bot)), "commands.txt")


async def test_the_choices_of_system(blank):
    (option, *_) = dict(leaves(blank.bot))["table setup"]["options"]
    assert {"fading-suns", "tristat", "chaos"} <= {choice["value"] for choice in option["choices"]}


def test_flags():
    assert_only_added(list(flag_lines(cli._parser(), "woundkeeper")), "flags.txt")


def test_settings_and_their_defaults():
    lines = []
    for name, field in Settings.model_fields.items():
        assert not field.is_required()
        variable = field.validation_alias or Settings.model_config["env_prefix"] + name.upper()
        lines.append(f"{variable} {name}" if field.default_factory else f"{variable} {name}={field.default}")
    assert_only_added(lines, "settings.txt")


def test_public_names():
    assert_only_added([name for name in rules.__all__ if hasattr(rules, name)], "names.txt")


@pytest.mark.parametrize(
    "change",
    [lambda lines: lines[1:], lambda lines: [*lines, "woundkeeper run --token*"]],
    ids=["a removal", "a new requirement"],
)
def test_anything_but_an_addition_is_caught(change):
    with pytest.raises(AssertionError):
        assert_only_added(change(list(flag_lines(cli._parser(), "woundkeeper"))), "flags.txt")
