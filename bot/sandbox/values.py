"""Turning an option's text into the type of value that Discord would send."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from discord import AppCommandOptionType
from discord.app_commands import Argument
from simcord import ChannelHandle, MemberActor

from bot.sandbox.errors import NotSent
from rules import Refusal
from rules.basics import names, parsing

T = TypeVar("T")
File = tuple[str, bytes]
Value = str | int | bool | MemberActor | ChannelHandle | File


@dataclass(frozen=True)
class Reach:
    """These are the people, channels and files that a line can name."""

    people: Mapping[str, MemberActor]
    channels: Mapping[str, ChannelHandle]
    open_file: Callable[[str], File]


def value_of(option: Argument, text: str, reach: Reach) -> Value:
    """Give what Discord would send for an option's text, or raise NotSent if it would take no such text."""
    if option.choices:
        by_label = {choice.name: str(choice.value) for choice in option.choices}
        by_value = {value: value for value in by_label.values()}
        text = pick(text, by_value | by_label, f"choice of “{option.name}”")
    match option.type:
        case AppCommandOptionType.integer:
            return _whole_number(option, text)
        case AppCommandOptionType.boolean:
            return _true_or_false(option, text)
        case AppCommandOptionType.user:
            return pick(text.removeprefix("@"), reach.people, "person")
        case AppCommandOptionType.channel:
            return pick(text.removeprefix("#"), reach.channels, "channel")
        case AppCommandOptionType.attachment:
            return reach.open_file(text)
    return text


def _whole_number(option: Argument, text: str) -> int:
    number = parsing.integer(text)
    if number is None:
        raise NotSent(f"“{option.name}” takes a whole number of up to nine digits, not “{text[:60]}”.")
    return number


def _true_or_false(option: Argument, text: str) -> bool:
    try:
        return parsing.yes_or_no(option.name, text)
    except Refusal:
        raise NotSent(f"“{option.name}” takes True or False, not “{text[:60]}”.") from None


def pick(text: str, things: Mapping[str, T], kind: str) -> T:
    """Give the one of a few things that the text names, or raise NotSent. A space may stand for a hyphen."""
    unhyphenated = {names.fold(name.replace("-", "")): name for name in things}
    try:
        return things[names.find(text, things, kind, unhyphenated)]
    except Refusal as refusal:
        raise NotSent(str(refusal)) from None


def having(text: str, labels: Iterable[str]) -> list[str]:
    """List the labels with this text in them. A hyphen may be typed for a minus sign."""
    by_plain = {parsing.plain(label): label for label in labels}
    return [by_plain[found] for found in names.containing(parsing.plain(text), by_plain)]


def pick_by_part(text: str, things: Mapping[str, T], kind: str) -> T:
    """Do as `pick` does, but take any part of a label if only one has it."""
    found = having(text, things)
    if len(found) == 1:
        return things[found[0]]
    by_plain = {parsing.plain(label): thing for label, thing in things.items()}
    return pick(parsing.plain(text), by_plain, kind)
