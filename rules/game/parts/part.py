"""What the parts of a game have in common."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic

from rules.basics.choices import Choice, Subject
from rules.core.game_file import R
from rules.core.model import C

if TYPE_CHECKING:
    from rules.game.game import Game


class Part(ABC, Generic[C, R]):
    """One side of a game, as one table plays it."""

    def __init__(self, game: Game[C, R]) -> None:
        self.game = game
        self.rules = game.rules

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Give the values to offer this character for an option. By default there are none."""
        return ()
