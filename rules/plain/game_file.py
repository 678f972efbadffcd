"""The rules of a game that is only a file."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import ClassVar, Self

from pydantic import Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import FileFault
from rules.basics.models import Label
from rules.core.game_file import MOST_ENTRIES, Sections, at
from rules.core.meters import MeterRules
from rules.core.model import DEAD
from rules.core.paths import Path
from rules.core.random_tables import Consequence
from rules.dice.formula_text import Meaning, figure_among
from rules.game import game
from rules.plain import sections
from rules.plain.character import Character
from rules.plain.procedures import Procedures
from rules.plain.sections import Meter, Skill, Statistic
from rules.sheets.effect_text import REACHES, Vocabulary

_MOST_STATISTICS = 40
_IN_AN_EXAMPLE = 3


class Rules(MeterRules):
    changeable: ClassVar[tuple[str, ...]] = (
        "credit", "example", "statistics", "skills", "test", "attack", "first_aid", "turns", "renamed",
        *MeterRules.changeable,
    )  # fmt: skip
    is_all_its_own: ClassVar[bool] = True
    periods: ClassVar[tuple[str, ...]] = ("fight", "hour", "hour of rest", "day", "week")

    statistics: dict[Label, Statistic] = Field(default_factory=dict, max_length=_MOST_STATISTICS)
    skills: dict[Label, Skill] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    meters: Mapping[Label, Meter] = Field(default_factory=dict, max_length=10)
    test: sections.Test | None = None
    attack: sections.Attack | None = None
    first_aid: sections.FirstAid | None = None
    turns: sections.Turns = Field(default_factory=sections.Turns)

    @classmethod
    def read(cls, sections: Sections) -> Self:
        rules = super().read(sections)
        return rules if rules.example else rules.but(example=rules._made_up_example())

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self._require_one_meaning_each()
        for name, skill in self.skills.items():
            if skill.uses:
                with at("skills", name, "uses"):
                    names.whole(skill.uses, [*self.statistics, *self.derived], "statistic")
        for name, meter in self.meters.items():
            fixed_maximum = parsing.integer(meter.maximum)
            if meter.start is None:
                continue
            if fixed_maximum is None:
                why = "A meter with a start needs a maximum that is a number."
                raise FileFault(why, "meters", name, "maximum", instead=str(max(10, meter.start)))
            if meter.start > fixed_maximum:
                raise FileFault("It is more than the maximum.", "meters", name, "start", instead=fixed_maximum)
        for old, new in self.renamed.items():
            with at("renamed", old):
                if names.exact(old, self.figure_names):
                    why = (
                        f"The game still has a figure called {old}. The old name goes first, and then the new."
                    )
                    raise FileFault(why, is_unwanted=True)
                names.whole(new, self.figure_names, "figure")
        for path, rule in self._after_rules().items():
            with at(*path):
                self.require_changeable(rule)
        _procedures(self)  # Reading them refuses any that is at fault.
        return self

    def _require_one_meaning_each(self) -> None:
        """A meter can be called after the statistic that is its maximum. No other two figures share a name."""
        for name in self.skills:
            if names.exact(name, [*self.statistics, *self.meters, *self.derived]):
                raise FileFault(f"Another figure is called {name} already.", "skills", name)
        for name in self.derived:
            if names.exact(name, self.statistics):
                raise FileFault(f"A statistic is called {name} already.", "derived", name)

    def _after_rules(self) -> dict[Path, sections.After]:
        found: dict[Path, sections.After] = {}
        for key, section in (("test", self.test), ("attack", self.attack)):
            for place, rule in enumerate(section.after if section else ()):
                found[key, "after", place] = rule
        return found

    def require_changeable(self, consequence: Consequence) -> None:
        for name in consequence.change:
            with at("change", name):
                names.whole(name, [*self.meters, *self.statistics], "meter or statistic")

    @property
    def figure_names(self) -> list[str]:
        """Every statistic, listed skill, derived value and meter."""
        return [*self.statistics, *self.skills, *self.derived, *self.meters]

    def _made_up_example(self) -> str:
        if self.starters:
            return next(iter(self.starters.values()))
        listed = [*self.statistics.items()][:_IN_AN_EXAMPLE] + [*self.skills.items()][:1]
        entries = [f"{name} {min(figure.start + 1, figure.most)}" for name, figure in listed]
        if not entries:
            entries = ["Strength 3", "Stealth 2"]
        if self.attack:
            entries.append("attack Sword 1d6")
        return ", ".join(entries)

    @property
    def procedures(self) -> Procedures:
        """Its formulas for play, which have been read."""
        return _procedures(self)

    def effects_written(self) -> dict[Path, str]:
        found = super().effects_written()
        for name, meter in self.meters.items():
            for place, level in enumerate(meter.levels):
                if level.effect:
                    found["meters", name, "levels", place, "effect"] = level.effect
        return found

    def consequences(self) -> dict[Path, Consequence]:
        return {**super().consequences(), **self._after_rules()}

    @property
    def vocabulary(self) -> Vocabulary:
        """What its effects, and its weapons' riders, can name."""
        pools = sorted(self.meters, key=lambda name: name != self.procedures.usual_meter)
        return Vocabulary(
            tested=(*self.statistics, *self.skills, *self.derived, *self.meters),
            healed=pools,
            harms=pools,
            reaches=REACHES,
            conditions=("Unconscious", DEAD, *self.conditions),
        )

    def lacks(self, option: str) -> bool:
        return option == "boost" and not (self.test and self.test.boost)

    # A character's figures

    def names_on_a_sheet(self) -> list[str]:
        return [*self.statistics, *self.skills]

    def read_from_sheet(self, character: Character) -> dict[str, int]:
        sheet = character.sheet
        figures = {}
        for name, statistic in self.statistics.items():
            figures[name] = sheet.stats.get(name, statistic.start)
        for name, skill in self.skills.items():
            figures[name] = sheet.skills.get(name, skill.start)
        return figures

    def adjusted(self, character: Character, name: str, value: int) -> int:
        return max(0, value) if name in self.meters else value

    def all_figures(self, character: Character) -> dict[str, int]:
        """Give all that a formula can ask of a character in play. A meter's own name is its maximum."""
        worked_out = self.figures(character)
        figures = {**worked_out, **self.read_from_sheet(character)}
        for name in self.meters:
            lost = character.state.spent.get(name, 0)
            figures[f"{name}.lost"] = lost
            figures[f"{name}.left"] = worked_out[name] - lost
        return figures

    def names_in_play(self) -> Meaning:
        return figure_among(_names_of_all_figures(self))


def _names_of_all_figures(rules: Rules) -> Iterable[str]:
    found = [*rules.meters, *rules.derived, *rules.names_on_a_sheet()]
    for name in rules.meters:
        found += [f"{name}.left", f"{name}.lost"]
    return found


@lru_cache(maxsize=256)
def _procedures(rules: Rules) -> Procedures:
    return Procedures(
        figures=list(_names_of_all_figures(rules)),
        meters=rules.meters,
        tables=rules.tables,
        test=rules.test,
        attack=rules.attack,
        first_aid=rules.first_aid,
        turns=rules.turns,
    )


Game = game.Game[Character, Rules]
