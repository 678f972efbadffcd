"""Reading a line of dice: its separate rolls, the saved rolls in them, and the limits on it all."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.basics.errors import Refusal, within
from rules.dice import grammar, hints, named, scanner
from rules.dice.named import Mention, Names
from rules.dice.scan import Scan, pattern
from rules.dice.tree import LONGEST_CHAIN, MOST_DICE, Expression, Extreme, Node, Throw, throws
from rules.dice.tweaks import DIE

LONGEST_EXPRESSION = 200
LONGEST_WRITTEN_OUT = 300  # One roll and the saved rolls in it.
MOST_ROLLS = 20

_HEAVY_SIGNS = "\u2796\u2795\u2716\u2715\u2797"  # As an emoji keyboard has them.
_UNSEEN = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_KEYBOARDS = str.maketrans(f"{_HEAVY_SIGNS}−–—‐‒―∗⩾⩽", "-+××÷------×≥≤", f"`{_UNSEEN}")
_EMOJI_SIGN = re.compile(r"(?<=[-+×÷!])\ufe0f")
_CLOSING = re.compile(r"[)}]")
_INLINE = re.compile(r"\[\[(?P<dice>.+)\]\]")
# A comma parts rolls if dice follow it, outside a label. The one in 1,000d6 doesn't.
_BETWEEN_ROLLS = pattern(
    r";|,(?!0\d\d)(?![^\[]*\])"
    r"(?= ?(?:\d+ ?# ?\w|(?:\([^()]*\) ?|[^\W\d]+: ?)?(?:\(*" + DIE + r"|\{|m(?:ax|in)\()))"
)


def parse(text: str, names: Names | None = None) -> tuple[Expression, ...]:
    """Read every separate roll in a line such as `6#4d6kh3; 1d8 for luck`, or refuse the line."""
    if len(text) > LONGEST_EXPRESSION:
        raise Refusal(f"A dice expression can have at most {LONGEST_EXPRESSION} characters.")
    rolls: list[Expression] = []
    for part in _separate_rolls(text):
        rolls += _Reader().roll(part, names or Names())
    within("The number of separate rolls", len(rolls), 1, MOST_ROLLS)
    if sum(_dice_in_roll(roll) for roll in rolls) > MOST_DICE:
        raise Refusal(f"That is more than the limit of {MOST_DICE:,} dice.")
    return tuple(rolls)


@lru_cache(maxsize=256)
def parse_amount(text: str) -> Node:
    """Read an expression that comes to one number, such as an attack's damage. Any other is refused."""
    first, *others = parse(text)
    if others or first.comparison or first.comment:
        raise Refusal(f"“{text}” must be one number or one roll, such as 7 or 2d6+1.")
    return first.node


def checked_amount(text: str) -> str:
    """Give the text back, or refuse it if it is neither dice nor a number."""
    parse_amount(text)
    return text


def _separate_rolls(text: str) -> list[str]:
    """Cut a line into the texts of its rolls, of which there must be at least one."""
    text = _plain(text)
    parts = []
    start = 0
    for found in _BETWEEN_ROLLS.finditer(text):
        before, after = text[start : found.start()], text[found.end() :]
        is_in_a_set = found[0] == "," and _brackets_opened(before) > 0 and _CLOSING.search(after)
        if not is_in_a_set:
            parts.append(before)
            start = found.end()
    parts.append(text[start:])
    parts = [part.strip() for part in parts if part.strip()]
    if not parts:
        raise Refusal("Give some dice to roll, such as 2d6+3.")
    return parts


def _plain(text: str) -> str:
    """Give the line with ordinary signs and single spaces, and without any [[ ]] round it."""
    text = unicodedata.normalize("NFKC", text).translate(_KEYBOARDS)
    text = _EMOJI_SIGN.sub("", text)
    text = " ".join(text.split())
    if inline := _INLINE.fullmatch(text):
        return inline["dice"]
    return text


def _brackets_opened(text: str) -> int:
    """Count how many more brackets the text opens than it closes."""
    return text.count("(") + text.count("{") - text.count(")") - text.count("}")


def _dice_in_roll(roll: Expression) -> int:
    """Count its dice, with any in its goal."""
    thrown = list(throws(roll.node))
    if roll.comparison:
        _, goal = roll.comparison
        thrown += throws(goal)
    return sum(_dice_in_throw(throw) for throw in thrown)


