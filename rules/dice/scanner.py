"""Cutting one roll, as people type it, into the pieces of the grammar and a comment."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.basics.errors import Refusal, within
from rules.dice import comments, phrases, tweaks
from rules.dice.grammar import Symbol, senseless
from rules.dice.named import Mention, Names
from rules.dice.phrases import EDGE, NUMBER
from rules.dice.tree import LARGEST_NUMBER, Node, Number, Throw
from rules.dice.tweaks import DICE, TWEAK


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_DIE = r"\d*[dw](?:\d|%|f\b)"

# Before the dice.
_COMMAND = _pattern(r"(?:[/!.](?:roll|r|dice)|roll|r(?= [\d(]| d\d))(?::| |(?=\d)) ?(?:an? (?=d\d))?")
_REPEAT = _pattern(r"(\d+)(?: ?# ?| (?=\d+[dw]))")
_TIMES_FIRST = _pattern(rf"({NUMBER}) times ({_DIE}\S*)")
_HEADING = _pattern(r"\(([^()]+)\):?|\[([^\[\]]+)\]:?|[\"“„]([^\"“”]+)[\"”“]:?|([^:()\[\]]+):|([^\w ()+-]+)")
_OF = _pattern(rf":? ?(?:of |on )?(?={_DIE})")

# Where a value is due.
_NUMBER = _pattern(rf"\d+(?!\d|st\b|nd\b|rd\b|th\b)|{NUMBER}\b(?!-[^\W\d])")
# No name is looked for here, though one may start like 2nd or 3handed.
_PLAINLY_DICE = _pattern(r"$|[-+(]|\d+(?![^\W\d]{2}|\d)|\d*[dwдк](?:\d|%)|\d+df|df\b|\d+xd")
_NO_SIDES = _pattern(r"(\d+)[dw]\b")
_PREFIXES = {"(": ("OPEN", "("), "+": ("PLUS", "+"), "-": ("MINUS", "−")}

# After a value.
_SIGNS = [
    (_pattern(rf"\+|plus\b|add(?= \d| {_DIE})"), "PLUS", "+"),
    (_pattern(rf"-|minus\b|subtract(?= \d| {_DIE})"), "MINUS", "−"),
    (_pattern(r"[*×]|x(?=-?[dw][\d%f])|x(?!-?[^\W\d])|multiplied by\b"), "TIMES", "×"),
    (_pattern(rf"(?:times|mal)(?= ?[\d(]| {_DIE}| {NUMBER}\b)"), "TIMES", "×"),
    (_pattern(r"//?|÷|divided? by\b"), "TIMES", "÷"),
    (_pattern(r">=|=>|≥"), "COMPARE", "≥"),
    (_pattern(r"<=|=<|≤"), "COMPARE", "≤"),
    (_pattern(r"==?"), "COMPARE", "="),
    (_pattern(r">"), "COMPARE", ">"),
    (_pattern(r"<(?!a?:|@)"), "COMPARE", "<"),
    (_pattern(r"\)"), "CLOSE", ")"),
]
_LABEL = _pattern(r"\[[^\[\]]*\]")
_BRACKETED = _pattern(r"\(([^()\[\]]+)\)")
_TIMES_LAST = _pattern(rf",? (?:({NUMBER}) times|twice)(?=$| for | #)")
_SECOND_THROW = _pattern(rf" (?:and |& )?({_DIE}\S*)")
_LIMIT = _pattern(r" (min|max)(?:imum)? (?:of )?(\d+)")

# Straight after a throw.
_WORD = _pattern(
    r" (?!(?:k[hl]?|d[hl]|x(?=[<>=≥≤])|(?:e|ie|xo)(?![-.'’][^\W\d]))\b|\w+ ?(?:\d|[<>=≥≤]))[^\W\d]"
)
_LONG_WORD = _pattern(r" (?!k[hl]|[dp][hl]|ro|rr|ir|ie|cs|df|xo|m[ia])[^\W\d]{2,}\b| [^\W\d]{3,}\b")
_DROP_ONE = _pattern(r" ?- ?([lh])(?!\w|['’.-][^\W\d])")
_DIE_OR_DROP = _pattern(r" d(4|6|8|10|12|20|100)\b")
_BARE_X = _pattern(r"x(?=$|k[hl\d]|cs|t\d)")
_SORTED = _pattern(r"(?:['’]?s|s[ad])\b")
_POOL = _pattern(r"(>=|<=|[<>=≥≤])(\d+)(?=f[<>=]*\d)")

# Where a comment starts.
_MARK = _pattern(r" ?# ?")
_BANG = _pattern(r" ! ?")
_DASH = _pattern(r" -+ | ?-- ?| // ")
_MORE_AFTER_BANG = _pattern(r"(?:k[hl]?|d[hl]|x(?!-[^\W\d])|(?:dis)?adv(?:antage)?|dis)+\b")
_MORE_AFTER_DASH = _pattern(rf"(?:[lh]|{NUMBER})(?:$| ?[-+*/)])|[lh] |d%|df\b")
_EXCLAMATION = _pattern(r"!+$")
_SIGN_IN_WORDS = _pattern(r"(?:[+*×/÷]|\b(?:plus|minus|times|add|subtract)\b) ?")
# As in “slashing + 1d6 fire”. Advantage is no label.
_LABEL_WORDS = r"(?!.*\b(?:dis|(?:dis)?adv\w*|keep|drop|re-?roll|explod\w+)\b)[a-z]{3,}(?: [a-z]{3,})?"
_LABELLED_TERMS = _pattern(rf"{_LABEL_WORDS}(?: ?[+-] ?(?:\d*d)?\d+(?: {_LABEL_WORDS})?)+")
_TERM_WORDS = _pattern(rf"\b({_LABEL_WORDS})")
_GAP = _pattern(r"(?: ?[,:·|]|\.(?= ))? ?")
_EDGE_LAST = _pattern(r",? (?:with|at) (dis)?adv(?:antage)?\.?$")
_NEGATION = _pattern(r"\b(?:not|no|never|if|unless|maybe)\b|n['’]t\b")


class Scanner:
    """Reads a text with single spaces from left to right. `node_for` gives what a name stands for."""

    def __init__(self, text: str, names: Names, node_for: Callable[[Mention], Node]) -> None:
        self.pieces: list[Symbol] = []
        self.times: int | None = None
        self.edge = ""  # "kh" for advantage, "kl" for disadvantage.
        self.heading = ""
        self.comment = ""
        self.rest = ""  # Another roll, after a comma.
        self._text = text
        self._names = names
        self._node_for = node_for
        self._at = 0
        self._words_end = 0  # Where the last instruction in words ended.
        self._waiting: list[str] = []  # Tweaks that came before their dice.
        self._worded: set[int] = set()  # The places of throws with an instruction in words.

    def scan(self) -> None:
        while self._opening():
            self._skip_space()
        while self._at < len(self._text):
            if self._value_is_due:
                self._value()
            else:
                self._after_value()
        for piece in self.pieces:
            if isinstance(piece.content, Throw):
                tweaks.check(piece.content)

    @property
    def _value_is_due(self) -> bool:
        return not self.pieces or self.pieces[-1].kind not in {"VALUE", "CLOSE", "LABEL"}

    def _sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._at)

    def _takes(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self._sees(pattern):
            self._at = found.end()
        return found

    def _skip_space(self) -> None:
        if self._text.startswith(" ", self._at):
            self._at += 1

    def _add(self, kind: str, content: str | Node, end: int) -> None:
        self.pieces.append(Symbol(kind, content, self._at))
        self._at = end

    # Before the dice

    def _opening(self) -> bool:
        if found := self._sees(_TIMES_FIRST):
            times, dice = phrases.number(found[1]), found[2]
            raise Refusal(f"That could be separate rolls, {times}#{dice}, or one multiplied, {times}*{dice}.")
        if self.times is None and (found := self._takes(_REPEAT)):
            self.times = int(found[1])
            return True
        if self._sees(DICE):
            return False
        if self._at_a_name():
            return False
        if self._takes(_COMMAND) or self._instruction_first():
            return True
        return not self.heading and self._heading()

    def _past(self, character: str) -> int:
        """The next position, passing over this character if it stands there."""
        return self._at + 1 if self._text.startswith(character, self._at) else self._at

    def _at_a_name(self) -> bool:
        """A name is rolled, unless it is only the heading of the dice after it."""
        start = self._past("(")
        if _PLAINLY_DICE.match(self._text, start):
            return False
        name = self._names.at(self._text, start, leading=True)
        if name is None:
            return False
        heading = self._sees(_HEADING)
        if heading and re.match(rf" ?(?:\d|{_DIE})", self._text[heading.end() :], re.IGNORECASE):
            return False
        return not DICE.match(self._text[name.end :].strip())

    def _instruction_first(self) -> bool:
        if self._edge():
            self._takes(_OF)
            return True
        phrase = phrases.read(self._text, self._at)
        if phrase and (joined := _OF.match(self._text, phrase[1])):
            self._waiting += phrase[0]
            self._at = joined.end()
            return True
        return False

    def _heading(self) -> bool:
        found = self._sees(_HEADING)
        if found is None or found.end() == len(self._text):
            return False
        words = next(filter(None, found.groups())).strip()
        if not comments.can_start(words) or comments.is_like_dice(words) or DICE.fullmatch(words):
            return False
        if found[0].startswith("(") and self._text[found.end() :].lstrip()[0] in "+-*/":
            return False
        self.heading = comments.checked(words)
        self._at = found.end()
        return True

    # Values

    def _value(self) -> None:
        self._skip_space()
        letter = self._text[self._at]
        if letter in _PREFIXES:
            self._add(*_PREFIXES[letter], self._at + 1)
        elif not self._sees(_PLAINLY_DICE) and (name := self._name_here()):
            self._add("VALUE", self._node_for(name), name.end)
        elif found := self._sees(DICE):
            self._throw(found)
        elif found := self._sees(_NO_SIDES):
            raise Refusal(f"“{found[0]}” doesn't say which dice. Give their sides, as in {found[1]}d6.")
        elif (found := self._sees(_NUMBER)) and (self.pieces or letter.isdecimal()):
            number = within("A number in a roll", phrases.number(found[0]), 0, LARGEST_NUMBER)
            self._add("VALUE", Number(number), found.end())
        elif word := re.match(r"@?\{?([^\W\d]{2,})", self._text[self._at :]):
            raise Refusal(
                f"“{word[1]}” is not dice, a saved roll or a figure on your character's sheet. "
                "A comment goes after the dice, as in 2d6+3 for luck."
            )
        else:
            raise senseless(self._text, self._at)

    def _name_here(self) -> Mention | None:
        leading = all(piece.kind == "OPEN" for piece in self.pieces)
        return self._names.at(self._text, self._at, leading)

    def _throw(self, found: re.Match[str]) -> None:
        self._add("VALUE", tweaks.read_dice(found), found.end())
        self._tweak(len(self.pieces) - 1, self._waiting)
        self._waiting = []

    # What follows a value

    def _after_value(self) -> None:
        if self._at == self._words_end and self._takes(_EXCLAMATION):
            return
        readers = (
            self._edge,
            self._phrase,
            self._repeat,
            self._set_off_comment,
            self._short_tweak,
            self._label,
        )
        if any(reader() for reader in readers) or self._sign():
            return
        self._refuse_two_readings()
        gap = self._sees(_GAP)
        start = gap.end() if gap else self._at
        words = self._text[start:]
        if gap and "," in gap[0] and self._starts_a_saved_roll(start):
            self.rest = words
        elif comments.can_start(words) and (start > self._at or comments.is_symbol(words[0])):
            self._plain_comment(words)
        elif self._text[self._at :].strip(" .,?"):
            raise senseless(self._text, self._at)
        self._at = len(self._text)

    def _edge(self) -> bool:
        found = self._takes(EDGE)
        if found:
            self._set_edge(worst=bool(found["worst"]))
            self._words_end = self._at
        return bool(found)

    def _set_edge(self, worst: bool) -> None:
        if self.edge:
            raise Refusal("A roll has advantage or disadvantage once. For the best of three, write 3d20kh1.")
        self.edge = "kl" if worst else "kh"

    def _repeat(self) -> bool:
        if self.times is None and (found := self._takes(_TIMES_LAST)):
            self.times = phrases.number(found[1] or "2")
            return True
        return False

    def _phrase(self) -> bool:
        phrase = phrases.read(self._text, self._at)
        if phrase is None:
            return False
        words = self._text[self._at : phrase[1]].strip(" ,()")
        places = self._throws_in_reach()
        if not places:
            raise Refusal(f"“{words}” needs dice written out before it, as in 4d6 {words}.")
        *earlier, last = places
        if earlier and (last != len(self.pieces) - 1 or not self._worded.issuperset(earlier)):
            throw = self.pieces[last].content
            raise Refusal(
                f"“{words}” could be for all the dice, or for {throw} alone. "
                f"Write it after each throw, or in brackets: ({throw} {words})."
            )
        self._tweak(last, phrase[0])
        self._worded.add(last)
        self._at = self._words_end = phrase[1]
        return True

    def _throws_in_reach(self) -> list[int]:
        """The places of the throws since the bracket that is still open."""
        levels: list[list[int]] = [[]]
        for place, piece in enumerate(self.pieces):
            if piece.kind == "OPEN":
                levels.append([])
            elif piece.kind == "CLOSE" and len(levels) > 1:
                inner = levels.pop()
                levels[-1] += inner
            elif isinstance(piece.content, Throw):
                levels[-1].append(place)
        return levels[-1]

    def _tweak(self, place: int, written: list[str]) -> None:
        for tweak in written:
            piece = self.pieces[place]
            if isinstance(piece.content, Throw):
                self.pieces[place] = replace(piece, content=tweaks.tweaked(piece.content, tweak))

    def _short_tweak(self) -> bool:
        if not isinstance(self.pieces[-1].content, Throw) or self._sees(_WORD) or self._sees(_LONG_WORD):
            return False
        if self._takes(_SORTED):
            return True
        if found := self._sees(_DIE_OR_DROP):
            if int(found[1]) >= self.pieces[-1].content.count:  # Too many to drop, so it is a second throw.
                return False
            before = self._text[: self._at]
            raise Refusal(
                f"That could be a sum, {before} + d{found[1]}, "
                f"or drop the lowest {found[1]}, {before}dl{found[1]}."
            )
        start = self._past(" ")
        if found := self._takes(_DROP_ONE):
            tweak = f"d{found[1]}"
        elif found := self._takes(_POOL):
            tweak = _target(found[1], int(found[2]))
        elif self._takes(_BARE_X):
            tweak = "!"
        elif found := TWEAK.match(self._text, start):
            tweak = found[0]
            self._at = found.end()
        else:
            return False
        self._tweak(len(self.pieces) - 1, [tweak])
        return True

    def _label(self) -> bool:
        start = self._past(" ")
        if found := _LABEL.match(self._text, start):
            self._add("LABEL", found[0], found.end())
            return True
        found = _BRACKETED.match(self._text, start)
        if found and comments.can_start(found[1]):
            self._add("LABEL", f"[{comments.checked(found[1])}]", found.end())
            return True
        return False

    def _sign(self) -> bool:
        start = self._past(" ")
        for pattern, kind, sign in _SIGNS:
            if found := pattern.match(self._text, start):
                self._add(kind, sign, found.end())
                return True
        return False

    def _refuse_two_readings(self) -> None:
        before = self._text[: self._at]
        if found := self._sees(_SECOND_THROW):
            raise Refusal(f"That could be a sum, {before} + {found[1]}, or two rolls, {before}; {found[1]}.")
        if before.isdecimal() and self._starts_a_saved_roll(self._at + 1):
            name = self._text[self._at :].strip()
            raise Refusal(f"That could be separate rolls, {before}#{name}, or one multiplied, {before}*{name}.")
        if found := self._sees(_LIMIT):
            raise Refusal(
                f"“{found[0].strip()}” could limit each die or the total. For each die, write "
                f"{found[1][:2].lower()}{found[2]} straight after the dice. A total can't be limited."
            )

    # Comments

    def _set_off_comment(self) -> bool:
        """One after a #, or after a ! or a dash that stands apart."""
        found = self._sees(_MARK) or self._sees(_BANG) or self._sees(_DASH)
        if found is None:
            return False
        words = self._text[found.end() :]
        if not comments.can_start(words):
            return False
        if "#" not in found[0] and self._carries_on(found):
            return False
        self.comment = comments.checked(words, marked=True) if "#" in found[0] else self._checked(words)
        self._at = len(self._text)
        return True

    def _carries_on(self, mark: re.Match[str]) -> bool:
        """Whether the word after a ! or a dash is more of the roll."""
        words = self._text[mark.end() :]
        if "!" in mark[0]:
            return bool(_MORE_AFTER_BANG.match(words))
        if _MORE_AFTER_DASH.match(words):
            return True
        name = self._names.at(self._text, mark.end())
        if name and re.match(r" (?!(?:dis|adv|with|plus|minus|x\b))[^\W\d]", self._text[name.end :].lower()):
            raise Refusal(
                f"“{words}” could subtract {name.text}, or be a comment. "
                f"To subtract, write -{name.text} with no space. For a comment, put # before it."
            )
        return name is not None

    def _starts_a_saved_roll(self, start: int) -> bool:
        name = Names(self._names.saved).at(self._text, start, leading=True)
        return name is not None

    def _plain_comment(self, words: str) -> None:
        if _LABELLED_TERMS.fullmatch(words) and comments.is_like_dice(words):
            labelled = _TERM_WORDS.sub(r"[\1]", words)
            raise Refusal(f"Words between dice go in square brackets: {self._text[: self._at]} {labelled}.")
        if (found := _EDGE_LAST.search(words)) and not _NEGATION.search(words):
            self._set_edge(worst=bool(found[1]))
            words = words[: found.start()]
        self.comment = self._checked(words)

    def _checked(self, comment: str) -> str:
        for sign in _SIGN_IN_WORDS.finditer(comment):
            if name := self._names.at(comment, sign.end()):
                raise Refusal(
                    f"“{comment}” could do a sum with {name.text}, or be a comment. "
                    f"Put the sum first, as in 2d6+{name.text}, or put # before the comment."
                )
        return comments.checked(comment)


def _target(sign: str, number: int) -> str:
    """A comparison that failures follow is made of each die."""
    if sign in {"<", ">"}:
        raise Refusal(
            f"{sign}{number} could count the {number}s or leave them out. "
            f"Write t{sign}={number} to count them, or t{sign}{number} not to."
        )
    return f"t{sign}{number}"
