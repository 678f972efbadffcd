"""Values to offer for the fields of a request."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

SEPARATOR = " · "

# What a game can be asked to offer. "item" is anything to equip, and "carried" is what has been.
Subject = Literal[
    "skill", "stat", "goal", "limb", "weapon", "range", "item", "carried", "wound", "location", "type",
    "source", "move", "action", "kind",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Choice:
    """It is a value to offer, with the label that people see for it."""

    value: str
    label: str


def explained(value: str, *details: str) -> Choice:
    """Make a choice whose label gives these details after the value."""
    return Choice(value, SEPARATOR.join([value, *details]))


def plain(values: Iterable[str]) -> list[Choice]:
    """Make a choice of each value, with the value as its label."""
    return [Choice(value, value) for value in values]
