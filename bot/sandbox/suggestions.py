"""What could come next in a line that is being typed."""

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
    label: str
    detail: str
    line: str  # The whole line, once this is picked.
    wants_file: bool = False


@dataclass(frozen=True)
class Suggestions:
    hint: str = ""  # What the command or option being typed is for.
    offers: tuple[Suggestion, ...] = ()


async def suggest(server: Server, person: MemberActor, place: ChannelHandle, text: str) -> Suggestions:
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
    if option.autocomplete:
        choices = await server.autocomplete(person, place, line, focus)
        found = {choice["name"]: str(choice["value"]) for choice in choices}
    else:
        fixed = _fixed_values(server, person, option)
        found = {label: fixed[label] for label in names.containing(focus.text, fixed)}

    before = text[: focus.start] if focus.labelled else f"{text[: focus.start]}{option.name}:"
    values = tuple(Suggestion(label, "", f"{before}{value} ") for label, value in found.items())
    if focus.text and text[-1].isspace():  # The value is probably finished.
        longer = tuple(value for value in values if value.line != text)
        return Suggestions(line.command.description, options + longer)
    return Suggestions(f"{option.name}: {option.description}", values + options)


def _commands(server: Server, text: str) -> tuple[Suggestion, ...]:
    found = [server.commands[name] for name in names.containing(text.lstrip()[1:], server.commands)]
    offers = []
    for command in found:
        required = [option for option in command.options.values() if option.required]
        line = f"/{command.name} {required[0].name}:" if required else f"/{command.name} "
        wants_file = bool(required) and takes_a_file(required[0])
        offers.append(Suggestion(f"/{command.name}", command.description, line, wants_file))
    return tuple(offers)


def _options(line: lines.TypedLine, text: str) -> tuple[Suggestion, ...]:
    """The options not yet given, whose names start with the last word."""
    word = "" if text[-1].isspace() else text.rsplit(maxsplit=1)[-1]
    before = text.removesuffix(word)
    if before.rstrip().endswith(":"):  # The option before has no value yet.
        return ()
    given = {typed.option for typed in line.options if typed.labelled or typed.text != word}
    return tuple(
        Suggestion(f"{name}:", option.description, f"{before}{name}:", takes_a_file(option))
        for name, option in line.command.options.items()
        if name not in given and name.startswith(word.lower())
    )


def _fixed_values(server: Server, person: MemberActor, option: Argument) -> dict[str, str]:
    """What Discord itself offers for an option, as labels and values."""
    match option.type:
        case AppCommandOptionType.boolean:
            values = ["True", "False"]
        case AppCommandOptionType.user:
            values = [f"@{name}" for name in server.people]
        case AppCommandOptionType.channel:
            values = [f"#{name}" for name in server.places_of(person)]
        case _:
            return {choice.name: str(choice.value) for choice in option.choices}
    return {value: value for value in values}
