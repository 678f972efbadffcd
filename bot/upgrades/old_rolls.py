"""Converting saved rolls. Version 1 took any words after the dice for a comment, and a # now has to say so."""

import re

from bot.upgrades import old_names
from rules import Refusal
from rules.dice.named import Names
from rules.dice.notation import parse

# Where a comment would begin if no word were an instruction.
_PLAIN_WORD = re.compile(
    r"\s(?!(?:(?:dis)?adv(?:antage)?|dis|d[f%]|[kd][hl]?|x(?!-[^\W\d]))(?!\w))"
    r"(?=[\"“']?[^\W\d]+(?!\w))(?![^\[]*\])",
    re.IGNORECASE,
)


def converted(saved: dict[str, str]) -> dict[str, str]:
    """One person's rolls, by name."""
    saved = old_names.with_keys_told_apart(saved)
    return {name: _converted(name, saved) for name in saved}


def _converted(name: str, saved: dict[str, str]) -> str:
    text = saved[name]
    without_a_sheet = Names(saved).inside(name)
    with_any_figure = Names(saved, lambda figure: 1).inside(name)
    if _can_be_read(text, without_a_sheet) or _can_be_read(text, with_any_figure):
        return text
    marked = _with_marks(text)
    return marked if _can_be_read(marked, Names()) else text


def _can_be_read(text: str, known: Names) -> bool:
    try:
        parse(text, known)
    except Refusal:
        return False
    return True


def _with_marks(text: str) -> str:
    """The same rolls, with all from the first plain word of each marked as a comment."""
    return ";".join(_marked(part.strip()) for part in text.split(";"))


def _marked(part: str) -> str:
    word = _PLAIN_WORD.search(part)
    if word is None:
        return part
    dice, comment = part[: word.start()].strip(), part[word.end() :]
    if "#" in dice.lstrip("0123456789 ").removeprefix("#") or dice.endswith("#"):
        return part
    if dice.isdecimal():  # A bare number before a # would be a number of rolls.
        dice = f"+{dice}"
    return f"{dice} # {comment}"
