"""Discord sends a suggestion's label in place of its value if the command is edited after picking it.

This is the one place that copes with that.
"""

import re
from collections.abc import Mapping
from typing import Any

from bot.engine.context import Context
from bot.interactions.autocomplete import Filled, Suggester
from rules.basics import names
from rules.basics.choices import SEPARATOR, Choice

_END_OF_A_NAME = re.compile(f"{SEPARATOR}|,|$")


def any_in(given: Filled) -> bool:
    """Say whether any of a command's options may be a label."""
    return any(_may_be_label(value) for value in given.values())


def _may_be_label(value: object) -> bool:
    return isinstance(value, str) and SEPARATOR in value


async def values_of(context: Context, given: Filled, suggesters: Mapping[str, Suggester]) -> dict[str, Any]:
    """Give the options with each label replaced by its value."""
    values = dict(given)
    # What other options offer can depend on whose command it is.
    for option in sorted(suggesters, key=lambda option: option != "character"):
        if _may_be_label(values.get(option)):
            values[option] = await _value_of(context, values[option], suggesters[option], values)
    return values


async def _value_of(context: Context, text: str, suggester: Suggester, filled: Filled) -> str:
    """Give the value of one option, which may be a list with several labels in it."""
    if not suggester.takes_several:
        return await _one_value(context, text, suggester, filled)
    values = ""
    while SEPARATOR in text:
        start, _, _ = text.partition(SEPARATOR)
        offers = await suggester.offers(context, start, filled)
        value, rest = _first_in_list(text, offers)
        values += f"{value}, " if rest else value
        text = rest.lstrip(", ")
    return values + text


def _first_in_list(text: str, offers: list[Choice]) -> tuple[str, str]:
    """Give the value that a list starts with, and what follows its label. Names and states can hold commas."""
    for offer in offers:
        if f"{text},".startswith(f"{offer.label},"):
            return offer.value, text.removeprefix(offer.label)
    # The label has gone stale, so look for the longest start of it that is a value.
    values = [offer.value for offer in offers]
    for end in reversed(_possible_ends(text)):
        if names.exact(text[:end], values):
            _stale, comma, rest = text[end:].partition(",")
            return text[:end], comma + rest
    return text, ""


def _possible_ends(text: str) -> list[int]:
    """List the positions at which the value in a list's first label might end."""
    earliest = text.index(SEPARATOR)
    latest = earliest + names.LONGEST_NAME
    return [found.start() for found in _END_OF_A_NAME.finditer(text, earliest) if found.start() <= latest]


async def _one_value(context: Context, text: str, suggester: Suggester, filled: Filled) -> str:
    """Give the longest start of the text that is on offer. The rest of a label may be stale, or cut."""
    start = text
    while start and SEPARATOR in text:
        offers = await suggester.offers(context, start, filled)
        for offer in offers:
            if offer.label == text:
                return offer.value
        if names.exact(start, (offer.value for offer in offers)):
            return start
        start = start.rpartition(SEPARATOR)[0]
    return text
