"""Reading single values as people type them."""

import re
import unicodedata

from rules.basics import names
from rules.basics.errors import Refusal, within

_WHOLE = re.compile(r"[+-]?\d{1,9}")
_PLAIN = str.maketrans("−–—⁄", "---/", "\u200b\u200e\u200f\u2060\ufeff")
_YES = ("yes", "on", "true", "y", "1")
_NO = ("no", "off", "false", "n", "0")


def plain(text: str) -> str:
    """Make a phone's or a word processor's dashes, digits and spaces into ordinary ones."""
    ordinary = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(ordinary.split())


def integer(text: str | None) -> int | None:
    """Give the whole number that the text is, or None if it isn't one."""
    digits = plain(text or "").replace(" ", "")
    if _WHOLE.fullmatch(digits):
        return int(digits)
    return None


def number(what: str, text: str, low: int, high: int) -> int:
    """Give the whole number that the text is. Anything else, or one out of range, is refused."""
    value = integer(text)
    if value is None:
        raise Refusal(f"{what} takes a whole number from {low} to {high}, not “{text[:60]}”.")
    return within(what, value, low, high)


def yes_or_no(what: str, text: str) -> bool:
    """Say whether the text means yes. Text that means neither is refused."""
    if names.fold(text) not in _YES + _NO:
        raise Refusal(f"{what} takes yes or no (or on or off), not “{text[:60]}”.")
    return names.fold(text) in _YES
