"""Calling some of a game's figures by other names, wherever they are written."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.basics import names

T = TypeVar("T")


class Renames:
    """It makes all its changes at once, so two names can be swapped."""

    def __init__(self, new_names: Mapping[str, str], others: Iterable[str] = ()) -> None:
        """`others` are names that stay, though one that changes may be a word in them."""
        self.new_names = dict(new_names)
        longest_first = sorted({*new_names, *others}, key=len, reverse=True)
        self._any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def of(self, name: str) -> str:
        """Give what a name is now."""
        return self.new_names.get(names.exact(name, self.new_names) or "", name)

    def of_any(self, name: str | None) -> str | None:
        """Give what a name is now, if there is one."""
        return name and self.of(name)

    def in_keys(self, figures: Mapping[str, T]) -> dict[str, T]:
        """Give the same values under the new names."""
        return {self.of(name): value for name, value in figures.items()}

    def in_text(self, text: str) -> str:
        """Give an effect, some stats or a sheet with the new names. Capitals count, so no keyword changes."""
        if not self.new_names:
            return text
        return self._any_name.sub(lambda found: self.new_names.get(found[0], found[0]), text)
