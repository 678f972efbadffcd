"""Instructions in words, such as “drop the lowest”, and the short notation that each stands for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.basics.errors import Refusal
from rules.dice.tweaks import SIGN

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:\d+|{'|'.join(NUMBER_WORDS)})"

_HIGH = r"(?:highest|higher|high|best|top|largest|biggest)"
_LOW = r"(?:lowest|lower|low|worst|bottom|smallest)"
_END = rf"(?:(?P<high>{_HIGH})|{_LOW})"
_DROP = r"(?:drop(?:ping)?|discard(?:ing)?|remove|ignore|minus|without)"
_KEEP = r"(?:keep(?:ing)?|take|taking|pick)"
_DICE = r"(?: (?:dice|die|rolls?|results?))?"
_FACE = rf"{NUMBER}(?:['’]?s|es)?"
_UP = r"(?:\+(?! ?[\d(]| ?d\d)| (?:or|and) (?:more|higher|above|better|over|up))"
_DOWN = r"(?: (?:or|and) (?:less|lower|below|under))"
_FACES = (
    rf"(?:(?P<sign>{SIGN}|below|under|less than|above|over) ?)?"
    rf"(?P<faces>{_FACE}(?:(?:,? and |,? or | ?& ?|, ?){_FACE})*)(?:(?P<up>{_UP})|(?P<down>{_DOWN}))?"
)
_SIGNS = {"below": "<", "under": "<", "less than": "<", "above": ">", "over": ">"}
_JOIN = r"[ ,]*(?:(?:and|then|with|but) )?"
# A phrase whose words are also everyday ones must not run on into others, as in “take the high ground”.
_ALONE = (
    r"(?= ?(?:$|[^\w ]|(?:of )?\d*[dw]\d|\d+ times"
    rf"|(?:and|then|with|but|for|plus|minus|adv|dis|re-?roll(?:ing)?|explod\w+|{_KEEP}|{_DROP})\b))"
)
_HOW_MANY = rf"(?: ?(?P<after>{NUMBER})(?! times))?"
# An end with no verb is kept, unless it may share an earlier verb, or may be a place such as “top”.
_NO_VERB = rf"(?<!and )(?!(?:the )?(?:high|higher|top|low|lower|bottom)\b(?! {NUMBER}\b| of \d*d\d))"


class Phrase(NamedTuple):
    """It holds what an instruction in words asks for, and where in the text its words end."""

    tweaks: list[str]
    end: int


def number(text: str) -> int:
    """Read a number in digits, or one up to ten in words. Anything else is refused."""
    word = text.casefold()
    if word in NUMBER_WORDS:
        return NUMBER_WORDS.index(word) + 1
    if not word.isdecimal():
        raise Refusal(f"“{text}” is not a number.")
    return int(word)


def _selection(found: re.Match[str]) -> list[str]:
    how = "d" if found["drop"] else "k"
    end = "h" if found["high"] else "l"
    count = number(found["before"] or found["after"] or "1")
    return [f"{how}{end}{count}"]


def _so_many(found: re.Match[str]) -> list[str]:
    how = "d" if found["drop"] else "k"
    count = number(found["count"])
    return [f"{how}{count}"]


def _faces(found: re.Match[str]) -> list[str]:
    """Give each face that a phrase lists, with its sign, from the lowest up."""
    sign = (found["sign"] or "=").lower()
    sign = _SIGNS.get(sign, sign)
    if found["up"]:
        sign = "≥"
    if found["down"]:
        sign = "≤"
    written = re.findall(NUMBER, found["faces"], re.IGNORECASE)
    faces = sorted(number(face) for face in written)
    return [f"{sign}{face}" for face in faces]


def _reroll(found: re.Match[str]) -> list[str]:
    how = "rr" if found["again"] else "r"
    return [how + face for face in _faces(found)]


def _explosion(found: re.Match[str]) -> list[str]:
    if not found["faces"]:
        return ["xo" if found["once"] else "!"]
    how = "xo" if found["once"] else "x"
    # They go from the top down, so that each face adjoins those before it.
    return [how + face for face in reversed(_faces(found))]


def _successes(found: re.Match[str]) -> list[str]:
    if not (found["sign"] or found["up"] or found["down"]):
        face = _faces(found)[0].removeprefix("=")
        raise Refusal(f"That could count each {face}, or {face} and over. Write t={face} or t{face}.")
    return ["t" + face for face in _faces(found)]


def _phrase(pattern: str) -> re.Pattern[str]:
    """Compile a phrase's pattern, so that it may be in brackets, or joined on with a comma or an “and”."""
    return re.compile(
        rf"{_JOIN}(?P<bracket>\()?(?:with )?(?:{pattern})(?!\w|['’-][^\W\d])(?(bracket)\))", re.IGNORECASE
    )


