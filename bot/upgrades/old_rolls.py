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
    """Convert one person's saved rolls, which are given by name."""
    saved = old_names.with_keys_told_apart(saved)
    return {name: _converted(name, saved) for name in saved}


def _converted(name: str, saved: dict[str, str]) -> str:
    """Give a roll with a # before its comment, if it can be read that way and can't as it is."""
    text = saved[name]
    without_a_sheet = Names(saved).inside(name)
    with_any_figure = Names(saved, lambda figure: 1).inside(name)
    if _can_be_read(text, without_a_sheet) or _can_be_read(text, with_any_figure):
        return text
    commented = ";".join(_with_a_comment(roll.strip()) for roll in text.split(";"))
    if _can_be_read(commented, Names()):
        return commented
    return text


def _can_be_read(text: str, known: Names) -> bool:
    try:
        parse(text, known)
    except Refusal:
        return False
    return True


def _with_a_comment(roll: str) -> str:
    """Make a comment of all from a roll's first plain word, unless a comment has begun by then."""
    word = _PLAIN_WORD.search(roll)
    if word is None:
        return roll
    dice = roll[: word.start()].strip()
    comment = roll[word.end() :]
    after_any_number_of_rolls = dice.lstrip("0123456789 ").removeprefix("#")
    if "#" in after_any_number_of_rolls or dice.endswith("#"):
        return roll
    if dice.isdecimal():  # A bare number before a # would be a number of rolls.
        dice = f"+{dice}"
    return f"{dice} # {comment}"
