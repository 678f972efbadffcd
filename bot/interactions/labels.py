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
    return any(map(_may_be_label, filter(None, given.values())))


def _may_be_label(value: object) -> bool:
    return isinstance(value, str) and SEPARATOR in value


async def values_of(context: Context, given: Filled, suggesters: Mapping[str, Suggester]) -> dict[str, Any]:
    """The options as given, with each label replaced by its value."""
    values = dict(given)
    # What other options offer can depend on whose command it is.
    for option in sorted(suggesters, key=lambda option: option != "character"):
        if _may_be_label(values.get(option)):
            values[option] = await _value_of(context, values[option], suggesters[option], values)
    return values


async def _value_of(context: Context, text: str, source: Suggester, filled: Filled) -> str:
    if not source.takes_several:
        return await _one_value(context, text, source, filled)
    values = ""
    while SEPARATOR in text:
        offers = await source.offers(context, text.partition(SEPARATOR)[0], filled)
        value, rest = _first_in_list(text, offers)
        values += f"{value}, " if rest else value
        text = rest.lstrip(", ")
    return values + text


def _first_in_list(text: str, offers: list[Choice]) -> tuple[str, str]:
    """The value that a list starts with, and what follows its label. Names and states can hold commas."""
    for offer in offers:
        if f"{text},".startswith(f"{offer.label},"):
            return offer.value, text.removeprefix(offer.label)
    first = text.index(SEPARATOR)
    ends = [found.start() for found in _END_OF_A_NAME.finditer(text, first)]
    for end in reversed([end for end in ends if end <= first + names.LONGEST_NAME]):
        if names.exact(text[:end], (offer.value for offer in offers)):
            _stale, comma, rest = text[end:].partition(",")
            return text[:end], comma + rest
    return text, ""


async def _one_value(context: Context, text: str, source: Suggester, filled: Filled) -> str:
    """The longest start of the text that is on offer. The rest of a label may have gone stale, or been cut."""
    start = text
    while start and SEPARATOR in text:
        offers = await source.offers(context, start, filled)
        for offer in offers:
            if offer.label == text:
                return offer.value
        if names.exact(start, (offer.value for offer in offers)):
            return start
        start = start.rpartition(SEPARATOR)[0]
    return text
