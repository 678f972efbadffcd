"""A game's tables, on which a roll picks a row."""

import re
from bisect import bisect_left
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import FileFault, Refusal, TooManyWays
from rules.basics.models import Label, Model, Name
from rules.core.model import Until
from rules.dice.distributions import distribution
from rules.dice.formulas import Formula
from rules.dice.tree import Span

MOST_ROWS = 100
LONGEST_TEXT = 300

Prose = Annotated[str, Field(max_length=LONGEST_TEXT)]

_NUMBER = r"(-?\d{1,7})"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-|to|\.\.) ?{_NUMBER})?")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|or (?:more|higher|above))")
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:-|or (?:less|lower|below))")


def _read_span(text: str) -> Span:
    text = parsing.plain(text).lower()
    if found := _OR_MORE.fullmatch(text):
        return Span(int(found[1]), None)
    if found := _OR_LESS.fullmatch(text):
        return Span(None, int(found[1]))
    if found := _BETWEEN.fullmatch(text):
        ends = [100 if end == "00" else int(end) for end in found.groups() if end]
        if ends[0] <= ends[-1]:
            return Span(ends[0], ends[-1])
    raise FileFault(f"“{text}” is no range. One looks like 5, 1-4, 7+ or “2 or less”.", "on")


def _written(low: int | None, high: int | None) -> str:
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


class Consequence(Model):
    """It is something that befalls a character. Its effect, if it has one, stays as a condition."""

    effect: Prose | None = None
    name: Name | None = None  # Of that condition.
    rounds: int | None = Field(None, ge=1, le=1000)
    until: Until | None = None
    lasting: bool = False  # It stays when its meter is full again.
    sets: Label | None = None  # One of the game's own conditions.
    drops: bool = False  # The weapon in hand.
    out: bool = False
    dead: bool = False
    change: dict[Label, Annotated[int, Field(ge=-1000, le=1000)]] = Field(default_factory=dict, max_length=5)

    @property
    def is_a_condition(self) -> bool:
        """Whether it stays on a character, and isn't only told."""
        if self.effect or self.rounds or self.until or self.lasting:
            return True
        return bool(self.name) and not (self.dead or self.out or self.sets or self.drops)

    @property
    def results(self) -> list[str]:
        """What it does, a few words for each thing."""
        found = [f"{name} {names.signed(amount)}" for name, amount in self.change.items()]
        if self.sets:
            found.append(self.sets)
        if self.is_a_condition:
            found.append(names.joined(": ".join(filter(None, [self.name, self.effect])), self._duration))
        return found + names.those_true(
            {"drops a weapon": self.drops, "knocked out": self.out, "dies": self.dead}
        )

    @property
    def _duration(self) -> str:
        if self.rounds:
            return f"for {names.counted(self.rounds, 'round')}"
        if self.until:
            return "until the fight ends" if self.until == "fight" else f"until the next {self.until}"
        return "lasting" if self.lasting else ""


class Row(Consequence):
    """A table that is rolled by name only tells its row. One that the rules roll applies it."""

    on: str = Field(max_length=30)
    text: Prose = Field(min_length=1)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        _read_span(self.on)
        if self.is_a_condition and not self.name:
            try:
                names.tidy(self.text)
            except Refusal:
                raise FileFault(
                    "Its text can't be the name of a condition, so it needs a name.", "name"
                ) from None
        return self

    @property
    def span(self) -> Span:
        return _read_span(self.on)

    @property
    def condition(self) -> str:
        """The name that it has on a character."""
        return self.name or " ".join(self.text.split())


class RandomTable(Model):
    roll: str
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MOST_ROWS)

    def row_for(self, total: int) -> Row:
        """Give the row for a roll. A total beyond either end takes the row at that end."""
        ends, in_order = self._ends_and_rows
        return in_order[min(bisect_left(ends, total), len(in_order) - 1)]

    @cached_property
    def _ends_and_rows(self) -> tuple[list[float], list[Row]]:
        in_order = [self.rows[place] for place in self._lowest_first()]
        highs = [row.span.high for row in in_order]
        return [float("inf") if high is None else high for high in highs], in_order

    def _lowest_first(self) -> list[int]:
        def lowest(place: int) -> float:
            low = self.rows[place].span.low
            return float("-inf") if low is None else low

        return sorted(range(len(self.rows)), key=lowest)

    def require_one_row_each(self, roll: Formula) -> None:
        """Refuse rows that overlap, or that leave out something which the roll can come to."""
        places = self._lowest_first()
        for earlier, later in pairwise(places):
            self._refuse_an_overlap(earlier, later)

        totals: Collection[int] | None = None
        if not roll.names:
            with suppress(TooManyWays):
                totals = distribution(roll.as_dice({}, {}))
        for earlier, later in pairwise(places):
            self._refuse_a_gap(earlier, later, totals)
        if totals:
            self._require_the_ends(places[0], places[-1], totals)

    def _refuse_an_overlap(self, earlier: int, later: int) -> None:
        one, other = self.rows[earlier], self.rows[later]
        end, start = one.span.high, other.span.low
        if end is not None and start is not None and end < start:
            return
        instead = None
        if end is not None and end + 1 in other.span:
            instead = _written(end + 1, other.span.high)
        raise FileFault(f"The rows for {one.on} and {other.on} overlap.", "rows", later, "on", instead=instead)

    def _refuse_a_gap(self, earlier: int, later: int, totals: Collection[int] | None) -> None:
        after = self.rows[later].span
        end = self.rows[earlier].span.high
        assert end is not None and after.low is not None  # noqa: S101
        gap = range(end + 1, after.low)
        missed = gap if totals is None else sorted(total for total in totals if total in gap)
        if missed:
            instead = _written(missed[0], after.high)
            raise FileFault(f"No row is for {missed[0]}.", "rows", later, "on", instead=instead)

    def _require_the_ends(self, first: int, last: int, totals: Collection[int]) -> None:
        lowest, highest = self.rows[first].span, self.rows[last].span
        if lowest.low is not None and min(totals) < lowest.low:
            instead = _written(min(totals), lowest.high)
            raise FileFault(f"No row is for {min(totals)}.", "rows", first, "on", instead=instead)
        if highest.high is not None and max(totals) > highest.high:
            instead = _written(highest.low, max(totals))
            raise FileFault(f"No row is for {max(totals)}.", "rows", last, "on", instead=instead)
