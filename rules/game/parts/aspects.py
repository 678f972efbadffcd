"""The few things about a fighter on which an attack depends, for a game whose forecasts reuse attacks."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic

from rules.core.model import C


class Aspects(ABC, Generic[C]):
    """A game can have these if an attack's first throw settles all that it does to the attacker.

    Each gives equal values for two characters who are alike in that aspect. It has to cover every field
    that it lets the rules read or change, except the sheet, the position and those of every game's state.
    """

    @abstractmethod
    def condensed(self, character: C) -> C:
        """Give the character with any history summed up, in a way that changes nothing in a fight."""

    @abstractmethod
    def attacking(self, attacker: C) -> Hashable:
        """Give what bears on their roll to hit, or on getting ready to make it."""

    @abstractmethod
    def guarding(self, target: C) -> Hashable:
        """Give what bears on a roll to hit them."""

    @abstractmethod
    def suffering(self, target: C) -> Hashable:
        """Give what bears on the harm that a hit does them."""
