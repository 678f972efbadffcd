"""Finding free names for NPCs."""

import itertools
from collections.abc import Iterator

from rules.basics import names


def numbered(stem: str, taken: set[str], first: int = 1) -> Iterator[str]:
    """“Pirate 1”, “Pirate 2” and so on, but for those taken. Each that is given is taken too."""
    for number in itertools.count(first):
        name = f"{stem[: names.LONGEST_NAME - 1 - len(str(number))].strip()} {number}"
        if names.fold(name) not in taken:
            taken.add(names.fold(name))
            yield name


def free(name: str, stem: str | None, taken: set[str]) -> str:
    """The name itself if it is free, or else with the first number that is."""
    if names.fold(name) in taken:
        return next(numbered(stem or name, taken, first=1 if stem else 2))
    taken.add(names.fold(name))
    return name
