"""A system: one family of games, which share their procedures and differ in their files."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, cast

from rules.core import spelling
from rules.core.game_file import R, Rules, Sections
from rules.core.house import House
from rules.core.model import C, Homebrew
from rules.core.topics import Topic
from rules.game.game import Game
from rules.game.parts.attacks import Attacks
from rules.game.parts.checks import Checks
from rules.game.parts.harm import Harm
from rules.game.parts.movement import Movement
from rules.game.parts.turns import Turns
from rules.game.wound_tables import WoundTables
from rules.sheets import building
from rules.sheets.equipment import Equipment
from rules.sheets.interface import Sheets


def _no_topics(rules: object) -> Iterable[Topic]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[C, R]):
    """It lists a game's file and its parts. Calling it gives a `Game` to play."""

    key: str
    file: Sections
    rules_type: type[R]  # What the file is read as.
    sheets: type[Sheets[C, R]]
    equipment: type[Equipment[C, R]] = Equipment
    checks: type[Checks[C, R]]
    attacks: type[Attacks[C, R]]
    harm: type[Harm[C, R]]
    turns: type[Turns[C, R]] = Turns
    movement: type[Movement[C, R]] = Movement
    # The fields that it takes of each kind of request, beyond those that every game does.
    options: Mapping[type, set[str]] = field(default_factory=dict)
    build_pages: Callable[[Sheets[C, R], C], list[building.Page]] = building.plain_pages
    wound_tables: type[WoundTables[C, R]] | None = None
    topics: Callable[[R], Iterable[Topic]] = _no_topics

    @property
    def title(self) -> str:
        return str(self.file["name"])

    @property
    def character_type(self) -> type[C]:
        return self.sheets.character_type

    @property
    def house_type(self) -> type[Any]:
        """The model of its house rules."""
        return type(self._own_rules.house)

    @cached_property
    def _own_rules(self) -> R:
        return self.rules_type.read(self.file)

    def spelt(self, changes: Sections) -> dict[str, Any]:
        """Give changes to its file with their keys spelt as it spells them. An unknown key is refused."""
        for key in changes:
            spelling.key_among(key, list(self.rules_type.changeable), ())
        spelt: dict[str, Any] = spelling.spelt(changes, self.rules_type, self.file)
        return spelt

    def rules_with(self, changes: Sections) -> R:
        """Give its rules with these changes, or refuse the changes."""
        if not changes:
            return self._own_rules
        return cast(R, _changed_rules(self, json.dumps(self.spelt(changes), default=str)))

    def __call__(
        self,
        house: House | None = None,
        gear: Sequence[Homebrew] = (),
        *,
        in_fight: bool = False,
        changes: Sections | None = None,
    ) -> Game[C, R]:
        """Give the game as a table plays it. `changes` are laid over its file, and bad ones are refused.

        `in_fight` counts every character as in a fight, whatever their own `in_fight` says.
        """
        rules = self.rules_with(changes or {})
        if house or gear:
            rules = rules.but(house=house or rules.house, gear=tuple(gear))
        return Game(self, rules, in_fight=in_fight)


@lru_cache(maxsize=64)
def _changed_rules(system: System[Any, Any], changes_as_json: str) -> Rules:
    """A table's game is made again whenever its gear or conditions change, and its file is slow to read."""
    changes = json.loads(changes_as_json)
    sections = system.rules_type.laid_over(system.file, changes)
    rules: Rules = system.rules_type.read(sections | {"changes": changes})
    return rules
