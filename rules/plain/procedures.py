"""A game file's formulas for play, read once and checked against one another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.basics import names
from rules.basics.errors import FileFault, Refusal
from rules.core.game_file import at
from rules.core.meters import without_dice
from rules.core.model import Change
from rules.core.random_tables import RandomTable
from rules.dice.formula_text import figure_among, parse_formula
from rules.dice.formulas import Constant, Formula
from rules.dice.notation import parse_amount
from rules.plain import sections
from rules.plain.rolls import OF_THE_DICE, OF_THE_ROLLER, Known, Roll, RollReader, Source
from rules.sheets import effect_text

TARGET = "target."

_NO_TAGS = (
    *OF_THE_ROLLER,
    *OF_THE_DICE,
    "goal",
    "weapon",
    "damage",
    "ranged",
    "distance",
    "melee",
    "thrown",
    "bonus",
    "cost",
    "type",
)


@dataclass(frozen=True, eq=False)
class Level:
    meter: str
    name: str
    at: Formula
    changes: tuple[Change, ...] = ()
    out: bool = False
    dead: bool = False
    table: str | None = None
    again: bool = False


class Procedures:
    """Making one refuses the first place in the file that is at fault. Names in it are spelt as defined."""

    def __init__(
        self,
        *,
        figures: list[str],
        meters: Mapping[str, sections.Meter],
        tables: Mapping[str, RandomTable],
        test: sections.Test | None,
        attack: sections.Attack | None,
        first_aid: sections.FirstAid | None,
        turns: sections.Turns,
    ) -> None:
        self._figures = figures
        self._meters = meters
        self._tables = tables

        self.spendable = tuple(name for name, meter in meters.items() if meter.spend)
        of_wounds = [name for name, meter in meters.items() if not meter.spend and meter.start is None]
        self.vital = tuple(of_wounds or meters)
        self.usual_meter = self.vital[0] if meters else None  # The one that damage goes to.
        self.test: Roll | None = None
        self.attack: Roll | None = None
        self.boost_meter: str | None = None
        if test:
            self._read_test(test)
        if attack:
            self._read_attack(attack, test)

        self.overflows = self._overflows()
        self.levels = {name: self._levels_of(name) for name in meters}
        self._let_attacks_put_out()

        self.heals: Formula | None = None
        self.aided_meter = self.usual_meter
        if first_aid:
            self._read_first_aid(first_aid)
        self.initiative: Formula | None = None
        if turns.initiative is not None:
            with at("turns", "initiative"):
                self.initiative = parse_formula(turns.initiative, figure_among(figures))
        self.speed: Formula | None = None
        if turns.speed is not None:
            self.speed = without_dice(turns.speed, figure_among(figures), "turns", "speed")

    def _meter(self, text: str | None, *path: str) -> str:
        """Give the meter that a place in the file names, or else the usual one."""
        with at(*path):
            if self.usual_meter is None:
                raise Refusal("It needs a meter, and the game has none. Add one, such as [meters.Health].")
            return names.whole(text or self.usual_meter, self._meters, "meter")

    def _read_test(self, test: sections.Test) -> None:
        self.test = RollReader([Source("test", test)], Known(self._figures, self._meters, self._tables)).read()
        if test.goals and self.test.goal is None and not test.ladder:
            raise FileFault("The test has named goals, so it needs a usual one.", "test", "goal")
        if test.ladder and not test.goals:
            raise FileFault("A ladder's rungs are the goals, and there are none.", "test", "goals")
        if test.boost:
            self.boost_meter = self._meter(test.boost.meter, "test", "boost", "meter")
            self.spendable = tuple(dict.fromkeys([*self.spendable, self.boost_meter]))

    def _read_attack(self, attack: sections.Attack, test: sections.Test | None) -> None:
        sources = [Source("attack", attack)]
        if test:
            sources.append(Source("test", test))
        for place, tag in enumerate(attack.tags):
            why = None
            if not re.fullmatch(sections.A_TAG, tag):
                why = f"“{tag}” can't be a tag, which is one word of 3 to 20 letters."
            elif names.exact(tag, [*self._figures, *_NO_TAGS]):
                why = f"“{tag}” means something else already."
            if why:
                raise FileFault(
                    why, "attack", "tags", instead=[*attack.tags[:place], *attack.tags[place + 1 :]]
                )
        of_the_target = [TARGET + name for name in (*self._figures, "modifier")]
        known = Known(self._figures + of_the_target, self._meters, self._tables)
        self.attack = RollReader(sources, known, attack).read()
        self.usual_meter = self._meter(attack.meter, "attack", "meter")
        with at("attack", "unarmed"):
            parse_amount(attack.unarmed)
        self._refuse_a_slip(attack.skill, "attack", "skill")

    def _read_first_aid(self, first_aid: sections.FirstAid) -> None:
        if self.test is None:
            raise FileFault("First aid is a test, and the game has none.", "test", "roll")
        self.aided_meter = self._meter(first_aid.meter, "first_aid", "meter")
        self._refuse_a_slip(first_aid.skill, "first_aid", "skill")
        with at("first_aid", "heals"):
            self.heals = parse_formula(first_aid.heals, figure_among(self._figures))

    def _refuse_a_slip(self, skill: str | None, *path: str) -> None:
        """A skill needn't be listed, but one that is nearly a listed figure would be rolled at 0 unnoticed."""
        if skill and names.near_miss(skill, self._figures):
            with at(*path):
                names.whole(skill, self._figures, "skill or statistic")

    def _levels_of(self, meter: str) -> tuple[Level, ...]:
        listed = self._meters[meter].levels
        on_a_sheet = [name for name in self._figures if not name.endswith((".left", ".lost"))]
        meaning = figure_among(on_a_sheet, keywords=["maximum"])
        found: list[Level] = []
        for place, level in enumerate(listed):
            path = ("meters", meter, "levels", place)
            if names.exact(level.name, [earlier.name for earlier in found]):
                raise FileFault(f"{meter} has two levels called {level.name}.", *path, "name")
            threshold = without_dice(level.at, meaning, *path, "at")
            with at(*path, "effect"):
                changes = effect_text.read(level.effect) if level.effect else ()
            with at(*path, "table"):
                table = names.whole(level.table, self._tables, "table") if level.table else None
            if level.again and table is None:
                raise FileFault("It has no table to roll again.", *path, "again", is_unwanted=True)
            found.append(
                Level(meter, level.name, threshold, changes, level.out, level.dead, table, level.again)
            )
        return tuple(found)

    def _let_attacks_put_out(self) -> None:
        """If no level on the way of an attack's damage stops a character, 0 does. Or no fight could end."""
        if not (self.attack and self.usual_meter):
            return
        reached = [self.usual_meter]
        while reached[-1] in self.overflows:
            reached.append(self.overflows[reached[-1]])
        on_the_way = [level for meter in reached for level in self.levels[meter]]
        if any(map(self._can_stop, on_the_way)):
            return
        # Spending the last of a meter is no wound.
        last = next((meter for meter in reversed(reached) if meter in self.vital), reached[0])
        levels = [replace(level, out=level.at == Constant(0)) for level in self.levels[last]]
        if not any(level.out for level in levels):
            name = "Out" if any(level.name == "Down" for level in on_the_way) else "Down"
            levels.append(Level(last, name, Constant(0), out=True))
        self.levels[last] = tuple(levels)

    def _can_stop(self, level: Level) -> bool:
        rows = self._tables[level.table].rows if level.table and level.again else ()
        return level.out or level.dead or any(row.out or row.dead for row in rows)

    def _overflows(self) -> dict[str, str]:
        overflows = {}
        for name, meter in self._meters.items():
            if meter.overflow:
                overflows[name] = self._meter(meter.overflow, "meters", name, "overflow")
        for name in overflows:
            chain = [name]
            while chain[-1] in overflows:
                following = overflows[chain[-1]]
                if following in chain:
                    why = f"The overflow goes round in a circle, through {names.listing(chain)}."
                    raise FileFault(why, "meters", chain[-1], "overflow")
                chain.append(following)
        return overflows
