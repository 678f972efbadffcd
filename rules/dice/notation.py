"""Reading a line of dice: its separate rolls, the saved rolls in them, and the limits on it all."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from rules.basics.errors import Refusal, within
from rules.dice import grammar, hints, named
from rules.dice.named import Mention, Names
from rules.dice.scanner import Scanner
from rules.dice.tree import LONGEST_CHAIN, MOST_DICE, Expression, Node, Throw, throws

LONGEST_EXPRESSION = 200
LONGEST_WRITTEN_OUT = 300  # One roll and the saved rolls in it.
MOST_ROLLS = 20

_HEAVY_SIGNS = "\u2796\u2795\u2716\u2715\u2797"  # As an emoji keyboard has them.
_UNSEEN = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_KEYBOARDS = str.maketrans(f"{_HEAVY_SIGNS}−–—‐‒―∗⩾⩽", "-+××÷------×≥≤", f"`{_UNSEEN}")
_EMOJI_SIGN = re.compile(r"(?<=[-+×÷!])\ufe0f")
_INLINE = re.compile(r"\[\[(.+)\]\]")
# A comma parts rolls if dice follow it, outside a label. The one in 1,000d6 doesn't.
_BETWEEN_ROLLS = re.compile(
    r";|,(?!0\d\d)(?= ?(?:\d+ ?# ?\w|(?:\([^()]*\) ?|[^\W\d]+: ?)?\(*\d*[dw](?:\d|%|f\b)))(?![^\[]*\])",
    re.IGNORECASE,
)
_SET = re.compile(r"[{(] ?(\d*d\d[^(){},\[]*(?:, ?\d*d\d[^(){},\[]*)+)[})] ?(kl)?", re.IGNORECASE)


def parse(text: str, names: Names | None = None) -> tuple[Expression, ...]:
    """Every separate roll in a line such as `6#4d6kh3; 1d8 for luck`."""
    if len(text) > LONGEST_EXPRESSION:
        raise Refusal(f"A dice expression can have at most {LONGEST_EXPRESSION} characters.")
    rolls: list[Expression] = []
    for part in _parts(text):
        rolls += _Reader().roll(part, names or Names())
    within("The number of separate rolls", len(rolls), 1, MOST_ROLLS)
    nodes = [roll.node for roll in rolls] + [roll.comparison[1] for roll in rolls if roll.comparison]
    if sum(_dice_in(throw) for node in nodes for throw in throws(node)) > MOST_DICE:
        raise Refusal(f"That is more than the limit of {MOST_DICE:,} dice.")
    return tuple(rolls)


@lru_cache(maxsize=256)
def parse_amount(text: str) -> Node:
    """An expression that comes to one number, such as an attack's damage."""
    first, *others = parse(text)
    if others or first.comparison or first.comment:
        raise Refusal(f"“{text}” must be one number or one roll, such as 7 or 2d6+1.")
    return first.node


def _parts(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).translate(_KEYBOARDS)
    text = " ".join(_EMOJI_SIGN.sub("", text).split())
    if inline := _INLINE.fullmatch(text):
        text = inline[1]
    if found := _SET.search(text):
        raise _no_sets([roll.strip() for roll in found[1].split(",")], "kl" if found[2] else "kh")
    parts = [part.strip() for part in _BETWEEN_ROLLS.split(text) if part.strip()]
    if not parts:
        raise Refusal("Give some dice to roll, such as 2d6+3.")
    return parts


def _no_sets(rolls: list[str], keep: str) -> Refusal:
    die = re.fullmatch(r"1?(d\d+)", rolls[0], re.IGNORECASE)
    if die and len(set(rolls)) == 1:
        return Refusal(f"There are no sets of rolls here. To keep one die, write {len(rolls)}{die[1]}{keep}1.")
    return Refusal(f"There are no sets of rolls here. To roll each and compare them, write {'; '.join(rolls)}.")


def _dice_in(throw: Throw) -> int:
    """Dice that go again on most of their faces count as the whole chain that they may become."""
    repeating = []
    if throw.reroll and throw.reroll_again:
        repeating.append(throw.reroll)
    if throw.explode and not throw.explode_once:
        repeating.append(throw.explode)
    if any(2 * len(span.faces(throw.sides)) > throw.sides for span in repeating):
        return throw.count * LONGEST_CHAIN
    return throw.count


class _Reader:
    """Reads one roll, and keeps count of how long its saved rolls make it."""

    def __init__(self) -> None:
        self._length = 0

    def roll(self, text: str, names: Names) -> list[Expression]:
        self._length += len(text)
        if names.saved and self._length > LONGEST_WRITTEN_OUT:
            raise Refusal(
                f"With its saved rolls written out, a roll can have {LONGEST_WRITTEN_OUT} characters."
            )
        used: list[tuple[Mention, list[Expression]]] = []

        def node_for(name: Mention) -> Node:
            rolls = self._rolls_of(name, names)
            used.append((name, rolls))
            return named.labelled(rolls[0].node, name.text)

        scanner = Scanner(named.with_counts_filled_in(text, names), names, node_for)
        scanner.scan()
        expression = grammar.assemble(scanner.pieces, text)
        if len(scanner.pieces) == 1 and used and used[0][0].value is None:
            rolls = used[0][1]
        else:
            rolls = [_with_what_was_saved(expression, used)]
        rolls = [_finished(roll, scanner, text) for roll in rolls]

        times = 1 if scanner.times is None else scanner.times
        rolls *= within("The number of separate rolls", times, 1, MOST_ROLLS)
        within("The number of separate rolls", len(rolls), 1, MOST_ROLLS)
        if scanner.rest:
            rolls += self.roll(scanner.rest, names)
        return rolls

    def _rolls_of(self, name: Mention, names: Names) -> list[Expression]:
        if name.value is not None:
            return [Expression(named.figure(name.value))]
        inside = names.inside(name.text)
        return [roll for part in _parts(names.saved[name.text]) for roll in self.roll(part, inside)]


def _with_what_was_saved(expression: Expression, used: list[tuple[Mention, list[Expression]]]) -> Expression:
    """A saved roll's goal goes for the whole sum that it is part of."""
    for name, (first, *others) in used:
        if others:
            raise Refusal(f"{name.text} is several rolls, so it can't be part of a sum.")
        if first.comparison and expression.comparison:
            raise Refusal(f"{name.text} has a goal of its own, and a roll can have only one.")
        comparison = expression.comparison or first.comparison
        expression = replace(expression, comparison=comparison, comment=expression.comment or first.comment)
    if used and not any(throws(expression.node)) and expression.comparison is None:
        name = used[0][0]
        if name.value is not None:
            raise Refusal(f"{name.text} is a figure, with no dice. Add some, as in 2d6+{name.text}.")
    return expression


def _finished(roll: Expression, scanner: Scanner, text: str) -> Expression:
    if scanner.edge:
        roll = replace(roll, node=grammar.with_edge(roll.node, scanner.edge))
    comment = " ".join(filter(None, [scanner.heading, scanner.comment]))
    roll = replace(roll, comment=comment or roll.comment)
    return replace(roll, hint=roll.hint or hints.hint(text, roll))
