"""What could come next in a line that is being typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from discord import AppCommandOptionType
from discord.app_commands import Argument
from simcord import ChannelHandle, MemberActor

from bot.sandbox import lines
from bot.sandbox.commands import takes_a_file
from bot.sandbox.errors import NotSent
from bot.sandbox.server import Server
from rules.basics import names


@dataclass(frozen=True)
class Suggestion:
    """This is one command, option or value that could come next."""

    label: str
    detail: str
    line: str  # The whole line, once this is picked.
    wants_file: bool = False


@dataclass(frozen=True)
class Suggestions:
    """This is all that is shown above a line while it is being typed."""

    hint: str = ""  # What the command or option being typed is for.
    offers: tuple[Suggestion, ...] = ()


async def suggest(server: Server, person: MemberActor, place: ChannelHandle, text: str) -> Suggestions:
    """Offer commands until one has been typed, and then its options and their values. Chat gets nothing."""
    if not text.lstrip().startswith("/"):
        return Suggestions()
    try:
        line = lines.read_so_far(text, server.commands)
    except NotSent:
        return Suggestions(offers=_commands(server, text))
    if not line.options and not text[-1].isspace():
        return Suggestions(offers=_commands(server, text))

    options = _options(line, text)
    if not line.options:
        return Suggestions(line.command.description, options)
    focus = line.options[-1]
    option = line.command.options[focus.option]
    before = text[: focus.start]
    if not focus.labelled:
        before += f"{option.name}:"
    found = await _values(server, person, place, line)
    values = tuple(Suggestion(label, detail="", line=f"{before}{value} ") for label, value in found.items())
    if focus.text and text[-1].isspace():  # The value is probably finished.
        longer = tuple(value for value in values if value.line != text)
        return Suggestions(line.command.description, options + longer)
    return Suggestions(f"{option.name}: {option.description}", values + options)


async def _values(
    server: Server, person: MemberActor, place: ChannelHandle, line: lines.TypedLine
) -> dict[str, str]:
    """Give by label the values that fit what has been typed of the line's last option."""
    focus = line.options[-1]
    option = line.command.options[focus.option]
    if option.autocomplete:
        choices = await server.autocomplete(person, place, line, focus)
        return {choice["name"]: str(choice["value"]) for choice in choices}
    fixed = _fixed_values(server, person, option)
    return {label: fixed[label] for label in names.containing(focus.text, fixed)}


def _commands(server: Server, text: str) -> tuple[Suggestion, ...]:
    """Offer the commands whose names have the text in them, each with the first option that it needs."""
    offers = []
    for name in names.containing(text.lstrip().removeprefix("/"), server.commands):
        command = server.commands[name]
        required = [option for option in command.options.values() if option.required]
        line = f"/{command.name} "
        wants_file = False
        if required:
            line += f"{required[0].name}:"
            wants_file = takes_a_file(required[0])
        offers.append(Suggestion(f"/{command.name}", command.description, line, wants_file))
    return tuple(offers)


def _options(line: lines.TypedLine, text: str) -> tuple[Suggestion, ...]:
    """Offer the options not yet given, whose names start with the last word."""
    word = "" if text[-1].isspace() else text.rsplit(maxsplit=1)[-1]
    before = text.removesuffix(word)
    if before.rstrip().endswith(":"):  # The option before has no value yet.
        return ()
    given = set()
    for typed in line.options:
        may_be_the_start_of_a_name = not typed.labelled and typed.text == word
        if not may_be_the_start_of_a_name:
            given.add(typed.option)
    offers = []
    for name, option in line.command.options.items():
        if name not in given and name.startswith(word.lower()):
            offers.append(Suggestion(f"{name}:", option.description, f"{before}{name}:", takes_a_file(option)))
    return tuple(offers)


def _fixed_values(server: Server, person: MemberActor, option: Argument) -> dict[str, str]:
    """Give by label the values that Discord itself offers for an option."""
    match option.type:
        case AppCommandOptionType.boolean:
            return _as_their_own_labels(["True", "False"])
        case AppCommandOptionType.user:
            return _as_their_own_labels(server.people, prefix="@")
        case AppCommandOptionType.channel:
            return _as_their_own_labels(server.places_of(person), prefix="#")
    return {choice.name: str(choice.value) for choice in option.choices}


def _as_their_own_labels(values: Iterable[str], prefix: str = "") -> dict[str, str]:
    return {prefix + value: prefix + value for value in values}
