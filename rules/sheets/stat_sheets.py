"""Sheets that are a list of numbers: the statistics in a game's file, and any skills."""

import re
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import FileFault, Refusal
from rules.basics.models import Label, Model
from rules.core.meters import MeterRules
from rules.core.model import MOST_SKILLS, Character, Sheet
from rules.sheets import syntax
from rules.sheets.interface import Sheets
from rules.sheets.syntax import SheetEntry

MOST_STAT = 1000
MOST_BONUS = 100

_Stat = Annotated[int, Field(ge=0, le=MOST_STAT)]


class StatSheet(Sheet):
    stats: dict[str, _Stat] = Field(default_factory=dict, max_length=100)  # Those that have left their start.
    skills: dict[Label, Annotated[int, Field(ge=-MOST_BONUS, le=MOST_BONUS)]] = Field(
        default_factory=dict, max_length=MOST_SKILLS
    )


class StatCharacter(Character):
    sheet: StatSheet


class Statistic(Model):
    short_for: ClassVar[str] = "start"

    start: _Stat
    least: _Stat = 0
    most: _Stat = MOST_STAT

    @model_validator(mode="after")
    def _starts_within_its_limits(self) -> Self:
        if self.least > self.most:
            raise FileFault(f"It is above the most, which is {self.most}.", "least", instead=self.most)
        if not self.least <= self.start <= self.most:
            nearest = max(self.least, min(self.start, self.most))
            raise FileFault(
                f"A start of {self.start} is beyond its least or its most.", "start", instead=nearest
            )
        return self


class StatRules(MeterRules):
    """These are the rules of a game whose file lists its statistics."""

    changeable: ClassVar[tuple[str, ...]] = ("statistics", *MeterRules.changeable)

    statistics: dict[Label, Statistic] = Field(max_length=100)

    def stat(self, character: StatCharacter, name: str) -> int:
        """Give one of a character's statistics."""
        return character.sheet.stats.get(name, self.statistics[name].start)

    def names_on_a_sheet(self) -> list[str]:
        return list(self.statistics)

    def read_from_sheet(self, character: StatCharacter) -> dict[str, int]:
        return {name: self.stat(character, name) for name in self.statistics}


S = TypeVar("S", bound=StatCharacter)
T = TypeVar("T", bound=StatRules)


class StatSheets(Sheets[S, T]):
    """These sheets read an entry as one of the file's statistics, or else as a skill."""

    def known_names(self, character: S) -> list[str]:
        return [*self.rules.statistics, *self.rules.aliases, *self.usual_skills]

    def require_known(self, character: S) -> None:
        if unknown := character.sheet.stats.keys() - self.rules.statistics.keys():
            raise Refusal(f"There is no such statistic as {min(unknown)}.")

    def value_of(self, character: S, name: str) -> int | None:
        statistics = list(self.rules.statistics)
        if stat := names.exact(name, statistics, self.rules.aliases_of(statistics)):
            return self.rules.stat(character, stat)
        return super().value_of(character, name)

    def _read(self, character: S, entry: SheetEntry, before: S) -> S:
        statistics = self.rules.statistics
        name, value = entry.split()
        # The source gives both, as in “Damage Meter (DM)”.
        without_short_form = re.sub(r" ?\(\w+\)$", "", name)
        stat = names.exact(without_short_form, statistics, self.rules.aliases)
        if stat is None:
            skills = syntax.put_skill(
                character.sheet.skills,
                entry,
                self.usual_skills,
                others=statistics,
                most=MOST_BONUS,
                least=-MOST_BONUS,
            )
            return character.with_sheet(skills=skills)

        syntax.refuse_current_over_maximum(stat, value)
        stats = self.rules.read_from_sheet(character)
        stats[stat] = parsing.number(stat, value, statistics[stat].least, statistics[stat].most)
        changed = {name: figure for name, figure in stats.items() if figure != statistics[name].start}
        return character.with_sheet(stats=changed)

    def own_fields(self, character: S) -> dict[str, str]:
        fields = {name: str(figure) for name, figure in self.rules.read_from_sheet(character).items()}
        for name, bonus in character.sheet.skills.items():
            fields[f"skill {name}"] = str(bonus)
        return fields