# Each pattern comes with the function that gives its tweaks. The first that matches is used.
_PHRASES: list[tuple[re.Pattern[str], Callable[[re.Match[str]], list[str]]]] = [
    (
        _phrase(rf"{_DROP} (?:the )?(?:{_HIGH} and (?:the )?{_LOW}|{_LOW} and (?:the )?{_HIGH}){_DICE}"),
        lambda _: ["dl1", "dh1"],
    ),
    (
        _phrase(
            rf"(?:(?P<drop>{_DROP})|{_KEEP}) (?:the )?(?:(?P<before>{NUMBER}) )?"
            rf"(?=highest|lowest|\w+ {NUMBER}\b){_END}{_HOW_MANY}{_DICE}"
        ),
        _selection,
    ),
    (
        _phrase(
            rf"(?:(?:(?P<drop>{_DROP})|{_KEEP})[ -]?|{_NO_VERB})"
            rf"(?:only )?(?:the )?(?:(?P<before>{NUMBER}) )?{_END}{_HOW_MANY}{_DICE}{_ALONE}"
        ),
        _selection,
    ),
    (_phrase(rf"(?:(?P<drop>drop)|keep) ?(?P<count>{NUMBER}){_DICE}{_ALONE}"), _so_many),
    (
        # “Reroll 2 dice” names no face, and “twice” or “until” would change how often.
        _phrase(
            rf"re-?roll(?:ing)? (?!one\b)(?:(?:all|any|on) )?(?:an? )?(?>{_FACES})"
            r"(?! (?:die|dice|of|until|twice|times|\w+ times)\b)"
            r"(?: once| (?P<again>repeatedly|forever|indefinitely|recursively))?"
        ),
        _reroll,
    ),
    (
        _phrase(
            rf"(?:explod(?:e|es|ing)|open[ -]ended){_DICE}(?P<once> once)?"
            rf"(?: (?:on )?(?:an? )?{_FACES})?{_ALONE}"
        ),
        _explosion,
    ),
    (_phrase(rf"compound(?:ing)?{_ALONE}"), lambda _: ["!!"]),
    (
        _phrase(
            rf"(?:count(?:ing)?(?: successes| hits)?|success(?:es)?|hits(?=\D+\d+\+))(?: on| at)? ?{_FACES}"
        ),
        _successes,
    ),
]

EDGE = re.compile(
    r"[ ,]*(?P<bracket>\()?(?:(?:with|at|w/) ?)?"
    r"(?:(?P<worst>disadv(?:antage)?|dis|(?:mit )?nachteil)|adv(?:antage)?|(?:mit )?vorteil)"
    r"(?!\w)(?(bracket)\))",
    re.IGNORECASE,
)


def read(text: str, at: int) -> Phrase | None:
    """Read the instruction in words that starts at this place. Give None if none does."""
    for pattern, tweaks_for in _PHRASES:
        if found := pattern.match(text, at):
            return Phrase(tweaks_for(found), found.end())
    return None
