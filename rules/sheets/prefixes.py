"""The mark by which a typed message is known for a post: “E:” before it, or a pair such as “[text]”."""

import re

from rules.basics import parsing
from rules.basics.errors import Refusal
from rules.core.model import LONGEST_PREFIX

_PLACEHOLDER = re.compile(r"(?<![^\W_])text(?![^\W_])", re.IGNORECASE)


def checked(typed: str) -> str:
    """Give a prefix as it is kept, which is empty for “none”. Refuse one that plain talk could have."""
    prefix = parsing.plain(typed)
    if prefix.casefold() == "none":
        return ""
    before, after = _ends(prefix)
    if len(prefix) > LONGEST_PREFIX or "," in prefix:
        raise Refusal(f"A prefix has at most {LONGEST_PREFIX} characters, and no comma.")
    if not re.search(r"[^\w\s]|_", before + after):
        raise Refusal("A prefix needs a sign in it, as “E:” has, or ordinary talk would be taken for posts.")
    return prefix


def of_pair(before: str, after: str) -> str:
    """Write the prefix of what goes before a post and what goes after it."""
    if not after.strip():
        return before.strip()
    gap_before = " " if before[-1:].isalnum() else ""
    gap_after = " " if after[0].isalnum() else ""
    return f"{before}{gap_before}text{gap_after}{after}".strip()


def _ends(prefix: str) -> tuple[str, str]:
    before, *after = _PLACEHOLDER.split(prefix, maxsplit=1)
    return before.strip(), "".join(after).strip()


def words_within(prefix: str, message: str) -> str | None:
    """Give a message without the prefix, or None if it hasn't got it. A phone's capitals make no difference."""
    before, after = _ends(prefix)
    rest = message.strip()
    start = next((n for n in _lengths(before) if _is_the_same(rest[:n], before)), None)
    if not prefix or start is None:
        return None
    rest = rest[start:]
    end = next((n for n in _lengths(after) if _is_the_same(rest[len(rest) - n :], after)), None)
    if end is None:
        return None
    words = rest[: len(rest) - end]
    # So “!e” isn't found in “!enter”.
    cuts_a_word = (before[-1:].isalnum() and words[:1].isalnum()) or (
        after[:1].isalnum() and words[-1:].isalnum()
    )
    return None if cuts_a_word else words.strip()


def _lengths(mark: str) -> range:
    """A mark may be typed in characters that are wider or more than its plain ones."""
    return range(2 * len(mark) + 1)


def _is_the_same(typed: str, mark: str) -> bool:
    return parsing.plain(typed).casefold() == mark.casefold()
