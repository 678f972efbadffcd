"""A system: one family of games, which share their procedures and differ in their files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core.game_file import R, Sections, overlaid
from rules.core.house import House
from rules.core.model import C, Homebrew
from rules.core.topics import Topic
from rules.game.game import Game
from rules.game.parts.attacks import Attacks
from rules.game.parts.checks import Checks
from rules.game.parts.harm import Harm
from rules.game.parts.turns import Turns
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
    # The fields that it takes of each kind of request, beyond those that every game does.
    options: Mapping[type, set[str]] = field(default_factory=dict)
    build_pages: Callable[[Sheets[C, R], C], list[building.Page]] = building.plain_pages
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
        rules = self._own_rules
        if changes:
            if strays := changes.keys() - set(rules.changeable):
                sections = names.listing(rules.changeable, "or")
                raise Refusal(
                    f"{self.title} has no section called “{min(strays)[:60]}” to change. Use {sections}."
                )
            rules = self.rules_type.read(overlaid(self.file, changes))
        if house or gear:
            rules = rules.but(house=house or rules.house, gear=tuple(gear))
        return Game(self, rules, in_fight=in_fight)
