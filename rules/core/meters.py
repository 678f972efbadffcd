"""The sections of a game file that give meters and derived values, and working them out for a character."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.basics import names
from rules.basics.errors import FileFault, Refusal
from rules.basics.models import Label, Model
from rules.core.game_file import MOST_ENTRIES, Rules, at
from rules.core.model import Character, Sheet
from rules.dice.formula_text import Meaning, figure_among, parse_formula
from rules.dice.formulas import Figures, Formula

_MOST_REMEMBERED = 256


class Recovery(Model):
    """It says how a meter fills again as time passes."""

    amount: str
    every: Literal["fight", "hour", "hour of rest", "day", "week"]


class Meter(Model):
    """It holds the formulas for one pool of points."""

    short_for: ClassVar[str] = "maximum"

    maximum: str
    returns: Recovery | None = None


class MeterRules(Rules):
    """The rules of a game in which harm is points lost from meters. Damage goes to the first by default."""

    changeable: ClassVar[tuple[str, ...]] = ("derived", "meters", *Rules.changeable)
    periods: ClassVar[tuple[str, ...]] = ("hour", "hour of rest", "day")  # Those in which a meter can return.

    derived: dict[Label, str] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    meters: Mapping[Label, Meter] = Field(min_length=1, max_length=10)

    @abstractmethod
    def names_on_a_sheet(self) -> list[str]:
        """List the figures that a formula can take straight from a sheet."""

    @abstractmethod
    def read_from_sheet(self, character: Any) -> dict[str, int]:
        """Give a character's figure for each of those names."""

    def adjusted(self, character: Any, name: str, value: int) -> int:
        """Give what a formula's value becomes before others use it. By default it stays as it is."""
        return value

    @model_validator(mode="after")
    def _formulas_can_be_worked_out(self) -> Self:
        for name in self.derived:
            if names.exact(name, self.meters):
                raise FileFault(f"{name} is a meter, so its formula is its maximum.", "derived", name)
        for name, meter in self.meters.items():
            if meter.returns and meter.returns.every not in self.periods:
                why = f"In this game a meter can only return every {names.listing(self.periods, 'or')}."
                raise FileFault(why, "meters", name, "returns", "every", instead=self.periods[0])
        _formulas(self)  # Reading them refuses any that is at fault.
        return self

    def figures(self, character: Character) -> Figures:
        """Give a character's derived values, and the maximum of each meter."""
        key = (id(self), id(character.sheet), character.npc)
        remembered = _remembered.get(key)
        if remembered is None:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            remembered = _Remembered(self, character.sheet, self._work_out(character))
            _remembered[key] = remembered
        return remembered.figures

    def _work_out(self, character: Character) -> Figures:
        formulas = _formulas(self)
        known = self.read_from_sheet(character)
        figures = {}
        for name in formulas.order:
            value = formulas.by_name[name].work_out(known)
            figures[name] = self.adjusted(character, name, value)
            known.setdefault(name, figures[name])
        return figures

    def recovery_of(self, character: Character, meter: str) -> int:
        """Give the points that a meter regains each time that it returns."""
        known = {**self.figures(character), **self.read_from_sheet(character)}
        known["maximum"] = self.figures(character)[meter]
        formula = _formulas(self).recoveries[meter]
        return max(0, formula.work_out(known))

    def in_working_order(self, wanted: Iterable[str]) -> list[str]:
        """Give these names as they come, but with each after the values that it is worked out from."""
        return _formulas(self).in_order(wanted)


def without_dice(text: str, meaning_of: Meaning, *path: str | int) -> Formula:
    """Read the formula at this place in a file, which has to come to the same number each time."""
    with at(*path):
        formula = parse_formula(text, meaning_of)
        if formula.has_dice:
            raise Refusal("It is worked out, and never rolled, so it can't have dice.")
    return formula


class _Remembered(NamedTuple):
    rules: Rules
    sheet: Sheet
    figures: Figures


# One attack asks for the same figures dozens of times. A sheet can't be hashed, so its id is the key,
# and it is kept with its figures so that no other sheet can come to have that id.
_remembered: dict[tuple[int, int, bool], _Remembered] = {}


class _Formulas:
    """It reads a game's formulas. A name that is on the sheet always means the sheet's figure."""

    def __init__(self, rules: MeterRules) -> None:
        self._on_a_sheet = set(rules.names_on_a_sheet())
        self._is_changed = rules.is_changed
        self._paths: dict[str, tuple[str, ...]] = {}
        known = [*rules.meters, *rules.derived, *rules.names_on_a_sheet()]
        of_a_sheet = figure_among(known)
        of_a_meter = figure_among(known, keywords=["maximum"])

        self.by_name: dict[str, Formula] = {}
        self.recoveries: dict[str, Formula] = {}
        for name, meter in rules.meters.items():
            self._paths[name] = ("meters", name, "maximum")
            self.by_name[name] = without_dice(meter.maximum, of_a_sheet, *self._paths[name])
            if meter.returns:
                amount = meter.returns.amount
                self.recoveries[name] = without_dice(amount, of_a_meter, "meters", name, "returns", "amount")
        for name, text in rules.derived.items():
            self._paths[name] = ("derived", name)
            self.by_name[name] = without_dice(text, of_a_sheet, *self._paths[name])
        self.order = self.in_order(self.by_name)

    def _circle(self, through: tuple[str, ...]) -> FileFault:
        """Make the refusal of a circle, at a formula in it that the table has written."""
        written = [name for name in through if self._is_changed(*self._paths[name])]
        why = f"The formulas go round in a circle, through {names.listing(through)}."
        return FileFault(why, *self._paths[(written or through)[-1]], instead="10")

    def in_order(self, wanted: Iterable[str]) -> list[str]:
        order: list[str] = []
        for name in wanted:
            self._add(name, order, waiting=())
        return order

    def _add(self, name: str, order: list[str], waiting: tuple[str, ...]) -> None:
        """Put a name in the order after all that it needs. `waiting` are those that need it in turn."""
        if name in waiting:
            raise self._circle(waiting[waiting.index(name) :])
        if name in order:
            return
        if name in self.by_name:
            for needed in self.by_name[name].names:
                if needed not in self._on_a_sheet:
                    self._add(needed, order, (*waiting, name))
        order.append(name)


_formulas = lru_cache(maxsize=256)(_Formulas)
