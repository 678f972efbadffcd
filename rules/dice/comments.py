"""Telling a comment from words that were meant to change the roll."""

import re
import unicodedata

from rules.basics import names
from rules.basics.errors import Refusal
from rules.dice.phrases import NUMBER

ORDINAL = r"\d+(?:st|nd|rd|th)\b"

_FIRST_WORD = re.compile(
    rf"[\"“„«'‘_]?(?:[^\W\d]+(?!\w)|{ORDINAL})|<a?:\w+:\d+>|<@[!&]?\d+>|:\w+:", re.IGNORECASE
)
_LIKE_DICE = re.compile(
    r"\b\d*d(?:\d|%|f\b)|\dd\b|(?<![^\W\d])[-+*/]\s*\d|[+*]\s*\d|[<>]=?\s*\d|\b[kd][hl]\d|\b(?:dis)?adv\b",
    re.IGNORECASE,
)
_LIKE_AN_INSTRUCTION = re.compile(
    rf"""
      \b(?:dis)?advantage\b(?!\ of\b) | \bdis$ | \b(?:vor|nach)teil\b | \belven\ accuracy\b
    | \b(?:keep|drop|tak|discard|remov|ignor|pick|re-?roll)\w*\ (?:the\ )?(?:{NUMBER}\ )?
        (?:highest|lowest|(?:high|low|higher|lower|best|worst|top|bottom)(?:$|\ {NUMBER}\b|\ di[ce]|\ for\b))
    | \b(?:keep|drop)(?:p?ing)?\ {NUMBER}s?\b | ^(?:keep|drop)$ | ^(?:plus|minus)\b
    | \bre-?roll(?:ing|s)?\ (?:(?:all|any|on|a|the|below|under)\ )*
        (?:\d|{NUMBER}s?\b|once|fail|miss|doubles)
    | ^(?:(?:and|or|the|{NUMBER})\ )*(?:highest|lowest)\b | ^(?:and|or)\ (?:the\ )?(?:high|low|best|worst)$
    | ^hits\ on\ \d | \b(?:highest|lowest|best|worst)\ (?:of\ )?{NUMBER}\b
    | ^(?:with\ )?explod(?:e|es|ing)\b | \bexplod(?:e|ing)(?:$|\ (?:on|dice|\d))
    | \bcompounding\b | ^penetrating$
    | \b(?:plus|minus|times|add|subtract|(?:divided?|multipl\w+)\ by)\ {NUMBER}\b | \b{NUMBER}\ times$
    | \b(?:min|max|minimum|maximum|at\ least|at\ most)\ (?:of\ )?\d
    | ^(?:and|or|with|less|over|under|above|below)\ \d+$ | ^(?:greater|less|more|higher|lower)\ than\ \d
    | ^(?:half|halved?|doubled?|tripled?|max|min|maximi[sz]ed?)(?:\ damage)?$ | \bround(?:ed|ing)?\ up$
    | \bcount(?:ing)?\ (?:success|hits|fail) | ^successes\b | \b\d+[ -]again\b
    | ^(?:ro|rr|ir|cs|cf|mi|ma|[dfrt])$ | ^(?:k[hl]?|d[hl])(?:$|\ )
    | \b(?:k|t|e|r|ro|rr|ie|ir|mi|ma|cs|x)\d+\b | \bie$ | \b\d*[wдк]\d+\b | [×÷≥≤]\ ?\d
    """,
    re.IGNORECASE | re.VERBOSE,
)


def starts_with_an_emoji(text: str) -> bool:
    """Say whether the first letter is an emoji, or another such picture."""
    return bool(text) and unicodedata.category(text[0]) == "So"


def can_start(text: str) -> bool:
    """Say whether a comment could begin like this."""
    return starts_with_an_emoji(text) or bool(_FIRST_WORD.match(text))


def is_like_dice(text: str) -> bool:
    """Say whether any of the text looks like dice, a sum or a comparison."""
    return bool(_LIKE_DICE.search(text))


def checked(comment: str, *, after_hash: bool = False) -> str:
    """Give the comment back, or refuse it if it may have been meant to change the roll.

    One that comes after a # is surely a comment, so it may hold any words.
    """
    if is_like_dice(comment):
        raise Refusal(
            f"“{comment}” looks partly like dice. Put all the dice first, and any comment last. "
            "Words between dice go in square brackets, as in 1d8[fire] + 1d6."
        )
    if after_hash:
        return comment
    words = comment.strip(" .!?()")
    if _has_misspelt_advantage(words) or _LIKE_AN_INSTRUCTION.search(words):
        raise Refusal(
            f"“{comment}” could be an instruction or a comment. An instruction goes straight after its dice, "
            "as in 4d6 drop lowest, 1d20 adv or 3d6 exploding. For a comment, put # before it."
        )
    return comment


def _has_misspelt_advantage(text: str) -> bool:
    for word in text.lower().split():
        could_be_a_slip = len(word) > 7 and "advantage" not in word
        if could_be_a_slip and names.nearest(word, ("advantage", "disadvantage"), likeness=0.88):
            return True
    return False
