"""Sheets that are a list of numbers: statistics with starting values, and any skills."""

import re
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import Label
from rules.core.model import MOST_SKILLS, Character, Sheet
from rules.sheets import syntax
from rules.sheets.interface import Sheets
from rules.sheets.syntax import Entry

MOST_STAT = 1000
MOST_BONUS = 100


class StatSheet(Sheet):
    starting: ClassVar[dict[str, int]]  # Every statistic, and its value on a new sheet.

    stats: dict[str, Annotated[int, Field(ge=0, le=MOST_STAT)]] = Field(default_factory=dict)
    skills: dict[Label, Annotated[int, Field(ge=-MOST_BONUS, le=MOST_BONUS)]] = Field(
        default_factory=dict, max_length=MOST_SKILLS
    )

    @model_validator(mode="after")
    def _stats_are_known(self) -> Self:
        if unknown := self.stats.keys() - self.starting.keys():
            raise Refusal(f"There is no such statistic as {min(unknown)}")
        return self

    def stat(self, name: str) -> int:
        return self.stats.get(name, self.starting[name])


class StatCharacter(Character):
    sheet: StatSheet


S = TypeVar("S", bound=StatCharacter)


class StatSheets(Sheets[S]):
    # The least and most of any statistic that isn't from 0 to MOST_STAT.
    ranges: ClassVar[dict[str, tuple[int, int]]] = {}

    def known_names(self, character: S) -> list[str]:
        return [*character.sheet.starting, *self.aliases, *self.usual_skills]

    def _read(self, character: S, entry: Entry, before: S) -> S:
        sheet = character.sheet
        name, value = entry.split()
        # The source gives both, as in “Damage Meter (DM)”.
        stat = names.exact(re.sub(r" ?\(\w+\)$", "", name), sheet.starting, self.aliases)
        if stat is None:
            skills = syntax.put_skill(
                sheet.skills, entry, self.usual_skills, sheet.starting, MOST_BONUS, -MOST_BONUS
            )
            return character.with_sheet(skills=skills)
        syntax.refuse_what_is_left(stat, value)
        stats = {name: sheet.stat(name) for name in sheet.starting}
        stats[stat] = parsing.number(stat, value, *self.ranges.get(stat, (0, MOST_STAT)))
        return character.with_sheet(stats={name: n for name, n in stats.items() if n != sheet.starting[name]})

    def _fields(self, character: S) -> dict[str, str]:
        sheet = character.sheet
        fields = {stat: str(sheet.stat(stat)) for stat in sheet.starting}
        return fields | {f"skill {name}": str(bonus) for name, bonus in sheet.skills.items()}
