"""Telling an item's name from its count, as in “Rope ×2” or “3 Torches”."""

import re

from rules.basics import names
from rules.sheets.syntax import SheetEntry

_COUNT_LAST = re.compile(r"(?P<name>.+?) (?:[x×] ?(?P<times>\d+)|\((?P<bracketed>\d+)\))", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>\d+)(?: ?[x×])? (?P<name>\D+)", re.IGNORECASE)
# In a name such as “10 ft pole”, the number is no count.
_MEASURED = re.compile(
    r"\d+ (?:ft|feet|foot|in|inch|m|cm|mm|metres?|meters?|lbs?|kg|oz|gauge)\.? \D+", re.IGNORECASE
)


def name_and_count(text: str, known: list[str]) -> tuple[str, str]:
    """Split the text into a name and a count. `known` names things that may end in a number."""
    is_all_a_name = names.exact(text, known) and not names.exact(text.rstrip("0123456789"), known)
    if is_all_a_name:
        return text, "1"
    if found := _COUNT_LAST.fullmatch(text):
        return found["name"], found["times"] or found["bracketed"]
    if _MEASURED.fullmatch(text):
        return text, "1"
    if found := _COUNT_FIRST.fullmatch(text):
        return found["name"], found["count"]
    return SheetEntry(text).split(default="1")
