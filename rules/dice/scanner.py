"""Cutting one roll, as people type it, into the symbols of the grammar and a comment.

This module reads values, labels and signs. The modules that it calls read the rest.
"""

import re
from collections.abc import Callable

from rules.basics.errors import Refusal, within
from rules.dice import after_dice, before_dice, brackets, comments, instructions, phrases, tweaks
from rules.dice.grammar import senseless
from rules.dice.named import Mention, Names
from rules.dice.phrases import NUMBER
from rules.dice.scan import Scan, pattern
from rules.dice.tree import LARGEST_NUMBER, Node, Number
from rules.dice.tweaks import DICE, DIE, PLAINLY_DICE

# Where a value is due.
_PREFIXES = {"+": ("PLUS", "+"), "-": ("MINUS", "−")}
_NUMBER = pattern(rf"\d+(?!\d|st\b|nd\b|rd\b|th\b)|{NUMBER}\b(?!-[^\W\d])")
_NO_SIDES = pattern(r"(?P<count>\d+)[dw]\b")
_UNKNOWN_NAME = re.compile(r"@?\{?(?P<word>[^\W\d]{2,})")

# After a value. Each sign has its kind of symbol, and the one form in which it is shown.
_SIGNS = [
    (pattern(rf"\+|plus\b|add(?= \d| {DIE})"), "PLUS", "+"),
    (pattern(rf"-|minus\b|subtract(?= \d| {DIE})"), "MINUS", "−"),
    (pattern(r"[*×]|x(?=-?[dw][\d%f])|x(?!-?[^\W\d])|multiplied by\b"), "TIMES", "×"),
    (pattern(rf"(?:times|mal)(?= ?[\d(]| {DIE}| {NUMBER}\b)"), "TIMES", "×"),
    (pattern(r"//?|÷|divided? by\b"), "TIMES", "÷"),
    (pattern(r">=|=>|≥"), "COMPARE", "≥"),
    (pattern(r"<=|=<|≤"), "COMPARE", "≤"),
    (pattern(r"==?"), "COMPARE", "="),
    (pattern(r">"), "COMPARE", ">"),
    (pattern(r"<(?!a?:|@)"), "COMPARE", "<"),
]
_LABEL = pattern(r"\[[^\[\]]*\]")
_BRACKETED = pattern(r"\((?P<words>[^()\[\]]+)\)")
_EXCLAMATION = pattern(r"!+$")


def read(text: str, names: Names, node_for: Callable[[Mention], Node]) -> Scan:
    """Read a roll with single spaces from left to right. `node_for` gives what a name stands for."""
    scan = Scan(text, names)
    before_dice.read(scan)
    start = end = scan.at
    while scan.at < len(text):
        if _is_a_value_due(scan):
            _read_value(scan, node_for)
        else:
            _read_after_value(scan)
        if not (scan.comment or scan.next_roll):
            end = scan.at
    scan.dice, scan.aside = text[start:end], text[end:]
    return scan


def _is_a_value_due(scan: Scan) -> bool:
    return not scan.symbols or scan.symbols[-1].kind not in {"VALUE", "CLOSE", "LABEL"}


def _read_value(scan: Scan, node_for: Callable[[Mention], Node]) -> None:
    """Read a name, a throw or a number, or a bracket or a sign before one. Anything else is refused."""
    scan.skip_space()
    if brackets.read_opening(scan):
        return
    letter = scan.text[scan.at]
    if letter in _PREFIXES:
        kind, sign = _PREFIXES[letter]
        scan.add(kind, sign, scan.at + 1)
    elif name := _name_ahead(scan):
        scan.add("VALUE", node_for(name), name.end)
    elif not (_read_throw(scan) or _read_number(scan)):
        raise _not_a_value(scan)


def _name_ahead(scan: Scan) -> Mention | None:
    if scan.sees(PLAINLY_DICE):
        return None
    is_first_in_its_part = all(symbol.kind == "OPEN" for symbol in scan.symbols)
    is_leading = is_first_in_its_part and not any(bracket.parts for bracket in scan.brackets)
    return scan.names.at(scan.text, scan.at, leading=is_leading)


def _read_throw(scan: Scan) -> bool:
    """Read dice, apply any tweaks that came before them, and say whether there were dice."""
    if found := scan.sees(DICE):
        scan.add("VALUE", tweaks.read_dice(found), found.end())
        scan.tweak(scan.last_index, scan.early_tweaks)
        scan.early_tweaks = []
        return True
    if found := scan.sees(_NO_SIDES):
        raise Refusal(f"“{found[0]}” doesn't say which dice. Give their sides, as in {found['count']}d6.")
    return False


def _read_number(scan: Scan) -> bool:
    """Read a number, and say whether there was one. A roll can't start with one in words."""
    found = scan.sees(_NUMBER)
    if found is None:
        return False
    is_in_words = not found[0].isdecimal()
    if is_in_words and not scan.symbols:
        return False
    number = within("A number in a roll", phrases.number(found[0]), 0, LARGEST_NUMBER)
    scan.add("VALUE", Number(number), found.end())
    return True


def _not_a_value(scan: Scan) -> Refusal:
    if found := scan.sees(_UNKNOWN_NAME):
        return Refusal(
            f"“{found['word']}” is not dice, a saved roll or a figure on your character's sheet. "
            "A comment goes after the dice, as in 2d6+3 for luck."
        )
    return senseless(scan.text, scan.at)


def _read_after_value(scan: Scan) -> None:
    """Read the next thing after a value. The first reader that knows it takes it, so their order matters."""
    # After an instruction in words, a last ! is only punctuation, and explodes nothing.
    if scan.at == scan.words_end and scan.takes(_EXCLAMATION):
        return
    readers = (
        instructions.read_edge,
        instructions.read_phrase,
        instructions.read_repeat,
        after_dice.read_set_off_comment,
        instructions.read_tweak,
        _read_label,
        _read_sign,
        brackets.read_comma,
        brackets.read_closing,
    )
    for read in readers:
        if read(scan):
            return
    after_dice.read_the_rest(scan)


def _read_label(scan: Scan) -> bool:
    """Read a label in square or round brackets, and say whether there was one."""
    start = scan.place_past(" ")
    if found := _LABEL.match(scan.text, start):
        scan.add("LABEL", found[0], found.end())
        return True
    found = _BRACKETED.match(scan.text, start)
    if found and comments.can_start(found["words"]):
        words = comments.checked(found["words"])
        scan.add("LABEL", f"[{words}]", found.end())
        return True
    return False


def _read_sign(scan: Scan) -> bool:
    """Read an operator or a comparison, and say whether there was one."""
    start = scan.place_past(" ")
    for written, kind, sign in _SIGNS:
        if found := written.match(scan.text, start):
            scan.add(kind, sign, found.end())
            return True
    return False
