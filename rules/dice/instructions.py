"""Scanning what is to be done with the dice, whether it is in words or in short notation.

Each `read_` function moves past what it reads, and says whether that was there.
"""

from rules.basics.errors import Refusal
from rules.dice import phrases
from rules.dice.phrases import EDGE, NUMBER
from rules.dice.scan import Scan, pattern
from rules.dice.tree import Extreme, Throw
from rules.dice.tweaks import TWEAK

_TIMES_LAST = pattern(rf",? (?:(?P<times>{NUMBER}) times|twice)(?=$| for | #)")

# A word may start like a tweak, as “kick” and “e-mail” do, or look like a whole one, as “pH” does.
_INSIDE_A_WORD = pattern(r"(?<=[^\W\d])[-.'’]?[^\W\d]|(?<=p[hl])")
_SORTED = pattern(r"(?:['’]?s|s[ad])\b")  # A plural, or a request to sort. Neither changes the roll.
_DIE_OR_DROP = pattern(r" d(?P<number>4|6|8|10|12|20|100)\b")
_DROP_ONE = pattern(r" ?- ?(?P<end>[lh])(?!\w|['’.-][^\W\d])")  # As in 4d6-L.
_TARGET_THEN_FAILURES = pattern(r"(?P<sign>>=|<=|[<>=≥≤])(?P<number>\d+)(?=f[<>=]*\d)")  # As in 6d10>=7f1.
_BARE_X = pattern(r"x(?=$|[,)}]|k[hl\d]|cs|t\d)")  # It explodes, since there is nothing to multiply by.


def read_edge(scan: Scan) -> bool:
    """Read advantage or disadvantage."""
    found = scan.takes(EDGE)
    if found is None:
        return False
    scan.set_edge(is_disadvantage=bool(found["worst"]))
    scan.words_end = scan.at
    return True


def read_repeat(scan: Scan) -> bool:
    """Read a number of rolls that follows the dice, such as “six times”, unless one has been given."""
    if scan.times is not None:
        return False
    found = scan.takes(_TIMES_LAST)
    if found is None:
        return False
    scan.times = phrases.number(found["times"] or "2")
    return True


def read_phrase(scan: Scan) -> bool:
    """Read an instruction in words, such as “drop the lowest”, and apply it to its throw."""
    phrase = phrases.read(scan.text, scan.at)
    if phrase is None:
        return False
    words = scan.text[scan.at : phrase.end].strip(" ,()")
    index = _throw_meant(scan, words)
    scan.tweak(index, phrase.tweaks)
    scan.worded_throws.add(index)
    scan.at = phrase.end
    scan.words_end = phrase.end
    return True


def _throw_meant(scan: Scan, words: str) -> int:
    """Give the index of the throw that an instruction is for. Refuse if there is none, or it is in doubt."""
    in_reach = {index: scan.symbols[index].content for index in scan.inside_bracket()}
    if any(isinstance(content, Extreme) for content in in_reach.values()):
        raise Refusal(f"Put “{words}” in brackets with the dice that it is for, as in (4d6 {words}).")
    indexes = [index for index, content in in_reach.items() if isinstance(content, Throw)]
    if not indexes:
        raise Refusal(f"“{words}” needs dice written out before it, as in 4d6 {words}.")
    *earlier, last = indexes
    if not earlier:
        return last
    each_has_its_own_words = last == scan.last_index and scan.worded_throws.issuperset(earlier)
    if each_has_its_own_words:
        return last
    throw = scan.symbols[last].content
    raise Refusal(
        f"“{words}” could be for all the dice, or for {throw} alone. "
        f"Write it after each throw, or in brackets: ({throw} {words})."
    )


def read_tweak(scan: Scan) -> bool:
    """Read short notation straight after a throw, such as kh3, and apply it to that throw."""
    throw = scan.symbols[-1].content
    if not isinstance(throw, Throw):
        return False
    if scan.takes(_SORTED):
        return True
    if found := scan.sees(_DIE_OR_DROP):
        number = found["number"]
        if int(number) >= throw.count:  # That is too many to drop, so it is a second throw.
            return False
        raise Refusal(
            f"That could be a sum, {scan.behind} + d{number}, "
            f"or drop the lowest {number}, {scan.behind}dl{number}."
        )
    tweak = _take_tweak(scan)
    if tweak is None:
        return False
    scan.tweak(scan.last_index, [tweak])
    return True


def _take_tweak(scan: Scan) -> str | None:
    """Move past a tweak, and give it in a form that `tweaks.tweaked` reads. Give None if there is none."""
    if found := scan.takes(_DROP_ONE):
        return f"d{found['end']}"
    if found := scan.takes(_TARGET_THEN_FAILURES):
        return _target(found["sign"], int(found["number"]))
    if scan.takes(_BARE_X):
        return "!"
    found = TWEAK.match(scan.text, scan.place_past(" "))
    if found is None:
        return None
    if scan.ahead.startswith(" ") and _INSIDE_A_WORD.match(scan.text, found.end()):
        return None
    scan.at = found.end()
    return found[0]


def _target(sign: str, number: int) -> str:
    """Give the tweak that counts successes. A comparison that failures follow is made of each die."""
    if sign in {"<", ">"}:
        raise Refusal(
            f"{sign}{number} could count the {number}s or leave them out. "
            f"Write t{sign}={number} to count them, or t{sign}{number} not to."
        )
    return f"t{sign}{number}"
