"""Reading a command that is typed on one line, as the manual prints it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.sandbox.commands import Command
from bot.sandbox.errors import NotSent
from rules.basics import names

_WORD = re.compile(r"\S+")
# A word and a colon, unless that is the start of a link.
_LABEL = re.compile(r"(?<!\S)(?P<name>[A-Za-z_]+):(?!//)")


@dataclass(frozen=True)
class Typed:
    """This is one option of a line."""

    option: str
    text: str
    start: int  # Where in the line its text begins.
    labelled: bool = True  # False for text that follows the command with no name before it.


@dataclass(frozen=True)
class TypedLine:
    """This is a line's command, and its options in the order in which they were typed."""

    command: Command
    options: tuple[Typed, ...]


def read(line: str, commands: Mapping[str, Command]) -> TypedLine:
    """Read a whole command. Raise NotSent unless it has every option that it needs, each with a value."""
    found = read_so_far(line, commands)
    name = found.command.name
    for typed in found.options:
        if not typed.text:
            raise NotSent(f"“{typed.option}” has no value. Type one after its colon, or take it out.")
    given = {typed.option for typed in found.options}
    for option in found.command.options.values():
        if option.required and option.name not in given:
            raise NotSent(f"/{name} needs “{option.name}”. {option.description}. Add {option.name}:…")
    return found


def read_so_far(line: str, commands: Mapping[str, Command]) -> TypedLine:
    """Read a command whose options may be unfinished. Raise NotSent for an unknown command or option."""
    command, end = _command(line, commands)
    labels = _labels(line, end, command)
    # Each text runs up to the next label, and the last to the end of the line.
    stops = [label.start() for label in labels] + [len(line)]
    options = []
    for label, stop in zip(labels, stops[1:], strict=True):
        text = line[label.end() : stop].strip()
        options.append(Typed(label["name"].lower(), text, start=label.end()))
    if unlabelled := line[end : stops[0]].strip():
        option = _first_free(command, options, unlabelled)
        options.insert(0, Typed(option, unlabelled, start=line.index(unlabelled, end), labelled=False))
    return TypedLine(command, tuple(options))


def _command(line: str, commands: Mapping[str, Command]) -> tuple[Command, int]:
    """Give the command that the line starts with, and where its name ends."""
    name = ""
    for word in _WORD.finditer(line, line.index("/") + 1):
        longer = f"{name} {word[0].lower()}".strip()
        if longer in commands:
            return commands[longer], word.end()
        if not _in_group(longer, commands):
            raise NotSent(_unknown_command(longer, name, commands))
        name = longer
    if not name:
        raise NotSent("Type a command after the slash. /help gives the next useful one.")
    raise NotSent(f"/{name} needs one more word: {names.listing(_in_group(name, commands), 'or')}.")


def _in_group(group: str, commands: Mapping[str, Command]) -> list[str]:
    return [name.removeprefix(f"{group} ") for name in commands if name.startswith(f"{group} ")]


def _unknown_command(name: str, group: str, commands: Mapping[str, Command]) -> str:
    missing = f"There is no command /{name[:60]}."
    if group:
        return f"{missing} After /{group} comes {names.listing(_in_group(group, commands), 'or')}."
    near = names.containing(name, commands)[:3] or names.nearest(name, commands, 0.6)
    if near:
        with_slashes = [f"/{known}" for known in near]
        return f"{missing} Did you mean {names.listing(with_slashes, 'or')}?"
    return f"{missing} /help gives the next useful one."


def _labels(line: str, start: int, command: Command) -> list[re.Match[str]]:
    """Find the words that name options. Others with a colon, as in “He said: run”, are part of a value."""
    found: dict[str, re.Match[str]] = {}
    for label in _LABEL.finditer(line, start):
        name = label["name"].lower()
        has_a_space_after = line[label.end() : label.end() + 1].isspace()
        reads_as_prose = has_a_space_after or not label["name"].islower()
        if name in command.options and name not in found:
            found[name] = label
        elif found and reads_as_prose:
            continue
        elif name in found:
            raise NotSent(f"“{name}” is given twice. Keep one.")
        elif not reads_as_prose or names.near_miss(name, command.options):
            raise NotSent(_unknown_option(name, command))
    return list(found.values())


def _unknown_option(name: str, command: Command) -> str:
    missing = f"/{command.name} has no option “{name[:60]}”."
    if not command.options:
        return f"{missing} It takes none."
    if near := names.nearest(name, command.options, 0.7):
        return f"{missing} Did you mean {near[0]}?"
    known = names.listing(command.options, most=25)
    return f"{missing} It has {known}. If that word is part of a value, put a space after its colon."


def _first_free(command: Command, given: list[Typed], text: str) -> str:
    """As in Discord, text with no option's name before it goes to the first option."""
    if not command.options:
        raise NotSent(f"/{command.name} takes no options. Take out “{text[:60]}”.")
    first = next(iter(command.options))
    if any(typed.option == first for typed in given):
        raise NotSent(f"“{text[:60]}” needs an option's name and a colon before it.")
    return first
