"""Lengths of game time, as people write them and as they are told."""

import re
from math import ceil
from typing import NamedTuple

from rules.basics import names, parsing
from rules.basics.errors import Refusal

DAY = 24  # In hours.
_HOURS_IN = {"h": 1, "hr": 1, "hour": 1, "d": DAY, "day": DAY, "w": 7 * DAY, "week": 7 * DAY}
_ROUNDS = re.compile(r"(\d{1,6}) ?(?:rounds?|turns?)")
_PART = re.compile(r"(?:(\d{1,6}) ?|an? |one )(hour|hr|h|day|d|week|w)s?(?![a-z])(?:,? and |, ?| )?")


class Span(NamedTuple):
    """It is so many rounds, or else so many hours."""

    rounds: int | None = None
    hours: int | None = None

    def __str__(self) -> str:
        return exactly(self.hours) if self.hours else names.counted(self.rounds or 0, "round")


NO_END = Span()


def read(text: str) -> Span:
    """Read a length of time such as “3 rounds”, “6 hours” or “1 day and 6 hours”, or refuse it."""
    words = parsing.plain(text).lower().removeprefix("for ").rstrip(".")
    if found := _ROUNDS.fullmatch(words):
        span = Span(rounds=int(found[1]))
    elif not _PART.sub("", words):
        span = Span(hours=sum(int(count or 1) * _HOURS_IN[unit] for count, unit in _PART.findall(words)))
    else:
        span = Span()
    if not any(span):
        raise Refusal(f"“{text[:60]}” is no length of time in whole rounds, hours or days, such as 6 hours.")
    return span


def exactly(hours: int) -> str:
    """Write so many hours in full, as in “2 days and 3 hours”."""
    days, odd_hours = divmod(hours, DAY)
    parts = []
    if days:
        parts.append(names.counted(days, "day"))
    if odd_hours or not days:
        parts.append(names.counted(odd_hours, "hour"))
    return " and ".join(parts)


def roughly(hours: int) -> str:
    """Write so many hours in short. From two days up it is in whole days, rounded up."""
    if hours < 2 * DAY:
        return names.counted(hours, "hour")
    return names.counted(ceil(hours / DAY), "day")
