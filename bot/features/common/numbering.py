"""Finding free names for NPCs."""

import itertools
from collections.abc import Iterator

from rules.basics import names


def numbered(stem: str, taken: set[str], first: int = 1) -> Iterator[str]:
    """Yield “Pirate 1”, “Pirate 2” and so on, but for those taken. Each that is given is added to `taken`."""
    for number in itertools.count(first):
        suffix = f" {number}"
        room = names.LONGEST_NAME - len(suffix)
        name = stem[:room].strip() + suffix
        if names.fold(name) not in taken:
            taken.add(names.fold(name))
            yield name


def free(name: str, stem: str | None, taken: set[str]) -> str:
    """Give the name itself if it is free, or else with the first number that is, and add it to `taken`."""
    if names.fold(name) not in taken:
        taken.add(names.fold(name))
        return name
    if stem:
        return next(numbered(stem, taken))
    return next(numbered(name, taken, first=2))  # Whoever has the bare name counts as the first.
