"""The names that dice can hold: saved rolls, and figures from a sheet."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from rules.basics import names
from rules.basics.errors import Refusal
from rules.dice.tree import Node, Number, Operation, Wrapped

_WORD_END = re.compile(r"(?<=\S)(?!\w)")
_COUNT_OF_DICE = re.compile(r"(?:\(@?([^(){}]+)\)|@\{([^{}]+)\})(?=d[\d%f])", re.IGNORECASE)
_FROM_THE_SHEET = re.compile(r"@\{([^{}]+)\}|@")


@dataclass(frozen=True)
class Mention:
    """A name in a roll. With no value it is that of a saved roll."""

    text: str
    end: int
    value: int | None = None


@dataclass(frozen=True)
class Names:
    saved: Mapping[str, str] = field(default_factory=dict)
    value_of: Callable[[str], int | None] = lambda name: None
    within: tuple[str, ...] = ()  # The saved rolls that are being read.

    def inside(self, saved_roll: str) -> "Names":
        return replace(self, within=(*self.within, saved_roll))

    def at(self, text: str, start: int, leading: bool = False) -> Mention | None:
        """The longest name that starts here. A `leading` one is the first thing in its roll."""
        if marked := _FROM_THE_SHEET.match(text, start):
            if marked[1]:
                value = self.value_of(marked[1])
                return None if value is None else Mention(marked[1], marked.end(), value)
            return Names(value_of=self.value_of).at(text, marked.end())
        ends = [end.start() for end in _WORD_END.finditer(text, start + 1)]
        for end in reversed(ends):
            if end - start <= names.LONGEST_NAME and (name := self._named(text[start:end], end, leading)):
                return name
        return None

    def _named(self, text: str, end: int, leading: bool) -> Mention | None:
        saved = names.exact(text, self.saved)
        usable = saved is not None and saved not in self.within
        if saved and usable and leading:
            return Mention(saved, end)
        value = self.value_of(text)
        if value is not None and usable:
            raise Refusal(
                f"“{text}” is both a saved roll and a figure on the sheet. "
                f"Write @{text} for the figure, or put the saved roll first."
            )
        if value is not None:
            return Mention(text, end, value)
        if saved and not usable:
            raise Refusal(f"The saved roll {saved} would refer to itself. Write its dice out.")
        return Mention(saved, end) if saved else None


def with_counts_filled_in(text: str, known: Names) -> str:
    """In “(Prowl)d6”, a figure from the sheet is the number of dice."""

    def as_a_number(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        value = known.value_of(name)
        if value is None:
            return found[0]
        if value < 1:
            raise Refusal(f"{name} is {value}, so there are no dice to roll.")
        return str(value)

    return _COUNT_OF_DICE.sub(as_a_number, text)


def figure(value: int) -> Node:
    return Number(value) if value >= 0 else Wrapped(Number(-value), "−")


def labelled(node: Node, name: str) -> Node:
    """As one term, which shows where it came from."""
    if isinstance(node, Operation) or (isinstance(node, Wrapped) and node.factor < 0):
        node = Wrapped(node, "(", ")")
    label = re.sub(r"[\[\];]", "", name)
    return Wrapped(node, after=f"[{label}]")
