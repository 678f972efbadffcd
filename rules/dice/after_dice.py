"""Scanning what is left once a roll's dice are over: a comment, or another roll."""

import re

from rules.basics.errors import Refusal
from rules.dice import brackets, comments
from rules.dice.grammar import senseless
from rules.dice.named import Names
from rules.dice.phrases import NUMBER
from rules.dice.scan import Scan, pattern
from rules.dice.tweaks import DIE

# What sets a comment off from the dice.
_SEPARATOR = pattern(r"(?P<hash> ?# ?)|(?P<bang> ! ?)| -+ | ?-- ?| // ")
_GAP = pattern(r"(?: ?[,:·|]|\.(?= ))? ?")

# These words after a dash are more of the roll, and no comment.
_MORE_AFTER_DASH = pattern(rf"(?:[lh]|{NUMBER})(?:$| ?[-+*/,)}}])|[lh] |d%|df\b")

# What could be read in two ways.
_SECOND_THROW = pattern(rf" (?:and |& )?(?P<dice>{DIE}\S*)")
_LIMIT = pattern(r" (?P<which>min|max)(?:imum)? (?:of )?(?P<number>\d+)")
_ORDINARY_WORD = re.compile(r" (?!(?:dis|adv|with|plus|minus|x\b))[^\W\d]")
_SIGN_IN_WORDS = pattern(r"(?:[+*×/÷]|\b(?:plus|minus|times|add|subtract)\b) ?")

# Advantage at the end of a comment, and the words that put it in doubt.
_EDGE_LAST = pattern(r",? (?:with|at) (?P<worst>dis)?adv(?:antage)?\.?$")
_NEGATION = pattern(r"\b(?:not|no|never|if|unless|maybe)\b|n['’]t\b")


def read_set_off_comment(scan: Scan) -> bool:
    """Read a comment after a #, or after a ! or a dash that stands apart. Say whether there was one."""
    separator = scan.sees(_SEPARATOR)
    if separator is None:
        return False
    words = scan.text[separator.end() :]
    if not comments.can_start(words):
        return False
    if separator["hash"]:
        scan.comment = comments.checked(words, after_hash=True)
    elif separator["bang"] or not _roll_carries_on(scan, separator.end()):
        scan.comment = _checked(words, scan.names)
    else:
        return False
    scan.at = len(scan.text)
    return True


def _roll_carries_on(scan: Scan, start: int) -> bool:
    """Say whether the word after a dash is more of the roll. Refuse if it could be either."""
    words = scan.text[start:]
    if _MORE_AFTER_DASH.match(words) or brackets.OPENING.match(words):
        return True
    name = scan.names.at(scan.text, start)
    if name is None:
        return False
    after_name = scan.text[name.end :].lower()
    if _ORDINARY_WORD.match(after_name):
        raise Refusal(
            f"“{words}” could subtract {name.text}, or be a comment. "
            f"To subtract, write -{name.text} with no space. For a comment, put # before it."
        )
    return True


def read_the_rest(scan: Scan) -> None:
    """Read all that is left as another roll, a comment or idle punctuation. Anything else is refused."""
    _refuse_two_readings(scan)
    found = scan.sees(_GAP)
    gap = found[0] if found else ""
    start = scan.at + len(gap)
    words = scan.text[start:]
    stands_apart = bool(gap) or comments.starts_with_an_emoji(words)  # Only an emoji may touch the dice.

    if "," in gap and _starts_a_saved_roll(scan, start):
        scan.next_roll = words
    elif stands_apart and comments.can_start(words):
        _read_plain_comment(scan, words)
    elif scan.ahead.strip(" .,?"):
        raise senseless(scan.text, scan.at)
    scan.at = len(scan.text)


def _refuse_two_readings(scan: Scan) -> None:
    before = scan.behind
    if found := scan.sees(_SECOND_THROW):
        dice = found["dice"]
        raise Refusal(f"That could be a sum, {before} + {dice}, or two rolls, {before}; {dice}.")
    if before.isdecimal() and _starts_a_saved_roll(scan, scan.at + 1):
        name = scan.ahead.strip()
        raise Refusal(f"That could be separate rolls, {before}#{name}, or one multiplied, {before}*{name}.")
    if found := scan.sees(_LIMIT):
        which, number = found["which"].lower(), found["number"]
        function = "max" if which == "min" else "min"  # A floor is the higher of the two.
        raise Refusal(
            f"“{found[0].strip()}” could limit each die or the total. For each die, write "
            f"{which[:2]}{number} straight after the dice. For the total, write {function}({before}, {number})."
        )


def _starts_a_saved_roll(scan: Scan, start: int) -> bool:
    saved_rolls = Names(scan.names.saved)
    return saved_rolls.at(scan.text, start, leading=True) is not None


def _read_plain_comment(scan: Scan, words: str) -> None:
    """Take the words as the comment, less any “with advantage” at their end, which goes to the roll."""
    edge = _EDGE_LAST.search(words)
    if edge and not _NEGATION.search(words):
        scan.set_edge(is_disadvantage=bool(edge["worst"]))
        words = words[: edge.start()]
    scan.comment = _checked(words, scan.names)


def _checked(comment: str, names: Names) -> str:
    """Give the comment back, unless it could be a sum with a name, or `comments.checked` refuses it."""
    for sign in _SIGN_IN_WORDS.finditer(comment):
        if name := names.at(comment, sign.end()):
            raise Refusal(
                f"“{comment}” could do a sum with {name.text}, or be a comment. "
                f"Put the sum first, as in 2d6+{name.text}, or put # before the comment."
            )
    return comments.checked(comment)
