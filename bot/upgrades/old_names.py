"""Version 1 told apart names that differ only in a dash or a quotation mark. The later of two gets a number."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.engine.records import AnySeat
from rules.basics import names

T = TypeVar("T")


def told_apart(old_names: Iterable[str]) -> list[str]:
    """Give the same names in the same order, with a number after any that is now like an earlier one."""
    old_names = list(old_names)
    taken = {names.fold(name) for name in old_names}
    seen = set()
    new_names = []
    for name in old_names:
        folded = names.fold(name)
        new_name = _numbered(name, taken) if folded in seen else name
        seen.add(folded)
        taken.add(names.fold(new_name))
        new_names.append(new_name)
    return new_names


def _numbered(name: str, taken: set[str]) -> str:
    stem = name[: names.LONGEST_NAME - 4]
    number = 2
    while names.fold(f"{stem} {number}") in taken:
        number += 1
    return f"{stem} {number}"


def with_keys_told_apart(by_name: dict[str, T]) -> dict[str, T]:
    """Give the same values in the same order, under names of which no two are alike."""
    return dict(zip(told_apart(by_name), by_name.values(), strict=True))


def seats_told_apart(seats: Sequence[AnySeat]) -> tuple[AnySeat, ...]:
    """Give the same seats in the same order, with no two of their characters named alike."""
    new_names = told_apart(seat.character.name for seat in seats)
    renamed = []
    for seat, name in zip(seats, new_names, strict=True):
        renamed.append(seat.but(character=seat.character.but(name=name)))
    return tuple(renamed)
