"""The names that dice can hold: saved rolls, and figures from a sheet."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from rules.basics import names
from rules.basics.errors import Refusal
from rules.dice.tree import Node, Number, Operation, Wrapped

_WORD_END = re.compile(r"(?<=\S)(?!\w)")
_COUNT_OF_DICE = re.compile(
    r"(?:\(@?(?P<bracketed>[^(){}]+)\)|@\{(?P<braced>[^{}]+)\})(?=d[\d%f])", re.IGNORECASE
)
_FROM_THE_SHEET = re.compile(r"@\{(?P<braced>[^{}]+)\}|@")


@dataclass(frozen=True)
class Mention:
    """It is a name found in a roll: a figure with its value, or a saved roll, which has none."""

    text: str
    end: int
    value: int | None = None

    @property
    def is_a_saved_roll(self) -> bool:
        return self.value is None


@dataclass(frozen=True)
class Names:
    """It knows the names that a roll may use: the saved rolls, and through `value_of` a sheet's figures."""

    saved: Mapping[str, str] = field(default_factory=dict)
    value_of: Callable[[str], int | None] = lambda name: None
    within: tuple[str, ...] = ()  # The saved rolls that are being read.

    def inside(self, saved_roll: str) -> "Names":
        """Give the names for reading that saved roll's own text, in which it can't refer to itself."""
        return replace(self, within=(*self.within, saved_roll))

    def at(self, text: str, start: int, leading: bool = False) -> Mention | None:
        """Give the longest name that starts here, if any does. A `leading` one comes first in its roll."""
        if prefix := _FROM_THE_SHEET.match(text, start):
            return self._figure_at(text, prefix)
        ends = [end.start() for end in _WORD_END.finditer(text, start + 1)]
        for end in reversed(ends):
            if end - start > names.LONGEST_NAME:
                continue
            if name := self._named(text[start:end], end, leading):
                return name
        return None

    def _figure_at(self, text: str, prefix: re.Match[str]) -> Mention | None:
        """Read “@Wits” or “@{Wits}”, which can only be a figure from the sheet."""
        name = prefix["braced"]
        if name is None:
            figures_only = Names(value_of=self.value_of)
            return figures_only.at(text, prefix.end())
        value = self.value_of(name)
        if value is None:
            return None
        return Mention(name, prefix.end(), value)

    def _named(self, text: str, end: int, leading: bool) -> Mention | None:
        """Give what has exactly this name. One that is both is the saved roll if it leads, or else refused."""
        saved = names.exact(text, self.saved)
        is_usable = saved is not None and saved not in self.within
        if saved and is_usable and leading:
            return Mention(saved, end)
        value = self.value_of(text)
        if value is not None and is_usable:
            raise Refusal(
                f"“{text}” is both a saved roll and a figure on the sheet. "
                f"Write @{text} for the figure, or put the saved roll first."
            )
        if value is not None:
            return Mention(text, end, value)
        if saved and not is_usable:
            raise Refusal(f"The saved roll {saved} would refer to itself. Write its dice out.")
        return Mention(saved, end) if saved else None


def with_counts_filled_in(text: str, known: Names) -> str:
    """Write in the number of dice wherever a figure from the sheet gives it, as in “(Prowl)d6”."""

    def as_a_number(found: re.Match[str]) -> str:
        name = found["bracketed"] or found["braced"]
        value = known.value_of(name)
        if value is None:
            return found[0]
        if value < 1:
            raise Refusal(f"{name} is {value}, so there are no dice to roll.")
        return str(value)

    return _COUNT_OF_DICE.sub(as_a_number, text)


def figure(value: int) -> Node:
    """Give the node for a figure from a sheet, which may be negative."""
    if value < 0:
        return Wrapped(Number(-value), before="−")
    return Number(value)


def labelled(node: Node, name: str) -> Node:
    """Make the node one term, with a label that shows where it came from."""
    is_negated = isinstance(node, Wrapped) and node.factor < 0
    if isinstance(node, Operation) or is_negated:
        node = Wrapped(node, before="(", after=")")
    label = re.sub(r"[\[\];]", "", name)
    return Wrapped(node, after=f"[{label}]")