def _dice_in_throw(throw: Throw) -> int:
    """Count its dice. Those that go again on most faces count as the whole chain that they may become."""
    repeating = []
    if throw.reroll and throw.reroll_again:
        repeating.append(throw.reroll)
    if throw.explode and not throw.explode_once:
        repeating.append(throw.explode)
    if any(2 * len(span.faces(throw.sides)) > throw.sides for span in repeating):
        return throw.count * LONGEST_CHAIN
    return throw.count


class _NameUsed(NamedTuple):
    """It pairs a name in a roll with the rolls that the name stands for."""

    name: Mention
    rolls: list[Expression]


class _Reader:
    """It reads one roll, and keeps count of how long its saved rolls make it."""

    def __init__(self) -> None:
        self._length = 0

    def roll(self, text: str, names: Names) -> list[Expression]:
        """Read one roll's text. That gives several if it repeats, or names a saved roll that is several."""
        self._length += len(text)
        if names.saved and self._length > LONGEST_WRITTEN_OUT:
            raise Refusal(
                f"With its saved rolls written out, a roll can have {LONGEST_WRITTEN_OUT} characters."
            )
        used: list[_NameUsed] = []

        def node_for(name: Mention) -> Node:
            rolls = self._rolls_of(name, names)
            used.append(_NameUsed(name, rolls))
            return named.labelled(rolls[0].node, name.text)

        filled_in = named.with_counts_filled_in(text, names)
        scan = scanner.read(filled_in, names, node_for)
        expression = grammar.assemble(scan.symbols, filled_in)
        is_one_value = len(scan.symbols) == 1 and not isinstance(expression.node, Extreme)
        if is_one_value and used and used[0].name.is_a_saved_roll:
            rolls = used[0].rolls
        else:
            rolls = [_with_what_was_saved(expression, used)]
        rolls = [_finished(roll, scan) for roll in rolls]

        if scan.times is not None:
            rolls *= within("The number of separate rolls", scan.times, 1, MOST_ROLLS)
        within("The number of separate rolls", len(rolls), 1, MOST_ROLLS)
        if scan.next_roll:
            rolls += self.roll(scan.next_roll, names)
        return rolls

    def _rolls_of(self, name: Mention, names: Names) -> list[Expression]:
        """Give what a name stands for: its figure, or each roll that was saved under it."""
        if name.value is not None:
            return [Expression(named.figure(name.value))]
        inside = names.inside(name.text)
        rolls = []
        for part in _separate_rolls(names.saved[name.text]):
            rolls += self.roll(part, inside)
        return rolls


def _with_what_was_saved(expression: Expression, used: list[_NameUsed]) -> Expression:
    """Give a sum the goal and the comment of a saved roll in it, which go for the whole sum."""
    for name, rolls in used:
        if len(rolls) > 1:
            raise Refusal(f"{name.text} is several rolls, so it can't be part of a sum.")
        saved = rolls[0]
        if saved.comparison and expression.comparison:
            raise Refusal(f"{name.text} has a goal of its own, and a roll can have only one.")
        comparison = expression.comparison or saved.comparison
        comment = expression.comment or saved.comment
        expression = replace(expression, comparison=comparison, comment=comment)
    if used:
        _refuse_a_bare_figure(expression, used[0].name)
    return expression


def _refuse_a_bare_figure(expression: Expression, name: Mention) -> None:
    """Refuse a roll whose first name is a figure, if it has no dice to throw and no goal."""
    if name.is_a_saved_roll or expression.comparison or any(throws(expression.node)):
        return
    raise Refusal(f"{name.text} is a figure, with no dice. Add some, as in 2d6+{name.text}.")


def _finished(roll: Expression, scan: Scan) -> Expression:
    """Give the roll with any advantage, comment and hint that its text calls for."""
    if scan.edge:
        roll = replace(roll, node=grammar.with_edge(roll.node, scan.edge))
    comment = " ".join(words for words in (scan.heading, scan.comment) if words)
    if comment:
        roll = replace(roll, comment=comment)
    if not roll.hint:
        roll = replace(roll, hint=hints.hint(scan, roll))
    return roll
