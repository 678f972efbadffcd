"""Version 1 told apart names that differ only in a dash or a quotation mark. The later of two gets a number."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.engine.records import AnySeat
from rules.basics import names

T = TypeVar("T")


def told_apart(old_names: Iterable[str]) -> list[str]:
    """The same names in the same order, of which no two are now alike."""
    old_names = list(old_names)
    taken = {names.fold(name) for name in old_names}
    seen, new_names = set(), []
    for name in old_names:
        is_a_namesake = names.fold(name) in seen
        seen.add(names.fold(name))
        new_names.append(_numbered(name, taken) if is_a_namesake else name)
        taken.add(names.fold(new_names[-1]))
    return new_names


def _numbered(name: str, taken: set[str]) -> str:
    stem, number = name[: names.LONGEST_NAME - 4], 2
    while names.fold(f"{stem} {number}") in taken:
        number += 1
    return f"{stem} {number}"


def with_keys_told_apart(by_name: dict[str, T]) -> dict[str, T]:
    return dict(zip(told_apart(by_name), by_name.values(), strict=True))


def seats_told_apart(seats: Sequence[AnySeat]) -> tuple[AnySeat, ...]:
    new_names = told_apart(seat.character.name for seat in seats)
    return tuple(
        seat.but(character=seat.character.but(name=name)) for seat, name in zip(seats, new_names, strict=True)
    )
