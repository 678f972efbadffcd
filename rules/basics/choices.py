"""Values to offer for the fields of a request."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

SEPARATOR = " · "

# What a game can be asked to offer. "item" is anything to equip, and "carried" is what has been.
Subject = Literal[
    "skill", "stat", "goal", "limb", "weapon", "range", "item", "carried", "wound", "location", "type",
    "source", "action", "kind",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str


def explained(value: str, *details: str) -> Choice:
    return Choice(value, SEPARATOR.join([value, *details]))


def plain(values: Iterable[str]) -> list[Choice]:
    return [Choice(value, value) for value in values]
