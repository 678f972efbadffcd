"""What has been found so far in the text of one roll."""

import re
from dataclasses import dataclass, field, replace

from rules.basics.errors import Refusal
from rules.dice import tweaks
from rules.dice.grammar import Symbol
from rules.dice.named import Names
from rules.dice.tree import Node, Throw


def pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern that ignores case, as all dice notation does."""
    return re.compile(text, re.IGNORECASE)


@dataclass
class Bracket:
    """It is a bracket that is still open, and may turn out to hold a set of rolls."""

    index: int  # Its place among the symbols.
    edge: str  # The advantage that the roll had when it opened.
    keep: str = ""  # What the word before it keeps, such as kh1 for “max”.
    parts: list[Node] = field(default_factory=list)  # Those that a comma has ended.


class Scan:
    """It moves through one roll, and collects what `scanner.read` and its readers find there."""

    def __init__(self, text: str, names: Names) -> None:
        self.text = text  # Its spaces are all single.
        self.at = 0
        self.names = names

        # What the roll says.
        self.symbols: list[Symbol] = []
        self.times: int | None = None
        self.edge = ""  # "kh" for advantage, "kl" for disadvantage.
        self.heading = ""
        self.comment = ""
        self.dice = ""  # The text from the first value on, up to any comment.
        self.aside = ""  # All the text after that.
        self.next_roll = ""  # The text of another roll, after a comma.

        # What the readers have to remember.
        self.brackets: list[Bracket] = []  # The innermost is last.
        self.words_end = 0  # Where the last instruction in words ended.
        self.early_tweaks: list[str] = []  # Those that came before their dice.
        self.worded_throws: set[int] = set()  # The indexes of the throws with an instruction in words.

    @property
    def last_index(self) -> int:
        """The index of the newest symbol."""
        return len(self.symbols) - 1

    @property
    def behind(self) -> str:
        """The text that has been read."""
        return self.text[: self.at]

    @property
    def ahead(self) -> str:
        """The text that has yet to be read."""
        return self.text[self.at :]

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, without moving."""
        return wanted.match(self.text, self.at)

    def takes(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, and move past it if it matches."""
        if found := self.sees(wanted):
            self.at = found.end()
        return found

    def place_past(self, letter: str) -> int:
        """Give the place after this letter if it comes next, or else the present place."""
        return self.at + 1 if self.text.startswith(letter, self.at) else self.at

    def skip_space(self) -> None:
        """Move past a space, if one comes next."""
        self.at = self.place_past(" ")

    def inside_bracket(self) -> range:
        """Give the indexes of the symbols since the bracket that is still open, or else of them all."""
        start = self.brackets[-1].index + 1 if self.brackets else 0
        return range(start, len(self.symbols))

    def add(self, kind: str, content: str | Node, end: int) -> None:
        """Add a symbol that starts here, and move to its end."""
        self.symbols.append(Symbol(kind, content, self.at))
        self.at = end

    def tweak(self, index: int, written: list[str]) -> None:
        """Apply tweaks in short notation to the throw at this index among the symbols."""
        for tweak in written:
            symbol = self.symbols[index]
            if isinstance(symbol.content, Throw):
                self.symbols[index] = replace(symbol, content=tweaks.tweaked(symbol.content, tweak))

    def set_edge(self, *, is_disadvantage: bool) -> None:
        """Give the roll advantage or disadvantage. A second of either is refused."""
        if self.edge:
            raise Refusal("A roll has advantage or disadvantage once. For the best of three, write 3d20kh1.")
        self.edge = "kl" if is_disadvantage else "kh"
