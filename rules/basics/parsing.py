"""Reading single values as people type them."""

import re
import unicodedata

from rules.basics import names
from rules.basics.errors import Refusal, within

_WHOLE = re.compile(r"[+-]?\d{1,9}")
_INVISIBLE = str.maketrans("", "", "\u200b\u200e\u200f\u2060\ufeff")
_PLAIN = str.maketrans("−–—⁄", "---/")
# A number with commas between its thousands, such as 1,250.
GROUPED = r"(?<![\d.])(?<!\d,)(?!0)\d{1,3}(?:,\d{3})+(?!,?\d)"
_YES = ("yes", "on", "true", "y", "1")
_NO = ("no", "off", "false", "n", "0")


def one_line(text: str) -> str:
    """Give the text with single spaces and no invisible marks, and otherwise as it was typed."""
    return " ".join(text.translate(_INVISIBLE).split())


def plain(text: str) -> str:
    """Make a phone's or a word processor's dashes, digits and spaces into ordinary ones."""
    return one_line(unicodedata.normalize("NFKC", text).translate(_PLAIN))


def ungrouped(text: str) -> str:
    """Take the commas out of each number such as 1,250."""
    return re.sub(GROUPED, lambda number: number[0].replace(",", ""), text)


def integer(text: str | None) -> int | None:
    """Give the whole number that the text is, or None if it isn't one."""
    digits = ungrouped(plain(text or "")).replace(" ", "")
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
